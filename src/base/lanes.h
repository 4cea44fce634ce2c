/* Doubles side by side, for vector instructions that are chosen at run time.
 *
 * Each lane takes the same IEEE operations in the same order, however wide the processor's vectors
 * are, and products never fuse with sums. So the choice does not change any result. */
#ifndef CAROM_BASE_LANES_H
#define CAROM_BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>

enum { LANE_COUNT = 4 };

typedef double Lanes
    __attribute__((vector_size(LANE_COUNT * sizeof(double)), aligned(sizeof(double)), may_alias));

/* What a comparison gives: all ones where it holds. */
typedef int64_t LaneBits __attribute__((vector_size(sizeof(Lanes))));

/* A function marked WIDE may be called only if has_wide_lanes(). Other processors use the vectors
 * that all of their kind have, such as SSE2 and NEON. */
#if defined(__x86_64__)
#define WIDE __attribute__((target("avx2")))
#define has_wide_lanes() __builtin_cpu_supports("avx2")
#else
#define WIDE
#define has_wide_lanes() false
#endif

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, i, j, k, l) __builtin_shuffle(a, b, (LaneBits){i, j, k, l})
#endif

/* Lane j of out[i] becomes lane i of *rows[j]. */
static inline __attribute__((always_inline)) void lanes_transpose(Lanes *out,
                                                                  const Lanes *const *rows) {
    Lanes even[] = {SHUFFLE(*rows[0], *rows[1], 0, 4, 2, 6),
                    SHUFFLE(*rows[2], *rows[3], 0, 4, 2, 6)};
    Lanes odd[] = {SHUFFLE(*rows[0], *rows[1], 1, 5, 3, 7),
                   SHUFFLE(*rows[2], *rows[3], 1, 5, 3, 7)};
    out[0] = SHUFFLE(even[0], even[1], 0, 1, 4, 5);
    out[1] = SHUFFLE(odd[0], odd[1], 0, 1, 4, 5);
    out[2] = SHUFFLE(even[0], even[1], 2, 3, 6, 7);
    out[3] = SHUFFLE(odd[0], odd[1], 2, 3, 6, 7);
}

#endif
