#include "number/symbol/stack.h"

#include "number/algebraic.h"
#include "number/tower.h"

enum { MOST_BITS = 1 << 18 };

typedef struct Line {
    Exact *coeffs;
    slong degree, room; /* the degree is -1 for zero */
} Line;

static void line_clear(Line *line) {
    exact_array_free(line->coeffs, (size_t)line->room);
}

/* Sets `line` to a polynomial in the unknown `level`, with those before it at the point. */
static bool restrict_to(Line *line, Algebra *algebra, const Polynomial *polynomial, int level,
                        const Exact *point) {
    fmpz_mpoly_univar_t parts;
    fmpz_mpoly_univar_init(parts, algebra->ring);
    fmpz_mpoly_to_univar(parts, polynomial->terms, level, algebra->ring);
    line_clear(line);
    line->degree = polynomial_degree_in(algebra, polynomial, level);
    line->coeffs = exact_array_new((size_t)(line->room = line->degree + 1));
    for (slong i = 0; i < parts->length; i++)
        polynomial_value(&line->coeffs[fmpz_get_si(parts->exps + i)], algebra, parts->coeffs + i,
                         point);
    fmpz_mpoly_univar_clear(parts, algebra->ring);
    Sign lead = SIGN_ZERO;
    while (line->degree >= 0 &&
           (lead = exact_sign(&line->coeffs[line->degree], algebra_field(algebra))) == SIGN_ZERO)
        line->degree--;
    for (slong i = 0; i <= line->degree; i++)
        if (exact_is_lost(&line->coeffs[i]))
            return false;
    return lead != SIGN_UNKNOWN;
}

/* Zero if a polynomial vanishes whatever the unknowns from `free` on are, with the rest at the
 * point. */
static Sign sign_of_all(Algebra *algebra, const Polynomial *polynomial, int free,
                        const Exact *point) {
    int level = polynomial->level;
    if (level < free)
        return polynomial_sign_at(algebra, polynomial, point);
    Sign sign = SIGN_ZERO;
    for (slong k = polynomial_degree_in(algebra, polynomial, level); k >= 0 && sign == SIGN_ZERO;
         k--)
        sign = sign_of_all(algebra, polynomial_coefficient(algebra, polynomial, level, k), free,
                           point);
    return sign;
}

static Polynomial *derivative(Algebra *algebra, const Polynomial *polynomial, int variable) {
    DRAFT_LOCAL(slope, algebra);
    fmpz_mpoly_derivative(slope.terms, polynomial->terms, variable, algebra->ring);
    return polynomial_of(algebra, slope.terms);
}

/* Lazard divides by each x - a in turn while he can, and then puts a for x. That leaves the first
 * derivative in x that does not vanish, but for a factorial. Constants come first, and all of them
 * are put in at once; so an atom that vanishes for them alone has no residue here. */
static const Polynomial *residue(Algebra *algebra, const Polynomial *atom, const Exact *point) {
    const Polynomial *rest = atom;
    for (int k = -1; k < atom->level; k++) {
        Sign sign = SIGN_ZERO;
        while ((sign = sign_of_all(algebra, rest, k + 1, point)) == SIGN_ZERO && k >= 0)
            rest = derivative(algebra, rest, k);
        if (sign == SIGN_UNKNOWN || sign == SIGN_ZERO)
            return NULL;
    }
    return rest;
}

static Sign sign_on(Algebra *algebra, const Line *line, const Exact *at) {
    EXACT_LOCAL(sum);
    Field *field = algebra_field(algebra);
    for (slong k = line->degree; k >= 0; k--) {
        exact_mul(&sum, &sum, at, field);
        exact_add(&sum, &sum, &line->coeffs[k], field);
    }
    return exact_sign(&sum, field);
}

static bool find_signs(Stack *stack, Algebra *algebra, const Line *line) {
    const Root *roots = stack->roots.items;
    size_t count = stack->roots.count;
    EXACT_LOCAL(between);
    stack->signs = memory_new(count + 1, sizeof *stack->signs);
    for (size_t i = 0; i <= count; i++) {
        root_between(&between, i > 0 ? &roots[i - 1] : NULL, i < count ? &roots[i] : NULL);
        if ((stack->signs[i] = sign_on(algebra, line, &between)) == SIGN_UNKNOWN)
            return false;
    }
    return true;
}

static bool find_roots(Stack *stack, Algebra *algebra, Polynomial *atom, const Line *line) {
    Exact *values = exact_array_new((size_t)line->room);
    slong count = line->degree < 1 ? 0
                                   : exact_real_roots(values, line->coeffs, line->degree,
                                                      algebra_field(algebra));
    for (slong i = 0; i < count; i++) {
        LIST_PUSH(stack->roots, (Root){values[i], approx_from_exact(&values[i]), atom});
        values[i] = EXACT_LOST;
    }
    exact_array_free(values, (size_t)line->room);
    return count >= 0;
}

