#include "collide/landing.h"

#include "collide/horizon.h"
#include "collide/ladder.h"
#include "collide/report.h"
#include "collide/support.h"
#include "number/linear.h"

/* The limit of one ball's hops. */
typedef struct Landing {
    Instant instant;
    Exact time; /* may be lost */
    arb_t enclosure;
    Flight slide; /* with the stance that it will have; its coordinates may be lost */
    bool last;    /* no other is proved to be later */
} Landing;

/* The balls that land together. */
typedef struct Party {
    Hops *hops;
    Front *front;
    State *state;
    LIST(Landing) landings;
    uint32_t *places; /* for each ball: its place there from 1, or 0 */
    double horizon;   /* no landing is later */
    Predictions rivals;
} Party;

static void party_clear(Party *party) {
    for (size_t i = 0; i < party->landings.count; i++) {
        exact_clear(&party->landings.items[i].time);
        arb_clear(party->landings.items[i].enclosure);
        flight_clear(&party->landings.items[i].slide);
    }
    free(party->landings.items);
    free(party->rivals.items);
    free(party->places);
}

static Landing *landing_of(const Party *party, uint32_t object) {
    bool lands = object < party->state->world->ball_count && party->places[object];
    return lands ? &party->landings.items[party->places[object] - 1] : NULL;
}

/* In closed form, if it has one. The landings must no longer move. */
static Instant time_of(const Landing *landing) {
    return exact_is_closed(&landing->time) ? instant_given(&landing->time) : landing->instant;
}

static bool is_no_softer(State *state, Contact a, Contact b) {

    EXACT_LOCAL(first);
    EXACT_LOCAL(second);
    contact_restitution_value(&first, state->world, a, forms_field(state->forms));
    contact_restitution_value(&second, state->world, b, forms_field(state->forms));
    Sign order = exact_compare(&first, &second, forms_field(state->forms));
    return order == SIGN_ZERO || order == SIGN_POSITIVE;
}

/* The hops leave the walls that hold the ball undisturbed only if those are square to this one.
 * Under the symmetric law, they have this wall's restitution only if it is the least. */
static Search find_stance(Landing *landing, State *state, bool symmetric) {
    Contact contact = landing->instant.contact;
    const Indices *held = &state->stances[contact.ball]->walls;
    Indices walls = {0};
    bool square = true;
    for (size_t i = 0; i < held->count; i++) {
        square =
            square && walls_are_square(state->world, held->items[i], contact.other) &&
            (!symmetric || is_no_softer(state, (Contact){contact.ball, held->items[i]}, contact));
        LIST_PUSH(walls, held->items[i]);
    }
    LIST_PUSH(walls, contact.other);
    landing->slide.stance = square ? support_find(state, contact.ball, &walls) : NULL;
    free(walls.items);
    if (!square)
        return SEARCH_NONE;
    if (!landing->slide.stance)
        return SEARCH_HALTED;
    return landing->slide.stance->walls.count == held->count + 1 ? SEARCH_FOUND : SEARCH_NONE;
}

static Search admit(Party *party, Instant hop) {
    State *state = party->state;
    const Flight *early = &party->hops->streaks[hop.contact.ball].early;
    hop.kind = INSTANT_LANDING;
    LIST_PUSH(party->landings, (Landing){.instant = hop, .slide.stance = early->stance});
    party->places[hop.contact.ball] = (uint32_t)party->landings.count;
    Landing *landing = landing_of(party, hop.contact.ball);
    flight_set(&landing->slide, early->x, early->v, state->world->dimension);
    forms_foresee_landing(&landing->time, state->forms, hop.contact, &landing->slide);
    Instant instant = time_of(landing);
    ladder_enclose(landing->enclosure, &landing->time, state,
                   &(Question){ASK_TIME, &instant, .contact = hop.contact},
                   party->front->usual_bits);
    landing->instant.when = approx_from_arb(landing->enclosure);
    party->horizon = fmax(party->horizon, approx_upper(landing->instant.when));
    return isfinite(party->horizon) ? find_stance(landing, state, party->hops->symmetric)
                                    : SEARCH_NONE;
}

/* Admits every ball with a ripe hop before the horizon, which each of them may move. */
static Search assemble(Party *party) {
    Search search = SEARCH_FOUND;
    for (size_t before = 0; search == SEARCH_FOUND && before != party->landings.count;) {
        before = party->landings.count;
        if (!front_survey(party->front, party->horizon, &party->rivals))
            return SEARCH_HALTED;
        for (size_t i = 0; search == SEARCH_FOUND && i < party->rivals.count; i++) {
            const Prediction *rival = &party->rivals.items[i];
            if (rival->early <= party->horizon && hops_are_ripe(party->hops, rival->contact) &&
                !landing_of(party, rival->contact.ball))
                search = admit(party, schedule_instant(party->front->schedule, rival));
        }
    }
    return search;
}

