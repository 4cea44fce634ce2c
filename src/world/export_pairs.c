/* Every pair's coefficients, in a form that needs no rules: the two usual sets, and the exceptions.
 */
#include "world/export.h"

#include "world/rounding.h"

enum { MAX_PAIRS = 2000000 };

static const Coefficients *table_of(const Plain *plain, int kind) {
    const carom_world *world = plain->world;
    return (const Coefficients *[]){&world->restitutions, &world->tangentials,
                                    &world->frictions}[kind];
}

static double round_coefficient(const Plain *plain, int kind, Coefficient e) {
    if (e.first == UNLIMITED)
        return INFINITY;
    EXACT_LOCAL(value);
    coefficient_value(&value, table_of(plain, kind), e, plain_field(plain));
    return nearest_float(&value, plain->float32, plain_field(plain));
}

/* UNLIMITED comes after the table's values. */
static size_t place_of(const Coefficients *table, uint32_t name) {
    return FLINT_MIN(name, table->values.count);
}

/* The value that most of the objects from `first` to before `end` have as their own. */
static uint32_t commonest(const Coefficients *table, size_t first, size_t end) {
    size_t *counts = memory_new(table->values.count + 1, sizeof *counts);
    uint32_t best = table->own[0];
    for (size_t i = first; i < end; i++)
        if (++counts[place_of(table, table->own[i])] > counts[place_of(table, best)])
            best = table->own[i];
    free(counts);
    return best;
}

/* Sets `usual` to what two ordinary balls and an ordinary wall get, and marks the other objects:
 * those with a rarer value of their own, or an override against a whole class. */
static void find_unusual(bool *unusual, Plain *plain, int kind) {
    const Coefficients *table = table_of(plain, kind);
    size_t balls = plain->world->ball_count;
    size_t count = balls + plain->world->wall_count;
    uint32_t ball = commonest(table, 0, balls);
    uint32_t own[] = {ball, ball, commonest(table, balls, count)};
    Coefficients ordinary = {.values = {table->values.items, table->values.count},
                             .own = own,
                             .ball_count = 2,
                             .combine = table->combine};
    for (uint32_t wall = 0; wall < 2; wall++) {
        const Override *ruling = coefficients_override(table, ANY_BALL, wall ? ANY_WALL : ANY_BALL);
        plain->usual[wall][kind] =
            round_coefficient(plain, kind,
                              ruling ? (Coefficient){ruling->value, ruling->value, COMBINE_MIN}
                                     : coefficient_of(&ordinary, 0, 1 + wall));
    }
    for (uint32_t i = 0; i < count; i++)
        unusual[i] = unusual[i] || table->own[i] != own[i < balls ? 0 : 2] ||
                     coefficients_override(table, i, ANY_BALL) ||
                     coefficients_override(table, i, ANY_WALL);
}

static void consider(Plain *plain, size_t ball, size_t other) {
    PlainPair pair = {.between = {ball, other}};
    bool usual = true;
    for (int kind = 0; kind < plain_coefficient_count(plain); kind++) {
        pair.coefficients[kind] = round_coefficient(
            plain, kind, coefficient_of(table_of(plain, kind), (uint32_t)ball, (uint32_t)other));
        usual = usual &&
                pair.coefficients[kind] == plain->usual[other >= plain->world->ball_count][kind];
    }
    if (!usual)
        LIST_PUSH(plain->pairs, pair);
}

/* The pairs of ordinary objects that this table is the first to name. */
static void consider_named(Plain *plain, int kind, const bool *unusual, size_t count) {
    const Coefficients *table = table_of(plain, kind);
    for (size_t i = 0; i < table->overrides.count; i++) {
        const uint32_t *sides = table->overrides.items[i].sides;
        bool fresh = sides[1] < count && !unusual[sides[0]] && !unusual[sides[1]];
        for (int earlier = 0; earlier < kind; earlier++)
            fresh = fresh && !coefficients_override(table_of(plain, earlier), sides[0], sides[1]);
        if (fresh)
            consider(plain, sides[0], sides[1]);
    }
}

bool plain_resolve_pairs(Plain *plain, carom_error *error) {
    const carom_world *world = plain->world;
    size_t count = world->ball_count + world->wall_count;
    bool *unusual = memory_new(count, sizeof *unusual);
    for (int kind = 0; kind < plain_coefficient_count(plain); kind++)
        find_unusual(unusual, plain, kind);
    for (size_t a = 0; a < count && plain->pairs.count <= MAX_PAIRS; a++)
        for (size_t b = 0; unusual[a] && b < (a < world->ball_count ? count : world->ball_count);
             b++)
            if (!unusual[b] || b > a)
                consider(plain, FLINT_MIN(a, b), FLINT_MAX(a, b));
    for (int kind = 0; kind < plain_coefficient_count(plain); kind++)
        consider_named(plain, kind, unusual, count);
    free(unusual);
    return plain->pairs.count <= MAX_PAIRS ||
           error_set(error,
                     "%s: more than %d pairs have a coefficient of their own, which is past the "
                     "limit of an export",
                     world->file, MAX_PAIRS);
}
