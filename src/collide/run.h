/* The inside of a run, for the studies that steer one. */
#ifndef CAROM_COLLIDE_RUN_H
#define CAROM_COLLIDE_RUN_H

#include "base/archive.h"
#include "collide/engine.h"
#include "collide/stops.h"

/* What snapshot.c has for a run. */
typedef struct Keeper {
    void (*hook)(void *context);
    void *context;
    Packer earlier;        /* a snapshot from before the stop could matter, or nothing */
    Milestone earlier_for; /* the goal that it was taken near */
    bool grafted;          /* its floats go on from another release's, and can't be made again */
} Keeper;

struct carom_run {
    Engine engine;
    Stops stops;
    Exact paused_at;      /* the last stop or sample that was reached */
    int64_t paused_after; /* the changes before it; the clock stands there until there are more */
    Keeper keeper;
};

Engine *run_engine(carom_run *run);
const Stops *run_stops(const carom_run *run);

/* The time whose state the run shows. */
Instant run_clock(const carom_run *run);

#endif
