/* Real roots and the search for points, against Sturm's count, known geometry, and a grid. */
#include "base/flint_poly.h"
#include "number/algebraic.h"
#include "number/symbol/search.h"
#include "number/symbol/symbol.h"
#include "support.h"

#include <math.h>
#include <string.h>

static const char *NAMES[] = {"x", "y", "z", "c1", "c2", "c3", "c4", "c5", "c6"};

static void check_roots(const fmpz_poly_t f) {
    slong degree = fmpz_poly_degree(f);
    Exact *values = exact_array_new(2 * (size_t)degree + 1);
    Exact *roots = values + degree + 1;
    SCOPED(field_clear) Field field = field_for_input();
    for (slong k = 0; k <= degree; k++)
        fmpz_set(&values[k].rational.num, f->coeffs + k);
    slong count = exact_real_roots(roots, values, degree, &field);
    cr_assert_eq(count, fmpz_poly_num_real_roots_sturm(f));
    for (slong i = 0; i < count; i++) {
        EXACT_LOCAL(sum);
        for (slong k = degree; k >= 0; k--) {
            exact_mul(&sum, &sum, &roots[i], &field);
            exact_add(&sum, &sum, &values[k], &field);
        }
        cr_assert_eq(exact_sign(&sum, &field), SIGN_ZERO);
        cr_assert(i == 0 || exact_compare(&roots[i - 1], &roots[i], &field) == SIGN_NEGATIVE);
    }
    exact_array_free(values, 2 * (size_t)degree + 1);
}

/* The last two have roots that crowd: Chebyshev's at the ends, and two of Mignotte's to 66 digits.
 */
Test(algebra, real_roots_are_those_that_sturm_counts) {
    Dice dice = {.seed = 5};
    fmpz_poly_t f;
    fmpz_poly_init(f);
    for (int i = 0; i < 100; i++) {
        fmpz_poly_zero(f);
        slong degree = roll(&dice, 2, 9);
        for (slong k = 0; k <= degree; k++)
            fmpz_poly_set_coeff_si(f, k, k == degree ? roll(&dice, 1, 3) : roll(&dice, -20, 20));
        if (fmpz_poly_is_squarefree(f))
            check_roots(f);
    }
    fmpz_poly_chebyshev_t(f, 32);
    check_roots(f);
    fmpz_poly_set_str(f, "3  -2 4000000 -2000000000000");
    fmpz_poly_set_coeff_si(f, 20, 1);
    check_roots(f);
    fmpz_poly_clear(f);
}

Test(algebra, a_discriminant_that_is_too_large_is_not_taken_for_a_negative_one) {
    Exact f[] = {EXACT_SMALL(1), value_of("-10^40"), EXACT_SMALL(1)};
    Exact roots[] = {EXACT_ZERO, EXACT_ZERO};
    cr_expect_eq(exact_real_roots(roots, f, 2, &(Field){.max_size = 60, .work = 1000000000}), -1);
    exact_clear(&f[1]);
}

typedef struct Problem {
    Algebra *algebra;
    Conditions conditions;
    Exact *point;
} Problem;

static Problem problem_new(void) {
    Problem problem = {algebra_new(NAMES, 3), .point = exact_array_new(3)};
    problem.algebra->work = problem.algebra->room = problem.algebra->max_factoring = 1e10;
    return problem;
}

static void problem_clear(Problem *problem) {
    exact_array_free(problem->point, 3);
    conditions_clear(&problem->conditions);
    algebra_free(problem->algebra);
}

/* Leaves out a polynomial that is no atom. */
static void require(Problem *problem, const char *text, Signs signs) {
    DRAFT_LOCAL(draft, problem->algebra);
    cr_assert_eq(fmpz_mpoly_set_str_pretty(draft.terms, text, NAMES, draft.ring), 0, "%s", text);
    Polynomial *atom = polynomial_of(problem->algebra, draft.terms);
    const Product *factors = polynomial_factors(problem->algebra, atom);
    if (factors->powers.count == 1 && factors->powers.items[0].atom == atom)
        conditions_narrow(&problem->conditions, (Condition){atom, signs});
}

static Finding search(Problem *problem) {
    Finding finding = search_point(problem->point, problem->algebra, &problem->conditions);
    cr_assert(finding != FINDING_POINT ||
              conditions_hold_at(problem->algebra, &problem->conditions, problem->point));
    return finding;
}

Test(algebra, tangent_discs_share_just_a_point) {
    for (Signs edge = 0; edge <= IS_ZERO; edge += IS_ZERO) {
        SCOPED(problem_clear) Problem problem = problem_new();
        require(&problem, "x^2 + y^2 - 3", IS_NEGATIVE | IS_ZERO);
        require(&problem, "x^2 - 4*x + y^2 - 4*y + 8 - z^2", IS_NEGATIVE | edge);
        require(&problem, "z^4 - 22*z^2 + 25", IS_ZERO); /* sqrt(8) - sqrt(3) is a root */
        require(&problem, "z^2 - 2", IS_NEGATIVE);
        cr_assert_eq(problem.conditions.count, 4);
        cr_expect_eq(search(&problem), edge ? FINDING_POINT : FINDING_EMPTY);
    }
}

/* Whitney's umbrella has a handle, over which its polynomial vanishes for every z. */
Test(algebra, the_handle_of_the_umbrella_is_found) {
    SCOPED(problem_clear) Problem problem = problem_new();
    require(&problem, "x^2 - y^2*z", IS_ZERO);
    require(&problem, "z + 1", IS_NEGATIVE);
    cr_assert_eq(search(&problem), FINDING_POINT);
    cr_expect(exact_is_zero(&problem.point[0]) && exact_is_zero(&problem.point[1]));
    require(&problem, "x + y", IS_NEGATIVE | IS_POSITIVE);
    cr_expect_eq(search(&problem), FINDING_EMPTY);
}

static bool holds_on_the_grid(Problem *problem) {
    bool holds = false;
    for (slong cell = 0; !holds && cell < 7L * 7 * 7; cell++) {
        for (slong k = 0, rest = cell; k < 3; k++, rest /= 7)
            exact_set_si(&problem->point[k], rest % 7 - 3);
        holds = conditions_hold_at(problem->algebra, &problem->conditions, problem->point);
    }
    return holds;
}

Test(algebra, what_is_proved_empty_has_no_point_of_a_grid) {
    static const char *const terms[] = {"x",   "y",   "z",   "x*y", "x*z", "y*z",
                                        "x^2", "y^2", "z^2", "1",   "1"};
    int found[3] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        Dice dice = {.seed = seed};
        SCOPED(problem_clear) Problem problem = problem_new();
        while (problem.conditions.count < 5) {
            SCOPED(text_clear) Text text = {0};
            for (int i = 0; i < 3; i++) {
                const char *term = terms[roll(&dice, 0, COUNT_OF(terms) - 1)];
                text_printf(&text, "%s%s", i == 0 ? "" : (roll(&dice, 0, 1) ? "+" : "-"), term);
            }
            require(&problem, text.chars, (Signs)roll(&dice, 1, 6));
        }
        Finding finding = search(&problem);
        found[finding]++;
        cr_assert(finding != FINDING_EMPTY || !holds_on_the_grid(&problem), "seed %d", (int)seed);
    }
    cr_expect(found[FINDING_EMPTY] >= 8 && found[FINDING_POINT] >= 8 && found[FINDING_NOTHING] <= 3,
              "%d, %d, %d", found[FINDING_EMPTY], found[FINDING_POINT], found[FINDING_NOTHING]);
}
