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

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, i, j, k, l) \
    __builtin_shuffle(a, b, (int64_t __attribute__((vector_size(sizeof(Lanes))))){i, j, k, l})
#endif

/* Sets out[i * stride][j] to rows[j][i]. */
HOT void transpose(Lanes *out, size_t stride, const Lanes rows[PRODUCT_LANES]) {
    Lanes even[2] = {SHUFFLE(rows[0], rows[1], 0, 4, 2, 6), SHUFFLE(rows[2], rows[3], 0, 4, 2, 6)};
    Lanes odd[2] = {SHUFFLE(rows[0], rows[1], 1, 5, 3, 7), SHUFFLE(rows[2], rows[3], 1, 5, 3, 7)};
    out[0] = SHUFFLE(even[0], even[1], 0, 1, 4, 5);
    out[stride] = SHUFFLE(odd[0], odd[1], 0, 1, 4, 5);
    out[2 * stride] = SHUFFLE(even[0], even[1], 2, 3, 6, 7);
    out[3 * stride] = SHUFFLE(odd[0], odd[1], 2, 3, 6, 7);
}

/* Zeroed bytes that start on a cache line, so that no vector straddles two. Release with free. */
static inline void *lanes_new(size_t bytes) {
    enum { LINE = 64 };
    size_t whole = (bytes / LINE + 1) * LINE;
    void *block = aligned_alloc(LINE, whole);
    if (!block)
        abort();
    return memset(block, 0, whole);
}

enum { MAX_GROUPS = 5 };

/* The inner sums of order k > 1, for `groups` groups of products. The operands of one order are
 * `stride` groups after those of the order before. */
HOT void convolve_groups(Lanes *sums, const Lanes *left, const Lanes *right, size_t stride,
                         size_t k, size_t groups) {
    /* From the middle outwards, so that only the last terms wait for the previous order. */
    size_t low = (k - 1) / 2 * stride;
    size_t high = k * stride - low;
    Lanes totals[MAX_GROUPS] = {{0}};
    Lanes mirrored[MAX_GROUPS] = {{0}};
    for (size_t g = 0; k % 2 == 0 && g < groups; g++)
        totals[g] = left[low + stride + g] * right[low + stride + g];
    for (; low > 0; low -= stride, high += stride) {
        for (size_t g = 0; g < groups; g++) {
            totals[g] += left[high + g] * right[low + g];
            mirrored[g] += left[low + g] * right[high + g];
        }
    }
    for (size_t g = 0; g < groups; g++)
        sums[g] = totals[g] + mirrored[g];
}

#endif
