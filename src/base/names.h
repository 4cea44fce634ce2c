/* A hash table from names to indices. It borrows the names. All zero is an empty one. */
#ifndef CAROM_BASE_NAMES_H
#define CAROM_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Names {
    struct NameSlot *slots;
    size_t count;
    size_t capacity;
} Names;

/* Adds the name, or gives it a new index. */
void names_put(Names *names, const char *name, size_t index);
bool names_find(const Names *names, const char *name, size_t *index);
void names_clear(Names *names);

#endif
