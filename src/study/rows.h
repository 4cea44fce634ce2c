/* A set of rows of words, numbered in the order of arrival. The hash only finds candidates: two
 * rows are the same when their keys are, word for word. */
#ifndef CAROM_STUDY_ROWS_H
#define CAROM_STUDY_ROWS_H

#include "study/budget.h"

#include <stdint.h>

/* An open hash table. A slot holds a row's hash in its high half and its number plus 1, or 0. */
typedef struct Shelf {
    uint64_t *slots;
    size_t count, slot_count;
} Shelf;

/* A large set has this many shelves, so that threads can each fill their own: see parcel.h. */
enum { SHELF_BITS = 6, MOST_SHELVES = 1 << SHELF_BITS };

typedef struct Rows {
    size_t key, width; /* a row is its key, and then words for the caller */
    Budget *budget;
    uint64_t *words;
    size_t count, capacity;
    size_t touched; /* the bytes of `words` whose pages are known to be there */
    Shelf *shelves; /* a row is on the one that the top bits of its hash name */
    int shelf_bits;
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

/* What follows is for adding many rows at once. */

uint32_t rows_hash(const Rows *rows, const uint64_t *key);

/* The shelves, which are first divided if the set may grow large with `more` rows. */
size_t rows_prepare_shelves(Rows *rows, size_t more);

/* Makes room for the words of `more` rows. */
void rows_reserve(Rows *rows, size_t more);

/* Gives an empty set room for `count` rows, in the memory of one that is then only to be cleared.
 */
void rows_take_room(Rows *rows, Rows *spare, size_t count);

/* Makes room for `more` slots, and returns the bytes to be charged for that. */
size_t shelf_reserve(Shelf *shelf, size_t more);

#endif
