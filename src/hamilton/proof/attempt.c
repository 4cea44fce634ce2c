#include "hamilton/proof/attempt.h"

#include "hamilton/proof/frame.h"
#include "number/decimal.h"

#include <math.h>

/* The longest closed form that is shown. */
enum { MAX_SHOWN_SIZE = 400 };

bool attempt_halt(Attempt *run, Halt halt, carom_status status, const char *reason) {
    run->halt = halt;
    return engine_stop(run->engine, status, "%s", reason);
}

bool attempt_doubt(Attempt *run, size_t event, const char *what) {
    char *name = event_describe(&run->system->events.items[event]);
    run->halt = HALT_DOUBT;
    engine_stop(run->engine, CAROM_UNDECIDED, "it can't be proved whether %s %s", name, what);
    free(name);
    return false;
}

bool attempt_evaluate(const Attempt *run, Series *series, arb_srcptr state) {
    for (size_t i = 0; i < run->count; i++)
        arb_set_round(&series->values[i], &state[i], series->prec);
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (event_has_branch(&run->system->events.items[e]))
            arb_set_si(series_value(series, run->system->events.items[e].branch), run->branches[e]);
    }
    return series_evaluate(series) && !series->solver.plan.redundant &&
           reals_are_finite(series->values, series->tape->slot_count);
}

void tighten(arb_ptr state, const Exact *forms, size_t count, slong prec) {
    for (size_t i = 0; i < count; i++) {
        if (!exact_is_lost(&forms[i]))
            exact_enclose_tightly(&state[i], &forms[i], prec);
    }
}

bool prove_number(carom_number *out, slong *deficit, const arb_t x, const Exact *form, int digits) {
    if (decimal_from_exact(out, form, digits, MAX_SHOWN_SIZE) ||
        decimal_from_enclosure(out, x, digits))
        return true;
    double bits = arb_contains_zero(x) ? log2_size(x) + (double)decimal_zero_bits(digits)
                                       : (double)(decimal_bits(digits) - arb_rel_accuracy_bits(x));
    *deficit = (slong)fmin(fmax(bits, 1), (double)decimal_zero_bits(digits));
    return false;
}

static void show_state(Attempt *run, bool at_anchor) {
    _arb_vec_set(run->now, run->state, (slong)run->count);
    for (size_t i = 0; i < run->count; i++)
        exact_set(&run->now_forms[i], at_anchor ? &run->leg.anchor[i] : &EXACT_LOST);
}

static void check_constraints(Attempt *run) {
    const carom_system *system = run->system;
    run->exact_rates = true;
    if (system->constraints.count == 0)
        return;
    leg_evaluate(&run->leg, run->branches);
    for (size_t j = 0; j < system->constraints.count; j++) {
        const Constraint *constraint = &system->constraints.items[j];
        Field *field = &run->leg.field;
        run->exact_values[j] = exact_sign(leg_value(&run->leg, constraint->value), field) == 0;
        run->exact_rates &= exact_sign(leg_value(&run->leg, constraint->rate), field) == 0;
    }
}

