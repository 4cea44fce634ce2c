#include "study/rows.h"

#include "base/hash.h"

#include <string.h>

enum { MOST_ON_ONE_SHELF = 2048 };

static size_t shelf_count(const Rows *rows) {
    return rows->shelves ? (size_t)1 << rows->shelf_bits : 0;
}

static Shelf *shelf_for(const Rows *rows, uint64_t hash) {
    return &rows->shelves[hash << rows->shelf_bits >> 32];
}

static void free_shelves(const Rows *rows) {
    for (size_t i = 0; i < shelf_count(rows); i++) {
        rows->budget->used -= rows->shelves[i].slot_count * sizeof(uint64_t);
        free(rows->shelves[i].slots);
    }
    free(rows->shelves);
}

void rows_clear(Rows *rows) {
    rows->budget->used -= rows->capacity * rows->width * sizeof(uint64_t);
    free(rows->words);
    free_shelves(rows);
    *rows = rows_empty(rows->key, rows->width - rows->key, rows->budget);
}

/* Two chains, so that one product need not wait for the other. */
uint32_t rows_hash(const Rows *rows, const uint64_t *key) {
    uint64_t even = rows->key % 2 ? key[rows->key - 1] : 0;
    uint64_t odd = 0;
    for (size_t i = 0; i + 1 < rows->key; i += 2) {
        even = ((even << 29 | even >> 35) + key[i]) * 0x9e3779b97f4a7c15U;
        odd = ((odd << 29 | odd >> 35) + key[i + 1]) * 0xbf58476d1ce4e5b9U;
        even ^= even >> 32;
        odd ^= odd >> 32;
    }
    return (uint32_t)hash_mix(even, odd);
}

/* A slot holds its own hash, so the row need not be read again. */
static void shelve(Shelf *shelf, uint64_t slot) {
    size_t place = slot >> 32 & (shelf->slot_count - 1);
    while (shelf->slots[place])
        place = (place + 1) & (shelf->slot_count - 1);
    shelf->slots[place] = slot;
    shelf->count++;
}

size_t shelf_reserve(Shelf *shelf, size_t more) {
    if (4 * (shelf->count + more) <= 3 * shelf->slot_count)
        return 0;
    Shelf old = *shelf;
    size_t count = 8;
    while (4 * (old.count + more) > 3 * count)
        count *= 2;
    *shelf = (Shelf){memory_new(count, sizeof(uint64_t)), 0, count};
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i])
            shelve(shelf, old.slots[i]);
    free(old.slots);
    return (count - old.slot_count) * sizeof(uint64_t);
}

static void divide_shelf(Rows *rows) {
    const Rows old = *rows;
    rows->shelves = memory_new(MOST_SHELVES, sizeof(Shelf));
    rows->shelf_bits = SHELF_BITS;
    for (size_t i = 0; i < old.shelves->slot_count; i++) {
        uint64_t slot = old.shelves->slots[i];
        if (!slot)
            continue;
        rows->budget->used += shelf_reserve(shelf_for(rows, slot >> 32), 1);
        shelve(shelf_for(rows, slot >> 32), slot);
    }
    free_shelves(&old);
}

size_t rows_prepare_shelves(Rows *rows, size_t more) {
    if (!rows->shelves)
        rows->shelves = memory_new(1, sizeof(Shelf));
    if (rows->shelf_bits == 0 && rows->count + more > MOST_ON_ONE_SHELF)
        divide_shelf(rows);
    return shelf_count(rows);
}

void rows_reserve(Rows *rows, size_t more) {
    rows->words = budget_reserve(rows->budget, rows->words, rows->count + more, &rows->capacity,
                                 rows->width * sizeof(uint64_t));
}

void rows_take_room(Rows *rows, Rows *spare, size_t count) {
    rows->budget->used -= spare->capacity * spare->width * sizeof(uint64_t);
    rows->words = spare->words;
    spare->words = NULL;
    spare->capacity = 0;
    rows_reserve(rows, count);
}

size_t rows_intern(Rows *rows, const void *key) {
    rows_prepare_shelves(rows, 1);
    uint64_t hash = rows_hash(rows, key);
    Shelf *shelf = shelf_for(rows, hash);
    rows->budget->used += shelf_reserve(shelf, 1);
    size_t bytes = rows->key * sizeof(uint64_t);
    size_t place = hash & (shelf->slot_count - 1);
    for (; shelf->slots[place]; place = (place + 1) & (shelf->slot_count - 1)) {
        size_t index = (uint32_t)shelf->slots[place] - 1;
        if (shelf->slots[place] >> 32 == hash && memcmp(rows_at(rows, index), key, bytes) == 0)
            return index;
    }
    rows_reserve(rows, 1);
    uint64_t *row = memcpy(rows_at(rows, rows->count), key, bytes);
    memset(row + rows->key, 0, (rows->width - rows->key) * sizeof *row);
    shelf->slots[place] = hash << 32 | ++rows->count;
    shelf->count++;
    return rows->count - 1;
}
