/* Choosing the length of a step.
 *
 * The last two terms of each series must be below the rounding of the state (Jorba and Zou). That
 * rule alone walks through a steep wall, whose terms are still growing at the last order, and is
 * blind where those terms happen to vanish. Guards and a check at the far end cover both. */
#include "hamilton/float/events_body.h"

enum {
    TRUNCATION = 4,       /* the last term is this far below the rounding */
    DEFECT_ALLOWED = 4096 /* at the far end, in roundings */
};

/* The longest step, in strides. It is not round, so that events don't fall on the ends of steps. */
static const double MAX_GROWTH = 7.73741;

/* The size against which a column's truncation is measured. */
static inline Size yardstick(const Stepper *stepper, size_t column) {
    if (column >= stepper->count) {
        const Noise *noise = &stepper->noise[column - stepper->count];
        return larger(noise_at(noise, 1) / stepper->epsilon, stepper->floors[0] * stepper->epsilon);
    }
    return larger(size_of(coefficient(stepper, 0, column)),
                  stepper->floors[column >= stepper->system->size]);
}

/* False if the series has overflowed. */
static bool length_by_last_terms(Size *length, const Stepper *stepper) {
    size_t order = stepper->order;
    Size last = 0;
    Size before = 0;
    Size total = 0;
    for (size_t i = 0; i < stepper->series.width; i++) {
        Size weight = 1 / yardstick(stepper, i);
        Size a = size_of(coefficient(stepper, order, i));
        Size b = size_of(coefficient(stepper, order - 1, i));
        last = larger(last, a * weight);
        before = larger(before, b * weight);
        total += a + b;
    }
    Size tolerance = stepper->epsilon / TRUNCATION;
    Size exponent = fmin(log2(tolerance / last) / (Size)order,
                         log2(4 * tolerance / before) / (Size)(order - 1));
    *length = fmin(exp2(exponent), (Size)MAX_GROWTH);
    return isfinite(total) && *length > 0;
}

/* A denominator may change by its own size, and an exponent by half of its, or by 8. So no step
 * leaps from a place where a force is too small to see, over the place where it acts. */
static Size length_by_guards(const Stepper *stepper, Size length) {
    const Series *series = &stepper->series;
    const Sweep *sweep = &series->tape->sweep;
    for (size_t i = 0; i < sweep->guards.count; i++) {
        Size room = size_of(&series->values[sweep->guards.items[i].value]);
        if (sweep->guards.items[i].exponent)
            room = larger(room / 2, 8);
        Size first = size_of(&series->guards[2 * i]);
        Size second = size_of(&series->guards[2 * i + 1]);
        if (first * length > room)
            length = room / first;
        if (second * length * length > room)
            length = sqrt(room / second);
    }
    return length;
}

/* Knuth's error-free sum. `low` holds the addend on entry. */
static inline void add_exactly(Real *high, Real *low, const Real *base, Precision prec) {
    REAL_LOCAL(sum, prec);
    REAL_LOCAL(part, prec);
    real_add(&sum, base, low, prec);
    real_sub(&part, &sum, base, prec);
    real_sub(low, low, &part, prec);
    real_sub(&part, &sum, &part, prec);
    real_sub(&part, base, &part, prec);
    real_add(low, low, &part, prec);
    real_set(high, &sum);
}

static void state_at(Sum out, Real *slopes, const Stepper *stepper, const Real *s) {
    size_t time = stepper->count - 1;
    sum_changes(out.low, slopes, stepper, s);
    real_mul(&out.low[time], &stepper->unit, s, stepper->prec);
    for (size_t i = 0; i <= time; i++) {
        real_add(&out.low[i], &out.low[i], &stepper->state.low[i], stepper->prec);
        add_exactly(&out.high[i], &out.low[i], &stepper->state.high[i], stepper->prec);
    }
}

static bool evaluate_at(Stepper *stepper, const Real *state) {
    reals_set(stepper->series.values, state, stepper->count);
    return series_evaluate(&stepper->series);
}

/* Whether the polynomials still obey the equations at the far end. NaN fails. */
static bool flow_agrees(const Stepper *stepper) {
    const Series *series = &stepper->series;
    size_t time = stepper->count - 1;
    REAL_LOCAL(defect, stepper->prec);
    Size total = 0;
    Size scale = 0;
    for (size_t i = 0; i < time; i++) {
        real_set(&defect, &stepper->slopes[i]);
        real_submul(&defect, &series->values[series->tape->flow.items[i]], &stepper->unit,
                    stepper->prec);
        total += size_of(&defect);
        scale += size_of(&series->values[i]) + stepper->floors[i >= stepper->system->size];
    }
    /* Short floats have too few bits to spare that many. */
    Size allowed = fmin(DEFECT_ALLOWED * stepper->epsilon, sqrt(stepper->epsilon));
    return total * size_of(&stepper->length) <= allowed * scale && isfinite(scale);
}

static bool events_agree(const Stepper *stepper) {
    const Series *series = &stepper->series;
    Size length = size_of(&stepper->length);
    REAL_LOCAL(defect, stepper->prec);
    for (size_t e = 0; e < stepper->system->events.count; e++) {
        const Event *event = &stepper->system->events.items[e];
        const Real *value = series_value(series, event->value);
        series_sum(&defect, series, stepper->count + e, stepper->order, &stepper->length);
        real_sub(&defect, &defect, value, stepper->prec);
        Size noise = noise_at(&stepper->noise[e], length) + noise_of(stepper, event->slopes) +
                     stepper->epsilon * size_of(value);
        if (!(size_of(&defect) <= DEFECT_ALLOWED * noise))
            return false;
    }
    return true;
}

static bool is_too_short(const Stepper *stepper) {
    return size_of(&stepper->length) * stepper->stride <=
           stepper->epsilon * size_of(&stepper->state.high[stepper->count - 1]);
}

static bool stop_singular(Stepper *stepper) {
    return engine_stop(&stepper->engine, CAROM_SINGULAR,
                       "the equations are singular there, or their values overflow");
}

static bool expand(Stepper *stepper) {
    enum { ATTEMPTS = 24, SHRINK_BITS = 24 };
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        real_set_size(&stepper->unit, stepper->engine.direction * stepper->stride);
        sketch_series(stepper);
        measure_noise(stepper);
        Size length = 0;
        if (length_by_last_terms(&length, stepper)) {
            real_set_size(&stepper->length, length_by_guards(stepper, length));
            refine_series(stepper);
            return true;
        }
        stepper->stride = ldexp(stepper->stride, -SHRINK_BITS);
    }
    return stop_singular(stepper);
}

/* Needs `series` evaluated at the state, and leaves it evaluated at the end of the step. */
static bool plan_step(Stepper *stepper) {
    if (!expand(stepper))
        return false;
    for (slong attempt = 0; attempt < 4 * stepper->prec; attempt++) {
        cut_at_first_event(stepper);
        state_at(stepper->next, stepper->slopes, stepper, &stepper->length);
        /* An event that no step can follow has jumped, as atan2 does. */
        if (evaluate_at(stepper, stepper->next.high) && flow_agrees(stepper) &&
            (events_agree(stepper) || is_too_short(stepper))) {
            follow_watches(stepper);
            stepper->planned = true;
            return true;
        }
        real_div_si(&stepper->length, &stepper->length, 2, stepper->prec);
    }
    return stop_singular(stepper);
}