Attempt *attempt_new(Engine *engine, Terms *terms) {
    const Setup *setup = engine->setup;
    const carom_system *system = setup->system;
    size_t events = system->events.count;
    slong count = (slong)system_state_count(system);
    Attempt *run = memory_new(1, sizeof *run);
    *run = (Attempt){.engine = engine,
                     .terms = terms,
                     .system = system,
                     .count = (size_t)count,
                     .state = _arb_vec_init(count),
                     .branches = memory_new(events, sizeof(bool)),
                     .floors = {-INFINITY, -INFINITY},
                     .exertion = reals_new(system->constraints.count, 0),
                     .tracks = memory_new(events, sizeof(Track)),
                     .zeros = memory_new(events, sizeof(int)),
                     .exact_values = memory_new(system->constraints.count, sizeof(bool)),
                     .tolerances = memory_new((size_t)count + events, sizeof(double)),
                     .trigger = NO_EVENT,
                     .stride = -3,
                     .caution = -1,
                     .now = _arb_vec_init(count),
                     .now_forms = exact_array_new((size_t)count)};
    arb_init(run->elapsed);
    arb_init(run->unit);
    arb_init(run->length);
    size_t order = order_for(terms->prec, true);
    series_init(&run->series, &terms->tape, order, terms->prec);
    series_init(&run->box, &terms->tape, order, ROUGH_BITS);
    solver_use_inverse(&run->series.solver, terms->prec);
    solver_use_inverse(&run->box.solver, ROUGH_BITS);
    taper_init(&run->taper, &run->series);
    leg_init(&run->leg, system, &terms->tape, setup->start, engine->direction,
             &run->series.solver.plan);
    for (size_t e = 0; e < events; e++) {
        run->branches[e] = setup->branches[e];
        run->tracks[e].active = system->events.items[e].kind != EVENT_WATCH ||
                                setup->options.on_event || e == setup->stop_event;
    }
    engine->stats.impacts = 0;
    engine->stats.bits = terms->prec;
    engine->stats.order = (int64_t)order;
    if (terms->frame)
        frame_reset(terms->frame);
    tighten(run->state, setup->start, run->count, terms->prec);
    if (attempt_evaluate(run, &run->series, run->state))
        check_constraints(run);
    show_state(run, true);
    return run;
}

void attempt_free(Attempt *run) {
    for (size_t e = 0; e < run->system->events.count; e++)
        exact_clear(&run->tracks[e].root);
    free(run->tracks);
    free(run->zeros);
    free(run->tolerances);
    free(run->branches);
    free(run->exact_values);
    exact_clear(&run->closed_root);
    leg_clear(&run->leg);
    series_clear(&run->series);
    series_clear(&run->box);
    taper_clear(&run->taper);
    arb_clear(run->elapsed);
    arb_clear(run->unit);
    arb_clear(run->length);
    _arb_vec_clear(run->state, (slong)run->count);
    _arb_vec_clear(run->now, (slong)run->count);
    reals_free(run->exertion, run->system->constraints.count);
    exact_array_free(run->now_forms, run->count);
    free(run);
}

static bool plan_step(Attempt *run) {
    if (run->planned)
        return true;
    if (!enclose_step(run))
        return false;
    cut_at_first_event(run);
    REAL_LOCAL(effort, 0);
    for (size_t j = 0; j < run->system->constraints.count; j++) {
        arb_mul(&effort, &run->box.values[run->count + run->system->size + j], run->length,
                ROUGH_BITS);
        arb_mul(&effort, &effort, run->unit, ROUGH_BITS);
        arb_add_error(&run->exertion[j], &effort);
    }
    run->planned = true;
    return true;
}

static void find_state(arb_ptr out, Attempt *run, const arb_t s) {
    sharpen_series(run);
    sum_state(out, run, s);
}

/* Which events are zero at the trigger. The others are not, but for a touch that has no closed
 * form, and then no sign will be found for it. */
static void reach_trigger(Attempt *run) {
    const Event *events = run->system->events.items;
    bool closed = run->tracks[run->trigger].closed;
    for (size_t e = 0; e < run->system->events.count; e++) {
        const Track *track = &run->tracks[e];
        run->zeros[e] = events[e].surface == events[run->trigger].surface ||
                        (closed && exact_compare(&track->root, &run->closed_root,
                                                 &run->leg.field) == SIGN_ZERO);
        if (track->active && track->side == 0)
            run->zeros[e] = 2;
    }
    leg_move(&run->leg, closed ? &run->closed_root : &EXACT_LOST);
    if (run->terms->frame)
        frame_reset(run->terms->frame);
}

static void move_along_leg(Attempt *run) {
    REAL_LOCAL(span, 0);
    arb_mul_2exp_si(&span, run->length, run->stride);
    arb_add(run->elapsed, run->elapsed, &span, ARF_PREC_EXACT);
    for (size_t e = 0; e < run->system->events.count; e++)
        run->zeros[e] = 0;
}

