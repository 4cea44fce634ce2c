/* Running a tape: values at a point, and the Taylor series of the motion through it.
 *
 * This is written once, for whichever real_*.h came before it. That header gives the type Real, its
 * operations (outputs first, precision last), and REAL_NAME, which keeps the copies apart. */
#ifndef CAROM_HAMILTON_SERIES_H
#define CAROM_HAMILTON_SERIES_H

#include "hamilton/taylor/pivots.h"

#define series_init REAL_NAME(series_init)
#define series_clear REAL_NAME(series_clear)
#define series_evaluate REAL_NAME(series_evaluate)
#define series_expand REAL_NAME(series_expand)
#define solver_init REAL_NAME(solver_init)
#define solver_clear REAL_NAME(solver_clear)
#define solver_use_inverse REAL_NAME(solver_use_inverse)
#define solver_borrow REAL_NAME(solver_borrow)
#define solver_plan_from REAL_NAME(solver_plan_from)
#define solver_factor REAL_NAME(solver_factor)
#define solver_solve REAL_NAME(solver_solve)

/* Declares a zero that is cleared at the end of the scope. */
#define REAL_LOCAL(name, prec) SCOPED(real_clear) Real name = real_new(prec)

static inline Real *reals_new(size_t count, Precision prec) {
    Real *reals = memory_new(count, sizeof *reals);
    for (size_t i = 0; i < count; i++)
        reals[i] = real_new(prec);
    return reals;
}

static inline void reals_free(Real *reals, size_t count) {
    for (size_t i = 0; reals && i < count; i++)
        real_clear(&reals[i]);
    free(reals);
}

static inline void reals_set(Real *out, const Real *reals, size_t count) {
    for (size_t i = 0; i < count; i++)
        real_set(&out[i], &reals[i]);
}

static inline void reals_zero(Real *out, size_t count) {
    for (size_t i = 0; i < count; i++)
        real_set_si(&out[i], 0);
}

static inline bool reals_are_finite(const Real *reals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!real_is_finite(&reals[i]))
            return false;
    }
    return true;
}

/* The factors L D U of a sparse matrix. */
typedef struct Solver {
    const Entries *matrix;
    size_t size;
    size_t constraints;
    double epsilon; /* the relative error of the entries, as doubles */
    Plan plan;
    double *basis;        /* the entries from which it was made, or NULL */
    uint64_t plans;       /* how many have been made */
    const Plan *borrowed; /* if set, it is followed without question */
    Real *cells;
    size_t capacity;
    Real *inverse; /* by rows, or NULL: see solver_use_inverse */
} Solver;

typedef struct Series {
    const Tape *tape;
    Precision prec;
    size_t max_order;
    size_t width;       /* of a row of coefficients: the state, then what is tracked */
    Real *values;       /* of order 0, by slot. The caller sets the state and the branches. */
    Real *coefficients; /* a row for each order */
    Real *guards;       /* their coefficients of orders 1 and 2, by turns */
    Solver solver;      /* of K, after series_evaluate */
    bool (*factor)(Solver *solver, const struct Series *series); /* solver_factor, by default */
    Real *terms; /* of the order under way, by slot */
    Real *weights;
    Real *left; /* the products' operands, a row for each order */
    Real *right;
    bool unproved; /* in Arb: the radii above order 0 mean nothing */
    /* Doubles run the orders above 0 by one of these, and have no weights or operands here. */
    struct Dense *dense;
    struct Bundles *bundles;
    struct RoughSums *rough_sums; /* for enclosures in doubles, by group of products */
} Series;

void solver_init(Solver *solver, const Entries *matrix, size_t size, size_t constraints);
void solver_clear(Solver *solver);
/* Solves by the inverse from now on, if the matrix is small and not diagonal. Substitution would
 * widen an enclosure at each of its links, where the inverse does so once. */
void solver_use_inverse(Solver *solver, Precision prec);
/* Follows another solver's plan from now on, and makes room for its cells. */
void solver_borrow(Solver *solver, const Plan *plan, Precision prec);
/* Makes the plan from rough values of the entries, which it takes over. False if singular. */
bool solver_plan_from(Solver *solver, double *values);
/* Factors the matrix of the values in `series`, with a new plan if need be. False if singular. */
bool solver_factor(Solver *solver, const Series *series);
/* Overwrites `right_side`. Redundant constraints get zeros. */
void solver_solve(const Solver *solver, Real *out, Real *right_side, Precision prec);

void series_init(Series *series, const Tape *tape, size_t max_order, Precision prec);
void series_clear(Series *series);

/* Computes every value from the state. False if K is singular. Values need not be finite. */
bool series_evaluate(Series *series);

/* After series_evaluate: the coefficients up to `order` in s, where time moves by `unit` times s.
 * With `unit` near the length of a step they stay far from overflow, whatever the time scale. */
void series_expand(Series *series, size_t order, const Real *unit);

/* In doubles, and for an even order: how much each part of the state but time has changed at s, and
 * its slope there. */
void series_sum_changes(Real *changes, Real *slopes, const Series *series, size_t order, double s);

static inline Real *series_value(const Series *series, Expr e) {
    return &series->values[series->tape->slot_of[e]];
}

static inline Real *series_row(const Series *series, size_t order) {
    return &series->coefficients[order * series->width];
}

/* Horner's rule on one column of the rows up to `order`. `out` is not `s`. */
static inline void series_sum(Real *out, const Series *series, size_t column, size_t order,
                              const Real *s) {
    real_set(out, series_row(series, order) + column);
    while (order-- > 0) {
        real_mul(out, out, s, series->prec);
        real_add(out, out, series_row(series, order) + column, series->prec);
    }
}

#endif
