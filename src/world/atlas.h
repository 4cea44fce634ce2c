/* A grid of boxes in a world that may be periodic. Boxes are given and kept unwrapped. */
#ifndef CAROM_WORLD_ATLAS_H
#define CAROM_WORLD_ATLAS_H

#include "world/lattice.h"
#include "world/world.h"

typedef struct Atlas Atlas;

Atlas *atlas_new(const carom_world *world, size_t count);
void atlas_free(Atlas *atlas);

/* The next three return false for a box that is too many laps away or too many periods wide. */

/* Gives an item its box, in place of any that it had. */
bool atlas_place(Atlas *atlas, uint32_t item, const Box *box);

/* Adds every image of a placed item whose box meets this one, and perhaps some that nearly do. */
bool atlas_search(Atlas *atlas, const Box *box, Sites *found);

/* The same for one item with the box `own`, which needs no atlas. */
bool images_meeting(const carom_world *world, uint32_t item, const Box *own, const Box *box,
                    Sites *found);

const Box *atlas_box(const Atlas *atlas, uint32_t item);

/* Whether the box of that image is proved to meet this one. */
bool atlas_surely_meets(const Atlas *atlas, Site site, const Box *box);

/* As grid_transfer. */
void atlas_transfer(Atlas *atlas, size_t count, struct Transfer *transfer);

#endif
