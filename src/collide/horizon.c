#include "collide/horizon.h"

#include "collide/ladder.h"

Search horizon_precedes(State *state, const Instant *first, const Instant *second) {
    Sign order = SIGN_UNKNOWN;
    if (!ladder_decide(&order, state,
                       &(Question){ASK_DELAY, first, .since = second, .contact = first->contact}))
        return SEARCH_HALTED;
    return order == SIGN_POSITIVE ? SEARCH_NONE : SEARCH_FOUND;
}

Instant horizon_window(const State *state, double horizon) {
    return (Instant){.when = approx_between(approx_lower(state->now.when), horizon)};
}

double horizon_span(const State *state, uint32_t ball, const Instant *window) {
    Box box = filter_sweep(state->filter, ball, window->when, 0);
    double span = 0;
    for (int k = 0; k < state->world->dimension; k++)
        span =
            fmax(span, approx_upper(approx_sub((Approx){box.high[k], 0}, (Approx){box.low[k], 0})));
    return span;
}

void horizon_neighbours(Contacts *out, Schedule *schedule, uint32_t ball, const Instant *window,
                        double margin) {
    const carom_world *world = schedule->state->world;
    const Indices *near = schedule_near(schedule, ball, window->when, margin);
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i] != ball &&
            !contact_is_walled_off(world, contact_of(ball, near->items[i])))
            LIST_PUSH(*out, contact_of(ball, near->items[i]));
    for (size_t i = 0; i < world->wall_count; i++)
        LIST_PUSH(*out, (Contact){ball, (uint32_t)(world->ball_count + i)});
}

bool horizon_is_clear(const State *state, Contact contact, const Instant *window) {
    return approx_sign(filter_answer(
               state->filter, &(Question){ASK_GAP, window, .contact = contact})) == SIGN_POSITIVE ||
           approx_sign(filter_answer(
               state->filter, &(Question){ASK_RATE, window, .contact = contact})) == SIGN_POSITIVE;
}
