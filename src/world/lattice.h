/* The images of an object in a periodic box. */
#ifndef CAROM_WORLD_LATTICE_H
#define CAROM_WORLD_LATTICE_H

#include "base/space.h"

/* A shift by whole periods, or laps, along each axis. The laps are the digits of a number in a
 * balanced base, so that images add and negate as integers do. 0 is the object itself. */
typedef int64_t Image;

enum { IMAGE_BITS = 59 };

static inline int image_digit_bits(int dimension) {
    return dimension == 2 ? IMAGE_BITS / 2 : IMAGE_BITS / 3;
}

/* No ball or wall may be more laps than this from the box, so that differences have room. */
static inline int64_t image_most_laps(int dimension) {
    return (INT64_C(1) << (image_digit_bits(dimension) - 3)) - 1;
}

static inline Image image_along(int dimension, int axis, int64_t laps) {
    return laps * (INT64_C(1) << (image_digit_bits(dimension) * axis));
}

/* With half the base added to each, the digits are ordinary ones. */
static inline int64_t image_laps(int dimension, Image image, int axis) {
    int bits = image_digit_bits(dimension);
    uint64_t half = UINT64_C(1) << (bits - 1);
    uint64_t halves = half + (half << bits) + (dimension == 2 ? 0 : half << 2 * bits);
    return (int64_t)(((uint64_t)image + halves) >> (bits * axis) & (2 * half - 1)) - (int64_t)half;
}

/* One image of a ball or a piece, by its number. */
typedef struct Site {
    uint32_t item;
    Image image;
} Site;

typedef LIST(Site) Sites;

#endif
