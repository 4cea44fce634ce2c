/* Square roots of symbols. Each atom has a root of its own, so equal numbers are written alike, and
 * a nested root is the last resort. */
#include "number/symbol/symbol.h"

static Symbol *by_sign(Sign sign, Symbol *x) {
    if (sign == SIGN_UNKNOWN)
        return NULL;
    return sign == SIGN_NEGATIVE ? symbol_neg(x) : x;
}

static Symbol *root_of_constant(Algebra *algebra, const Exact *x) {
    EXACT_LOCAL(root);
    exact_sqrt(&root, x, algebra_field(algebra));
    return symbol_of(algebra, &root);
}

/* The root of |atom|^exponent, or its negative. */
static Symbol *root_of_power(Algebra *algebra, Power power) {
    Symbol *base = symbol_of_polynomial(algebra, power.atom);
    bool odd = power.exponent % 2 != 0;
    Symbol *root = odd ? symbol_radical(by_sign(region_sign(algebra, power.atom), base))
                       : symbol_of_si(algebra, 1);
    slong half = (power.exponent - odd) / 2;
    base = half < 0 ? symbol_inv(base) : base;
    for (slong i = 0; root && i < FLINT_ABS(half); i++)
        root = symbol_mul(root, base);
    return root;
}

/* The root of |x|, or its negative, for a fraction that is not zero. */
static Symbol *root_of_fraction(const Symbol *x) {
    SCOPED(product_clear) Product product = {0};
    if (!symbol_factor(&product, x))
        return NULL;
    fmpq_abs(&product.scale.rational, &product.scale.rational);
    Symbol *root = root_of_constant(x->algebra, &product.scale);
    for (size_t i = 0; i < product.powers.count; i++)
        root = symbol_mul(root, root_of_power(x->algebra, product.powers.items[i]));
    return root;
}

/* Whether a fraction is a square times atoms whose signs are known, and that make it positive. */
static bool is_known_positive(const Symbol *x) {
    SCOPED(product_clear) Product product = {0};
    if (!symbol_factor(&product, x))
        return false;
    int sign = fmpq_sgn(&product.scale.rational);
    for (size_t i = 0; i < product.powers.count; i++) {
        Power power = product.powers.items[i];
        Sign own = power.exponent % 2 ? region_recall(x->algebra, power.atom) : SIGN_POSITIVE;
        sign *= own == SIGN_UNKNOWN ? 0 : (int)own;
    }
    return sign > 0;
}

/* Looks for a symbol, of either sign, whose square is x and that has no new nested root. The
 * identity is that of denest_quadratic in root.c. */
static Symbol *denest(Symbol *x) {
    if (!x || (!x->varies && symbol_peek(x) != SIGN_POSITIVE))
        return NULL;
    if (!x->varies)
        return root_of_constant(x->algebra, symbol_form(x));
    if (!x->radicand)
        return is_known_positive(x) ? root_of_fraction(x) : NULL;
    Symbol *n = denest(symbol_norm(x));
    Symbol *half = symbol_of_fraction(x->algebra, &(fmpq){1, 2});
    for (int turn = 0; n && radicand_compare(n->radicand, x->radicand) < 0 && turn < 2; turn++) {
        Symbol *u = denest(symbol_mul(half, (turn ? symbol_sub : symbol_add)(x->plain, n)));
        if (!u || symbol_vanishes(u))
            continue;
        Symbol *term = symbol_mul(symbol_mul(half, x->factor), symbol_inv(u));
        return symbol_add(u, symbol_mul(term, symbol_radical(x->radicand)));
    }
    return NULL;
}

/* A search that outgrows the limit on size has only failed. */
static Symbol *root_of_surd(Symbol *x) {
    if (!x || x->algebra->shortfall)
        return NULL;
    Symbol *root = denest(x);
    if (x->algebra->shortfall == SHORTFALL_SIZE) {
        x->algebra->shortfall = SHORTFALL_NONE;
        root = NULL;
    }
    return root ? root : symbol_radical(x);
}

Symbol *symbol_sqrt(Symbol *x) {
    Sign sign = symbol_sign(x);
    if (sign != SIGN_POSITIVE)
        return sign == SIGN_ZERO ? symbol_of_si(x->algebra, 0) : NULL;
    Symbol *content = symbol_content(x);
    Symbol *root = content ? root_of_fraction(content) : NULL;
    if (root && x->radicand) {
        Sign turn = symbol_sign(content);
        root = symbol_mul(root, root_of_surd(by_sign(turn, symbol_mul(x, symbol_inv(content)))));
    }
    return by_sign(symbol_sign(root), root);
}
