/* Units in formulas, and conversion to the units that are shown. */
#include "support.h"

#include "formula/units.h"
#include "number/decimal.h"

#include <string.h>

static void expect_ratios(const char *const (*rows)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        carom_error error;
        cr_assert(carom_evaluate_in(&number, rows[i][0], rows[i][1], 20, &error), "%s: %s",
                  rows[i][0], error.message);
        cr_expect(same_value(number.exact, rows[i][2]), "%s gave %s", rows[i][0], number.exact);
    }
}

/* Each row is a definition, from the SI Brochure or from the agreement on the yard and pound. */
Test(units, factors_are_exact) {
    static const char *const rows[][3] = {
        {"1 yd", "m", "0.9144"},   {"1 yd", "ft", "3"},          {"1 ft", "in", "12"},
        {"1 mi", "yd", "1760"},    {"1 lb", "kg", "0.45359237"}, {"1 lb", "oz", "16"},
        {"1 mph", "mi/h", "1"},    {"36 km/h", "m/s", "10"},     {"1 h", "min", "60"},
        {"1 min", "ms", "60000"},  {"180 deg", "", "pi"},        {"60 rpm", "rad/s", "2*pi"},
        {"1 N", "kg m/s^2", "1"},  {"1 kJ", "N*m", "1000"},      {"1 MW", "J/s", "1e6"},
        {"1 hPa", "N/m^2", "100"}, {"1 GHz", "1/ns", "1"},       {"1 C", "A s", "1"},
        {"1 V", "W/A", "1"},       {"1 F", "C/V", "1"},          {"1 kΩ", "V/mA", "1"},
        {"1 S", "1/ohm", "1"},     {"1 Wb", "V s", "1"},         {"1 T", "Wb/m^2", "1"},
        {"1 H", "Wb/A", "1"},      {"1 um", "m", "1e-6"},        {"1 \u00b5m", "\u03bcm", "1"},
        {"1 dam", "dm", "100"},    {"1 Qg", "qg", "1e60"},       {"1 mg", "kg", "1e-6"},
    };
    expect_ratios(rows, COUNT_OF(rows));
}

Test(units, apply_to_the_product_before_them) {
    static const char *const rows[][3] = {
        {"9/8 in", "in", "9/8"},
        {"-2^3 m", "m", "-8"},
        {"5 ft + 3 in", "in", "63"},
        {"3 cm^2", "mm^2", "300"},
        {"(3 cm)^2", "cm^2", "9"},
        {"2 m/s*3", "m/s", "6"},
        {"2 kg * 3 m / s", "N s", "6"},
        {"1 ft/pi", "ft", "1/pi"},
        {"6 m/(1 + 2)", "m", "2"},
        {"6 m/(2 s)", "m/s", "3"},
        {"2 m^3/(kg s^2)", "m^3/kg/s^2", "2"},
        {"2 m*min(3, 4)", "m", "6"},
        {"9.8 [m/s^2]", "m/s^2", "9.8"},
        {"2[1/min]", "Hz", "1/30"},
        {"2 m·s⁻²", "m/s²", "2"},
        {"2\u202fm s**-1", "m/s", "2"},
        {"sqrt(4 cm)", "m^0.5", "1/5"},
        {"cbrt(8 in)^2", "in^(2/3)", "4"},
        {"(4 m^2)^(-3/2)", "m^-3", "1/8"},
        {"sin(30 deg)*2 m", "m", "1"},
        {"atan2(1 ft, 12 in)", "deg", "45"},
        {"max(0, 1 m, 3 ft)", "m", "1"},
        {"log(1 km/(1 m))", "", "log(1000)"},
        {"0", "kg", "0"},
        {"1 s + 3*0 - 0*(1 m)", "s", "1"},
    };
    expect_ratios(rows, COUNT_OF(rows));
}

