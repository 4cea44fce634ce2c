/* Series in doubles, whose inner sums run side by side in vector registers.
 *
 * Its scalar loops are a few items long, and vector versions would cost more than they save. */
#if !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns")
#endif

#include "hamilton/taylor/dense.h"

#include "hamilton/taylor/lanes.h"
#include "hamilton/taylor/series_body.h"

HOT void convolve_from(const Series *series, Real *sums, size_t k, size_t first, size_t groups) {
    convolve_groups((Lanes *)sums + first, (const Lanes *)series->left + first,
                    (const Lanes *)series->right + first,
                    series->tape->sweep.products.count / PRODUCT_LANES, k, groups);
}

HOT void convolve(const Series *series, Real *sums, size_t k) {
    size_t groups = series->tape->sweep.products.count / PRODUCT_LANES;
    size_t first = 0;
    for (; first + 4 <= groups; first += 4)
        convolve_from(series, sums, k, first, 4);
    if (groups & 2)
        convolve_from(series, sums, k, first, 2);
    if (groups & 1)
        convolve_from(series, sums, k, groups - 1, 1);
}

HOT void run_row(const Series *series, const Row *row, const Real *weights) {
    Real *terms = series->terms;
    double sum = weights[0] * terms[row->sources[0]];
    for (size_t i = 1; i < ROW_TERMS; i++)
        sum += weights[i] * terms[row->sources[i]];
    terms[row->out] = sum;
}

WIDE static void continue_wide(const Series *series, size_t order, const Real *unit) {
    continue_orders(series, 1, order, unit);
}

void series_expand(Series *series, size_t order, const Real *unit) {
    if (!series->expanded)
        series->dense = dense_new(series);
    series->expanded = true;
    begin_orders(series, unit);
    if (series->dense)
        dense_expand(series->dense, series, order, *unit);
    else if (has_wide_lanes())
        continue_wide(series, order, unit);
    else
        continue_orders(series, 1, order, unit);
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
