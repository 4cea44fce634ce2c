/* The symmetric law with a restitution e below 1, the least among an impact's contacts. The result
 * is e times the elastic one, plus 1 - e times the perfectly inelastic one. */
#ifndef CAROM_COLLIDE_BLEND_H
#define CAROM_COLLIDE_BLEND_H

#include "collide/impact.h"

typedef struct Blend {
    const Member *softest;
    bool plastic;       /* e is 0, and the elastic result is not needed */
    LIST(bool) stopped; /* for each member: whether its inelastic rate is zero */
} Blend;

/* Begins a blend, if the impact that has just been opened needs one. Its elastic steps may follow.
 * False if the run halts. */
bool blend_begin(Blend *blend, Impact *impact);

/* Begins one with e = 0, at any point of an impact and under any law. */
bool blend_begin_plastic(Blend *blend, Impact *impact);

/* Mixes the results. The contacts that were struck are its collisions, and are left in `step`. */
void blend_end(Blend *blend, Impact *impact);

#endif
