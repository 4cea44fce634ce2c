/* The signs of symbols, from those of atoms. */
#include "number/symbol/symbol.h"

/* Whether a question may narrow the region. */
typedef enum Manner { PEEKING, SPLITTING } Manner;

static Sign times(Sign a, Sign b) {
    if (a == SIGN_ZERO || b == SIGN_ZERO)
        return SIGN_ZERO;
    return a == SIGN_UNKNOWN || b == SIGN_UNKNOWN ? SIGN_UNKNOWN : (Sign)((int)a * (int)b);
}

/* One factor that is zero spares the others a split. */
static bool has_zero_factor(Algebra *algebra, const Product *product) {
    for (size_t i = 0; i < product->powers.count; i++)
        if (product->powers.items[i].exponent > 0 &&
            region_peek(algebra, product->powers.items[i].atom) == SIGN_ZERO)
            return true;
    return false;
}

static Sign sign_of_power(Algebra *algebra, Power power, Manner manner) {
    if (power.exponent % 2)
        return (manner == SPLITTING ? region_sign : region_peek)(algebra, power.atom);
    if (power.exponent < 0)
        return SIGN_POSITIVE;
    if (manner == SPLITTING)
        return region_vanishes(algebra, power.atom) ? SIGN_ZERO : SIGN_POSITIVE;
    Sign sign = region_peek(algebra, power.atom);
    return times(sign, sign);
}

static Sign sign_of_fraction(const Symbol *x, Manner manner) {
    SCOPED(product_clear) Product product = {0};
    if (!symbol_factor(&product, x))
        return SIGN_UNKNOWN;
    Sign sign =
        has_zero_factor(x->algebra, &product) ? SIGN_ZERO : (Sign)fmpq_sgn(&product.scale.rational);
    for (size_t i = 0; sign != SIGN_ZERO && i < product.powers.count; i++)
        sign = times(sign, sign_of_power(x->algebra, product.powers.items[i], manner));
    return sign;
}

static Sign sign_of(Symbol *x, Manner manner);

static Sign sign_of_second_term(const Symbol *x, Manner manner) {
    Sign root = sign_of(x->radicand, manner);
    return root == SIGN_ZERO ? root : times(root, sign_of(x->factor, manner));
}

/* The norm says which term is the larger. Where it is not zero, nor is that term, so that asking
 * for its sign makes no split that the norm has not. */
static Sign sign_of_surd(const Symbol *x, Manner manner) {
    Sign first = sign_of(x->plain, PEEKING);
    if (first == SIGN_ZERO)
        return sign_of_second_term(x, manner);
    Sign second = sign_of_second_term(x, PEEKING);
    if (second == SIGN_ZERO || (second == first && first != SIGN_UNKNOWN))
        return sign_of(x->plain, manner);
    Sign norm = sign_of(symbol_norm(x), manner);
    if (norm == SIGN_UNKNOWN || norm == SIGN_NEGATIVE)
        return norm == SIGN_UNKNOWN ? norm : sign_of_second_term(x, manner);
    first = sign_of(x->plain, manner);
    if (norm == SIGN_POSITIVE || first == SIGN_UNKNOWN)
        return first;
    second = sign_of_second_term(x, manner);
    return second == first || second == SIGN_UNKNOWN ? second : SIGN_ZERO;
}

/* A region only narrows during a visit, so a sign holds for the rest of it. */
static Sign sign_of(Symbol *x, Manner manner) {
    if (!x || !algebra_spend(x->algebra, 100))
        return SIGN_UNKNOWN;
    Algebra *algebra = x->algebra;
    if (x->visit == algebra->visit || (x->open_at == algebra->version && manner == PEEKING))
        return x->sign;
    Sign sign = !x->varies ? exact_sign(symbol_form(x), algebra_field(algebra))
                           : (x->radicand ? sign_of_surd : sign_of_fraction)(x, manner);
    if (sign == SIGN_UNKNOWN && manner == SPLITTING)
        algebra_fall_short(algebra, SHORTFALL_CONSTANTS);
    x->sign = algebra->shortfall ? SIGN_UNKNOWN : sign;
    x->visit = x->sign == SIGN_UNKNOWN ? 0 : algebra->visit;
    x->open_at = algebra->version;
    return x->sign;
}

Sign symbol_sign(Symbol *x) {
    return sign_of(x, SPLITTING);
}

Sign symbol_peek(Symbol *x) {
    return sign_of(x, PEEKING);
}

static bool polynomial_vanishes(Algebra *algebra, Polynomial *polynomial) {
    const Product *product = polynomial_factors(algebra, polynomial);
    bool zero = product && (exact_is_zero(&product->scale) || has_zero_factor(algebra, product));
    for (size_t i = 0; product && !zero && i < product->powers.count; i++)
        zero = region_vanishes(algebra, product->powers.items[i].atom);
    return zero;
}

bool symbol_vanishes(Symbol *x) {
    if (!x || x->radicand || !x->varies)
        return symbol_sign(x) == SIGN_ZERO;
    return polynomial_vanishes(x->algebra, x->above) && !x->algebra->shortfall;
}

bool symbol_is_defined(Symbol *x) {
    if (!x->varies)
        return true;
    if (!x->radicand)
        return !polynomial_vanishes(x->algebra, x->below) && !x->algebra->shortfall;
    if (!symbol_is_defined(x->plain) || !symbol_is_defined(x->factor) ||
        !symbol_is_defined(x->radicand))
        return false;
    Sign sign = symbol_sign(x->radicand);
    return sign == SIGN_ZERO || sign == SIGN_POSITIVE;
}
