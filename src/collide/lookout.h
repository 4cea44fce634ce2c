/* The lookout of a gas. It stands in for leases, and has a contact predicted only when its tracks
 * are about to touch.
 *
 * Each ball has an alarm. The invariant is that any contact which may touch before the earliest
 * alarm has been predicted for the present flights. */
#ifndef CAROM_COLLIDE_LOOKOUT_H
#define CAROM_COLLIDE_LOOKOUT_H

#include "collide/predict.h"

typedef struct Lookout Lookout;

/* NULL unless the world is a gas. Every ball must then be followed. */
Lookout *lookout_new(Schedule *schedule);
void lookout_free(Lookout *lookout);

/* The earliest alarm, and the time of the latest that has rung. */
double lookout_alarm(const Lookout *lookout);
double lookout_present(const Lookout *lookout);

/* The next two return false, having predicted nothing, if the lookout can serve no longer. */

/* Deals with the earliest alarm. */
bool lookout_ring(Lookout *lookout);

/* Takes up the new flights of these balls. */
bool lookout_follow(Lookout *lookout, const Indices *balls, Spent spent);

/* Whether a pair is proved to have been so near, when the later of its flights began, that it was
 * predicted or spent then. One that was spent must not be predicted now. */
bool lookout_began_near(const Lookout *lookout, Contact pair);

/* Whether two balls are proved to touch no third, at any time in `when`, which is before the
 * earliest alarm. */
bool lookout_is_lone(const Lookout *lookout, Contact pair, Approx when);

/* Adds the balls that may meet a box at a time in `when`, which is before the earliest alarm, as
 * seen from `ball`. False if the box is too many periods wide. */
bool lookout_search(Lookout *lookout, uint32_t ball, const Box *box, Approx when, Sites *found);

#endif
