#include "study/rows.h"

#include "base/hash.h"

#include <string.h>

void rows_clear(Rows *rows) {
    rows->budget->used -= (rows->capacity * rows->width + rows->slot_count) * sizeof(uint64_t);
    free(rows->words);
    free(rows->slots);
    *rows = rows_empty(rows->key, rows->width - rows->key, rows->budget);
}

static uint32_t hash_of(const uint64_t *key, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = ((hash << 29 | hash >> 35) ^ key[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)hash_mix(hash, 0);
}

/* A slot holds its own hash, so the rows need not be read again. */
static void double_slots(Rows *rows) {
    size_t count = rows->slot_count ? 2 * rows->slot_count : 8;
    uint64_t *slots = memory_new(count, sizeof *slots);
    for (size_t i = 0; i < rows->slot_count; i++) {
        if (!rows->slots[i])
            continue;
        size_t place = rows->slots[i] >> 32 & (count - 1);
        while (slots[place])
            place = (place + 1) & (count - 1);
        slots[place] = rows->slots[i];
    }
    rows->budget->used += (count - rows->slot_count) * sizeof *slots;
    free(rows->slots);
    rows->slots = slots;
    rows->slot_count = count;
}

size_t rows_intern(Rows *rows, const void *key) {
    if (4 * rows->count >= 3 * rows->slot_count)
        double_slots(rows);
    size_t bytes = rows->key * sizeof(uint64_t);
    uint64_t hash = hash_of(key, rows->key);
    size_t place = hash & (rows->slot_count - 1);
    for (; rows->slots[place]; place = (place + 1) & (rows->slot_count - 1)) {
        size_t index = (uint32_t)rows->slots[place] - 1;
        if (rows->slots[place] >> 32 == hash && memcmp(rows_at(rows, index), key, bytes) == 0)
            return index;
    }
    rows->words = budget_grow(rows->budget, rows->words, rows->count, &rows->capacity,
                              rows->width * sizeof(uint64_t));
    uint64_t *row = memcpy(rows_at(rows, rows->count), key, bytes);
    memset(row + rows->key, 0, (rows->width - rows->key) * sizeof *row);
    rows->slots[place] = hash << 32 | ++rows->count;
    return rows->count - 1;
}
