/* Roots and powers of closed forms. A new generator is the last resort: the fewer there are, the
 * shorter the forms, and the more often equal numbers are written alike. */
#include "number/symbol/bridge.h"
#include "number/tower.h"

enum {
    TRIAL_PRIME_LIMIT = 256, /* larger prime factors stay together under one root */
    FULL_FACTOR_BITS = 40,   /* unless what is left is this small */
    MAX_ROOT_ORDER = 128
};

static void new_root(Exact *out, const Exact *x, ulong order) {
    Generator *generator = generator_begin(GENERATOR_ROOT, order, x, (slong)order);
    exact_set(&generator->relation[0], x);
    generator_finish(out, generator);
}

typedef struct Factor {
    fmpz base;
    ulong exponent;
} Factor;

typedef LIST(Factor) Factors;

static void factors_clear(Factors *factors) {
    for (size_t i = 0; i < factors->count; i++)
        fmpz_clear(&factors->items[i].base);
    free(factors->items);
}

/* Writes n as a product of powers, with as much factoring as is cheap. */
static Factors factor_cheaply(const fmpz_t n, ulong order) {
    Factors factors = {0};
    fmpz rest = 0;
    fmpz root = 0;
    fmpz_set(&rest, n);
    bool perfect = fmpz_root(&root, &rest, (slong)order);
    for (ulong p = 2; !perfect && p < TRIAL_PRIME_LIMIT && fmpz_bits(&rest) > FULL_FACTOR_BITS;
         p = n_nextprime(p, 1))
        if (fmpz_fdiv_ui(&rest, p) == 0)
            LIST_PUSH(factors,
                      (Factor){(slong)p, (ulong)fmpz_remove(&rest, &rest, &(fmpz){(slong)p})});
    if (perfect || fmpz_root(&root, &rest, (slong)order)) {
        LIST_PUSH(factors, (Factor){root, order});
        root = 0;
    } else if (fmpz_bits(&rest) <= FULL_FACTOR_BITS) {
        n_factor_t primes;
        n_factor_init(&primes);
        n_factor(&primes, fmpz_get_ui(&rest), 1);
        for (int i = 0; i < primes.num; i++)
            LIST_PUSH(factors, (Factor){(slong)primes.p[i], (ulong)primes.exp[i]});
    } else {
        LIST_PUSH(factors, (Factor){rest, 1});
        rest = 0;
    }
    fmpz_clear(&rest);
    fmpz_clear(&root);
    return factors;
}

/* Roots of primes generate the roots of integers, so sqrt(6) is sqrt(2)*sqrt(3) everywhere. */
static void integer_root(Exact *out, const fmpz_t n, ulong order, Field *field) {
    SCOPED(factors_clear) Factors factors = factor_cheaply(n, order);
    EXACT_LOCAL(part);
    exact_set_si(out, 1);
    for (size_t i = 0; i < factors.count; i++) {
        const Exact base = {{factors.items[i].base, 1}, NULL};
        ulong exponent = factors.items[i].exponent;
        exact_pow_ui(&part, &base, exponent / order, field);
        exact_mul(out, out, &part, field);
        if (exponent % order == 0)
            continue;
        new_root(&part, &base, order);
        exact_pow_ui(&part, &part, exponent % order, field);
        exact_mul(out, out, &part, field);
    }
}

static void rational_root(Exact *out, const fmpq_t q, ulong order, Field *field) {
    EXACT_LOCAL(above);
    EXACT_LOCAL(below);
    if (!fmpq_is_zero(q))
        integer_root(&above, &q->num, order, field);
    integer_root(&below, &q->den, order, field);
    exact_div(out, &above, &below, field);
}

static bool denest(Exact *out, const Exact *x, Field *field);

/* If n^2 = a^2 - b^2*d and u^2 = (a +- n)/2 is not zero, then (u + b*g/(2*u))^2 = a + b*g. */
static bool denest_quadratic(Exact *out, const Poly *x, Field *field) {
    EXACT_LOCAL(n);
    EXACT_LOCAL(u);
    EXACT_LOCAL(term);
    quadratic_norm(&n, x, field);
    if (!denest(&n, &n, field) ||
        (n.poly && generator_compare(n.poly->generator, x->generator) >= 0))
        return false;
    for (int turn = 0; turn < 2; turn++, exact_neg(&n, &n)) {
        exact_add(&u, &x->coeffs[0], &n, field);
        exact_div(&u, &u, &EXACT_SMALL(2), field);
        if (exact_sign(&u, field) != SIGN_POSITIVE || !denest(&u, &u, field))
            continue;
        poly_monomial(&term, x->generator, 1, field);
        exact_mul(&term, &term, &x->coeffs[1], field);
        exact_div(&term, &term, &EXACT_SMALL(2), field);
        exact_div(&term, &term, &u, field);
        exact_add(out, &u, &term, field);
        return !exact_is_lost(out);
    }
    return false;
}

/* c*g^k, where k is even, or can be made so by the relation of an odd root. */
static bool denest_monomial(Exact *out, const Poly *x, Field *field) {
    EXACT_LOCAL(factor);
    EXACT_LOCAL(root);
    slong power = x->length - 1;
    exact_set(&factor, &x->coeffs[power]);
    if (power % 2 && x->generator->kind == GENERATOR_ROOT) {
        exact_div(&factor, &factor, &x->generator->argument, field);
        power += x->generator->degree;
    }
    if (power % 2 || !denest(&factor, &factor, field))
        return false;
    poly_monomial(&root, x->generator, power / 2, field);
    exact_mul(out, &root, &factor, field);
    return !exact_is_lost(out);
}

