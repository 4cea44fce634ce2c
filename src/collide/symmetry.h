/* Symmetry. If an isometry maps the base to itself, each ball's flight stays the image of its
 * partner's for as long as their impacts are images of each other.
 *
 * Suppose that the flights of a set of balls are mapped to those of their partners, and that the
 * next impact of each set has just that set's balls. The image of either impact is a collision that
 * the other set has, so neither is earlier: they are simultaneous, and their contacts are images.
 * If the law made no choice that matters in either, their results are images too. */
#ifndef CAROM_COLLIDE_SYMMETRY_H
#define CAROM_COLLIDE_SYMMETRY_H

#include "collide/history.h"

typedef struct Symmetry Symmetry;

/* With no base, it has no maps. */
Symmetry *symmetry_new(const carom_world *world, const Flight *base);
void symmetry_free(Symmetry *symmetry);

/* Reads the history up to its end, where no impact is open. `times` are those of the reversals. */
void symmetry_follow(Symmetry *symmetry, const History *history, const Exact *times);

/* Whether `other` is proved to be the image of `meeting`, and so to touch when it does. */
bool symmetry_proves_touch(const Symmetry *symmetry, Contact meeting, Contact other);

/* Sets the coordinates that a ball must have as its own image, and leaves the rest. */
void symmetry_pin(Flight *out, const Symmetry *symmetry, uint32_t ball);

#endif
