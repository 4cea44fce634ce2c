/* On a boundary, the equations are solved for some unknowns. The formulas there are then simpler,
 * and at a point the run is an ordinary one. */
#include "study/cases/cases.h"

typedef struct Binding {
    int unknown;
    Polynomial *atom;
} Binding;

/* The last unknown that the atom is linear in with a coefficient that is a number, or else one that
 * is nowhere zero. */
static int find_linear(Algebra *algebra, const Polynomial *atom) {
    for (int pass = 0; pass < 2; pass++) {
        for (int k = atom->level; k >= 0; k--) {
            if (polynomial_degree_in(algebra, atom, k) != 1)
                continue;
            Polynomial *slope = polynomial_coefficient(algebra, atom, k, 1);
            Sign sign = pass || slope->level < 0 ? symbol_peek(symbol_of_polynomial(algebra, slope))
                                                 : SIGN_UNKNOWN;
            if (sign == SIGN_NEGATIVE || sign == SIGN_POSITIVE)
                return k;
        }
    }
    return -1;
}

static void solve_linear(Exact *values, Algebra *algebra, Binding binding) {
    EXACT_LOCAL(slope);
    EXACT_LOCAL(value);
    polynomial_value(&slope, algebra,
                     polynomial_coefficient(algebra, binding.atom, binding.unknown, 1)->terms,
                     values);
    polynomial_value(&value, algebra,
                     polynomial_coefficient(algebra, binding.atom, binding.unknown, 0)->terms,
                     values);
    exact_div(&value, &value, &slope, algebra_field(algebra));
    if (!exact_is_lost(&value) && !exact_is_zero(&slope))
        exact_neg(&values[binding.unknown], &value);
}

/* For an atom in one unknown, with two roots: the case is split between them. */
static bool solve_quadratic(Exact *values, Algebra *algebra, Polynomial *atom) {
    if (atom->unknowns != 1U << atom->level || atom->degree != 2)
        return false;
    const Stack *stack = stack_over(algebra, atom, NULL, 0);
    if (!stack || stack->roots.count != 2)
        return false;
    EXACT_LOCAL(middle);
    root_between(&middle, &stack->roots.items[0], &stack->roots.items[1]);
    Sign side = exact_compare(&values[atom->level], &middle, algebra_field(algebra));
    if (side != SIGN_UNKNOWN)
        exact_set(&values[atom->level], &stack->roots.items[side == SIGN_POSITIVE].value);
    return side != SIGN_UNKNOWN;
}

/* No equation that is used has an unknown that an earlier one binds, so they are solved from the
 * last. */
void bind_unknowns(Exact *values, Algebra *algebra) {
    Binding bindings[MAX_UNKNOWNS];
    int count = 0;
    uint32_t bound = 0;
    for (int k = 0; k < algebra->unknown_count; k++)
        exact_set(&values[k], symbol_form(symbol_of_polynomial(algebra, algebra->variables[k])));
    for (size_t i = 0; i < algebra->here.conditions.count; i++) {
        Condition condition = algebra->here.conditions.items[i];
        if (condition.signs != IS_ZERO || condition.atom->unknowns & bound)
            continue;
        int unknown = find_linear(algebra, condition.atom);
        if (unknown >= 0)
            bindings[count++] = (Binding){unknown, condition.atom};
        else if (solve_quadratic(values, algebra, condition.atom))
            unknown = condition.atom->level;
        bound |= unknown >= 0 ? 1U << unknown : 0;
    }
    while (count > 0)
        solve_linear(values, algebra, bindings[--count]);
}
