/* A time for each of some items, and the earliest of them. Unlike a heap it has no branches that
 * depend on the times, and no stale entries. */
#ifndef CAROM_BASE_TOURNAMENT_H
#define CAROM_BASE_TOURNAMENT_H

#include "base/memory.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Node k has the winner of nodes 2*k and 2*k + 1, and item i is node count + i. */
typedef struct Tournament {
    uint64_t *keys;
    uint32_t *items;
    size_t count;
} Tournament;

/* Doubles that are not negative are in the order of their bits. */
static inline uint64_t tournament_key(double time) {
    uint64_t key = 0;
    time = time > 0 ? time : 0;
    memcpy(&key, &time, sizeof key);
    return key;
}

/* Every time starts infinite. */
static inline Tournament tournament_new(size_t count) {
    Tournament tournament = {memory_new(2 * count, sizeof(uint64_t)),
                             memory_new(2 * count, sizeof(uint32_t)), count};
    for (size_t node = 0; node < 2 * count; node++)
        tournament.keys[node] = tournament_key(INFINITY);
    return tournament;
}

static inline void tournament_clear(Tournament *tournament) {
    free(tournament->keys);
    free(tournament->items);
}

static inline void tournament_set(Tournament *tournament, uint32_t item, double time) {
    uint64_t *keys = tournament->keys;
    uint32_t *items = tournament->items;
    uint64_t key = tournament_key(time);
    for (size_t node = tournament->count + item; node > 1; node /= 2) {
        uint64_t rival = keys[node ^ 1];
        uint32_t change = (item ^ items[node ^ 1]) & -(uint32_t)(rival < key);
        keys[node] = key;
        items[node] = item;
        item ^= change;
        key = rival < key ? rival : key;
    }
    keys[1] = key;
    items[1] = item;
}

static inline double tournament_time(const Tournament *tournament) {
    double time = 0;
    memcpy(&time, &tournament->keys[1], sizeof time);
    return time;
}

/* The earliest of the item's part, if all are cut into 2^depth parts. Its turn comes after about
 * that many others. There must be at least that many items. */
static inline uint32_t tournament_coming(const Tournament *tournament, uint32_t item, int depth) {
    uint64_t leaf = tournament->count + item;
    return tournament->items[leaf >> (63 - __builtin_clzll(leaf) - depth)];
}

static inline void tournament_prefetch(const Tournament *tournament, uint32_t item) {
    enum { LEVELS = 4 };
    for (size_t level = 0; level < LEVELS; level++) {
        __builtin_prefetch(&tournament->keys[(tournament->count + item) >> level]);
        __builtin_prefetch(&tournament->items[(tournament->count + item) >> level]);
    }
}

/* For a time that is finite. */
static inline uint32_t tournament_winner(const Tournament *tournament) {
    return tournament->items[1];
}

#endif
