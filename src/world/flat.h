/* Lines and planes through given points. */
#ifndef CAROM_WORLD_FLAT_H
#define CAROM_WORLD_FLAT_H

#include "number/real_exact.h"
#include "world/world.h"

/* The world's own field, as an arithmetic, so that it learns of the roots that walls have. The
 * field is not to be used until it is given back. */
Arith *world_lend_field(carom_world *world);
void world_take_field(carom_world *world, Arith *A);

/* Sets a unit normal and an offset, as a Wall has them, from as many points as there are
 * dimensions. Returns what is wrong with the points, or NULL. */
const char *flat_through(Exact *unit, Exact *offset, Arith *A, const Exact *points, int dimension);

#endif
