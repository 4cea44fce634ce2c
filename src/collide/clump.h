/* Clumps: particles that are at one point in an impact. Their positions can't say which is on which
 * side, so their order is stored until their next impact. */
#ifndef CAROM_COLLIDE_CLUMP_H
#define CAROM_COLLIDE_CLUMP_H

#include "collide/state.h"

/* Records the clumps of the impact that has just been opened, which has these contacts. */
void clumps_note(State *state, const Touching *touches, size_t count);

/* Whether two particles were at one point in their latest impact, and time runs as it did then. */
bool clump_has_parted(const State *state, Contact pair);

/* For two that have stayed together since: the axis between them, as event_at has it, or 0 if their
 * clump did not lie along one. */
int clump_axis(const State *state, Contact pair);

#endif
