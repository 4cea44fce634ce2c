/* Two contacts share a ball and bounce by turns. Just after a bounce, one is parting at the rate p,
 * and the other has the clearance h and closes at the rate c. No clearance has a second derivative
 * above B in size. The state is measured by r = p/c and the bend y = B*h/c^2.
 *
 * For y < 1/4 the next bounce comes within 2*h/c, and no rate drifts by more than 2*y*c meanwhile.
 * So one step maps bounds on r and y to new ones. If two steps map them into themselves, and shrink
 * both c and h/c, the bounces go on for ever, and their times and impulses are geometric series. */
#include "collide/collapse.h"
#include "collide/horizon.h"
#include "collide/ladder.h"

enum { READING_BITS = 64 };

/* The proof is tried only once y, and h/c as a share of the present, are below SMALL. It shows that
 * y and the time that is left stay below SLACK. */
static const double SMALL = 0x1p-70;
static const double SLACK = 0x1p-40;

/* The contact that bounces next is 0. */
typedef struct Pair {
    State *state;
    Contact contacts[2];
    Instant window; /* holds all the bounces */
    Approx e[2];
    Approx kick[2]; /* what a bounce adds to the other's closing rate, for each unit of its own */
    double bend;    /* B */
} Pair;

static Approx inverse_mass(const State *state, uint32_t ball) {
    EXACT_LOCAL(mobility);
    world_mobility(&mobility, state->world, ball, forms_field(state->forms));
    return approx_from_exact(&mobility);
}

static Approx ask(const Pair *pair, Quantity quantity, Contact contact, int axis) {
    return filter_answer(pair->state->filter,
                         &(Question){quantity, &pair->window, .contact = contact, .axis = axis});
}

static Approx reach_of(const State *state, Contact pair) {
    EXACT_LOCAL(reach);
    contact_reach(&reach, state->world, pair, forms_field(state->forms));
    return approx_from_exact(&reach);
}

/* A coordinate of the normal away from the shared ball, at any touch in the window. */
static Approx outward(const Pair *pair, Contact contact, uint32_t shared, int axis) {
    const carom_world *world = pair->state->world;
    if (contact_is_flat(world, contact)) {
        Approx normal = contact_piece(world, contact)->rough_vector[axis];
        return contact_is_behind(world, contact) ? normal : approx_neg(normal);
    }
    Approx apart = ask(pair, ASK_SEPARATION, contact, axis);
    return approx_div(
        contact.ball == shared ? apart : approx_neg(apart),
        approx_add(ask(pair, ASK_CLEARANCE, contact, 0), reach_of(pair->state, contact)));
}

/* A pair's clearance bends by at most its speed squared over its reach. Gravity adds at most twice
 * its own size to any. */
static void read_constants(Pair *pair, uint32_t shared) {
    const carom_world *world = pair->state->world;
    Approx cosine = {0, 0};
    Approx bend = {0, 0};
    for (int k = 0; k < world->dimension; k++) {
        Approx g = approx_from_exact(&world->gravity[k]);
        cosine = approx_add(cosine, approx_mul(outward(pair, pair->contacts[0], shared, k),
                                               outward(pair, pair->contacts[1], shared, k)));
        bend = approx_add(bend, (Approx){2 * fabs(g.mid), 2 * g.rad});
    }
    EXACT_LOCAL(e);
    for (int i = 0; i < 2; i++) {
        Contact contact = pair->contacts[i];
        Approx mobility = inverse_mass(pair->state, contact.ball);
        if (!contact_is_wall(world, contact))
            mobility = approx_add(mobility, inverse_mass(pair->state, contact.other));
        if (!contact_is_flat(world, contact)) {
            bend = approx_add(
                bend, approx_div(ask(pair, ASK_SPEED, contact, 0), reach_of(pair->state, contact)));
        }
        contact_restitution_value(&e, world, contact, forms_field(pair->state->forms));
        pair->e[i] = approx_from_exact(&e);
        pair->kick[i] =
            approx_mul(approx_add((Approx){1, 0}, pair->e[i]),
                       approx_div(approx_mul(approx_neg(cosine), inverse_mass(pair->state, shared)),
                                  mobility));
    }
    pair->bend = approx_upper(bend);
}

/* Bounds on r, and what two steps do to c, h/c and y. */
typedef struct Cycle {
    Approx r;
    Approx speed, time, bend;
} Cycle;

/* With y <= SLACK, the drift is at most 2*SLACK, and the wait at most h/c/(1 - 2*SLACK). */
static bool step(Cycle *cycle, const Pair *pair, int i) {
    Approx drift = {0, 2 * SLACK};
    Approx closing = approx_add((Approx){1, 0}, drift);
    Approx parting = approx_add(cycle->r, drift);
    Approx speed = approx_sub(approx_mul(pair->kick[i], closing), parting);
    Approx time = approx_div(approx_div(parting, closing), speed);
    cycle->r = approx_div(approx_mul(pair->e[i], closing), speed);
    cycle->speed = approx_mul(cycle->speed, speed);
    cycle->time = approx_mul(cycle->time, time);
    cycle->bend = approx_mul(cycle->bend, approx_div(time, speed));
    return approx_sign(parting) == SIGN_POSITIVE && approx_sign(speed) == SIGN_POSITIVE;
}

