/* The arithmetic of kernels (see real.h), in Arb's enclosures. */
#ifndef CAROM_NUMBER_REAL_ARB_H
#define CAROM_NUMBER_REAL_ARB_H

#include "number/quartic.h"

typedef arb_struct Cell;
typedef const arb_struct *Real;

enum { REAL_IS_EXACT = false, REAL_IS_PLAIN = false, REAL_IS_ENCLOSURE = true, ARITH_CELLS = 512 };

typedef struct Arith {
    slong prec;
    size_t used;
    size_t descents; /* how many it has found, which is a measure of work */
    Cell cells[ARITH_CELLS];
} Arith;

static inline void cell_init(Cell *cell) {
    arb_init(cell);
}

static inline void cell_clear(Cell *cell) {
    arb_clear(cell);
}

/* All-zero bytes are an Arith that needs only its limits set. */
static inline void arith_clear(Arith *A) {
    for (size_t i = 0; i < ARITH_CELLS; i++)
        cell_clear(&A->cells[i]);
}

static inline Real load(const Cell *cell) {
    return cell;
}

static inline void store(Cell *cell, Real x) {
    arb_set(cell, x);
}

static inline bool is_zero(Real x) {
    return arb_is_zero(x);
}

static inline Sign sign_of(Arith *A, Real x) {
    (void)A;
    return sign_of_enclosure(x);
}

#include "number/real_room.h"

static inline Real from_double(Arith *A, double x) {
    Cell *out = fresh(A);
    if (x == 0)
        arb_zero(out);
    else if (x == 1)
        arb_one(out);
    else
        arb_set_d(out, x);
    return out;
}

static inline Real from_exact(Arith *A, const Exact *x) {
    Cell *out = fresh(A);
    exact_enclose_tightly(out, x, A->prec);
    return out;
}

static inline Real neg(Arith *A, Real x) {
    Cell *out = fresh(A);
    arb_neg(out, x);
    return out;
}

/* Walls and rows along the axes multiply by 0 and 1, and add 0. Those cost no time and no bits. */
static inline Real add(Arith *A, Real a, Real b) {
    if (is_zero(a) || is_zero(b))
        return is_zero(a) ? b : a;
    Cell *out = fresh(A);
    arb_add(out, a, b, A->prec);
    return out;
}

static inline Real sub(Arith *A, Real a, Real b) {
    if (is_zero(a) || is_zero(b))
        return is_zero(b) ? a : neg(A, b);
    Cell *out = fresh(A);
    arb_sub(out, a, b, A->prec);
    return out;
}

static inline bool is_unit(Real x) {
    const arf_struct *mid = arb_midref(x);
    return ARF_SIZE(mid) == 1 && ARF_EXP(mid) == 1 && ARF_NOPTR_D(mid)[0] == LIMB_TOP &&
           mag_is_zero(arb_radref(x));
}

static inline Real mul(Arith *A, Real a, Real b) {
    if (is_zero(a) || is_zero(b))
        return is_zero(a) ? a : b;
    if (is_unit(a))
        return ARF_SGNBIT(arb_midref(a)) ? neg(A, b) : b;
    Cell *out = fresh(A);
    arb_mul(out, a, b, A->prec);
    return out;
}

static inline Real over(Arith *A, Real a, Real b) {
    if (is_zero(a))
        return a;
    Cell *out = fresh(A);
    arb_div(out, a, b, A->prec);
    return out;
}

static inline Real root(Arith *A, Real x) {
    Cell *out = fresh(A);
    arb_sqrtpos(out, x, A->prec);
    return out;
}

static inline Real descent(Arith *A, const Real *f, Side side) {
    const arb_struct views[] = {*f[0], *f[1], *f[2], *f[3], *f[4]};
    Cell *out = fresh(A);
    quartic_enclose_descent(out, views, side, A->prec);
    A->descents++;
    return out;
}

/* The rest serve quartic_scan.h. This is an exact number that is not above x. */
static inline Real floor_point(Arith *A, Real x) {
    Cell *out = fresh(A);
    arb_get_lbound_arf(arb_midref(out), x, A->prec);
    mag_zero(arb_radref(out));
    return out;
}

/* A number that is not above min(x, 0). */
static inline Real negative_part(Arith *A, Real x) {
    return arb_is_nonnegative(x) ? from_double(A, 0) : floor_point(A, x);
}

static inline slong exponent_of(Real x) {
    const slong huge = 1 << 28;
    slong exponent = arf_abs_bound_lt_2exp_si(arb_midref(x));
    if (!mag_is_special(arb_radref(x)) && fmpz_cmp_si(MAG_EXPREF(arb_radref(x)), exponent) > 0)
        exponent =
            fmpz_fits_si(MAG_EXPREF(arb_radref(x))) ? fmpz_get_si(MAG_EXPREF(arb_radref(x))) : huge;
    return FLINT_MAX(-huge, FLINT_MIN(exponent, huge));
}

static inline Real power_of_two(Arith *A, slong exponent) {
    Cell *out = fresh(A);
    arb_one(out);
    arb_mul_2exp_si(out, out, exponent);
    return out;
}

#include "number/real.h"

#endif
