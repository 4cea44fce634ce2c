#include "world/recipe.h"

#include "formula/scope.h"

#include <assert.h>
#include <string.h>

static const Recipe *const recipes[] = {
    &recipe_cradle,   &recipe_rack,    &recipe_pool,   &recipe_polygon, &recipe_gas,
    &recipe_periodic, &recipe_lorentz, &recipe_galton, &recipe_chain,   &recipe_trace};

const carom_recipe *carom_recipe_at(size_t index) {
    return index < COUNT_OF(recipes) ? &recipes[index]->about : NULL;
}

/* What an option measures, in whichever recipe has it. */
static const Dimension *dimension_of(const char *option) {
    static const Dimension stiffness = POWERS(1, 0, -2, 0);
    static const struct {
        const char *option;
        const Dimension *dimension;
    } table[] = {{"radius", &DIMENSION_LENGTH},  {"gap", &DIMENSION_LENGTH},
                 {"spacing", &DIMENSION_LENGTH}, {"size", &DIMENSION_LENGTH},
                 {"ring", &DIMENSION_LENGTH},    {"amplitude", &DIMENSION_LENGTH},
                 {"box", &DIMENSION_LENGTH},     {"shrink", &DIMENSION_LENGTH},
                 {"speed", &DIMENSION_SPEED},    {"gravity", &DIMENSION_ACCELERATION},
                 {"offset", &DIMENSION_LENGTH},  {"mass", &DIMENSION_MASS},
                 {"stiffness", &stiffness}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (strcmp(option, table[i].option) == 0)
            return table[i].dimension;
    return &DIMENSION_PURE;
}

static bool has_unit(const char *formula) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    Measure measure;
    return scope_measure_text(&value, &measure, &scope, formula, NULL) &&
           !dimension_is_pure(&measure.known);
}

char *carom_recipe_write(const carom_recipe *recipe, const char *const *values,
                         carom_error *error) {
    SCOPED(text_clear) Text text = {0};
    Order order = {recipe, values, error, NULL};
    /* The numbers in a file are bare, so those of its world must be. */
    for (size_t i = 0; values && !recipe->operand && !order.with_unit && i < recipe->option_count;
         i++)
        if (values[i] && has_unit(values[i]))
            order.with_unit = recipe->options[i].name;
    return ((const Recipe *)recipe)->write(&text, &order) ? text_take(&text) : NULL;
}

/* The recipe's count of options, if it has no such one. */
static size_t index_of(const Order *order, const char *option) {
    size_t index = 0;
    while (index < order->recipe->option_count &&
           strcmp(order->recipe->options[index].name, option) != 0)
        index++;
    return index;
}

bool order_has(const Order *order, const char *option) {
    size_t index = index_of(order, option);
    return index < order->recipe->option_count && order->values && order->values[index];
}

const char *order_text(const Order *order, const char *option) {
    size_t index = index_of(order, option);
    assert(index < order->recipe->option_count);
    return order_has(order, option) ? order->values[index] : order->recipe->options[index].fallback;
}

static bool in_range(const Exact *value, Range range, Field *field) {
    Sign sign = exact_sign(value, field);
    if (range == RANGE_ZERO_TO_ONE && sign == SIGN_POSITIVE) {
        Sign excess = exact_compare(value, &EXACT_SMALL(1), field);
        return excess == SIGN_NEGATIVE || excess == SIGN_ZERO;
    }
    return range == RANGE_ANY || sign == SIGN_POSITIVE ||
           (range != RANGE_POSITIVE && sign == SIGN_ZERO);
}

static bool check_dimension(const Order *order, const char *option, const Measure *got) {
    const Dimension *needed = dimension_of(option);
    bool bare = dimension_is_pure(&got->known);
    if (got->any || dimension_equal(&got->known, needed) || (bare && !order->with_unit))
        return true;
    dimension_mismatch(order->error, needed, &got->known);
    return bare && error_append(order->error,
                                "; a world uses units throughout or not at all, and --%s has one",
                                order->with_unit);
}

static bool evaluate(Exact *out, const Order *order, const char *option, const char *formula,
                     Range range) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    Measure measure;
    if (!scope_measure_text(out, &measure, &scope, formula, order->error) ||
        !check_dimension(order, option, &measure))
        return error_prefix(order->error, "--%s", option);
    static const char *const needs[] = {[RANGE_NOT_NEGATIVE] = "zero or more",
                                        [RANGE_POSITIVE] = "positive",
                                        [RANGE_ZERO_TO_ONE] = "from 0 to 1"};
    return in_range(out, range, &scope.field) ||
           error_set(order->error, "--%s must be %s", option, needs[range]);
}