/* Whether r stays near its value, with a first step that magnifies nothing by 2^10, and a cycle
 * that shrinks everything by 2^-10 of itself. No series then adds up to 2^22 times its first term.
 */
static bool is_trapped(const Pair *pair, Approx r, double width) {
    const double most = 0x1p10;
    Approx start = {r.mid, r.rad + width * r.mid};
    Cycle cycle = {start, {1, 0}, {1, 0}, {1, 0}};
    for (int i = 0; i < 2; i++) {
        double bound = i == 0 ? most : 1 - 1 / most;
        if (!step(&cycle, pair, i) || !(approx_upper(cycle.speed) < bound) ||
            !(approx_upper(cycle.time) < bound) || !(approx_upper(cycle.bend) < bound))
            return false;
    }
    return approx_upper((Approx){fabs(approx_sub(cycle.r, (Approx){start.mid, 0}).mid),
                                 approx_sub(cycle.r, (Approx){start.mid, 0}).rad}) < start.rad;
}

/* The rate of a clearance, and the clearance. */
static void read_contact(arb_t rate, arb_t clearance, State *state, Contact contact, bool touches) {
    EXACT_LOCAL(form);
    ladder_enclose(rate, &form, state, &(Question){ASK_RATE, &state->now, .contact = contact},
                   READING_BITS);
    arb_zero(clearance);
    if (!touches)
        ladder_enclose(clearance, &form, state,
                       &(Question){ASK_CLEARANCE, &state->now, .contact = contact}, READING_BITS);
    if (contact_is_flat(state->world, contact))
        return;
    arb_t distance;
    arb_init(distance);
    contact_reach(&form, state->world, contact, forms_field(state->forms));
    exact_enclose_tightly(distance, &form, READING_BITS);
    arb_add(distance, distance, clearance, READING_BITS);
    arb_div(rate, rate, distance, READING_BITS);
    arb_clear(distance);
}

/* Sets c, h/c and h/c^2, and returns r. */
static Approx read_state(arb_ptr measures, const Pair *pair, bool instant) {
    arb_ptr other = _arb_vec_init(2);
    read_contact(measures, measures + 1, pair->state, pair->contacts[0], instant);
    read_contact(other, other + 1, pair->state, pair->contacts[1], true);
    arb_neg(measures, measures);
    arb_div(measures + 1, measures + 1, measures, READING_BITS);
    arb_div(measures + 2, measures + 1, measures, READING_BITS);
    arb_div(other, other, measures, READING_BITS);
    bool sound = arb_is_positive(measures) && (instant || arb_is_positive(measures + 1));
    Approx r = sound ? approx_from_arb(other) : APPROX_UNKNOWN;
    _arb_vec_clear(other, 2);
    return r;
}

/* In a periodic box, the two contacts might share both of their balls. */
static bool is_plain(const State *state, const Pattern *pattern) {
    const carom_world *world = state->world;
    for (size_t i = 0; i < pattern->balls.count; i++)
        if (state->stances[pattern->balls.items[i]]->walls.count > 0 && !pattern->instant)
            return false;
    for (size_t i = 0; i < pattern->count; i++) {
        Contact contact = pattern->contacts[i]->contact;
        if (contact_is_of_particles(world, contact) || contact_is_plastic(world, contact) ||
            contact_is_rough(world, contact) || contact_is_hollow(world, contact))
            return false;
    }
    Contact first = pattern->contacts[0]->contact;
    Contact last = pattern->contacts[pattern->count - 1]->contact;
    return pattern->period == 2 &&
           (contact_is_wall(world, first) || first.ball != last.ball || first.other != last.other);
}

/* A bounce changes no velocity by more than twice its closing rate. The constants are read over a
 * window of SLACK times the present, from flights that are widened by all those changes. */
bool collapse_prove_turning(mag_t time, mag_t sway, State *state, const Pattern *pattern) {
    if (!is_plain(state, pattern))
        return false;
    double now = approx_upper(state->now.when);
    Pair pair = {state,
                 {pattern->contacts[pattern->steps[0]]->contact,
                  pattern->contacts[pattern->steps[1]]->contact},
                 .window = horizon_window(state, now * (1 + 2 * SLACK))};
    Contact first = pair.contacts[0];
    uint32_t shared = first.ball == pair.contacts[1].ball || first.ball == pair.contacts[1].other
                          ? first.ball
                          : first.other;
    arb_ptr measures = _arb_vec_init(3);
    Approx r = read_state(measures, &pair, pattern->instant);
    arb_get_mag(sway, measures);
    arb_get_mag(time, measures + 1);
    mag_mul_2exp_si(sway, sway, 24);
    mag_mul_2exp_si(time, time, 24);
    for (size_t i = 0; i < pattern->balls.count; i++)
        filter_sway(state->filter, pattern->balls.items[i], pair.window.when, mag_get_d(sway));
    read_constants(&pair, shared);
    for (size_t i = 0; i < pattern->balls.count; i++)
        state_follow_forms(state, pattern->balls.items[i]);
    bool trapped = false;
    if (pattern->instant || (approx_upper(approx_from_arb(measures + 1)) < SMALL * now &&
                             approx_upper(approx_from_arb(measures + 2)) * pair.bend < SMALL))
        for (int bits = 4; bits <= 32 && !trapped; bits += 4)
            trapped = is_trapped(&pair, r, ldexp(1, -bits));
    _arb_vec_clear(measures, 3);
    return trapped;
}
