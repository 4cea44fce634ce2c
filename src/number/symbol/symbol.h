/* Symbols: rational functions of the unknowns, extended by square roots. An algebra has each once.
 *
 * NULL is a lost symbol, and whatever is computed from it is lost too. One that was computed in a
 * region is defined all through it: no divisor is zero there, and no radicand is negative. */
#ifndef CAROM_NUMBER_SYMBOL_SYMBOL_H
#define CAROM_NUMBER_SYMBOL_SYMBOL_H

#include "number/symbol/polynomial.h"

typedef struct Symbol {
    Algebra *algebra;
    uint32_t serial;
    bool varies; /* it has an unknown in it */
    size_t size;
    /* A fraction, in its lowest terms, with a positive leading term below; */
    Polynomial *above, *below;
    /* or, if there is a radicand, the surd plain + factor*sqrt(radicand). The factor is not 0, and
     * the two have only lower radicands. */
    struct Symbol *radicand, *plain, *factor;
    Exact form;       /* lost until it is asked for; see symbol_form */
    uint64_t visit;   /* in which `sign` was learnt */
    uint64_t open_at; /* the version of the region in which it was last asked for */
    Sign sign;
} Symbol;

void symbol_free(Symbol *symbol);

Symbol *symbol_of_polynomial(Algebra *algebra, Polynomial *polynomial);
Symbol *symbol_of_fraction(Algebra *algebra, const fmpq_t q);
Symbol *symbol_of_si(Algebra *algebra, slong n);
/* sqrt(radicand) as it stands. */
Symbol *symbol_radical(Symbol *radicand);

static inline bool symbol_is_zero(const Symbol *x) {
    return !x->radicand && x->above->terms->length == 0;
}

/* The order of radicands. NULL is lowest. */
int radicand_compare(const Symbol *a, const Symbol *b);

Symbol *symbol_neg(Symbol *x);
Symbol *symbol_add(Symbol *a, Symbol *b);
Symbol *symbol_sub(Symbol *a, Symbol *b);
Symbol *symbol_mul(Symbol *a, Symbol *b);
/* Of a surd: its product with plain - factor*sqrt(radicand). */
Symbol *symbol_norm(const Symbol *x);
/* The greatest fraction that divides all those in x, and leaves them polynomials. */
Symbol *symbol_content(Symbol *x);
/* For a fraction. The exponents of what is below are negative. False if the budget falls short. */
bool symbol_factor(Product *out, const Symbol *x);

/* These may narrow the present region, in which the operand must be in their domain. */
Symbol *symbol_inv(Symbol *x);
Symbol *symbol_sqrt(Symbol *x);
Sign symbol_sign(Symbol *x);
bool symbol_vanishes(Symbol *x);
/* For one from another region: whether it is defined all through the present one. */
bool symbol_is_defined(Symbol *x);

/* Its sign, if that is proved to be the same all through the present region. */
Sign symbol_peek(Symbol *x);

/* Closed forms stand for symbols, so that all that computes with the one computes with the other.
 * A symbol with no unknown in it has an ordinary closed form. */
Symbol *symbol_of(Algebra *algebra, const Exact *x);
const Exact *symbol_form(Symbol *x);

/* Its value at a point, which is lost if it is not defined there. */
void symbol_value(Exact *out, const Symbol *x, const Exact *point);
/* The same as an enclosure, for a point at which it is defined. */
void symbol_enclose(arb_t out, const Symbol *x, const Exact *point, slong prec);

#endif
