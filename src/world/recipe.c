#include "world/recipe.h"

#include "formula/scope.h"

#include <assert.h>
#include <string.h>

static const Recipe *const recipes[] = {&recipe_cradle, &recipe_rack, &recipe_polygon, &recipe_gas,
                                        &recipe_chain};

const carom_recipe *carom_recipe_at(size_t index) {
    return index < COUNT_OF(recipes) ? &recipes[index]->about : NULL;
}

char *carom_recipe_write(const carom_recipe *recipe, const char *const *values,
                         carom_error *error) {
    SCOPED(text_clear) Text text = {0};
    Order order = {recipe, values, error};
    return ((const Recipe *)recipe)->write(&text, &order) ? text_take(&text) : NULL;
}

const char *order_text(const Order *order, const char *option) {
    size_t index = 0;
    while (strcmp(order->recipe->options[index].name, option) != 0) {
        index++;
        assert(index < order->recipe->option_count);
    }
    const char *given = order->values ? order->values[index] : NULL;
    return given ? given : order->recipe->options[index].fallback;
}

bool order_value(Exact *out, const Order *order, const char *option, Range range) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    if (!scope_evaluate_text(out, &scope, order_text(order, option), order->error))
        return error_prefix(order->error, "--%s", option);
    Sign sign = exact_sign(out, &scope.field);
    if (range == RANGE_ANY || sign == SIGN_POSITIVE ||
        (range == RANGE_NOT_NEGATIVE && sign == SIGN_ZERO))
        return true;
    return error_set(order->error, "--%s must be %s", option,
                     range == RANGE_POSITIVE ? "positive" : "zero or more");
}

bool order_count(slong *out, const Order *order, const char *option, slong least, slong most) {
    EXACT_LOCAL(value);
    if (!order_value(&value, order, option, RANGE_ANY))
        return false;
    const fmpq *count = &value.rational;
    if (value.poly || !fmpz_is_one(&count->den) || fmpz_cmp_si(&count->num, least) < 0 ||
        fmpz_cmp_si(&count->num, most) > 0)
        return error_set(order->error, "--%s must be a whole number from %ld to %ld", option,
                         (long)least, (long)most);
    *out = fmpz_get_si(&count->num);
    return true;
}

bool order_let(Text *out, const Order *order, const char *option, Range range) {
    EXACT_LOCAL(value);
    if (!order_value(&value, order, option, range))
        return false;
    /* A formula that evaluates holds no character that YAML would need escaped. */
    const char *formula = order_text(order, option);
    bool plain =
        !strpbrk(formula, "\t\r\n") && strncmp(formula + strspn(formula, " "), "- ", 2) != 0;
    text_printf(out, plain ? "  %s: %s\n" : "  %s: \"%s\"\n", option, formula);
    return true;
}
