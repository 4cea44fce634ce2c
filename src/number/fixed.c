#include "number/fixed.h"

_Static_assert(FLINT_BITS == 64 && GMP_NUMB_BITS == 64, "a limb must have 64 bits");

void bench_reset(Bench *bench, mp_size_t fraction, size_t count) {
    size_t size = (size_t)fraction + 1;
    if (!bench->limbs)
        mpz_init(bench->quotient);
    if ((count + 2) * size > bench->capacity) {
        bench->capacity = (count + 2) * size;
        bench->limbs = memory_resize(bench->limbs, bench->capacity, sizeof(mp_limb_t));
    }
    bench->fraction = fraction;
    bench->scratch = bench->limbs;
    bench->unused = bench->limbs + 2 * size;
}

void bench_clear(Bench *bench) {
    if (bench->limbs)
        mpz_clear(bench->quotient);
    free(bench->limbs);
}

/* Sets `out` to `count` limbs, moved up by `offset` limbs or down by its size. */
static void place(Fixed *out, const Bench *bench, const mp_limb_t *limbs, mp_size_t count,
                  mp_size_t offset) {
    mp_size_t size = bench->fraction + 1;
    mp_size_t from = FLINT_MAX(0, offset);
    mp_size_t to = FLINT_MAX(from, FLINT_MIN(size, count + offset));
    if (from > 0)
        memset(out->limbs, 0, (size_t)from * sizeof *limbs);
    if (to > from)
        memcpy(out->limbs + from, limbs + (from - offset), (size_t)(to - from) * sizeof *limbs);
    if (to < size)
        out->limbs[size - 1] = 0;
    if (to < size - 1)
        memset(out->limbs + to, 0, (size_t)(size - 1 - to) * sizeof *limbs);
}

bool fixed_load(Fixed *out, const Bench *bench, const arf_t x, slong scale, slong most) {
    mp_size_t size = bench->fraction + 1;
    if (arf_is_special(x) ? !arf_is_zero(x) : COEFF_IS_MPZ(ARF_EXP(x)) || ARF_EXP(x) - scale > most)
        return false;
    slong bits = arf_is_zero(x) ? 0 : ARF_EXP(x) - scale + FLINT_BITS * bench->fraction;
    out->negative = ARF_SGNBIT(x);
    if (bits <= 0) {
        memset(out->limbs, 0, (size_t)size * sizeof(mp_limb_t));
        return true;
    }
    mp_size_t words = (bits + FLINT_BITS - 1) / FLINT_BITS;
    unsigned shift = (unsigned)(words * FLINT_BITS - bits);
    mp_size_t count = ARF_SIZE(x);
    const mp_limb_t *limbs = count <= ARF_NOPTR_LIMBS ? ARF_NOPTR_D(x) : ARF_PTR_D(x);
    if (shift == 0) {
        place(out, bench, limbs, count, words - count);
        return true;
    }
    mp_size_t taken = FLINT_MIN(count, words);
    mp_limb_t rest =
        mpn_rshift(out->limbs + (words - taken), limbs + (count - taken), taken, shift);
    if (taken < words) {
        memset(out->limbs, 0, (size_t)(words - taken) * sizeof *limbs);
        out->limbs[words - taken - 1] = rest;
    }
    out->limbs[size - 1] = words < size ? 0 : out->limbs[size - 1];
    if (words < size - 1)
        memset(out->limbs + words, 0, (size_t)(size - 1 - words) * sizeof *limbs);
    return true;
}

/* How many limbs are left without the zeros that lead. */
static mp_size_t length_of(const Bench *bench, Fixed x) {
    mp_size_t length = bench->fraction + (x.limbs[bench->fraction] != 0);
    while (length > 0 && x.limbs[length - 1] == 0)
        length--;
    return length;
}

/* Rounds the significand up to a mag's bits. mag_set_d takes as long as a product of a few limbs.
 */
