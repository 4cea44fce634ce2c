/* Closed forms as a ring: copies, sums and products. */
#include "number/symbol/bridge.h"
#include "number/tower.h"

#include <string.h>

enum {
    INPUT_MAX_SIZE = 200000,
    INPUT_WORK = 1000000000,
    /* What a rational operation costs besides its word products. */
    OVERHEAD_WORK = 60,
    /* Past this many words, GMP's products and gcds cost about this much for each word. */
    SCHOOLBOOK_WORDS = 1000
};

Field field_for_input(void) {
    return (Field){.max_size = INPUT_MAX_SIZE, .work = INPUT_WORK, .learning = true};
}

Field field_derive(const Field *parent, size_t max_size, int64_t work) {
    Field field = {.max_size = max_size, .work = work, .hint_count = parent->hint_count};
    memcpy(field.cosines, parent->cosines, sizeof field.cosines);
    for (int i = 0; i < parent->hint_count; i++)
        exact_set(&field.hints[i], &parent->hints[i]);
    return field;
}

void field_clear(Field *field) {
    while (field->hint_count > 0)
        exact_clear(&field->hints[--field->hint_count]);
}

void exact_clear(Exact *x) {
    Poly *poly = x->poly;
    fmpq_clear(&x->rational);
    *x = EXACT_LOST;
    if (!poly || atomic_fetch_sub(&poly->references, 1) != 1)
        return;
    for (slong i = 0; i < poly->length; i++)
        exact_clear(&poly->coeffs[i]);
    generator_release(poly->generator);
    free(poly);
}

static void move(Exact *out, Exact value) {
    exact_clear(out);
    *out = value;
}

void exact_set(Exact *out, const Exact *x) {
    Exact copy = *x;
    if (COEFF_IS_MPZ(x->rational.num) || COEFF_IS_MPZ(x->rational.den)) {
        fmpq_init(&copy.rational);
        fmpq_set(&copy.rational, &x->rational);
    }
    if (x->poly)
        atomic_fetch_add(&x->poly->references, 1);
    move(out, copy);
}

void exact_set_si(Exact *out, slong n) {
    move(out, EXACT_ZERO);
    fmpz_init_set_si(&out->rational.num, n);
}

void exact_set_fmpq(Exact *out, const fmpq_t q) {
    exact_set(out, &(Exact){*q, NULL});
}

void exact_set_double(Exact *out, double x) {
    arf_t binary;
    arf_init(binary);
    arf_set_d(binary, x);
    move(out, EXACT_ZERO);
    arf_get_fmpq(&out->rational, binary);
    arf_clear(binary);
}

Exact *exact_array_new(size_t count) {
    Exact *array = memory_resize(NULL, count, sizeof *array);
    for (size_t i = 0; i < count; i++)
        array[i] = EXACT_ZERO;
    return array;
}

void exact_array_free(Exact *array, size_t count) {
    for (size_t i = 0; array && i < count; i++)
        exact_clear(&array[i]);
    free(array);
}

static size_t integer_bits(fmpz n) {
    if (COEFF_IS_MPZ(n))
        return fmpz_bits(&n);
    return n ? (size_t)(64 - __builtin_clzll((unsigned long long)FLINT_ABS(n))) : 0;
}

static size_t rational_bits(const fmpq *q) {
    return integer_bits(q->num) + integer_bits(q->den);
}

size_t exact_size(const Exact *x) {
    return x->poly ? x->poly->size : 1 + rational_bits(&x->rational) * 3 / 10;
}

typedef void RationalOperation(fmpq *out, const fmpq *a, const fmpq *b);

static void operate(Exact *out, RationalOperation *operation, const Exact *a, const Exact *b,
                    Field *field) {
    int64_t words = (int64_t)((rational_bits(&a->rational) + rational_bits(&b->rational)) / 64);
    field->work -= OVERHEAD_WORK + words * (100 + FLINT_MIN(words, SCHOOLBOOK_WORDS));
    Exact result = EXACT_ZERO;
    if (field->work >= 0)
        operation(&result.rational, &a->rational, &b->rational);
    if (field->work < 0 || exact_size(&result) > field->max_size)
        exact_clear(&result);
    move(out, result);
}

/* Coefficients under construction. Most polynomials are short enough to need no allocation. */
typedef struct Draft {
    Exact *coeffs;
    Exact room[3];
} Draft;

static Exact *draft_begin(Draft *draft, slong length) {
    for (size_t i = 0; i < COUNT_OF(draft->room); i++)
        draft->room[i] = EXACT_ZERO;
    bool fits = (size_t)length <= COUNT_OF(draft->room);
    draft->coeffs = fits ? draft->room : exact_array_new((size_t)length);
    return draft->coeffs;
}

static void draft_end(Exact *out, Draft *draft, Generator *generator, slong length,
                      const Field *field) {
    poly_build(out, generator, draft->coeffs, length, field);
    if (draft->coeffs != draft->room)
        free(draft->coeffs);
}

/* Two forms, of which at least one is irrational, as polynomials in the higher generator. */
typedef struct Aligned {
    Generator *generator;
    const Exact *a, *b;
    slong a_length, b_length;
} Aligned;

