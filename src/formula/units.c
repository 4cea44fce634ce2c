#include "formula/units.h"

#include "number/decimal.h"

#include <math.h>
#include <string.h>

typedef struct Choice {
    char *name;
    Dimension dimension;
} Choice;

struct carom_units {
    LIST(Choice) choices;
};

bool unit_evaluate(Exact *size, Dimension *dimension, Scope *scope, const char *unit,
                   carom_error *error) {
    Formula *formula = *unit ? formula_parse_unit(unit, error) : formula_parse("1", error);
    Measure measure = {0};
    bool done = formula && scope_measure(size, &measure, scope, formula, error);
    formula_free(formula);
    *dimension = measure.known;
    return done;
}

/* The same, for a unit that needs no scope afterwards. The size is lost on failure. */
static Exact size_of(Dimension *dimension, const char *unit, carom_error *error) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    Exact size = EXACT_LOST;
    unit_evaluate(&size, dimension, &scope, unit, error);
    return size;
}

static const char *chosen_for(const carom_units *units, const Dimension *dimension) {
    for (size_t i = 0; units && i < units->choices.count; i++)
        if (dimension_equal(&units->choices.items[i].dimension, dimension))
            return units->choices.items[i].name;
    return NULL;
}

static bool add_choice(carom_units *units, const char *text, size_t length, carom_error *error) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    if (length == 0)
        return error_set(error, "a unit is missing from the list");
    Choice choice = {.name = memory_copy_text(text, length)};
    SCOPED(exact_clear) Exact size = size_of(&choice.dimension, choice.name, error);
    const char *rival = chosen_for(units, &choice.dimension);
    LIST_PUSH(units->choices, choice);
    if (exact_is_lost(&size))
        return false;
    return !rival ||
           error_set(error, "'%s' and '%s' measure the same thing; pick one", rival, choice.name);
}

carom_units *carom_units_new(const char *list, carom_error *error) {
    carom_units *units = memory_new(1, sizeof *units);
    for (const char *at = list; at; at = *at ? at + 1 : NULL) {
        at += strspn(at, " ");
        size_t length = strcspn(at, ",");
        if (!add_choice(units, at, length, error)) {
            carom_units_free(units);
            return NULL;
        }
        at += length;
    }
    return units;
}

void carom_units_free(carom_units *units) {
    if (!units)
        return;
    for (size_t i = 0; i < units->choices.count; i++)
        free(units->choices.items[i].name);
    free(units->choices.items);
    free(units);
}

static void write_label(Text *label, const carom_units *units, const Dimension *dimension) {
    static const Dimension per_time = POWERS(0, 0, -1, 0);
    const char *bases[BASE_COUNT];
    for (int base = 0; base < BASE_COUNT; base++) {
        Dimension one = DIMENSION_PURE;
        one.of[base] = RATIO(1);
        bases[base] = chosen_for(units, &one);
    }
    const char *chosen = chosen_for(units, dimension);
    const char *angle = chosen_for(units, &DIMENSION_PURE);
    const char *named = dimension_named_unit(dimension);
    if (chosen || (named && !bases[BASE_MASS])) {
        text_add(label, chosen ? chosen : named);
    } else if (angle && dimension_equal(dimension, &per_time)) {
        text_printf(label, "%s/", angle);
        dimension_write_product(label, &DIMENSION_TIME, bases);
    } else {
        dimension_write_product(label, dimension, bases);
    }
}

static Exact shown_size(const carom_units *units, const Dimension *dimension) {
    SCOPED(text_clear) Text label = {0};
    write_label(&label, units, dimension);
    return size_of(&(Dimension){0}, text_string(&label), NULL);
}

char *carom_units_label(const carom_units *units, const char *unit) {
    Dimension dimension;
    SCOPED(exact_clear) Exact size = size_of(&dimension, unit, NULL);
    if (exact_is_lost(&size))
        return NULL;
    Text label = {0};
    write_label(&label, units, &dimension);
    return text_take(&label);
}

double carom_units_scale(const carom_units *units, const char *unit) {
    Dimension dimension;
    SCOPED(exact_clear) Exact from = size_of(&dimension, unit, NULL);
    SCOPED(exact_clear) Exact to = shown_size(units, &dimension);
    SCOPED(field_clear) Field field = field_for_input();
    SCOPED(carom_number_clear) carom_number scale = {0};
    exact_div(&from, &from, &to, &field);
    return decimal_from_exact(&scale, &from, 1, 0) ? scale.value : NAN;
}

bool units_change(const carom_units *units, const Dimension *dimension) {
    if (!units || units->choices.count == 0)
        return false;
    SCOPED(exact_clear) Exact size = shown_size(units, dimension);
    return !exact_is_rational(&size) || !fmpq_is_one(&size.rational);
}

/* NULL if there is no closed form. */
static char *divide_form(const char *form, const Exact *size) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    if (!form || !scope_evaluate_text(&value, &scope, form, NULL))
        return NULL;
    exact_div(&value, &value, size, &scope.field);
    exact_unmask_rational(&value, &scope.field);
    return exact_format(&value, scope.field.max_size);
}

bool units_convert(carom_number *number, const carom_units *units, const Dimension *dimension) {
    SCOPED(exact_clear) Exact size = shown_size(units, dimension);
    carom_number shown = {0};
    bool done = number->decimal && !exact_is_lost(&size) &&
                decimal_divide(&shown, number->decimal, &size, GUARD_DIGITS);
    if (done)
        shown.exact = divide_form(number->exact, &size);
    carom_number_clear(number);
    *number = shown;
    return done;
}
