/* Balls that stay in a row, and the walls that stand across it. Only the picture hangs on this, so
 * it is worked out in doubles. */
#ifndef CAROM_DRAW_PLOT_ROW_H
#define CAROM_DRAW_PLOT_ROW_H

#include <carom/world.h>

#include "base/memory.h"
#include "study/verify/vec.h"

/* Where a wall crosses the row at t = 0, and how fast that moves along it. */
typedef struct Crossbar {
    size_t wall;
    double place, speed;
} Crossbar;

typedef struct BallRow {
    Vec line; /* of length 1. A place is the product of this and a position */
    LIST(Crossbar) bars;
} BallRow;

/* Whether the balls start on one line, and nothing can turn them off it. Clear it either way. */
bool row_find(BallRow *row, const carom_world *world);
void row_clear(BallRow *row);

#endif