bool order_count(slong *out, const Order *order, const char *option, slong least, slong most) {
    EXACT_LOCAL(value);
    if (!evaluate(&value, order, option, order_text(order, option), RANGE_ANY))
        return false;
    const fmpq *count = &value.rational;
    if (value.poly || !fmpz_is_one(&count->den) || fmpz_cmp_si(&count->num, least) < 0 ||
        fmpz_cmp_si(&count->num, most) > 0)
        return error_set(order->error, "--%s must be a whole number from %ld to %ld", option,
                         (long)least, (long)most);
    *out = fmpz_get_si(&count->num);
    return true;
}

bool order_let_part(Text *out, const Order *order, const char *option, const char *name,
                    const char *formula, Range range) {
    EXACT_LOCAL(value);
    if (!evaluate(&value, order, option, formula, range))
        return false;
    SCOPED(text_clear) Text in_si = {0};
    if (!order->with_unit && has_unit(formula)) {
        text_printf(&in_si, "(%s)/(1 ", formula);
        dimension_write(&in_si, dimension_of(option));
        text_add(&in_si, ")");
        formula = in_si.chars;
    }
    /* A formula that evaluates holds no character that YAML would need escaped. */
    bool plain =
        !strpbrk(formula, "\t\r\n") && strncmp(formula + strspn(formula, " "), "- ", 2) != 0;
    text_add(out, "  ");
    for (const char *at = name; *at; at++)
        text_add_bytes(out, *at == '-' ? "_" : at, 1);
    text_printf(out, plain ? ": %s\n" : ": \"%s\"\n", formula);
    return true;
}

bool order_let(Text *out, const Order *order, const char *option, Range range) {
    return order_let_part(out, order, option, option, order_text(order, option), range);
}

bool order_require(const Order *order, const char *complaint, const Text *formula) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    return scope_evaluate_text(&value, &scope, text_string(formula), order->error) &&
           (exact_sign(&value, &scope.field) != SIGN_NEGATIVE ||
            error_set(order->error, "%s", complaint));
}

bool order_physics(Text *out, const Order *order, slong dimension) {
    bool falls = order_has(order, "gravity");
    bool loses = order_has(order, "restitution");
    bool walls_differ = order_has(order, "wall-restitution");
    if ((falls && !order_let(out, order, "gravity", RANGE_ANY)) ||
        (loses && !order_let(out, order, "restitution", RANGE_ZERO_TO_ONE)) ||
        (walls_differ && !order_let(out, order, "wall-restitution", RANGE_ZERO_TO_ONE)))
        return false;
    if (falls)
        text_printf(out, "gravity: [0, %s-gravity]\n", dimension == 3 ? "0, " : "");
    if (loses)
        text_add(out, "restitution: restitution\n");
    if (walls_differ)
        text_add(out, "contacts:\n  - {between: [balls, walls], restitution: wall_restitution}\n");
    return true;
}

/* A wall is fixed by one corner of the box, and by its neighbours along the wall. */
static void write_side(Text *out, slong dimension, const char *const *const ends[2], slong axis,
                       int end) {
    static const char *const names[][2] = {{"left", "right"}, {"front", "back"}, {"bottom", "top"}};
    text_printf(out, "  - {id: %s, through: [", names[axis == dimension - 1 ? 2 : axis][end]);
    for (slong point = 0; point < dimension; point++) {
        slong along = (axis + point) % dimension;
        for (slong k = 0; k < dimension; k++)
            text_printf(out, "%s%s", k ? ", " : (point ? ", [" : "["),
                        ends[k == axis ? end : k == along][k]);
        text_add(out, "]");
    }
    text_add(out, "]}\n");
}

void write_sides(Text *out, slong dimension, const char *const *low, const char *const *high,
                 slong axis) {
    static const char *const origin[] = {"0", "0", "0"};
    const char *const *const ends[] = {low ? low : origin, high};
    assert(dimension == 2 || dimension == 3);
    for (int end = 0; end < 2; end++)
        write_side(out, dimension, ends, axis, end);
}

void write_box(Text *out, slong dimension, const char *const *low, const char *const *high) {
    text_add(out, "walls:\n");
    for (slong axis = 0; axis < dimension; axis++)
        write_sides(out, dimension, low, high, axis);
}
