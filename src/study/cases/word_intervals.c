/* Intervals, in words. An end that square roots can't write gets a name for people; for programs it
 * is its atom's sign between two fractions. */
#include "number/algebraic.h"
#include "number/decimal.h"
#include "study/cases/cases.h"

enum { NOTE_DIGITS = 8, CHOOSING_BITS = 1024 };

static bool is_printable(const Exact *x) {
    char *text = exact_format(x, SIZE_MAX);
    free(text);
    return text != NULL;
}

bool root_is_printable(const Root *root) {
    return is_printable(&root->value);
}

/* A quartic m + s, with s^4 + p*s^2 + q*s + r = 0, can be solved in square roots just if its
 * resolvent z^3 + 2*p*z^2 + (p^2 - 4*r)*z - q^2 has a rational root, which is then z = w^2 (Euler).
 */
static bool find_resolvent_root(Exact *w, const Exact *moved, Field *field) {
    Exact *cubic = exact_array_new(7);
    Exact *roots = cubic + 4;
    exact_mul(&cubic[0], &moved[1], &moved[1], field);
    exact_neg(&cubic[0], &cubic[0]);
    exact_mul(&cubic[1], &moved[2], &moved[2], field);
    exact_mul(&cubic[2], &moved[0], &EXACT_SMALL(4), field);
    exact_sub(&cubic[1], &cubic[1], &cubic[2], field);
    exact_add(&cubic[2], &moved[2], &moved[2], field);
    exact_set_si(&cubic[3], 1);
    slong index = exact_real_roots(roots, cubic, 3, field);
    while (--index >= 0 &&
           !(exact_is_rational(&roots[index]) && fmpq_sgn(&roots[index].rational) > 0))
        continue;
    if (index >= 0)
        exact_sqrt(w, &roots[index], field);
    exact_array_free(cubic, 7);
    return index >= 0;
}

/* The quartic is then the product of s^2 + w*s + (p + w^2 - q/w)/2 and the same with -w. */
static bool solve_quartic(Exact *out, const Exact *f, const arb_t near, Field *field) {
    Exact *moved = exact_array_new(9);
    Exact *factor = moved + 5;
    Exact *middle = moved + 8;
    EXACT_LOCAL(term);
    arb_t offset;
    arb_init(offset);
    bool even = exact_center_quartic(moved, middle, f, field);
    bool split = !even && find_resolvent_root(&factor[1], moved, field);
    bool solved = even && exact_simple_root(out, f, 4, near, CHOOSING_BITS, field);
    exact_enclose(offset, middle, CHOOSING_BITS);
    arb_sub(offset, near, offset, CHOOSING_BITS);
    exact_set_si(&factor[2], 1);
    for (int turn = 0; split && !solved && turn < 2; turn++, exact_neg(&factor[1], &factor[1])) {
        exact_div(&term, &moved[1], &factor[1], field);
        exact_mul(&factor[0], &factor[1], &factor[1], field);
        exact_add(&factor[0], &factor[0], &moved[2], field);
        exact_sub(&factor[0], &factor[0], &term, field);
        exact_div(&factor[0], &factor[0], &EXACT_SMALL(2), field);
        solved = exact_pick_quadratic_root(&term, factor, offset, CHOOSING_BITS, field);
        exact_add(out, middle, &term, field);
    }
    arb_clear(offset);
    exact_array_free(moved, 9);
    return solved;
}

/* The candidate is a root of the atom, and is proved to be this one. */
bool root_in_radicals(Exact *out, Algebra *algebra, const Root *root) {
    exact_set(out, &root->value);
    if (is_printable(out) || root->atom->degree != 4 ||
        !fmpz_mpoly_is_fmpz_poly(root->atom->terms, 0, algebra->ring))
        return is_printable(out);
    Exact *f = exact_array_new(6);
    arb_t near;
    arb_init(near);
    exact_enclose(near, &root->value, CHOOSING_BITS / 2);
    for (slong k = 0; k <= 4; k++) {
        polynomial_value(&f[k], algebra, polynomial_coefficient(algebra, root->atom, 0, k)->terms,
                         NULL);
        exact_div(&f[k], &f[k], &(Exact){{root->atom->terms->coeffs[0], 1}, NULL},
                  algebra_field(algebra));
    }
    bool solved = solve_quartic(&f[5], f, near, algebra_field(algebra)) && is_printable(&f[5]) &&
                  exact_compare(&f[5], out, algebra_field(algebra)) == SIGN_ZERO;
    if (solved)
        exact_set(out, &f[5]);
    arb_clear(near);
    exact_array_free(f, 6);
    return solved;
}

