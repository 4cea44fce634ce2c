/* The names of units. */
#ifndef CAROM_FORMULA_CATALOG_H
#define CAROM_FORMULA_CATALOG_H

#include "formula/dimension.h"

/* One of a unit is size * 10^decade of the SI unit of its dimension. */
typedef struct NamedUnit {
    const char *size; /* a formula with no names */
    int decade;
    Dimension dimension;
} NamedUnit;

/* Whether the first `length` bytes of `name` are a unit, with or without a prefix. */
bool catalog_find(NamedUnit *out, const char *name, size_t length);

/* The unit that a word which is none may stand for, as "s" for "seconds"; or NULL. */
const char *catalog_suggest(const char *word, size_t length);

#endif
