/* Roots and recurrences, on polynomials that are built from their roots. */
#include "support.h"

#include "number/algebraic.h"
#include "number/linear.h"
#include "number/quartic.h"
#include "number/recurrence.h"

#include <string.h>

enum { ROOM = 9, PREC = 1024 };

typedef struct Values {
    Exact at[ROOM];
    arb_ptr near;
    slong count;
} Values;

static void values_clear(Values *values) {
    for (int k = 0; k < ROOM; k++)
        exact_clear(&values->at[k]);
    _arb_vec_clear(values->near, ROOM);
}

#define VALUES(name, value) SCOPED(values_clear) Values name = value

static Values enclosed(Values values) {
    values.near = _arb_vec_init(ROOM);
    for (slong k = 0; k < values.count; k++)
        exact_enclose(values.near + k, &values.at[k], PREC);
    return values;
}

/* Formulas, split by commas. */
static Values list(const char *text) {
    Values values = {0};
    while (*text) {
        size_t length = strcspn(text, ",");
        char *formula = memory_copy_text(text, length);
        values.at[values.count++] = value_of(formula);
        free(formula);
        text += length + (text[length] == ',');
    }
    return enclosed(values);
}

/* The monic polynomial with these roots. */
static Values with_roots(const char *text) {
    VALUES(roots, list(text));
    SCOPED(field_clear) Field field = field_for_input();
    Values f = {.at = {EXACT_SMALL(1)}, .count = 1};
    for (slong i = 0; i < roots.count; i++) {
        memmove(f.at + 1, f.at, (size_t)f.count++ * sizeof *f.at);
        f.at[0] = EXACT_ZERO;
        for (slong k = 0; k + 1 < f.count; k++)
            exact_submul(&f.at[k], &roots.at[i], &f.at[k + 1], 1, &field);
    }
    return enclosed(f);
}

static void expect_equal(const Exact *got, const Values *wanted, const char *label) {
    SCOPED(field_clear) Field field = field_for_input();
    for (slong k = 0; k < wanted->count; k++)
        cr_expect_eq(exact_compare(&got[k], &wanted->at[k], &field), SIGN_ZERO, "%s", label);
}

static Descent first_descent(Side *side, arb_t from, arb_srcptr f) {
    DescentSearch search = {.start = START_CLEAR};
    Descent descent = quartic_first_descent(&search, f, PREC);
    *side = search.side;
    arb_set(from, search.from);
    arb_clear(search.from);
    arb_clear(search.beyond);
    return descent;
}

