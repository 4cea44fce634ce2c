/* All the real roots of a polynomial with closed coefficients. */
#include "base/flint_poly.h"
#include "number/algebraic.h"
#include "number/descartes.h"

#include <flint/fmpz_poly_factor.h>

enum { FIRST_BITS = 64, MOST_BITS = 1 << 14 };

typedef struct Found {
    Exact *roots;
    slong count;
    Field *field;
} Found;

static bool afford(Field *field, slong degree, slong bits) {
    field->work -= 3000 * degree + 6 * degree * degree * (degree + bits);
    return field->work >= 0;
}

static void forget_from(Found *found, slong count) {
    while (found->count > count)
        exact_clear(&found->roots[--found->count]);
}

/* A root is named by a ball on which the slope is proved not to vanish, and which may have to be
 * far narrower than one that isolates it. */
static bool name_root(Found *found, const fmpz_poly_t f, const Exact *monic, const arb_t isolated) {
    arb_t near;
    arb_init(near);
    bool named = false;
    for (slong bits = FIRST_BITS + 2 * f->length; !named && found->field->work > 0; bits *= 2) {
        arb_set(near, isolated);
        found->field->work -= 4000 * f->length;
        named = descartes_refine(near, f, bits, &found->field->work) &&
                exact_name_root(&found->roots[found->count], monic, f->length - 1, near, 2 * bits);
    }
    found->count += named;
    arb_clear(near);
    return named;
}

static bool add_roots_of_irreducible(Found *found, const fmpz_poly_t f) {
    slong degree = fmpz_poly_degree(f);
    Exact *monic = exact_array_new((size_t)degree + 1);
    arb_ptr isolated = _arb_vec_init(degree);
    for (slong k = 0; k <= degree; k++)
        fmpq_set_fmpz_frac(&monic[k].rational, f->coeffs + k, f->coeffs + degree);
    if (degree == 1)
        exact_neg(&found->roots[found->count++], &monic[0]);
    Sign spread = degree == 2
                      ? exact_quadratic_roots(&found->roots[found->count], monic, found->field)
                      : SIGN_ZERO;
    found->count += spread == SIGN_POSITIVE ? 2 : 0;
    slong count = degree > 2 ? descartes_isolate(isolated, f, &found->field->work) : 0;
    bool done = count >= 0 && spread != SIGN_UNKNOWN;
    for (slong k = 0; done && k < count; k++)
        done = name_root(found, f, monic, isolated + k);
    _arb_vec_clear(isolated, degree);
    exact_array_free(monic, (size_t)degree + 1);
    return done;
}

static bool add_roots_over_rationals(Found *found, const Exact *f, slong degree) {
    fmpq_poly_t whole;
    fmpz_poly_t scaled;
    fmpz_poly_factor_t parts;
    fmpq_poly_init(whole);
    fmpz_poly_init(scaled);
    fmpz_poly_factor_init(parts);
    for (slong k = degree; k >= 0; k--)
        fmpq_poly_set_coeff_fmpq(whole, k, &f[k].rational);
    fmpq_poly_get_numerator(scaled, whole);
    bool done = afford(found->field, degree, FLINT_ABS(fmpz_poly_max_bits(scaled)) / 8);
    if (done)
        fmpz_poly_factor(parts, scaled);
    for (slong i = 0; done && i < parts->num; i++)
        done = add_roots_of_irreducible(found, parts->p + i);
    fmpz_poly_factor_clear(parts);
    fmpz_poly_clear(scaled);
    fmpq_poly_clear(whole);
    return done;
}

/* For one with no repeated root. Once Arb has validated them, the real roots are just those whose
 * enclosures meet the real line. */
static bool try_isolating(Found *found, const Exact *f, slong degree, slong prec) {
    acb_poly_t enclosed;
    acb_ptr near = _acb_vec_init(degree);
    acb_poly_init2(enclosed, degree + 1);
    for (slong k = 0; k <= degree; k++)
        exact_enclose(acb_realref(enclosed->coeffs + k), &f[k], prec);
    _acb_poly_set_length(enclosed, degree + 1);
    bool done = acb_poly_find_roots(near, enclosed, NULL, 0, prec) == degree &&
                acb_poly_validate_real_roots(near, enclosed, prec);
    forget_from(found, 0);
    for (slong k = 0; done && k < degree; k++)
        if (arb_contains_zero(acb_imagref(near + k)))
            done = exact_simple_root(&found->roots[found->count++], f, degree,
                                     acb_realref(near + k), prec, found->field);
    acb_poly_clear(enclosed);
    _acb_vec_clear(near, degree);
    return done;
}

static bool add_roots(Found *found, const Exact *f, slong degree) {
    if (degree > MAX_ROOT_DEGREE)
        return false;
    Exact *parts = exact_array_new(2 * (size_t)(degree + 1));
    Exact *simple = parts + degree + 1;
    slong repeats = exact_split_repeated(parts, simple, f, degree, found->field);
    bool done = repeats >= 0 && degree - repeats == 1;
    if (done)
        exact_neg(&found->roots[found->count++], &simple[0]);
    for (slong prec = 2 * (slong)FIRST_BITS;
         repeats >= 0 && !done && prec <= MOST_BITS && afford(found->field, degree, prec);
         prec *= 4)
        done = try_isolating(found, simple, degree - repeats, prec);
    exact_array_free(parts, 2 * (size_t)(degree + 1));
    return done;
}

static bool sort(Found *found) {
    for (slong i = 0; i < found->count; i++) {
        if (exact_is_lost(&found->roots[i]))
            return false;
        for (Exact *root = &found->roots[i]; root > found->roots; root--) {
            Sign order = exact_compare(root - 1, root, found->field);
            if (order == SIGN_UNKNOWN)
                return false;
            if (order != SIGN_POSITIVE)
                break;
            Exact held = root[0];
            root[0] = root[-1];
            root[-1] = held;
        }
    }
    return true;
}

slong exact_real_roots(Exact *roots, const Exact *f, slong degree, Field *field) {
    Found found = {roots, 0, field};
    if (degree == 1) {
        exact_div(roots, &f[0], &f[1], field);
        exact_neg(roots, roots);
        return exact_is_lost(roots) ? -1 : 1;
    }
    bool rational = true;
    for (slong k = 0; k <= degree; k++)
        rational = rational && exact_is_rational(&f[k]);
    bool done = (rational ? add_roots_over_rationals : add_roots)(&found, f, degree);
    return done && field->work >= 0 && sort(&found) ? found.count : -1;
}
