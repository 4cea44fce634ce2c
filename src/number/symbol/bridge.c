/* Between closed forms and symbols. */
#include "number/symbol/bridge.h"

#include "number/symbol/symbol.h"
#include "number/tower.h"

#include <math.h>

static Symbol *symbol_of_generator(Algebra *algebra, Generator *generator) {
    if (generator->kind == GENERATOR_ROOT && generator->order == 2)
        return symbol_radical(symbol_of(algebra, &generator->argument));
    if (generator->kind == GENERATOR_RECIPROCAL)
        return symbol_inv(symbol_of(algebra, &generator->argument));
    EXACT_LOCAL(value);
    poly_monomial(&value, generator, 1, algebra_field(algebra));
    int variable = algebra_constant(algebra, &value);
    return variable < 0 ? algebra_fall_short(algebra, SHORTFALL_CONSTANTS)
                        : symbol_of_polynomial(algebra, algebra->variables[variable]);
}

Symbol *symbol_of(Algebra *algebra, const Exact *x) {
    if (!exact_is_closed(x))
        return algebra_fall_short(algebra, SHORTFALL_SIZE);
    if (!x->poly)
        return symbol_of_fraction(algebra, &x->rational);
    if (x->poly->symbol)
        return x->poly->symbol;
    Symbol *generator = symbol_of_generator(algebra, x->poly->generator);
    Symbol *sum = symbol_of_si(algebra, 0);
    for (slong i = x->poly->length; i-- > 0;) {
        sum = symbol_mul(sum, generator);
        sum = symbol_add(sum, symbol_of(algebra, &x->poly->coeffs[i]));
    }
    return sum;
}

void symbol_value(Exact *out, const Symbol *x, const Exact *point) {
    EXACT_LOCAL(first);
    EXACT_LOCAL(second);
    Algebra *algebra = x->algebra;
    if (x->radicand)
        symbol_value(&second, x->radicand, point);
    else
        polynomial_value(&second, algebra, x->below->terms, point);
    Sign sign = exact_sign(&second, algebra_field(algebra));
    if (sign == SIGN_UNKNOWN || sign == (x->radicand ? SIGN_NEGATIVE : SIGN_ZERO)) {
        exact_clear(out);
    } else if (!x->radicand) {
        polynomial_value(&first, algebra, x->above->terms, point);
        exact_div(out, &first, &second, algebra_field(algebra));
    } else {
        symbol_value(&first, x->factor, point);
        exact_sqrt(&second, sign == SIGN_ZERO ? &EXACT_ZERO : &second, algebra_field(algebra));
        exact_mul(&second, exact_is_lost(&first) ? &first : &second, &first,
                  algebra_field(algebra));
        symbol_value(&first, x->plain, point);
        exact_add(out, &first, &second, algebra_field(algebra));
    }
}

void symbol_enclose(arb_t out, const Symbol *x, const Exact *point, slong prec) {
    arb_t part;
    arb_init(part);
    if (x->radicand) {
        symbol_enclose(part, x->radicand, point, prec);
        arb_sqrtpos(part, part, prec);
        symbol_enclose(out, x->factor, point, prec);
        arb_mul(part, part, out, prec);
        symbol_enclose(out, x->plain, point, prec);
        arb_add(out, out, part, prec);
    } else {
        polynomial_enclose(out, x->algebra, x->above, point, prec);
        polynomial_enclose(part, x->algebra, x->below, point, prec);
        arb_div(out, out, part, prec);
    }
    arb_clear(part);
}

/* The symbol holds a reference to its form for as long as it lives. */
const Exact *symbol_form(Symbol *x) {
    static const Exact lost = {{0, 0}, NULL};
    if (!x || !exact_is_lost(&x->form))
        return x ? &x->form : &lost;
    if (!x->varies) {
        symbol_value(&x->form, x, NULL);
        return &x->form;
    }
    Poly *poly = memory_new(1, sizeof *poly);
    atomic_init(&poly->references, 1);
    poly->symbol = x;
    poly->size = x->size;
    x->form = (Exact){{0, 1}, poly};
    return &x->form;
}

void symbol_free(Symbol *symbol) {
    if (symbol->varies)
        free(symbol->form.poly);
    else
        exact_clear(&symbol->form);
    free(symbol);
}

bool exact_is_symbolic(const Exact *x) {
    return form_is_symbolic(x);
}

static void combine(Exact *out, Symbol *operation(Symbol *, Symbol *), const Exact *a,
                    const Exact *b) {
    Algebra *algebra = (form_is_symbolic(a) ? a : b)->poly->symbol->algebra;
    Symbol *first = symbol_of(algebra, a);
    exact_set(out, symbol_form(operation(first, symbol_of(algebra, b))));
}

void symbolic_add(Exact *out, const Exact *a, const Exact *b, bool subtract) {
    combine(out, subtract ? symbol_sub : symbol_add, a, b);
}

void symbolic_mul(Exact *out, const Exact *a, const Exact *b) {
    combine(out, symbol_mul, a, b);
}

void symbolic_inv(Exact *out, const Exact *x) {
    exact_set(out, symbol_form(symbol_inv(x->poly->symbol)));
}

void symbolic_sqrt(Exact *out, const Exact *x) {
    exact_set(out, symbol_form(symbol_sqrt(x->poly->symbol)));
}

Sign symbolic_sign(const Exact *x) {
    return symbol_sign(x->poly->symbol);
}

bool symbolic_vanishes(const Exact *x) {
    return symbol_vanishes(x->poly->symbol);
}

Sign exact_peek(const Exact *x, Field *field) {
    return form_is_symbolic(x) ? symbol_peek(x->poly->symbol) : exact_sign(x, field);
}

double exact_guess(const Exact *x) {
    const Symbol *symbol = form_is_symbolic(x) ? x->poly->symbol : NULL;
    arb_t value;
    arb_init(value);
    if (symbol && symbol->algebra->here.sample)
        symbol_enclose(value, symbol, symbol->algebra->here.sample, ROUGH_BITS);
    else
        exact_enclose(value, x, ROUGH_BITS);
    double guess = arb_is_finite(value) ? arf_get_d(arb_midref(value), ARF_RND_NEAR) : NAN;
    arb_clear(value);
    return guess;
}
