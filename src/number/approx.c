#include "number/approx.h"

/* The top 63 bits of the significand, rounded to a double: within UNIT + 2^-62 of x, relatively. */
static Approx from_midpoint(const arf_t x) {
    enum { SAFE_EXPONENT = 1000 };
    _Static_assert(FLINT_BITS == 64, "the significand's top word must have 64 bits");
    if (arf_is_special(x))
        return arf_is_zero(x) ? (Approx){0, 0} : APPROX_UNKNOWN;
    if (COEFF_IS_MPZ(ARF_EXP(x)) || FLINT_ABS(ARF_EXP(x)) > SAFE_EXPONENT)
        return fmpz_sgn(ARF_EXPREF(x)) < 0 ? (Approx){0, APPROX_TINY} : APPROX_UNKNOWN;
    slong size = ARF_SIZE(x);
    ulong top = size <= ARF_NOPTR_LIMBS ? ARF_NOPTR_D(x)[size - 1] : ARF_PTR_D(x)[size - 1];
    double value = (double)(slong)(top >> 1) * 0x1p-63 * double_power(ARF_EXP(x));
    return (Approx){ARF_SGNBIT(x) ? -value : value, value * 0x1p-61};
}

Approx approx_from_arb(const arb_t x) {
    if (arb_is_zero(x))
        return (Approx){0, 0};
    Approx midpoint = from_midpoint(arb_midref(x));
    return approx_rounded(midpoint.mid, midpoint.rad + double_from_mag(arb_radref(x), 0));
}

Approx approx_from_exact(const Exact *x) {
    const fmpq *q = &x->rational;
    if (exact_is_rational(x) && q->den == 1 && fmpz_bits(&q->num) <= DBL_MANT_DIG)
        return (Approx){(double)q->num, 0};
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, 64);
    Approx approx = approx_from_arb(enclosure);
    arb_clear(enclosure);
    return approx;
}
