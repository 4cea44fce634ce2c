/* Boxes in space, and a grid that finds the boxes that meet a given one. */
#ifndef CAROM_BASE_SPACE_H
#define CAROM_BASE_SPACE_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DIMENSION = 3 };

/* Closed on every side. Its ends may be infinite, but not NaN; unused axes are 0. */
typedef struct Box {
    double low[MAX_DIMENSION];
    double high[MAX_DIMENSION];
} Box;

static inline bool boxes_meet(const Box *a, const Box *b) {
    bool meet = true;
    for (int k = 0; k < MAX_DIMENSION; k++)
        meet &= (a->low[k] <= b->high[k]) & (b->low[k] <= a->high[k]);
    return meet;
}

typedef LIST(uint32_t) Indices;

void indices_sort(Indices *indices);

/* A hashed grid with one level for each power of two. A box is filed under the cell of its low
 * corner, on the level whose cells are just larger than it, so neither the extent of the world nor
 * a spread of sizes matters. */
typedef struct Grid Grid;

/* A grid for the items 0 to count - 1, none of which is placed yet. */
Grid *grid_new(size_t count, int dimension);
void grid_free(Grid *grid);

/* Gives an item its box, in place of any that it had. */
void grid_place(Grid *grid, uint32_t item, const Box *box);
const Box *grid_box(const Grid *grid, uint32_t item);

/* Sets `found` to every placed item whose box meets this one, each once. */
void grid_search(Grid *grid, const Box *box, Indices *found);

struct Transfer;

void box_transfer(Box *box, int dimension, struct Transfer *transfer);

/* Of a grid for `count` items. Reading needs a new one. Searches then list the same items in the
 * same order. */
void grid_transfer(Grid *grid, size_t count, struct Transfer *transfer);

#endif
