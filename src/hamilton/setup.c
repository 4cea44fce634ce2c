/* The checks on a start. They use enclosures, so nothing is refused for its rounding. */
#include "hamilton/taylor/real_arb.h"

#include "hamilton/engine.h"
#include "hamilton/taylor/series.h"
#include "number/decimal.h"

static slong checking_precision(const Setup *setup) {
    return FLINT_MAX(512, 2 * decimal_bits(setup->options.digits));
}

/* Sets the start and its branches, and evaluates. */
static bool load(Series *point, const Tape *tape, const Setup *setup) {
    const carom_system *system = setup->system;
    series_init(point, tape, 0, checking_precision(setup));
    for (size_t i = 0; i < system_state_count(system); i++)
        exact_enclose_tightly(&point->values[i], &setup->start[i], point->prec);
    for (size_t i = 0; i < system->events.count; i++) {
        if (event_has_branch(&system->events.items[i]))
            arb_set_si(series_value(point, system->events.items[i].branch), setup->branches[i]);
    }
    return series_evaluate(point);
}

/* Each round settles one more level of nesting. A switch at zero starts on its positive side, and
 * the integrator turns it if the motion goes the other way. One that may be a corner starts on the
 * side that its rate leads to, since the checks and the energy depend on that. */
static void find_branches(Setup *setup) {
    const carom_system *system = setup->system;
    bool changed = true;
    for (size_t round = 0; changed && round <= system->events.count; round++) {
        SCOPED(series_clear) Series point;
        load(&point, &system->conversion, setup);
        changed = false;
        for (size_t i = 0; i < system->events.count; i++) {
            const Event *event = &system->events.items[i];
            const Real *value = series_value(&point, event->value);
            if (event->may_corner && arb_contains_zero(value))
                value = series_value(&point, event->rate);
            bool on = event->kind == EVENT_GATE ? arb_is_positive(value) : !arb_is_negative(value);
            changed = changed || (event_has_branch(event) && on != setup->branches[i]);
            setup->branches[i] = on;
        }
    }
}

static bool is_nonzero(const Real *x) {
    return arb_is_finite(x) && !arb_contains_zero(x);
}

static bool check_constraints(const Series *point, const carom_system *system, carom_error *error) {
    for (size_t j = 0; j < system->constraints.count; j++) {
        const Constraint *constraint = &system->constraints.items[j];
        const Real *value = series_value(point, constraint->value);
        const Real *rate = series_value(point, constraint->rate);
        if (!is_nonzero(value) && !is_nonzero(rate))
            continue;
        char *residual = arb_get_str(is_nonzero(value) ? value : rate, 6, ARB_STR_NO_RADIUS);
        error_set(error,
                  "%s: the start breaks constraint %zu, '%.200s': %s is %s, not 0; "
                  "--project-start moves the start onto the constraints",
                  constraint->place, j + 1, constraint->text,
                  is_nonzero(value) ? "its residual" : "the residual of its rate", residual);
        flint_free(residual);
        return false;
    }
    return true;
}

static bool check_gradients(const Series *point, const carom_system *system, carom_error *error) {
    const Entries *matrix = &point->tape->matrix;
    bool *acts = memory_new(system_unknown_count(system), sizeof *acts);
    for (size_t i = 0; i < matrix->count; i++)
        acts[matrix->items[i].column] |= is_nonzero(series_value(point, matrix->items[i].value));
    size_t j = 0;
    while (j < system->constraints.count && acts[system->size + j])
        j++;
    free(acts);
    return j == system->constraints.count ||
           error_set(error,
                     "%s: constraint %zu, '%.200s', has no gradient at the start, so no force can "
                     "keep it",
                     system->constraints.items[j].place, j + 1, system->constraints.items[j].text);
}

static bool check_barriers(const Series *point, const carom_system *system, carom_error *error) {
    for (size_t i = 0; i < system->events.count; i++) {
        const Event *event = &system->events.items[i];
        const Real *value = series_value(point, event->value);
        if (event->kind == EVENT_GATE && arb_is_negative(value))
            return error_set(error, "%s: a fractional power has a negative base at the start",
                             system->start_place);
        if (event->kind == EVENT_BARRIER && arb_is_negative(value))
            return error_set(error, "%s: the start is behind barrier '%.200s', which is %g there",
                             event->place, event->name, real_estimate(value));
    }
    return true;
}

static bool refuse_singular(const carom_system *system, carom_error *error) {
    return error_set(error,
                     "%s: the equations are singular at the start: a formula or one of its "
                     "derivatives has no value there, as at a division by zero or a root of zero",
                     system->start_place);
}

static bool check_equations(const Series *point, bool solved, const carom_system *system,
                            carom_error *error) {
    const Entries *matrix = &point->tape->matrix;
    for (size_t i = 0; i < matrix->count; i++) {
        if (!arb_is_finite(series_value(point, matrix->items[i].value)))
            return refuse_singular(system, error);
    }
    if (!check_gradients(point, system, error))
        return false;
    if (solved)
        return reals_are_finite(point->values, point->tape->slot_count) ||
               refuse_singular(system, error);
    error_set(error, "%s: the mass matrix is singular at the start", system->start_place);
    size_t culprit = point->solver.plan.culprit;
    if (culprit < system->size)
        error_append(error, ": nothing determines the acceleration of %s",
                     system_state_name(system, culprit));
    return false;
}

static bool check_energy(Setup *setup, carom_error *error) {
    const carom_system *system = setup->system;
    SCOPED(series_clear) Series point;
    load(&point, &system->report, setup);
    const Real *energy = series_value(&point, system->columns[CAROM_ENERGY].items[0].value);
    setup->zero_energy = arb_contains_zero(energy);
    return arb_is_finite(energy) ||
           error_set(error, "%s: the energy has no value at the start", system->start_place);
}

static bool mend(Setup *setup, carom_motion_stats *stats, carom_error *error) {
    const carom_system *system = setup->system;
    SCOPED(series_clear) Series point;
    load(&point, &system->motion, setup);
    if (check_constraints(&point, system, NULL))
        return true;
    double shifts[2] = {0, 0};
    slong prec = FLINT_MAX(checking_precision(setup), setup->options.bits + 64);
    if (!setup_project(setup, prec, shifts))
        return error_set(error, "%s: no point near the start satisfies the constraints",
                         system->start_place);
    stats->start_shift = shifts[0];
    stats->start_rate_shift = shifts[1];
    find_branches(setup);
    return true;
}

bool setup_check(Setup *setup, carom_motion_stats *stats, carom_error *error) {
    const carom_system *system = setup->system;
    bool projecting = setup->options.project_start;
    find_branches(setup);
    if (projecting && !mend(setup, stats, error))
        return false;
    SCOPED(series_clear) Series point;
    bool solved = load(&point, &system->motion, setup);
    return (projecting || check_constraints(&point, system, error)) &&
           check_barriers(&point, system, error) &&
           check_equations(&point, solved, system, error) && check_energy(setup, error);
}
