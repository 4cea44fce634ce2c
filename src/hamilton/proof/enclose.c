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
    SMALLEST_SCALE = -200,
    MAX_EXCESS = 8, /* the bits that a step may lose by handing over to doubles too early */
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
    rough_set_branches(run->rough, run->system, run->branches);
    if (!rough_expand(run->rough, box, run->order, run->unit))
        return false;
    rough_get_inputs(run->box.values, run->rough);
    rough_get_row(series_row(&run->box, run->order), run->rough, run->order);
    return true;
}

/* Expands over the box for the present length. False if the equations are not smooth on it. */
static bool expand_box(Attempt *run) {
    REAL_LOCAL(range, 0);
    arb_union(&range, &range, run->length, ROUGH_BITS);
    arb_ptr box = _arb_vec_init((slong)run->count);
    for (size_t i = 0; i < run->count; i++) {
        for (size_t k = run->order; k-- > 0;) {
            arb_mul(&box[i], &box[i], &range, ROUGH_BITS);
            arb_add(&box[i], &box[i], series_row(&run->series, k) + i, ROUGH_BITS);
        }
        arb_add_error_2exp_si(&box[i], margin_exponent(run->tolerances[i]));
    }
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

/* A wider box allows a shorter step, so the best length is where the two meet. */
static bool find_length(Attempt *run) {
    double ideal = fmin(reach_of(&run->series, run->order, run->tolerances),
                        reach_of(&run->series, run->order - 1, run->tolerances) + 0.1);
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

/* Whether products of the values, and errors far below them, are in the range of doubles. */
static bool fits_doubles(const Attempt *run) {
    const Series *series = &run->series;
    double room = (double)(DBL_MAX_EXP - 150 - series->prec) / 3;
    bool fits = run->order <= ROUGH_MAX_ORDER && fabs((double)run->stride) < room;
    for (size_t i = 0; fits && i < series->tape->slot_count; i++) {
        double size = log2_size(&series->values[i]);
        fits = size < room && (size > -room || arb_contains_zero(&series->values[i]));
    }
    return fits;
}

void expand_series(Attempt *run, size_t order) {
    Series *series = &run->series;
    size_t fine = run->roughly ? FLINT_MIN(run->fine_order, order) : order;
    series_expand(series, fine, run->unit);
    if (fine == order)
        return;
    Handover handover = {fine,
                         series->weights,
                         series->solver.cells,
                         series->solver.inverse,
                         &series->solver.plan,
                         series->left,
                         series->right,
                         series_row(series, fine)};
    rough_continue(run->rough, &handover, order, run->unit);
    for (size_t k = fine + 1; k <= order; k++)
        rough_get_row(series_row(series, k), run->rough, k);
}

/* log2 of the most by which a term from doubles is wider than its column's other errors. */
static double excess_of_doubles(const Attempt *run, size_t order) {
    double length = log2_size(run->length);
    double excess = -INFINITY;
    for (size_t i = 0; i < run->series.width; i++) {
        double allowed = run->tolerances[i];
        for (size_t k = 0; k <= order; k++) {
            const Real *term = series_row(&run->series, k) + i;
            double width = log2_mag(arb_radref(term)) + (double)k * length;
            if (k <= run->fine_order)
                allowed = fmax(allowed, width);
            else
                excess = fmax(excess, width - allowed);
        }
    }
    return excess;
}

void refine_series(Attempt *run, size_t order) {
    while (run->roughly && run->fine_order < order) {
        run->excess = excess_of_doubles(run, order);
        if (run->excess < MAX_EXCESS)
            return;
        run->fine_order += (size_t)fmin(run->excess / 3, (double)order);
        expand_series(run, order);
    }
}

/* The previous step says at which order doubles can take over. */
static bool expand_and_measure(Attempt *run) {
    run->fine_order = FLINT_MIN(run->fine_order, run->order - 2);
    if (run->excess > 0)
        run->fine_order++;
    else if (run->excess < -MAX_EXCESS && run->fine_order > 2)
        run->fine_order--;
    expand_series(run, run->order);
    find_tolerances(run);
    if (!find_length(run))
        return false;
    refine_series(run, run->order - 1);
    return true;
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

bool enclose_step(Attempt *run) {
    double accuracy = find_accuracy(run);
    if (accuracy < (double)run->terms->wanted)
        return attempt_halt(run, HALT_SHORT, CAROM_LIMIT, "the proof needs too much precision");
    Series *series = &run->series;
    series->prec = FLINT_MIN(run->terms->prec, (slong)accuracy + GUARD_BITS);
    run->order = series->max_order * (size_t)series->prec / (size_t)run->terms->prec;
    run->order = FLINT_MAX(run->order, 2 * (size_t)LEG_ORDER);
    arb_set_si(run->unit, run->engine->direction);
    arb_mul_2exp_si(run->unit, run->unit, run->stride);
    if (!attempt_evaluate(run, series, run->state))
        return halt_singular(run, HALT_DOUBT);
    run->roughly = run->rough_box = fits_doubles(run);
    if (!expand_and_measure(run))
        return false;
    if (has_stalled(run))
        return halt_singular(run, HALT_BLOCKED);
    reals_set(series_row(series, run->order), series_row(&run->box, run->order), series->width);
    for (size_t i = 0; i + 1 < run->count; i++)
        raise_floor(run, i, log2_size(series_row(series, 1) + i) + fmin(0, log2_size(run->length)));
    return true;
}
