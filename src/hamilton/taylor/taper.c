#include "hamilton/taylor/taper.h"

#include <float.h>
#include <math.h>

enum {
    FULL_ORDERS = 2,  /* events and guards read these, however short the step turns out */
    SAMPLED_FROM = 5, /* the orders at which cancellation is measured */
    SAMPLED_TO = 8,
    USUAL_LOSS = 10 /* the bits by which radii exceed the rounding, where nothing cancels */
};

void taper_init(Taper *taper, Series *series) {
    size_t order = FLINT_MIN(series->max_order, ROUGH_MAX_ORDER);
    *taper = (Taper){.series = series,
                     .rough = rough_new(series->tape, order, series->solver.inverse != NULL),
                     .bits = memory_new(series->max_order + 1, sizeof(slong))};
}

void taper_clear(Taper *taper) {
    rough_free(taper->rough);
    free(taper->bits);
}

/* Just above log2 |x|, and far below any size for 0. */
static double exponent_of(const arf_t x) {
    return (double)arf_abs_bound_lt_2exp_si(x);
}

static double largest_exponent(arb_srcptr reals, size_t count) {
    double largest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (!arb_contains_zero(&reals[i]) || !arb_is_finite(&reals[i]))
            largest = fmax(largest, exponent_of(arb_midref(&reals[i])));
    }
    return largest;
}

/* Products of the values must be in range, and so must errors far below the coordinates and their
 * partners. Other values may underflow: nothing in range can then make them matter. */
bool taper_fits_doubles(const Taper *taper, const arb_t unit) {
    const Series *series = taper->series;
    double room = (double)(DBL_MAX_EXP - 150 - series->prec) / 3;
    size_t size = series->tape->state_count / 2;
    bool fits = fabs(exponent_of(arb_midref(unit))) < room &&
                largest_exponent(series->values, series->tape->slot_count) < room &&
                largest_exponent(series->solver.cells, series->solver.capacity) < room;
    for (size_t half = 0; fits && half < 2; half++) {
        double scale = largest_exponent(series->values + half * size, size);
        fits = scale > -room || isinf(scale);
    }
    return fits;
}

static void continue_roughly(const Taper *taper, size_t from, size_t order, const arb_t unit) {
    const Series *series = taper->series;
    const Solver *solver = &series->solver;
    Handover handover = {from,
                         series->weights,
                         solver->cells,
                         solver->inverse,
                         solver->borrowed ? solver->borrowed : &solver->plan,
                         series->left,
                         series->right,
                         series_row(series, from)};
    rough_continue(taper->rough, &handover, order, unit);
    for (size_t k = from + 1; k <= order; k++)
        rough_get_row(series_row(series, k), taper->rough, k);
}

void taper_sketch(Taper *taper, size_t order, const arb_t unit) {
    taper->roughly = order <= ROUGH_MAX_ORDER && taper_fits_doubles(taper, unit);
    size_t fine = taper->roughly ? FLINT_MIN(order, FULL_ORDERS + 1) : order;
    for (size_t k = 0; k <= fine; k++)
        taper->bits[k] =
            k <= FULL_ORDERS ? FLINT_MAX(taper->series->prec, DBL_MANT_DIG) : DBL_MANT_DIG;
    /* Radii show what cancels. Further on they would do harm, as Arb drops the bits below them. */
    series_expand_tapered(taper->series, fine, unit, taper->bits, SAMPLED_TO);
    if (fine < order)
        continue_roughly(taper, fine, order, unit);
}

/* The bits that a column's terms lose, as differences of larger numbers. It is measured at low
 * orders, because further on the radii outgrow the true errors. */
static double loss_of(const Series *series, size_t column, size_t order) {
    double loss = DBL_MANT_DIG + USUAL_LOSS;
    for (size_t k = SAMPLED_FROM; k <= SAMPLED_TO && k <= order; k++) {
        const Real *term = series_row(series, k) + column;
        if (!mag_is_special(arb_radref(term)))
            loss = fmin(loss, fmpz_get_d(MAG_EXPREF(arb_radref(term))) + DBL_MANT_DIG -
                                  exponent_of(arb_midref(term)));
    }
    return fmax(loss - USUAL_LOSS, 0);
}

/* The highest order at which the sketch is wider than a tolerance. */
static size_t find_last_wide(const Series *series, size_t order, const double *tolerances,
                             double length) {
    for (size_t k = order; k > 0; k--) {
        for (size_t i = 0; i < series->width; i++) {
            mag_srcptr radius = arb_radref(series_row(series, k) + i);
            if (!mag_is_zero(radius) &&
                fmpz_get_d(MAG_EXPREF(radius)) + (double)k * length > tolerances[i])
                return k;
        }
    }
    return 0;
}

void taper_plan(Taper *taper, size_t order, const double *tolerances, double length) {
    const Series *series = taper->series;
    slong *bits = taper->bits;
    /* Terms below this have lost bits to underflow. */
    double least = taper->roughly ? -1000 + DBL_MANT_DIG : -INFINITY;
    for (size_t k = 0; k <= order; k++)
        bits[k] = k <= FULL_ORDERS ? series->prec : 0;
    for (size_t i = 0; i < series->width; i++) {
        double allowed = tolerances[i] - loss_of(series, i, order);
        for (size_t k = FULL_ORDERS + 1; k <= order; k++) {
            double size = exponent_of(arb_midref(series_row(series, k) + i));
            size = (size > least ? size : least) + (double)k * length;
            if (size - allowed > (double)bits[k])
                bits[k] =
                    size - allowed < (double)series->prec ? (slong)(size - allowed) : series->prec;
        }
    }
    /* Each order is made from those before it. */
    slong most = 0;
    taper->fine_order = order;
    for (size_t k = order; k > 0; k--) {
        most = FLINT_MAX(most, bits[k]);
        bits[k] = FLINT_MAX(most, DBL_MANT_DIG);
        if (most <= DBL_MANT_DIG && k > FULL_ORDERS)
            taper->fine_order = k;
    }
    size_t wide = series->unproved ? 0 : find_last_wide(series, order, tolerances, length);
    taper->last_order = FLINT_MAX(taper->fine_order, wide);
    if (!taper->roughly)
        taper->fine_order = taper->last_order;
}

void taper_expand(Taper *taper, size_t order, const arb_t unit) {
    size_t fine = FLINT_MIN(taper->fine_order, order);
    series_expand_tapered(taper->series, fine, unit, taper->bits, 0);
    size_t last = FLINT_MIN(taper->last_order, order);
    if (fine < last)
        continue_roughly(taper, fine, last, unit);
}
