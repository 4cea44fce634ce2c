/* Series in doubles, which run in vector registers: see dense.h and bundles.h.
 *
 * Its scalar loops are a few items long, and vector versions would cost more than they save. */
#if !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns")
#endif

#include "hamilton/taylor/bundles.h"
#include "hamilton/taylor/dense.h"

#include "hamilton/taylor/convolve.h"
#include "hamilton/taylor/values_body.h"

static void orders_init(Series *series) {
    if (series->max_order > 0)
        series->dense = dense_new(series);
}

static void orders_clear(Series *series) {
    free(series->dense);
    bundles_free(series->bundles);
}

void series_expand(Series *series, size_t order, const Real *unit) {
    const Tape *tape = series->tape;
    record_values(series);
    Real *first = series_row(series, 1);
    for (size_t i = 0; i < tape->state_count; i++)
        first[i] = series->values[tape->flow.items[i]] * *unit;
    if (series->dense) {
        dense_expand(series->dense, series, order, *unit);
        return;
    }
    if (!series->bundles || !bundles_follow(series->bundles, &series->solver.plan)) {
        bundles_free(series->bundles);
        series->bundles = bundles_new(series);
    }
    bundles_expand(series->bundles, series, order, *unit);
}

/* The odd and the even orders go by Horner's rule in s^2, which halves the chain of operations. A
 * group of columns may run on into the next row, and the last row is followed by spare room. */
HOT void sum_columns(Real *changes, Real *slopes, const Series *series, size_t order, double s) {
    size_t time = series->tape->state_count - 1;
    double square = s * s;
    for (size_t i = 0; i < time; i += PRODUCT_LANES) {
        Lanes odd = {0};
        Lanes even = {0};
        Lanes odd_slope = {0};
        Lanes even_slope = {0};
        double factor = (double)order;
        for (size_t k = order; k > 2; k -= 2) {
            Lanes high = *(const Lanes *)(series_row(series, k) + i);
            Lanes low = *(const Lanes *)(series_row(series, k - 1) + i);
            even = even * square + high;
            odd = odd * square + low;
            even_slope = even_slope * square + high * factor;
            odd_slope = odd_slope * square + low * (factor - 1);
            factor -= 2;
        }
        Lanes first = *(const Lanes *)(series_row(series, 1) + i);
        Lanes second = *(const Lanes *)(series_row(series, 2) + i);
        Lanes change = (((even * s + odd) * s + second) * s + first) * s;
        Lanes slope = ((even_slope * s + odd_slope) * s + 2 * second) * s + first;
        for (size_t lane = 0; lane < PRODUCT_LANES && i + lane < time; lane++) {
            changes[i + lane] = change[lane];
            slopes[i + lane] = slope[lane];
        }
    }
}

WIDE static void sum_wide(Real *changes, Real *slopes, const Series *series, size_t order,
                          double s) {
    sum_columns(changes, slopes, series, order, s);
}

void series_sum_changes(Real *changes, Real *slopes, const Series *series, size_t order, double s) {
    if (has_wide_lanes())
        sum_wide(changes, slopes, series, order, s);
    else
        sum_columns(changes, slopes, series, order, s);
}
