/* One proved Taylor step.
 *
 * Let c_k(Y) enclose the Taylor coefficients of the solutions that start in Y, and let B hold the
 * range of their polynomials below order N over 0 <= s <= h, widened by a margin. If |c_N(B)| h^N
 * is less than the margin, no solution can be the first to reach the edge of B, by Taylor's theorem
 * with Lagrange's remainder. So all of them exist up to h and stay in B, and c_N(B) s^N encloses
 * their remainder. The doubles here only choose h. */
#include "hamilton/proof/attempt.h"

#include "number/decimal.h"

#include <float.h>
#include <math.h>

enum {
    GUARD_BITS = 40, /* of working precision, above the accuracy of the state */
    MARGIN_BITS = 4, /* of the box, above the tolerance */
    LONGEST = 3,     /* log2 of the longest step, in units */
    SHORTEST = -8,   /* and of the shortest, below which the unit shrinks first */
    SMALLEST_SCALE = -200,
    LEAST_STRIDE = -1000000,
    POWER_GUARD_BITS = 8,
    MAX_STALLED = 24,
    ROUGH_ATTEMPTS = 4
};

static double log2_mag(const mag_t x) {
    if (mag_is_special(x))
        return mag_is_zero(x) ? -INFINITY : INFINITY;
    return fmpz_get_d(MAG_EXPREF(x)) + log2((double)MAG_MAN(x)) - MAG_BITS;
}

double log2_size(const arb_t x) {
    mag_t size;
    mag_init(size);
    arb_get_mag(size, x);
    double result = log2_mag(size);
    mag_clear(size);
    return result;
}

static double floor_of(const Attempt *run, size_t column) {
    bool partner = column >= run->system->size && column + 1 < run->count;
    return fmax(run->floors[partner], SMALLEST_SCALE);
}

/* Parts of the state that are small beside others of their kind need no more absolute accuracy. */
static void raise_floor(Attempt *run, size_t column, double size) {
    double *floor = &run->floors[column >= run->system->size];
    *floor = fmax(*floor, fmin(size, 0));
}

static double find_accuracy(Attempt *run) {
    size_t time = run->count - 1;
    for (size_t i = 0; i < time; i++)
        raise_floor(run, i, log2_size(&run->state[i]));
    double accuracy = (double)run->terms->prec;
    for (size_t i = 0; i <= time; i++) {
        double scale = fmax(log2_size(&run->state[i]), floor_of(run, i));
        accuracy = fmin(accuracy, scale - log2_mag(arb_radref(&run->state[i])));
    }
    return accuracy;
}

static void find_tolerances(Attempt *run) {
    const Series *series = &run->series;
    for (size_t i = 0; i < series->width; i++) {
        double scale = floor_of(run, i);
        for (size_t k = 0; k <= 2; k++)
            scale = fmax(scale, log2_size(series_row(series, k) + i));
        run->tolerances[i] = scale - (double)series->prec;
    }
}

/* log2 of the length at which the terms of one order reach their tolerances. */
static double reach_of(const Series *series, size_t order, const double *tolerances) {
    double reach = LONGEST;
    for (size_t i = 0; i < series->width; i++) {
        double term = log2_size(series_row(series, order) + i);
        reach = fmin(reach, (tolerances[i] - term) / (double)order);
    }
    return reach;
}

/* A little below 2^reach, and not round, so that events don't fall on the ends of steps. */
static void set_length(Attempt *run, double reach) {
    double whole = floor(reach);
    arb_set_d(run->length, (float)(exp2(reach - whole) * 0.99318));
    arb_mul_2exp_si(run->length, run->length, (slong)whole);
}

static slong margin_exponent(double tolerance) {
    return (slong)ceil(tolerance) + MARGIN_BITS;
}

/* Leaves in `box` what Arb would have: the state, the unknowns, and the last row. */
static bool expand_box_roughly(Attempt *run, arb_srcptr box) {
    rough_set_branches(run->taper.rough, run->system, run->branches);
    if (!rough_expand(run->taper.rough, box, run->order, run->unit))
        return false;
    rough_get_inputs(run->box.values, run->taper.rough);
    rough_get_row(series_row(&run->box, run->order), run->taper.rough, run->order);
    return true;
}