static Sign compare_landings(const Party *party, const Landing *a, const Landing *b) {
    if (!arb_overlaps(a->enclosure, b->enclosure))
        return arb_lt(a->enclosure, b->enclosure) ? SIGN_NEGATIVE : SIGN_POSITIVE;
    return exact_compare(&a->time, &b->time, forms_field(party->state->forms));
}

/* Leaves the landings in their order, as far as that can be told, and returns how many may be last.
 */
static size_t sort_landings(Party *party) {
    Landing *landings = party->landings.items;
    size_t count = party->landings.count;
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i;
             j > 0 && compare_landings(party, &landings[j - 1], &landings[j]) == SIGN_POSITIVE;
             j--) {
            Landing held = landings[j];
            landings[j] = landings[j - 1];
            landings[j - 1] = held;
        }
    }
    size_t lasts = 0;
    for (size_t i = 0; i < count; i++) {
        Sign order = i + 1 < count ? compare_landings(party, &landings[i], &landings[count - 1])
                                   : SIGN_UNKNOWN;
        party->places[landings[i].instant.contact.ball] = (uint32_t)i + 1;
        lasts += landings[i].last = order == SIGN_UNKNOWN || order == SIGN_POSITIVE;
    }
    return lasts;
}

/* SEARCH_FOUND if no landing is after this instant. */
static Search precede(const Party *party, const Instant *instant) {
    Search search = SEARCH_FOUND;
    for (size_t i = 0; search == SEARCH_FOUND && i < party->landings.count; i++) {
        Instant landing = time_of(&party->landings.items[i]);
        if (party->landings.items[i].last)
            search = horizon_precedes(party->state, &landing, instant);
    }
    return search;
}

/* Collisions of the party's own balls are not what the schedule says: clear_the_way sees to those.
 */
static Search precede_all(const Party *party, const Instant *limit) {
    Search search = limit ? precede(party, limit) : SEARCH_FOUND;
    for (size_t i = 0; search == SEARCH_FOUND && i < party->rivals.count; i++) {
        Contact contact = party->rivals.items[i].contact;
        Instant rival = schedule_instant(party->front->schedule, &party->rivals.items[i]);
        if (!landing_of(party, contact.ball) && !landing_of(party, contact.other))
            search = precede(party, &rival);
    }
    return search;
}

static const Stance *stance_after(const Party *party, uint32_t ball) {
    return landing_of(party, ball) ? landing_of(party, ball)->slide.stance
                                   : party->state->stances[ball];
}

/* A sign for a contact as it will be at the last landing, from closed forms. */
static Sign sign_after(const Party *party, Contact contact, Quantity quantity) {
    const Landing *last = &party->landings.items[party->landings.count - 1];
    State *state = party->state;
    Sign sign = SIGN_UNKNOWN;
    for (int pass = 0; pass < 2 && exact_is_closed(&last->time); pass++) {
        for (int side = 0; side < 2; side++) {
            uint32_t ball = contact_side(contact, side);
            Landing *landing = landing_of(party, ball);
            if (landing)
                forms_swap(state->forms, ball, &landing->slide,
                           pass ? state->stances[ball] : landing->slide.stance);
        }
        Instant end = time_of(last);
        if (pass == 0)
            sign = forms_sign(state->forms, &(Question){quantity, &end, .contact = contact});
    }
    return sign;
}

/* Whether a ball has no motion along a wall, and never will. Damping then acts as a restitution
 * does. */
static bool hops_on_the_spot(State *state, Contact contact, const Stance *after) {
    const carom_world *world = state->world;
    const Exact *normal = world->walls[contact.other - world->ball_count].normal;
    bool still = true;
    for (int k = 0; k < world->dimension; k++)
        still = still && exact_is_zero(&after->acceleration[k]);
    return still && exact_are_parallel(forms_v(state->forms, contact.ball), normal,
                                       (size_t)world->dimension, forms_field(state->forms));
}

/* Two balls of one size that slide along one wall are side by side, and hops on it only take them
 * further apart. Under the symmetric law, those that touch share the least of their restitutions.
 */
static bool stay_abreast(const Party *party, Contact pair, uint32_t wall) {
    const carom_world *world = party->state->world;
    if (contact_is_wall(world, pair) ||
        (party->hops->symmetric && world->restitutions.values.count > 1))
        return false;
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(pair, side);
        if (landing_of(party, ball) ? landing_of(party, ball)->instant.contact.other != wall
                                    : !stance_holds(stance_after(party, ball), wall))
            return false;
        if (world->is_damped && landing_of(party, ball) &&
            !hops_on_the_spot(party->state, (Contact){ball, wall}, stance_after(party, ball)))
            return false;
    }
    return state_are_abreast(party->state, pair, wall) &&
           stance_after(party, pair.ball)->fall == stance_after(party, pair.other)->fall &&
           sign_after(party, pair, ASK_SPEED) == SIGN_ZERO;
}

