/* Zero tests and inverses for a generator g of any degree, by Euclid's algorithm.
 *
 * The relation m(g) = 0 may factor over the lower generators. So let h = gcd(p, m), for x = p(g).
 * As m has no repeated root, g is a root of exactly one of h and m/h. In the first case x is zero.
 * In the second, p and m/h are coprime, and their Bezout identity gives 1/x. (This is the dynamic
 * evaluation of Della Dora, Dicrescenzo and Duval.) */
#include "number/algebraic.h"
#include "number/tower.h"

_Static_assert((int)MAX_ROOT_DEGREE <= MAX_RELATION_DEGREE, "a root's equation is its relation");

/* A polynomial in g that is not reduced by g's relation. Its leading coefficient is proved not to
 * be zero, and those above it are 0. */
typedef struct Dense {
    slong length;
    Exact coeffs[MAX_RELATION_DEGREE + 1];
} Dense;

static void dense_clear(Dense *p) {
    for (size_t i = 0; i < COUNT_OF(p->coeffs); i++)
        exact_clear(&p->coeffs[i]);
}

static void dense_set(Dense *p, const Exact *coeffs, slong length) {
    for (slong i = 0; i < (slong)COUNT_OF(p->coeffs); i++)
        exact_set(&p->coeffs[i], i < length ? &coeffs[i] : &EXACT_ZERO);
    p->length = length;
}

#define DENSE_LOCAL(name)                 \
    SCOPED(dense_clear) Dense name = {0}; \
    dense_set(&(name), NULL, 0)

static void dense_swap(Dense *a, Dense *b) {
    Dense held = *a;
    *a = *b;
    *b = held;
}

static bool dense_trim(Dense *p, Field *field) {
    for (; p->length > 0; p->length--) {
        Sign sign = exact_sign(&p->coeffs[p->length - 1], field);
        if (sign != SIGN_ZERO)
            return sign != SIGN_UNKNOWN;
        exact_set_si(&p->coeffs[p->length - 1], 0);
    }
    return true;
}

/* p -= factor * g^shift * q */
static void dense_submul(Dense *p, const Exact *factor, slong shift, const Dense *q, Field *field) {
    EXACT_LOCAL(product);
    for (slong i = 0; i < q->length; i++) {
        exact_mul(&product, factor, &q->coeffs[i], field);
        exact_sub(&p->coeffs[i + shift], &p->coeffs[i + shift], &product, field);
    }
    if (q->length > 0)
        p->length = FLINT_MAX(p->length, q->length + shift);
}

static void dense_scale(Dense *p, const Exact *factor, Field *field) {
    for (slong i = 0; i < p->length; i++)
        exact_mul(&p->coeffs[i], &p->coeffs[i], factor, field);
}

/* Leaves the remainder in p. The divisor is monic. */
static bool dense_divide(Dense *quotient, Dense *p, const Dense *divisor, Field *field) {
    dense_set(quotient, NULL, 0);
    quotient->length = FLINT_MAX(0, p->length - divisor->length + 1);
    for (slong shift = quotient->length - 1; shift >= 0; shift--) {
        Exact *top = &p->coeffs[shift + divisor->length - 1];
        exact_set(&quotient->coeffs[shift], top);
        if (exact_is_lost(top))
            return false;
        dense_submul(p, &quotient->coeffs[shift], shift, divisor, field);
        exact_set_si(top, 0);
    }
    return dense_trim(p, field);
}

/* The monic gcd of p and the monic m, and a factor with factor*p = gcd modulo m. */
static bool dense_gcd(Dense *gcd, Dense *factor, const Exact *p, slong length, const Dense *m,
                      Field *field) {
    DENSE_LOCAL(next);
    DENSE_LOCAL(next_factor);
    DENSE_LOCAL(quotient);
    EXACT_LOCAL(scale);
    dense_set(gcd, m->coeffs, m->length);
    dense_set(factor, NULL, 0);
    dense_set(&next, p, length);
    dense_set(&next_factor, &EXACT_SMALL(1), 1);
    if (!dense_divide(&quotient, &next, m, field))
        return false;
    while (next.length > 0) {
        exact_inv(&scale, &next.coeffs[next.length - 1], field);
        if (exact_is_lost(&scale))
            return false;
        dense_scale(&next, &scale, field);
        dense_scale(&next_factor, &scale, field);
        exact_set_si(&next.coeffs[next.length - 1], 1);
        if (!dense_divide(&quotient, gcd, &next, field))
            return false;
        for (slong i = 0; i < quotient.length; i++)
            dense_submul(factor, &quotient.coeffs[i], i, &next_factor, field);
        dense_swap(gcd, &next);
        dense_swap(factor, &next_factor);
    }
    return true;
}

/* Sets `rest` to m/gcd(p, m). If `rest` is m, then `factor` is 1/x. */
static bool split_relation(Dense *rest, Dense *factor, const Poly *x, Field *field) {
    DENSE_LOCAL(m);
    DENSE_LOCAL(gcd);
    const Generator *generator = x->generator;
    if (generator->degree > MAX_RELATION_DEGREE)
        return false;
    for (slong i = 0; i < generator->degree; i++)
        exact_neg(&m.coeffs[i], &generator->relation[i]);
    m.coeffs[generator->degree] = EXACT_SMALL(1);
    m.length = generator->degree + 1;
    return dense_gcd(&gcd, factor, x->coeffs, x->length, &m, field) &&
           dense_divide(rest, &m, &gcd, field);
}

bool euclid_proves_zero(const Exact *x, Field *field) {
    DENSE_LOCAL(rest);
    DENSE_LOCAL(factor);
    Generator *generator = x->poly->generator;
    if (!split_relation(&rest, &factor, x->poly, field) || rest.length > generator->degree)
        return false;
    EXACT_LOCAL(other);
    poly_build(&other, generator, rest.coeffs, rest.length, field);
    return first_factor_vanishes(x, &other, field);
}

void euclid_invert(Exact *out, const Exact *x, Field *field) {
    DENSE_LOCAL(rest);
    DENSE_LOCAL(factor);
    DENSE_LOCAL(gcd);
    Generator *generator = x->poly->generator;
    bool found = split_relation(&rest, &factor, x->poly, field);
    if (found && rest.length <= generator->degree)
        found = dense_gcd(&gcd, &factor, x->poly->coeffs, x->poly->length, &rest, field) &&
                gcd.length == 1;
    if (found && factor.length > 0)
        poly_build(out, generator, factor.coeffs, factor.length, field);
    else
        exact_clear(out);
}

slong exact_split_repeated(Exact *repeated, Exact *simple, const Exact *f, slong degree,
                           Field *field) {
    DENSE_LOCAL(monic);
    DENSE_LOCAL(slope);
    DENSE_LOCAL(gcd);
    DENSE_LOCAL(rest);
    EXACT_LOCAL(scale);
    dense_set(&monic, f, degree + 1);
    exact_inv(&scale, &f[degree], field);
    dense_scale(&monic, &scale, field);
    exact_set_si(&monic.coeffs[degree], 1);
    for (slong i = 0; i < degree; i++)
        exact_mul(&slope.coeffs[i], &monic.coeffs[i + 1], &EXACT_SMALL(i + 1), field);
    if (!dense_gcd(&gcd, &rest, slope.coeffs, degree, &monic, field) ||
        !dense_divide(&rest, &monic, &gcd, field))
        return -1;
    for (slong i = 0; i <= degree; i++) {
        exact_set(&repeated[i], &gcd.coeffs[i]);
        exact_set(&simple[i], &rest.coeffs[i]);
    }
    return gcd.length - 1;
}
