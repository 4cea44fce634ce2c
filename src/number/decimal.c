#include "number/decimal.h"

#include "base/text.h"

#include <string.h>

/* 3.33 is above log2(10). */
static slong bits_of_digits(int digits) {
    return (slong)digits * 333 / 100 + 1;
}

/* The last of d digits has a unit above |x|/10^d. Rounding the midpoint costs half a unit, and a
 * radius below |x|/(8*10^d) less than an eighth of one. */
slong decimal_bits(int digits) {
    return bits_of_digits(digits) + 3;
}

static int zero_digits(int digits) {
    return FLINT_MAX(60, digits + 20);
}

slong decimal_zero_bits(int digits) {
    return bits_of_digits(zero_digits(digits));
}

static void add_zeros(Text *text, long count) {
    for (long i = 0; i < count; i++)
        text_add(text, "0");
}

char *decimal_format(const mpfr_t x, int digits) {
    if (mpfr_zero_p(x))
        return memory_copy_string("0");
    mpfr_exp_t point = 0; /* the value is 0.ddd times 10^point */
    char *signed_digits = mpfr_get_str(NULL, &point, 10, (size_t)digits, x, MPFR_RNDN);
    const char *figures = signed_digits + (signed_digits[0] == '-');
    Text text = {0};
    text_add(&text, figures == signed_digits ? "" : "-");
    if (point > digits || point < -5) {
        text_printf(&text, "%c%s%se%ld", figures[0], digits > 1 ? "." : "", figures + 1,
                    (long)point - 1);
    } else if (point <= 0) {
        text_add(&text, "0.");
        add_zeros(&text, -point);
        text_add(&text, figures);
    } else {
        text_add_bytes(&text, figures, (size_t)point);
        text_printf(&text, "%s%s", point < digits ? "." : "", figures + point);
    }
    mpfr_free_str(signed_digits);
    return text_take(&text);
}

static bool is_below(const arb_t x, slong exponent) {
    mag_t bound;
    mag_init(bound);
    arb_get_mag(bound, x);
    bool below = mag_cmp_2exp_si(bound, exponent) < 0;
    mag_clear(bound);
    return below;
}

static bool fits_mpfr(const arf_t x) {
    enum { EXPONENT_BITS = 29 };
    return fmpz_bits(ARF_EXPREF(x)) <= EXPONENT_BITS;
}

bool decimal_from_enclosure(carom_number *out, const arb_t x, int digits) {
    if (!arb_is_finite(x))
        return false;
    if (arb_rel_accuracy_bits(x) >= decimal_bits(digits) && fits_mpfr(arb_midref(x))) {
        mpfr_t midpoint;
        mpfr_init2(midpoint, FLINT_MAX(2, arf_bits(arb_midref(x))));
        arf_get_mpfr(midpoint, arb_midref(x), MPFR_RNDN);
        *out =
            (carom_number){decimal_format(midpoint, digits), NULL, mpfr_get_d(midpoint, MPFR_RNDN)};
        mpfr_clear(midpoint);
        return true;
    }
    if (!arb_contains_zero(x) || !is_below(x, -decimal_zero_bits(digits)))
        return false;
    Text text = {0};
    text_printf(&text, "0e-%d", zero_digits(digits));
    *out = (carom_number){text_take(&text), NULL, 0};
    return true;
}

bool decimal_from_exact(carom_number *out, const Exact *x, int digits, size_t max_size) {
    if (!exact_is_closed(x))
        return false;
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, FLINT_MAX(decimal_bits(digits), 64));
    bool done = decimal_from_enclosure(out, enclosure, digits);
    if (!done) {
        exact_enclose_tightly(enclosure, x, 2 * decimal_zero_bits(digits));
        done = decimal_from_enclosure(out, enclosure, digits);
    }
    arb_clear(enclosure);
    if (done)
        out->exact = exact_format(x, max_size);
    return done;
}

static int count_digits(const char *decimal) {
    int count = 0;
    for (const char *at = decimal + strspn(decimal, "-0."); *at && *at != 'e'; at++)
        count += *at != '.';
    return count;
}

/* "0" stays, and the bound in "0e-60" grows if the divisor is below 1. */
static char *divide_zero(const char *decimal, const arb_t divisor) {
    if (!decimal[1])
        return memory_copy_string(decimal);
    arb_t decades;
    arb_init(decades);
    arb_log_base_ui(decades, divisor, 10, 64);
    arb_get_lbound_arf(arb_midref(decades), decades, 64);
    slong lost = FLINT_MAX(0, -arf_get_si(arb_midref(decades), ARF_RND_FLOOR));
    arb_clear(decades);
    Text text = {0};
    text_printf(&text, "0e%ld", strtol(decimal + 2, NULL, 10) + (long)lost);
    return text_take(&text);
}

bool decimal_divide(carom_number *out, const char *decimal, const Exact *divisor, int dropped) {
    int digits = count_digits(decimal);
    slong prec = decimal_bits(digits) + 64;
    arb_t quotient;
    arb_t size;
    arb_init(quotient);
    arb_init(size);
    exact_enclose_tightly(size, divisor, prec);
    bool done = digits == 0;
    if (done) {
        *out = (carom_number){divide_zero(decimal, size), NULL, 0};
    } else if (digits > dropped && arb_set_str(quotient, decimal, prec) == 0) {
        arb_div(quotient, quotient, size, prec);
        done = decimal_from_enclosure(out, quotient, digits - dropped);
    }
    arb_clear(quotient);
    arb_clear(size);
    return done;
}
