/* A quartic gap with unknowns in it. Square roots can write its roots if it is even about some
 * time, as it is where one ball falls straight at another. */
#include "collide/outlook_parts.h"

/* With no negative coefficient it has no root from now on. */
static bool only_grows(State *state, Contact contact) {
    Question taylor = {ASK_TAYLOR, &state->now, .contact = contact};
    for (; taylor.axis < 4; taylor.axis++) {
        Sign sign = ladder_climb(state, &taylor);
        if (sign != SIGN_POSITIVE && (sign != SIGN_ZERO || taylor.axis == 0))
            return false;
    }
    return true;
}

static int count_descents(State *state, Contact contact) {
    Instant start = instant_given(&EXACT_ZERO);
    Exact *f = exact_array_new(5);
    for (int k = 0; k <= 4; k++)
        forms_answer(&f[k], state->forms,
                     &(Question){ASK_TAYLOR, &start, .contact = contact, .axis = k});
    int count = quartic_even_descents(f, forms_field(state->forms));
    exact_array_free(f, 5);
    return count;
}

/* A hollow's descents are those of time turned round, so the right one comes first. */
Search outlook_settle_even(Prediction *prediction, Schedule *schedule, Start start,
                           const Question *tangency) {
    State *state = schedule->state;
    Contact contact = prediction->contact;
    bool hollow = contact_is_hollow(state->world, contact);
    Sign sign =
        hollow ? SIGN_POSITIVE
               : ladder_climb(state, &(Question){ASK_COURSE, tangency->at, .contact = contact});
    if (sign == SIGN_NEGATIVE || sign == SIGN_ZERO)
        return SEARCH_NONE;
    int count = count_descents(state, contact);
    if (count == QUARTIC_REPEATS)
        return outlook_settle_tangent(prediction, schedule, start, tangency);
    if (count == QUARTIC_UNEVEN && (hollow || !only_grows(state, contact))) {
        state_halt(state, CAROM_LIMIT,
                   "whether and when '%s' and '%s' meet is a matter of a quartic that square roots "
                   "can't solve",
                   carom_world_id(state->world, contact.ball),
                   contact_other_id(state->world, contact));
        return SEARCH_HALTED;
    }
    Search search = SEARCH_NONE;
    for (int i = 0; i < count && search == SEARCH_NONE; i++) {
        prediction->which = (hollow ? count - 1 - i : i) == 0 ? SIDE_LEFT : SIDE_RIGHT;
        Instant meeting = schedule_instant(schedule, prediction);
        if (!ladder_decide(&sign, state,
                           &(Question){ASK_DELAY, &meeting, &state->now, .contact = contact}))
            return SEARCH_HALTED;
        if (sign == SIGN_POSITIVE || (sign == SIGN_ZERO && start != START_PAST))
            search = outlook_within(state, &meeting);
    }
    return search;
}
