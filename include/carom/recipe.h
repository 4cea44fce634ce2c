/* Recipes write world files: a cradle of any length, a rack of any size, and so on. */
#ifndef CAROM_RECIPE_H
#define CAROM_RECIPE_H

#include <carom/common.h>

CAROM_BEGIN

typedef struct carom_recipe_option {
    const char *name;
    const char *fallback; /* the value when none is given, or where it then comes from */
    const char *help;
} carom_recipe_option;

typedef struct carom_recipe {
    const char *name;
    const char *summary;
    const carom_recipe_option *options;
    size_t option_count;
    /* NULL, or what to call the first option, which is then the path of a file and must be given.
     */
    const char *operand;
} carom_recipe;

#define CAROM_RECIPE_NOTE "# Note: "

/* The recipe at `index`, or NULL past the last. */
CAROM_API const carom_recipe *carom_recipe_at(size_t index);

/* Writes a world as YAML; release it with carom_free. `recipe` comes from carom_recipe_at, and
 * `values` has one formula for each of its options, NULL for the fallback. What had to be
 * assumed is said at the top, in lines that start with CAROM_RECIPE_NOTE. */
CAROM_API char *carom_recipe_write(const carom_recipe *recipe, const char *const *values,
                                   carom_error *error);

CAROM_END

#endif
