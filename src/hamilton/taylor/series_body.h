/* The orders above 0, for the arithmetics that interpret the sweep. The file that includes this
 * defines series_expand from expand_orders, and gives it the two inner loops below. */
#include "hamilton/taylor/values_body.h"

/* Sets `sums` to the inner sums of order k > 1, before any division by k. */
HOT void convolve(const Series *series, Real *sums, size_t k);
HOT void run_row(const Series *series, Row row);

static size_t history_size(const Series *series) {
    return (series->max_order + 1) * series->tape->sweep.products.count;
}

static void orders_init(Series *series) {
    series->weights = reals_new(series->tape->weights.count, series->prec);
    series->left = reals_new(history_size(series), series->prec);
    series->right = reals_new(history_size(series), series->prec);
}

static void orders_clear(Series *series) {
    reals_free(series->weights, series->tape->weights.count);
    reals_free(series->left, history_size(series));
    reals_free(series->right, history_size(series));
}

HOT void run_rows(const Series *series, size_t first, size_t end) {
    const Row *rows = series->tape->sweep.rows.items;
    for (size_t i = first; i < end; i++)
        run_row(series, rows[i]);
}

HOT void find_inner_sums(const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    Real *sums = series->terms + sweep->first_sum;
    if (k == 1) {
        reals_zero(sums, sweep->products.count);
        return;
    }
    convolve(series, sums, k);
    if (sweep->plain_count == sweep->used_count)
        return;
    REAL_LOCAL(share, series->prec);
    real_set_si(&share, 1);
    real_div_si(&share, &share, (slong)k, series->prec);
    for (size_t p = sweep->plain_count; p < sweep->used_count; p++)
        real_mul(&sums[p], &sums[p], &share, series->prec);
}

HOT void record_operands(const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    const Product *products = sweep->products.items;
    const Real *terms = series->terms;
    size_t count = sweep->products.count;
    Real *left = series->left + k * count;
    Real *right = series->right + k * count;
    for (size_t first = 0; first < count; first += PRODUCT_LANES) {
        for (size_t lane = 0; lane < PRODUCT_LANES; lane++) {
            real_set(&left[first + lane], &terms[products[first + lane].left]);
            real_set(&right[first + lane], &terms[products[first + lane].right]);
        }
    }
    for (size_t p = sweep->plain_count; p < sweep->used_count; p++)
        real_mul_si(&left[p], &left[p], (slong)k, series->prec);
}

HOT void record_outputs(const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    for (size_t i = 0; i < sweep->tracked.count; i++) {
        real_set(series_row(series, k) + series->tape->state_count + i,
                 &series->terms[sweep->tracked.items[i]]);
    }
    for (size_t i = 0; k <= 2 && i < sweep->guards.count; i++)
        real_set(&series->guards[2 * i + k - 1], &series->terms[sweep->guards.items[i].term]);
}

/* The state's coefficients of order k, from its flow's of order k - 1. They also become the terms
 * of the next sweep, which is why no flow may have the slot of an earlier part of the state. */
HOT void integrate(const Series *series, size_t k, const Real *sources, const Slot *flow,
                   const Real *unit) {
    Real *row = series_row(series, k);
    Real *terms = series->terms;
    size_t count = series->tape->state_count;
    REAL_LOCAL(factor, series->prec);
    real_div_si(&factor, unit, (slong)k, series->prec);
    for (size_t i = 0; i < count; i++) {
        real_mul(&row[i], &sources[flow[i]], &factor, series->prec);
        real_set(&terms[i], &row[i]);
    }
}

HOT void sweep_order(const Series *series, size_t k) {
    const Tape *tape = series->tape;
    const Sweep *sweep = &tape->sweep;
    Real *unknowns = series->terms + tape->state_count;
    find_inner_sums(series, k);
    run_rows(series, 0, sweep->early_count);
    if (!sweep->divides)
        solve_blocks(series, unknowns, unknowns + tape->unknown_count);
    run_rows(series, sweep->early_count, sweep->rows.count);
    record_operands(series, k);
    record_outputs(series, k);
}

HOT void begin_orders(const Series *series, const Real *unit) {
    const Tape *tape = series->tape;
    record_values(series);
    for (size_t i = 0; i < tape->weights.count; i++)
        real_set(&series->weights[i], &series->values[tape->weights.items[i]]);
    integrate(series, 1, series->values, tape->flow.items, unit);
}

/* Goes on from the state's coefficients of order `from`, which are in `terms`. */
HOT void continue_orders(const Series *shared, size_t from, size_t order, const Real *unit) {
    /* Local copies, which the compiler can see that no store changes. */
    const Tape tape = *shared->tape;
    Series series = *shared;
    series.tape = &tape;
    series.solver.plan = *plan_of(&shared->solver);
    series.solver.borrowed = NULL;
    for (size_t k = from; k < order || (k == order && tape.tracked.count > 0); k++) {
        sweep_order(&series, k);
        if (k < order)
            integrate(&series, k + 1, series.terms, tape.sweep.flow.items, unit);
    }
}

HOT void expand_orders(Series *series, size_t order, const Real *unit) {
    begin_orders(series, unit);
    continue_orders(series, 1, order, unit);
}
