/* The solver of series.h, compiled once for each arithmetic. */
#include "hamilton/taylor/series.h"

#include <float.h>
#include <math.h>

static const Plan *plan_of(const Solver *solver) {
    return solver->borrowed ? solver->borrowed : &solver->plan;
}

void solver_init(Solver *solver, const Entries *matrix, size_t size, size_t constraints) {
    *solver = (Solver){
        .matrix = matrix, .size = size, .constraints = constraints, .epsilon = DBL_EPSILON};
}

void solver_clear(Solver *solver) {
    plan_clear(&solver->plan);
    free(solver->basis);
    reals_free(solver->cells, solver->capacity);
    reals_free(solver->inverse, solver->size * solver->size);
}

void solver_use_inverse(Solver *solver, Precision prec) {
    enum { LARGEST_INVERTED = 128 };
    if (solver->size <= LARGEST_INVERTED && solver->matrix->count > solver->size)
        solver->inverse = reals_new(solver->size * solver->size, prec);
}

static void reserve_cells(Solver *solver, Precision prec) {
    size_t count = plan_of(solver)->cell_count;
    if (count <= solver->capacity)
        return;
    reals_free(solver->cells, solver->capacity);
    solver->capacity = count;
    solver->cells = reals_new(count, prec);
}

void solver_borrow(Solver *solver, const Plan *plan, Precision prec) {
    solver->borrowed = plan;
    reserve_cells(solver, prec);
}

static void load_cells(Solver *solver, const Series *series) {
    size_t count = plan_of(solver)->cell_count;
    reserve_cells(solver, series->prec);
    const Entries *matrix = solver->matrix;
    for (size_t i = 0; i < matrix->count; i++)
        real_set(&solver->cells[i], series_value(series, matrix->items[i].value));
    for (size_t i = matrix->count; i < count; i++)
        real_set_si(&solver->cells[i], 0);
}

/* Leaves the reciprocal of each pivot in its cell. False if the plan no longer suits the matrix. */
static bool follow_plan(Solver *solver, const Series *series) {
    const Plan *plan = plan_of(solver);
    load_cells(solver, series);
    Real *cells = solver->cells;
    const Slot *update = plan->updates.items;
    size_t lower = 0;
    size_t upper = 0;
    bool sound = true;
    for (size_t p = 0; p < plan->pivots.count; p++) {
        Pivot pivot = plan->pivots.items[p];
        Real *inverse = &cells[pivot.cell];
        real_inv(inverse, inverse, series->prec);
        sound = sound && real_is_finite(inverse);
        for (; lower < pivot.lower_end; lower++) {
            Real *multiplier = &cells[plan->lower.items[lower].cell];
            real_mul(multiplier, multiplier, inverse, series->prec);
            sound = sound && fabs(real_estimate(multiplier)) <= plan->limits.items[lower];
            for (size_t u = upper; u < pivot.upper_end; u++) {
                real_submul(&cells[*update++], multiplier, &cells[plan->upper.items[u].cell],
                            series->prec);
            }
        }
        for (; upper < pivot.upper_end; upper++) {
            Real *cell = &cells[plan->upper.items[upper].cell];
            real_mul(cell, cell, inverse, series->prec);
        }
    }
    return sound;
}

bool solver_plan_from(Solver *solver, double *values) {
    free(solver->basis);
    solver->basis = values;
    solver->plans++;
    return plan_make(&solver->plan, solver->matrix, values, solver->size, solver->constraints,
                     solver->epsilon);
}

static bool make_plan(Solver *solver, const Series *series) {
    const Entries *matrix = solver->matrix;
    double *values = memory_new(matrix->count, sizeof *values);
    for (size_t i = 0; i < matrix->count; i++)
        values[i] = real_estimate(series_value(series, matrix->items[i].value));
    return solver_plan_from(solver, values);
}

HOT void substitute(const Solver *solver, Real *out, Real *right_side, Precision prec) {
    const Plan *plan = plan_of(solver);
    const Real *cells = solver->cells;
    for (size_t i = 0; i < plan->lower.count; i++) {
        Link link = plan->lower.items[i];
        real_submul(&right_side[link.to], &cells[link.cell], &right_side[link.from], prec);
    }
    if (plan->redundant)
        reals_zero(out, solver->size);
    for (size_t i = 0; i < plan->pivots.count; i++) {
        const Pivot *pivot = &plan->pivots.items[i];
        real_mul(&out[pivot->column], &right_side[pivot->row], &cells[pivot->cell], prec);
    }
    for (size_t i = plan->upper.count; i-- > 0;) {
        Link link = plan->upper.items[i];
        real_submul(&out[link.to], &cells[link.cell], &out[link.from], prec);
    }
}

static void invert(Solver *solver, Precision prec) {
    size_t size = solver->size;
    Real *unit = reals_new(2 * size, prec);
    Real *column = unit + size;
    for (size_t j = 0; j < size; j++) {
        reals_zero(unit, size);
        real_set_si(&unit[j], 1);
        substitute(solver, column, unit, prec);
        for (size_t i = 0; i < size; i++)
            real_set(&solver->inverse[i * size + j], &column[i]);
    }
    reals_free(unit, 2 * size);
}

bool solver_factor(Solver *solver, const Series *series) {
    /* Which constraints are the ones to leave out can change at any time. */
    bool planned = plan_of(solver)->pivots.count == solver->size;
    bool factored = (planned && follow_plan(solver, series)) ||
                    (!solver->borrowed && make_plan(solver, series) && follow_plan(solver, series));
    if (factored && solver->inverse)
        invert(solver, series->prec);
    return factored;
}

HOT void solve(const Solver *solver, Real *out, Real *right_side, Precision prec) {
    if (!solver->inverse) {
        substitute(solver, out, right_side, prec);
        return;
    }
    slong size = (slong)solver->size;
    for (slong i = 0; i < size; i++)
        real_dot(&out[i], &solver->inverse[i * size], 1, right_side, 1, size, prec);
}

void solver_solve(const Solver *solver, Real *out, Real *right_side, Precision prec) {
    solve(solver, out, right_side, prec);
}
