/* A set of rows of words, numbered in the order of arrival. The hash only finds candidates: two
 * rows are the same when their keys are, word for word. */
#ifndef CAROM_STUDY_ROWS_H
#define CAROM_STUDY_ROWS_H

#include "study/budget.h"

#include <stdint.h>

typedef struct Rows {
    size_t key, width; /* a row is its key, and then words for the caller */
    Budget *budget;
    uint64_t *words;
    size_t count, capacity;
    uint64_t *slots; /* the hash's high half and the row's number plus 1, or 0 */
    size_t slot_count;
} Rows;

static inline Rows rows_empty(size_t key, size_t extra, Budget *budget) {
    return (Rows){.key = key, .width = key + extra, .budget = budget};
}

/* Leaves the set empty. */
void rows_clear(Rows *rows);

/* The number of the row with this key. If there is none it is added, with zeros after the key, and
 * its number is the count before the call. */
size_t rows_intern(Rows *rows, const void *key);

/* Valid until a row is added. */
static inline uint64_t *rows_at(const Rows *rows, size_t index) {
    return rows->words + index * rows->width;
}

#endif
