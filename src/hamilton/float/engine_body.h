/* The stepper as an Engine. */
#include "hamilton/float/transfer_body.h"
#include "hamilton/footprint.h"

/* Scales start from here, so that they are never zero. */
static const double SMALLEST_SCALE = 0x1p-400;

static void copy_branches(Series *to, const Series *from, const carom_system *system) {
    for (size_t e = 0; e < system->events.count; e++) {
        const Event *event = &system->events.items[e];
        if (event_has_branch(event))
            real_set(series_value(to, event->branch), series_value(from, event->branch));
    }
}

static void show_state(Stepper *stepper) {
    reals_set(stepper->now, stepper->state.high, stepper->count);
    stepper->reported = false;
}

static void evaluate_report(Stepper *stepper) {
    reals_set(stepper->report.values, stepper->now, stepper->count);
    copy_branches(&stepper->report, &stepper->series, stepper->system);
    stepper->solved = series_evaluate(&stepper->report);
}

/* A sample strays as the end of a step does, and is brought back in the same way. */
static void project_sample(Stepper *stepper) {
    const carom_system *system = stepper->system;
    Real *change = stepper->corrections;
    evaluate_report(stepper);
    for (size_t part = 0; stepper->solved && part < 2; part++) {
        Real *shown = stepper->now + part * system->size;
        find_correction(change, change + system_unknown_count(system), &stepper->report, system,
                        part == 1);
        for (size_t i = 0; i < system->size; i++)
            real_add(&shown[i], &shown[i], &change[i], stepper->prec);
    }
}

static void show_at(Stepper *stepper, const Real *s) {
    Real *scratch = stepper->now + stepper->count;
    state_at((Sum){stepper->now, scratch}, scratch + stepper->count, stepper, s);
    if (stepper->system->constraints.count > 0 && real_sign(s) != 0)
        project_sample(stepper);
    stepper->reported = false;
}

/* Announces the crossings up to s. False if the motion is to stop at one. */
static bool pass_crossings(Stepper *stepper, const Real *s) {
    while (stepper->announced < stepper->crossings.count) {
        const Crossing *crossing = &stepper->crossings.items[stepper->announced];
        if (real_less(s, &crossing->at, stepper->prec))
            break;
        stepper->announced++;
        show_at(stepper, &crossing->at);
        announce(stepper, crossing->event, crossing->direction, stepper->now);
        if (crossing->event == stepper->engine.setup->stop_event)
            return engine_stop(&stepper->engine, CAROM_DONE, "'%s' crosses zero",
                               stepper->system->events.items[crossing->event].name);
    }
    return true;
}

/* The time from the start of the step to `target`, in strides. */
static void locate(Real *s, const Stepper *stepper, const Real *target) {
    size_t time = stepper->count - 1;
    real_sub(s, target, &stepper->state.high[time], stepper->prec);
    real_sub(s, s, &stepper->state.low[time], stepper->prec);
    real_div(s, s, &stepper->unit, stepper->prec);
}

/* Whether the planned step holds `target`. An impact within rounding of it comes first. */
static bool holds(const Stepper *stepper, const Real *target, Real *s) {
    locate(s, stepper, target);
    if (stepper->trigger == NO_EVENT || stepper->pressed)
        return !real_less(&stepper->length, s, stepper->prec);
    REAL_LOCAL(late, stepper->prec);
    real_set(&late, s);
    real_add_size(&late, 4 * stepper->epsilon * size_of(target) / stepper->stride, stepper->prec);
    return real_less(&late, &stepper->length, stepper->prec);
}

static bool keep_going(Stepper *stepper) {
    uint64_t interval = stepper->prec == DBL_MANT_DIG ? 256 : 1;
    return stepper->engine.stats.steps % interval != 0 ||
           engine_report_progress(&stepper->engine,
                                  real_estimate(&stepper->state.high[stepper->count - 1]));
}

static bool have_plan(Stepper *stepper) {
    if (stepper->planned)
        return true;
    keep_unplanned(stepper);
    return plan_step(stepper);
}

static void advance(Engine *engine, const Exact *exact_target) {
    Stepper *stepper = (Stepper *)engine;
    REAL_LOCAL(target, stepper->prec);
    REAL_LOCAL(s, stepper->prec);
    if (exact_target)
        real_set_exact(&target, exact_target, stepper->prec);
    stepper->has_aim = exact_target;
    real_set(&stepper->aim, &target);
    while (have_plan(stepper)) {
        if (exact_target && holds(stepper, &target, &s)) {
            if (real_sign(&s) < 0)
                real_set_si(&s, 0);
            if (!pass_crossings(stepper, &s))
                return;
            show_at(stepper, &s);
            real_set(&stepper->now[stepper->count - 1], &target);
            return;
        }
        if (!pass_crossings(stepper, &stepper->length))
            return;
        if (!take_step(stepper) || !keep_going(stepper) || !exact_target)
            break;
    }
    show_state(stepper);
}

static const Real *report(Stepper *stepper, carom_quantity quantity, size_t index) {
    if (!stepper->reported)
        evaluate_report(stepper);
    stepper->reported = true;
    return series_value(&stepper->report, stepper->system->columns[quantity].items[index].value);
}

