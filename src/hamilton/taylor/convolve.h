/* The sums of products in a Taylor sweep, several products at a time. */
#ifndef CAROM_HAMILTON_CONVOLVE_H
#define CAROM_HAMILTON_CONVOLVE_H

#include "base/lanes.h"
#include "hamilton/taylor/tape.h"

#include <string.h>

_Static_assert((int)PRODUCT_LANES == (int)LANE_COUNT, "a group of products fills one vector");

/* Before a loop of a few rounds, whose vectors can then stay in registers. With sanitizers they
 * can't, and compiling would take a minute. */
#if defined(__SANITIZE_ADDRESS__)
#define UNROLL
#define UNROLLS false
#else
#define UNROLL _Pragma("GCC unroll 10")
#define UNROLLS true
#endif

/* The coefficients of one order, for a group of products. */
typedef struct Operands {
    Lanes left;
    Lanes right;
} Operands;

/* The inner sums of order k > 1, from a group's operands by order. Reading them is most of the
 * cost, so an even order also leaves in `ahead` all of the next one's sums that it can.
 * rough_sums.h counts the roundings of this order of operations. `last` is those of order k - 1,
 * which a caller may still have in registers. */
HOT void convolve_after(Lanes *sums, Lanes *ahead, const Operands *history, const Operands *last,
                        size_t k) {
    if (k == 2) {
        *sums = last->left * last->right;
        *ahead = (Lanes){0};
        return;
    }
    Lanes total = *ahead;
    if (k % 2 == 0) {
        /* From the middle outwards, so that only the last terms wait for the previous order. */
        const Operands *low = history + k / 2;
        Lanes left = low->left;
        Lanes right = low->right;
        Lanes next = {0};
        total = left * right;
        for (const Operands *high = low + 1; --low > history + 1; high++) {
            next += high->left * right + left * high->right;
            left = low->left;
            right = low->right;
            total += high->left * right + left * high->right;
        }
        *ahead = next + (last->left * right + left * last->right);
    }
    *sums = total + (last->left * history[1].right + history[1].left * last->right);
}

HOT void convolve_lanes(Lanes *sums, Lanes *ahead, const Operands *history, size_t k) {
    convolve_after(sums, ahead, history, history + k - 1, k);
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
