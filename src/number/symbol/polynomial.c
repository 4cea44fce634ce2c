#include "number/symbol/polynomial.h"

#include "base/hash.h"
#include "number/symbol/stack.h"

#include <flint/fmpz_mpoly_factor.h>

enum { BYTES_FOR_TERM = 24, BYTES_FOR_BIG = 48, ROUGH_VALUE_BITS = 128 };

static uint64_t hash_of(const Algebra *algebra, const fmpz_mpoly_t terms) {
    uint64_t hash = 0;
    ulong powers[MAX_VARIABLES];
    for (slong i = 0; i < terms->length; i++) {
        fmpz_mpoly_get_term_exp_ui(powers, terms, i, algebra->ring);
        ulong word = fmpz_fdiv_ui(terms->coeffs + i, 4294967291U);
        for (int k = 0; k < algebra->unknown_count + MAX_CONSTANTS; k++)
            word = word * 1021 + powers[k];
        hash = hash_mix(hash, word);
    }
    return hash;
}

static void measure(Algebra *algebra, Polynomial *polynomial) {
    slong degrees[MAX_VARIABLES];
    size_t used = 0;
    size_t bits = 0;
    fmpz_mpoly_degrees_si(degrees, polynomial->terms, algebra->ring);
    polynomial->level = -1;
    for (int k = 0; k < algebra->unknown_count + MAX_CONSTANTS; k++) {
        used += degrees[k] > 0;
        if (degrees[k] > 0 && k < algebra->unknown_count) {
            polynomial->unknowns |= 1U << k;
            polynomial->level = k;
        }
    }
    size_t length = (size_t)polynomial->terms->length;
    for (size_t i = 0; i < length; i++) {
        bits += fmpz_bits(polynomial->terms->coeffs + i);
        algebra->room -= COEFF_IS_MPZ(polynomial->terms->coeffs[i]) ? BYTES_FOR_BIG : 0;
    }
    polynomial->degree = FLINT_MAX(0, fmpz_mpoly_total_degree_si(polynomial->terms, algebra->ring));
    polynomial->size = bits * 3 / 10 +
                       length * (1 + 4 * FLINT_MIN(used, (size_t)polynomial->degree)) +
                       (size_t)polynomial->degree;
    algebra->room -= (double)(sizeof *polynomial + length * BYTES_FOR_TERM) + (double)bits / 8;
}

Polynomial *polynomial_of(Algebra *algebra, const fmpz_mpoly_t terms) {
    uint64_t hash = hash_of(algebra, terms);
    MemoKey key = {{MEMO_POLYNOMIAL, (uint32_t)hash, (uint32_t)(hash >> 32), 0}};
    for (Polynomial *known = NULL; (known = algebra_recall(algebra, key)); key.parts[3]++)
        if (fmpz_mpoly_equal(known->terms, terms, algebra->ring))
            return known;
    Polynomial *polynomial = memory_new(1, sizeof *polynomial);
    fmpz_mpoly_init(polynomial->terms, algebra->ring);
    fmpz_mpoly_set(polynomial->terms, terms, algebra->ring);
    polynomial->serial = (uint32_t)algebra->polynomials.count;
    measure(algebra, polynomial);
    LIST_PUSH(algebra->polynomials, polynomial);
    algebra_remember(algebra, key, polynomial);
    return polynomial;
}

void product_clear(Product *product) {
    exact_clear(&product->scale);
    free(product->powers.items);
}

void polynomial_free(Algebra *algebra, Polynomial *polynomial) {
    fmpz_mpoly_clear(polynomial->terms, algebra->ring);
    product_clear(&polynomial->factors);
    stack_free(polynomial->stack);
    free(polynomial);
}

Polynomial *polynomial_coefficient(Algebra *algebra, const Polynomial *polynomial, int variable,
                                   slong power) {
    DRAFT_LOCAL(coefficient, algebra);
    fmpz_mpoly_get_coeff_vars_ui(coefficient.terms, polynomial->terms, &(slong){variable},
                                 &(ulong){(ulong)power}, 1, algebra->ring);
    return polynomial_of(algebra, coefficient.terms);
}

