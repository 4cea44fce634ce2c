#include "world/coefficient.h"

#include <string.h>

void coefficients_clear(Coefficients *table) {
    exact_array_free(table->values.items, table->values.count);
    free(table->overrides.items);
    free(table->own);
}

/* Sets `place` to where the value is or belongs among those that are sorted, and returns the sign
 * of the value less the one there. */
static Sign locate(size_t *place, const Exact *sorted, size_t count, const Exact *value,
                   Field *field) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        *place = (low + high) / 2;
        field->work = field_for_input().work;
        Sign order = exact_compare(value, &sorted[*place], field);
        if (order == SIGN_ZERO || order == SIGN_UNKNOWN)
            return order;
        low = order == SIGN_POSITIVE ? *place + 1 : low;
        high = order == SIGN_POSITIVE ? high : *place;
    }
    *place = low;
    return SIGN_NEGATIVE;
}

static int by_sides(const void *first, const void *second) {
    const Override *a = first;
    const Override *b = second;
    int side = a->sides[0] == b->sides[0];
    return (a->sides[side] > b->sides[side]) - (a->sides[side] < b->sides[side]);
}

static uint32_t renamed(const uint32_t *names, uint32_t name) {
    return name == UNLIMITED ? name : names[name];
}

bool coefficients_sort(Coefficients *table, size_t object_count, Field *field) {
    Exact *given = table->values.items;
    size_t given_count = table->values.count;
    Exact *sorted = table->values.items = exact_array_new(given_count);
    uint32_t *names = memory_new(given_count, sizeof *names);
    size_t count = 0;
    Sign order = SIGN_ZERO;
    for (size_t i = 0; i < 2 * given_count && order != SIGN_UNKNOWN; i++) {
        size_t place = 0;
        order = locate(&place, sorted, count, &given[i % given_count], field);
        names[i % given_count] = (uint32_t)place;
        if (order != SIGN_NEGATIVE)
            continue;
        memmove(&sorted[place + 1], &sorted[place], (count++ - place) * sizeof *sorted);
        sorted[place] = EXACT_ZERO;
        exact_set(&sorted[place], &given[i]);
    }
    table->values.count = table->values.capacity = count;
    for (size_t i = 0; i < object_count; i++)
        table->own[i] = renamed(names, table->own[i]);
    for (size_t i = 0; i < table->overrides.count; i++)
        table->overrides.items[i].value = renamed(names, table->overrides.items[i].value);
    if (table->overrides.count > 0)
        qsort(table->overrides.items, table->overrides.count, sizeof(Override), by_sides);
    exact_array_free(given, given_count);
    free(names);
    return order != SIGN_UNKNOWN;
}

const Override *coefficients_override(const Coefficients *table, uint32_t a, uint32_t b) {
    Override key = {.sides = {a < b ? a : b, a < b ? b : a}};
    if (table->overrides.count == 0)
        return NULL;
    return bsearch(&key, table->overrides.items, table->overrides.count, sizeof key, by_sides);
}

/* Two ids beat an id and a class, and those beat two classes. Between equals, the later wins. */
static const Override *ruling_override(const Coefficients *table, uint32_t ball, uint32_t other) {
    uint32_t kind = other < table->ball_count ? ANY_BALL : ANY_WALL;
    const Override *pair = coefficients_override(table, ball, other);
    if (pair)
        return pair;
    const Override *first = coefficients_override(table, ball, kind);
    const Override *second = coefficients_override(table, other, ANY_BALL);
    if (first || second)
        return !second || (first && first->place > second->place) ? first : second;
    return coefficients_override(table, ANY_BALL, kind);
}

Coefficient coefficient_of(const Coefficients *table, uint32_t ball, uint32_t other) {
    const Override *ruling = table->overrides.count ? ruling_override(table, ball, other) : NULL;
    if (ruling)
        return (Coefficient){ruling->value, ruling->value, COMBINE_MIN};
    uint32_t low = FLINT_MIN(table->own[ball], table->own[other]);
    uint32_t high = FLINT_MAX(table->own[ball], table->own[other]);
    if (high == UNLIMITED) {
        bool bounded =
            low != UNLIMITED &&
            (table->combine == COMBINE_MIN ||
             (table->combine == COMBINE_PRODUCT && exact_is_zero(&table->values.items[low])));
        return (Coefficient){bounded ? low : high, bounded ? low : high, COMBINE_MIN};
    }
    return (Coefficient){table->combine == COMBINE_MAX ? high : low, high, table->combine};
}

void coefficient_value(Exact *out, const Coefficients *table, Coefficient e, Field *field) {
    const Exact *second = &table->values.items[e.second];
    exact_set(out, &table->values.items[e.first]);
    if (e.combine == COMBINE_PRODUCT) {
        exact_mul(out, out, second, field);
    } else if (e.combine == COMBINE_MEAN) {
        exact_add(out, out, second, field);
        exact_div(out, out, &EXACT_SMALL(2), field);
    }
}
