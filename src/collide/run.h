/* The inside of a run, for the studies that steer one. */
#ifndef CAROM_COLLIDE_RUN_H
#define CAROM_COLLIDE_RUN_H

#include "collide/engine.h"
#include "collide/stops.h"

Engine *run_engine(carom_run *run);
const Stops *run_stops(const carom_run *run);

/* The time whose state the run shows. */
Instant run_clock(const carom_run *run);

#endif
