/* Making, ordering and freeing generators and polynomials. */
#include "number/tower.h"

#include "base/hash.h"

enum { GENERATOR_NAME_SIZE = 7 }; /* as in "*sqrt()" */

static uint64_t integer_hash(const fmpz_t n) {
    return fmpz_fdiv_ui(n, 4294967291U);
}

static uint64_t form_hash(const Exact *x) {
    if (exact_is_lost(x))
        return 0;
    if (!x->poly)
        return hash_mix(integer_hash(&x->rational.num), integer_hash(&x->rational.den));
    uint64_t hash = x->poly->generator->hash;
    for (slong i = 0; i < x->poly->length; i++)
        hash = hash_mix(hash, form_hash(&x->poly->coeffs[i]));
    return hash;
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

int form_compare(const Exact *a, const Exact *b) {
    if (!a->poly || !b->poly) {
        if (a->poly || b->poly)
            return a->poly ? 1 : -1;
        return fmpq_cmp(&a->rational, &b->rational);
    }
    if (a->poly == b->poly)
        return 0;
    int order = ORDER_OF(a->poly->length, b->poly->length);
    if (order == 0)
        order = generator_compare(a->poly->generator, b->poly->generator);
    for (slong i = 0; order == 0 && i < a->poly->length; i++)
        order = form_compare(&a->poly->coeffs[i], &b->poly->coeffs[i]);
    return order;
}

int generator_compare(const Generator *a, const Generator *b) {
    if (a == b)
        return 0;
    if (a->depth != b->depth)
        return ORDER_OF(a->depth, b->depth);
    if (a->kind != b->kind)
        return ORDER_OF(a->kind, b->kind);
    if (a->order != b->order)
        return ORDER_OF(a->order, b->order);
    /* The hash only tells generators apart quickly. Equality is read off their definitions. */
    if (a->depth > 1 && a->hash != b->hash)
        return ORDER_OF(a->hash, b->hash);
    int order = form_compare(&a->argument, &b->argument);
    order = order ? order : form_compare(&a->exponent, &b->exponent);
    order = order ? order : ORDER_OF(a->degree, b->degree);
    for (slong i = 0; order == 0 && a->kind == GENERATOR_ZERO && i < a->degree; i++)
        order = form_compare(&a->relation[i], &b->relation[i]);
    return order;
}

Generator *generator_begin(GeneratorKind kind, ulong order, const Exact *argument, slong degree) {
    Generator *generator = memory_new(1, sizeof *generator);
    atomic_init(&generator->references, 1);
    generator->kind = kind;
    generator->order = order;
    exact_set(&generator->argument, argument);
    generator->exponent = EXACT_ZERO;
    generator->degree = degree;
    generator->relation = degree ? exact_array_new((size_t)degree) : NULL;
    arb_init(generator->rough);
    return generator;
}

/* Returns false if the part is lost. */
static bool build_on(Generator *generator, const Exact *part) {
    if (part->poly && part->poly->generator->depth >= generator->depth)
        generator->depth = part->poly->generator->depth + 1;
    generator->algebraic = generator->algebraic && exact_is_algebraic(part);
    generator->formal = generator->formal || exact_is_formal(part);
    return !exact_is_lost(part);
}

void generator_finish(Exact *out, Generator *generator) {
    /* Stand-ins rank above every closed generator, so a formal value has closed coefficients. */
    generator->depth = generator->kind == GENERATOR_STAND_IN ? SIZE_MAX / 2 : 1;
    generator->algebraic = generator->degree > 0;
    generator->formal = generator->kind == GENERATOR_STAND_IN;
    bool whole =
        build_on(generator, &generator->argument) && build_on(generator, &generator->exponent);
    for (slong i = 0; whole && i < generator->degree; i++)
        whole = build_on(generator, &generator->relation[i]);
    if (whole) {
        generator->size = GENERATOR_NAME_SIZE + exact_size(&generator->argument) +
                          exact_size(&generator->exponent);
        generator->hash =
            hash_mix(hash_mix(form_hash(&generator->argument), form_hash(&generator->exponent)),
                     hash_mix(generator->kind, generator->order));
        generator_enclose_rough(generator);
        poly_monomial(out, generator, 1, &(Field){.max_size = SIZE_MAX});
    } else {
        exact_clear(out);
    }
    generator_release(generator);
}

void generator_of(Exact *out, GeneratorKind kind, const Exact *argument) {
    generator_finish(out, generator_begin(kind, 0, argument, 0));
}

void exact_stand_in(Exact *out, uint64_t serial, const arb_t enclosure) {
    Generator *generator = generator_begin(GENERATOR_STAND_IN, serial, &EXACT_ZERO, 0);
    arb_set(generator->rough, enclosure);
    generator_finish(out, generator);
}

const Exact *exact_closed_coefficient(const Exact *x) {
    while (exact_is_formal(x))
        x = &x->poly->coeffs[x->poly->length - 1];
    return x;
}

bool exact_is_formal(const Exact *x) {
    return x->poly && x->poly->formal;
}

void generator_release(Generator *generator) {
    if (atomic_fetch_sub(&generator->references, 1) != 1)
        return;
    exact_clear(&generator->argument);
    exact_clear(&generator->exponent);
    exact_array_free(generator->relation, (size_t)generator->degree);
    arb_clear(generator->rough);
    free(generator);
}

static Exact take(Exact *x) {
    Exact taken = *x;
    *x = EXACT_LOST;
    return taken;
}

static Exact assemble(Generator *generator, Exact *coeffs, slong length, const Field *field) {
    size_t size = 0;
    bool algebraic = generator->algebraic;
    bool formal = generator->formal;
    for (slong i = 0; i < length; i++) {
        if (exact_is_lost(&coeffs[i]))
            return EXACT_LOST;
        if (!exact_is_zero(&coeffs[i]))
            size += exact_size(&coeffs[i]) + (i > 0 ? generator->size : 0);
        algebraic = algebraic && exact_is_algebraic(&coeffs[i]);
        formal = formal || exact_is_formal(&coeffs[i]);
    }
    /* Zeros take no characters but do take room, so the length is limited too. */
    if (size > field->max_size || (size_t)length > field->max_size)
        return EXACT_LOST;
    Poly *poly = memory_resize(NULL, 1, sizeof *poly + (size_t)length * sizeof(Exact));
    atomic_init(&poly->references, 1);
    atomic_fetch_add(&generator->references, 1);
    poly->generator = generator;
    poly->symbol = NULL;
    poly->size = size;
    poly->algebraic = algebraic;
    poly->formal = formal;
    poly->length = length;
    for (slong i = 0; i < length; i++)
        poly->coeffs[i] = take(&coeffs[i]);
    return (Exact){{0, 1}, poly};
}

void poly_build(Exact *out, Generator *generator, Exact *coeffs, slong length, const Field *field) {
    slong used = length;
    while (used > 1 && exact_is_zero(&coeffs[used - 1]))
        used--;
    Exact result = used == 1 ? take(&coeffs[0]) : assemble(generator, coeffs, used, field);
    for (slong i = 0; i < length; i++)
        exact_clear(&coeffs[i]);
    exact_clear(out);
    *out = result;
}

void poly_monomial(Exact *out, Generator *generator, slong power, const Field *field) {
    Exact *coeffs = exact_array_new((size_t)power + 1);
    coeffs[power] = EXACT_SMALL(1);
    poly_build(out, generator, coeffs, power + 1, field);
    free(coeffs);
}

bool poly_is_monomial(const Poly *poly) {
    for (slong i = 0; i + 1 < poly->length; i++)
        if (!exact_is_zero(&poly->coeffs[i]))
            return false;
    return true;
}