static bool take_step(Attempt *run, const Exact *target) {
    bool plain = run->trigger == NO_EVENT;
    if (!plain || !run->terms->frame || !frame_step(run->terms->frame, run, run->now))
        find_state(run->now, run, run->length);
    _arb_vec_set(run->state, run->now, (slong)run->count);
    run->planned = false;
    run->engine->stats.steps++;
    if (run->doubted != NO_EVENT)
        return attempt_doubt(run, run->doubted, "crosses zero, or does so before another event");
    if (plain)
        move_along_leg(run);
    run->stride += (slong)floor(fmax(log2_size(run->length), plain ? -1e6 : -1));
    if (!plain)
        reach_trigger(run);
    if (!plain && !pass_instant(run, target))
        return false;
    if (engine_report_progress(run->engine, real_estimate(&run->state[run->count - 1])))
        return true;
    run->halt = HALT_PROVED;
    return false;
}

/* The time from the anchor to `target`, or lost. */
static void time_from_anchor(Exact *u, Attempt *run, const Exact *target) {
    exact_sub(u, target, &run->leg.anchor[run->count - 1], &run->leg.field);
    if (run->engine->direction < 0)
        exact_neg(u, u);
}

/* The sign of the time from the end of the planned step to `target`, which is at `s`. An event at
 * that very time comes first. */
static Sign compare_with_end(Attempt *run, const Exact *target, const arb_t s) {
    if (arb_lt(s, run->length) || arb_gt(s, run->length))
        return arb_lt(s, run->length) ? SIGN_NEGATIVE : SIGN_POSITIVE;
    if (run->doubted != NO_EVENT)
        return SIGN_POSITIVE;
    if (run->trigger == NO_EVENT) {
        arb_mul_2exp_si(run->length, run->length, -1);
        return arb_gt(s, run->length) ? SIGN_POSITIVE : SIGN_UNKNOWN;
    }
    EXACT_LOCAL(u);
    time_from_anchor(&u, run, target);
    return run->tracks[run->trigger].closed ? exact_compare(&u, &run->closed_root, &run->leg.field)
                                            : SIGN_UNKNOWN;
}

static void show_at(Attempt *run, const Exact *target, const arb_t s) {
    EXACT_LOCAL(u);
    time_from_anchor(&u, run, target);
    find_state(run->now, run, s);
    leg_state_at(run->now_forms, &run->leg, &u);
    exact_set(&run->now_forms[run->count - 1], target);
}

static bool begin(Attempt *run, const Exact *target) {
    if (run->halt == HALT_PROVED && !run->engine->ended)
        run->halt = HALT_NONE;
    if (run->begun || run->halt)
        return !run->halt;
    run->begun = true;
    return pass_instant(run, target);
}

static void show_halt(Attempt *run) {
    show_state(run, run->halt == HALT_PROVED && run->engine->ended);
}

void attempt_advance(Attempt *run, const Exact *target) {
    REAL_LOCAL(s, 0);
    for (bool going = begin(run, target); going && plan_step(run);) {
        exact_enclose_tightly(&s, target, run->terms->prec);
        arb_sub(&s, &s, &run->state[run->count - 1], run->terms->prec);
        arb_div(&s, &s, run->unit, run->terms->prec);
        Sign order = compare_with_end(run, target, &s);
        if (order == SIGN_NEGATIVE) {
            show_at(run, target, &s);
            return;
        }
        if (order != SIGN_UNKNOWN) {
            going = take_step(run, target);
        } else if (run->trigger == NO_EVENT) {
            going = attempt_halt(run, HALT_DOUBT, CAROM_UNDECIDED, "the time is known too roughly");
        } else {
            find_state(run->state, run, run->length);
            going =
                attempt_doubt(run, run->trigger, "is zero before, at or after the time asked for");
        }
    }
    show_halt(run);
}

bool attempt_next_time(Exact *time, Attempt *run) {
    if (!begin(run, NULL) || (run->planned && !take_step(run, NULL)) || !plan_step(run)) {
        show_halt(run);
        return false;
    }
    REAL_LOCAL(end, 0);
    arb_mul_ui(&end, run->length, 63, run->terms->prec);
    arb_mul_2exp_si(&end, &end, -6);
    arb_mul(&end, &end, run->unit, run->terms->prec);
    arb_add(&end, &end, &run->state[run->count - 1], run->terms->prec);
    EXACT_LOCAL(value);
    arf_get_fmpq(&value.rational, arb_midref(&end));
    exact_set(time, &value);
    return true;
}
