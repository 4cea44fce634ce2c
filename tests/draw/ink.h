/* Where the thin lines of a colour are, in a part of a PNG file. */
#ifndef CAROM_TESTS_DRAW_INK_H
#define CAROM_TESTS_DRAW_INK_H

#include "image.h"

/* A rectangle, from the top left corner. */
typedef struct Patch {
    double left, top, right, bottom;
} Patch;

#define EVERYWHERE ((Patch){0, 0, 1e9, 1e9})

/* The smallest patch round the pixels of `within` that are close to the colour. There must be some.
 */
Patch ink_patch(const char *path, Colour colour, Patch within);

#endif
