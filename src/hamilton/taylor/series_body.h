/* The series of series.h, compiled once for each arithmetic. The file that includes this defines
 * series_expand from expand_orders, and gives it the two inner loops below. */
#include "hamilton/taylor/solver_body.h"

/* Sets `sums` to the inner sums of order k > 1, before any division by k. */
HOT void convolve(const Series *series, Real *sums, size_t k);
HOT void run_row(Real *terms, const Row *row, const Real *weights, Precision prec);

static size_t history_size(const Series *series) {
    return (series->max_order + 1) * series->tape->sweep.products.count;
}

static size_t term_count(const Tape *tape) {
    return FLINT_MAX(tape->sweep.slot_count, tape->state_count + 2 * tape->unknown_count);
}

void series_init(Series *series, const Tape *tape, size_t max_order, Precision prec) {
    *series = (Series){.tape = tape,
                       .prec = prec,
                       .max_order = max_order,
                       .factor = solver_factor,
                       .width = tape->state_count + tape->tracked.count};
    series->values = reals_new(tape->slot_count, prec);
    series->coefficients = reals_new((max_order + 1) * series->width, prec);
    series->guards = reals_new(2 * tape->sweep.guards.count, prec);
    series->terms = reals_new(term_count(tape), prec);
    series->weights = reals_new(tape->weights.count, prec);
    series->left = reals_new(history_size(series), prec);
    series->right = reals_new(history_size(series), prec);
    solver_init(&series->solver, &tape->matrix, tape->block, tape->constraint_count);
    for (size_t i = 0; i < tape->constants.count; i++) {
        const Constant *constant = &tape->constants.items[i];
        real_set_exact(&series->values[constant->slot], &constant->value, prec);
    }
}

void series_clear(Series *series) {
    const Tape *tape = series->tape;
    if (!tape)
        return;
    reals_free(series->values, tape->slot_count);
    reals_free(series->coefficients, (series->max_order + 1) * series->width);
    reals_free(series->guards, 2 * tape->sweep.guards.count);
    reals_free(series->terms, term_count(tape));
    reals_free(series->weights, tape->weights.count);
    reals_free(series->left, history_size(series));
    reals_free(series->right, history_size(series));
    solver_clear(&series->solver);
    series->tape = NULL;
}

static void run_instructions(Series *series, size_t first, size_t end) {
    const Instruction *instructions = series->tape->instructions.items;
    Real *values = series->values;
    for (size_t i = first; i < end; i++) {
        Instruction op = instructions[i];
        if (op.kind == FORMULA_MUL)
            real_mul(&values[op.out], &values[op.a], &values[op.b], series->prec);
        else if (op.kind == FORMULA_ADD)
            real_add(&values[op.out], &values[op.a], &values[op.b], series->prec);
        else if (op.kind == FORMULA_DIV)
            real_inv(&values[op.out], &values[op.a], series->prec);
        else
            real_call(&values[op.out], op.kind, &values[op.a], &values[op.b], series->prec);
    }
}

HOT void solve_tangents(const Series *series, Real *unknowns, Real *right_side) {
    const Tape *tape = series->tape;
    for (size_t i = 0; i < tape->coupling.count; i++) {
        Entry entry = tape->coupling.items[i];
        real_submul(&right_side[entry.row], series_value(series, entry.value),
                    &unknowns[entry.column], series->prec);
    }
    for (size_t first = tape->block; first < tape->unknown_count; first += tape->block)
        solve(&series->solver, unknowns + first, right_side + first, series->prec);
}

HOT void solve_blocks(const Series *series, Real *unknowns, Real *right_side) {
    solve(&series->solver, unknowns, right_side, series->prec);
    if (series->tape->block < series->tape->unknown_count)
        solve_tangents(series, unknowns, right_side);
}

bool series_evaluate(Series *series) {
    const Tape *tape = series->tape;
    Real *unknowns = series->values + tape->state_count;
    Real *right_side = series->terms + tape->state_count + tape->unknown_count;
    reals_zero(unknowns, tape->unknown_count);
    run_instructions(series, 0, tape->instructions.count);
    if (tape->unknown_count == 0)
        return true;
    if (!series->factor(&series->solver, series))
        return false;
    for (size_t i = 0; i < tape->unknown_count; i++)
        real_neg(&right_side[i], &series->values[tape->residuals.items[i]]);
    solve_blocks(series, unknowns, right_side);
    run_instructions(series, tape->early_count, tape->instructions.count);
    return true;
}

HOT void run_rows(const Series *series, size_t first, size_t end) {
    const Row *rows = series->tape->sweep.rows.items;
    for (size_t i = first; i < end; i++)
        run_row(series->terms, &rows[i], series->weights + i * ROW_TERMS, series->prec);
}

HOT void find_inner_sums(const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    Real *sums = series->terms + sweep->first_sum;
    if (k == 1) {
        reals_zero(sums, sweep->products.count);
        return;
    }
    convolve(series, sums, k);
    for (size_t p = sweep->plain_count; p < sweep->used_count; p++)
        real_div_si(&sums[p], &sums[p], (slong)k, series->prec);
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
    Real *first_row = series_row(series, 0);
    reals_set(first_row, series->values, tape->state_count);
    for (size_t i = 0; i < tape->tracked.count; i++)
        real_set(&first_row[tape->state_count + i], &series->values[tape->tracked.items[i]]);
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
