/* Periodic boxes. A frame's positions are in the box. A path is not wrapped: it goes on into the
 * box's copies, and is broken at the sides as it is drawn. Without a period these change nothing.
 */
#ifndef CAROM_DRAW_PERIOD_H
#define CAROM_DRAW_PERIOD_H

#include "draw/scene.h"

/* The image of a point that is in the box. */
Vec period_wrap(const Scene *scene, Vec point);

enum { MOST_IMAGES = 27 };

/* The shifts by one period or none that leave some of a box in the periodic one. Zero is always
 * among them. Returns how many there are. */
size_t period_shifts(Vec shifts[MOST_IMAGES], const Scene *scene, const Box *box);

#endif
