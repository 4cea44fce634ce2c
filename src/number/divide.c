/* Inverses and quotients of closed forms. */
#include "number/symbol/bridge.h"
#include "number/tower.h"

enum { INPUT_INVERSE_SIZE = 20000, INPUT_INVERSE_WORK = 20000000 };

void quadratic_norm(Exact *out, const Poly *x, Field *field) {
    EXACT_LOCAL(part);
    exact_mul(&part, &x->coeffs[1], &x->coeffs[1], field);
    exact_mul(&part, &part, &x->generator->relation[0], field);
    exact_mul(out, &x->coeffs[0], &x->coeffs[0], field);
    exact_sub(out, out, &part, field);
}

/* 1/(a + b*g) is (a - b*g)/norm. If the norm is zero then a = b*g, and the number is 2*a. */
static void invert_quadratic(Exact *out, const Poly *x, Field *field) {
    EXACT_LOCAL(norm);
    quadratic_norm(&norm, x, field);
    Sign sign = exact_sign(&norm, field);
    if (sign == SIGN_UNKNOWN) {
        exact_clear(out);
    } else if (sign == SIGN_ZERO) {
        exact_add(&norm, &x->coeffs[0], &x->coeffs[0], field);
        exact_inv(out, &norm, field);
    } else {
        Exact coeffs[2] = {EXACT_ZERO, EXACT_ZERO};
        exact_inv(&norm, &norm, field);
        exact_mul(&coeffs[0], &x->coeffs[0], &norm, field);
        exact_mul(&coeffs[1], &x->coeffs[1], &norm, field);
        exact_neg(&coeffs[1], &coeffs[1]);
        poly_build(out, x->generator, coeffs, 2, field);
    }
}

/* The rational factor of the highest term. */
static const Exact *leading_rational(const Exact *x) {
    while (x->poly)
        x = &x->poly->coeffs[x->poly->length - 1];
    return x;
}

/* Keeps 1/x as it stands. Multiples of one x share a generator. */
static void invert_formally(Exact *out, const Exact *x, Field *field) {
    EXACT_LOCAL(scale);
    EXACT_LOCAL(monic);
    exact_inv(&scale, leading_rational(x), field);
    exact_mul(&monic, x, &scale, field);
    generator_of(&monic, GENERATOR_RECIPROCAL, &monic);
    exact_mul(out, &monic, &scale, field);
}

/* A user's 1/x must not be lost, so it stands as it is if its expansion grows large. */
static void invert_input(Exact *out, const Exact *x, Field *field) {
    SCOPED(field_clear) Field modest = field_derive(field, INPUT_INVERSE_SIZE, INPUT_INVERSE_WORK);
    EXACT_LOCAL(inverse);
    exact_inv(&inverse, x, &modest);
    field->work -= INPUT_INVERSE_WORK - modest.work;
    if (exact_is_lost(&inverse))
        invert_formally(out, x, field);
    else
        exact_set(out, &inverse);
}

void exact_inv(Exact *out, const Exact *x, Field *field) {
    EXACT_LOCAL(held);
    exact_set(&held, x);
    if (exact_is_lost(x) || exact_is_zero(x)) {
        exact_clear(out);
    } else if (!held.poly) {
        fmpq_inv(&held.rational, &held.rational);
        exact_set(out, &held);
    } else if (held.poly->symbol) {
        symbolic_inv(out, &held);
    } else if (!held.poly->algebraic) {
        invert_formally(out, &held, field);
    } else if (field->learning) {
        invert_input(out, &held, field);
    } else if (held.poly->generator->degree == 2) {
        invert_quadratic(out, held.poly, field);
    } else {
        euclid_invert(out, &held, field);
    }
}

/* Whether a is written as a rational multiple of b. A formal inverse would hide that. */
static bool divide_multiple(Exact *out, const Exact *a, const Exact *b, Field *field) {
    EXACT_LOCAL(ratio);
    EXACT_LOCAL(multiple);
    exact_div(&ratio, leading_rational(a), leading_rational(b), field);
    exact_mul(&multiple, b, &ratio, field);
    if (!multiple.poly || form_compare(a, &multiple) != 0)
        return false;
    exact_set(out, &ratio);
    return true;
}

void exact_div(Exact *out, const Exact *a, const Exact *b, Field *field) {
    if (exact_is_zero(a) || exact_is_lost(a)) {
        exact_set(out, a);
    } else if (exact_is_algebraic(b) || form_is_symbolic(a) || form_is_symbolic(b) ||
               !divide_multiple(out, a, b, field)) {
        EXACT_LOCAL(inverse);
        exact_inv(&inverse, b, field);
        exact_mul(out, a, &inverse, field);
    }
}
