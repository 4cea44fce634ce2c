/* The arithmetic of MPFR's floats, for code that is written once: see series.h. */
#ifndef CAROM_HAMILTON_REAL_MPFR_H
#define CAROM_HAMILTON_REAL_MPFR_H

#include "formula/formula.h"
#include "number/exact.h"

#include <float.h>
#include <math.h>

#define REAL_NAME(name) name##_mpfr
#define UNUSED __attribute__((unused))

typedef __mpfr_struct Real;
typedef slong Precision;
/* Holds the magnitude of any Real of interest, and of its last bit. */
typedef long double Size;

static inline Real real_new(Precision prec) {
    Real x;
    mpfr_init2(&x, prec);
    mpfr_set_zero(&x, 1);
    return x;
}

static inline void real_clear(Real *x) {
    mpfr_clear(x);
}

static inline void real_set(Real *out, const Real *x) {
    mpfr_set(out, x, MPFR_RNDN);
}

static inline void real_set_si(Real *out, slong n) {
    mpfr_set_si(out, n, MPFR_RNDN);
}

static inline void real_set_size(Real *out, Size x) {
    mpfr_set_ld(out, x, MPFR_RNDN);
}

static inline void real_set_exact(Real *out, const Exact *x, Precision prec) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, prec + 32);
    if (arb_contains_zero(enclosure))
        arb_zero(enclosure);
    arf_get_mpfr(out, arb_midref(enclosure), MPFR_RNDN);
    arb_clear(enclosure);
}

static inline void real_get_mpfr(mpfr_t out, const Real *x) {
    mpfr_set(out, x, MPFR_RNDN);
}

static inline Size real_get_size(const Real *x) {
    return mpfr_get_ld(x, MPFR_RNDN);
}

static inline double real_estimate(const Real *x) {
    return mpfr_get_d(x, MPFR_RNDN);
}

static inline bool real_is_finite(const Real *x) {
    return mpfr_number_p(x);
}

static inline void real_neg(Real *out, const Real *x) {
    mpfr_neg(out, x, MPFR_RNDN);
}

static inline void real_add(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_add(out, a, b, MPFR_RNDN);
}

static inline void real_sub(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_sub(out, a, b, MPFR_RNDN);
}

static inline void real_mul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_mul(out, a, b, MPFR_RNDN);
}

static inline void real_div(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_div(out, a, b, MPFR_RNDN);
}

static inline void real_addmul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_fma(out, a, b, out, MPFR_RNDN);
}

static inline void real_submul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    mpfr_fms(out, a, b, out, MPFR_RNDN);
    real_neg(out, out);
}

static inline void real_mul_si(Real *out, const Real *x, slong n, UNUSED Precision prec) {
    mpfr_mul_si(out, x, n, MPFR_RNDN);
}

static inline void real_div_si(Real *out, const Real *x, slong n, UNUSED Precision prec) {
    mpfr_div_si(out, x, n, MPFR_RNDN);
}

static inline void real_inv(Real *out, const Real *x, UNUSED Precision prec) {
    mpfr_ui_div(out, 1, x, MPFR_RNDN);
}

/* The sum of a[j a_step] b[j b_step] over j < length. */
static inline void real_dot(Real *out, const Real *a, slong a_step, const Real *b, slong b_step,
                            slong length, Precision prec) {
    SCOPED(real_clear) Real product = real_new(prec);
    mpfr_set_zero(out, 1);
    for (slong j = 0; j < length; j++) {
        mpfr_mul(&product, a + j * a_step, b + j * b_step, MPFR_RNDN);
        mpfr_add(out, out, &product, MPFR_RNDN);
    }
}

static inline void real_call(Real *out, FormulaKind kind, const Real *a, const Real *b,
                             UNUSED Precision prec) {
    static int (*const functions[])(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = {
        [FORMULA_SQRT] = mpfr_sqrt, [FORMULA_CBRT] = mpfr_cbrt, [FORMULA_SIN] = mpfr_sin,
        [FORMULA_COS] = mpfr_cos,   [FORMULA_TAN] = mpfr_tan,   [FORMULA_ASIN] = mpfr_asin,
        [FORMULA_ACOS] = mpfr_acos, [FORMULA_ATAN] = mpfr_atan, [FORMULA_SINH] = mpfr_sinh,
        [FORMULA_COSH] = mpfr_cosh, [FORMULA_TANH] = mpfr_tanh, [FORMULA_EXP] = mpfr_exp,
        [FORMULA_LOG] = mpfr_log};
    if (kind == FORMULA_POW || kind == FORMULA_ATAN2)
        (kind == FORMULA_POW ? mpfr_pow : mpfr_atan2)(out, a, b, MPFR_RNDN);
    else
        functions[kind](out, a, MPFR_RNDN);
}

#endif