/* Simpler atoms come first, in an order that does not depend on FLINT's. */
static void add_power(Algebra *algebra, Product *product, Power power) {
    LIST_PUSH(product->powers, power);
    for (Power *at = &product->powers.items[product->powers.count - 1]; at > product->powers.items;
         at--) {
        const Polynomial *before = at[-1].atom;
        if (before->size < power.atom->size ||
            (before->size == power.atom->size &&
             fmpz_mpoly_cmp(before->terms, power.atom->terms, algebra->ring) > 0))
            break;
        at[0] = at[-1];
        at[-1] = power;
    }
}

static void note_atom(Polynomial *atom) {
    if (atom->is_factored)
        return;
    atom->is_factored = true;
    atom->factors.scale = EXACT_SMALL(1);
    LIST_PUSH(atom->factors.powers, (Power){atom, 1});
}

static void take_factors(Algebra *algebra, Polynomial *polynomial, fmpz_mpoly_factor_t found) {
    Product product = {.scale = EXACT_ZERO};
    for (slong i = 0; i < found->num; i++) {
        slong exponent = fmpz_get_si(found->exp + i);
        if (fmpz_sgn(found->poly[i].coeffs) < 0) {
            fmpz_mpoly_neg(found->poly + i, found->poly + i, algebra->ring);
            fmpz_mul_si(found->constant, found->constant, exponent % 2 ? -1 : 1);
        }
        add_power(algebra, &product, (Power){polynomial_of(algebra, found->poly + i), exponent});
    }
    fmpz_set(&product.scale.rational.num, found->constant);
    polynomial->factors = product;
    polynomial->is_factored = true;
    for (size_t i = 0; i < product.powers.count; i++)
        note_atom(product.powers.items[i].atom);
}

/* Factoring can't be stopped, and is at its slowest where there are many factors, as of x^n - y^n.
 */
static double worst_factoring(const Algebra *algebra, const Polynomial *polynomial) {
    DRAFT_LOCAL(common, algebra);
    fmpz_mpoly_term_content(common.terms, polynomial->terms, algebra->ring);
    double degree =
        (double)(polynomial->degree - fmpz_mpoly_total_degree_si(common.terms, common.ring));
    int varying = 0;
    for (int k = 0; k < algebra->unknown_count + algebra->constant_count; k++)
        varying += polynomial_degree_in(algebra, polynomial, k) >
                   fmpz_mpoly_degree_si(common.terms, k, common.ring);
    return (varying > 1 ? 1000 : 50) * degree * degree * sqrt(degree);
}

const Product *polynomial_factors(Algebra *algebra, Polynomial *polynomial) {
    if (polynomial->is_factored)
        return &polynomial->factors;
    if (polynomial->terms->length > 1 &&
        worst_factoring(algebra, polynomial) > algebra->max_factoring)
        return algebra_fall_short(algebra, SHORTFALL_SIZE);
    double degree = polynomial->terms->length > 1 ? (double)polynomial->degree : 0;
    if (!algebra_spend(algebra, 2e4 + (double)polynomial->size * (200 + 30 * degree)))
        return NULL;
    fmpz_mpoly_factor_t found;
    fmpz_mpoly_factor_init(found, algebra->ring);
    if (fmpz_mpoly_factor(found, polynomial->terms, algebra->ring))
        take_factors(algebra, polynomial, found);
    fmpz_mpoly_factor_clear(found, algebra->ring);
    return polynomial->is_factored ? &polynomial->factors
                                   : algebra_fall_short(algebra, SHORTFALL_SIZE);
}

void polynomials_include(Polynomials *list, Polynomial *polynomial) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == polynomial)
            return;
    LIST_PUSH(*list, polynomial);
}

static const Exact *value_of(const Algebra *algebra, const Exact *point, int variable) {
    return variable < algebra->unknown_count
               ? &point[variable]
               : &algebra->constants[variable - algebra->unknown_count];
}

typedef struct Horner {
    Algebra *algebra;
    const fmpz_mpoly_struct *terms;
    const Exact *point;
    Field *field;
} Horner;

