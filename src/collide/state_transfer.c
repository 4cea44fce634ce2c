/* The state in a snapshot. The symmetry is left out: the base and the history give it again. */
#include "collide/porter.h"
#include "collide/precision.h"

TRANSFER_KNOWS(State, sizeof(Footprint) + 896);
TRANSFER_KNOWS(Script, 64);
TRANSFER_KNOWS(Clump, 32);
TRANSFER_KNOWS(Brink, 32);
TRANSFER_KNOWS(Instant, 56);

static void stats_transfer(carom_run_stats *stats, Transfer *transfer) {
    int64_t *counters[] = {&stats->by_filter,
                           &stats->by_construction,
                           &stats->by_closed_form,
                           &stats->by_enclosure,
                           &stats->by_retracing,
                           &stats->by_symmetry,
                           &stats->by_identity,
                           &stats->by_full_form,
                           &stats->assumed,
                           &stats->commuted,
                           &stats->impacts,
                           &stats->predictions_made,
                           &stats->predictions_recycled,
                           &stats->precision,
                           &stats->replays,
                           &stats->replayed_collisions};
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        TRANSFER_COUNT(transfer, *counters[i]);
}

/* A run that has not halted stands at its latest impact, or at a given time. */
static void clock_transfer(State *state, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Instant *now = &state->now;
    TRANSFER(transfer, now->kind, INSTANT_GIVEN, INSTANT_NOW);
    transfer_approx(transfer, &now->when);
    if (now->kind == INSTANT_GIVEN) {
        exact_set(&state->restored_time, now->time);
        porter_exacts(porter, &state->restored_time, 1);
    }
    if (transfer_is_reading(transfer))
        now->time = now->kind == INSTANT_GIVEN ? &state->restored_time : NULL;
    transfer_require(transfer,
                     now->kind == INSTANT_NOW ||
                         (now->kind == INSTANT_GIVEN && exact_is_closed(&state->restored_time)));
}

static void counts_transfer(State *state, Transfer *transfer) {
    stats_transfer(&state->stats, transfer);
    TRANSFER_COUNT(transfer, state->changes);
    TRANSFER_COUNT(transfer, state->collisions);
    TRANSFER_COUNT(transfer, state->landings);
    TRANSFER_COUNT(transfer, state->serial);
    TRANSFER(transfer, state->script.reversals_before, 0, state->reversals);
    transfer_double(transfer, &state->work);
    transfer_double(transfer, &state->at_base.collisions);
    transfer_double(transfer, &state->at_base.time);
    transfer_bool(transfer, &state->full_form_failed);
    transfer_require(transfer, state->at_base.collisions >= 0 &&
                                   state->at_base.collisions <= (double)state->collisions);
}

/* A new run has made the first of them, and the others are made again in their order. */
static void stances_transfer(Stances *stances, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    size_t count = transfer_length(transfer, stances->all.count, 1);
    WHILE_SOUND(transfer, i, count) {
        const Stance *stance = transfer->out ? stances->all.items[i] : NULL;
        if (stances->aloft && i == stances->aloft->number)
            continue;
        stance = porter_walls(porter, stances, stance);
        transfer_require(transfer, stance && stance->number == i);
    }
}

static void base_transfer(State *state, size_t ball, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    if (!transfer_flag(transfer, state->base[ball] != NULL)) {
        transfer_require(transfer, !state->base[ball]);
        return;
    }
    if (!state->base[ball])
        state->base[ball] = memory_new(1, sizeof(Flight));
    porter_flight(porter, state->base[ball]);
    transfer_require(transfer, state->base[ball]->stance &&
                                   flight_is_closed(state->base[ball], state->world));
}

void clump_transfer(Clump *clump, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    TRANSFER_COUNT(transfer, clump->impact);
    TRANSFER(transfer, clump->reversals, 0, porter->reversals);
    porter_ball(porter, &clump->first);
    TRANSFER(transfer, clump->rank, 0, UINT32_MAX);
    TRANSFER(transfer, clump->axis, -1, porter->world->dimension);
}

static void ball_transfer(State *state, size_t ball, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    base_transfer(state, ball, porter);
    porter_stance(porter, &state->stances[ball]);
    transfer_require(transfer, state->stances[ball] != NULL);
    transfer_bool(transfer, &state->deep[ball]);
    if (state->pockets)
        porter_pocket(porter, &state->pockets[ball]);
    if (state->clumps)
        clump_transfer(&state->clumps[ball], porter);
    if (state->brinks) {
        TRANSFER_COUNT(transfer, state->brinks[ball].stamp);
        porter_contacts(porter, &state->brinks[ball].walls);
    }
}

/* An open impact goes on in the history, so that must end with it. */
static void past_transfer(State *state, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Contacts last = porter_history(porter, &state->history);
    if (state->enclosures && porter->live.count > 0)
        transfer_require(transfer, last.count == porter->live.count &&
                                       memcmp(last.items, porter->live.items,
                                              last.count * sizeof *last.items) == 0);
    free(last.items);
    if (transfer_flag(transfer, state->retrace != NULL)) {
        if (transfer_require(transfer, state->retrace != NULL))
            retrace_transfer(state->retrace, porter);
    } else if (transfer_is_reading(transfer)) {
        retrace_free(state->retrace);
        state->retrace = NULL;
    }
}

void state_transfer(State *state, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    counts_transfer(state, transfer);
    clock_transfer(state, porter);
    stances_transfer(&state->script.stances, porter);
    WHILE_SOUND(transfer, ball, state->world->ball_count)
        ball_transfer(state, ball, porter);
    TRANSFER(transfer, state->deep_count, 0, state->world->ball_count);
    past_transfer(state, porter);
    if (!transfer_is_sound(transfer))
        return;
    forms_transfer(state->forms, porter);
    filter_transfer(state->filter, porter);
    if (state->plain.bits)
        state->plain.kind->transfer(state->plain.floats, porter);
    else
        precision_transfer(state, porter);
}
