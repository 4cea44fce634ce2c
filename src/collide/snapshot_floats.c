#include "collide/snapshot_floats.h"

#include "collide/progress.h"

/* That of the latest event. A run that has paused since will do so again. */
static void clock_transfer(State *state, Transfer *transfer) {
    arb_t time;
    arb_init(time);
    if (transfer->out)
        state_enclose(time, state, &(Question){ASK_TIME, .at = &state->now}, state->plain.bits);
    transfer_arf(transfer, arb_midref(time));
    bool moderate = arb_is_zero(time) || (arf_cmpabs_2exp_si(arb_midref(time), DBL_MAX_EXP) < 0 &&
                                          arf_cmpabs_2exp_si(arb_midref(time), -(1 << 20)) > 0);
    if (transfer_require(transfer, arb_is_finite(time) && moderate) && !transfer->out) {
        exact_set_si(&state->restored_time, 0);
        arf_get_fmpq(&state->restored_time.rational, arb_midref(time));
    }
    arb_clear(time);
}

static void halt_transfer(carom_run *run, Transfer *transfer) {
    State *state = &run->engine.state;
    if (transfer->out) {
        pack_string(transfer->out, run_has_halted(run) ? carom_status_name(state->halt) : NULL);
        pack_string(transfer->out, run_has_halted(run) ? text_string(&state->reason) : NULL);
        return;
    }
    const char *name = unpack_string(&transfer->in);
    const char *reason = unpack_string(&transfer->in);
    carom_status status = CAROM_COLLAPSE;
    while (name && status < CAROM_INTERRUPTED && strcmp(name, carom_status_name(status)) != 0)
        status++;
    if (name && transfer_require(transfer, reason && status < CAROM_INTERRUPTED))
        state_halt(state, status, "%s", reason);
}

static void ball_transfer(Engine *engine, uint32_t ball, Porter *porter) {
    State *state = &engine->state;
    TRANSFER_COUNT(&porter->transfer, engine->impact.records[ball].collisions);
    if (state->pockets)
        porter_pocket(porter, &state->pockets[ball]);
    if (state->clumps)
        clump_transfer(&state->clumps[ball], porter);
    if (state->brinks)
        porter_contacts(porter, &state->brinks[ball].walls);
    if (world_is_paddle(state->world, ball))
        return;
    const Stance *stance = porter_walls(porter, &state->script.stances,
                                        porter->transfer.out ? state->stances[ball] : NULL);
    state->stances[ball] = stance ? stance : state->stances[ball];
}

/* A new layer turns its walls back at the reversals before the base. */
static void turn_walls(State *state) {
    state->script.reversals_before = state->reversals;
    state->plain.kind->release(state->plain.floats);
    state->plain.floats =
        state->plain.kind->make(state->world, &state->script, state->base, state->plain.bits);
    for (size_t i = 0; i < state->reversals; i++)
        filter_reverse_walls(state->filter, &state->script.reversal_times[i]);
}

static void take_up_flights(carom_run *run) {
    State *state = &run->engine.state;
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        filter_stand(state->filter, ball, state->stances[ball]);
        state_follow_forms(state, ball);
    }
    state_wait(state, &state->restored_time);
    if (state->halt == CAROM_DONE)
        schedule_restart(&run->engine.schedule);
}

void floats_transfer_durably(carom_run *run, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    State *state = &run->engine.state;
    halt_transfer(run, transfer);
    clock_transfer(state, transfer);
    order_transfer_rest(&run->engine.law.order, porter);
    WHILE_SOUND(transfer, ball, state->world->ball_count)
        ball_transfer(&run->engine, (uint32_t)ball, porter);
    if (transfer_is_reading(transfer))
        turn_walls(state);
    state->plain.kind->transfer_flights(state->plain.floats, porter);
    if (transfer_is_reading(transfer) && transfer_is_sound(transfer))
        take_up_flights(run);
}
