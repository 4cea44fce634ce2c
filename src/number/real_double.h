/* The arithmetic of kernels (see real.h), in plain doubles. */
#ifndef CAROM_NUMBER_REAL_DOUBLE_H
#define CAROM_NUMBER_REAL_DOUBLE_H

#include "number/quartic.h"

#include <float.h>
#include <math.h>

typedef double Cell;
typedef double Real;

enum { REAL_IS_EXACT = false, REAL_IS_PLAIN = true, REAL_IS_ENCLOSURE = false, ARITH_CELLS = 64 };

typedef struct Arith {
    slong prec; /* 53 */
    size_t used;
    Cell cells[ARITH_CELLS];
} Arith;

static inline void cell_init(Cell *cell) {
    *cell = 0;
}

static inline void cell_clear(IGNORED Cell *cell) {}

static inline void arith_clear(IGNORED Arith *A) {}

static inline Real load(const Cell *cell) {
    return *cell;
}

static inline void store(Cell *cell, Real x) {
    *cell = x;
}

static inline Cell *fresh(Arith *A) {
    return &A->cells[A->used++ % ARITH_CELLS];
}

static inline Real copy(IGNORED Arith *A, Real x) {
    return x;
}

static inline Real from_double(IGNORED Arith *A, double x) {
    return x;
}

/* The midpoint, or NaN. */
static inline Real from_arb(IGNORED Arith *A, const arb_t x) {
    return arb_is_finite(x) ? arf_get_d(arb_midref(x), ARF_RND_NEAR) : NAN;
}

static inline void to_arb(arb_t out, Real x) {
    arb_set_d(out, x);
}

static inline double to_double(Real x) {
    return x;
}

static inline Real neg(IGNORED Arith *A, Real x) {
    return -x;
}

static inline Real add(IGNORED Arith *A, Real a, Real b) {
    return a + b;
}

static inline Real sub(IGNORED Arith *A, Real a, Real b) {
    return a - b;
}

static inline Real mul(IGNORED Arith *A, Real a, Real b) {
    return a * b;
}

static inline Real over(IGNORED Arith *A, Real a, Real b) {
    return a / b;
}

static inline Real root(IGNORED Arith *A, Real x) {
    return x > 0 ? sqrt(x) : 0;
}

static inline bool is_zero(Real x) {
    return x == 0;
}

static inline Sign sign_of(IGNORED Arith *A, Real x) {
    return isfinite(x) ? (Sign)((x > 0) - (x < 0)) : SIGN_UNKNOWN;
}

#include "number/real_plain.h"

#endif
