#include "formula/measure.h"

static bool add_factor(Measure *out, const Gauge *gauge, struct OpenFactor factor, Ratio power) {
    size_t at = 0;
    while (at < out->count && out->factors[at].unknown != factor.unknown)
        at++;
    if (at == MEASURE_MAX_FACTORS)
        return error_set(gauge->error, "too many dimensions are unknown here; give each "
                                       "coordinate a unit under 'start', as in '0 m'");
    if (at == out->count)
        out->factors[out->count++] = (struct OpenFactor){.unknown = factor.unknown};
    if (!ratio_add_product(&out->factors[at].power, factor.power, power))
        return dimension_overflow(gauge->error);
    if (out->factors[at].power.above == 0)
        out->factors[at] = out->factors[--out->count];
    return true;
}

bool measure_multiply(Measure *out, const Gauge *gauge, const Measure *factor, Ratio power) {
    if (out->any || factor->any) {
        *out = (Measure){.any = true};
        return true;
    }
    for (size_t i = 0; i < factor->count; i++)
        if (!add_factor(out, gauge, factor->factors[i], power))
            return false;
    return dimension_is_pure(&factor->known) ||
           dimension_multiply(&out->known, &factor->known, power, gauge->error);
}

/* An unknown is solved for in terms of ones that are still open, so the recursion ends. */
bool measure_update(Measure *measure, const Gauge *gauge) {
    if (measure->count == 0)
        return true;
    Measure result = measure_known(&measure->known);
    for (size_t i = 0; i < measure->count; i++) {
        struct OpenFactor factor = measure->factors[i];
        Measure *found = &gauge->unknowns[factor.unknown];
        bool open = found->count == 1 && found->factors[0].unknown == factor.unknown;
        if ((!open && !measure_update(found, gauge)) ||
            !measure_multiply(&result, gauge, found, factor.power))
            return false;
    }
    *measure = result;
    return true;
}

/* Makes them equal if their unknowns allow it. If not, `equal` is cleared, and the two differ by
 * their known parts alone. */
static bool equate(bool *equal, const Gauge *gauge, Measure *a, Measure *b) {
    *equal = true;
    if (a->any || b->any)
        return true;
    if (!measure_update(a, gauge) || !measure_update(b, gauge))
        return false;
    Measure quotient = *a;
    if (!measure_multiply(&quotient, gauge, b, RATIO(-1)))
        return false;
    if (quotient.count == 0) {
        *equal = dimension_is_pure(&quotient.known);
        return true;
    }
    struct OpenFactor pivot = quotient.factors[--quotient.count];
    pivot.power.above = (int16_t)-pivot.power.above;
    gauge->unknowns[pivot.unknown] = (Measure){0};
    return measure_multiply(&gauge->unknowns[pivot.unknown], gauge, &quotient,
                            ratio_inverse(pivot.power));
}

bool measure_require(const Gauge *gauge, const Measure *needed, const Measure *got) {
    Measure a = *needed;
    Measure b = *got;
    bool equal = false;
    return equate(&equal, gauge, &a, &b) &&
           (equal || dimension_mismatch(gauge->error, &a.known, &b.known));
}

static bool require_pure(const Gauge *gauge, const Measure *got, const char *what) {
    return measure_require(gauge, &(Measure){0}, got) || error_prefix(gauge->error, "%s", what);
}

/* The operands of a sum or a comparison. `a` becomes the measure of both. */
static bool measure_alike(Measure *a, const Gauge *gauge, Measure *b, FormulaKind kind) {
    bool equal = false;
    if (!equate(&equal, gauge, a, b))
        return false;
    if (a->any)
        *a = *b;
    if (equal)
        return true;
    SCOPED(text_clear) Text both = {0};
    dimension_describe(&both, &a->known);
    text_add(&both, " and ");
    dimension_describe(&both, &b->known);
    const char *operation = kind == FORMULA_ADD ? "+" : "-";
    return error_set(gauge->error, "'%s' needs the same dimension on both sides, and got %s%s",
                     formula_function_name(kind) ? formula_function_name(kind) : operation,
                     text_string(&both),
                     a->count ? ", each times one dimension that is not yet known" : "");
}

static bool raise_to(Measure *base, const Gauge *gauge, Ratio power) {
    Measure factor = *base;
    *base = (Measure){0};
    return (factor.any && power.above <= 0) || measure_multiply(base, gauge, &factor, power);
}

static bool measure_power(Measure *base, const Gauge *gauge, const Formula *exponent) {
    if (measure_is_pure(base))
        return true;
    SCOPED(exact_clear) Exact value = EXACT_LOST;
    Ratio power = {0};
    gauge->evaluate(gauge->context, &value, exponent);
    if (exact_is_rational(&value) && ratio_set_fmpq(&power, &value.rational))
        return raise_to(base, gauge, power);
    bool pure = require_pure(
        gauge, base, "the base of a power whose exponent is not a small, constant fraction");
    *base = (Measure){0};
    return pure;
}

/* `a` is the first operand's measure, and becomes the result's. */
static bool measure_operation(Measure *a, const Gauge *gauge, Measure *b, const Formula *formula) {
    switch (formula->kind) {
    case FORMULA_NEG:
    case FORMULA_ABS:
        return true;
    case FORMULA_ADD:
    case FORMULA_SUB:
    case FORMULA_MIN:
    case FORMULA_MAX:
        return measure_alike(a, gauge, b, formula->kind);
    case FORMULA_MUL:
    case FORMULA_DIV:
        return measure_multiply(a, gauge, b, RATIO(formula->kind == FORMULA_MUL ? 1 : -1));
    case FORMULA_POW:
        return require_pure(gauge, b, "an exponent") && measure_power(a, gauge, formula->right);
    case FORMULA_SQRT:
    case FORMULA_CBRT:
        return raise_to(a, gauge, ratio_inverse(RATIO(formula->kind == FORMULA_SQRT ? 2 : 3)));
    default: {
        bool sound = formula->kind == FORMULA_ATAN2
                         ? measure_alike(a, gauge, b, formula->kind)
                         : require_pure(gauge, a, formula_function_name(formula->kind));
        *a = (Measure){0};
        return sound;
    }
    }
}

bool measure_formula(Measure *out, const Gauge *gauge, const Formula *formula) {
    if (formula->kind == FORMULA_NUMBER) {
        *out = (Measure){.any = fmpq_is_zero(&formula->number)};
        return true;
    }
    if (formula->kind == FORMULA_NAME)
        return gauge->measure_name(gauge->context, out, formula->name) &&
               measure_update(out, gauge);
    if (!measure_formula(out, gauge, formula->left))
        return false;
    if (formula->unit) {
        out->any = false;
        return dimension_multiply(&out->known, &formula->unit->dimension, RATIO(1), gauge->error);
    }
    Measure right = {0};
    return (!formula->right || measure_formula(&right, gauge, formula->right)) &&
           measure_operation(out, gauge, &right, formula);
}
