/* Formulas that stand alone, from text to digits. */
#include <carom/units.h>

#include "formula/units.h"
#include "number/decimal.h"

static bool write_number(carom_number *out, Exact *value, Scope *scope, int digits,
                         carom_error *error) {
    if (digits < 1 || digits > CAROM_MAX_DIGITS)
        return error_set(error, "the digits must be from 1 to %d", CAROM_MAX_DIGITS);
    exact_unmask_rational(value, &scope->field);
    return decimal_from_exact(out, value, digits, scope->field.max_size) ||
           error_set(error, "too many digits cancel in this formula");
}

bool carom_evaluate(carom_number *out, const char *formula, int digits, carom_error *error) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    return scope_evaluate_text(&value, &scope, formula, error) &&
           write_number(out, &value, &scope, digits, error);
}

bool carom_evaluate_in(carom_number *out, const char *formula, const char *unit, int digits,
                       carom_error *error) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    EXACT_LOCAL(size);
    Measure got = {0};
    Dimension needed;
    if (!unit_evaluate(&size, &needed, &scope, unit, error) ||
        !scope_measure_text(&value, &got, &scope, formula, error))
        return false;
    if (!got.any && !dimension_equal(&got.known, &needed))
        return dimension_mismatch(error, &needed, &got.known);
    exact_div(&value, &value, &size, &scope.field);
    return write_number(out, &value, &scope, digits, error);
}
