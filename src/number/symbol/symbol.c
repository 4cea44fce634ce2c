/* Symbols as a field. Fractions are reduced as FLINT 3's fmpz_mpoly_q does it, which FLINT 2 lacks.
 */
#include "number/symbol/symbol.h"

enum { RADICAL_SIZE = 7, LOOKUP_WORK = 40 };

static Symbol *keep(Algebra *algebra, MemoKey key, Symbol made) {
    if (made.size > algebra->max_size && made.varies)
        return algebra_fall_short(algebra, SHORTFALL_SIZE);
    Symbol *symbol = algebra_recall(algebra, key);
    if (symbol)
        return symbol;
    symbol = memory_new(1, sizeof *symbol);
    *symbol = made;
    symbol->algebra = algebra;
    symbol->serial = (uint32_t)algebra->symbols.count;
    algebra->room -= (double)(2 * sizeof *symbol);
    LIST_PUSH(algebra->symbols, symbol);
    return algebra_remember(algebra, key, symbol);
}

/* Lowers the powers of algebraic constants by their equations, which changes no value. */
static void reduce(Algebra *algebra, fmpz_mpoly_struct *sides[2]) {
    DRAFT_LOCAL(quotient, algebra);
    DRAFT_LOCAL(rest, algebra);
    fmpz scale = 0;
    for (int i = 0; i < 2 * algebra->constant_count; i++) {
        const Polynomial *relation = algebra->relations[i / 2];
        if (!relation || fmpz_mpoly_degree_si(sides[i % 2], algebra->unknown_count + i / 2,
                                              rest.ring) < relation->degree)
            continue;
        fmpz_mpoly_quasidivrem(&scale, quotient.terms, rest.terms, sides[i % 2], relation->terms,
                               rest.ring);
        fmpz_mpoly_swap(sides[i % 2], rest.terms, rest.ring);
        fmpz_mpoly_scalar_mul_fmpz(sides[!(i % 2)], sides[!(i % 2)], &scale, rest.ring);
    }
    if (!fmpz_is_zero(&scale))
        fmpz_mpoly_gcd_cofactors(quotient.terms, sides[0], sides[1], sides[0], sides[1], rest.ring);
    fmpz_clear(&scale);
}

/* The two have no factor in common, and are changed. */
static Symbol *fraction(Algebra *algebra, fmpz_mpoly_t above, fmpz_mpoly_t below) {
    if (algebra->constant_count > 0)
        reduce(algebra, (fmpz_mpoly_struct *[]){above, below});
    if (below->length == 0)
        return algebra_fall_short(algebra, SHORTFALL_CONSTANTS);
    if (above->length == 0)
        fmpz_mpoly_one(below, algebra->ring);
    if (fmpz_sgn(below->coeffs) < 0) {
        fmpz_mpoly_neg(above, above, algebra->ring);
        fmpz_mpoly_neg(below, below, algebra->ring);
    }
    Symbol made = {.above = polynomial_of(algebra, above), .below = polynomial_of(algebra, below)};
    made.varies = made.above->unknowns || made.below->unknowns;
    made.size = made.above->size + made.below->size;
    return keep(algebra, (MemoKey){{MEMO_FRACTION, made.above->serial, made.below->serial}}, made);
}

static Symbol *surd(Symbol *plain, Symbol *factor, Symbol *radicand) {
    if (!plain || !factor || symbol_is_zero(factor))
        return factor ? plain : NULL;
    return keep(plain->algebra,
                (MemoKey){{MEMO_SURD, plain->serial, factor->serial, radicand->serial}},
                (Symbol){.varies = plain->varies || factor->varies || radicand->varies,
                         .size = plain->size + factor->size + radicand->size + RADICAL_SIZE,
                         .radicand = radicand,
                         .plain = plain,
                         .factor = factor});
}

Symbol *symbol_of_polynomial(Algebra *algebra, Polynomial *polynomial) {
    DRAFT_LOCAL(above, algebra);
    DRAFT_LOCAL(below, algebra);
    fmpz_mpoly_set(above.terms, polynomial->terms, algebra->ring);
    fmpz_mpoly_one(below.terms, algebra->ring);
    return fraction(algebra, above.terms, below.terms);
}