static Aligned align(const Exact *a, const Exact *b, Field *field) {
    field->formal = field->formal || exact_is_formal(a) || exact_is_formal(b);
    Aligned both = {NULL, a, b, 1, 1};
    int order = a->poly ? 1 : -1;
    if (a->poly && b->poly)
        order = generator_compare(a->poly->generator, b->poly->generator);
    if (a->poly && order >= 0)
        both = (Aligned){a->poly->generator, a->poly->coeffs, b, a->poly->length, 1};
    if (b->poly && order <= 0)
        both =
            (Aligned){b->poly->generator, both.a, b->poly->coeffs, both.a_length, b->poly->length};
    return both;
}

void exact_neg(Exact *out, const Exact *x) {
    if (!x->poly) {
        exact_set(out, x);
        fmpz_neg(&out->rational.num, &out->rational.num);
        return;
    }
    if (x->poly->symbol) {
        symbolic_mul(out, x, &EXACT_SMALL(-1));
        return;
    }
    Draft draft;
    Exact *coeffs = draft_begin(&draft, x->poly->length);
    for (slong i = 0; i < x->poly->length; i++)
        exact_neg(&coeffs[i], &x->poly->coeffs[i]);
    draft_end(out, &draft, x->poly->generator, x->poly->length, &(Field){.max_size = SIZE_MAX});
}

static void add_or_sub(Exact *out, const Exact *a, const Exact *b, bool subtract, Field *field) {
    if (exact_is_lost(a) || exact_is_lost(b)) {
        exact_clear(out);
    } else if (exact_is_zero(b)) {
        exact_set(out, a);
    } else if (exact_is_zero(a)) {
        (subtract ? exact_neg : exact_set)(out, b);
    } else if (!a->poly && !b->poly) {
        operate(out, subtract ? fmpq_sub : fmpq_add, a, b, field);
    } else if (form_is_symbolic(a) || form_is_symbolic(b)) {
        symbolic_add(out, a, b, subtract);
    } else {
        Aligned both = align(a, b, field);
        slong length = FLINT_MAX(both.a_length, both.b_length);
        Draft draft;
        Exact *coeffs = draft_begin(&draft, length);
        for (slong i = 0; i < length; i++)
            add_or_sub(&coeffs[i], i < both.a_length ? &both.a[i] : &EXACT_ZERO,
                       i < both.b_length ? &both.b[i] : &EXACT_ZERO, subtract, field);
        draft_end(out, &draft, both.generator, length, field);
    }
}

void exact_add(Exact *out, const Exact *a, const Exact *b, Field *field) {
    add_or_sub(out, a, b, false, field);
}

void exact_sub(Exact *out, const Exact *a, const Exact *b, Field *field) {
    add_or_sub(out, a, b, true, field);
}

/* sum[j] += factor * terms[j]. Returns false as soon as one is lost. */
static bool add_multiple(Exact *sum, const Exact *factor, const Exact *terms, slong count,
                         Field *field) {
    EXACT_LOCAL(product);
    for (slong j = 0; j < count && !exact_is_zero(factor); j++) {
        field->work--;
        exact_mul(&product, factor, &terms[j], field);
        exact_add(&sum[j], &sum[j], &product, field);
        if (exact_is_lost(&sum[j]))
            return false;
    }
    return true;
}

static void multiply(Exact *out, Aligned both, Field *field) {
    slong length = both.a_length + both.b_length - 1;
    slong degree = both.generator->degree;
    Draft draft;
    Exact *coeffs = draft_begin(&draft, length);
    bool whole = true;
    for (slong i = 0; whole && i < both.a_length; i++)
        whole = add_multiple(coeffs + i, &both.a[i], both.b, both.b_length, field);
    for (slong i = length - 1; whole && degree > 0 && i >= degree; i--) {
        whole =
            add_multiple(coeffs + i - degree, &coeffs[i], both.generator->relation, degree, field);
        exact_set_si(&coeffs[i], 0);
    }
    draft_end(out, &draft, both.generator, length, field);
}

static bool is_one(const Exact *x) {
    return !x->poly && x->rational.num == 1 && x->rational.den == 1;
}

/* A product is seldom smaller than its factors together, and finding that out is the dear part. */
static bool is_hopeless(const Exact *a, const Exact *b, const Field *field) {
    return a->poly && b->poly && !field->learning && !a->poly->symbol && !b->poly->symbol &&
           a->poly->size + b->poly->size > field->max_size / 2;
}

void exact_mul(Exact *out, const Exact *a, const Exact *b, Field *field) {
    if (exact_is_zero(a) || exact_is_zero(b))
        move(out, EXACT_ZERO);
    else if (exact_is_lost(a) || exact_is_lost(b) || is_hopeless(a, b, field))
        exact_clear(out);
    else if (is_one(a) || is_one(b))
        exact_set(out, is_one(a) ? b : a);
    else if (!a->poly && !b->poly)
        operate(out, fmpq_mul, a, b, field);
    else if (form_is_symbolic(a) || form_is_symbolic(b))
        symbolic_mul(out, a, b);
    else
        multiply(out, align(a, b, field), field);
}

void exact_pow_ui(Exact *out, const Exact *x, ulong n, Field *field) {
    Exact power = EXACT_SMALL(1);
    for (int bit = (int)FLINT_BIT_COUNT(n) - 1; bit >= 0; bit--) {
        exact_mul(&power, &power, &power, field);
        if ((n >> bit) & 1)
            exact_mul(&power, &power, x, field);
    }
    move(out, power);
}
