/* The sentry of a gas. It stands in for leases, and has a contact predicted only when its tracks
 * are about to touch.
 *
 * Each ball has an alarm. The invariant is that any contact which may touch before the earliest
 * alarm has been predicted for the present flights. */
#ifndef CAROM_COLLIDE_SENTRY_H
#define CAROM_COLLIDE_SENTRY_H

#include "collide/predict.h"

typedef struct Sentry Sentry;

/* NULL unless the world is a gas. Every ball must then be followed. */
Sentry *sentry_new(Schedule *schedule);
void sentry_free(Sentry *sentry);

/* The earliest alarm, and the time of the latest that has rung. */
double sentry_alarm(const Sentry *sentry);
double sentry_present(const Sentry *sentry);

/* The next two return false, having predicted nothing, if the sentry can serve no longer. */

/* Deals with the earliest alarm. */
bool sentry_ring(Sentry *sentry);

/* Takes up the new flights of these balls. */
bool sentry_follow(Sentry *sentry, const Indices *balls, Spent spent);

/* Whether a pair is proved to have been so near, when the later of its flights began, that it was
 * predicted or spent then. One that was spent must not be predicted now. */
bool sentry_began_near(const Sentry *sentry, Contact pair);

/* Whether two balls are proved to touch no third, at any time in `when`, which is before the
 * earliest alarm. */
bool sentry_is_lone(const Sentry *sentry, Contact pair, Approx when);

/* Adds the balls that may meet a box at a time in `when`, which is before the earliest alarm, as
 * seen from `ball`. False if the box is too many periods wide. */
bool sentry_search(Sentry *sentry, uint32_t ball, const Box *box, Approx when, Sites *found);

/* Reading needs a sentry with the same layout of rooms, which that number stands for. It comes from
 * pow, and so might differ between machines. */
void sentry_transfer(Sentry *sentry, Porter *porter);
double sentry_layout(const Sentry *sentry);

#endif
