/* The inner sums of enclosures in doubles, side by side in vectors.
 *
 * With operands m +- r on the left and n +- s on the right, a product lies within |m| s + r U of
 * m n, where U = |n| + s. In convolve_lanes, the product whose left operand has order j is rounded
 * at most j + 2 times on its way into the sum. That changes it by less than (j + 3) 2^-53 |m| U,
 * which is covered by adding (j + 3) 2^-53 |m| to r. So the midpoints take one sum of products and
 * the radii two more, whose own roundings and underflows are left to `inflate`. */
#ifndef CAROM_HAMILTON_ROUGH_SUMS_H
#define CAROM_HAMILTON_ROUGH_SUMS_H

#include "hamilton/taylor/real_rough.h"

#include "hamilton/taylor/convolve.h"

/* The sums of m n, of |m| s and of r U. */
enum { MIDPOINTS, RIGHT_RADII, LEFT_RADII, ROUGH_PARTS };

/* For one group of products. */
typedef struct RoughSums {
    Lanes ahead[ROUGH_PARTS];
    Operands *history[ROUGH_PARTS];
} RoughSums;

/* Release them with free. */
static inline RoughSums *rough_sums_new(size_t groups, size_t max_order) {
    size_t length = max_order + 1;
    size_t head = (groups * sizeof(RoughSums) / sizeof(Operands) + 1) * sizeof(Operands);
    RoughSums *sums =
        memory_new_aligned(1, head + groups * ROUGH_PARTS * length * sizeof(Operands));
    Operands *histories = (Operands *)((char *)sums + head);
    for (size_t i = 0; i < groups * ROUGH_PARTS; i++)
        sums[i / ROUGH_PARTS].history[i % ROUGH_PARTS] = histories + i * length;
    return sums;
}

/* Takes in the group's operands of order j. */
HOT void rough_sums_record(RoughSums *sums, const Real *left, const Real *right, size_t j) {
    typedef int64_t Bits __attribute__((vector_size(sizeof(Lanes))));
    const Lanes *a = (const Lanes *)left;
    const Lanes *b = (const Lanes *)right;
    Lanes m = SHUFFLE(a[0], a[1], 0, 4, 2, 6);
    Lanes r = SHUFFLE(a[0], a[1], 1, 5, 3, 7);
    Lanes n = SHUFFLE(b[0], b[1], 0, 4, 2, 6);
    Lanes s = SHUFFLE(b[0], b[1], 1, 5, 3, 7);
    Lanes size = (Lanes)((Bits)m & INT64_MAX);
    sums->history[MIDPOINTS][j] = (Operands){m, n};
    sums->history[RIGHT_RADII][j] = (Operands){size, s};
    /* An underflow here would be magnified by U, so it is made good at once. */
    sums->history[LEFT_RADII][j] = (Operands){r + size * ((double)(j + 3) * ROUNDING) + UNDERFLOWS,
                                              (Lanes)((Bits)n & INT64_MAX) + s};
}

/* The sums of order k > 1. An odd order must follow the one before it. */
HOT void rough_sums_find(Real *out, RoughSums *sums, size_t k) {
    Lanes parts[ROUGH_PARTS];
    for (size_t i = 0; i < ROUGH_PARTS; i++)
        convolve_lanes(&parts[i], &sums->ahead[i], sums->history[i], k);
    /* Four roundings in the operands, fewer than k + 2 in a sum, and one here. */
    Lanes radii = INFLATE(parts[RIGHT_RADII] + parts[LEFT_RADII], (slong)k + 7);
    ((Lanes *)out)[0] = SHUFFLE(parts[MIDPOINTS], radii, 0, 4, 2, 6);
    ((Lanes *)out)[1] = SHUFFLE(parts[MIDPOINTS], radii, 1, 5, 3, 7);
}

#endif
