#include "formula/scope.h"

#include "base/text.h"
#include "formula/apply.h"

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
    free(scope->first_with_units);
    free(scope->first_without);
    names_clear(&scope->index);
    field_clear(&scope->field);
}

void scope_define(Scope *scope, const char *name, Formula *formula, const char *place) {
    Definition definition = {
        .name = memory_copy_string(name), .place = memory_copy_string(place), .formula = formula};
    names_put(&scope->index, definition.name, scope->definitions.count);
    LIST_PUSH(scope->definitions, definition);
}

void scope_copy_values(Scope *out, const Scope *scope) {
    scope_init(out);
    out->field = field_derive(&scope->field, out->field.max_size, out->field.work);
    out->field.learning = true;
    out->has_units = scope->has_units;
    for (size_t i = 0; i < scope->definitions.count; i++) {
        const Definition *definition = &scope->definitions.items[i];
        scope_define(out, definition->name, NULL, definition->place);
        exact_set(&out->definitions.items[i].value, &definition->value);
        out->definitions.items[i].measure = definition->measure;
    }
}

static Definition *find(const Scope *scope, const char *name) {
    size_t index = 0;
    return names_find(&scope->index, name, &index) ? &scope->definitions.items[index] : NULL;
}

const Definition *scope_find(const Scope *scope, const char *name) {
    return find(scope, name);
}

static bool evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error);

static bool measure_name(void *context, Measure *out, const char *name) {
    const Definition *definition = scope_find(context, name);
    *out = definition ? definition->measure : (Measure){0};
    return true;
}

static void evaluate_exponent(void *context, Exact *out, const Formula *formula) {
    Scope *scope = context;
    if (evaluate(out, scope, formula, NULL))
        exact_unmask_rational(out, &scope->field);
}

/* Evaluating a formula measures the names in it. `out` is untouched on failure. */
static bool evaluate_and_measure(Exact *out, Measure *measure, Scope *scope, const Formula *formula,
                                 carom_error *error) {
    EXACT_LOCAL(value);
    Gauge gauge = {scope, measure_name, evaluate_exponent, NULL, error};
    if (!evaluate(&value, scope, formula, error) || !measure_formula(measure, &gauge, formula) ||
        !meter_charge(&scope->meter, exact_bytes(&value), error))
        return false;
    exact_set(out, &value);
    return true;
}

static bool evaluate_definition(Definition *definition, Scope *scope, carom_error *error) {
    if (!exact_is_lost(&definition->value))
        return true;
    if (definition->open)
        return error_set(error, "'%s' is defined in terms of itself", definition->name);
    definition->open = true;
    bool done = evaluate_and_measure(&definition->value, &definition->measure, scope,
                                     definition->formula, error);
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
    for (size_t i = 0; scope->definitions.items && i < scope->definitions.count; i++)
        nearest_offer(&nearest, scope->definitions.items[i].name);
    error_set(error, "unknown name '%s'", name);
    if (nearest_is_close(&nearest))
        error_append(error, "; did you mean '%s'?", nearest.best);
    formula_explain_name(error, name);
    return false;
}

static bool evaluate_name(Exact *out, Scope *scope, const char *name, carom_error *error) {
    Definition *definition = find(scope, name);
    if (definition) {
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
    return (!formula->unit || formula_check_unit(formula, &scope->index, error)) &&
           evaluate(&left, scope, formula->left, error) &&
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

bool scope_measure(Exact *out, Measure *measure, Scope *scope, const Formula *formula,
                   carom_error *error) {
    begin_evaluation(scope);
    return evaluate_and_measure(out, measure, scope, formula, error);
}

bool scope_measure_text(Exact *out, Measure *measure, Scope *scope, const char *text,
                        carom_error *error) {
    Formula *formula = formula_parse(text, error);
    bool done = formula && scope_measure(out, measure, scope, formula, error);
    formula_free(formula);
    return done;
}

bool scope_evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error) {
    return scope_measure(out, &(Measure){0}, scope, formula, error);
}

bool scope_evaluate_text(Exact *out, Scope *scope, const char *text, carom_error *error) {
    return scope_measure_text(out, &(Measure){0}, scope, text, error);
}

bool scope_read_option(Exact *out, Scope *scope, const char *text, const Dimension *needed,
                       carom_error *error) {
    Measure got = {0};
    if (!scope_measure_text(out, &got, scope, text, error))
        return false;
    bool bare = dimension_is_pure(&got.known);
    if (got.any || (bare && (!scope->has_units || dimension_equal(needed, &DIMENSION_TIME))))
        return true;
    if (!dimension_equal(&got.known, needed))
        return dimension_mismatch(error, needed, &got.known);
    return scope->has_units ||
           error_set(error, "'%.200s' has a unit, but the world has none", text);
}

bool scope_evaluate_all(Scope *scope, carom_error *error) {
    for (size_t i = 0; i < scope->definitions.count; i++) {
        Definition *definition = &scope->definitions.items[i];
        begin_evaluation(scope);
        if (!evaluate_definition(definition, scope, error))
            return error_prefix(error, "%s", scope->culprit);
        if (!scope->has_units && !dimension_is_pure(&definition->measure.known)) {
            Text name = {0};
            text_printf(&name, "'%s'", definition->name);
            scope->first_with_units = text_take(&name);
            scope->has_units = true;
        }
    }
    return true;
}
