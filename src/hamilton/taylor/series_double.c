/* Series in doubles, whose inner sums run side by side in vector registers.
 *
 * No bound rests on this file's rounding, so products and sums may fuse. Its scalar loops are a few
 * items long, and vector versions of them would cost more than they save. */
#if defined(__clang__)
#pragma clang fp contract(fast)
#else
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns", "fp-contract=fast")
#endif

#include "hamilton/taylor/real_double.h"

#include "hamilton/taylor/series_body.h"

typedef double Lanes
    __attribute__((vector_size(PRODUCT_LANES * sizeof(double)), aligned(sizeof(double))));

enum { MAX_GROUPS = 4 };

/* The inner sums of `groups` groups of products, from group `first` on. */
HOT void convolve_groups(const Series *series, Lanes *sums, size_t k, size_t first, size_t groups) {
    size_t stride = series->tape->sweep.products.count / PRODUCT_LANES;
    const Lanes *left = (const Lanes *)series->left + first;
    const Lanes *right = (const Lanes *)series->right + first;
    /* From the middle outwards, so that only the last terms wait for the previous order. */
    size_t low = (k - 1) / 2 * stride;
    size_t high = k * stride - low;
    Lanes totals[MAX_GROUPS] = {{0}};
    Lanes mirrored[MAX_GROUPS] = {{0}};
    for (size_t g = 0; k % 2 == 0 && g < groups; g++)
        totals[g] = left[low + stride + g] * right[low + stride + g];
    for (; low > 0; low -= stride, high += stride) {
        for (size_t g = 0; g < groups; g++) {
            totals[g] += left[high + g] * right[low + g];
            mirrored[g] += left[low + g] * right[high + g];
        }
    }
    for (size_t g = 0; g < groups; g++)
        sums[first + g] = totals[g] + mirrored[g];
}

HOT void convolve(const Series *series, Real *sums, size_t k) {
    size_t groups = series->tape->sweep.products.count / PRODUCT_LANES;
    size_t first = 0;
    for (; first + MAX_GROUPS <= groups; first += MAX_GROUPS)
        convolve_groups(series, (Lanes *)sums, k, first, MAX_GROUPS);
    if (groups & 2)
        convolve_groups(series, (Lanes *)sums, k, first, 2);
    if (groups & 1)
        convolve_groups(series, (Lanes *)sums, k, groups - 1, 1);
}

HOT void run_row(Real *terms, const Row *row, const Real *weights, UNUSED Precision prec) {
    double sum = weights[0] * terms[row->sources[0]];
    for (size_t i = 1; i < ROW_TERMS; i++)
        sum += weights[i] * terms[row->sources[i]];
    terms[row->out] = sum;
}

/* The same, told of a shape that the sweep is known to have, so that the compiler can drop the
 * loops and tests that it makes idle. In a small system they are an eighth of the work. */
HOT void expand_shaped(const Series *shared, size_t order, const Real *unit, size_t products) {
    Tape tape = *shared->tape;
    Series series = *shared;
    series.tape = &tape;
    tape.sweep.divides = true;
    tape.sweep.products.count = products;
    tape.sweep.early_count = tape.sweep.rows.count;
    tape.sweep.tracked.count = tape.tracked.count = 0;
    expand_orders(&series, order, unit);
}

HOT void expand_any(Series *series, size_t order, const Real *unit) {
    const Sweep *sweep = &series->tape->sweep;
    bool simple = sweep->divides && sweep->tracked.count == 0;
    if (simple && sweep->products.count == PRODUCT_LANES)
        expand_shaped(series, order, unit, PRODUCT_LANES);
    else if (simple && sweep->products.count == 2UL * PRODUCT_LANES)
        expand_shaped(series, order, unit, 2UL * PRODUCT_LANES);
    else
        expand_orders(series, order, unit);
}

#if defined(__x86_64__)
__attribute__((target("avx2,fma"))) static void expand_wide(Series *series, size_t order,
                                                            const Real *unit) {
    expand_any(series, order, unit);
}
#endif

void series_expand(Series *series, size_t order, const Real *unit) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        expand_wide(series, order, unit);
        return;
    }
#endif
    expand_any(series, order, unit);
}
