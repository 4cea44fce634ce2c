/* What follows a way through a fork, worked out with no run: the balls' new flights, and a proof
 * that the run's stop comes before any further collision. */
#ifndef CAROM_STUDY_AFTERMATH_H
#define CAROM_STUDY_AFTERMATH_H

#include "collide/run.h"
#include "study/fork.h"
#include "study/lookout.h"

typedef struct Aftermath {
    Fork *fork;
    Flight *flights; /* at the fork */
    Exact time;
    size_t left; /* the collisions that the run may still make, or 0 if they are not counted */
    bool timed;  /* whether the run stops at a time, up to which `lookout` watches */
    Lookout lookout;
    Approx now;
    Approx *kicks;
    Approx *before; /* the coordinates at the fork */

    /* Of the latest way. */
    Token *rates;
    Token *sums;   /* for each contact, of the rates at which it bounced */
    Approx *after; /* the coordinates of the flights: see portrait.h */
} Aftermath;

/* The collisions that a run may still make, at least 1; or 0 if they are not counted. */
size_t collisions_left(carom_run *run);

/* For a run that stands at the fork. False if some flight has no closed form, or is not straight,
 * or if the impact has a passage.
 * It must be cleared either way. */
bool aftermath_init(Aftermath *aftermath, Fork *fork, carom_run *run);
void aftermath_clear(Aftermath *aftermath);

/* Takes a way to the end of the impact. True if it is proved to be the end of the run too. */
bool aftermath_is_final(Aftermath *aftermath, const Indices *path);

/* A ball's flight after that way. A coordinate may be lost. */
void aftermath_flight(Flight *out, Aftermath *aftermath, uint32_t ball);

#endif
