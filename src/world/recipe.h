/* What a recipe implements, and the help that it gets. Sizes and speeds stay names under `let`, so
 * that --set can vary them. */
#ifndef CAROM_WORLD_RECIPE_H
#define CAROM_WORLD_RECIPE_H

#include <carom/recipe.h>

#include "base/text.h"
#include "number/exact.h"

enum { MAX_RECIPE_BALLS = 1000000 };

/* One use of a recipe. */
typedef struct Order {
    const carom_recipe *recipe;
    const char *const *values;
    carom_error *error;
    const char *with_unit; /* the first option that has one, if the world is to have units */
} Order;

typedef struct Recipe {
    carom_recipe about; /* first, so that the public part leads back to the whole */
    bool (*write)(Text *out, const Order *order);
} Recipe;

/* Whether the recipe has this option, and it was given. */
bool order_has(const Order *order, const char *option);

/* The formula given for an option, or its fallback. */
const char *order_text(const Order *order, const char *option);

/* An option that is a whole number from `least` to `most`. */
bool order_count(slong *out, const Order *order, const char *option, slong least, slong most);

typedef enum Range { RANGE_ANY, RANGE_NOT_NEGATIVE, RANGE_POSITIVE, RANGE_ZERO_TO_ONE } Range;

/* Checks an option, and writes it as a line of a `let` block under the same name, with _ for -. */
bool order_let(Text *out, const Order *order, const char *option, Range range);
/* The same for one of several formulas that an option holds. */
bool order_let_part(Text *out, const Order *order, const char *option, const char *name,
                    const char *formula, Range range);

/* Refuses options under which a formula in them is negative. */
bool order_require(const Order *order, const char *complaint, const Text *formula);

#define GRAVITY_OPTION \
    { "gravity", "0", "the acceleration down the last axis" }
#define RESTITUTION_OPTION \
    { "restitution", "1", "of every contact, from 0 to 1" }
#define WALL_RESTITUTION_OPTION \
    { "wall-restitution", "as --restitution", "of the contacts with walls" }

/* Ends a `let` block with those of these three options that were given, and writes their keys. */
bool order_physics(Text *out, const Order *order, slong dimension);

/* Writes `walls` for a box. Each end is a formula; `low` may be NULL for the origin. */
void write_box(Text *out, slong dimension, const char *const *low, const char *const *high);

/* Adds to `walls` the two sides of that box across one axis. */
void write_sides(Text *out, slong dimension, const char *const *low, const char *const *high,
                 slong axis);

/* Sites on a triangular lattice that fills a periodic box. Odd rows are shifted by half a step. */
typedef struct Honeycomb {
    long columns, rows;
} Honeycomb;

/* One that is about square, with few more sites than `count`, and none more if it can. */
Honeycomb honeycomb_for(long count);
/* Writes where the site of object `index` of `count` is, in the names `spacing` and `row`. */
void honeycomb_write_site(Text *out, Honeycomb comb, long index, long count);
/* Writes its `periodic`, in the same names. */
void honeycomb_write_box(Text *out, Honeycomb comb);

extern const Recipe recipe_cradle, recipe_rack, recipe_pool, recipe_polygon, recipe_gas,
    recipe_periodic, recipe_lorentz, recipe_galton, recipe_chain, recipe_trace;

#endif
