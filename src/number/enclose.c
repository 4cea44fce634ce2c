/* Enclosures of closed forms. */
#include "base/flint_poly.h"
#include "number/tower.h"

typedef struct Enclosed {
    const Generator *generator;
    arb_ptr value;
} Enclosed;

/* One evaluation, in which each generator is enclosed once. */
typedef struct Evaluation {
    slong prec;
    LIST(Enclosed) done;
} Evaluation;

static void enclose_form(arb_t out, const Exact *x, Evaluation *evaluation);

/* Interval Newton steps: the root of m in X is also in x - m(x)/m'(X), for any x in X. */
static void enclose_zero(arb_t out, const Generator *generator, Evaluation *evaluation) {
    slong prec = evaluation->prec;
    slong length = generator->degree + 1;
    arb_ptr m = _arb_vec_init(length + 3);
    arb_ptr next = m + length;
    arb_ptr value = next + 1;
    arb_ptr slope = next + 2;
    for (slong i = 0; i < generator->degree; i++)
        enclose_form(m + i, &generator->relation[i], evaluation);
    arb_set_si(m + generator->degree, -1);
    /* Both are dyadic, and are set with no rounding. */
    const fmpq *centre = &generator->argument.rational;
    const fmpq *radius = &generator->exponent.rational;
    arb_set_fmpq(next, centre, 2 + (slong)fmpz_bits(&centre->num));
    arb_set_fmpq(value, radius, 2 + (slong)fmpz_bits(&radius->num));
    arb_add_error(next, value);
    do {
        arb_swap(out, next);
        _arb_poly_evaluate2(value, slope, m, length, out, prec);
        arb_get_mid_arb(next, out);
        _arb_poly_evaluate(value, m, length, next, prec);
        arb_div(value, value, slope, prec);
        arb_sub(next, next, value, prec);
        mag_mul_2exp_si(arb_radref(value), arb_radref(next), 1);
    } while (mag_cmp(arb_radref(value), arb_radref(out)) < 0);
    _arb_vec_clear(m, length + 3);
}

/* Whether base^exponent, or e^exponent for no base, is far outside the range of any value. More
 * bits would only take seconds to show the same. */
static bool is_extreme_power(const arb_t base, const arb_t exponent) {
    arb_t logarithm;
    mag_t least;
    arb_init(logarithm);
    mag_init(least);
    arb_one(logarithm);
    if (base) {
        arb_set_round(logarithm, base, ROUGH_BITS);
        arb_log(logarithm, logarithm, ROUGH_BITS);
    }
    arb_mul(logarithm, logarithm, exponent, ROUGH_BITS);
    arb_get_mag_lower(least, logarithm);
    bool extreme = arb_is_finite(logarithm) && mag_cmp_2exp_si(least, 64) > 0;
    mag_clear(least);
    arb_clear(logarithm);
    return extreme;
}

static void enclose_generator(arb_t out, const Generator *generator, Evaluation *evaluation) {
    slong prec = evaluation->prec;
    arb_t other;
    arb_init(other);
    enclose_form(out, &generator->argument, evaluation);
    switch (generator->kind) {
    case GENERATOR_COSINE:
        arb_cos_pi_fmpq(out, &(fmpq){1, (slong)generator->order}, prec);
        break;
    case GENERATOR_ROOT:
        arb_root_ui(out, out, generator->order, prec);
        break;
    case GENERATOR_PI:
        arb_const_pi(out, prec);
        break;
    case GENERATOR_ATAN:
        arb_atan(out, out, prec);
        break;
    case GENERATOR_COS:
        arb_cos(out, out, prec);
        break;
    case GENERATOR_SIN:
        arb_sin(out, out, prec);
        break;
    case GENERATOR_EXP:
        arb_exp(out, out, is_extreme_power(NULL, out) ? ROUGH_BITS : prec);
        break;
    case GENERATOR_LOG:
        arb_log(out, out, prec);
        break;
    case GENERATOR_POWER:
        enclose_form(other, &generator->exponent, evaluation);
        arb_pow(out, out, other, is_extreme_power(out, other) ? ROUGH_BITS : prec);
        break;
    case GENERATOR_ZERO:
        enclose_zero(out, generator, evaluation);
        break;
    case GENERATOR_STAND_IN:
        arb_set(out, generator->rough);
        break;
    case GENERATOR_RECIPROCAL:
        arb_inv(out, out, prec);
        break;
    }
    arb_clear(other);
}

static arb_srcptr generator_value(const Generator *generator, Evaluation *evaluation) {
    if (evaluation->prec <= ROUGH_BITS)
        return generator->rough;
    for (size_t i = 0; i < evaluation->done.count; i++)
        if (generator_compare(evaluation->done.items[i].generator, generator) == 0)
            return evaluation->done.items[i].value;
    arb_ptr value = _arb_vec_init(1);
    enclose_generator(value, generator, evaluation);
    LIST_PUSH(evaluation->done, (Enclosed){generator, value});
    return value;
}

static void enclose_form(arb_t out, const Exact *x, Evaluation *evaluation) {
    if (exact_is_lost(x)) {
        arb_indeterminate(out);
        return;
    }
    if (!x->poly) {
        if (fmpz_is_one(&x->rational.den))
            arb_set_round_fmpz(out, &x->rational.num, evaluation->prec);
        else
            arb_set_fmpq(out, &x->rational, evaluation->prec);
        return;
    }
    if (x->poly->symbol) {
        arb_zero_pm_inf(out);
        return;
    }
    arb_srcptr generator = generator_value(x->poly->generator, evaluation);
    arb_t coeff;
    arb_init(coeff);
    enclose_form(out, &x->poly->coeffs[x->poly->length - 1], evaluation);
    for (slong i = x->poly->length - 2; i >= 0; i--) {
        enclose_form(coeff, &x->poly->coeffs[i], evaluation);
        arb_mul(out, out, generator, evaluation->prec);
        arb_add(out, out, coeff, evaluation->prec);
    }
    arb_clear(coeff);
}

void generator_enclose_rough(Generator *generator) {
    if (generator->kind != GENERATOR_STAND_IN)
        enclose_generator(generator->rough, generator, &(Evaluation){.prec = ROUGH_BITS});
}

/* Arb's time for an elementary function grows about as bits^(3/2), up to a few million bits. */
static int64_t function_work(const Generator *generator, slong prec) {
    bool elementary = generator->kind >= GENERATOR_ATAN && generator->kind <= GENERATOR_POWER;
    return elementary ? (int64_t)prec * (int64_t)n_sqrt((ulong)prec) / 4 : 0;
}

int64_t exact_enclose(arb_t out, const Exact *x, slong prec) {
    Evaluation evaluation = {.prec = prec};
    int64_t work = 0;
    enclose_form(out, x, &evaluation);
    for (size_t i = 0; i < evaluation.done.count; i++) {
        work += function_work(evaluation.done.items[i].generator, prec);
        _arb_vec_clear(evaluation.done.items[i].value, 1);
    }
    free(evaluation.done.items);
    return work;
}

int64_t exact_enclose_tightly(arb_t out, const Exact *x, slong prec) {
    slong ceiling = 16384 + 32 * (slong)FLINT_MIN(exact_size(x), 100000);
    int64_t total = 0;
    for (slong guard = 32;; guard *= 4) {
        int64_t work = exact_enclose(out, x, prec + guard);
        total += work;
        if (!x->poly || x->poly->formal || x->poly->symbol || arb_rel_accuracy_bits(out) >= prec ||
            guard > ceiling || (guard > prec && !affords_refining(work)))
            return total;
    }
}
