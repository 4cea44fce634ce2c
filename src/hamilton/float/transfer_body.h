/* The stepper in a save. It is always saved as it was before its step was planned, and planning
 * again gives the same step. */
#include "hamilton/float/instant_body.h"

#include "number/transfer.h"

#include <string.h>

/* Each arithmetic defines these. */
static void transfer_real(Transfer *transfer, Real *x);
static void transfer_size(Transfer *transfer, Size *x);

static void show_state(Stepper *stepper);

/* Keeps what planning a step changes. */
static void keep_unplanned(Stepper *stepper) {
    Unplanned *kept = &stepper->unplanned;
    const Solver *solver = &stepper->series.solver;
    kept->events = stepper->engine.events;
    memcpy(kept->sides, stepper->sides, stepper->system->events.count * sizeof(int));
    if (kept->plans != solver->plans)
        memcpy(kept->basis, solver->basis, solver->matrix->count * sizeof(double));
    kept->plans = solver->plans;
}

static void transfer_reals(Transfer *transfer, Real *reals, size_t count) {
    WHILE_SOUND(transfer, i, count)
        transfer_real(transfer, &reals[i]);
}

static void transfer_scales(Stepper *stepper, Transfer *transfer) {
    for (size_t i = 0; i < stepper->count + 2; i++) {
        Size *scale =
            i < stepper->count ? &stepper->peaks[i] : &stepper->floors[i - stepper->count];
        transfer_size(transfer, scale);
        transfer_require(transfer, *scale >= 0);
    }
    transfer_size(transfer, &stepper->stride);
    transfer_require(transfer, stepper->stride > 0 && isfinite(stepper->stride));
}

static void transfer_events(Stepper *stepper, Transfer *transfer) {
    const carom_system *system = stepper->system;
    Engine *engine = &stepper->engine;
    int *sides = stepper->planned ? stepper->unplanned.sides : stepper->sides;
    int64_t *events = stepper->planned ? &stepper->unplanned.events : &engine->events;
    TRANSFER_COUNT(transfer, *events);
    bool counted = engine->counted;
    transfer_bool(transfer, &counted);
    engine->counted = engine->counted && counted;
    for (size_t e = 0; e < system->events.count; e++) {
        const Event *event = &system->events.items[e];
        if (!event_has_branch(event)) {
            TRANSFER(transfer, sides[e], -1, 1);
            continue;
        }
        bool on = branch_is_on(stepper, event);
        transfer_bool(transfer, &on);
        real_set_si(series_value(&stepper->series, event->branch), on);
    }
}

/* A motion that has ended at `stop_at` finds that crossing again. */
static void transfer_ending(Engine *engine, Transfer *transfer) {
    if (!transfer_flag(transfer, engine->ended && engine->status != CAROM_DONE))
        return;
    carom_status status = engine->status;
    TRANSFER(transfer, status, CAROM_COLLAPSE, CAROM_LIMIT);
    if (transfer->out) {
        pack_string(transfer->out, text_string(&engine->reason));
        return;
    }
    const char *reason = unpack_string(&transfer->in);
    if (transfer_require(transfer, reason && *reason))
        engine_stop(engine, status, "%s", reason);
}

/* The order of elimination decides the rounding, and is kept for as long as it stays stable. */
static void transfer_pivots(Transfer *transfer, Solver *solver, double *basis) {
    if (!transfer_flag(transfer, basis != NULL))
        return;
    size_t count = solver->matrix->count;
    double *values = transfer->out ? basis : memory_new(count, sizeof *values);
    WHILE_SOUND(transfer, i, count)
        transfer_double(transfer, &values[i]);
    if (transfer_is_reading(transfer))
        solver_plan_from(solver, values);
}

static bool transfer_stepper(Engine *engine, Transfer *transfer) {
    Stepper *stepper = (Stepper *)engine;
    int64_t shape[] = {(int64_t)stepper->count, (int64_t)stepper->system->events.count};
    for (size_t i = 0; i < COUNT_OF(shape); i++)
        transfer_integer(transfer, shape[i], shape[i], shape[i]);
    transfer_reals(transfer, stepper->state.high, stepper->count);
    transfer_reals(transfer, stepper->state.low, stepper->count);
    transfer_scales(stepper, transfer);
    transfer_bool(transfer, &stepper->has_aim);
    transfer_real(transfer, &stepper->aim);
    TRANSFER_COUNT(transfer, engine->stats.steps);
    TRANSFER_COUNT(transfer, engine->stats.impacts);
    TRANSFER_COUNT(transfer, stepper->stalled);
    transfer_bool(transfer, &stepper->balanced);
    transfer_events(stepper, transfer);
    transfer_ending(engine, transfer);

    bool same_release = engine_transfer_release(transfer);
    if (same_release) {
        Solver *solver = &stepper->series.solver;
        transfer_pivots(transfer, solver,
                        stepper->planned ? stepper->unplanned.basis : solver->basis);
        transfer_pivots(transfer, &stepper->report.solver, stepper->report.solver.basis);
    }
    if (transfer_is_reading(transfer) && transfer_is_sound(transfer)) {
        transfer_require(transfer, evaluate_at(stepper, stepper->state.high) || engine->ended);
        show_state(stepper);
    }
    return same_release;
}

static double time_reached(const Engine *engine) {
    const Stepper *stepper = (const Stepper *)engine;
    const Real *state = stepper->planned ? stepper->now : stepper->state.high;
    return fabs(real_estimate(&state[stepper->count - 1]));
}

/* The steps so far are those of a motion to any time past them, or from the last aim on. */
static bool can_reach(Engine *engine, const Exact *exact_time) {
    const Stepper *stepper = (const Stepper *)engine;
    REAL_LOCAL(time, stepper->prec);
    REAL_LOCAL(ahead, stepper->prec);
    real_set_exact(&time, exact_time, stepper->prec);
    real_sub(&ahead, &time, &stepper->aim, stepper->prec);
    if (stepper->has_aim && real_sign(&ahead) * engine->direction >= 0)
        return true;
    real_sub(&ahead, &time, &stepper->state.high[stepper->count - 1], stepper->prec);
    real_sub(&ahead, &ahead, &stepper->state.low[stepper->count - 1], stepper->prec);
    return real_sign(&ahead) * engine->direction > 0;
}
