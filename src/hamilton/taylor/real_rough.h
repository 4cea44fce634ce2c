/* Enclosures in doubles, for code that is written once: see series.h. They do the parts of a proof
 * that need few bits, many times faster than Arb.
 *
 * A rounding to nearest changes a result r by at most 2^-53 |r|, or by 2^-1075 if it underflows. A
 * radius is a sum of products of positive numbers, so after n roundings it is too small by a factor
 * of at most (1 - 2^-53)^n and by n underflows, and `inflate` adds more than both. An overflow
 * leaves a result that is not finite. */
#ifndef CAROM_HAMILTON_REAL_ROUGH_H
#define CAROM_HAMILTON_REAL_ROUGH_H

#include "hamilton/taylor/enclose_call.h"
#include "number/exact.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define REAL_NAME(name) name##_rough
#define UNUSED __attribute__((unused))

typedef struct Real {
    double mid;
    double rad;
} Real;

typedef slong Precision;

static const double ROUNDING = 0x1p-53;
/* Far more than the bound needs. A term that is zero has this radius, and its products must stay
 * normal: Intel's processors take a hundred cycles for a subnormal one. */
static const double UNDERFLOWS = 0x1p-900;

/* For a radius, or a vector of them, that took at most `roundings` operations, fewer than 2^20. */
#define INFLATE(radius, roundings) \
    ((radius) * (1 + (double)((roundings) + 4) * DBL_EPSILON) + UNDERFLOWS)

static inline double inflate(double radius, slong roundings) {
    return INFLATE(radius, roundings);
}

static inline Real real_new(UNUSED Precision prec) {
    return (Real){0, 0};
}

static inline void real_clear(UNUSED Real *x) {}

static inline void real_set(Real *out, const Real *x) {
    *out = *x;
}

/* For n below 2^53. */
static inline void real_set_si(Real *out, slong n) {
    *out = (Real){(double)n, 0};
}

static inline bool real_is_finite(const Real *x) {
    return isfinite(x->mid) && isfinite(x->rad);
}

/* 2^exponent, for a normal double. */
static inline double power_of_two(slong exponent) {
    uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Whether an exponent of Arb's is far from both ends of the range. FLINT holds such a number in
 * place, and any other as a word that is larger. */
static inline bool is_moderate(fmpz exponent) {
    return exponent > -900 && exponent < 900;
}

/* The leading 63 bits are off by less than 2^-62 of the midpoint, and are then rounded once. */
static inline bool real_set_moderate(Real *out, const arb_t x) {
    arf_srcptr mid = arb_midref(x);
    mag_srcptr rad = arb_radref(x);
    if (FLINT_BITS != 64 || arf_is_special(mid) || mag_is_inf(rad) || !is_moderate(ARF_EXP(mid)) ||
        !is_moderate(MAG_EXP(rad)))
        return false;
    mp_limb_t top = 0;
    ARF_GET_TOP_LIMB(top, mid);
    double size = (double)(slong)(top >> 1) * power_of_two(ARF_EXP(mid) - 63);
    double radius = (double)(slong)MAG_MAN(rad) * power_of_two(MAG_EXP(rad) - MAG_BITS);
    *out = (Real){ARF_SGNBIT(mid) ? -size : size, inflate(radius + size * (ROUNDING + 0x1p-61), 2)};
    return true;
}

static inline void real_set_arb(Real *out, const arb_t x) {
    if (real_set_moderate(out, x))
        return;
    double mid = arf_get_d(arb_midref(x), ARF_RND_NEAR);
    bool fits = fmpz_cmp_si(MAG_EXPREF(arb_radref(x)), DBL_MAX_EXP / 2) < 0;
    /* mag_get_d gives an upper bound. */
    double rad = fits ? mag_get_d(arb_radref(x)) : INFINITY;
    *out = (Real){mid, inflate(rad + fabs(mid) * ROUNDING, 2)};
}

/* The midpoint outlives a radius that has overflowed, since unproved runs need nothing else. */
static inline void real_get_arb(arb_t out, const Real *x) {
    arf_set_d(arb_midref(out), isfinite(x->mid) ? x->mid : NAN);
    if (real_is_finite(x))
        mag_set_d(arb_radref(out), x->rad);
    else
        mag_inf(arb_radref(out));
}

static inline void real_set_exact(Real *out, const Exact *x, UNUSED Precision prec) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, 2L * DBL_MANT_DIG);
    real_set_arb(out, enclosure);
    if (arb_is_int(enclosure) && fabs(out->mid) < 1 / DBL_EPSILON)
        out->rad = 0;
    arb_clear(enclosure);
}

