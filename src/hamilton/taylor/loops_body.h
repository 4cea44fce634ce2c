/* The inner loops of series_body.h for numbers that take many instructions each. The file that
 * includes this defines series_dot, which is real_dot at the precision of a series. */
#include "hamilton/taylor/series_body.h"

HOT void convolve(const Series *series, Real *sums, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    size_t count = sweep->products.count;
    slong step = (slong)count;
    for (size_t p = 0; p < sweep->used_count; p++) {
        const Real *left = series->left + count + p;
        const Real *right = series->right + (k - 1) * count + p;
        Product product = sweep->products.items[p];
        if (product.left != product.right || p >= sweep->plain_count) {
            series_dot(series, &sums[p], left, step, right, -step, (slong)k - 1);
        } else {
            /* A square's terms come in equal pairs. */
            const Real *middle = series->left + k / 2 * count + p;
            series_dot(series, &sums[p], left, step, right, -step, ((slong)k - 1) / 2);
            real_add(&sums[p], &sums[p], &sums[p], series->prec);
            if (k % 2 == 0)
                real_addmul(&sums[p], middle, middle, series->prec);
        }
    }
}

HOT void run_row(const Series *series, Row row) {
    Real sources[MAX_ROW_TERMS]; /* shallow copies */
    for (size_t i = row.first; i < row.end; i++)
        sources[i - row.first] = series->terms[series->tape->sweep.sources.items[i]];
    series_dot(series, &series->terms[row.out], series->weights + row.first, 1, sources, 1,
               row.end - row.first);
}

void series_expand(Series *series, size_t order, const Real *unit) {
    expand_orders(series, order, unit);
}
