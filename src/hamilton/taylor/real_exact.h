/* The arithmetic of closed forms, for code that is written once: see series.h.
 *
 * A lost value stands for any real number, so a result that is not lost holds whatever the lost
 * inputs are, wherever the formulas are defined. */
#ifndef CAROM_HAMILTON_REAL_EXACT_H
#define CAROM_HAMILTON_REAL_EXACT_H

#include "formula/apply.h"

#define REAL_NAME(name) name##_exact
#define UNUSED __attribute__((unused))

typedef Exact Real;
typedef Field *Precision;

static inline Real real_new(UNUSED Precision field) {
    return EXACT_ZERO;
}

#define real_clear exact_clear
#define real_set exact_set
#define real_set_si exact_set_si
#define real_neg exact_neg
#define real_add exact_add
#define real_sub exact_sub
#define real_mul exact_mul

static inline void real_set_exact(Real *out, const Exact *x, UNUSED Precision field) {
    exact_set(out, x);
}

/* Closed forms follow a plan of elimination that another arithmetic made. */
static inline double real_estimate(UNUSED const Real *x) {
    return 0;
}

static inline bool real_is_finite(UNUSED const Real *x) {
    return true;
}

static inline void real_call(Real *out, FormulaKind kind, const Real *a, const Real *b,
                             Precision field) {
    if (exact_is_lost(a) || exact_is_lost(b) || !formula_apply(out, kind, a, b, field, NULL))
        exact_clear(out);
}

static inline void real_inv(Real *out, const Real *x, Precision field) {
    real_call(out, FORMULA_DIV, &EXACT_SMALL(1), x, field);
}

static inline void real_div(Real *out, const Real *a, const Real *b, Precision field) {
    EXACT_LOCAL(inverse);
    real_inv(&inverse, b, field);
    exact_mul(out, a, &inverse, field);
}

static inline void real_addmul(Real *out, const Real *a, const Real *b, Precision field) {
    EXACT_LOCAL(product);
    exact_mul(&product, a, b, field);
    exact_add(out, out, &product, field);
}

static inline void real_submul(Real *out, const Real *a, const Real *b, Precision field) {
    EXACT_LOCAL(product);
    exact_mul(&product, a, b, field);
    exact_sub(out, out, &product, field);
}

static inline void real_mul_si(Real *out, const Real *x, slong n, Precision field) {
    exact_mul(out, x, &EXACT_SMALL(n), field);
}

static inline void real_div_si(Real *out, const Real *x, slong n, Precision field) {
    exact_div(out, x, &EXACT_SMALL(n), field);
}

/* The sum of a[j a_step] b[j b_step] over j < length. */
static inline void real_dot(Real *out, const Real *a, slong a_step, const Real *b, slong b_step,
                            slong length, Precision field) {
    exact_set_si(out, 0);
    for (slong j = 0; j < length; j++)
        real_addmul(out, a + j * a_step, b + j * b_step, field);
}

#endif