Test(roots, a_quartics_first_descent_is_enclosed_and_written) {
    static const char *const rows[][2] = {
        {"1, 2, 3, 4", "1"},
        {"-2, -1, 3, 4", "3"},
        {"-4, -3, -2, -1", NULL},
        {"1, 1 + 1e-40, 3, 4", "1"},
        {"-1, -1, 1e-50, 1e50", "1e-50"},
        {"-2e30, -1e30, 1e30, 1e30 + 1", "1e30"},
        {"1, 1 + 1e-20, 1 + 2e-20, 1 + 3e-20", "1"},
        {"-sqrt(3), -sqrt(2), sqrt(2), sqrt(3)", "sqrt(2)"},
        {"-3, 2 - sqrt(7), 5/3, 2 + sqrt(7)", "5/3"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VALUES(f, with_roots(rows[i][0]));
        VALUES(scratch, list("0, 0"));
        Side side = SIDE_LEFT;
        cr_assert_eq(first_descent(&side, scratch.near, f.near),
                     rows[i][1] ? DESCENT_FOUND : DESCENT_NONE, "%s", rows[i][0]);
        if (!rows[i][1])
            continue;
        VALUES(root, list(rows[i][1]));
        cr_expect(!arb_gt(scratch.near, root.near));
        quartic_enclose_descent(scratch.near + 1, f.near, side, PREC);
        cr_expect(arb_overlaps(scratch.near + 1, root.near), "%s", rows[i][0]);
        cr_expect_gt(arb_rel_accuracy_bits(scratch.near + 1), PREC / 2, "%s", rows[i][0]);
        SCOPED(field_clear) Field field = field_for_input();
        quartic_descent(scratch.at, f.at, side, &field);
        expect_equal(scratch.at, &root, rows[i][0]);
    }
}

/* The first two are (x - 1)^2*(x^2 + 1), a hair higher and a hair lower. */
Test(roots, a_repeated_root_is_no_descent) {
    static const struct {
        const char *coefficients;
        bool falls, is_sure;
    } rows[] = {{"1 + 1e-60, -2, 2, -2, 1", false, true},
                {"1 - 1e-60, -2, 2, -2, 1", true, true},
                {"1, -2, 2, -2, 1", false, false},
                {"1, -4, 6, -4, 1", false, false},
                {"4, 0, -4, 0, 1", false, false}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VALUES(f, list(rows[i].coefficients));
        VALUES(from, list("0"));
        Side side = SIDE_LEFT;
        Descent descent = first_descent(&side, from.near, f.near);
        cr_expect_eq(descent == DESCENT_FOUND, rows[i].falls, "%s", rows[i].coefficients);
        cr_expect(descent != DESCENT_UNKNOWN || !rows[i].is_sure, "%s", rows[i].coefficients);
    }
}

Test(roots, repeated_roots_are_split_off) {
    static const char *const rows[][3] = {
        {"1, 2, 3, 4", "", "1, 2, 3, 4"},
        {"1, 1 + 1e-99, 3", "", "1, 1 + 1e-99, 3"},
        {"0, 0, 0, 0", "0, 0, 0", "0"},
        {"sqrt(2), sqrt(2), -1, 1/3", "sqrt(2)", "sqrt(2), -1, 1/3"},
        {"sqrt(5 + 2*sqrt(6)), sqrt(2) + sqrt(3), 1, 1", "sqrt(2) + sqrt(3), 1",
         "sqrt(2) + sqrt(3), 1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        VALUES(f, with_roots(rows[i][0]));
        VALUES(repeated, with_roots(rows[i][1]));
        VALUES(simple, with_roots(rows[i][2]));
        VALUES(first, list("0, 0, 0, 0, 0"));
        VALUES(second, list("0, 0, 0, 0, 0"));
        SCOPED(field_clear) Field field = field_for_input();
        cr_assert_eq(exact_split_repeated(first.at, second.at, f.at, f.count - 1, &field),
                     repeated.count - 1, "%s", rows[i][0]);
        expect_equal(first.at, &repeated, rows[i][0]);
        expect_equal(second.at, &simple, rows[i][0]);
    }
}

/* x^4 - x - 1 has the Galois group S4, so its roots are not written with square roots. */
Test(roots, a_root_with_no_formula_can_be_computed_with) {
    SCOPED(field_clear) Field field = field_for_input();
    VALUES(f, list("-1, -1, 0, 0, 1"));
    VALUES(x, list("1.2207440846057594753616853491, 0"));
    arb_add_error_2exp_si(x.near, -60);
    cr_assert(exact_simple_root(x.at, f.at, 4, x.near, PREC, &field));
    cr_expect_null(exact_format(x.at, 1000));
    exact_pow_ui(&x.at[1], x.at, 4, &field);
    exact_sub(&x.at[1], &x.at[1], x.at, &field);
    cr_expect_eq(exact_compare(&x.at[1], &EXACT_SMALL(1), &field), SIGN_ZERO);
    exact_enclose(x.near + 1, x.at, PREC);
    cr_expect(arb_contains(x.near, x.near + 1));
    arb_add_error_2exp_si(x.near, 2);
    cr_expect_not(exact_simple_root(x.at, f.at, 4, x.near, PREC, &field));
}

Test(roots, a_recurrence_needs_one_positive_root_above_the_rest) {
    static const char *const refused[] = {"-1/4, 0, 1", "1/4, -1/2, 1", "-1/8, 1/4, 1"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        VALUES(f, list(refused[i]));
        SCOPED(recurrence_clear) Recurrence recurrence = {0};
        cr_expect_not(recurrence_init(&recurrence, f.near, 2), "%s", refused[i]);
    }
}

/* The term is a*(9/10)^n + b*(-4/5)^n + c*(17/20)^n. Once its first part is more than the other two
 * together, it stays so, and that is by n = 200 here. */
Test(roots, a_recurrence_is_proved_positive_only_if_it_stays_so) {
    enum { TERMS = 400 };
    VALUES(f, with_roots("9/10, -4/5, 17/20"));
    VALUES(roots, list("9/10, -4/5, 17/20"));
    SCOPED(recurrence_clear) Recurrence recurrence = {0};
    cr_assert(recurrence_init(&recurrence, f.near, 3));
    Dice dice = {1, 0};
    for (int round = 0; round < 30; round++) {
        long weights[] = {round % 5 - 2, roll(&dice, -999, 999), roll(&dice, 1, 999)};
        weights[2] *= round % 2 ? 1 : -1;
        arb_ptr terms = _arb_vec_init(TERMS);
        VALUES(powers, list("1, 1, 1"));
        for (int n = 0; n < TERMS; n++) {
            arb_dot_si(terms + n, NULL, 0, powers.near, 1, weights, 1, 3, PREC);
            for (int k = 0; k < 3; k++)
                arb_mul(powers.near + k, powers.near + k, roots.near + k, PREC);
        }
        cr_expect_eq(recurrence_is_positive(&recurrence, terms + TERMS - 3), weights[0] > 0);
        bool stays = weights[0] > 0;
        for (int n = TERMS - 3; n >= 0; n--) {
            stays = stays && arb_is_positive(terms + n);
            cr_assert(stays || !recurrence_is_positive(&recurrence, terms + n));
        }
        _arb_vec_clear(terms, TERMS);
    }
}

/* With a double root L, the terms are (a + b*n)*L^n. */
Test(roots, a_double_root_keeps_a_sequence_positive_unless_it_slopes_down) {
    VALUES(root, list("1/2"));
    VALUES(terms, list("1, 1/2 + 1e-50, 1, 1/2 - 1e-50"));
    SCOPED(recurrence_clear) Recurrence recurrence = {0};
    recurrence_init_real(&recurrence, root.near, root.near);
    cr_expect(recurrence_is_positive(&recurrence, terms.near));
    cr_expect_not(recurrence_is_positive(&recurrence, terms.near + 2));
}

Test(roots, matrices_are_inverted_and_annihilated) {
    SCOPED(field_clear) Field field = field_for_input();
    VALUES(out, list("0, 0, 0, 0, 0, 0, 0, 0, 0"));
    VALUES(hilbert, list("1, 1/2, 1/3, 1/2, 1/3, 1/4, 1/3, 1/4, 1/5"));
    VALUES(inverse, list("9, -36, 30, -36, 192, -180, 30, -180, 180"));
    cr_assert(exact_invert_definite(out.at, hilbert.at, 3, &field));
    expect_equal(out.at, &inverse, "Hilbert's");
    VALUES(singular, list("1, sqrt(2), sqrt(2), 2"));
    cr_expect_not(exact_invert_definite(out.at, singular.at, 2, &field));
    VALUES(jordan, list("2, 1, 0, 0, 2, 0, 0, 0, 3"));
    VALUES(vectors, list("1, 0, 0, 0, 1, 0, 0, 0, 1"));
    static const char *const roots[] = {"2", "2, 2", "2, 2, 3"};
    for (size_t count = 1; count <= 3; count++) {
        VALUES(wanted, with_roots(roots[count - 1]));
        cr_assert_eq(exact_annihilator(out.at, jordan.at, 3, vectors.at, count, &field),
                     (slong)count);
        expect_equal(out.at, &wanted, roots[count - 1]);
    }
}
