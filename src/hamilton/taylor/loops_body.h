/* The inner loops of series_body.h for numbers that take many instructions each. */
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
            real_dot(&sums[p], left, step, right, -step, (slong)k - 1, series->prec);
        } else {
            /* A square's terms come in equal pairs. */
            const Real *middle = series->left + k / 2 * count + p;
            real_dot(&sums[p], left, step, right, -step, ((slong)k - 1) / 2, series->prec);
            real_add(&sums[p], &sums[p], &sums[p], series->prec);
            if (k % 2 == 0)
                real_addmul(&sums[p], middle, middle, series->prec);
        }
    }
}

HOT void run_row(Real *terms, const Row *row, const Real *weights, Precision prec) {
    real_mul(&terms[row->out], &weights[0], &terms[row->sources[0]], prec);
    for (size_t i = 1; i < ROW_TERMS; i++)
        real_addmul(&terms[row->out], &weights[i], &terms[row->sources[i]], prec);
}

void series_expand(Series *series, size_t order, const Real *unit) {
    expand_orders(series, order, unit);
}
