#include "collide/horizon.h"

#include "collide/ladder.h"
#include "collide/surround.h"

Search horizon_precedes(State *state, const Instant *first, const Instant *second) {
    Sign order = SIGN_UNKNOWN;
    if (!ladder_decide(&order, state,
                       &(Question){ASK_DELAY, first, .since = second, .contact = first->contact}))
        return SEARCH_HALTED;
    if (order == SIGN_POSITIVE)
        state_note_obstacle(state, second);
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

void horizon_add_edges(Contacts *out, const carom_world *world, Contact face) {
    for (uint32_t edge = 0; contact_has_edges(world, face) && edge < 2; edge++)
        LIST_PUSH(*out, contact_edge(world, face, edge));
}

bool horizon_neighbours(Contacts *out, Schedule *schedule, uint32_t ball, const Instant *window,
                        double margin) {
    State *state = schedule->state;
    const Sites *near = schedule_near(schedule, ball, window->when, margin);
    for (size_t i = 0; i < near->count; i++) {
        const Site *site = &near->items[i];
        Contact pair = contact_across(ball, site->item, site->image);
        if (site->item != ball && state_may_meet(state, pair))
            LIST_PUSH(*out, pair);
    }
    size_t kept = out->count;
    surround_find(out, state, ball, window->when, margin);
    for (size_t i = kept; i < out->count; i++) {
        Contact gate;
        if (surround_cover(&gate, state, out->items[i]) == COVER_NONE)
            out->items[kept++] = out->items[i];
        else if (gate.other != 0)
            out->items[kept++] = gate;
    }
    out->count = kept;
    for (size_t i = 0; i < state->stances[ball]->walls.count; i++)
        horizon_add_edges(out, state->world, stance_wall(state->stances[ball], ball, i));
    return state->halt == CAROM_DONE;
}

bool horizon_is_open(const State *state, Contact contact, const Instant *window) {
    Sign gap =
        approx_sign(filter_answer(state->filter, &(Question){ASK_GAP, window, .contact = contact}));
    return gap == SIGN_POSITIVE ||
           (contact_is_two_sided(state->world, contact) &&
            (gap == SIGN_NEGATIVE ||
             filter_along(state->filter, contact, window->when) == ALONG_BEYOND));
}

bool horizon_is_clear(const State *state, Contact contact, const Instant *window) {
    return horizon_is_open(state, contact, window) ||
           approx_sign(filter_answer(
               state->filter, &(Question){ASK_RATE, window, .contact = contact})) == SIGN_POSITIVE;
}
