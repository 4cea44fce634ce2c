#include "number/algebraic.h"

#include "base/flint_poly.h"
#include "number/tower.h"

#include <flint/fmpz_poly_factor.h>

/* A monic factor, with room for the whole polynomial. */
typedef struct Factor {
    Exact *coeffs;
    slong degree, room;
} Factor;

static Factor factor_new(slong degree) {
    return (Factor){exact_array_new((size_t)degree + 1), degree, degree + 1};
}

static void factor_clear(Factor *factor) {
    exact_array_free(factor->coeffs, (size_t)factor->room);
}

Sign exact_quadratic_roots(Exact roots[2], const Exact *f, Field *field) {
    EXACT_LOCAL(middle);
    EXACT_LOCAL(spread);
    EXACT_LOCAL(product);
    exact_div(&middle, &f[1], &f[2], field);
    exact_div(&middle, &middle, &EXACT_SMALL(-2), field);
    exact_div(&product, &f[0], &f[2], field);
    exact_mul(&spread, &middle, &middle, field);
    exact_sub(&spread, &spread, &product, field);
    Sign sign = exact_sign(&spread, field);
    if (sign != SIGN_ZERO && sign != SIGN_POSITIVE)
        return sign;
    exact_sqrt(&spread, sign == SIGN_ZERO ? &EXACT_ZERO : &spread, field);
    exact_sub(&roots[0], &middle, &spread, field);
    exact_add(&roots[1], &middle, &spread, field);
    return sign;
}

/* Whether the slope is proved not to vanish in `near`, which then holds one simple root at most;
 * and is known well enough for Newton's method to close in on that. */
static bool is_isolating(const Exact *f, slong degree, const arb_t near, slong prec) {
    enum { SLOPE_BITS = 3 };
    arb_ptr coeffs = _arb_vec_init(degree + 1);
    arb_ptr results = _arb_vec_init(2);
    for (slong k = 0; k <= degree; k++)
        exact_enclose(coeffs + k, &f[k], prec);
    _arb_poly_evaluate2(results, results + 1, coeffs, degree + 1, near, prec);
    bool isolating =
        !arb_contains_zero(results + 1) && arb_rel_accuracy_bits(results + 1) >= SLOPE_BITS;
    _arb_vec_clear(results, 2);
    _arb_vec_clear(coeffs, degree + 1);
    return isolating;
}

static bool may_vanish(const fmpz_poly_t f, const arb_t near, slong prec) {
    arb_t value;
    arb_init(value);
    for (slong k = fmpz_poly_degree(f); k >= 0; k--) {
        arb_mul(value, value, near, prec);
        arb_add_fmpz(value, value, f->coeffs + k, prec);
    }
    bool vanishes = arb_contains_zero(value);
    arb_clear(value);
    return vanishes;
}

/* If the coefficients are fractions, and only one irreducible factor may have the root, keeps that.
 */
static void reduce_over_rationals(Factor *factor, const arb_t near, slong prec) {
    for (slong k = 0; k <= factor->degree; k++)
        if (!exact_is_rational(&factor->coeffs[k]))
            return;
    fmpq_poly_t whole;
    fmpz_poly_t scaled;
    fmpz_poly_factor_t parts;
    fmpq_poly_init(whole);
    fmpz_poly_init(scaled);
    fmpz_poly_factor_init(parts);
    for (slong k = 0; k <= factor->degree; k++)
        fmpq_poly_set_coeff_fmpq(whole, k, &factor->coeffs[k].rational);
    fmpq_poly_get_numerator(scaled, whole);
    fmpz_poly_factor(parts, scaled);
    const fmpz_poly_struct *chosen = NULL;
    slong count = 0;
    for (slong i = 0; i < parts->num; i++) {
        if (may_vanish(parts->p + i, near, prec)) {
            chosen = parts->p + i;
            count++;
        }
    }
    for (slong k = 0; count == 1 && k < chosen->length; k++) {
        fmpq_set_fmpz_frac(&factor->coeffs[k].rational, chosen->coeffs + k, fmpz_poly_lead(chosen));
        factor->degree = k;
    }
    fmpz_poly_factor_clear(parts);
    fmpz_poly_clear(scaled);
    fmpq_poly_clear(whole);
}

/* Of two numbers, one of which is in `near`, sets `out` to that one if the other is proved not to
 * be. */
