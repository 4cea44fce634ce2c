/* What friction does to a ball in all of its remaining hops on a wall. */
#ifndef CAROM_COLLIDE_RUBBING_H
#define CAROM_COLLIDE_RUBBING_H

#include "collide/state.h"

typedef struct Rubbed {
    Grip grip;
    double sway; /* a bound on how far it changes the velocity */
} Rubbed;

/* For the hops from this meeting on. False unless they are proved to have one Grip. */
bool rubbing_find(Rubbed *out, State *state, const Instant *hop);

#endif
