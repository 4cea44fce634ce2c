#include "hamilton/taylor/rough_sums.h"

#include "hamilton/taylor/rough.h"
#include "hamilton/taylor/series_body.h"

struct Rough {
    Series series;
};

HOT void record_order(const Series *series, size_t k) {
    size_t count = series->tape->sweep.products.count;
    for (size_t p = 0; p < count; p += PRODUCT_LANES) {
        rough_sums_record(&series->rough_sums[p / PRODUCT_LANES], series->left + k * count + p,
                          series->right + k * count + p, k);
    }
}

HOT void convolve(const Series *series, Real *sums, size_t k) {
    record_order(series, k - 1);
    for (size_t p = 0; p < series->tape->sweep.products.count; p += PRODUCT_LANES)
        rough_sums_find(sums + p, &series->rough_sums[p / PRODUCT_LANES], k);
}

HOT void run_row(const Series *series, Row row) {
    const Slot *sources = series->tape->sweep.sources.items;
    Tally tally = {0, 0, 0};
    for (size_t i = row.first; i < row.end; i++)
        tally_add(&tally, &series->weights[i], &series->terms[sources[i]]);
    series->terms[row.out] = tally_total(tally, row.end - row.first);
}

/* The inner sums first catch up with the operands of the orders before `from`. */
HOT void resume(const Series *series, size_t from, size_t order, const Real *unit) {
    for (size_t k = 1; k + 1 < from; k++)
        record_order(series, k);
    if (from > 1 && from % 2 == 1)
        convolve(series, series->terms + series->tape->sweep.first_sum, from - 1);
    continue_orders(series, from, order, unit);
}

WIDE static void resume_wide(const Series *series, size_t from, size_t order, const Real *unit) {
    resume(series, from, order, unit);
}

static void continue_any(const Series *series, size_t from, size_t order, const Real *unit) {
    if (has_wide_lanes())
        resume_wide(series, from, order, unit);
    else
        resume(series, from, order, unit);
}

void series_expand(Series *series, size_t order, const Real *unit) {
    begin_orders(series, unit);
    continue_any(series, 1, order, unit);
}

/* Factors the matrix of the entries' midpoints. */
static bool factor_midpoints(Solver *solver, const Series *series) {
    const Entries *matrix = solver->matrix;
    double *radii = memory_new(matrix->count, sizeof *radii);
    for (size_t i = 0; i < matrix->count; i++)
        radii[i] = series_value(series, matrix->items[i].value)->rad;
    for (size_t i = 0; i < matrix->count; i++)
        series_value(series, matrix->items[i].value)->rad = 0;
    bool factored = solver_factor(solver, series);
    for (size_t i = 0; i < matrix->count; i++)
        series_value(series, matrix->items[i].value)->rad = radii[i];
    free(radii);
    return factored;
}

static double bound_of(const Real *x) {
    return inflate(fabs(x->mid) + x->rad, 1);
}

/* Bounds |E| v from above. */
static void bound_product(double *out, const Real *error, const double *v, size_t size) {
    for (size_t i = 0; i < size; i++) {
        double sum = 0;
        for (size_t j = 0; j < size; j++)
            sum += bound_of(&error[i * size + j]) * v[j];
        out[i] = inflate(sum, 2 * (slong)size);
    }
}

/* Finds weights v > 0 with |E| v <= 3/4 v. They take the place of the units. */
static bool find_weights(double *v, const Real *error, size_t size) {
    enum { ROUNDS = 8 };
    double *image = v + size;
    for (int round = 0; round < ROUNDS; round++) {
        bool contracts = true;
        for (size_t i = 0; i < size; i++)
            v[i] = 1 + (round > 0 ? 2 * image[i] : 0);
        bound_product(image, error, v, size);
        for (size_t i = 0; i < size; i++)
            contracts = contracts && isfinite(v[i]) && image[i] < 0.74 * v[i];
        if (contracts)
            return true;
    }
    return false;
}

/* The inverse X has X = C + E X. In the norm with those weights, a column of X is then at most four
 * times that of C, and the same equation turns that bound into a narrow enclosure. */
static void enclose_inverse(Real *inverse, const Real *error, const double *v, size_t size) {
    Real *column = reals_new(2 * size, 0);
    for (size_t j = 0; j < size; j++) {
        double norm = 0;
        for (size_t i = 0; i < size; i++)
            norm = fmax(norm, inflate(4 * fabs(inverse[i * size + j].mid) / v[i], 1));
        for (size_t i = 0; i < size; i++)
            column[i] = (Real){inverse[i * size + j].mid, inflate(v[size + i] * norm, 1)};
        for (size_t pass = 0; pass < 2; pass++) {
            for (size_t i = 0; i < size; i++) {
                real_dot(&column[size + i], &error[i * size], 1, column, 1, (slong)size, 0);
                real_add(&column[size + i], &column[size + i], &inverse[i * size + j], 0);
            }
            reals_set(column, column + size, size);
        }
        for (size_t i = 0; i < size; i++)
            inverse[i * size + j] = column[i];
    }
    reals_free(column, 2 * size);
}

