#include "collide/gather.h"

#include "collide/clump.h"
#include "collide/describe.h"
#include "collide/ladder.h"

/* With all the kinetic energy K in the lightest ball, m*v^2 = 2*K. No bounce raises K, and gravity
 * raises sqrt(2*K) no faster than |g|*sqrt(M), for the total mass M. */
void gather_bound_speed(Impact *impact) {
    State *state = impact->state;
    const carom_world *world = state->world;
    arb_t value;
    mag_t size;
    mag_t lightest;
    arb_init(value);
    mag_init(size);
    mag_init(lightest);
    mag_inf(lightest);
    for (size_t i = 0; i < world->ball_count; i++) {
        exact_enclose_tightly(value, &world->balls[i].mass, MAG_BITS);
        arb_get_mag_lower(size, value);
        mag_min(lightest, lightest, size);
        arb_get_mag(size, value);
        mag_add(impact->top_gain, impact->top_gain, size);
    }
    mag_div(size, impact->top_gain, lightest);
    mag_sqrt(size, size);
    mag_zero(impact->top_gain);
    for (int k = 0; k < world->dimension; k++) {
        exact_enclose_tightly(value, &world->gravity[k], MAG_BITS);
        arb_get_mag(impact->top_speed, value);
        mag_addmul(impact->top_gain, impact->top_speed, size);
    }
    state_enclose(value, state, &(Question){ASK_KINETIC, .at = &state->now}, MAG_BITS);
    arb_get_mag(size, value);
    mag_mul_2exp_si(size, size, 1);
    mag_div(size, size, lightest);
    mag_sqrt(impact->top_speed, size);
    mag_clear(lightest);
    mag_clear(size);
    arb_clear(value);
}

/* The axis along which two touching balls lie, if the closed forms show one; see event_at. */
static int find_axis(State *state, Contact contact, const Instant *at) {
    if (contact_is_wall(state->world, contact))
        return 0;
    Question question = {ASK_SEPARATION, at, .contact = contact};
    Sign signs[MAX_DIMENSION];
    int apart = 0;
    for (question.axis = 0; question.axis < state->world->dimension; question.axis++) {
        signs[question.axis] = approx_sign(filter_answer(state->filter, &question));
        apart += signs[question.axis] != SIGN_UNKNOWN;
    }
    int axis = 0;
    EXACT_LOCAL(form);
    for (question.axis = 0; apart < 2 && question.axis < state->world->dimension; question.axis++) {
        Sign sign = signs[question.axis];
        if (sign == SIGN_UNKNOWN && state->plain.bits) {
            sign = ladder_glance(state, &question);
        } else if (sign == SIGN_UNKNOWN) {
            forms_answer(&form, state->forms, &question);
            sign = exact_sign(&form, forms_field(state->forms));
        }
        if (sign == SIGN_UNKNOWN || (sign != SIGN_ZERO && axis != 0))
            return 0;
        axis += (int)sign * (question.axis + 1);
    }
    return axis;
}

typedef struct Gatherer {
    Impact *impact;
    Front *front;
    const Instant *at;
    double slack; /* the margin of stands_clear, from the filter's bounds; 0 if not blurred */
    Question *doubt;
} Gatherer;

/* Two particles that move together have no line of approach, and keep the one that they last had.
 */
static bool recall_axis(int *axis, const Gatherer *gatherer, Contact pair) {
    State *state = gatherer->impact->state;
    Sign speed = SIGN_UNKNOWN;
    if (!ladder_decide(&speed, state, &(Question){ASK_SPEED, gatherer->at, .contact = pair}))
        return false;
    if (speed == SIGN_POSITIVE || (*axis = clump_axis(state, pair)) != 0)
        return true;
    SCOPED(text_clear) Text text = {0};
    describe_contact(&text, state, pair);
    text_add(&text, ", which move together, are struck at ");
    describe_time(&text, state, gatherer->at);
    return state_halt(state, CAROM_SINGULAR,
                      "the particles %s, and their sides are known only along an axis",
                      text_string(&text));
}

