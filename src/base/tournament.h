/* A time for each of some items, and the earliest of them. Unlike a heap it has no branches that
 * depend on the times, and no stale entries. */
#ifndef CAROM_BASE_TOURNAMENT_H
#define CAROM_BASE_TOURNAMENT_H

#include "base/memory.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* Doubles that are not negative are in the order of their bits. */
typedef struct Entrant {
    uint64_t time;
    uint64_t item;
} Entrant;

/* Node k has the winner of nodes 2*k and 2*k + 1, and item i is node count + i. */
typedef struct Tournament {
    Entrant *nodes;
    size_t count;
} Tournament;

static inline uint64_t tournament_key(double time) {
    uint64_t key = 0;
    time = time > 0 ? time : 0;
    memcpy(&key, &time, sizeof key);
    return key;
}

/* Every time starts infinite. Release it with free(nodes). */
static inline Tournament tournament_new(size_t count) {
    Tournament tournament = {memory_new(2 * count, sizeof(Entrant)), count};
    for (size_t node = 0; node < 2 * count; node++)
        tournament.nodes[node].time = tournament_key(INFINITY);
    return tournament;
}

static inline void tournament_set(Tournament *tournament, uint32_t item, double time) {
    Entrant *nodes = tournament->nodes;
    uint64_t key = tournament_key(time);
    uint64_t winner = item;
    size_t node = tournament->count + item;
    for (; node > 1; node /= 2) {
        nodes[node] = (Entrant){key, winner};
        Entrant rival = nodes[node ^ 1];
        uint64_t beaten = -(uint64_t)(rival.time < key);
        winner ^= (winner ^ rival.item) & beaten;
        key = rival.time < key ? rival.time : key;
    }
    nodes[1] = (Entrant){key, winner};
}

static inline double tournament_time(const Tournament *tournament) {
    double time = 0;
    memcpy(&time, &tournament->nodes[1].time, sizeof time);
    return time;
}

/* For a time that is finite. */
static inline uint32_t tournament_winner(const Tournament *tournament) {
    return (uint32_t)tournament->nodes[1].item;
}

#endif