/* Looks for a number, of either sign, whose square is x and that needs no new nested root. */
static bool denest(Exact *out, const Exact *x, Field *field) {
    EXACT_LOCAL(held);
    exact_set(&held, x);
    if (exact_is_lost(&held) || (!held.poly && fmpq_sgn(&held.rational) < 0))
        return false;
    if (!held.poly) {
        rational_root(out, &held.rational, 2, field);
        return !exact_is_lost(out);
    }
    if (held.poly->generator->degree == 2)
        return denest_quadratic(out, held.poly, field);
    return poly_is_monomial(held.poly) && denest_monomial(out, held.poly, field);
}

/* If x*d is a square, then sqrt(x) is a multiple of sqrt(d). */
static bool denest_by_hint(Exact *out, const Exact *x, Field *field) {
    for (int i = 0; i < field->hint_count; i++) {
        const Exact *d = &field->hints[i].poly->generator->argument;
        exact_mul(out, x, d, field);
        if (denest(out, out, field)) {
            exact_mul(out, out, &field->hints[i], field);
            exact_div(out, out, d, field);
            return !exact_is_lost(out);
        }
    }
    return false;
}

static void gather_content(fmpq_t content, const Exact *x) {
    if (!x->poly)
        fmpq_gcd(content, content, &x->rational);
    for (slong i = 0; x->poly && i < x->poly->length; i++)
        gather_content(content, &x->poly->coeffs[i]);
}

/* The s for which x/s^2 has whole coefficients with no evident square factor in common. */
static void square_content(Exact *out, const Exact *x) {
    EXACT_LOCAL(content);
    gather_content(&content.rational, x);
    exact_set_si(out, 1);
    fmpz *ends[] = {&content.rational.num, &content.rational.den};
    fmpz *results[] = {&out->rational.num, &out->rational.den};
    for (ulong side = 0; side < 2; side++) {
        SCOPED(factors_clear) Factors factors = factor_cheaply(ends[side], 2);
        for (size_t i = 0; i < factors.count; i++) {
            Factor *factor = &factors.items[i];
            fmpz_pow_ui(&factor->base, &factor->base, (factor->exponent + side) / 2);
            fmpz_mul(results[side], results[side], &factor->base);
        }
    }
}

static void nest(Exact *out, const Exact *x, Field *field) {
    EXACT_LOCAL(scale);
    square_content(&scale, x);
    exact_div(out, x, &scale, field);
    exact_div(out, out, &scale, field);
    new_root(out, out, 2);
    if (field->learning && field->hint_count < FIELD_MAX_HINTS && out->poly && out->poly->algebraic)
        exact_set(&field->hints[field->hint_count++], out);
    exact_mul(out, out, &scale, field);
}

/* The search for a simpler form can cost far more than the root is worth, so it has a budget of
 * its own. Returns the sign of the root that it found. */
static Sign find_simple_root(Exact *out, const Exact *x, Field *field) {
    enum { SEARCH_WORK = 3000000 };
    int64_t work = FLINT_MAX(SEARCH_WORK, field->learning ? 0 : field->work / 8);
    SCOPED(field_clear) Field search = field_derive(field, field->max_size, work);
    bool found = denest(out, x, &search) || denest_by_hint(out, x, &search);
    field->work -= work - search.work;
    return found ? exact_sign(out, field) : SIGN_UNKNOWN;
}

void exact_sqrt(Exact *out, const Exact *x, Field *field) {
    if (form_is_symbolic(x)) {
        symbolic_sqrt(out, x);
        return;
    }
    EXACT_LOCAL(root);
    EXACT_LOCAL(square);
    exact_set(&square, x);
    exact_unmask_zero(&square, field);
    if (!square.poly) {
        if (!denest(out, &square, field))
            exact_clear(out);
        return;
    }
    Sign sign = find_simple_root(&root, &square, field);
    if (sign == SIGN_UNKNOWN)
        nest(&root, &square, field);
    (sign == SIGN_NEGATIVE ? exact_neg : exact_set)(out, &root);
}

static void prime_root(Exact *x, ulong order, Field *field) {
    if (order > MAX_RELATION_DEGREE || exact_is_lost(x))
        exact_clear(x);
    else if (order == 2)
        exact_sqrt(x, x, field);
    else if (x->poly)
        new_root(x, x, order);
    else
        rational_root(x, &x->rational, order, field);
}

static void rational_power(Exact *out, const Exact *base, const fmpq_t exponent, Field *field) {
    if (fmpz_cmp_ui(&exponent->den, MAX_ROOT_ORDER) > 0 || fmpz_bits(&exponent->num) > 32) {
        exact_clear(out);
        return;
    }
    exact_set(out, base);
    ulong order = fmpz_get_ui(&exponent->den);
    for (ulong p = 2; order > 1; p++)
        for (; order % p == 0; order /= p)
            prime_root(out, p, field);
    slong power = fmpz_get_si(&exponent->num);
    exact_pow_ui(out, out, (ulong)FLINT_ABS(power), field);
    if (power < 0)
        exact_inv(out, out, field);
}

void exact_pow(Exact *out, const Exact *base, const Exact *exponent, Field *field) {
    SCOPED(exact_clear) Exact power = EXACT_LOST;
    if (exact_is_rational(base) && fmpq_is_one(&base->rational)) {
        power = EXACT_SMALL(1);
    } else if (exact_is_rational(exponent)) {
        /* Half of the budget is kept back, for a power that has to stand as it is. */
        int64_t kept = field->work / 2;
        field->work -= kept;
        rational_power(&power, base, &exponent->rational, field);
        field->work += kept;
    }
    if (exact_is_lost(&power) && !form_is_symbolic(base)) {
        Generator *generator = generator_begin(GENERATOR_POWER, 0, base, 0);
        exact_set(&generator->exponent, exponent);
        generator_finish(&power, generator);
    }
    exact_set(out, &power);
}
