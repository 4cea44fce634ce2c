/* Printed numbers, read back as FLINT's. */
#include "formula/scope.h"
#include "number/tower.h"

#include <carom/flint.h>

#include <string.h>

/* The sum or product of two algebraic numbers takes a polynomial of the product of their degrees,
 * which is then factored. */
enum {
    MOST_WORKING_DEGREE = CAROM_MAX_QQBAR_DEGREE * CAROM_MAX_QQBAR_DEGREE,
    MOST_WORKING_BITS = 1 << 20
};

static bool read_form(Exact *out, const char *formula, carom_error *error) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    return scope_evaluate_text(out, &scope, formula, error);
}

/* A unit in the last digit has the same text, with every digit before it made 0. */
static bool read_decimal(arb_t out, const char *decimal, slong prec, carom_error *error) {
    char *last_place = memory_copy_string(decimal);
    size_t length = strcspn(decimal, "e");
    for (size_t i = 0; i < length; i++)
        if (decimal[i] >= '0' && decimal[i] <= '9')
            last_place[i] = i + 1 < length ? '0' : '1';
    arb_t value;
    arb_t unit;
    arb_init(value);
    arb_init(unit);
    bool sound = arb_set_str(value, decimal, prec + 4 * (slong)length) == 0 &&
                 arb_set_str(unit, last_place, MAG_BITS) == 0;
    if (strcmp(decimal, "0") != 0)
        arb_add_error(value, unit);
    if (sound)
        arb_swap(out, value);
    arb_clear(value);
    arb_clear(unit);
    free(last_place);
    return sound || error_set(error, "'%.100s' is not a decimal", decimal);
}

bool carom_number_get_arb(arb_t out, const carom_number *number, slong prec, carom_error *error) {
    if (prec < 2 || prec > CAROM_MAX_ARB_BITS)
        return error_set(error, "the precision must be from 2 to %d bits", CAROM_MAX_ARB_BITS);
    if (!number->decimal)
        return error_set(error, "the number has no value");
    if (!number->exact)
        return read_decimal(out, number->decimal, prec, error);
    EXACT_LOCAL(form);
    if (!read_form(&form, number->exact, error))
        return false;
    exact_enclose_tightly(out, &form, prec);
    return true;
}

static bool past_the_degree(carom_error *error) {
    return error_set(error, "the number's degree is past the limit of %d", CAROM_MAX_QQBAR_DEGREE);
}

static bool can_combine(const qqbar_t a, const qqbar_t b, carom_error *error) {
    return qqbar_binop_within_limits(a, b, MOST_WORKING_DEGREE, MOST_WORKING_BITS) ||
           past_the_degree(error);
}

static bool form_value(qqbar_t out, const Exact *x, carom_error *error);

static bool generator_value(qqbar_t out, const Generator *generator, carom_error *error) {
    switch (generator->kind) {
    case GENERATOR_COSINE:
        if (n_euler_phi(2 * generator->order) / 2 > MOST_WORKING_DEGREE)
            return past_the_degree(error);
        qqbar_cos_pi(out, 1, generator->order);
        return true;
    case GENERATOR_ROOT:
        if (!form_value(out, &generator->argument, error))
            return false;
        if (generator->order > (ulong)(MOST_WORKING_DEGREE / qqbar_degree(out)))
            return past_the_degree(error);
        qqbar_root_ui(out, out, generator->order);
        return true;
    case GENERATOR_RECIPROCAL:
        if (!form_value(out, &generator->argument, error))
            return false;
        qqbar_inv(out, out);
        return true;
    default:
        return error_set(error, "the number is not known to be algebraic");
    }
}

/* By Horner's rule in the form's highest generator. */
static bool form_value(qqbar_t out, const Exact *x, carom_error *error) {
    if (!x->poly) {
        qqbar_set_fmpq(out, &x->rational);
        return true;
    }
    qqbar_t generator;
    qqbar_t coefficient;
    qqbar_init(generator);
    qqbar_init(coefficient);
    qqbar_zero(out);
    bool sound = generator_value(generator, x->poly->generator, error);
    for (slong i = x->poly->length - 1; sound && i >= 0; i--) {
        sound = can_combine(out, generator, error);
        if (sound)
            qqbar_mul(out, out, generator);
        sound = sound && form_value(coefficient, &x->poly->coeffs[i], error) &&
                can_combine(out, coefficient, error);
        if (sound)
            qqbar_add(out, out, coefficient);
    }
    qqbar_clear(generator);
    qqbar_clear(coefficient);
    return sound;
}

bool carom_number_get_qqbar(qqbar_t out, const carom_number *number, carom_error *error) {
    if (!number->exact)
        return error_set(error, "the number has no closed form");
    EXACT_LOCAL(form);
    qqbar_t value;
    qqbar_init(value);
    bool sound = read_form(&form, number->exact, error) && form_value(value, &form, error);
    if (sound)
        qqbar_swap(out, value);
    qqbar_clear(value);
    return sound;
}
