#include "table.h"

#include "output.h"

#include <stdlib.h>
#include <string.h>
#include <uniwidth.h>

enum { SHORT_FORM = 40, GUTTER = 2, CELL_BYTES = 40, MOST_BYTES = 32 << 20 };

void table_add(Table *table, const char *text) {
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 16;
        char **cells = allocate(table->capacity, sizeof *cells);
        if (table->count)
            memcpy(cells, table->cells, table->count * sizeof *cells);
        free(table->cells);
        table->cells = cells;
    }
    table->cells[table->count++] = carom_text_printable(text);
    table->bytes += strlen(text) + CELL_BYTES;
}

void table_take(Table *table, char *text) {
    table_add(table, text);
    free(text);
}

/* In a terminal's cells, of which a Chinese character takes two and a combining accent none. */
static size_t width_of(const char *text) {
    return (size_t)u8_strwidth((const uint8_t *)text, "UTF-8");
}

void table_clear(Table *table) {
    for (size_t i = 0; i < table->count; i++)
        carom_free(table->cells[i]);
    free(table->cells);
    *table = (Table){.columns = table->columns};
}

void table_print(Table *table, FILE *file) {
    size_t *widths = allocate(table->columns, sizeof *widths);
    for (size_t i = 0; i < table->count; i++)
        if (width_of(table->cells[i]) > widths[i % table->columns])
            widths[i % table->columns] = width_of(table->cells[i]);
    size_t padding = 0;
    for (size_t i = 0; i < table->count; i++) {
        size_t column = i % table->columns;
        if (*table->cells[i]) {
            (void)fprintf(file, "%*s", (int)padding, "");
            (void)fputs(table->cells[i], file);
            padding = 0;
        }
        padding += widths[column] - width_of(table->cells[i]) + GUTTER;
        if (column + 1 == table->columns || i + 1 == table->count) {
            (void)fputc('\n', file);
            padding = 0;
        }
    }
    free(widths);
    table_clear(table);
}

void table_spill(Table *table, FILE *file) {
    if (table->bytes > MOST_BYTES)
        table_print(table, file);
}

const char *number_for_people(const carom_number *number) {
    return number->exact && strlen(number->exact) <= SHORT_FORM ? number->exact : number->decimal;
}
