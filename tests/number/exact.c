/* Closed forms against Arb, which evaluates the same random formulas with no algebra at all. */
#include "support.h"

#include "formula/formula.h"

enum { PREC = 600 };

static const char *const atoms[] = {
    "sqrt(2)",   "sqrt(3)",      "sqrt(6)",      "sqrt(7)",     "sqrt(2 + sqrt(2))",
    "cbrt(2)",   "cbrt(4)",      "cos(pi/7)",    "sin(2*pi/7)", "sin(2*pi/5)",
    "cos(pi/9)", "sin(3*pi/20)", "cos(pi/32)",   "pi",          "sin(1)",
    "cos(-1)",   "2^(2/5)",      "exp(1/2)",     "atan(2)",     "cos(atan(2)/2)",
    "2^pi",      "sin(5*pi/8)",  "cos(-7*pi/6)", "log(3)",      "cbrt(1 + sqrt(2))",
};

static void write_random(Text *out, Dice *dice, const size_t *chosen, int depth) {
    long kind = depth == 0 ? roll(dice, 0, 1) : roll(dice, 1, 6);
    if (kind == 0) {
        text_printf(out, "(%ld/%ld)", roll(dice, -9, 9), roll(dice, 1, 9));
    } else if (kind == 1) {
        text_add(out, atoms[chosen[roll(dice, 0, 2)]]);
    } else {
        /* Divisors and radicands are kept positive. */
        static const char *const shapes[][3] = {
            {"(", " + ", ")"},
            {"(", " - ", ")"},
            {"(", "*", ")"},
            {"(", "/(1 + (", ")^2))"},
            {"(", "*sqrt(1 + (", ")^2))"},
        };
        text_add(out, shapes[kind - 2][0]);
        write_random(out, dice, chosen, depth - 1);
        text_add(out, shapes[kind - 2][1]);
        write_random(out, dice, chosen, kind >= 5 ? depth / 2 : depth - 1);
        text_add(out, shapes[kind - 2][2]);
    }
}

static char *random_formula(uint64_t seed) {
    Dice dice = {seed, 0};
    size_t chosen[3];
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        chosen[i] = (size_t)roll(&dice, 0, COUNT_OF(atoms) - 1);
    Text text = {0};
    write_random(&text, &dice, chosen, 3);
    return text_take(&text);
}

static void cube_root(arb_t out, const arb_t x, slong prec) {
    arb_root_ui(out, x, 3, prec);
}

/* Some versions of arb_pow give up on a base whose midpoint is zero. */
static void power(arb_t out, const arb_t base, const arb_t exponent, slong prec) {
    if (arb_equal_si(exponent, 2))
        arb_sqr(out, base, prec);
    else
        arb_pow(out, base, exponent, prec);
}

static void evaluate_in_arb(arb_t out, const Formula *formula) {
    static void (*const binary[])(arb_t, const arb_t, const arb_t, slong) = {
        [FORMULA_ADD] = arb_add, [FORMULA_SUB] = arb_sub, [FORMULA_MUL] = arb_mul,
        [FORMULA_DIV] = arb_div, [FORMULA_POW] = power,
    };
    static void (*const unary[])(arb_t, const arb_t, slong) = {
        [FORMULA_NEG] = arb_neg_round, [FORMULA_SQRT] = arb_sqrt, [FORMULA_CBRT] = cube_root,
        [FORMULA_SIN] = arb_sin,       [FORMULA_COS] = arb_cos,   [FORMULA_ATAN] = arb_atan,
        [FORMULA_EXP] = arb_exp,       [FORMULA_LOG] = arb_log,
    };
    if (formula->kind == FORMULA_NUMBER) {
        arb_set_fmpq(out, &formula->number, PREC);
    } else if (formula->kind == FORMULA_NAME) {
        arb_const_pi(out, PREC);
    } else if (formula->right) {
        arb_t right;
        arb_init(right);
        evaluate_in_arb(out, formula->left);
        evaluate_in_arb(right, formula->right);
        binary[formula->kind](out, out, right, PREC);
        arb_clear(right);
    } else {
        evaluate_in_arb(out, formula->left);
        unary[formula->kind](out, out, PREC);
    }
}

