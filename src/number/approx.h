/* Doubles with a rigorous error bound. docs/proofs.md derives each bound.
 *
 * An Approx stands for a real number within `rad` of `mid`. After an overflow a field is infinite
 * or NaN; every test here is written so that it then answers "unknown". */
#ifndef CAROM_NUMBER_APPROX_H
#define CAROM_NUMBER_APPROX_H

#include "number/exact.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if defined(__FAST_MATH__) || FLT_EVAL_METHOD != 0 || DBL_MANT_DIG != 53
#error "The error bounds need IEEE 754 doubles, with each operation rounded once."
#endif

typedef struct Approx {
    double mid, rad;
} Approx;

#define APPROX_UNKNOWN ((Approx){0, INFINITY})

/* Rounding to nearest moves a result by at most this share of the rounded value. */
#define APPROX_UNIT 0x1p-53
/* Covers all that underflow can lose. Its square is still a normal number, which is fast. */
#define APPROX_TINY 0x1p-500

/* `spread` bounds the operands' part of the error, but for the roundings in computing it. Those and
 * the three here are at most 12, each a factor of at least 1 - UNIT, which 1 + 16 UNIT outweighs.
 */
static inline Approx approx_rounded(double mid, double spread) {
    return (Approx){mid, (spread + APPROX_UNIT * fabs(mid) + APPROX_TINY) * (1 + 0x1p-49)};
}

static inline Approx approx_add(Approx a, Approx b) {
    return approx_rounded(a.mid + b.mid, a.rad + b.rad);
}

static inline Approx approx_neg(Approx x) {
    return (Approx){-x.mid, x.rad};
}

static inline Approx approx_sub(Approx a, Approx b) {
    return approx_rounded(a.mid - b.mid, a.rad + b.rad);
}

static inline Approx approx_mul(Approx a, Approx b) {
    return approx_rounded(a.mid * b.mid, fabs(a.mid) * b.rad + a.rad * (fabs(b.mid) + b.rad));
}

static inline Approx approx_div(Approx a, Approx b) {
    double least = fabs(b.mid) - b.rad;
    if (!(least > 0))
        return APPROX_UNKNOWN;
    double mid = a.mid / b.mid;
    return approx_rounded(mid, (a.rad + (fabs(mid) + APPROX_TINY) * b.rad + APPROX_TINY) / least);
}

static inline Approx approx_dot(const Approx *a, const Approx *b, size_t count) {
    Approx sum = approx_mul(a[0], b[0]);
    for (size_t k = 1; k < count; k++)
        sum = approx_add(sum, approx_mul(a[k], b[k]));
    return sum;
}

/* For a number that is known not to be negative. */
static inline Approx approx_sqrt(Approx x) {
    if (!(x.mid > x.rad))
        return approx_rounded(0, sqrt(fabs(x.mid) + x.rad));
    double mid = sqrt(x.mid);
    return approx_rounded(mid, x.rad / mid);
}

/* Never zero: that takes a closed form. */
static inline Sign approx_sign(Approx x) {
    if (x.mid > x.rad)
        return SIGN_POSITIVE;
    return -x.mid > x.rad ? SIGN_NEGATIVE : SIGN_UNKNOWN;
}

/* A double, or infinity, that is not below the number. Never NaN. */
static inline double approx_upper(Approx x) {
    double end = x.mid + x.rad;
    end += 4 * APPROX_UNIT * fabs(end) + APPROX_TINY;
    return isnan(end) ? INFINITY : end;
}

static inline double approx_lower(Approx x) {
    return -approx_upper(approx_neg(x));
}

/* Stands for any number from `low` to `high`. */
static inline Approx approx_between(double low, double high) {
    double mid = low / 2 + high / 2;
    return isfinite(mid) ? approx_rounded(mid, high - mid > mid - low ? high - mid : mid - low)
                         : APPROX_UNKNOWN;
}

/* 2^exponent, for one from -1022 to 1023. */
static inline double double_power(slong exponent) {
    uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* Not below x*2^shift. Outside 2^-900 to 2^900 it is the first of those, or infinite. */
static inline double double_from_mag(const mag_t x, slong shift) {
    enum { SAFE_EXPONENT = 900 };
    if (mag_is_special(x) || COEFF_IS_MPZ(MAG_EXP(x)))
        return mag_is_zero(x)
                   ? 0
                   : (mag_is_inf(x) || fmpz_sgn(MAG_EXPREF(x)) > 0 ? INFINITY
                                                                   : double_power(-SAFE_EXPONENT));
    slong exponent = MAG_EXP(x) + shift;
    if (exponent > SAFE_EXPONENT || exponent < -SAFE_EXPONENT)
        return exponent > 0 ? INFINITY : double_power(-SAFE_EXPONENT);
    return (double)(slong)MAG_MAN(x) * double_power(exponent - MAG_BITS);
}

Approx approx_from_arb(const arb_t x);
Approx approx_from_exact(const Exact *x);

#endif
