/* The SI units are those of the SI Brochure. The yard and the pound are those of the international
 * agreement of 1959: 0.9144 m and 0.45359237 kg, exactly. */
#include "formula/catalog.h"

#include "base/c_locale.h"
#include "base/memory.h"

#include <string.h>

typedef struct Row {
    const char *name;
    const char *size;
    Dimension dimension;
} Row;

static const Row prefixed[] = {
    {"m", "1", POWERS(0, 1, 0, 0)},
    {"s", "1", POWERS(0, 0, 1, 0)},
    {"g", "1e-3", POWERS(1, 0, 0, 0)},
    {"A", "1", POWERS(0, 0, 0, 1)},
    {"K", "1", {{[BASE_TEMPERATURE] = {.above = 1}}}},
    {"mol", "1", {{[BASE_AMOUNT] = {.above = 1}}}},
    {"cd", "1", {{[BASE_LUMINOSITY] = {.above = 1}}}},
    {"rad", "1", POWERS(0, 0, 0, 0)},
    {"Hz", "1", POWERS(0, 0, -1, 0)},
    {"N", "1", POWERS(1, 1, -2, 0)},
    {"Pa", "1", POWERS(1, -1, -2, 0)},
    {"J", "1", POWERS(1, 2, -2, 0)},
    {"W", "1", POWERS(1, 2, -3, 0)},
    {"C", "1", POWERS(0, 0, 1, 1)},
    {"V", "1", POWERS(1, 2, -3, -1)},
    {"F", "1", POWERS(-1, -2, 4, 2)},
    {"ohm", "1", POWERS(1, 2, -3, -2)},
    {"\u03a9", "1", POWERS(1, 2, -3, -2)},
    {"\u2126", "1", POWERS(1, 2, -3, -2)},
    {"S", "1", POWERS(-1, -2, 3, 2)},
    {"Wb", "1", POWERS(1, 2, -2, -1)},
    {"T", "1", POWERS(1, 0, -2, -1)},
    {"H", "1", POWERS(1, 2, -2, -2)},
};

/* A file may give "pi" another meaning, but not acos(-1). */
static const Row plain[] = {
    {"in", "0.0254", POWERS(0, 1, 0, 0)},        {"ft", "0.3048", POWERS(0, 1, 0, 0)},
    {"yd", "0.9144", POWERS(0, 1, 0, 0)},        {"mi", "1609.344", POWERS(0, 1, 0, 0)},
    {"oz", "0.45359237/16", POWERS(1, 0, 0, 0)}, {"lb", "0.45359237", POWERS(1, 0, 0, 0)},
    {"min", "60", POWERS(0, 0, 1, 0)},           {"h", "3600", POWERS(0, 0, 1, 0)},
    {"mph", "0.44704", POWERS(0, 1, -1, 0)},     {"deg", "acos(-1)/180", POWERS(0, 0, 0, 0)},
    {"rpm", "acos(-1)/30", POWERS(0, 0, -1, 0)},
};

/* Micro is typed as u, as the micro sign and as the Greek letter. */
static const struct {
    const char *name;
    int decade;
} prefixes[] = {
    {"", 0},    {"k", 3},   {"c", -2},  {"m", -3},  {"u", -6},  {"\u00b5", -6}, {"\u03bc", -6},
    {"n", -9},  {"p", -12}, {"f", -15}, {"a", -18}, {"z", -21}, {"y", -24},     {"r", -27},
    {"q", -30}, {"d", -1},  {"da", 1},  {"h", 2},   {"M", 6},   {"G", 9},       {"T", 12},
    {"P", 15},  {"E", 18},  {"Z", 21},  {"Y", 24},  {"R", 27},  {"Q", 30},
};

static bool find_row(NamedUnit *out, const Row *rows, size_t count, const char *name, size_t length,
                     int decade) {
    for (const Row *row = rows; row < rows + count; row++) {
        if (*row->name == *name && strncmp(row->name, name, length) == 0 && !row->name[length]) {
            *out = (NamedUnit){row->size, decade, row->dimension};
            return true;
        }
    }
    return false;
}

bool catalog_find(NamedUnit *out, const char *name, size_t length) {
    if (find_row(out, plain, COUNT_OF(plain), name, length, 0))
        return true;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t skip = strlen(prefixes[i].name);
        if (skip < length && memcmp(name, prefixes[i].name, skip) == 0 &&
            find_row(out, prefixed, COUNT_OF(prefixed), name + skip, length - skip,
                     prefixes[i].decade))
            return true;
    }
    return false;
}

const char *catalog_suggest(const char *word, size_t length) {
    static const char *const stems[][2] = {
        {"sec", "s"},   {"min", "min"},  {"hour", "h"},   {"hr", "h"},     {"met", "m"},
        {"cm", "cm"},   {"mm", "mm"},    {"inch", "in"},  {"foot", "ft"},  {"feet", "ft"},
        {"yard", "yd"}, {"mile", "mi"},  {"kg", "kg"},    {"gram", "g"},   {"ounce", "oz"},
        {"lb", "lb"},   {"pound", "lb"}, {"kph", "km/h"}, {"kmh", "km/h"}, {"mph", "mph"},
        {"deg", "deg"}, {"rad", "rad"},  {"rpm", "rpm"},  {"hz", "Hz"},    {"newton", "N"},
        {"joule", "J"},
    };
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strlen(stems[i][0]) <= length && begins_with_word(word, stems[i][0]))
            return stems[i][1];
    return NULL;
}
