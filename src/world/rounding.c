#include "world/rounding.h"

#include "number/decimal.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* No double has more than 767 significant digits. */
enum { ENCLOSURE_BITS = 128, ALL_DIGITS = 767, INT64_DIGITS = 18 };

/* MPFR rounds once, subnormal numbers included. Adding 0 turns -0 into 0. */
static double round_point(const arf_t x, bool float32) {
    if (arf_cmpabs_2exp_si(x, DBL_MAX_EXP) > 0)
        return arf_sgn(x) * (double)INFINITY;
    if (arf_cmpabs_2exp_si(x, 2 * (slong)DBL_MIN_EXP) < 0)
        return 0;
    mpfr_t value;
    mpfr_init2(value, FLINT_MAX(2, arf_bits(x)));
    arf_get_mpfr(value, x, MPFR_RNDN);
    double rounded = float32 ? mpfr_get_flt(value, MPFR_RNDN) : mpfr_get_d(value, MPFR_RNDN);
    mpfr_clear(value);
    return rounded + 0.0;
}

/* Chooses between neighbouring floats by the side of their midpoint that x is on. A tie that can be
 * neither proved nor disproved is taken as one: each of the two is then as near as can be told. */
static double nearer(const Exact *x, double low, double high, bool float32, Field *field) {
    arf_t middle;
    arf_t other;
    arf_init(middle);
    arf_init(other);
    arf_set_d(middle, low);
    arf_set_d(other, high);
    arf_add(middle, middle, other, ARF_PREC_EXACT, ARF_RND_DOWN);
    arf_mul_2exp_si(middle, middle, -1);
    EXACT_LOCAL(exact_middle);
    arf_get_fmpq(&exact_middle.rational, middle);
    double even = round_point(middle, float32);
    arf_clear(middle);
    arf_clear(other);
    Sign side = exact_compare(x, &exact_middle, field);
    return side == SIGN_NEGATIVE ? low : (side == SIGN_POSITIVE ? high : even);
}

/* Rounding is monotonic, so where both ends of an enclosure round alike, so does the value. A tight
 * enclosure is far narrower than the spacing of floats, and one of a zero in disguise is narrower
 * than the least of them. */
double nearest_float(const Exact *x, bool float32, Field *field) {
    arb_t enclosure;
    arf_t end;
    arb_init(enclosure);
    arf_init(end);
    exact_enclose_tightly(enclosure, x, ENCLOSURE_BITS);
    arb_get_lbound_arf(end, enclosure, ENCLOSURE_BITS);
    double low = round_point(end, float32);
    arb_get_ubound_arf(end, enclosure, ENCLOSURE_BITS);
    double high = round_point(end, float32);
    arb_clear(enclosure);
    arf_clear(end);
    if (isinf(low) || isinf(high))
        return isinf(low) ? low : high;
    return low == high ? low : nearer(x, low, high, float32, field);
}

/* MPFR, unlike printf and strtod, keeps to a decimal point in any locale. */
static char *digits_that_read_back(double x, int least) {
    MPFR_DECL_INIT(value, DBL_MANT_DIG);
    MPFR_DECL_INIT(read, DBL_MANT_DIG);
    mpfr_set_d(value, x, MPFR_RNDN);
    for (int digits = least;; digits++) {
        char *decimal = decimal_format(value, digits);
        mpfr_set_str(read, decimal, 10, MPFR_RNDN);
        if (mpfr_equal_p(read, value))
            return decimal;
        free(decimal);
    }
}

void text_add_double(Text *text, double x, bool in_full) {
    char *decimal = digits_that_read_back(x, in_full ? ALL_DIGITS : DBL_DIG);
    size_t exponent = strcspn(decimal, "e");
    size_t length = exponent;
    if (strchr(decimal, '.')) {
        while (decimal[length - 1] == '0')
            length--;
        /* A long whole number keeps its ".0", or some readers would overflow on it. */
        if (decimal[length - 1] == '.')
            length = length > INT64_DIGITS ? length + 1 : length - 1;
    }
    text_add_bytes(text, decimal, length);
    text_add(text, decimal + exponent);
    free(decimal);
}