/* Elimination widens a wide matrix without need. With C near the inverse of its midpoint, and
 * E = I - C K small, K is regular and its inverse is near C. */
static bool invert_wide(Solver *solver, const Series *series) {
    size_t size = solver->size;
    if (!factor_midpoints(solver, series))
        return false;
    Real *error = reals_new(size * size, 0);
    for (size_t i = 0; i < size * size; i++) {
        solver->inverse[i].rad = 0;
        real_set_si(&error[i], i % (size + 1) == 0);
    }
    for (size_t k = 0; k < solver->matrix->count; k++) {
        Entry entry = solver->matrix->items[k];
        for (size_t i = 0; i < size; i++) {
            real_submul(&error[i * size + entry.column], &solver->inverse[i * size + entry.row],
                        series_value(series, entry.value), 0);
        }
    }
    double *weights = memory_new(2 * size, sizeof *weights);
    bool regular = find_weights(weights, error, size);
    if (regular)
        enclose_inverse(solver->inverse, error, weights, size);
    free(weights);
    reals_free(error, size * size);
    return regular;
}

Rough *rough_new(const Tape *tape, size_t max_order, bool inverts) {
    Rough *rough = memory_new(1, sizeof *rough);
    series_init(&rough->series, tape, max_order, DBL_MANT_DIG);
    rough->series.rough_sums =
        rough_sums_new(tape->sweep.products.count / PRODUCT_LANES, max_order);
    if (inverts)
        solver_use_inverse(&rough->series.solver, DBL_MANT_DIG);
    if (rough->series.solver.inverse)
        rough->series.factor = invert_wide;
    return rough;
}

void rough_free(Rough *rough) {
    free(rough->series.rough_sums);
    series_clear(&rough->series);
    free(rough);
}

static void convert(Real *out, arb_srcptr enclosures, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        real_set_arb(&out[i], &enclosures[i]);
}

void rough_set_branches(Rough *rough, const carom_system *system, const bool *branches) {
    for (size_t e = 0; e < system->events.count; e++) {
        if (event_has_branch(&system->events.items[e]))
            real_set_si(series_value(&rough->series, system->events.items[e].branch), branches[e]);
    }
}

bool rough_expand(Rough *rough, arb_srcptr state, size_t order, const arb_t unit) {
    Series *series = &rough->series;
    series->solver.borrowed = NULL;
    convert(series->values, state, 0, series->tape->state_count);
    if (!series_evaluate(series) || series->solver.plan.redundant ||
        !reals_are_finite(series->values, series->tape->slot_count))
        return false;
    Real rough_unit;
    real_set_arb(&rough_unit, unit);
    series_expand(series, order, &rough_unit);
    return true;
}

void rough_continue(Rough *rough, const Handover *handover, size_t order, const arb_t unit) {
    Series *series = &rough->series;
    const Tape *tape = series->tape;
    size_t products = tape->sweep.products.count;
    solver_borrow(&series->solver, handover->plan, series->prec);
    convert(series->solver.cells, handover->cells, 0, handover->plan->cell_count);
    if (handover->inverse)
        convert(series->solver.inverse, handover->inverse, 0, tape->block * tape->block);
    convert(series->weights, handover->weights, 0, tape->weights.count);
    convert(series->left, handover->left, products, handover->order * products);
    convert(series->right, handover->right, products, handover->order * products);
    convert(series->terms, handover->row, 0, tape->state_count);
    Real rough_unit;
    real_set_arb(&rough_unit, unit);
    continue_any(series, handover->order, order, &rough_unit);
}

void rough_get_inputs(arb_ptr out, const Rough *rough) {
    const Tape *tape = rough->series.tape;
    for (size_t i = 0; i < tape->state_count + tape->unknown_count; i++)
        real_get_arb(&out[i], &rough->series.values[i]);
}

void rough_get_row(arb_ptr out, const Rough *rough, size_t order) {
    for (size_t i = 0; i < rough->series.width; i++)
        real_get_arb(&out[i], series_row(&rough->series, order) + i);
}

void rough_sum(arb_ptr out, const Rough *rough, size_t order, const arb_t s, bool absolute) {
    Real at;
    real_set_arb(&at, s);
    for (size_t i = 0; i < rough->series.width; i++) {
        Real sum = real_new(0);
        for (size_t k = order + 1; k-- > 0;) {
            Real term = series_row(&rough->series, k)[i];
            term.mid = absolute ? fabs(term.mid) : term.mid;
            real_mul(&sum, &sum, &at, 0);
            real_add(&sum, &sum, &term, 0);
        }
        real_get_arb(&out[i], &sum);
    }
}
