/* Every pair's restitution, in a form that needs no rules: two usual values, and the exceptions. */
#include "world/export.h"

#include "world/rounding.h"

enum { MAX_PAIRS = 2000000 };

static double round_restitution(const Plain *plain, Coefficient e) {
    EXACT_LOCAL(value);
    coefficient_value(&value, &plain->world->restitutions, e, plain_field(plain));
    return nearest_float(&value, plain->float32, plain_field(plain));
}

/* The restitution that most of the objects from `first` to before `end` have as their own. */
static uint32_t commonest(const Coefficients *table, size_t first, size_t end) {
    size_t *counts = memory_new(table->values.count, sizeof *counts);
    uint32_t best = table->own[0];
    for (size_t i = first; i < end; i++)
        if (++counts[table->own[i]] > counts[best])
            best = table->own[i];
    free(counts);
    return best;
}

/* Sets `usual` to what two ordinary balls and an ordinary wall get, and marks the other objects:
 * those with a rarer value of their own, or an override against a whole class. */
static void find_unusual(bool *unusual, Plain *plain) {
    const Coefficients *table = &plain->world->restitutions;
    size_t balls = plain->world->ball_count;
    size_t count = balls + plain->world->wall_count;
    uint32_t ball = commonest(table, 0, balls);
    uint32_t own[] = {ball, ball, commonest(table, balls, count)};
    Coefficients ordinary = {.own = own, .ball_count = 2, .combine = table->combine};
    for (uint32_t wall = 0; wall < 2; wall++) {
        const Override *ruling = coefficients_override(table, ANY_BALL, wall ? ANY_WALL : ANY_BALL);
        plain->usual[wall] = round_restitution(
            plain, ruling ? (Coefficient){ruling->value, ruling->value, COMBINE_MIN}
                          : coefficient_of(&ordinary, 0, 1 + wall));
    }
    for (uint32_t i = 0; i < count; i++)
        unusual[i] = table->own[i] != own[i < balls ? 0 : 2] ||
                     coefficients_override(table, i, ANY_BALL) ||
                     coefficients_override(table, i, ANY_WALL);
}

static void consider(Plain *plain, size_t ball, size_t other) {
    Coefficient e = coefficient_of(&plain->world->restitutions, (uint32_t)ball, (uint32_t)other);
    double value = round_restitution(plain, e);
    if (value != plain->usual[other >= plain->world->ball_count])
        LIST_PUSH(plain->pairs, (PlainPair){{ball, other}, value});
}

bool plain_resolve_pairs(Plain *plain, carom_error *error) {
    const carom_world *world = plain->world;
    size_t count = world->ball_count + world->wall_count;
    bool *unusual = memory_new(count, sizeof *unusual);
    find_unusual(unusual, plain);
    for (size_t a = 0; a < count && plain->pairs.count <= MAX_PAIRS; a++)
        for (size_t b = 0; unusual[a] && b < (a < world->ball_count ? count : world->ball_count);
             b++)
            if (!unusual[b] || b > a)
                consider(plain, FLINT_MIN(a, b), FLINT_MAX(a, b));
    for (size_t i = 0; i < world->restitutions.overrides.count; i++) {
        const uint32_t *sides = world->restitutions.overrides.items[i].sides;
        if (sides[1] < count && !unusual[sides[0]] && !unusual[sides[1]])
            consider(plain, sides[0], sides[1]);
    }
    free(unusual);
    return plain->pairs.count <= MAX_PAIRS ||
           error_set(error,
                     "%s: more than %d pairs have a restitution of their own, which is past the "
                     "limit of an export",
                     world->file, MAX_PAIRS);
}