/* One end, with two fractions between which it is its atom's only root. */
typedef struct End {
    const Root *root;
    bool included, printable;
    Exact value;
    Exact window[2];
    Sign above; /* the atom's sign just above it */
} End;

static void end_clear(End *end) {
    exact_clear(&end->value);
    exact_clear(&end->window[0]);
    exact_clear(&end->window[1]);
}

/* The bound is the next whole number, or a simple fraction if a root or `limit` comes before that.
 */
static void bound_beside(Exact *out, Algebra *algebra, const Root *root, const Root *next,
                         const Root *limit, int side) {
    Sign outward = side ? SIGN_POSITIVE : SIGN_NEGATIVE;
    if (limit && (!next || root_compare(algebra, next, limit) == outward))
        next = limit;
    double whole =
        side ? floor(approx_upper(root->rough)) + 1 : ceil(approx_lower(root->rough)) - 1;
    if (fabs(whole) < 0x1p50 &&
        (!next || approx_sign(approx_sub(next->rough, (Approx){whole, 0})) == outward))
        exact_set_double(out, whole);
    else
        root_between(out, side ? root : next, side ? next : root);
}

/* The window leaves out the interval's other end. */
static void end_init(End *end, Algebra *algebra, const Root *root, const Root *other) {
    end->root = root;
    end->printable = !root || root_in_radicals(&end->value, algebra, root);
    if (end->printable)
        return;
    const Stack *stack = root->atom->stack;
    size_t index = (size_t)(root - stack->roots.items);
    Sign order = other ? root_compare(algebra, other, root) : SIGN_ZERO;
    bound_beside(&end->window[0], algebra, root, index > 0 ? root - 1 : NULL,
                 order == SIGN_NEGATIVE ? other : NULL, 0);
    bound_beside(&end->window[1], algebra, root, index + 1 < stack->roots.count ? root + 1 : NULL,
                 order == SIGN_POSITIVE ? other : NULL, 1);
    end->above = stack->signs[index + 1];
}

static void word_name(Text *out, carom_cases *cases, const Root *root, Voice voice) {
    size_t number = 0;
    while (number < cases->named.count && cases->named.items[number] != root)
        number++;
    if (number == cases->named.count)
        LIST_PUSH(cases->named, root);
    text_printf(out, voice == VOICE_LATEX ? "%c_{%zu}" : "%c%zu",
                *cases->algebra->names[0] == 'r' ? 's' : 'r', number + 1);
}

static void word_end(Text *out, carom_cases *cases, const End *end, Voice voice) {
    if (end->printable)
        word_constant(out, cases->algebra, &end->value, voice);
    else
        word_name(out, cases, end->root, voice);
}

static Signs up_to(bool included) {
    return included ? IS_NEGATIVE | IS_ZERO : IS_NEGATIVE;
}

static void word_for_people(Text *out, carom_cases *cases, const End *ends, Voice voice) {
    Notation notation = notation_of(voice);
    bool point = ends[0].root == ends[1].root;
    if (!point && ends[0].root && ends[1].root) {
        word_end(out, cases, &ends[0], voice);
        comparison_write(out, up_to(ends[0].included), notation);
    }
    variable_write(out, cases->algebra, 0, notation);
    const End *last = &ends[ends[1].root != NULL];
    Signs signs = ends[1].root ? up_to(last->included) : signs_reversed(up_to(last->included));
    comparison_write(out, point ? IS_ZERO : signs, notation);
    word_end(out, cases, last, voice);
}