static bool pick(Exact *out, const Exact pair[2], const arb_t near, slong prec) {
    arb_t value;
    arb_init(value);
    bool inside[2];
    for (int i = 0; i < 2; i++) {
        exact_enclose(value, &pair[i], prec);
        inside[i] = arb_overlaps(value, near);
    }
    arb_clear(value);
    if (inside[0] != inside[1])
        exact_set(out, &pair[inside[1]]);
    return inside[0] != inside[1];
}

bool exact_pick_quadratic_root(Exact *out, const Exact *f, const arb_t near, slong prec,
                               Field *field) {
    Exact roots[] = {EXACT_ZERO, EXACT_ZERO};
    bool solved =
        exact_quadratic_roots(roots, f, field) == SIGN_POSITIVE && pick(out, roots, near, prec);
    exact_clear(&roots[0]);
    exact_clear(&roots[1]);
    return solved;
}

bool exact_center_quartic(Exact *moved, Exact *middle, const Exact *f, Field *field) {
    EXACT_LOCAL(term);
    exact_div(middle, &f[3], &f[4], field);
    exact_div(middle, middle, &EXACT_SMALL(-4), field);
    for (int k = 0; k <= 4; k++)
        exact_set(&moved[k], &f[k]);
    for (int i = 0; i < 4; i++) {
        for (int k = 3; k >= i; k--) {
            exact_mul(&term, middle, &moved[k + 1], field);
            exact_add(&moved[k], &moved[k], &term, field);
        }
    }
    return exact_peek(&moved[1], field) == SIGN_ZERO;
}

/* A quartic that is even about some point m is a quadratic in (t - m)^2. */
static bool solve_even_quartic(Exact *out, const Exact *f, const arb_t near, slong prec,
                               Field *field) {
    SCOPED(factor_clear) Factor moved = factor_new(4);
    EXACT_LOCAL(middle);
    EXACT_LOCAL(term);
    if (!exact_center_quartic(moved.coeffs, &middle, f, field))
        return false;
    arb_ptr offset = _arb_vec_init(2);
    exact_enclose(offset, &middle, prec);
    arb_sub(offset, near, offset, prec);
    arb_sqr(offset + 1, offset, prec);
    const Exact squares[] = {moved.coeffs[0], moved.coeffs[2], moved.coeffs[4]};
    bool solved = !arb_contains_zero(offset) &&
                  exact_pick_quadratic_root(&term, squares, offset + 1, prec, field);
    if (solved) {
        exact_sqrt(&term, &term, field);
        (arb_is_positive(offset) ? exact_add : exact_sub)(out, &middle, &term, field);
    }
    _arb_vec_clear(offset, 2);
    return solved;
}

/* The generator's definition is its relation, and the centre and radius of `near`. */
static void name_root(Exact *out, const Exact *f, slong degree, const arb_t near) {
    Generator *generator = generator_begin(GENERATOR_ZERO, 0, &EXACT_ZERO, degree);
    arf_get_fmpq(&generator->argument.rational, arb_midref(near));
    mag_get_fmpq(&generator->exponent.rational, arb_radref(near));
    for (slong k = 0; k < degree; k++)
        exact_neg(&generator->relation[k], &f[k]);
    generator_finish(out, generator);
}

bool exact_name_root(Exact *out, const Exact *f, slong degree, const arb_t near, slong prec) {
    if (!is_isolating(f, degree, near, prec))
        return false;
    name_root(out, f, degree, near);
    return true;
}

bool exact_simple_root(Exact *out, const Exact *f, slong degree, const arb_t near, slong prec,
                       Field *field) {
    SCOPED(factor_clear) Factor repeated = factor_new(degree);
    SCOPED(factor_clear) Factor factor = factor_new(degree);
    exact_clear(out);
    slong lost = exact_split_repeated(repeated.coeffs, factor.coeffs, f, degree, field);
    if (lost < 0)
        return true;
    factor.degree = degree - lost;
    if (!is_isolating(factor.coeffs, factor.degree, near, prec))
        return false;
    reduce_over_rationals(&factor, near, prec);
    if (factor.degree == 1)
        exact_neg(out, &factor.coeffs[0]);
    else if (factor.degree == 2)
        exact_pick_quadratic_root(out, factor.coeffs, near, prec, field);
    else if (factor.degree != 4 || !solve_even_quartic(out, factor.coeffs, near, prec, field))
        name_root(out, factor.coeffs, factor.degree, near);
    return true;
}
