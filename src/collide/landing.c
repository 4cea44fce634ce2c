#include "collide/landing.h"

#include "collide/hop_clear.h"
#include "collide/horizon.h"
#include "collide/ladder.h"
#include "collide/report.h"
#include "collide/rubbing.h"
#include "collide/support.h"
#include "collide/surround.h"
#include "number/linear.h"

/* The limit of one ball's hops. */
typedef struct Landing {
    Instant instant;
    Rubbed rubbed;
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

/* The hops leave the walls that hold the ball undisturbed only if those are square to this one, and
 * it does not rub. Under the symmetric law, they have this wall's restitution only if it is the
 * least. */
static Search find_stance(Landing *landing, State *state, bool symmetric) {
    Contact contact = landing->instant.contact;
    const Contacts *held = &state->stances[contact.ball]->walls;
    Contacts walls = {0};
    bool square = true;
    for (size_t i = 0; i < held->count; i++) {
        Contact wall = stance_wall(state->stances[contact.ball], contact.ball, i);
        square = square && landing->rubbed.grip == GRIP_NONE &&
                 walls_are_square(state->world, wall, contact) &&
                 (!symmetric || is_no_softer(state, wall, contact));
        LIST_PUSH(walls, wall);
    }
    LIST_PUSH(walls, contact);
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
    Rubbed rubbed;
    if (!rubbing_find(&rubbed, state, &hop))
        return SEARCH_NONE;
    hop.kind = INSTANT_LANDING;
    LIST_PUSH(party->landings, (Landing){hop, rubbed, .slide.stance = early->stance});
    party->places[hop.contact.ball] = (uint32_t)party->landings.count;
    Landing *landing = landing_of(party, hop.contact.ball);
    flight_copy(&landing->slide, early);
    forms_foresee_landing(&landing->time, state->forms, hop.contact, rubbed.grip, &landing->slide);
    Instant instant = time_of(landing);
    ladder_enclose(landing->enclosure, &landing->time, state,
                   &(Question){ASK_TIME, &instant, .contact = hop.contact},
                   party->front->usual_bits);
    landing->instant.when = approx_from_arb(landing->enclosure);
    party->horizon = fmax(party->horizon, approx_upper(landing->instant.when));
    return isfinite(party->horizon) || state->world->has_unknowns
               ? find_stance(landing, state, party->hops->symmetric)
               : SEARCH_NONE;
}

/* With unknowns the horizon is infinite, and the closed forms say instead. */
static bool may_come_first(const Party *party, const Prediction *rival) {
    Instant instant = schedule_instant(party->front->schedule, rival);
    for (size_t i = 0; party->state->world->has_unknowns && i < party->landings.count; i++) {
        Instant landing = time_of(&party->landings.items[i]);
        if (horizon_precedes(party->state, &landing, &instant) != SEARCH_FOUND)
            return true;
    }
    return !party->state->world->has_unknowns && rival->early <= party->horizon;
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
            if (landing_of(party, rival->contact.ball) ||
                !contact_is_flat(party->state->world, rival->contact) ||
                !may_come_first(party, rival))
                continue;
            hops_hasten(party->hops, party->state, rival->contact);
            if (hops_are_ripe(party->hops, rival->contact))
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
    const Exact *normal = contact_piece(world, contact)->vector;
    bool still = true;
    for (int k = 0; k < world->dimension; k++)
        still = still && exact_is_zero(&after->acceleration[k]);
    return still && exact_are_parallel(forms_v(state->forms, contact.ball), normal,
                                       (size_t)world->dimension, forms_field(state->forms));
}

/* Two balls of one size that slide along one wall are side by side, and hops on it only take them
 * further apart. Under the symmetric law, those that touch share the least of their restitutions.
 */
static bool stay_abreast(const Party *party, Contact pair, Contact hop) {
    const carom_world *world = party->state->world;
    if (contact_is_wall(world, pair) || (pair.image != 0 && contact_has_edges(world, hop)) ||
        (party->hops->symmetric && world->restitutions.values.count > 1))
        return false;
    for (int side = 0; side < 2; side++) {
        Contact own = {contact_side(pair, side), hop.other, hop.image};
        const Landing *landing = landing_of(party, own.ball);
        if (landing ? contact_compare(landing->instant.contact, own) != 0 ||
                          landing->rubbed.grip != GRIP_NONE
                    : !surround_holds(party->state, own))
            return false;
        if (world->is_damped && landing &&
            !hops_on_the_spot(party->state, own, landing->slide.stance))
            return false;
    }
    return surround_are_abreast(party->state, pair, hop) &&
           stance_after(party, pair.ball)->fall == stance_after(party, pair.other)->fall &&
           sign_after(party, pair, ASK_SPEED) == SIGN_ZERO;
}

/* A twin that comes after the wall never takes a bounce from it. A ball that hops on the spot stays
 * within the edges, even at the very end. */
static bool is_spared(const Party *party, Contact contact, Contact hop) {
    State *state = party->state;
    Contact gate;
    if (!contact_is_wall(state->world, contact))
        return false;
    Cover cover = surround_cover_by(&gate, state, hop, contact);
    if (cover != COVER_NONE)
        return cover == COVER_HIDDEN || (cover == COVER_TWIN && contact_compare(hop, contact) <= 0);
    const Piece *piece = contact_piece(state->world, contact);
    return piece->kind == PIECE_EDGE && landing_of(party, hop.ball)->rubbed.grip == GRIP_NONE &&
           walls_are_square(state->world, hop, contact) &&
           state_pull(state, contact) == SIGN_ZERO &&
           forms_sign(state->forms, &(Question){ASK_RATE, &state->now, .contact = contact}) ==
               SIGN_ZERO;
}

/* Whether an edge's gap is the hop's plus a constant, and so is least at the limit. */
static bool rises_with_hops(const State *state, Contact contact, Contact hop) {
    const carom_world *world = state->world;
    if (!contact_is_flat(world, contact) ||
        !pieces_move_together(world, contact_site(world, contact).item,
                              contact_site(world, hop).item))
        return false;
    const Exact *own = contact_piece(world, contact)->vector;
    const Exact *other = contact_piece(world, hop)->vector;
    bool same_side = contact_is_behind(world, contact) == contact_is_behind(world, hop);
    return contact_piece(world, contact)->kind == PIECE_EDGE &&
           exact_are_parallel(own, other, (size_t)world->dimension, forms_field(state->forms)) &&
           survey_dot(state->survey, own, other) == (same_side ? SIGN_POSITIVE : SIGN_NEGATIVE);
}

/* Whether the party's hops leave a contact's motion along this wall as it is. */
static bool hop_across(const Party *party, Contact contact, Contact hop) {
    const carom_world *world = party->state->world;
    bool across = world->has_unknowns && !world->is_damped;
    for (int side = 0; across && side < 2; side++) {
        const Landing *landing = landing_of(party, contact_side(contact, side));
        across = !landing ||
                 (landing->rubbed.grip == GRIP_NONE && landing->instant.contact.other == hop.other);
    }
    return across;
}

/* Whether a contact of a ball that hops on this wall is proved not to collide before the limit. The
 * filter holds all that the party's balls do in the window. A gap that falls all the way to the
 * limit, and is not negative there, is positive before it. */
static bool stays_clear(const Party *party, Contact contact, Contact hop, const Instant *window,
                        bool one_last) {
    if (horizon_is_clear(party->state, contact, window) || is_spared(party, contact, hop))
        return true;
    bool across = hop_across(party, contact, hop);
    const Exact *end = &party->landings.items[party->landings.count - 1].time;
    if ((party->state->world->has_unknowns && hop_misses_ceiling(party->state, contact, hop)) ||
        (across && one_last && hop_stays_aside(party->state, contact, hop, end)))
        return true;
    Sign rate = approx_sign(
        filter_answer(party->state->filter, &(Question){ASK_RATE, window, .contact = contact}));
    if (!one_last || (rate != SIGN_NEGATIVE && !stay_abreast(party, contact, hop) &&
                      !rises_with_hops(party->state, contact, hop) &&
                      !(across && hop_ignores_wall(party->state, contact, hop))))
        return false;
    Sign gap = sign_after(party, contact, ASK_GAP);
    return gap == SIGN_ZERO || gap == SIGN_POSITIVE;
}

static bool clear_around(const Party *party, Contact hop, const Instant *window, double margin,
                         bool one_last) {
    Contacts near = {0};
    bool clear = horizon_neighbours(&near, party->front->schedule, hop.ball, window, margin);
    horizon_add_edges(&near, party->state->world, hop);
    for (size_t i = 0; clear && i < near.count; i++)
        clear = stays_clear(party, near.items[i], hop, window, one_last);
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
        if (party->landings.items[i].rubbed.grip != GRIP_NONE)
            filter_sway(state->filter, hop.ball, window.when, party->landings.items[i].rubbed.sway);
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
        state_land(party->state, &landing->instant, landing->rubbed.grip, &landing->time,
                   &landing->slide);
        front_pass(party->front, landing->instant.when, blurred);
        hops_forget(party->hops, landing->instant.contact.ball);
        report_limit(party->state, landing->instant.contact, options);
        LIST_PUSH(balls, landing->instant.contact.ball);
    }
    schedule_update(party->front->schedule, &balls, NULL, 0);
    free(balls.items);
}

