/* A wall whose gap is a quadratic in time falls through zero once at most. Where a ball may be on
 * the far side, that root must also be still to come, and within the edges. */
#include "collide/outlook_parts.h"

/* A particle that runs along the line of a face may come to its end. */
static Search settle_parallel(Schedule *schedule, Contact contact) {
    State *state = schedule->state;
    Sign gap = SIGN_UNKNOWN;
    if (!world_is_particle(state->world, contact.ball) || !contact_has_edges(state->world, contact))
        return SEARCH_NONE;
    if (!ladder_decide(&gap, state, &(Question){ASK_GAP, &state->now, .contact = contact}))
        return SEARCH_HALTED;
    for (uint32_t edge = 0; gap == SIGN_ZERO && edge < 2; edge++)
        schedule_push_open(schedule, contact_edge(state->world, contact, edge + TO_GATE),
                           PREDICTION_POSSIBLE, SIDE_LEFT);
    return SEARCH_NONE;
}

/* The gap rises to zero and falls again. A ball that is then at the end of a face, and moving in,
 * passes its gate and slides on along it. One that is at rest at a gate passes it now. */
static Search settle_apex(Schedule *schedule, const Instant *apex, Sign rate) {
    State *state = schedule->state;
    Contact contact = apex->contact;
    if (contact_is_hollow(state->world, contact))
        return contact_is_two_sided(state->world, contact) &&
                       world_is_particle(state->world, contact.ball)
                   ? SEARCH_NONE
                   : outlook_press(schedule, contact, rate == SIGN_POSITIVE ? apex : &state->now);
    if (!contact_is_solid(state->world, contact))
        return rate == SIGN_ZERO ? SEARCH_FOUND : SEARCH_NONE;
    for (uint32_t edge = 0; edge < 2; edge++) {
        Prediction passage = {schedule->floor, INFINITY,
                              contact_edge(state->world, contact, edge + TO_GATE),
                              .kind = PREDICTION_CERTAIN};
        Instant at_gate = schedule_instant(schedule, &passage);
        Search search = outlook_settle_sided(&passage, schedule);
        Sign gap = SIGN_UNKNOWN;
        if (search == SEARCH_HALTED ||
            (search == SEARCH_FOUND &&
             !ladder_decide(&gap, state, &(Question){ASK_GAP, &at_gate, .contact = contact})))
            return SEARCH_HALTED;
        if (gap == SIGN_ZERO)
            schedule_push_open(schedule, passage.contact, PREDICTION_CERTAIN, SIDE_LEFT);
    }
    return SEARCH_NONE;
}

/* A gap that bends back is met later if it is rising. Any other must not be negative yet. */
Search outlook_settle_sided(const Prediction *prediction, Schedule *schedule) {
    State *state = schedule->state;
    Contact contact = prediction->contact;
    bool hollow = contact_is_hollow(state->world, contact);
    bool sided = contact_is_two_sided(state->world, contact);
    bool steady = contact_is_flat(state->world, contact) && state_pull(state, contact) == SIGN_ZERO;
    bool returns = hollow || state_pull(state, contact) == SIGN_NEGATIVE;
    Question question = {ASK_GAP, &state->now, .contact = contact};
    if (surround_is_past_brink(state, contact) ||
        (!returns && ladder_glance(state, &question) == SIGN_NEGATIVE))
        return SEARCH_NONE;
    Sign rate = SIGN_UNKNOWN;
    Sign gap = SIGN_POSITIVE;
    Sign speed = SIGN_POSITIVE;
    Sign course = SIGN_POSITIVE;
    if (!ladder_decide(&rate, state, &(Question){ASK_RATE, &state->now, .contact = contact}))
        return SEARCH_HALTED;
    if (!returns && rate != SIGN_NEGATIVE)
        return steady && rate == SIGN_ZERO ? settle_parallel(schedule, contact) : SEARCH_NONE;
    if ((sided && rate != SIGN_POSITIVE && !ladder_decide(&gap, state, &question)) ||
        (hollow && rate == SIGN_ZERO &&
         !ladder_decide(&speed, state, &(Question){ASK_SPEED, &state->now, .contact = contact})))
        return SEARCH_HALTED;
    if (gap == SIGN_NEGATIVE || speed == SIGN_ZERO)
        return SEARCH_NONE;
    question.quantity = ASK_COURSE;
    if (!steady && !ladder_decide(&course, state, &question))
        return SEARCH_HALTED;
    Instant meeting = schedule_instant(schedule, prediction);
    if (course == SIGN_POSITIVE)
        return outlook_within(state, &meeting);
    return returns && (course == SIGN_ZERO || !sided) ? settle_apex(schedule, &meeting, rate)
                                                      : SEARCH_NONE;
}
