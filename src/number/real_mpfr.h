/* The arithmetic of kernels (see real.h), in MPFR's floats. Each result is rounded to the
 * precision; a double is taken as it is. */
#ifndef CAROM_NUMBER_REAL_MPFR_H
#define CAROM_NUMBER_REAL_MPFR_H

#include "number/quartic.h"

#include <float.h>

typedef __mpfr_struct Cell;
typedef mpfr_srcptr Real;

enum { REAL_IS_EXACT = false, REAL_IS_PLAIN = true, REAL_IS_ENCLOSURE = false, ARITH_CELLS = 1024 };

typedef struct Arith {
    slong prec;
    size_t used;
    size_t ready; /* the cells that have been initialised */
    Cell cells[ARITH_CELLS];
} Arith;

static inline void cell_init(Cell *cell) {
    mpfr_init2(cell, MPFR_PREC_MIN);
    mpfr_set_zero(cell, 1);
}

static inline void cell_clear(Cell *cell) {
    mpfr_clear(cell);
}

static inline void arith_clear(Arith *A) {
    for (size_t i = 0; i < A->ready; i++)
        cell_clear(&A->cells[i]);
}

static inline Real load(const Cell *cell) {
    return cell;
}

static inline void store(Cell *cell, Real x) {
    if (cell != x)
        mpfr_set_prec(cell, mpfr_get_prec(x));
    mpfr_set(cell, x, MPFR_RNDN);
}

static inline Cell *fresh(Arith *A) {
    if (A->used >= ARITH_CELLS)
        abort();
    if (A->used == A->ready)
        cell_init(&A->cells[A->ready++]);
    mpfr_set_prec(&A->cells[A->used], A->prec);
    return &A->cells[A->used++];
}

static inline Real copy(Arith *A, Real x) {
    Cell *out = fresh(A);
    store(out, x);
    return out;
}

static inline Real from_double(Arith *A, double x) {
    Cell *out = fresh(A);
    mpfr_set_prec(out, DBL_MANT_DIG);
    mpfr_set_d(out, x, MPFR_RNDN);
    return out;
}

/* The midpoint, or NaN. */
static inline Real from_arb(Arith *A, const arb_t x) {
    Cell *out = fresh(A);
    if (arb_is_finite(x))
        arf_get_mpfr(out, arb_midref(x), MPFR_RNDN);
    return out;
}

static inline void to_arb(arb_t out, Real x) {
    arf_set_mpfr(arb_midref(out), x);
    mag_zero(arb_radref(out));
}

static inline double to_double(Real x) {
    return mpfr_get_d(x, MPFR_RNDN);
}

static inline Real rounded(Arith *A,
                           int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), Real a,
                           Real b) {
    Cell *out = fresh(A);
    operation(out, a, b, MPFR_RNDN);
    return out;
}

static inline Real neg(Arith *A, Real x) {
    Cell *out = fresh(A);
    mpfr_neg(out, x, MPFR_RNDN);
    return out;
}

static inline Real add(Arith *A, Real a, Real b) {
    return rounded(A, mpfr_add, a, b);
}

static inline Real sub(Arith *A, Real a, Real b) {
    return rounded(A, mpfr_sub, a, b);
}

static inline Real mul(Arith *A, Real a, Real b) {
    return rounded(A, mpfr_mul, a, b);
}

static inline Real over(Arith *A, Real a, Real b) {
    return rounded(A, mpfr_div, a, b);
}

static inline Sign sign_of(IGNORED Arith *A, Real x) {
    if (!mpfr_number_p(x))
        return SIGN_UNKNOWN;
    return mpfr_zero_p(x) ? SIGN_ZERO : (mpfr_signbit(x) ? SIGN_NEGATIVE : SIGN_POSITIVE);
}

static inline bool is_zero(Real x) {
    return mpfr_zero_p(x);
}

static inline Real root(Arith *A, Real x) {
    if (sign_of(A, x) != SIGN_POSITIVE)
        return from_double(A, 0);
    Cell *out = fresh(A);
    mpfr_sqrt(out, x, MPFR_RNDN);
    return out;
}

#include "number/real_plain.h"

#endif
