#include "formula/scope.h"

#include "base/text.h"
#include "formula/apply.h"
#include "number/decimal.h"

#include <string.h>

/* Operations and names under evaluation at one time; it bounds the stack. */
enum { MAX_EVALUATION_DEPTH = 3 * FORMULA_MAX_DEPTH };

void scope_init(Scope *scope) {
    *scope = (Scope){.field = field_for_input()};
}

void scope_clear(Scope *scope) {
    for (size_t i = 0; i < scope->definitions.count; i++) {
        Definition *definition = &scope->definitions.items[i];
        free(definition->name);
        free(definition->place);
        formula_free(definition->formula);
        exact_clear(&definition->value);
    }
    free(scope->definitions.items);
    names_clear(&scope->index);
    field_clear(&scope->field);
}

void scope_define(Scope *scope, const char *name, Formula *formula, const char *place) {
    Definition definition = {memory_copy_string(name), memory_copy_string(place), formula,
                             EXACT_LOST, false};
    names_put(&scope->index, definition.name, scope->definitions.count);
    LIST_PUSH(scope->definitions, definition);
}

void scope_copy_values(Scope *out, const Scope *scope) {
    scope_init(out);
    out->field = field_derive(&scope->field, out->field.max_size, out->field.work);
    out->field.learning = true;
    for (size_t i = 0; i < scope->definitions.count; i++) {
        const Definition *definition = &scope->definitions.items[i];
        scope_define(out, definition->name, NULL, definition->place);
        exact_set(&out->definitions.items[i].value, &definition->value);
    }
}

const Definition *scope_find(const Scope *scope, const char *name) {
    size_t index = 0;
    return names_find(&scope->index, name, &index) ? &scope->definitions.items[index] : NULL;
}

static bool evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error);

static bool evaluate_definition(Definition *definition, Scope *scope, carom_error *error) {
    if (!exact_is_lost(&definition->value))
        return true;
    if (definition->open)
        return error_set(error, "'%s' is defined in terms of itself", definition->name);
    definition->open = true;
    bool done = evaluate(&definition->value, scope, definition->formula, error);
    definition->open = false;
    if (!done && !scope->culprit) {
        scope->culprit = definition->place;
        error_prefix(error, "in '%s'", definition->name);
    }
    return done;
}

static bool unknown_name(const Scope *scope, const char *name, carom_error *error) {
    Nearest nearest = {.word = name};
    nearest_offer(&nearest, "pi");
    for (size_t i = 0; i < scope->definitions.count; i++)
        nearest_offer(&nearest, scope->definitions.items[i].name);
    error_set(error, "unknown name '%s'", name);
    return nearest_is_close(&nearest) && error_append(error, "; did you mean '%s'?", nearest.best);
}

static bool evaluate_name(Exact *out, Scope *scope, const char *name, carom_error *error) {
    size_t index = 0;
    if (names_find(&scope->index, name, &index) && scope->definitions.items) {
        Definition *definition = &scope->definitions.items[index];
        if (!evaluate_definition(definition, scope, error))
            return false;
        exact_set(out, &definition->value);
        return true;
    }
    if (strcmp(name, "pi") != 0)
        return unknown_name(scope, name, error);
    exact_pi(out);
    return true;
}

static bool evaluate_operation(Exact *out, Scope *scope, const Formula *formula,
                               carom_error *error) {
    EXACT_LOCAL(left);
    EXACT_LOCAL(right);
    return evaluate(&left, scope, formula->left, error) &&
           (!formula->right || evaluate(&right, scope, formula->right, error)) &&
           formula_apply(out, formula->kind, &left, &right, &scope->field, error);
}

/* `out` is untouched on failure. */
static bool evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error) {
    if (formula->kind == FORMULA_NUMBER) {
        exact_set_fmpq(out, &formula->number);
        return true;
    }
    if (scope->depth >= MAX_EVALUATION_DEPTH)
        return error_set(error, "names and operations are chained past the limit of %d",
                         MAX_EVALUATION_DEPTH);
    scope->depth++;
    bool done = formula->kind == FORMULA_NAME ? evaluate_name(out, scope, formula->name, error)
                                              : evaluate_operation(out, scope, formula, error);
    scope->depth--;
    return done;
}

/* Each formula has the whole budget. */
static void begin_evaluation(Scope *scope) {
    scope->culprit = NULL;
    scope->field.work = field_for_input().work;
}

bool scope_evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error) {
    begin_evaluation(scope);
    return evaluate(out, scope, formula, error);
}

bool scope_evaluate_text(Exact *out, Scope *scope, const char *text, carom_error *error) {
    Formula *formula = formula_parse(text, error);
    bool done = formula && scope_evaluate(out, scope, formula, error);
    formula_free(formula);
    return done;
}

bool scope_evaluate_all(Scope *scope, carom_error *error) {
    for (size_t i = 0; i < scope->definitions.count; i++) {
        begin_evaluation(scope);
        if (!evaluate_definition(&scope->definitions.items[i], scope, error))
            return error_prefix(error, "%s", scope->culprit);
    }
    return true;
}

bool carom_evaluate(carom_number *out, const char *formula, int digits, carom_error *error) {
    if (digits < 1 || digits > CAROM_MAX_DIGITS)
        return error_set(error, "the digits must be from 1 to %d", CAROM_MAX_DIGITS);
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    if (!scope_evaluate_text(&value, &scope, formula, error))
        return false;
    exact_unmask_rational(&value, &scope.field);
    return decimal_from_exact(out, &value, digits, scope.field.max_size) ||
           error_set(error, "too many digits cancel in this formula");
}
