#include "collide/clump.h"
#include "collide/describe.h"
#include "collide/outlook_parts.h"
#include "collide/plain.h"

bool outlook_halt_resting(State *state, Contact pair) {
    SCOPED(text_clear) Text text = {0};
    describe_contact(&text, state, pair);
    text_add(&text, " press on each other from ");
    describe_time(&text, state, &state->now);
    return state_halt(state, CAROM_RESTING,
                      "%s: a ball can slide or rest on a flat wall, but not %s", text_string(&text),
                      contact_is_wall(state->world, pair) ? "roll along a curve or round a corner"
                                                          : "on another ball");
}

bool outlook_may_be_early(const Schedule *schedule, Contact contact, bool reordered) {
    int64_t changed = schedule->leases[contact.ball].changed;
    if (!contact_is_wall(schedule->state->world, contact))
        changed = FLINT_MAX(changed, schedule->leases[contact.other].changed);
    return reordered && changed != schedule->state->changes;
}

/* Whether the contact is closing still at a time that is after every impact so far. */
static bool closes_later(const Schedule *schedule, Contact contact) {
    EXACT_LOCAL(time);
    Instant after = {.kind = INSTANT_GIVEN, .when = {schedule->latest, 0}, .time = &time};
    if (!isfinite(schedule->latest))
        return false;
    exact_set_double(&time, schedule->latest);
    return ladder_climb(schedule->state, &(Question){ASK_RATE, &after, .contact = contact}) ==
           SIGN_NEGATIVE;
}

/* Two particles on a line through each other, with a rate of zero, are at one point or move
 * together. In the first case they collide now, unless they have just done so. */
static Search settle_level_particles(State *state, Contact pair) {
    Sign speed = SIGN_ZERO;
    if (!clump_has_parted(state, pair) &&
        !ladder_decide(&speed, state, &(Question){ASK_SPEED, &state->now, .contact = pair}))
        return SEARCH_HALTED;
    return speed == SIGN_POSITIVE ? SEARCH_FOUND : SEARCH_NONE;
}

/* Where the rate never falls, a contact collides if it is closing and its course cuts deeper than a
 * graze. Either "no" settles it, so the dear rungs are tried only when the cheap ones give neither.
 * For particles, a course of zero is a hit. */
static Search settle_approach(Contact contact, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    bool particles = contact_is_of_particles(state->world, contact);
    bool steady = contact_is_flat(state->world, contact) && state_pull(state, contact) == SIGN_ZERO;
    Question rate = {ASK_RATE, &state->now, .contact = contact};
    Question course = {ASK_COURSE, &state->now, .contact = contact};
    Sign closing = SIGN_UNKNOWN;
    Sign cutting = steady ? SIGN_POSITIVE : SIGN_UNKNOWN;
    Sign (*const efforts[])(State *, const Question *) = {ladder_glance, ladder_climb};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        if (closing == SIGN_UNKNOWN)
            closing = efforts[i](state, &rate);
        if (closing == SIGN_POSITIVE || (closing == SIGN_ZERO && !particles))
            return SEARCH_NONE;
        if (cutting == SIGN_UNKNOWN)
            cutting = efforts[i](state, &course);
        if (cutting == SIGN_NEGATIVE || (cutting == SIGN_ZERO && !particles))
            return SEARCH_NONE;
    }
    if (closing == SIGN_UNKNOWN || cutting == SIGN_UNKNOWN)
        return outlook_give_up(state, closing == SIGN_UNKNOWN ? &rate : &course);
    if (closing == SIGN_ZERO)
        return settle_level_particles(state, contact);
    if (!steady && outlook_may_be_early(schedule, contact, reordered) &&
        !closes_later(schedule, contact))
        return outlook_give_up(state, &rate);
    return SEARCH_FOUND;
}

Search outlook_within(State *state, const Instant *meeting) {
    Along along = ALONG_UNKNOWN;
    if (!surround_along(&along, state, meeting->contact, meeting))
        return SEARCH_HALTED;
    return along == ALONG_BEYOND ? SEARCH_NONE : SEARCH_FOUND;
}

/* What sinks into a pocket with a rate of zero is left undecided. */
Search outlook_press(Schedule *schedule, Contact contact, const Instant *touch) {
    State *state = schedule->state;
    Sign heading = SIGN_UNKNOWN;
    Along along = ALONG_UNKNOWN;
    if (!surround_heading(&heading, &along, state, contact, touch))
        return SEARCH_HALTED;
    if (heading == SIGN_NEGATIVE)
        return SEARCH_NONE;
    EXACT_LOCAL(time);
    if (state->plain.bits)
        exact_set_double(&time, plain_time(state, touch).mid);
    else
        forms_answer(&time, state->forms, &(Question){ASK_TIME, touch, .contact = contact});
    if (!exact_is_closed(&time) || !contact_is_solid(state->world, contact))
        return outlook_give_up(state, &(Question){ASK_TAYLOR, touch, .contact = contact});
    schedule_push_lasting(schedule, contact, &time);
    return SEARCH_NONE;
}

