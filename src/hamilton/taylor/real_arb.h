/* The arithmetic of Arb's enclosures, for code that is written once: see series.h. */
#ifndef CAROM_HAMILTON_REAL_ARB_H
#define CAROM_HAMILTON_REAL_ARB_H

#include "hamilton/taylor/enclose_call.h"
#include "number/exact.h"

#define REAL_NAME(name) name##_arb
#define UNUSED __attribute__((unused))

typedef arb_struct Real;
typedef slong Precision;

static inline Real real_new(UNUSED Precision prec) {
    Real x;
    arb_init(&x);
    return x;
}

static inline void real_clear(Real *x) {
    arb_clear(x);
}

#define real_set arb_set
#define real_set_si arb_set_si
#define real_set_exact exact_enclose_tightly
#define real_is_finite arb_is_finite
#define real_neg arb_neg
#define real_add arb_add
#define real_sub arb_sub
#define real_mul arb_mul
#define real_div arb_div
#define real_addmul arb_addmul
#define real_submul arb_submul
#define real_mul_si arb_mul_si
#define real_div_si arb_div_si
#define real_inv arb_inv
#define real_call enclose_call

/* What may be zero is no use as a pivot. */
static inline double real_estimate(const Real *x) {
    if (arb_is_finite(x) && arb_contains_zero(x))
        return 0;
    return arf_get_d(arb_midref(x), ARF_RND_NEAR);
}

/* The sum of a[j a_step] b[j b_step] over j < length. */
static inline void real_dot(Real *out, const Real *a, slong a_step, const Real *b, slong b_step,
                            slong length, Precision prec) {
    arb_dot(out, NULL, 0, a, a_step, b, b_step, length, prec);
}

#endif
