/* Polynomials in the unknowns, with whole coefficients. An algebra has each once, so they are equal
 * just if their addresses are. An "atom" is one that is irreducible, with a positive leading term.
 */
#ifndef CAROM_NUMBER_SYMBOL_POLYNOMIAL_H
#define CAROM_NUMBER_SYMBOL_POLYNOMIAL_H

#include "number/symbol/algebra.h"

typedef LIST(Polynomial *) Polynomials;

typedef struct Power {
    Polynomial *atom;
    slong exponent;
} Power;

/* `scale` times the powers. */
typedef struct Product {
    Exact scale;
    LIST(Power) powers;
} Product;

struct Polynomial {
    fmpz_mpoly_t terms;
    uint32_t serial;
    uint32_t unknowns; /* a bit for each that it has */
    int level;         /* the last of those, or -1 */
    slong degree;      /* in all its variables together */
    size_t size;       /* about the characters that it takes to write */
    bool is_factored;
    Product factors;

    /* The rest is for atoms. */
    uint64_t visit;      /* in which `signs` was learnt */
    Signs signs;         /* it has no other in the region */
    uint64_t open_at;    /* the version of the region in which it was not shown to have just one */
    struct Stack *stack; /* its latest; see stack.h */
    Polynomial *discriminant;
};

/* A polynomial under construction. */
typedef struct Draft {
    fmpz_mpoly_t terms;
    const fmpz_mpoly_ctx_struct *ring;
} Draft;

static inline void draft_release(Draft *draft) {
    fmpz_mpoly_clear(draft->terms, draft->ring);
}

#define DRAFT_LOCAL(name, algebra)                                \
    SCOPED(draft_release) Draft name = {.ring = (algebra)->ring}; \
    fmpz_mpoly_init((name).terms, (name).ring)

/* The algebra's own copy. Never NULL. */
Polynomial *polynomial_of(Algebra *algebra, const fmpz_mpoly_t terms);
void polynomial_free(Algebra *algebra, Polynomial *polynomial);

static inline bool polynomial_has(const Polynomial *polynomial, int unknown) {
    return polynomial->unknowns >> unknown & 1;
}

static inline slong polynomial_degree_in(const Algebra *algebra, const Polynomial *polynomial,
                                         int variable) {
    return fmpz_mpoly_degree_si(polynomial->terms, variable, algebra->ring);
}

/* The coefficient of variable^power. */
Polynomial *polynomial_coefficient(Algebra *algebra, const Polynomial *polynomial, int variable,
                                   slong power);

/* NULL if the budget falls short. */
const Product *polynomial_factors(Algebra *algebra, Polynomial *polynomial);
void product_clear(Product *product);

/* Adds one unless it is there. */
void polynomials_include(Polynomials *list, Polynomial *polynomial);

/* A point has a closed form for each unknown, of which only those that are used are read. */
void polynomial_value(Exact *out, Algebra *algebra, const fmpz_mpoly_t terms, const Exact *point);
void polynomial_enclose(arb_t out, Algebra *algebra, const Polynomial *polynomial,
                        const Exact *point, slong prec);
Sign polynomial_sign_at(Algebra *algebra, const Polynomial *polynomial, const Exact *point);

#endif
