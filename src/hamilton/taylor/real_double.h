/* The arithmetic of hardware doubles, for code that is written once: see series.h. */
#ifndef CAROM_HAMILTON_REAL_DOUBLE_H
#define CAROM_HAMILTON_REAL_DOUBLE_H

#include "formula/formula.h"
#include "number/exact.h"

#include <float.h>
#include <math.h>

#define REAL_NAME(name) name##_double
#define UNUSED __attribute__((unused))

typedef double Real;
typedef slong Precision;
/* Holds the magnitude of any Real, and of its last bit. */
typedef double Size;

static inline Real real_new(UNUSED Precision prec) {
    return 0;
}

static inline void real_clear(UNUSED Real *x) {}

static inline void real_set(Real *out, const Real *x) {
    *out = *x;
}

static inline void real_set_si(Real *out, slong n) {
    *out = (double)n;
}

static inline void real_set_size(Real *out, Size x) {
    *out = x;
}

static inline void real_set_exact(Real *out, const Exact *x, UNUSED Precision prec) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, 2L * DBL_MANT_DIG);
    *out = arb_contains_zero(enclosure) ? 0 : arf_get_d(arb_midref(enclosure), ARF_RND_NEAR);
    arb_clear(enclosure);
}

static inline void real_get_mpfr(mpfr_t out, const Real *x) {
    mpfr_set_d(out, *x, MPFR_RNDN);
}

static inline Size real_get_size(const Real *x) {
    return *x;
}

static inline double real_estimate(const Real *x) {
    return *x;
}

static inline bool real_is_finite(const Real *x) {
    return isfinite(*x);
}

static inline void real_neg(Real *out, const Real *x) {
    *out = -*x;
}

static inline void real_add(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out = *a + *b;
}

static inline void real_sub(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out = *a - *b;
}

static inline void real_mul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out = *a * *b;
}

static inline void real_div(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out = *a / *b;
}

static inline void real_addmul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out += *a * *b;
}

static inline void real_submul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    *out -= *a * *b;
}

static inline void real_mul_si(Real *out, const Real *x, slong n, UNUSED Precision prec) {
    *out = *x * (double)n;
}

static inline void real_div_si(Real *out, const Real *x, slong n, UNUSED Precision prec) {
    *out = *x / (double)n;
}

static inline void real_inv(Real *out, const Real *x, UNUSED Precision prec) {
    *out = 1 / *x;
}

/* The sum of a[j a_step] b[j b_step] over j < length. */
static inline void real_dot(Real *out, const Real *a, slong a_step, const Real *b, slong b_step,
                            slong length, UNUSED Precision prec) {
    double sum = 0;
    for (slong j = 0; j < length; j++)
        sum += a[j * a_step] * b[j * b_step];
    *out = sum;
}

static inline void real_call(Real *out, FormulaKind kind, const Real *a, const Real *b,
                             UNUSED Precision prec) {
    static double (*const functions[])(double) = {
        [FORMULA_SQRT] = sqrt, [FORMULA_CBRT] = cbrt, [FORMULA_SIN] = sin,   [FORMULA_COS] = cos,
        [FORMULA_TAN] = tan,   [FORMULA_ASIN] = asin, [FORMULA_ACOS] = acos, [FORMULA_ATAN] = atan,
        [FORMULA_SINH] = sinh, [FORMULA_COSH] = cosh, [FORMULA_TANH] = tanh, [FORMULA_EXP] = exp,
        [FORMULA_LOG] = log};
    if (kind == FORMULA_POW || kind == FORMULA_ATAN2)
        *out = kind == FORMULA_POW ? pow(*a, *b) : atan2(*a, *b);
    else
        *out = functions[kind](*a);
}

#endif
