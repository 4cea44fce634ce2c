/* The inside of a closed form, for the files of this folder.
 *
 * A generator is one real number, such as sqrt(3), cos(pi/14) or exp(1), defined from closed forms
 * that use only lower generators. An irrational form is a polynomial in its highest generator, with
 * coefficients that use only lower ones. Generators are compared by their definitions, so no table
 * of them is kept, and one is freed with the last form that uses it.
 *
 * Generators need not be independent: sqrt(7) is a polynomial in cos(pi/14). Arithmetic uses only
 * true relations, so its results are right regardless. Only "is it zero?" and division must allow
 * for dependence, and they do. */
#ifndef CAROM_NUMBER_TOWER_H
#define CAROM_NUMBER_TOWER_H

#include "number/exact.h"

#include <stdatomic.h>

/* Generators of one depth are ordered by kind, so that cosines have rational coefficients. */
typedef enum GeneratorKind {
    GENERATOR_COSINE, /* cos(pi/order) */
    GENERATOR_ROOT,   /* argument^(1/order), for a positive argument and a prime order */
    GENERATOR_PI,
    GENERATOR_ATAN,
    GENERATOR_COS,
    GENERATOR_SIN,
    GENERATOR_EXP,
    GENERATOR_LOG,
    GENERATOR_POWER, /* argument^exponent, for a positive argument */
    GENERATOR_RECIPROCAL,
    GENERATOR_ZERO,    /* the one root of its relation that is within `exponent` of `argument` */
    GENERATOR_STAND_IN /* number `order`, of which only `rough` is known */
} GeneratorKind;

enum {
    ROUGH_BITS = 128,
    /* An algebraic number of a higher degree becomes a generator with no relation. */
    MAX_RELATION_DEGREE = 64
};

typedef struct Generator {
    atomic_size_t references;
    GeneratorKind kind;
    ulong order;
    Exact argument;
    Exact exponent;
    /* g^degree = relation[0] + relation[1]*g + ..., an equation with no repeated root. The degree
     * is 0 where none is known. In degree 2, relation[1] is 0. */
    slong degree;
    Exact *relation;
    size_t depth; /* above that of every generator in its definition */
    size_t size;
    uint64_t hash;
    bool algebraic; /* it has a relation, and so has every generator in its definition */
    bool formal;    /* it is a stand-in, or one is in its definition */
    arb_t rough;    /* computed at ROUGH_BITS */
} Generator;

typedef struct Poly {
    atomic_size_t references;
    Generator *generator;
    struct Symbol *symbol; /* if it is not NULL, the form stands for it, and has only a size */
    size_t size;
    bool algebraic;
    bool formal;
    slong length; /* at least 2, and at most the generator's degree if it has one */
    Exact coeffs[];
} Poly;

static inline bool form_is_symbolic(const Exact *x) {
    return x->poly && x->poly->symbol;
}

/* A generator that its maker fills in, and then passes to generator_finish. */
Generator *generator_begin(GeneratorKind kind, ulong order, const Exact *argument, slong degree);
/* Sets `out` to the generator, which it takes over. */
void generator_finish(Exact *out, Generator *generator);
/* Both steps, for a generator with one argument and no relation. */
void generator_of(Exact *out, GeneratorKind kind, const Exact *argument);
void generator_release(Generator *generator);
int generator_compare(const Generator *a, const Generator *b);
void generator_enclose_rough(Generator *generator);

/* Whether an enclosure that took this work may be tried at four times the bits, for eight times the
 * work. The most is about a second's worth. */
static inline bool affords_refining(int64_t work) {
    enum { MOST_WORK = 1000000000 };
    return work <= MOST_WORK / 8;
}

/* A total order on forms as they are written. Zero means the same form, and so the same value. */
int form_compare(const Exact *a, const Exact *b);

/* Sets `out` to the polynomial with these coefficients, which it takes and leaves lost. */
void poly_build(Exact *out, Generator *generator, Exact *coeffs, slong length, const Field *field);

/* Sets `out` to generator^power, for a power below the generator's degree if it has one. */
void poly_monomial(Exact *out, Generator *generator, slong power, const Field *field);

/* Whether only the leading coefficient is not 0. */
bool poly_is_monomial(const Poly *poly);

static inline bool exact_is_algebraic(const Exact *x) {
    return !x->poly || x->poly->algebraic;
}

/* For x = a + b*g with g^2 = d: a^2 - b^2*d, which is x times a - b*g. */
void quadratic_norm(Exact *out, const Poly *x, Field *field);

/* For a generator of any degree: a proof that x is zero, and the inverse of an x that is not. */
bool euclid_proves_zero(const Exact *x, Field *field);
void euclid_invert(Exact *out, const Exact *x, Field *field);

/* Of two numbers whose product is proved zero, whether the first is proved zero. */
bool first_factor_vanishes(const Exact *first, const Exact *second, Field *field);

#endif
