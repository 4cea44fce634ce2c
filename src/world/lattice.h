/* The images of an object in a periodic box. */
#ifndef CAROM_WORLD_LATTICE_H
#define CAROM_WORLD_LATTICE_H

#include "base/space.h"

/* A shift by whole periods, or laps, along each axis. The laps are the digits of a number in a
 * balanced base, so that images add and negate as integers do. 0 is the object itself. */
typedef int64_t Image;

enum { IMAGE_BITS = 59 };

/* No ball or wall may be more laps than this from the box, so that differences have room. */
static inline int64_t image_most_laps(int dimension) {
    return (INT64_C(1) << (IMAGE_BITS / dimension - 3)) - 1;
}

static inline Image image_along(int dimension, int axis, int64_t laps) {
    return laps * (INT64_C(1) << (IMAGE_BITS / dimension * axis));
}

static inline int64_t image_laps(int dimension, Image image, int axis) {
    int64_t base = image_along(dimension, 1, 1);
    int64_t laps = 0;
    for (int k = 0; k <= axis; k++) {
        laps = ((image + base / 2) & (base - 1)) - base / 2;
        image = (image - laps) / base;
    }
    return laps;
}

/* One image of a ball or a piece, by its number. */
typedef struct Site {
    uint32_t item;
    Image image;
} Site;

typedef LIST(Site) Sites;

#endif
