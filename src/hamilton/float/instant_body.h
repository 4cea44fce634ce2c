/* Taking a planned step, and what happens at its end: projection, switches and impacts. */
#include "hamilton/float/sticking_body.h"

#include "hamilton/float/project_body.h"
#include "hamilton/taylor/impulse.h"
#include "number/decimal.h"

static bool to_number(carom_number *out, const Real *x, Precision prec, bool with_text, int guard) {
    if (!real_is_finite(x))
        return false;
    *out = (carom_number){.value = real_estimate(x)};
    if (with_text) {
        mpfr_t copy;
        mpfr_init2(copy, prec);
        real_get_mpfr(copy, x);
        out->decimal = decimal_format(copy, (int)mpfr_get_str_ndigits(10, prec) + guard);
        mpfr_clear(copy);
    }
    return true;
}

static void announce(Stepper *stepper, size_t event, int direction, const Real *state) {
    if (!stepper->engine.setup->options.on_event)
        return;
    carom_number *numbers = memory_new(stepper->count, sizeof *numbers);
    for (size_t i = 0; i < stepper->count; i++)
        to_number(&numbers[i], &state[i], stepper->prec, true, 0);
    engine_announce(&stepper->engine, event, direction, numbers);
}

static bool reevaluate(Stepper *stepper) {
    return evaluate_at(stepper, stepper->state.high) || stop_singular(stepper);
}

/* A step strays by a few roundings, so one Newton step brings it back. */
static bool project(Stepper *stepper) {
    const carom_system *system = stepper->system;
    size_t unknowns = system_unknown_count(system);
    Real *change = stepper->corrections;
    Size scale = 0;
    Size moved = 0;
    for (size_t part = 0; part < 2; part++) {
        find_correction(change, change + unknowns, &stepper->series, system, part == 1);
        for (size_t i = 0; i < system->size; i++) {
            size_t at = part * system->size + i;
            real_set(&stepper->state.low[at], &change[i]);
            add_exactly(&stepper->state.high[at], &stepper->state.low[at], &stepper->state.high[at],
                        stepper->prec);
            moved += part == 0 ? size_of(&change[i]) : 0;
            scale += part == 0 ? scale_of(stepper, i) : 0;
        }
    }
    Size tolerance = cbrt(stepper->epsilon) * scale;
    if (!reevaluate(stepper))
        return false;
    return (moved <= tolerance && (!stepper->series.solver.plan.redundant ||
                                   constraints_hold(&stepper->series, system, tolerance))) ||
           engine_stop(&stepper->engine, CAROM_SINGULAR,
                       "the constraints contradict each other there, or are singular");
}

/* A corner would take an impulse that the equations don't define. */
static bool turns_corner(const Stepper *stepper, const Size *momenta) {
    const carom_system *system = stepper->system;
    Size jump = 0;
    Size scale = 0;
    for (size_t i = 0; i < system->size; i++) {
        Expr momentum = system->columns[CAROM_MOMENTA].items[i].value;
        jump += fabs(real_get_size(series_value(&stepper->series, momentum)) - momenta[i]);
        scale += fabs(momenta[i]);
    }
    Size tolerance = sqrt(larger(stepper->epsilon, DBL_EPSILON));
    bool corner = jump > tolerance * scale;
    for (size_t j = 0; j < system->constraints.count; j++) {
        Size rate = size_of(series_value(&stepper->series, system->constraints.items[j].rate));
        corner = corner || rate > tolerance * stepper->floors[1];
    }
    return corner;
}

static bool turn_branch(Stepper *stepper, const Event *event) {
    const carom_system *system = stepper->system;
    /* At the start there is no earlier momentum to jump from. */
    bool started = real_sign(&stepper->state.high[stepper->count - 1]) != 0;
    bool checking = event->may_corner && (started || system->constraints.count > 0);
    Size *momenta = checking ? memory_new(system->size, sizeof *momenta) : NULL;
    for (size_t i = 0; checking && i < system->size; i++) {
        Expr momentum = system->columns[CAROM_MOMENTA].items[i].value;
        momenta[i] = real_get_size(series_value(&stepper->series, momentum));
    }
    real_set_si(series_value(&stepper->series, event->branch), !branch_is_on(stepper, event));
    bool going = reevaluate(stepper);
    if (going && checking && turns_corner(stepper, momenta))
        going = engine_stop(&stepper->engine, CAROM_SINGULAR,
                            "the path has a corner there: a momentum or a constraint's rate jumps "
                            "where abs, min or max switches");
    free(momenta);
    return going;
}

/* A switch inside a gate's base can drop it to zero at once. */
static bool shut_empty_gates(Stepper *stepper) {
    for (size_t e = 0; e < stepper->system->events.count; e++) {
        const Event *event = &stepper->system->events.items[e];
        if (event->kind == EVENT_GATE && branch_is_on(stepper, event) &&
            real_sign(series_value(&stepper->series, event->value)) <= 0 &&
            !turn_branch(stepper, event))
            return false;
    }
    return true;
}