static void expect_arb_agrees(const Exact *value, const char *text) {
    Formula *formula = formula_parse(text, NULL);
    cr_assert_not_null(formula, "%s", text);
    arb_ptr both = _arb_vec_init(2);
    evaluate_in_arb(both, formula);
    exact_enclose(both + 1, value, PREC);
    cr_expect(arb_overlaps(both, both + 1), "%s", text);
    for (int i = 0; i < 2; i++)
        cr_expect(mag_cmp_2exp_si(arb_radref(both + i), -PREC / 2) < 0, "%s", text);
    _arb_vec_clear(both, 2);
    formula_free(formula);
}

Test(exact, agrees_with_arb_and_reads_back) {
    for (uint64_t seed = 0; seed < 400; seed++) {
        char *formula = random_formula(seed);
        SCOPED(exact_clear) Exact value = value_of(formula);
        expect_arb_agrees(&value, formula);
        char *printed = exact_format(&value, 1000);
        if (printed) {
            expect_arb_agrees(&value, printed);
            cr_expect(same_value(formula, printed), "%s printed as %s", formula, printed);
        }
        free(printed);
        free(formula);
    }
}

Test(exact, tells_zero_from_nearly_zero) {
    static const char *const identities[][2] = {
        {"sqrt(2) + sqrt(3)", "sqrt(5 + 2*sqrt(6))"},
        {"sin(2*pi/7) + sin(4*pi/7) - sin(pi/7)", "sqrt(7)/2"},
        {"cos(pi/9)*cos(2*pi/9)*cos(4*pi/9)", "1/8"},
        {"4*cos(pi/18)^3 - 3*cos(pi/18)", "sqrt(3)/2"},
        {"cbrt(cbrt(2) - 1)", "cbrt(1/9) - cbrt(2/9) + cbrt(4/9)"},
        {"sqrt(cbrt(28) - 3)", "(cbrt(98) - cbrt(28) - 1)/3"},
        {"2*cos(pi/32)^2 - 1", "cos(pi/16)"},
        {"1/(1 + 1/pi)", "pi/(pi + 1)"},
        {"1/(sin(2*pi/7) + sin(4*pi/7) - sin(pi/7) + sqrt(7)/2)", "sqrt(7)/7"},
        {"1/(cbrt(2 + sqrt(5))^2 + cbrt(2 + sqrt(5))*(1 + sqrt(5))/2 + (3 + sqrt(5))/2)",
         "(3 - sqrt(5))/6"},
    };
    SCOPED(field_clear) Field field = field_for_input();
    for (size_t i = 0; i < COUNT_OF(identities); i++) {
        for (int nudge = -1; nudge <= 1; nudge++) {
            SCOPED(text_clear) Text text = {0};
            text_printf(&text, "%s + %d*1e-700", identities[i][0], nudge);
            SCOPED(exact_clear) Exact left = value_of(text.chars);
            SCOPED(exact_clear) Exact right = value_of(identities[i][1]);
            cr_expect_eq(exact_compare(&left, &right, &field), nudge, "%s", text.chars);
        }
    }
}

Test(exact, loses_large_forms_but_keeps_zero) {
    Field field = {.max_size = 30, .work = INT64_MAX};
    SCOPED(exact_clear) Exact x = value_of("1 + sqrt(2)");
    exact_pow_ui(&x, &x, 100, &field);
    cr_expect(exact_is_lost(&x));
    cr_expect_eq(exact_sign(&x, &field), SIGN_UNKNOWN);
    EXACT_LOCAL(y);
    exact_sub(&y, &x, &x, &field);
    cr_expect(exact_is_lost(&y));
    exact_mul(&y, &x, &EXACT_ZERO, &field);
    cr_expect(exact_is_zero(&y));
}
