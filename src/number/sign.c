/* Signs of closed forms. Enclosures prove that a number is not zero, and algebra that it is. */
#include "number/symbol/bridge.h"
#include "number/tower.h"

enum { ENCLOSING_WORK = 30 }; /* for each character of a form */

static Sign sign_at(const Exact *x, slong prec) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose(enclosure, x, prec);
    Sign sign = sign_of_enclosure(enclosure);
    arb_clear(enclosure);
    return sign;
}

/* Raises the precision in search of a sign. The ceiling bounds the effort, never the answer. */
static Sign sign_by_refining(const Exact *x, Field *field) {
    slong ceiling = exact_is_formal(x) ? 4 * (slong)ROUGH_BITS
                                       : 32768 + 32 * (slong)FLINT_MIN(exact_size(x), 100000);
    Sign sign = SIGN_UNKNOWN;
    arb_t enclosure;
    arb_init(enclosure);
    for (slong prec = ROUGH_BITS; sign == SIGN_UNKNOWN && prec <= ceiling; prec *= 4) {
        int64_t work = exact_enclose(enclosure, x, prec);
        sign = sign_of_enclosure(enclosure);
        field->work -= work;
        if (!affords_refining(work))
            break;
    }
    arb_clear(enclosure);
    return sign;
}

static bool is_strict(Sign sign) {
    return sign == SIGN_NEGATIVE || sign == SIGN_POSITIVE;
}

bool first_factor_vanishes(const Exact *first, const Exact *second, Field *field) {
    if (exact_is_lost(second))
        return false;
    return is_strict(sign_at(second, ROUGH_BITS)) ||
           (!is_strict(sign_at(first, 16 * (slong)ROUGH_BITS)) &&
            is_strict(sign_by_refining(second, field)));
}

static bool proves_zero(const Exact *x, Field *field);

static bool all_coeffs_vanish(const Poly *x, Field *field) {
    for (slong i = 0; i < x->length; i++)
        if (!proves_zero(&x->coeffs[i], field))
            return false;
    return true;
}

/* (a + b*g)*(a - b*g) is the norm. This holds whether or not g is independent of a and b. */
static bool quadratic_vanishes(const Exact *x, Field *field) {
    EXACT_LOCAL(other);
    quadratic_norm(&other, x->poly, field);
    if (!proves_zero(&other, field))
        return false;
    exact_sub(&other, &x->poly->coeffs[0], x, field);
    exact_add(&other, &other, &x->poly->coeffs[0], field);
    return first_factor_vanishes(x, &other, field);
}

/* With g = 1/d, multiplying by a power of d removes g. */
static bool vanishes_times_denominator(const Poly *x, Field *field) {
    EXACT_LOCAL(sum);
    for (slong i = 0; i < x->length; i++) {
        exact_mul(&sum, &sum, &x->generator->argument, field);
        exact_add(&sum, &sum, &x->coeffs[i], field);
    }
    return proves_zero(&sum, field);
}

/* Every step takes away the highest generator, so the recursion ends. */
static bool proves_zero(const Exact *x, Field *field) {
    if (!x->poly)
        return exact_is_zero(x);
    field->work -= ENCLOSING_WORK * (int64_t)exact_size(x);
    if (field->work < 0 || is_strict(sign_at(x, ROUGH_BITS)))
        return false;
    const Generator *generator = x->poly->generator;
    if (generator->kind == GENERATOR_RECIPROCAL)
        return vanishes_times_denominator(x->poly, field);
    if (all_coeffs_vanish(x->poly, field))
        return true;
    if (generator->degree == 2)
        return quadratic_vanishes(x, field);
    return generator->degree > 2 && euclid_proves_zero(x, field);
}

static Sign sign_of_form(const Exact *x, Field *field) {
    if (x->poly->symbol)
        return symbolic_sign(x);
    Sign sign = sign_at(x, ROUGH_BITS);
    if (sign == SIGN_UNKNOWN)
        sign = sign_at(x, 8 * (slong)ROUGH_BITS);
    if (sign != SIGN_UNKNOWN)
        return sign;
    return proves_zero(x, field) ? SIGN_ZERO : sign_by_refining(x, field);
}

Sign exact_sign(const Exact *x, Field *field) {
    if (exact_is_rational(x))
        return (Sign)fmpq_sgn(&x->rational);
    Sign sign = x->poly ? sign_of_form(x, field) : SIGN_UNKNOWN;
    field->doubted = field->doubted || sign == SIGN_UNKNOWN;
    return sign;
}

Sign exact_compare(const Exact *a, const Exact *b, Field *field) {
    if (exact_is_rational(a) && exact_is_rational(b)) {
        int order = fmpq_cmp(&a->rational, &b->rational);
        return (Sign)((order > 0) - (order < 0));
    }
    EXACT_LOCAL(difference);
    exact_sub(&difference, a, b, field);
    return exact_sign(&difference, field);
}

void exact_unmask_zero(Exact *x, Field *field) {
    if (x->poly &&
        (x->poly->symbol ? field->learning && symbolic_vanishes(x) : proves_zero(x, field)))
        exact_set_si(x, 0);
}

/* The simplest fraction in an enclosure is only a guess, which the zero test then has to prove. */
static bool guess_fraction(fmpq_t guess, const Exact *x) {
    enum { GUESS_BITS = 256, MAX_GUESS_SIZE = 96, MAX_EXPONENT = 96 };
    arb_t enclosure;
    arf_t end;
    fmpq ends[2] = {{0, 1}, {0, 1}};
    arb_init(enclosure);
    arf_init(end);
    exact_enclose(enclosure, x, GUESS_BITS);
    bool found = arb_is_finite(enclosure) &&
                 arf_cmpabs_2exp_si(arb_midref(enclosure), MAX_EXPONENT) < 0 &&
                 mag_cmp_2exp_si(arb_radref(enclosure), -MAX_EXPONENT) < 0;
    if (found) {
        arb_add_error_2exp_si(enclosure, -GUESS_BITS);
        arb_get_lbound_arf(end, enclosure, GUESS_BITS);
        arf_get_fmpq(&ends[0], end);
        arb_get_ubound_arf(end, enclosure, GUESS_BITS);
        arf_get_fmpq(&ends[1], end);
        fmpq_simplest_between(guess, &ends[0], &ends[1]);
        found = fmpq_height_bits(guess) <= MAX_GUESS_SIZE;
    }
    fmpq_clear(&ends[0]);
    fmpq_clear(&ends[1]);
    arf_clear(end);
    arb_clear(enclosure);
    return found;
}

void exact_unmask_rational(Exact *x, Field *field) {
    EXACT_LOCAL(guess);
    EXACT_LOCAL(difference);
    if (!x->poly || !guess_fraction(&guess.rational, x))
        return;
    exact_sub(&difference, x, &guess, field);
    Sign sign = sign_at(&difference, 8 * (slong)ROUGH_BITS);
    if (is_strict(sign))
        return;
    if (sign == SIGN_ZERO || proves_zero(&difference, field))
        exact_set(x, &guess);
    else
        field->doubted = true;
}