static ulong power_in(const Horner *horner, slong term, int variable) {
    return fmpz_mpoly_get_term_var_exp_ui(horner->terms, term, variable, horner->algebra->ring);
}

/* The terms from `first` up to `end` agree in the variables before this one, which are left out.
 * Lexicographic order puts those with one power of it together, the highest first. */
static void sum_terms(Exact *out, const Horner *horner, slong first, slong end, int variable) {
    if (variable == horner->algebra->unknown_count + horner->algebra->constant_count) {
        exact_set(out, &(Exact){{horner->terms->coeffs[first], 1}, NULL});
        return;
    }
    EXACT_LOCAL(part);
    exact_set_si(out, 0);
    for (slong next = first; first < end; first = next) {
        ulong power = power_in(horner, first, variable);
        while (next < end && power_in(horner, next, variable) == power)
            next++;
        sum_terms(&part, horner, first, next, variable + 1);
        exact_add(out, out, &part, horner->field);
        power -= next < end ? power_in(horner, next, variable) : 0;
        if (power == 0)
            continue;
        exact_pow_ui(&part, value_of(horner->algebra, horner->point, variable), power,
                     horner->field);
        exact_mul(out, out, &part, horner->field);
    }
}

void polynomial_value(Exact *out, Algebra *algebra, const fmpz_mpoly_t terms, const Exact *point) {
    EXACT_LOCAL(value);
    sum_terms(&value, &(Horner){algebra, terms, point, algebra_field(algebra)}, 0, terms->length,
              0);
    exact_set(out, &value);
}

void polynomial_enclose(arb_t out, Algebra *algebra, const Polynomial *polynomial,
                        const Exact *point, slong prec) {
    int count = algebra->unknown_count + algebra->constant_count;
    slong degrees[MAX_VARIABLES];
    ulong exponents[MAX_VARIABLES];
    arb_ptr powers[MAX_VARIABLES];
    arb_t term;
    arb_init(term);
    fmpz_mpoly_degrees_si(degrees, polynomial->terms, algebra->ring);
    for (int k = 0; k < count; k++) {
        if (degrees[k] <= 0)
            continue;
        exact_enclose(term, value_of(algebra, point, k), prec);
        powers[k] = _arb_vec_init(degrees[k] + 1);
        _arb_vec_set_powers(powers[k], term, degrees[k] + 1, prec);
    }
    arb_zero(out);
    for (slong i = 0; i < polynomial->terms->length; i++) {
        fmpz_mpoly_get_term_exp_ui(exponents, polynomial->terms, i, algebra->ring);
        arb_set_fmpz(term, polynomial->terms->coeffs + i);
        for (int k = 0; k < count; k++)
            if (degrees[k] > 0 && exponents[k] > 0)
                arb_mul(term, term, powers[k] + exponents[k], prec);
        arb_add(out, out, term, prec);
    }
    for (int k = 0; k < count; k++)
        if (degrees[k] > 0)
            _arb_vec_clear(powers[k], degrees[k] + 1);
    arb_clear(term);
    algebra->work -= (double)((200 + prec) * (4 + polynomial->terms->length));
}

/* The terms may cancel by as many bits as their degree and their coefficients have. */
Sign polynomial_sign_at(Algebra *algebra, const Polynomial *polynomial, const Exact *point) {
    slong fine = 4 * polynomial->degree + 2 * FLINT_ABS(fmpz_mpoly_max_bits(polynomial->terms));
    arb_t rough;
    arb_init(rough);
    polynomial_enclose(rough, algebra, polynomial, point, ROUGH_VALUE_BITS);
    if (arb_contains_zero(rough) && fine > ROUGH_VALUE_BITS / 2)
        polynomial_enclose(rough, algebra, polynomial, point, fine + 2 * (slong)ROUGH_VALUE_BITS);
    Sign sign = sign_of_enclosure(rough);
    arb_clear(rough);
    if (sign != SIGN_UNKNOWN)
        return sign;
    EXACT_LOCAL(value);
    polynomial_value(&value, algebra, polynomial->terms, point);
    return exact_sign(&value, algebra_field(algebra));
}