/* The range of the polynomials over the present length, with the margins. */
static void find_box(arb_ptr box, const Attempt *run) {
    slong count = (slong)run->order;
    arb_ptr ranges = _arb_vec_init(count);
    mag_t length;
    mag_t power;
    mag_init(length);
    mag_init(power);
    arb_get_mag(length, run->length);
    mag_set_ui_2exp_si(power, 1, -1);
    arb_one(ranges);
    /* s^k lies between 0 and any bound on h^k. */
    for (slong k = 1; k < count; k++) {
        mag_mul(power, power, length);
        arf_set_mag(arb_midref(&ranges[k]), power);
        mag_set(arb_radref(&ranges[k]), power);
    }
    for (size_t i = 0; i < run->count; i++) {
        real_dot(&box[i], run->series.coefficients + i, (slong)run->series.width, ranges, 1, count,
                 ROUGH_BITS);
        arb_add_error_2exp_si(&box[i], margin_exponent(run->tolerances[i]));
    }
    mag_clear(length);
    mag_clear(power);
    _arb_vec_clear(ranges, count);
}

/* Expands over the box for the present length. False if the equations are not smooth on it. */
static bool expand_box(Attempt *run) {
    arb_ptr box = _arb_vec_init((slong)run->count);
    find_box(box, run);
    bool smooth =
        run->rough_box ? expand_box_roughly(run, box) : attempt_evaluate(run, &run->box, box);
    _arb_vec_clear(box, (slong)run->count);
    if (smooth && !run->rough_box)
        series_expand(&run->box, run->order, run->unit);
    return smooth && reals_are_finite(series_row(&run->box, run->order), run->box.width);
}

/* The hypothesis of the theorem. A box that was made for a longer step serves a shorter one. */
static bool stays_in_box(const Attempt *run) {
    REAL_LOCAL(power, 0);
    REAL_LOCAL(remainder, 0);
    REAL_LOCAL(margin, 0);
    arb_pow_ui(&power, run->length, run->order, ROUGH_BITS);
    for (size_t i = 0; i < run->count; i++) {
        arb_mul(&remainder, series_row(&run->box, run->order) + i, &power, ROUGH_BITS);
        arb_abs(&remainder, &remainder);
        arb_one(&margin);
        arb_mul_2exp_si(&margin, &margin, margin_exponent(run->tolerances[i]));
        if (!arb_lt(&remainder, &margin))
            return false;
    }
    return true;
}

static bool has_open_gate(const Attempt *run) {
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (run->system->events.items[e].kind == EVENT_GATE && run->branches[e])
            return true;
    }
    return false;
}

static bool halt_singular(Attempt *run, Halt halt) {
    if (has_open_gate(run))
        return attempt_halt(
            run, halt, CAROM_UNDECIDED,
            "the steps shrink to nothing, as they do where the base of a fractional "
            "power reaches zero; floats can pass such a point");
    return attempt_halt(run, halt, CAROM_SINGULAR,
                        "the steps that can be proved shrink to nothing");
}

/* Sketches the series, and returns log2 of the length that it allows. At the start, or after a
 * switch, the unit may be far too long. The terms then overflow doubles, or inflate the tolerances.
 */
static double sketch_series(Attempt *run) {
    for (;;) {
        arb_set_si(run->unit, run->engine->direction);
        arb_mul_2exp_si(run->unit, run->unit, run->stride);
        run->order = order_for(run->series.prec, taper_fits_doubles(&run->taper, run->unit));
        taper_sketch(&run->taper, run->order, run->unit);
        find_tolerances(run);
        double reach = fmin(reach_of(&run->series, run->order, run->tolerances),
                            reach_of(&run->series, run->order - 1, run->tolerances) + 0.1);
        bool overflowed = run->taper.roughly && isinf(reach);
        if (!overflowed && !(reach < SHORTEST && reach + (double)run->stride > LEAST_STRIDE))
            return reach;
        run->stride += overflowed ? SHORTEST : (slong)floor(reach);
    }
}