static inline double real_estimate(const Real *x) {
    return real_is_finite(x) && fabs(x->mid) <= x->rad ? 0 : x->mid;
}

static inline void real_neg(Real *out, const Real *x) {
    *out = (Real){-x->mid, x->rad};
}

static inline void real_add(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    double mid = a->mid + b->mid;
    *out = (Real){mid, inflate(a->rad + b->rad + fabs(mid) * ROUNDING, 3)};
}

/* What the radii add to a product, in four operations. */
static inline double product_radius(const Real *a, const Real *b) {
    return fabs(a->mid) * b->rad + a->rad * (fabs(b->mid) + b->rad);
}

static inline void real_mul(Real *out, const Real *a, const Real *b, UNUSED Precision prec) {
    double mid = a->mid * b->mid;
    *out = (Real){mid, inflate(product_radius(a, b) + fabs(mid) * ROUNDING, 6)};
}

static inline void real_submul(Real *out, const Real *a, const Real *b, Precision prec) {
    Real product;
    real_mul(&product, a, b, prec);
    real_neg(&product, &product);
    real_add(out, out, &product, prec);
}

static inline void real_mul_si(Real *out, const Real *x, slong n, Precision prec) {
    real_mul(out, x, &(Real){(double)n, 0}, prec);
}

static inline void real_div_si(Real *out, const Real *x, slong n, UNUSED Precision prec) {
    double mid = x->mid / (double)n;
    *out = (Real){mid, inflate(x->rad / fabs((double)n) + fabs(mid) * ROUNDING, 3)};
}

/* |1/x - 1/m| <= r/(|m| (|m| - r)). The ratio comes first, so that no underflow is magnified. */
static inline void real_inv(Real *out, const Real *x, UNUSED Precision prec) {
    double gap = fabs(x->mid) - x->rad;
    double mid = 1 / x->mid;
    double ratio = gap > 0 ? inflate(x->rad / gap, 2) : INFINITY;
    *out = (Real){mid, inflate((ratio + ROUNDING) * inflate(fabs(mid), 1), 2)};
}

static inline void real_call(Real *out, FormulaKind kind, const Real *a, const Real *b,
                             UNUSED Precision prec) {
    arb_ptr parts = _arb_vec_init(3);
    real_get_arb(&parts[1], a);
    real_get_arb(&parts[2], b);
    enclose_call(&parts[0], kind, &parts[1], &parts[2], DBL_MANT_DIG + 8);
    real_set_arb(out, &parts[0]);
    _arb_vec_clear(parts, 3);
}

/* A sum of products under way. With n terms, the midpoint is off by less than 2 n 2^-53 times the
 * sum of their sizes. */
typedef struct Tally {
    double mid;
    double rad;
    double size;
} Tally;

static inline void tally_add(Tally *tally, const Real *a, const Real *b) {
    double product = a->mid * b->mid;
    tally->mid += product;
    tally->rad += product_radius(a, b);
    tally->size += fabs(product);
}

static inline Real tally_total(Tally tally, slong terms) {
    return (Real){tally.mid,
                  inflate(tally.rad + tally.size * (double)terms * DBL_EPSILON, 6 * terms + 3)};
}

/* The sum of a[j a_step] b[j b_step] over j < length. */
static inline void real_dot(Real *out, const Real *a, slong a_step, const Real *b, slong b_step,
                            slong length, UNUSED Precision prec) {
    Tally tally = {0, 0, 0};
    for (slong j = 0; j < length; j++)
        tally_add(&tally, a + j * a_step, b + j * b_step);
    *out = tally_total(tally, length);
}

#endif
