/* Aligned columns of text, for people. */
#ifndef CAROM_CLI_TABLE_H
#define CAROM_CLI_TABLE_H

#include <carom/carom.h>

#include <stdio.h>

/* Start with {.columns = n}, and add the cells row by row. */
typedef struct Table {
    size_t columns;
    size_t count;
    size_t capacity;
    char **cells;
    size_t bytes; /* about what they take */
} Table;

/* Adds a copy of `text`. */
void table_add(Table *table, const char *text);

/* The same, and frees `text`. */
void table_take(Table *table, char *text);

/* Empties it. */
void table_clear(Table *table);

/* Prints the table and empties it. */
void table_print(Table *table, FILE *file);

/* The same between two rows, if it has grown very large. The rest is aligned by itself. */
void table_spill(Table *table, FILE *file);

/* The closed form where it is short, and otherwise the decimal. */
const char *number_for_people(const carom_number *number);

#endif
