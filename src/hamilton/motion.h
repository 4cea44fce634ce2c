/* The inside of a motion: motion.c moves it, and bookmark.c saves it. */
#ifndef CAROM_HAMILTON_MOTION_H
#define CAROM_HAMILTON_MOTION_H

#include "hamilton/engine.h"

/* Which samples the caller has had. Times are distances from 0. */
typedef struct Sampled {
    double reached;  /* all those before this */
    double last;     /* and all those before the last that was taken, */
    int64_t repeats; /* with this many that round to that very time */
} Sampled;

struct carom_motion {
    Setup setup;
    Scope scope; /* the system's constants, for times */
    Engine *engine;
    Exact target;              /* of the latest move */
    carom_motion_stats checks; /* what setup_check found */

    Sampled sampled;
    bool resumed;    /* it is as a save left it, and has not moved since */
    int64_t skipped; /* of the repeats, since then */
};

/* Replaces the engine by one at the start. */
void motion_start_afresh(carom_motion *motion, int direction);

/* A time to about double precision. Equal forms give equal doubles. */
double motion_estimate(const Exact *x);

/* bookmark.c */

/* Whether a sample at this time was taken, or passed, before the save. */
bool motion_had_sample(carom_motion *motion, const Exact *time);
void motion_note_sample(carom_motion *motion, const Exact *time);

/* Readies a resumed motion for its first move. */
void motion_wake(carom_motion *motion, const Exact *time, int direction);

#endif