Symbol *symbol_of_fraction(Algebra *algebra, const fmpq_t q) {
    bool small = fmpz_bits(&q->num) < 32 && fmpz_bits(&q->den) < 32;
    MemoKey key = {{MEMO_NUMBER, (uint32_t)q->num, (uint32_t)q->den}};
    Symbol *known = small ? algebra_recall(algebra, key) : NULL;
    if (known)
        return known;
    DRAFT_LOCAL(above, algebra);
    DRAFT_LOCAL(below, algebra);
    fmpz_mpoly_set_fmpz(above.terms, &q->num, algebra->ring);
    fmpz_mpoly_set_fmpz(below.terms, &q->den, algebra->ring);
    known = fraction(algebra, above.terms, below.terms);
    return small ? algebra_remember(algebra, key, known) : known;
}

Symbol *symbol_of_si(Algebra *algebra, slong n) {
    return symbol_of_fraction(algebra, &(fmpq){n, 1});
}

Symbol *symbol_radical(Symbol *radicand) {
    if (!radicand)
        return NULL;
    return surd(symbol_of_si(radicand->algebra, 0), symbol_of_si(radicand->algebra, 1), radicand);
}

/* A radicand was made after all those in it, and has an unknown if one of them has. */
int radicand_compare(const Symbol *a, const Symbol *b) {
    if (!a || !b)
        return (a != NULL) - (b != NULL);
    if (a->varies != b->varies)
        return a->varies - b->varies;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Divides the two by their greatest common divisor. */
static bool cancel(Algebra *algebra, Draft *common, Draft *first, Draft *second,
                   const fmpz_mpoly_t a, const fmpz_mpoly_t b) {
    return fmpz_mpoly_gcd_cofactors(common->terms, first->terms, second->terms, a, b,
                                    algebra->ring) ||
           algebra_fall_short(algebra, SHORTFALL_SIZE);
}

static bool afford(const Symbol *a, const Symbol *b) {
    double terms = (double)(a->above->terms->length + a->below->terms->length) *
                   (double)(b->above->terms->length + b->below->terms->length);
    return algebra_spend(a->algebra, 3e3 + 10 * terms + 60 * (double)(a->size + b->size));
}

/* Only a common factor of the two divisors can divide the new numerator and the new divisor. */
static Symbol *add_fractions(Algebra *algebra, const Symbol *a, const Symbol *b) {
    DRAFT_LOCAL(common, algebra);
    DRAFT_LOCAL(first, algebra);
    DRAFT_LOCAL(second, algebra);
    DRAFT_LOCAL(above, algebra);
    DRAFT_LOCAL(part, algebra);
    if (!afford(a, b) ||
        !cancel(algebra, &common, &first, &second, a->below->terms, b->below->terms))
        return NULL;
    fmpz_mpoly_mul(above.terms, a->above->terms, second.terms, algebra->ring);
    fmpz_mpoly_mul(part.terms, b->above->terms, first.terms, algebra->ring);
    fmpz_mpoly_add(above.terms, above.terms, part.terms, algebra->ring);
    fmpz_mpoly_mul(first.terms, first.terms, second.terms, algebra->ring);
    DRAFT_LOCAL(reduced, algebra);
    if (!cancel(algebra, &part, &reduced, &second, above.terms, common.terms))
        return NULL;
    fmpz_mpoly_mul(first.terms, first.terms, second.terms, algebra->ring);
    return fraction(algebra, reduced.terms, first.terms);
}

static Symbol *multiply_fractions(Algebra *algebra, const Symbol *a, const Symbol *b) {
    DRAFT_LOCAL(common, algebra);
    DRAFT_LOCAL(above, algebra);
    DRAFT_LOCAL(below, algebra);
    DRAFT_LOCAL(other_above, algebra);
    DRAFT_LOCAL(other_below, algebra);
    if (!afford(a, b) ||
        !cancel(algebra, &common, &above, &other_below, a->above->terms, b->below->terms) ||
        !cancel(algebra, &common, &other_above, &below, b->above->terms, a->below->terms))
        return NULL;
    fmpz_mpoly_mul(above.terms, above.terms, other_above.terms, algebra->ring);
    fmpz_mpoly_mul(below.terms, below.terms, other_below.terms, algebra->ring);
    return fraction(algebra, above.terms, below.terms);
}

/* In these two, `a` has the higher radicand. */
static Symbol *add_surd(Symbol *a, Symbol *b) {
    if (a->radicand != b->radicand)
        return surd(symbol_add(a->plain, b), a->factor, a->radicand);
    Symbol *plain = symbol_add(a->plain, b->plain);
    return surd(plain, symbol_add(a->factor, b->factor), a->radicand);
}

static Symbol *multiply_surd(Symbol *a, Symbol *b) {
    bool shared = a->radicand == b->radicand;
    Symbol *plain = symbol_mul(a->plain, shared ? b->plain : b);
    Symbol *factor = symbol_mul(a->factor, shared ? b->plain : b);
    if (shared) {
        plain = symbol_add(plain, symbol_mul(symbol_mul(a->factor, b->factor), a->radicand));
        factor = symbol_add(factor, symbol_mul(a->plain, b->factor));
    }
    return surd(plain, factor, a->radicand);
}

static Symbol *operate(Operation operation, Symbol *a, Symbol *b) {
    if (!a || !b || !algebra_spend(a->algebra, LOOKUP_WORK))
        return NULL;
    if (symbol_is_zero(a) || symbol_is_zero(b))
        return symbol_is_zero(a) == (operation == MEMO_SUM) ? b : a;
    MemoKey key = {{operation, FLINT_MIN(a->serial, b->serial), FLINT_MAX(a->serial, b->serial)}};
    Symbol *result = algebra_recall(a->algebra, key);
    if (result)
        return result;
    bool turned = radicand_compare(a->radicand, b->radicand) < 0;
    if (a->radicand || b->radicand)
        result = (operation == MEMO_SUM ? add_surd : multiply_surd)(turned ? b : a, turned ? a : b);
    else
        result = (operation == MEMO_SUM ? add_fractions : multiply_fractions)(a->algebra, a, b);
    return algebra_remember(a->algebra, key, result);
}

Symbol *symbol_add(Symbol *a, Symbol *b) {
    return operate(MEMO_SUM, a, b);
}

Symbol *symbol_mul(Symbol *a, Symbol *b) {
    return operate(MEMO_PRODUCT, a, b);
}

Symbol *symbol_neg(Symbol *x) {
    return x ? symbol_mul(x, symbol_of_si(x->algebra, -1)) : NULL;
}

Symbol *symbol_sub(Symbol *a, Symbol *b) {
    return symbol_add(a, symbol_neg(b));
}

Symbol *symbol_norm(const Symbol *x) {
    Symbol *first = symbol_mul(x->plain, x->plain);
    return symbol_sub(first, symbol_mul(symbol_mul(x->factor, x->factor), x->radicand));
}

/* Where the norm is zero and x is not, its two terms are equal. */
Symbol *symbol_inv(Symbol *x) {
    if (!x || symbol_is_zero(x))
        return NULL;
    if (x->radicand) {
        Symbol *norm = symbol_norm(x);
        if (symbol_vanishes(norm))
            return symbol_inv(symbol_add(x->plain, x->plain));
        Symbol *conjugate = surd(x->plain, symbol_neg(x->factor), x->radicand);
        return symbol_mul(conjugate, symbol_inv(norm));
    }
    DRAFT_LOCAL(above, x->algebra);
    DRAFT_LOCAL(below, x->algebra);
    fmpz_mpoly_set(above.terms, x->below->terms, above.ring);
    fmpz_mpoly_set(below.terms, x->above->terms, below.ring);
    return fraction(x->algebra, above.terms, below.terms);
}

Symbol *symbol_content(Symbol *x) {
    if (!x || !x->radicand)
        return x;
    Algebra *algebra = x->algebra;
    Symbol *a = symbol_content(x->plain);
    Symbol *b = symbol_content(x->factor);
    if (!a || !b || symbol_is_zero(a))
        return a ? b : NULL;
    DRAFT_LOCAL(above, algebra);
    DRAFT_LOCAL(below, algebra);
    DRAFT_LOCAL(first, algebra);
    DRAFT_LOCAL(second, algebra);
    if (!afford(a, b) ||
        !cancel(algebra, &above, &first, &second, a->above->terms, b->above->terms) ||
        !cancel(algebra, &below, &first, &second, a->below->terms, b->below->terms))
        return NULL;
    fmpz_mpoly_mul(below.terms, a->below->terms, second.terms, algebra->ring);
    return fraction(algebra, above.terms, below.terms);
}

bool symbol_factor(Product *out, const Symbol *x) {
    const Product *sides[2] = {polynomial_factors(x->algebra, x->above)};
    sides[1] = polynomial_factors(x->algebra, x->below);
    if (!sides[0] || !sides[1])
        return false;
    exact_div(&out->scale, &sides[0]->scale, &sides[1]->scale, algebra_field(x->algebra));
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side]->powers.count; i++) {
            Power power = sides[side]->powers.items[i];
            LIST_PUSH(out->powers, (Power){power.atom, side ? -power.exponent : power.exponent});
        }
    }
    return !exact_is_lost(&out->scale) || algebra_fall_short(x->algebra, SHORTFALL_SIZE);
}