/* A try that fails is made again after an eighth as many hops more, so that tries cost little. */
static void put_off(Streak *streak) {
    streak->due = streak->count + 1 + streak->count / 8;
}

Search landing_try(Hops *hops, Front *front, const Instant *next, const Instant *limit,
                   const carom_run_options *options) {
    State *state = front->schedule->state;
    if (hops->streaks[next->contact.ball].count < hops->streaks[next->contact.ball].due ||
        state_is_nearly_counted_out(state))
        return SEARCH_NONE;
    state_settle(state);
    SCOPED(party_clear)
    Party party = {hops, front, state,
                   .places = memory_new(state->world->ball_count, sizeof(uint32_t))};
    Search search = admit(&party, *next);
    if (search == SEARCH_FOUND && limit &&
        approx_upper(limit->when) < approx_lower(party.landings.items[0].instant.when)) {
        state_note_obstacle(state, limit);
        search = SEARCH_NONE;
    }
    search = search == SEARCH_FOUND ? assemble(&party) : search;
    size_t lasts = search == SEARCH_FOUND ? sort_landings(&party) : 0;
    search = search == SEARCH_FOUND ? precede_all(&party, limit) : search;
    if (search == SEARCH_FOUND && clear_the_way(&party, lasts == 1)) {
        land_all(&party, lasts > 1, options);
        return SEARCH_FOUND;
    }
    put_off(&hops->streaks[next->contact.ball]);
    for (size_t i = 0; i < party.landings.count; i++)
        put_off(&hops->streaks[party.landings.items[i].instant.contact.ball]);
    return state->halt == CAROM_DONE ? SEARCH_NONE : SEARCH_HALTED;
}
