#include "number/symbol/project.h"

/* NULL stands for one that was too dear. */
static void add_factors(Projection *projection, Polynomial *polynomial) {
    const Product *product =
        polynomial ? polynomial_factors(projection->algebra, polynomial) : NULL;
    projection->whole = projection->whole && product;
    if (projection->algebra->shortfall == SHORTFALL_SIZE)
        projection->algebra->shortfall = SHORTFALL_NONE;
    for (size_t i = 0; product && i < product->powers.count; i++)
        if (product->powers.items[i].atom->level >= 0)
            polynomials_include(projection->out, product->powers.items[i].atom);
}

/* A resultant can't be stopped, so its cost is judged beforehand. Its terms are at most those of a
 * dense polynomial of its degrees, and at most all the products of the operands' terms. */
static bool afford_resultant(Projection *projection, const Polynomial *a, const Polynomial *b) {
    Algebra *algebra = projection->algebra;
    double m = (double)polynomial_degree_in(algebra, a, a->level);
    double n = (double)polynomial_degree_in(algebra, b, a->level);
    double dense = 1;
    for (int k = 0; k < algebra->unknown_count + algebra->constant_count; k++)
        if (k != a->level)
            dense *= 1 + n * (double)polynomial_degree_in(algebra, a, k) +
                     m * (double)polynomial_degree_in(algebra, b, k);
    double terms = fmin(dense, pow((double)a->terms->length, n) * pow((double)b->terms->length, m));
    double words = 1 + (n * (double)FLINT_ABS(fmpz_mpoly_max_bits(a->terms)) +
                        m * (double)FLINT_ABS(fmpz_mpoly_max_bits(b->terms))) /
                           FLINT_BITS;
    double work = 5e3 + terms * terms * words * m * n;
    return algebra->work - work > projection->floor && algebra_spend(algebra, work);
}

static Polynomial *discriminant(Projection *projection, Polynomial *atom) {
    Algebra *algebra = projection->algebra;
    DRAFT_LOCAL(result, algebra);
    if (!atom->discriminant && afford_resultant(projection, atom, atom) &&
        fmpz_mpoly_discriminant(result.terms, atom->terms, atom->level, algebra->ring))
        atom->discriminant = polynomial_of(algebra, result.terms);
    return atom->discriminant;
}

/* The trailing coefficient is needed only where the atom may vanish all along the line (Brown and
 * McCallum), which a leading one that is not zero rules out. */
void project_atom(Projection *projection, Polynomial *atom, const Stack *stack) {
    Algebra *algebra = projection->algebra;
    if (atom->unknowns == 1U << atom->level)
        return;
    slong degree = polynomial_degree_in(algebra, atom, atom->level);
    add_factors(projection, polynomial_coefficient(algebra, atom, atom->level, degree));
    if (!stack->keeps_lead)
        add_factors(projection, polynomial_coefficient(algebra, atom, atom->level, 0));
    if (degree > 1)
        add_factors(projection, discriminant(projection, atom));
}

void project_pair(Projection *projection, Polynomial *a, Polynomial *b) {
    Algebra *algebra = projection->algebra;
    if (a == b || (a->unknowns | b->unknowns) == 1U << a->level)
        return;
    MemoKey key = {
        {MEMO_RESULTANT, FLINT_MIN(a->serial, b->serial), FLINT_MAX(a->serial, b->serial)}};
    Polynomial *resultant = algebra_recall(algebra, key);
    DRAFT_LOCAL(result, algebra);
    if (!resultant && afford_resultant(projection, a, b) &&
        fmpz_mpoly_resultant(result.terms, a->terms, b->terms, a->level, algebra->ring))
        resultant = algebra_remember(algebra, key, polynomial_of(algebra, result.terms));
    add_factors(projection, resultant);
}