static void set_radius(mag_t out, double radius, slong exponent) {
    if (!(radius >= DBL_MIN && radius <= DBL_MAX)) {
        mag_set_d(out, radius);
        mag_mul_2exp_si(out, out, exponent);
        return;
    }
    uint64_t bits = 0;
    memcpy(&bits, &radius, sizeof bits);
    bits = (bits + (UINT64_C(1) << (DBL_MANT_DIG - MAG_BITS)) - 1) >> (DBL_MANT_DIG - MAG_BITS);
    MAG_MAN(out) = (bits & (MAG_ONE_HALF - 1)) | MAG_ONE_HALF;
    fmpz_set_si(MAG_EXPREF(out), (slong)(bits >> (MAG_BITS - 1)) + DBL_MIN_EXP - 1 + exponent);
}

void fixed_store(arb_t out, const Bench *bench, Fixed x, double radius, slong scale) {
    slong exponent = scale - FLINT_BITS * bench->fraction;
    mp_size_t length = length_of(bench, x);
    if (length == 0) {
        arf_zero(arb_midref(out));
    } else {
        arf_set_mpn(arb_midref(out), x.limbs, length, x.negative);
        arf_mul_2exp_si(arb_midref(out), arb_midref(out), exponent);
    }
    set_radius(arb_radref(out), radius, exponent);
}

void fixed_add(Fixed *out, const Bench *bench, Fixed a, Fixed b) {
    mp_size_t size = bench->fraction + 1;
    if (a.negative == b.negative) {
        mpn_add_n(out->limbs, a.limbs, b.limbs, size);
        out->negative = a.negative;
        return;
    }
    bool first = mpn_cmp(a.limbs, b.limbs, size) >= 0;
    mpn_sub_n(out->limbs, first ? a.limbs : b.limbs, first ? b.limbs : a.limbs, size);
    out->negative = first == a.negative;
}

void fixed_half(Fixed *out, const Bench *bench, Fixed x) {
    mpn_rshift(out->limbs, x.limbs, bench->fraction + 1, 1);
    out->negative = x.negative;
}

/* The limbs from the first that is not zero to the last. */
typedef struct Span {
    const mp_limb_t *limbs;
    mp_size_t start, count;
} Span;

static Span span_of(const Bench *bench, Fixed x) {
    mp_size_t length = length_of(bench, x);
    mp_size_t start = 0;
    while (start < length && x.limbs[start] == 0)
        start++;
    return (Span){x.limbs + start, start, length - start};
}

void fixed_mul(Fixed *out, const Bench *bench, Fixed a, Fixed b) {
    Span first = span_of(bench, a);
    Span second = span_of(bench, b);
    mp_size_t count = first.count && second.count ? first.count + second.count : 0;
    if (count > 0 && a.limbs == b.limbs)
        mpn_sqr(bench->scratch, first.limbs, first.count);
    else if (count > 0 && first.count >= second.count)
        mpn_mul(bench->scratch, first.limbs, first.count, second.limbs, second.count);
    else if (count > 0)
        mpn_mul(bench->scratch, second.limbs, second.count, first.limbs, first.count);
    place(out, bench, bench->scratch, count,
          count ? first.start + second.start - bench->fraction : 0);
    out->negative = a.negative != b.negative;
}

/* Puts x in the scratch with as many limbs again after the point, and returns its length there. */
static mp_size_t widen(const Bench *bench, Fixed x) {
    mp_size_t length = length_of(bench, x);
    memset(bench->scratch, 0, (size_t)bench->fraction * sizeof(mp_limb_t));
    memcpy(bench->scratch + bench->fraction, x.limbs, (size_t)length * sizeof(mp_limb_t));
    return length ? length + bench->fraction : 0;
}

void fixed_div(Fixed *out, Bench *bench, Fixed a, Fixed b) {
    mpz_t above;
    mpz_t below;
    mpz_tdiv_q(bench->quotient, mpz_roinit_n(above, bench->scratch, widen(bench, a)),
               mpz_roinit_n(below, b.limbs, length_of(bench, b)));
    place(out, bench, mpz_limbs_read(bench->quotient), (mp_size_t)mpz_size(bench->quotient), 0);
    out->negative = a.negative != b.negative;
}

void fixed_sqrt(Fixed *out, const Bench *bench, Fixed x) {
    mp_size_t length = widen(bench, x);
    memset(out->limbs, 0, (size_t)(bench->fraction + 1) * sizeof(mp_limb_t));
    if (length > 0)
        mpn_sqrtrem(out->limbs, NULL, bench->scratch, length);
    out->negative = false;
}
