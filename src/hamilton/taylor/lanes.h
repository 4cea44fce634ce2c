/* Doubles side by side, for vector instructions that are chosen at run time.
 *
 * Each lane takes the same IEEE operations in the same order, however wide the processor's vectors
 * are, and products never fuse with sums. So the choice does not change any result. */
#ifndef CAROM_HAMILTON_LANES_H
#define CAROM_HAMILTON_LANES_H

#include "hamilton/taylor/tape.h"

#include <string.h>

typedef double Lanes __attribute__((vector_size(PRODUCT_LANES * sizeof(double)),
                                    aligned(sizeof(double)), may_alias));

/* A function marked WIDE may be called only if has_wide_lanes(). Other processors use the vectors
 * that all of their kind have, such as SSE2 and NEON. */
#if defined(__x86_64__)
#define WIDE __attribute__((target("avx2")))
#define has_wide_lanes() __builtin_cpu_supports("avx2")
#else
#define WIDE
#define has_wide_lanes() false
#endif

/* Before a loop of a few rounds, whose vectors can then stay in registers. With sanitizers they
 * can't, and compiling would take a minute. */
#if defined(__SANITIZE_ADDRESS__)
#define UNROLL
#define UNROLLS false
#else
#define UNROLL _Pragma("GCC unroll 10")
#define UNROLLS true
#endif

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, i, j, k, l) \
    __builtin_shuffle(a, b, (int64_t __attribute__((vector_size(sizeof(Lanes))))){i, j, k, l})
#endif

/* Zeroed bytes that start on a cache line, so that no vector straddles two. Release with free. */
static inline void *lanes_new(size_t bytes) {
    enum { LINE = 64 };
    size_t whole = (bytes / LINE + 1) * LINE;
    void *block = aligned_alloc(LINE, whole);
    if (!block)
        abort();
    return memset(block, 0, whole);
}

/* The coefficients of one order, for a group of products. */
typedef struct Operands {
    Lanes left;
    Lanes right;
} Operands;

/* The inner sums of order k > 1, from a group's operands by order. Reading them is most of the
 * cost, so an even order also leaves in `ahead` all of the next one's sums that it can.
 * rough_sums.h counts the roundings of this order of operations. */
HOT void convolve_lanes(Lanes *sums, Lanes *ahead, const Operands *history, size_t k) {
    if (k % 2 == 1) {
        const Operands *last = history + k - 1;
        *sums = *ahead + (last->left * history[1].right + history[1].left * last->right);
        return;
    }
    /* From the middle outwards, so that only the last terms wait for the previous order. */
    const Operands *low = history + k / 2;
    Lanes left = low->left;
    Lanes right = low->right;
    Lanes total = left * right;
    Lanes next = {0};
    for (const Operands *high = low + 1; --low > history; high++) {
        next += high->left * right + left * high->right;
        left = low->left;
        right = low->right;
        total += high->left * right + left * high->right;
    }
    *sums = total;
    *ahead = next;
}

/* Sets each weighted product's lane to 1. */
static inline void mark_weighted(Lanes *weighted, const Sweep *sweep) {
    for (size_t p = sweep->plain_count; p < sweep->used_count; p++)
        weighted[p / PRODUCT_LANES][p % PRODUCT_LANES] = 1;
}

/* Multiplies the lanes that are marked by `factor`. */
HOT void scale_weighted(Lanes *x, const Lanes *weighted, double factor) {
    *x *= *weighted * factor + (1 - *weighted);
}

#endif