static void find_drift(Real *drift, Stepper *stepper) {
    real_sub(drift, report(stepper, CAROM_ENERGY, 0), &stepper->start_energy, stepper->prec);
    if (stepper->engine.setup->zero_energy || real_sign(&stepper->start_energy) == 0)
        return;
    real_div(drift, drift, &stepper->start_energy, stepper->prec);
    real_mul_si(drift, drift, real_sign(&stepper->start_energy), stepper->prec);
}

static void find_largest_residual(Real *largest, Stepper *stepper) {
    for (size_t j = 0; j < stepper->system->constraints.count; j++) {
        const Real *residual = report(stepper, CAROM_RESIDUALS, j);
        if (!(size_of(residual) <= size_of(largest)))
            real_mul_si(largest, residual, real_sign(residual), stepper->prec);
    }
}

static bool read_quantity(Engine *engine, carom_quantity quantity, size_t index, bool with_text,
                          int guard, carom_number *out) {
    Stepper *stepper = (Stepper *)engine;
    REAL_LOCAL(value, stepper->prec);
    if (quantity == CAROM_ENERGY_DRIFT)
        find_drift(&value, stepper);
    else if (quantity == CAROM_LARGEST_RESIDUAL)
        find_largest_residual(&value, stepper);
    else
        real_set(&value, report(stepper, quantity, index));
    return (quantity != CAROM_MULTIPLIERS || stepper->solved) &&
           to_number(out, &value, stepper->prec, with_text, guard);
}

static void free_stepper(Engine *engine) {
    Stepper *stepper = (Stepper *)engine;
    clear_crossings(stepper);
    free(stepper->crossings.items);
    Real *arrays[] = {stepper->state.high, stepper->state.low, stepper->next.high,
                      stepper->next.low, stepper->slopes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        reals_free(arrays[i], stepper->count);
    reals_free(stepper->now, 3 * stepper->count);
    reals_free(stepper->corrections, 2 * system_unknown_count(stepper->system));
    real_clear(&stepper->aim);
    real_clear(&stepper->unit);
    real_clear(&stepper->length);
    real_clear(&stepper->start_energy);
    end_series(stepper);
    series_clear(&stepper->series);
    series_clear(&stepper->report);
    free(stepper->peaks);
    free(stepper->noise);
    free(stepper->sides);
    free(stepper->unplanned.sides);
    free(stepper->unplanned.basis);
    text_clear(&engine->reason);
    free(stepper);
}

static void load_start(Series *point, const Setup *setup) {
    const carom_system *system = setup->system;
    for (size_t i = 0; i < system_state_count(system); i++)
        real_set_exact(&point->values[i], &setup->start[i], point->prec);
    for (size_t e = 0; e < system->events.count; e++) {
        if (event_has_branch(&system->events.items[e]))
            real_set_si(series_value(point, system->events.items[e].branch), setup->branches[e]);
    }
}

static void begin(Stepper *stepper) {
    load_start(&stepper->series, stepper->engine.setup);
    reals_set(stepper->state.high, stepper->series.values, stepper->count);
    stepper->series.solver.epsilon = fmax((double)stepper->epsilon, DBL_EPSILON);
    stepper->report.solver.epsilon = stepper->series.solver.epsilon;
    raise_peaks(stepper, 0);
    if (reevaluate(stepper))
        shut_empty_gates(stepper);
    show_state(stepper);
    real_set(&stepper->start_energy, report(stepper, CAROM_ENERGY, 0));
}

Engine *REAL_NAME(engine_new)(const Setup *setup, int direction) {
    static const EngineMethods methods = {free_stepper,     advance,      read_quantity,
                                          transfer_stepper, time_reached, can_reach};
    const carom_system *system = setup->system;
    Precision prec = setup->options.bits;
    size_t count = system_state_count(system);
    size_t order = float_order(prec);
    Stepper *stepper = memory_new(1, sizeof *stepper);
    *stepper = (Stepper){
        .engine = {&methods, setup, direction, .stats = {.bits = prec, .order = (int64_t)order}},
        .system = system,
        .prec = prec,
        .order = order,
        .count = count,
        .epsilon = ldexp((Size)1, 1 - (int)prec),
        .state = {reals_new(count, prec), reals_new(count, prec)},
        .peaks = memory_new(count, sizeof(Size)),
        .floors = {SMALLEST_SCALE, SMALLEST_SCALE},
        .stride = 0.125,
        .has_aim = true,
        .aim = real_new(prec),
        .unplanned = {.sides = memory_new(system->events.count, sizeof(int)),
                      .basis = memory_new(system->motion.matrix.count, sizeof(double))},
        .unit = real_new(prec),
        .length = real_new(prec),
        .next = {reals_new(count, prec), reals_new(count, prec)},
        .slopes = reals_new(count, prec),
        .noise = memory_new(system->events.count, sizeof(Noise)),
        .sides = memory_new(system->events.count, sizeof(int)),
        .corrections = reals_new(2 * system_unknown_count(system), prec),
        .now = reals_new(3 * count, prec),
        .start_energy = real_new(prec)};
    series_init(&stepper->series, &system->motion, order, prec);
    series_init(&stepper->report, &system->report, 0, prec);
    begin_series(stepper);
    begin(stepper);
    return &stepper->engine;
}