static Gathering enlist(const Gatherer *gatherer, Contact contact) {
    Impact *impact = gatherer->impact;
    int axis = find_axis(impact->state, contact, gatherer->at);
    if (axis == 0 && impact->touches.count > 0 &&
        contact_is_of_particles(impact->state->world, contact) &&
        !recall_axis(&axis, gatherer, contact))
        return GATHER_HALTED;
    LIST_PUSH(impact->touches, (Touching){contact, axis});
    uint32_t objects[] = {contact.ball, contact.other};
    for (int side = 0; side < 2 && objects[side] < impact->state->world->ball_count; side++) {
        if (impact->records[objects[side]].gathered != impact->searches)
            LIST_PUSH(impact->balls, objects[side]);
        impact->records[objects[side]].gathered = impact->searches;
    }
    return GATHERED;
}

/* A bound on every speed until twice the impact's time, which is past any window around it. */
static void speed_near(mag_t out, const Gatherer *gatherer) {
    const Impact *impact = gatherer->impact;
    mag_zero(out);
    if (!mag_is_zero(impact->top_gain)) {
        mag_set_d(out, 2 * approx_upper(gatherer->at->when));
        mag_mul(out, out, impact->top_gain);
    }
    mag_add(out, out, impact->top_speed);
}

/* Within a window w, a ball strays from its present flight by at most 2*V*w, whatever hits it, for
 * the top speed V. So objects that are more than 4*V*w apart can't touch in that window. */
static bool stands_clear(const Gatherer *gatherer, const Question *clearance) {
    State *state = gatherer->impact->state;
    arb_t distance;
    mag_t margin;
    mag_t speed;
    arb_init(distance);
    mag_init(margin);
    mag_init(speed);
    EXACT_LOCAL(form);
    ladder_enclose(distance, &form, state, clearance, gatherer->front->bits);
    front_window(margin, gatherer->front);
    speed_near(speed, gatherer);
    mag_mul(margin, margin, speed);
    mag_mul_2exp_si(margin, margin, 2);
    arb_add_error_mag(distance, margin);
    bool clear = arb_is_positive(distance);
    mag_clear(speed);
    mag_clear(margin);
    arb_clear(distance);
    return clear;
}

/* On a blurred front a pair may have collided just before, so that its gap is zero now only because
 * its old lines are leaving their overlap. Particles have no overlap to leave. */
static bool may_be_overdue(const Gatherer *gatherer, Contact contact) {
    return gatherer->front->blurred && front_holds(gatherer->front, contact) &&
           !contact_is_of_particles(gatherer->impact->state->world, contact) &&
           ladder_climb(gatherer->impact->state,
                        &(Question){ASK_RATE, gatherer->at, .contact = contact}) != SIGN_NEGATIVE;
}

static Gathering consider(const Gatherer *gatherer, Contact contact) {
    State *state = gatherer->impact->state;
    if (contact_compare(contact, gatherer->at->contact) == 0) {
        state->stats.by_construction++;
        return GATHERED;
    }
    Question clearance = {ASK_CLEARANCE, gatherer->at, .contact = contact};
    if (approx_lower(filter_answer(state->filter, &clearance)) > gatherer->slack) {
        state->stats.by_filter++;
        return GATHERED;
    }
    *gatherer->doubt = (Question){ASK_GAP, gatherer->at, .contact = contact};
    Sign gap = SIGN_UNKNOWN;
    if (!ladder_decide(&gap, state, gatherer->doubt))
        return GATHER_HALTED;
    if (gap == SIGN_NEGATIVE && state->plain.bits)
        gap = SIGN_ZERO;
    if (gap == SIGN_NEGATIVE || (gap == SIGN_ZERO && may_be_overdue(gatherer, contact)) ||
        (gap == SIGN_POSITIVE && gatherer->front->blurred && !stands_clear(gatherer, &clearance)))
        return GATHER_TOO_CLOSE;
    return gap == SIGN_ZERO ? enlist(gatherer, contact) : GATHERED;
}

