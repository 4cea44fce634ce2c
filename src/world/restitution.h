/* Which restitution each contact has. Objects are numbered as in carom_world_id. */
#ifndef CAROM_WORLD_RESTITUTION_H
#define CAROM_WORLD_RESTITUTION_H

#include "number/exact.h"

typedef enum Combine { COMBINE_MIN, COMBINE_MAX, COMBINE_PRODUCT, COMBINE_MEAN } Combine;

/* The two classes that an override may name in place of an object. */
enum { ANY_BALL = INT32_MAX - 1, ANY_WALL = INT32_MAX };

typedef struct Override {
    uint32_t sides[2]; /* in rising order */
    uint32_t value;
    uint32_t place; /* in the file's list */
} Override;

/* Restitutions are named by their places in `values`. */
typedef struct Restitutions {
    LIST(Exact) values; /* distinct, in rising order; 0 and 1 are written as such */
    uint32_t *own;      /* of each object: its own, or else the world's */
    size_t ball_count;
    Combine combine;
    LIST(Override) overrides; /* in the order of their sides */
} Restitutions;

/* The restitution of one contact: `first`, unless it is a product or a mean of the two. */
typedef struct Restitution {
    uint32_t first, second;
    Combine combine;
} Restitution;

void restitutions_clear(Restitutions *table);

/* Sorts the values and the overrides, which are as they were read, and renames the values. False if
 * two values can be neither told apart nor proved equal. */
bool restitutions_sort(Restitutions *table, size_t object_count, Field *field);

/* The override with just these sides, in either order, or NULL. */
const Override *restitutions_override(const Restitutions *table, uint32_t a, uint32_t b);

/* Of a ball, and another ball or a wall. */
Restitution restitution_of(const Restitutions *table, uint32_t ball, uint32_t other);

void restitution_value(Exact *out, const Restitutions *table, Restitution e, Field *field);
bool restitution_is_zero(const Restitutions *table, Restitution e);

static inline bool restitution_is_one(const Restitutions *table, Restitution e) {
    const Exact *least = &table->values.items[e.first];
    return exact_is_rational(least) && fmpq_is_one(&least->rational);
}

/* Whether every value is 1. */
static inline bool restitutions_are_elastic(const Restitutions *table) {
    return restitution_is_one(table, (Restitution){0});
}

#endif
