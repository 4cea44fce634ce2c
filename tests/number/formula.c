/* Formulas from text to digits, through the public call. */
#include "support.h"

#include <string.h>

static void expect_forms(const char *const (*rows)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        carom_error error;
        cr_assert(carom_evaluate(&number, rows[i][0], 20, &error), "%s: %s", rows[i][0],
                  error.message);
        cr_expect_str_eq(number.exact, rows[i][1], "%s gave %s", rows[i][0], number.exact);
    }
}

Test(formula, follows_the_usual_precedence) {
    static const char *const rows[][2] = {
        {"0.1", "1/10"},      {"1e-3", "1/1000"},    {".5E+1", "5"},      {"2 + 3*4", "14"},
        {"-2^2", "-4"},       {"2^3^2", "512"},      {"2**-1", "1/2"},    {"1/2/2", "1/4"},
        {"1 - 2 - 3", "-4"},  {"min(3, 1, 2)", "1"}, {"max(-1, 0)", "0"}, {"abs(-3)", "3"},
        {"(-8)^(1/3)", "-2"}, {"0^0", "1"},          {"007", "7"},        {"6 − √3 × √3/3", "5"},
        {"cos(60°)", "1/2"},  {"3² + 2³", "17"},     {"2·π", "2*pi"},
    };
    expect_forms(rows, COUNT_OF(rows));
}

Test(formula, prints_as_a_person_would) {
    static const char *const rows[][2] = {
        {"8/sqrt(3)", "8*sqrt(3)/3"},
        {"69 + 9*sqrt(3)/8", "69 + 9*sqrt(3)/8"},
        {"sqrt(2)*sqrt(3)", "sqrt(6)"},
        {"sqrt(72)", "6*sqrt(2)"},
        {"1/(1 + sqrt(2))", "sqrt(2) - 1"},
        {"sqrt(5 + 2*sqrt(6))", "sqrt(2) + sqrt(3)"},
        {"sqrt(3 - 2*sqrt(2))", "sqrt(2) - 1"},
        {"cos(pi/12)", "sqrt(2)/4 + sqrt(6)/4"},
        {"sin(pi/5)", "sqrt(10 - 2*sqrt(5))/4"},
        {"20*cos(2*pi/7)", "20*cos(2*pi/7)"},
        {"16^(1/3)", "2*cbrt(2)"},
        {"1/cbrt(2)", "2^(2/3)/2"},
        {"acos(1/2)", "pi/3"},
        {"atan2(-1, -1)", "-3*pi/4"},
        {"sin(atan(3/4))", "3/5"},
        {"cos(acos(1/3))", "1/3"},
        {"exp(2*log(3))", "9"},
        {"sin(1)^2 + cos(1)^2", "1"},
        {"cosh(1)^2 - sinh(1)^2", "1"},
        {"3/pi", "3/pi"},
        {"cosh(1) - (exp(1) + exp(-1))/2", "0"},
        {"exp(2)/exp(1)^2", "1"},
        {"cos(pi/7) - cos(2*pi/7) + cos(3*pi/7)", "1/2"},
        {"cbrt(2 + sqrt(5)) + cbrt(2 - sqrt(5))", "1"},
        {"tan(pi/7)*tan(2*pi/7)*tan(3*pi/7) - sqrt(7)", "0"},
    };
    expect_forms(rows, COUNT_OF(rows));
}

Test(formula, rounds_to_the_digits_asked) {
    static const struct {
        const char *formula;
        int digits;
        const char *decimal;
    } rows[] = {
        {"pi", 20, "3.1415926535897932385"},
        {"exp(1)", 10, "2.718281828"},
        {"69 + 9*sqrt(3)/8", 20, "70.948557158514986955"},
        {"-1/3000", 3, "-0.000333"},
        {"2e-30/3", 3, "6.67e-31"},
        {"999.96", 4, "1000"},
        {"12345", 2, "1.2e4"},
        {"0", 5, "0"},
        {"sqrt(1 + 1e-200) - 1", 5, "5.0000e-201"},
        {"log(6) - log(2) - log(3)", 20, "0e-60"},
        {"(1 + 1e-7)^1e7", 7, "2.718282"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        cr_assert(carom_evaluate(&number, rows[i].formula, rows[i].digits, NULL));
        cr_expect_str_eq(number.decimal, rows[i].decimal);
    }
}

Test(formula, names_the_cause_of_a_refusal) {
    static const char *const rows[][2] = {
        {"1/(sqrt(2)^2 - 2)", "division by zero"},
        {"1/(sqrt(2) + sqrt(3) - sqrt(5 + 2*sqrt(6)))", "division by zero"},
        {"1/(log(6) - log(2) - log(3))", "can't prove"},
        {"tan(pi/2)", "division by zero"},
        {"0^-1", "zero to a negative"},
        {"sqrt(-1e-300)", "negative"},
        {"(-1)^0.5", "not real"},
        {"log(0)", "log of zero"},
        {"asin(1 + 1e-50)", "from -1 to 1"},
        {"atan2(0, 0)", "no value"},
        {"10^10^10", "too large"},
        {"exp(exp(100))", "too large"},
        {"2^-1e9", "too small"},
        {"1e99999999999999999999", "limit"},
        {"sqr(2)", "did you mean 'sqrt'"},
        {"Pi", "did you mean 'pi'"},
        {"2 pi", "write '*'"},
        {"1,5", "comma"},
        {"sin(1, 2)", "one argument"},
        {"(1 + 2", "')'"},
        {"", "expected a number"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_number number = {0};
        carom_error error;
        cr_assert_not(carom_evaluate(&number, rows[i][0], 20, &error), "%s", rows[i][0]);
        cr_expect(strstr(error.message, rows[i][1]), "%s: %s", rows[i][0], error.message);
    }
}

Test(formula, refuses_depth_that_would_overflow_the_stack) {
    static const char *const pieces[] = {"(", "-", "1+", "2^"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        SCOPED(text_clear) Text formula = {0};
        for (int copy = 0; copy < 100000; copy++)
            text_add(&formula, pieces[i]);
        carom_number number = {0};
        carom_error error;
        cr_assert_not(carom_evaluate(&number, formula.chars, 20, &error));
        cr_expect(strstr(error.message, "limit"), "%s", error.message);
    }
}