Search outlook_settle(Prediction *prediction, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    Contact contact = prediction->contact;
    if (state->retrace && !contact_is_hollow(state->world, contact) &&
        retrace_proves_graze(state->retrace, contact)) {
        state->stats.by_retracing++;
        return SEARCH_NONE;
    }
    if (state_is_curved(state, contact))
        return outlook_settle_curve(prediction, schedule, reordered);
    return contact_is_two_sided(state->world, contact) || contact_is_hollow(state->world, contact)
               ? outlook_settle_sided(prediction, schedule)
               : settle_approach(contact, schedule, reordered);
}

/* On a straight line, a ball that moves along a hollow presses on it. Otherwise the gap is -s^2*(c2
 * + c3*s + c4*s^2), which is negative in the end. */
static Parting parting_in_hollow(State *state, Contact contact) {
    bool curved = state_is_curved(state, contact);
    Question question = {curved ? ASK_TAYLOR : ASK_SPEED, &state->now, .contact = contact,
                         .axis = 2};
    Sign bend = SIGN_ZERO;
    for (; bend == SIGN_ZERO && question.axis <= (curved ? 3 : 2); question.axis++)
        if (!ladder_decide(&bend, state, &question))
            return PARTING_HALTED;
    if (bend == SIGN_NEGATIVE)
        return PARTING_TO_RETURN;
    return bend == SIGN_ZERO && !curved ? PARTING_FOR_GOOD : PARTING_NEVER;
}

/* The gap is s^2*(c2 + c3*s + c4*s^2), with c4 > 0. */
Parting outlook_of_level_pair(State *state, Contact pair) {
    if (contact_is_hollow(state->world, pair))
        return parting_in_hollow(state, pair);
    Question question = {ASK_COURSE, &state->now, .contact = pair};
    Sign bend = SIGN_UNKNOWN;
    Sign twist = SIGN_UNKNOWN;
    Sign dip = ladder_glance(state, &question);
    if (dip == SIGN_ZERO || dip == SIGN_NEGATIVE)
        return PARTING_FOR_GOOD;
    question = (Question){ASK_TAYLOR, &state->now, .contact = pair, .axis = 2};
    if (!ladder_decide(&bend, state, &question))
        return PARTING_HALTED;
    if (bend == SIGN_NEGATIVE)
        return PARTING_NEVER;
    question.axis = 3;
    if (!ladder_decide(&twist, state, &question))
        return PARTING_HALTED;
    if (twist != SIGN_NEGATIVE || bend == SIGN_ZERO)
        return twist == SIGN_NEGATIVE ? PARTING_NEVER : PARTING_FOR_GOOD;
    question.quantity = ASK_RETURN;
    if (!ladder_decide(&dip, state, &question))
        return PARTING_HALTED;
    return dip == SIGN_POSITIVE ? PARTING_TO_RETURN : PARTING_FOR_GOOD;
}

/* It returns to the same carrier, but perhaps to another piece of it, however far round. */
bool outlook_predict_return(Schedule *schedule, Contact contact) {
    State *state = schedule->state;
    Side side = contact_is_hollow(state->world, contact) ? SIDE_LEFT : SIDE_RIGHT;
    if (!contact_has_edges(state->world, contact)) {
        schedule_push_open(schedule, contact, PREDICTION_CERTAIN, side);
        return true;
    }
    Contacts near = {0};
    double across = 2 * approx_upper(contact_piece(state->world, contact)->rough_scalar);
    Search search = surround_find(&near, state, contact.ball, state->now.when, across)
                        ? SEARCH_NONE
                        : SEARCH_HALTED;
    for (size_t i = 0; search == SEARCH_NONE && i < near.count; i++) {
        Instant meeting = {INSTANT_MEETING, {schedule->floor, INFINITY}, near.items[i], side, NULL};
        if (surround_kinship(state, contact, near.items[i]) == KIN_TWINS &&
            (search = outlook_within(state, &meeting)) == SEARCH_FOUND)
            schedule_push_open(schedule, near.items[i], PREDICTION_CERTAIN, side);
    }
    free(near.items);
    return search != SEARCH_HALTED;
}
