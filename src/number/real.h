/* The arithmetic that kernels are written in, and vectors over it.
 *
 * A physical formula is written once, and compiled once for each arithmetic. A source file chooses
 * by including one of real_approx.h, real_arb.h and real_exact.h; or real_double.h or real_mpfr.h,
 * which are "plain": they round, and keep no account of it. Each defines:
 *
 *   Cell    a stored number, with cell_init, cell_clear, load and store;
 *   Real    a value in a formula, passed and returned by value;
 *   Arith   the precision or limits, and the room that intermediate values live in;
 *   from_double, from_exact, neg, add, sub, mul, over, root;
 *   descent, a root of a quartic (see quartic.h);
 *   sign_of, which may answer "unknown", and is_zero, which is true only of an evident zero.
 *
 * `over` takes a divisor that is truly not zero, and `root` a number that is truly not negative.
 * A Real lasts until its room is given back, by lowering `used`. It may be a mere view of a cell
 * that it was computed from, so a kernel computes all its results before it stores any, and passes
 * each through `copy` if another of them overwrites a cell that it could be a view of. */
#ifndef CAROM_NUMBER_REAL_H
#define CAROM_NUMBER_REAL_H

#include "base/space.h"

#include <assert.h>

static inline Real square(Arith *A, Real x) {
    return mul(A, x, x);
}

static inline Real twice(Arith *A, Real x) {
    return add(A, x, x);
}

static inline Real half(Arith *A, Real x) {
    return mul(A, from_double(A, 0.5), x);
}

/* Coordinates past `dimension` are never read. */
typedef struct Vector {
    int dimension;
    Real at[MAX_DIMENSION];
} Vector;

static inline Vector vector_load(const Cell *cells, int dimension) {
    assert(dimension >= 2 && dimension <= MAX_DIMENSION);
    Vector out = {.dimension = dimension};
    for (int k = 0; k < dimension; k++)
        out.at[k] = load(&cells[k]);
    return out;
}

static inline void vector_store(Cell *cells, Vector x) {
    for (int k = 0; k < x.dimension; k++)
        store(&cells[k], x.at[k]);
}

static inline Vector vector_sub(Arith *A, Vector a, Vector b) {
    for (int k = 0; k < a.dimension; k++)
        a.at[k] = sub(A, a.at[k], b.at[k]);
    return a;
}

static inline Vector vector_neg(Arith *A, Vector x) {
    for (int k = 0; k < x.dimension; k++)
        x.at[k] = neg(A, x.at[k]);
    return x;
}

static inline Vector vector_scale(Arith *A, Real factor, Vector x) {
    for (int k = 0; k < x.dimension; k++)
        x.at[k] = mul(A, factor, x.at[k]);
    return x;
}

/* a + factor*b */
static inline Vector vector_addmul(Arith *A, Vector a, Real factor, Vector b) {
    for (int k = 0; k < a.dimension; k++)
        a.at[k] = add(A, a.at[k], mul(A, factor, b.at[k]));
    return a;
}

static inline Real dot(Arith *A, Vector a, Vector b) {
    Real sum = mul(A, a.at[0], b.at[0]);
    for (int k = 1; k < a.dimension; k++)
        sum = add(A, sum, mul(A, a.at[k], b.at[k]));
    return sum;
}

/* c[0] + c[1]*s + ... + c[4]*s^4 */
typedef struct Quartic {
    Real c[5];
} Quartic;

/* A component of the cross product. All are zero if a and b are parallel. */
static inline Real wedge(Arith *A, Vector a, Vector b, int i, int j) {
    return sub(A, mul(A, a.at[i], b.at[j]), mul(A, a.at[j], b.at[i]));
}

/* For vectors of space. */
static inline Vector cross(Arith *A, Vector a, Vector b) {
    return (Vector){3, {wedge(A, a, b, 1, 2), wedge(A, a, b, 2, 0), wedge(A, a, b, 0, 1)}};
}

/* The one axis along which x is not evidently zero, or -1. */
static inline int sole_axis(Vector x) {
    int axis = -1;
    for (int k = 0; k < x.dimension; k++) {
        if (is_zero(x.at[k]))
            continue;
        if (axis >= 0)
            return -1;
        axis = k;
    }
    return axis;
}

#endif