/* Whether a contact of a ball that hops on this wall is proved not to collide before the limit. The
 * filter holds all that the party's balls do in the window. A gap that falls all the way to the
 * limit, and is not negative there, is positive before it. */
static bool stays_clear(const Party *party, Contact contact, uint32_t wall, const Instant *window,
                        bool one_last) {
    if (stance_holds(stance_after(party, contact.ball), contact.other) ||
        horizon_is_clear(party->state, contact, window))
        return true;
    Sign rate = approx_sign(
        filter_answer(party->state->filter, &(Question){ASK_RATE, window, .contact = contact}));
    if (!one_last || (rate != SIGN_NEGATIVE && !stay_abreast(party, contact, wall)))
        return false;
    Sign gap = sign_after(party, contact, ASK_GAP);
    return gap == SIGN_ZERO || gap == SIGN_POSITIVE;
}

static bool clear_around(const Party *party, Contact hop, const Instant *window, double margin,
                         bool one_last) {
    Contacts near = {0};
    horizon_neighbours(&near, party->front->schedule, hop.ball, window, margin);
    bool clear = true;
    for (size_t i = 0; clear && i < near.count; i++)
        clear = stays_clear(party, near.items[i], hop.other, window, one_last);
    free(near.items);
    return clear;
}

/* A lease follows only the present hop, but holds a point of the ball's path, so the search for the
 * party's other balls is widened by the size of their paths. */
static bool clear_the_way(const Party *party, bool one_last) {
    State *state = party->state;
    Instant window = horizon_window(state, party->horizon);
    double margin = 0;
    for (size_t i = 0; i < party->landings.count; i++) {
        Contact hop = party->landings.items[i].instant.contact;
        filter_hover(state->filter, hop, window.when);
        margin = fmax(margin, horizon_span(state, hop.ball, &window));
    }
    bool clear = true;
    for (size_t i = 0; clear && i < party->landings.count; i++)
        clear = clear_around(party, party->landings.items[i].instant.contact, &window, margin,
                             one_last);
    for (size_t i = 0; i < party->landings.count; i++) {
        uint32_t ball = party->landings.items[i].instant.contact.ball;
        filter_stand(state->filter, ball, state->stances[ball]);
        state_follow_forms(state, ball);
    }
    return clear;
}

static void land_all(Party *party, bool blurred, const carom_run_options *options) {
    Indices balls = {0};
    for (size_t i = 0; i < party->landings.count; i++) {
        const Landing *landing = &party->landings.items[i];
        state_land(party->state, &landing->instant, &landing->time, &landing->slide);
        front_pass(party->front, landing->instant.when, blurred);
        hops_forget(party->hops, landing->instant.contact.ball);
        report_limit(party->state, landing->instant.contact, options);
        LIST_PUSH(balls, landing->instant.contact.ball);
    }
    schedule_update(party->front->schedule, &balls, NULL, 0);
    free(balls.items);
}

/* A try that fails is made again after an eighth as many hops more, so that tries cost little. */
Search landing_try(Hops *hops, Front *front, const Instant *next, const Instant *limit,
                   const carom_run_options *options) {
    State *state = front->schedule->state;
    if (hops->streaks[next->contact.ball].count < hops->streaks[next->contact.ball].due ||
        state_is_nearly_counted_out(state))
        return SEARCH_NONE;
    SCOPED(party_clear)
    Party party = {hops, front, state,
                   .places = memory_new(state->world->ball_count, sizeof(uint32_t))};
    Search search = admit(&party, *next);
    if (search == SEARCH_FOUND && limit &&
        approx_upper(limit->when) < approx_lower(party.landings.items[0].instant.when))
        search = SEARCH_NONE;
    search = search == SEARCH_FOUND ? assemble(&party) : search;
    size_t lasts = search == SEARCH_FOUND ? sort_landings(&party) : 0;
    search = search == SEARCH_FOUND ? precede_all(&party, limit) : search;
    if (search == SEARCH_FOUND && clear_the_way(&party, lasts == 1)) {
        land_all(&party, lasts > 1, options);
        return SEARCH_FOUND;
    }
    for (size_t i = 0; i < party.landings.count; i++) {
        Streak *streak = &hops->streaks[party.landings.items[i].instant.contact.ball];
        streak->due = streak->count + 1 + streak->count / 8;
    }
    return search == SEARCH_HALTED ? search : SEARCH_NONE;
}