/* Adds a comparison of the unknown, which stands on the right of a lower bound. */
static void word_bound(Text *out, Algebra *algebra, const Exact *bound, bool included, int side) {
    if (side)
        variable_write(out, algebra, 0, NOTATION_PLAIN);
    else
        word_constant(out, algebra, bound, VOICE_WHEN);
    comparison_write(out, up_to(included), NOTATION_PLAIN);
    if (side)
        word_constant(out, algebra, bound, VOICE_WHEN);
    else
        variable_write(out, algebra, 0, NOTATION_PLAIN);
}

/* Within an end's window: that the unknown is at it, or on one of these sides of it. */
static void word_window(Text *out, Algebra *algebra, const End *end, Signs sides) {
    word_bound(out, algebra, &end->window[0], false, 0);
    text_add(out, " and ");
    word_bound(out, algebra, &end->window[1], false, 1);
    text_add(out, " and ");
    polynomial_write(out, algebra, end->root->atom->terms, NOTATION_PLAIN);
    comparison_write(out, end->above == SIGN_POSITIVE ? sides : signs_reversed(sides),
                     NOTATION_PLAIN);
    text_add(out, "0");
}

/* The interval is its part in each window, and what lies between those. */
static void word_for_programs(Text *out, Algebra *algebra, const End *ends) {
    if (ends[0].root && ends[0].root == ends[1].root) {
        word_window(out, algebra, &ends[0], IS_ZERO);
        return;
    }
    const Exact *inner[2];
    for (int side = 0; side < 2; side++)
        inner[side] = ends[side].printable ? &ends[side].value : &ends[side].window[!side];
    bool joined = !ends[0].printable && !ends[1].printable &&
                  exact_compare(inner[0], inner[1], algebra_field(algebra)) == SIGN_POSITIVE;
    size_t start = out->length;
    for (int side = 0; side < 2 && !joined; side++) {
        text_add(out, ends[side].root && out->length > start ? " and " : "");
        if (ends[side].root)
            word_bound(out, algebra, inner[side], !ends[side].printable || ends[side].included,
                       side);
    }
    for (int side = 0; side < 2; side++) {
        if (ends[side].printable)
            continue;
        text_add(out, out->length > start ? " or " : "");
        Signs below = up_to(ends[side].included);
        word_window(out, algebra, &ends[side], side ? below : signs_reversed(below));
    }
}

void word_interval(Text *out, carom_cases *cases, const Interval *interval, Voice voice) {
    End ends[2] = {{.included = interval->has_from}, {.included = interval->has_to}};
    end_init(&ends[0], cases->algebra, interval->from, interval->to);
    end_init(&ends[1], cases->algebra, interval->to, interval->from);
    if (!interval->from && !interval->to)
        word_link(out, "true", voice);
    else if (voice != VOICE_WHEN || (interval->from == interval->to && ends[0].printable))
        word_for_people(out, cases, ends, voice);
    else
        word_for_programs(out, cases->algebra, ends);
    end_clear(&ends[0]);
    end_clear(&ends[1]);
}

void word_note(Text *out, carom_cases *cases, size_t number, Voice voice) {
    SCOPED(end_clear) End end = {0};
    SCOPED(carom_number_clear) carom_number value = {0};
    bool latex = voice == VOICE_LATEX;
    end_init(&end, cases->algebra, cases->named.items[number], NULL);
    word_name(out, cases, end.root, voice);
    if (decimal_from_exact(&value, &end.value, NOTE_DIGITS, 0))
        text_printf(out, latex ? " \\approx \\text{%s}" : ", about %s,", value.decimal);
    text_add(out, latex ? " \\text{ is the root of } " : " is the root of ");
    polynomial_write(out, cases->algebra, end.root->atom->terms, notation_of(voice));
    text_add(out, latex ? " \\text{ between } " : " between ");
    word_constant(out, cases->algebra, &end.window[0], voice);
    word_link(out, "and", voice);
    word_constant(out, cases->algebra, &end.window[1], voice);
}
