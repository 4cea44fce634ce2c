/* Numbers as arb_t and qqbar_t, against known minimal polynomials and FLINT's own constants. */
#include "support.h"

#include "base/flint_poly.h"

#include <carom/flint.h>

#include <string.h>

#define NUMBER(name) SCOPED(carom_number_clear) carom_number name = {0}

Test(flint_values, closed_forms_have_their_minimal_polynomials) {
    static const char *const rows[][2] = {
        {"-7/3", "3*x+7"},
        {"sqrt(2) + sqrt(3)", "x^4-10*x^2+1"},
        {"2*cos(2*pi/7)", "x^3+x^2-2*x-1"},
        {"1/(1 + 2^(1/3))", "3*x^3-3*x^2+3*x-1"},
        {"-sqrt(2 + sqrt(2))", "x^4-4*x^2+2"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        NUMBER(number);
        cr_assert(carom_evaluate(&number, rows[i][0], 20, NULL));
        qqbar_t value;
        arb_t theirs;
        arb_t ours;
        qqbar_init(value);
        arb_init(theirs);
        arb_init(ours);
        cr_assert(carom_number_get_qqbar(value, &number, NULL));
        char *polynomial = fmpz_poly_get_str_pretty(QQBAR_POLY(value), "x");
        cr_expect_str_eq(polynomial, rows[i][1]);
        qqbar_get_arb(theirs, value, 400);
        cr_assert(carom_number_get_arb(ours, &number, 300, NULL));
        cr_expect(arb_overlaps(ours, theirs), "%s is another root", rows[i][0]);
        cr_expect_geq(arb_rel_accuracy_bits(ours), 295);
        flint_free(polynomial);
        qqbar_clear(value);
        arb_clear(theirs);
        arb_clear(ours);
    }
}

Test(flint_values, a_decimal_is_widened_by_a_unit_in_its_last_place) {
    static const char *const rows[][3] = {
        /* The decimal, a value that it may stand for, and one that it can't. */
        {"3.14", "3.1499", "3.1501"},
        {"-2.50e-7", "-2.4901e-7", "-2.4899e-7"},
        {"1.2e+30", "1.299e30", "1.301e30"},
        {"0e-60", "-0.99e-60", "1.01e-60"},
        {"0", "0", "1e-1000"},
    };
    arb_ptr values = _arb_vec_init(3);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        NUMBER(number);
        number.decimal = memory_copy_string(rows[i][0]);
        cr_assert(carom_number_get_arb(&values[0], &number, 64, NULL));
        for (int k = 1; k < 3; k++)
            cr_assert_eq(arb_set_str(&values[k], rows[i][k], 64), 0);
        cr_expect(arb_contains(&values[0], &values[1]), "%s", rows[i][0]);
        cr_expect_not(arb_overlaps(&values[0], &values[2]), "%s", rows[i][0]);
    }
    _arb_vec_clear(values, 3);
}

Test(flint_values, what_is_not_algebraic_is_refused) {
    static const char *const rows[][2] = {
        {"pi + sqrt(2)", "not known to be algebraic"},
        {"2^(1/37) + 3^(1/41)", "past the limit"},
    };
    qqbar_t value;
    qqbar_init(value);
    carom_error error;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        NUMBER(number);
        cr_assert(carom_evaluate(&number, rows[i][0], 20, NULL));
        cr_expect_not(carom_number_get_qqbar(value, &number, &error));
        cr_expect(strstr(error.message, rows[i][1]), "%s", error.message);
    }
    cr_expect_not(carom_number_get_qqbar(value, &(carom_number){0}, &error));
    cr_expect(qqbar_is_zero(value));
    qqbar_clear(value);
}
