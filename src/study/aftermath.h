/* What follows a way through a fork, worked out with no run: the balls' new flights, and a proof
 * that the run's stop comes before any further collision. */
#ifndef CAROM_STUDY_AFTERMATH_H
#define CAROM_STUDY_AFTERMATH_H

#include "collide/run.h"
#include "study/fork.h"
#include "study/lookout.h"

typedef struct Aftermath {
    const Fork *fork;
    Flight *flights; /* at the fork */
    Exact time;
    size_t left; /* the collisions that the run may still make, or 0 if they are not counted */
    bool timed;  /* whether the run stops at a time, up to which `lookout` watches */
    Lookout lookout;
    Approx now;
    Approx *kicks;
    Approx *before; /* the coordinates at the fork */
} Aftermath;

/* What one thread works out, for one way after another. It must stay at its address. */
typedef struct Sequel {
    const Aftermath *aftermath;
    Budget budget;
    Values values; /* a branch of the fork's */
    Indices path;  /* for the caller to fill in */
    Token *rates;
    Token *sums;   /* for each contact, of the rates at which it bounced */
    Approx *after; /* the coordinates of the flights: see portrait.h */
} Sequel;

/* The collisions that a run may still make, at least 1; or 0 if they are not counted. */
size_t collisions_left(carom_run *run);

/* For a run that stands at the fork. False if some flight has no closed form, or is not straight,
 * or if the impact has a passage.
 * It must be cleared either way. */
bool aftermath_init(Aftermath *aftermath, const Fork *fork, carom_run *run);
void aftermath_clear(Aftermath *aftermath);

/* It may be cleared if it is all zero, too. */
void sequel_init(Sequel *sequel, const Aftermath *aftermath);
void sequel_clear(Sequel *sequel);

/* Takes the path to the end of the impact. True if it is proved to be the end of the run too. */
bool sequel_is_final(Sequel *sequel);

/* A ball's flight after that. A coordinate may be lost. */
void sequel_flight(Flight *out, Sequel *sequel, uint32_t ball);

#endif