/* A wider box allows a shorter step, so the best length is where the two meet. */
static bool find_length(Attempt *run, double ideal) {
    double tried = ideal + run->caution;
    for (slong attempt = 0; attempt < run->terms->prec && isfinite(tried); attempt++) {
        set_length(run, tried);
        double allowed =
            expand_box(run) ? reach_of(&run->box, run->order, run->tolerances) : -INFINITY;
        if (allowed > tried - 1) {
            set_length(run, fmin(tried, allowed));
            run->caution = fmin(0, tried - ideal + fmin(allowed - tried, 2) / 3);
            if (stays_in_box(run))
                return true;
        }
        tried -= 1;
        run->rough_box = run->rough_box && attempt < ROUGH_ATTEMPTS;
    }
    return halt_singular(run, HALT_DOUBT);
}

/* Work is least where each order gains about 2.5 bits. Over a box it gains a bit less, and where
 * doubles can make that up with more orders, they cost little. */
size_t order_for(slong prec, bool roughly) {
    size_t order = FLINT_MAX((size_t)prec * 2 / 5, 2 * (size_t)LEG_ORDER);
    return roughly ? FLINT_MAX(order, FLINT_MIN((size_t)prec * 11 / 20, ROUGH_MAX_ORDER)) : order;
}

void sharpen_series(Attempt *run) {
    if (!run->sharp)
        taper_expand(&run->taper, run->order - 1, run->unit);
    run->sharp = true;
}

/* Each power has only the bits of the terms that it multiplies. */
void sum_state(arb_ptr out, const Attempt *run, const arb_t s) {
    const Series *series = &run->series;
    slong count = (slong)run->order + 1;
    arb_ptr powers = _arb_vec_init(count);
    arb_one(powers);
    for (slong k = 1; k < count; k++)
        arb_mul(&powers[k], &powers[k - 1], s, run->taper.bits[k] + POWER_GUARD_BITS);
    for (size_t i = 0; i < run->count; i++)
        real_dot(&out[i], series->coefficients + i, (slong)series->width, powers, 1, count,
                 series->prec);
    _arb_vec_clear(powers, count);
}

/* Whether step after step has been too short to change the digits of the time, and is not growing.
 */
static bool has_stalled(Attempt *run) {
    slong resolution = FLINT_MAX(DBL_MANT_DIG, decimal_bits(run->engine->setup->options.digits));
    double clock = log2_size(&run->state[run->count - 1]) - (double)resolution;
    double length = log2_size(run->length);
    bool creeps = length < 1 && length + (double)run->stride < clock;
    run->stalled = creeps && run->trigger == NO_EVENT ? run->stalled + 1 : 0;
    return run->stalled > MAX_STALLED;
}

static void note_loss(Attempt *run, double accuracy) {
    run->steps++;
    if (run->steps & (run->steps - 1))
        return;
    run->losses[1] = run->losses[0];
    run->losses[0] = (Loss){fabs(real_estimate(&run->state[run->count - 1])),
                            (double)run->terms->prec - accuracy};
}

bool enclose_step(Attempt *run) {
    double accuracy = find_accuracy(run);
    if (accuracy < (double)run->terms->wanted)
        return attempt_halt(run, HALT_SHORT, CAROM_LIMIT, "the proof needs too much precision");
    note_loss(run, accuracy);
    Series *series = &run->series;
    series->prec = FLINT_MIN(run->terms->prec, (slong)accuracy + GUARD_BITS);
    if (!attempt_evaluate(run, series, run->state))
        return halt_singular(run, HALT_DOUBT);
    double reach = sketch_series(run);
    run->sharp = false;
    run->rough_box = run->taper.roughly;
    if (!find_length(run, reach))
        return false;
    taper_plan(&run->taper, run->order, run->tolerances, log2_size(run->length));
    if (has_stalled(run))
        return halt_singular(run, HALT_BLOCKED);
    reals_set(series_row(series, run->order), series_row(&run->box, run->order), series->width);
    for (size_t i = 0; i + 1 < run->count; i++)
        raise_floor(run, i, log2_size(series_row(series, 1) + i) + fmin(0, log2_size(run->length)));
    return true;
}