static size_t first_closing(const Stepper *stepper) {
    for (size_t e = 0; e < stepper->system->events.count; e++) {
        const Event *event = &stepper->system->events.items[e];
        if (event->kind != EVENT_BARRIER)
            continue;
        Size gap = real_get_size(series_value(&stepper->series, event->value));
        Size rate = real_get_size(series_value(&stepper->series, event->rate));
        if (rate * stepper->engine.direction < -TOUCHING * noise_of(stepper, event->responses) &&
            (e == stepper->trigger || gap <= TOUCHING * noise_of(stepper, event->slopes)))
            return e;
    }
    return NO_EVENT;
}

static bool bounce(Stepper *stepper, size_t index) {
    const carom_system *system = stepper->system;
    const Event *barrier = &system->events.items[index];
    Real *kick = stepper->corrections;
    find_kick(kick, &stepper->series, system, barrier, stepper->engine.direction);
    if (!reals_are_finite(kick, system->size))
        return engine_stop(&stepper->engine, CAROM_SINGULAR,
                           "no finite impulse makes the bounce at barrier '%s'", barrier->name);
    for (size_t i = 0; i < system->size; i++) {
        Real *partner = &stepper->state.high[system->size + i];
        real_addmul(partner, &kick[i], series_value(&stepper->series, barrier->rate),
                    stepper->prec);
        if (real_sign(&kick[i]) != 0)
            real_set_si(&stepper->state.low[system->size + i], 0);
    }
    stepper->engine.stats.impacts++;
    announce(stepper, index, 0, stepper->state.high);
    return reevaluate(stepper);
}

static bool resolve_impact(Stepper *stepper) {
    for (int bounces = 0; bounces < MAX_BOUNCES; bounces++) {
        size_t closing = first_closing(stepper);
        if (closing == NO_EVENT)
            return true;
        if (!bounce(stepper, closing))
            return false;
    }
    return engine_stop(&stepper->engine, CAROM_JAMMED, "an impact has not ended after %d bounces",
                       MAX_BOUNCES);
}

static bool stop_resting(Stepper *stepper, const Event *event) {
    if (event->kind == EVENT_BARRIER)
        return engine_stop(&stepper->engine, CAROM_RESTING,
                           "barrier '%s' is pressed shut, or its impacts accumulate", event->name);
    return engine_stop(&stepper->engine, CAROM_RESTING,
                       "the motion sticks at a switch of abs, min or max");
}

static void raise_peaks(Stepper *stepper, Size length) {
    for (size_t i = 0; i + 1 < stepper->count; i++) {
        /* A parabola that returns to its start has risen a quarter of its first term. */
        Size reach = larger(size_of(&stepper->state.high[i]),
                            size_of(coefficient(stepper, 1, i)) * length / 4);
        if (reach <= stepper->peaks[i])
            continue;
        Size *floor = &stepper->floors[i >= stepper->system->size];
        stepper->peaks[i] = reach;
        *floor = larger(*floor, fmin(reach, (Size)1));
    }
}

/* Events shorten it slowly, and not at all while the clock stands still: a step must still reach
 * clearly past zero to tell that a switch sticks. */
static void adapt_stride(Stepper *stepper, Size length) {
    if (stepper->trigger != NO_EVENT)
        length = larger(length, stepper->stalled > 0 ? 1 : (Size)0.5);
    if (length >= 2 || (length < 1 && length > 0))
        stepper->stride = ldexp(stepper->stride, ilogb(length));
}

static bool take_step(Stepper *stepper) {
    const carom_system *system = stepper->system;
    Size length = size_of(&stepper->length);
    stepper->stalled = is_too_short(stepper) ? stepper->stalled + 1 : 0;
    stepper->balanced = stepper->balanced && stepper->stalled > 0;
    Sum start = stepper->state;
    stepper->state = stepper->next;
    stepper->next = start;
    stepper->planned = false;
    stepper->engine.stats.steps++;
    raise_peaks(stepper, length);
    adapt_stride(stepper, length);
    if (system->constraints.count > 0 && !project(stepper))
        return false;
    /* Leaving a gate takes some steps for each bit, and each event at one time takes its own. */
    bool stuck = stepper->stalled > 4 * ((uint64_t)stepper->prec + system->events.count);
    if (stepper->trigger == NO_EVENT)
        return !stuck ||
               engine_stop(&stepper->engine, CAROM_SINGULAR, "the steps shrink to nothing there");
    const Event *event = &system->events.items[stepper->trigger];
    if (stuck && event->kind == EVENT_SWITCH && !stepper->balanced) {
        balance_frictions(stepper);
        stepper->balanced = true;
        stepper->stalled = 1;
        return reevaluate(stepper) && shut_empty_gates(stepper);
    }
    if (stuck || stepper->pressed)
        return stop_resting(stepper, event);
    if (event->kind == EVENT_BARRIER)
        return resolve_impact(stepper);
    return turn_branch(stepper, event) && shut_empty_gates(stepper);
}
