/* What a recipe implements, and the help that it gets. */
#ifndef CAROM_WORLD_RECIPE_H
#define CAROM_WORLD_RECIPE_H

#include <carom/recipe.h>

#include "base/text.h"
#include "number/exact.h"

/* One use of a recipe. */
typedef struct Order {
    const carom_recipe *recipe;
    const char *const *values;
    carom_error *error;
} Order;

typedef struct Recipe {
    carom_recipe about; /* first, so that the public part leads back to the whole */
    bool (*write)(Text *out, const Order *order);
} Recipe;

/* The formula given for an option, or its fallback. */
const char *order_text(const Order *order, const char *option);

/* An option that is a whole number from `least` to `most`. */
bool order_count(slong *out, const Order *order, const char *option, slong least, slong most);

typedef enum Range { RANGE_ANY, RANGE_NOT_NEGATIVE, RANGE_POSITIVE } Range;

bool order_value(Exact *out, const Order *order, const char *option, Range range);

/* Checks an option, and writes it as a line of a `let` block under the same name. */
bool order_let(Text *out, const Order *order, const char *option, Range range);

extern const Recipe recipe_cradle, recipe_rack, recipe_polygon, recipe_gas, recipe_chain;

#endif
