/* Whether a ball that was moved a little has been taken through a finite wall. */
#ifndef CAROM_STUDY_NUDGE_H
#define CAROM_STUDY_NUDGE_H

#include "world/world.h"

/* Each ball came in a straight line to where it is, by its `dimension` numbers in `shifts`. True if
 * no centre crossed a segment or an arc on the way, or went into a circle or out of one. */
bool nudges_cross_nothing(carom_world *world, const Exact *shifts);

#endif
