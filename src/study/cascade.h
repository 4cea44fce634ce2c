/* Every way in which one impact can end. */
#ifndef CAROM_STUDY_CASCADE_H
#define CAROM_STUDY_CASCADE_H

#include "study/fork.h"
#include "study/team.h"
#include "study/ways.h"

typedef enum Coverage {
    COVERED_ALL,
    COVERED_PART,  /* the budget ran out, or the pulse stopped; the chances are lower bounds */
    COVERED_SHORT, /* the same, because some ways of an inelastic impact go on and on */
    COVERED_NONE   /* the ways are of no use: a rate could not be given a token, or the engine is
                      needed */
} Coverage;

/* Adds one way for each state in which the impact is over or jammed. If the run has only `left`
 * collisions to go, ways of different lengths below that are kept apart; 0 says it has no such
 * stop. The team must have a pulse. */
Coverage cascade_search(Ways *ways, Fork *fork, size_t left, Team *team);

#endif
