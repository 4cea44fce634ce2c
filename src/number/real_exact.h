/* The arithmetic of kernels (see real.h), in closed forms. */
#ifndef CAROM_NUMBER_REAL_EXACT_H
#define CAROM_NUMBER_REAL_EXACT_H

#include "number/quartic.h"

typedef Exact Cell;
typedef const Exact *Real;

enum { REAL_IS_EXACT = true, REAL_IS_PLAIN = false, REAL_IS_ENCLOSURE = false, ARITH_CELLS = 512 };

typedef struct Arith {
    Field field;
    size_t used;
    Cell cells[ARITH_CELLS];
} Arith;

static inline void cell_init(Cell *cell) {
    *cell = EXACT_ZERO;
}

static inline void cell_clear(Cell *cell) {
    exact_clear(cell);
}

/* All-zero bytes are an Arith that needs only its limits set. */
static inline void arith_clear(Arith *A) {
    for (size_t i = 0; i < ARITH_CELLS; i++)
        cell_clear(&A->cells[i]);
    field_clear(&A->field);
}

static inline Real load(const Cell *cell) {
    return cell;
}

static inline void store(Cell *cell, Real x) {
    exact_set(cell, x);
}

static inline bool is_zero(Real x) {
    return exact_is_zero(x);
}

static inline Sign sign_of(Arith *A, Real x) {
    return exact_sign(x, &A->field);
}

#include "number/real_room.h"

static inline Real from_double(Arith *A, double x) {
    static const Exact common[] = {{{-1, 1}, NULL}, {{0, 1}, NULL}, {{1, 1}, NULL}};
    if (x == -1 || x == 0 || x == 1)
        return &common[(int)x + 1];
    Cell *out = fresh(A);
    exact_set_double(out, x);
    return out;
}

static inline Real from_exact(Arith *A, const Exact *x) {
    (void)A;
    return x;
}

static inline Real neg(Arith *A, Real x) {
    if (exact_is_lost(x) || is_zero(x))
        return x;
    Cell *out = fresh(A);
    exact_neg(out, x);
    return out;
}

/* Deep in a run nearly every operand is lost or 0, so those are settled without a call. */
static inline Real add(Arith *A, Real a, Real b) {
    if (exact_is_lost(a) || is_zero(b))
        return a;
    if (exact_is_lost(b) || is_zero(a))
        return b;
    Cell *out = fresh(A);
    exact_add(out, a, b, &A->field);
    return out;
}

static inline Real sub(Arith *A, Real a, Real b) {
    if (exact_is_lost(a) || is_zero(b))
        return a;
    if (exact_is_lost(b))
        return b;
    Cell *out = fresh(A);
    exact_sub(out, a, b, &A->field);
    return out;
}

static inline Real mul(Arith *A, Real a, Real b) {
    if (is_zero(a) || is_zero(b))
        return is_zero(a) ? a : b;
    if (exact_is_lost(a) || exact_is_lost(b))
        return exact_is_lost(a) ? a : b;
    Cell *out = fresh(A);
    exact_mul(out, a, b, &A->field);
    return out;
}

static inline Real over(Arith *A, Real a, Real b) {
    if (exact_is_lost(a) || is_zero(a))
        return a;
    Cell *out = fresh(A);
    exact_div(out, a, b, &A->field);
    return out;
}

static inline Real root(Arith *A, Real x) {
    if (exact_is_lost(x))
        return x;
    Cell *out = fresh(A);
    exact_sqrt(out, x, &A->field);
    return out;
}

static inline Real descent(Arith *A, const Real *f, Side side) {
    const Exact views[] = {*f[0], *f[1], *f[2], *f[3], *f[4]};
    Cell *out = fresh(A);
    quartic_descent(out, views, side, &A->field);
    return out;
}

#include "number/real.h"

#endif
