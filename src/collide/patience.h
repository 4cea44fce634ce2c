/* When to give up on collisions that come ever faster. */
#ifndef CAROM_COLLIDE_PATIENCE_H
#define CAROM_COLLIDE_PATIENCE_H

#include "collide/pattern.h"

/* Whether a ball for which time has stopped moving visibly has used up its budget. It has a larger
 * one if its bounces are proved to converge, so that only digits are wanting. */
bool patience_is_spent(const State *state, const Rhythm *rhythm, bool converging);

/* How far a run had come when its clock last gained much. */
typedef struct Race {
    double time, work;
    int64_t collisions;
} Race;

/* Call between impacts. False, with the run halted, if walls have driven the balls ever faster for
 * a whole budget. */
bool patience_watch_race(Race *race, const Impact *latest);

#endif
