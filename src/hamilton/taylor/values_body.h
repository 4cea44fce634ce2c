/* The values of series.h, compiled once for each arithmetic. */
#include "hamilton/taylor/solver_body.h"

/* Make and release what the orders above 0 need. */
static void orders_init(Series *series);
static void orders_clear(Series *series);

/* With room for vectors that start in a row after the last. */
static size_t coefficient_count(const Series *series) {
    return (series->max_order + 2) * series->width + 2UL * PRODUCT_LANES;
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
    series->coefficients = reals_new(coefficient_count(series), prec);
    series->guards = reals_new(2 * tape->sweep.guards.count, prec);
    series->terms = reals_new(term_count(tape), prec);
    orders_init(series);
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
    reals_free(series->coefficients, coefficient_count(series));
    reals_free(series->guards, 2 * tape->sweep.guards.count);
    reals_free(series->terms, term_count(tape));
    orders_clear(series);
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

/* The row of order 0. */
HOT void record_values(const Series *series) {
    const Tape *tape = series->tape;
    Real *row = series_row(series, 0);
    reals_set(row, series->values, tape->state_count);
    for (size_t i = 0; i < tape->tracked.count; i++)
        real_set(&row[tape->state_count + i], &series->values[tape->tracked.items[i]]);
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
