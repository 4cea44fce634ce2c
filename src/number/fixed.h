/* Numbers with a fixed point: a sign, one whole limb, and `fraction` limbs after the point. They
 * have no exponents to align and no radii to carry, so at a few limbs they cost a fraction of what
 * Arb's do. Their user bounds the errors.
 *
 * An "ulp" is one unit in the last limb. Sums are exact, and all else is cut towards zero by less
 * than an ulp. Every result must be below 2^64. Outputs may be the same as inputs. */
#ifndef CAROM_NUMBER_FIXED_H
#define CAROM_NUMBER_FIXED_H

#include "number/approx.h"

typedef struct Fixed {
    mp_limb_t *limbs;
    bool negative;
} Fixed;

/* Room for some numbers. All zero is one with none. */
typedef struct Bench {
    mp_size_t fraction;
    mp_limb_t *limbs, *unused, *scratch;
    size_t capacity;
    mpz_t quotient;
} Bench;

/* Gives up all its numbers, and makes room for `count` new ones. */
void bench_reset(Bench *bench, mp_size_t fraction, size_t count);
void bench_clear(Bench *bench);

/* Its value is undefined. */
static inline Fixed fixed_new(Bench *bench) {
    Fixed x = {bench->unused, false};
    bench->unused += bench->fraction + 1;
    return x;
}

/* Sets it to x/2^scale. False unless that is below 2^most, which is at most 2^64. */
bool fixed_load(Fixed *out, const Bench *bench, const arf_t x, slong scale, slong most);
/* x*2^scale, exactly, give or take `radius` ulps. */
void fixed_store(arb_t out, const Bench *bench, Fixed x, double radius, slong scale);

/* Not below radius/2^scale, in ulps. It may be infinite. */
static inline double fixed_ulps(const Bench *bench, const mag_t radius, slong scale) {
    return double_from_mag(radius, FLINT_BITS * bench->fraction - scale);
}

/* Within 2^-51 of x, relatively, and 2^-63 more. */
static inline double fixed_guess(const Bench *bench, Fixed x) {
    const mp_limb_t *top = x.limbs + bench->fraction;
    double size = (double)top[0] + 0x1p-63 * (double)(slong)(top[-1] >> 1);
    return x.negative ? -size : size;
}

/* It shares the limbs. */
static inline Fixed fixed_neg(Fixed x) {
    return (Fixed){x.limbs, !x.negative};
}

void fixed_add(Fixed *out, const Bench *bench, Fixed a, Fixed b);
void fixed_half(Fixed *out, const Bench *bench, Fixed x);
void fixed_mul(Fixed *out, const Bench *bench, Fixed a, Fixed b);
void fixed_div(Fixed *out, Bench *bench, Fixed a, Fixed b);
/* Of its size. */
void fixed_sqrt(Fixed *out, const Bench *bench, Fixed x);

#endif