static Gathering expand(const Gatherer *gatherer, uint32_t ball) {
    Impact *impact = gatherer->impact;
    const carom_world *world = impact->state->world;
    const Indices *near =
        schedule_near(gatherer->front->schedule, ball, gatherer->at->when, gatherer->slack);
    impact->records[ball].expanded = impact->searches;
    Gathering result = GATHERED;
    for (size_t i = 0; result == GATHERED && i < near->count; i++)
        if (impact->records[near->items[i]].expanded != impact->searches &&
            !contact_is_walled_off(world, contact_of(ball, near->items[i])))
            result = consider(gatherer, contact_of(ball, near->items[i]));
    for (size_t wall = 0; result == GATHERED && wall < world->wall_count; wall++) {
        Contact contact = {ball, (uint32_t)(world->ball_count + wall)};
        if (stance_holds(impact->state->stances[ball], contact.other))
            LIST_PUSH(impact->idle, (Member){contact, .motion = MOTION_NOT_CLOSING, .level = true});
        else
            result = consider(gatherer, contact);
    }
    return result;
}

/* Whether a bounce at a contact is known to leave a ball's rate at a wall that holds it zero. */
static bool is_along(const State *state, const Touching *touch, Contact held) {
    const carom_world *world = state->world;
    Contact contact = touch->contact;
    if (contact_is_wall(world, contact))
        return walls_are_square(world, contact.other, held.other);
    size_t wall = held.other - world->ball_count;
    if (touch->axis)
        return exact_is_zero(&world->walls[wall].normal[abs(touch->axis) - 1]);
    return stance_holds(state->stances[contact.ball], held.other) &&
           stance_holds(state->stances[contact.other], held.other) &&
           state_are_abreast(state, contact, held.other);
}

static bool is_disturbed(const Impact *impact, Contact held) {
    for (size_t i = 0; i < impact->touches.count; i++) {
        const Touching *touch = &impact->touches.items[i];
        if ((touch->contact.ball == held.ball || touch->contact.other == held.ball) &&
            !is_along(impact->state, touch, held))
            return true;
    }
    return false;
}

/* A wall that holds a ball joins the impact only if some bounce may push the ball into it or off
 * it, or if the law looks at the restitution of every contact. */
static void enlist_supports(Impact *impact) {
    for (size_t before = 0; before != impact->touches.count;) {
        before = impact->touches.count;
        size_t kept = 0;
        for (size_t i = 0; i < impact->idle.count; i++) {
            Member held = impact->idle.items[i];
            if (impact->enlists_supports || is_disturbed(impact, held.contact))
                LIST_PUSH(impact->touches, (Touching){held.contact, 0});
            else
                impact->idle.items[kept++] = held;
        }
        impact->idle.count = kept;
    }
}

Gathering gather_impact(Impact *impact, Front *front, const Instant *next, Question *doubt) {
    Gatherer gatherer = {impact, front, next, 0, doubt};
    if (front->blurred) {
        mag_t speed;
        mag_init(speed);
        speed_near(speed, &gatherer);
        Approx window = approx_sub(next->when, (Approx){front->schedule->floor, 0});
        gatherer.slack = approx_upper(approx_mul(window, (Approx){4 * mag_get_d(speed), 0}));
        mag_clear(speed);
    }
    impact->searches++;
    impact->touches.count = impact->balls.count = impact->idle.count = 0;
    Gathering result = enlist(&gatherer, next->contact);
    for (size_t i = 0; result == GATHERED && i < impact->balls.count; i++)
        result = expand(&gatherer, impact->balls.items[i]);
    if (result != GATHERED)
        return result;
    if (impact->idle.count > 0)
        enlist_supports(impact);
    front_commit(front);
    return impact_open(impact, next) ? GATHERED : GATHER_HALTED;
}
