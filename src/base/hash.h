/* Hashing that gives the same bits on every platform: tables and seeded draws both use it. */
#ifndef CAROM_BASE_HASH_H
#define CAROM_BASE_HASH_H

#include <stdint.h>

/* Folds `word` into `hash`, with the constants of SplitMix64 (Steele, Lea and Flood; Vigna). */
static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    uint64_t bits = hash + (word + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_string(const char *string) {
    uint64_t hash = 0;
    for (; *string; string++)
        hash = hash_mix(hash, (unsigned char)*string);
    return hash;
}

/* A uniform draw from 0 to count - 1 that depends on `key` alone. Values past the last whole
 * multiple of `count` are drawn again, so no result is favoured. */
static inline uint64_t hash_draw(uint64_t key, uint64_t count) {
    uint64_t end = UINT64_MAX - UINT64_MAX % count;
    for (uint64_t attempt = 0;; attempt++) {
        uint64_t bits = hash_mix(key, attempt);
        if (bits < end)
            return bits % count;
    }
}

#endif