Test(units, each_refusal_names_its_cause) {
    static const char *const rows[][2] = {
        {"1 s", "needs a length (m), and got a time (s)"},
        {"0 s", "got a time"},
        {"0^0", "got a pure number"},
        {"1 kg/m", "got a quantity in kg/m"},
        {"sqrt(1 m)", "m^(1/2)"},
        {"1 m + 1", "'+' needs the same dimension on both sides, and got a length (m) and a pure"},
        {"min(1 m, 1 s)", "'min' needs the same"},
        {"atan2(1 m, 1 s)", "'atan2' needs the same"},
        {"sin(1 m)", "sin: needs a pure number, and got a length"},
        {"2^(1 s)", "an exponent: needs a pure number"},
        {"(1 m)^pi", "not a small, constant fraction"},
        {"1 m^40000", "past the limit"},
        {"1 m^20000 m^20000", "past the limit"},
        {"1 m^(1/0)", "division by zero"},
        {"1 m^pi", "a number as the power"},
        {"2m", "needs a space"},
        {"2 inches", "the unit 'in'"},
        {"2 m/sec", "the unit 's'"},
        {"2*m", "only after a value and a space"},
        {"2 [furlong]", "unknown unit 'furlong'"},
        {"2 [m", "expected ']'"},
        {"2 []", "expected a unit"},
        {"2 kin", "expected an operator"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_number number = {0};
        carom_error error;
        cr_assert_not(carom_evaluate_in(&number, rows[i][0], "m", 20, &error), "%s", rows[i][0]);
        cr_expect(strstr(error.message, rows[i][1]), "%s: %s", rows[i][0], error.message);
    }
}

Test(units, depth_that_would_overflow_the_stack_is_refused) {
    static const char *const pieces[] = {"(", "m/m*", "m/("};
    for (size_t i = 0; i < 2 * COUNT_OF(pieces); i++) {
        SCOPED(text_clear) Text formula = {0};
        text_add(&formula, i % 2 ? "1 [" : "1 s/");
        for (int copy = 0; copy < 20000; copy++)
            text_add(&formula, pieces[i / 2]);
        cr_expect_not(carom_evaluate(&(carom_number){0}, formula.chars, 20, NULL));
    }
}

Test(units, every_dimension_gets_a_label) {
    static const char *const rows[][3] = {
        {NULL, "km/h", "m/s"},
        {NULL, "kg*m^2/s^2", "J"},
        {NULL, "Hz", "1/s"},
        {NULL, "", ""},
        {"in", "m/s", "in/s"},
        {"in, mph", "m/s", "mph"},
        {"in", "J", "J"},
        {"in,oz", "J", "oz*in^2/s^2"},
        {"in,oz,mJ", "J", "mJ"},
        {"deg,min", "Hz", "deg/min"},
        {"deg,rpm", "Hz", "rpm"},
        {"mph*s", "m^2", "(mph*s)^2"},
        {"cm", "m^-0.5", "1/cm^(1/2)"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_units *units = carom_units_new(rows[i][0], NULL);
        char *label = carom_units_label(units, rows[i][1]);
        cr_expect_str_eq(label, rows[i][2]);
        SCOPED(carom_number_clear) carom_number size = {0};
        SCOPED(text_clear) Text one = {0};
        text_printf(&one, *rows[i][1] ? "1 [%s]" : "1%s", rows[i][1]);
        cr_assert(carom_evaluate_in(&size, one.chars, label, 20, NULL));
        cr_expect_float_eq(carom_units_scale(units, rows[i][1]) / size.value, 1, 1e-15);
        carom_free(label);
        carom_units_free(units);
    }
}

/* Numbers come as far off as proved ones may be: by almost a unit in their last digit. */
Test(units, converted_digits_are_proved) {
    carom_units *units = carom_units_new("in", NULL);
    Dice dice = {.seed = 7};
    for (int round = 0; round < 500; round++) {
        long figures = roll(&dice, 100000, round % 2 ? 999999 : 255000);
        SCOPED(text_clear) Text decimal = {0};
        text_printf(&decimal, "%ld.%05ld", figures / 100000, figures % 100000);
        SCOPED(carom_number_clear) carom_number number = {.decimal = text_take(&decimal)};
        cr_assert(units_convert(&number, units, &DIMENSION_LENGTH));
        cr_assert_eq(strlen(number.decimal), strlen("39.37"));
        for (int side = -1; side <= 1; side += 2) {
            SCOPED(text_clear) Text truth = {0};
            text_printf(&truth, "%ld/2540", figures + side);
            cr_assert(
                within(number.decimal, truth.chars, number.decimal[2] == '.' ? "0.01" : "0.1"));
        }
    }
    carom_units_free(units);
}

Test(units, a_bound_on_a_zero_stays_true) {
    static const char *const rows[][3] = {
        {"0", "0.0254", "0"}, {"0e-60", "0.0254", "0e-58"}, {"0e-60", "1000", "0e-60"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(exact_clear) Exact size = value_of(rows[i][1]);
        SCOPED(carom_number_clear) carom_number number = {0};
        cr_assert(decimal_divide(&number, rows[i][0], &size, GUARD_DIGITS));
        cr_expect_str_eq(number.decimal, rows[i][2]);
    }
}
