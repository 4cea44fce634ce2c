/* Finding the walls and pockets near a ball. Edges are not among the pieces that it finds. */
#ifndef CAROM_WORLD_SCENERY_H
#define CAROM_WORLD_SCENERY_H

#include "world/atlas.h"

typedef struct Scenery {
    const carom_world *world;
    Sites everywhere; /* pieces that count as near to everything, and have no other images */
    Indices roaming;  /* pieces that move through a periodic box */
    Atlas *atlas;     /* of the rest, which stand still; NULL if there are none */
    double extent;    /* the longest side of a box round those */
} Scenery;

/* If `gridded`, the pieces that stand still go in the atlas, unless they are only a few. False if
 * one is too far from a periodic box. It must be cleared either way. */
bool scenery_init(Scenery *scenery, const carom_world *world, bool gridded);
void scenery_clear(Scenery *scenery);

/* Adds the pieces, but for those that are everywhere, that may meet a box once the walls have moved
 * for some time in `moved`. False as for atlas_search. */
bool scenery_search(const Scenery *scenery, const Box *box, Approx moved, Sites *found);

#endif
