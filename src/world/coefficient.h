/* Which value of a coefficient each contact has: of restitution, of tangential restitution, or of
 * friction. Objects are numbered as in carom_world_id. */
#ifndef CAROM_WORLD_COEFFICIENT_H
#define CAROM_WORLD_COEFFICIENT_H

#include "number/exact.h"

typedef enum Combine { COMBINE_MIN, COMBINE_MAX, COMBINE_PRODUCT, COMBINE_MEAN } Combine;

enum {
    /* The two classes that an override may name in place of an object. */
    ANY_BALL = INT32_MAX - 1,
    ANY_WALL = INT32_MAX,
    UNLIMITED = INT32_MAX /* the name of an infinite friction */
};

typedef struct Override {
    uint32_t sides[2]; /* in rising order */
    uint32_t value;
    uint32_t place; /* in the file's list */
} Override;

/* Values are named by their places in `values`. */
typedef struct Coefficients {
    LIST(Exact) values; /* distinct, in rising order; -1, 0 and 1 are written as such */
    uint32_t *own;      /* of each object: its own, or else the world's */
    size_t ball_count;
    Combine combine;
    LIST(Override) overrides; /* in the order of their sides */
} Coefficients;

/* The value for one contact: `first`, unless it is a product or a mean of the two. */
typedef struct Coefficient {
    uint32_t first, second;
    Combine combine;
} Coefficient;

void coefficients_clear(Coefficients *table);

/* Sorts the values and the overrides, which are as they were read, and renames the values. False if
 * two values can be neither told apart nor proved equal. */
bool coefficients_sort(Coefficients *table, size_t object_count, Field *field);

/* The override with just these sides, in either order, or NULL. */
const Override *coefficients_override(const Coefficients *table, uint32_t a, uint32_t b);

/* Of a ball, and another ball or a wall. */
Coefficient coefficient_of(const Coefficients *table, uint32_t ball, uint32_t other);

/* For one that is not UNLIMITED. */
void coefficient_value(Exact *out, const Coefficients *table, Coefficient e, Field *field);

/* Whether it is `floor`, which no value of the table is below. Only 0 is a floor for products. */
static inline bool coefficient_is_floor(const Coefficients *table, Coefficient e, slong floor) {
    uint32_t name = e.combine == COMBINE_MEAN ? e.second : e.first;
    return name != UNLIMITED && exact_is_si(&table->values.items[name], floor);
}

static inline bool coefficient_is_zero(const Coefficients *table, Coefficient e) {
    return coefficient_is_floor(table, e, 0);
}

/* In a table with no value above 1. */
static inline bool coefficient_is_one(const Coefficients *table, Coefficient e) {
    return exact_is_si(&table->values.items[e.first], 1);
}

static inline bool coefficients_are_one(const Coefficients *table) {
    return coefficient_is_one(table, (Coefficient){0});
}

#endif
