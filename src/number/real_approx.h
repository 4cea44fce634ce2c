/* The arithmetic of kernels (see real.h), in doubles with error bounds. */
#ifndef CAROM_NUMBER_REAL_APPROX_H
#define CAROM_NUMBER_REAL_APPROX_H

#include "number/approx.h"
#include "number/quartic.h"

typedef Approx Cell;
typedef Approx Real;
typedef struct Arith {
    size_t used; /* unused: values need no room */
} Arith;

enum { REAL_IS_EXACT = false, REAL_IS_PLAIN = false, REAL_IS_ENCLOSURE = false };

static inline void cell_init(Cell *cell) {
    *cell = (Approx){0, 0};
}

static inline void cell_clear(IGNORED Cell *cell) {}

static inline Real load(const Cell *cell) {
    return *cell;
}

static inline void store(Cell *cell, Real x) {
    *cell = x;
}

static inline Real copy(IGNORED Arith *A, Real x) {
    return x;
}

static inline Real from_double(IGNORED Arith *A, double x) {
    return (Approx){x, 0};
}

static inline Real from_exact(IGNORED Arith *A, const Exact *x) {
    return approx_from_exact(x);
}

static inline Real neg(IGNORED Arith *A, Real x) {
    return approx_neg(x);
}

static inline Real add(IGNORED Arith *A, Real a, Real b) {
    return approx_add(a, b);
}

static inline Real sub(IGNORED Arith *A, Real a, Real b) {
    return approx_sub(a, b);
}

static inline Real mul(IGNORED Arith *A, Real a, Real b) {
    return approx_mul(a, b);
}

static inline Real over(IGNORED Arith *A, Real a, Real b) {
    return approx_div(a, b);
}

static inline Real root(IGNORED Arith *A, Real x) {
    return approx_sqrt(x);
}

static inline bool is_zero(IGNORED Real x) {
    return false;
}

static inline Sign sign_of(IGNORED Arith *A, Real x) {
    return approx_sign(x);
}

/* Times of meetings come to the filter from finer forms. */
static inline Real descent(IGNORED Arith *A, IGNORED const Real *f, IGNORED Side side) {
    return APPROX_UNKNOWN;
}

/* The rest serve quartic_scan.h. This is a number that is not above min(x, 0). */
static inline Real negative_part(IGNORED Arith *A, Real x) {
    return approx_sign(x) == SIGN_POSITIVE ? (Approx){0, 0} : (Approx){fmin(0, approx_lower(x)), 0};
}

/* An exact number that is not above x. */
static inline Real floor_point(IGNORED Arith *A, Real x) {
    return (Approx){approx_lower(x), 0};
}

static inline slong exponent_of(Real x) {
    double size = fabs(x.mid) + x.rad;
    return size > DBL_MIN ? ilogb(fmin(size, DBL_MAX)) : DBL_MIN_EXP;
}

static inline Real power_of_two(IGNORED Arith *A, slong exponent) {
    return (Approx){ldexp(1, (int)exponent), 0};
}

#include "number/real.h"

#endif