static bool fill(Stack *stack, Algebra *algebra, Polynomial *atom, const Exact *point) {
    SCOPED(line_clear) Line line = {0};
    SCOPED(line_clear) Line left = {0};
    if (!restrict_to(&line, algebra, atom, atom->level, point))
        return false;
    stack->keeps_lead = line.degree + 1 == line.room;
    const Polynomial *rest = line.degree < 0 ? residue(algebra, atom, point) : NULL;
    if (rest && !restrict_to(&left, algebra, rest, atom->level, point))
        return false;
    stack->is_void = line.degree < 0 && !rest;
    if (stack->is_void && sign_of_all(algebra, atom, 0, point) != SIGN_ZERO)
        return false;
    return find_roots(stack, algebra, atom, rest ? &left : &line) &&
           find_signs(stack, algebra, &line);
}

const Stack *stack_over(Algebra *algebra, Polynomial *atom, const Exact *point, uint64_t serial) {
    serial = atom->unknowns == 1U << atom->level ? 0 : serial;
    if (atom->stack && atom->stack->over == serial)
        return atom->stack;
    stack_free(atom->stack);
    atom->stack = memory_new(1, sizeof *atom->stack);
    atom->stack->over = serial;
    algebra->work -= 1e4;
    if (!fill(atom->stack, algebra, atom, point)) {
        stack_free(atom->stack);
        atom->stack = NULL;
    }
    return atom->stack;
}

void stack_free(Stack *stack) {
    if (!stack)
        return;
    for (size_t i = 0; i < stack->roots.count; i++)
        exact_clear(&stack->roots.items[i].value);
    free(stack->roots.items);
    free(stack->signs);
    free(stack);
}

static Sign compare_enclosed(const Root *a, const Root *b, slong prec) {
    arb_ptr values = _arb_vec_init(2);
    exact_enclose(values, &a->value, prec);
    exact_enclose(values + 1, &b->value, prec);
    arb_sub(values, values, values + 1, prec);
    Sign sign = sign_of_enclosure(values);
    _arb_vec_clear(values, 2);
    return sign;
}

/* Two atoms in one unknown alone, and no constants, have no root in common. */
Sign root_compare(Algebra *algebra, const Root *a, const Root *b) {
    Sign sign = a == b ? SIGN_ZERO : approx_sign(approx_sub(a->rough, b->rough));
    if (sign != SIGN_UNKNOWN || form_compare(&a->value, &b->value) == 0)
        return sign == SIGN_UNKNOWN ? SIGN_ZERO : sign;
    bool apart = algebra->unknown_count == 1 && algebra->constant_count == 0 && a->atom && b->atom;
    for (slong prec = ROUGH_BITS; apart && sign == SIGN_UNKNOWN && prec < MOST_BITS; prec *= 4) {
        algebra->work -= 30 * (double)prec * (double)(a->atom->degree + b->atom->degree);
        sign = compare_enclosed(a, b, prec);
    }
    return apart ? sign : exact_compare(&a->value, &b->value, algebra_field(algebra));
}

/* Sets two fractions, in order, that lie strictly between the roots. */
static void bound_within(fmpq ends[2], const Root *low, const Root *high) {
    enum { FIRST_BITS = 64, MARGIN_BITS = 10, OPEN_REACH = 3 };
    arb_ptr x = _arb_vec_init(3);
    arb_ptr margin = x + 2;
    for (slong prec = FIRST_BITS; !arb_is_positive(margin); prec *= 2) {
        exact_enclose(x, low ? &low->value : &high->value, prec);
        exact_enclose(x + 1, high ? &high->value : &low->value, prec);
        arb_add_si(x + !high, x + !high, low && high ? 0 : (low ? OPEN_REACH : -OPEN_REACH), prec);
        arb_sub(margin, x + 1, x, prec);
        arb_mul_2exp_si(margin, margin, -MARGIN_BITS);
        if (arb_rel_accuracy_bits(margin) < MARGIN_BITS) {
            arb_zero(margin);
            continue;
        }
        for (int i = 0; i < 2; i++) {
            (i ? arb_sub : arb_add)(x + i, x + i, margin, 2 * prec);
            (i ? arb_get_lbound_arf : arb_get_ubound_arf)(arb_midref(x + i), x + i, 2 * prec);
            arf_get_fmpq(&ends[i], arb_midref(x + i));
        }
    }
    _arb_vec_clear(x, 3);
}

/* 1 is the first choice, and then the simplest but for 0: many things tie at 0. */
void root_between(Exact *out, const Root *low, const Root *high) {
    exact_set_si(out, 1);
    if ((!low || approx_upper(low->rough) < 1) && (!high || approx_lower(high->rough) > 1))
        return;
    fmpq ends[2] = {{0, 1}, {0, 1}};
    bound_within(ends, low, high);
    if (fmpq_sgn(&ends[0]) <= 0 && fmpq_sgn(&ends[1]) >= 0)
        fmpq_div_2exp(&ends[!fmpq_is_zero(&ends[0])], &ends[fmpq_is_zero(&ends[0])], 10);
    bool below = fmpq_sgn(&ends[1]) < 0;
    for (int i = 0; below && i < 2; i++)
        fmpq_neg(&ends[i], &ends[i]);
    fmpq_simplest_between(&out->rational, &ends[below], &ends[!below]);
    if (below)
        exact_neg(out, out);
    fmpq_clear(&ends[0]);
    fmpq_clear(&ends[1]);
}
