/* The durable state of a run in plain floats. Another release would round differently from the
 * start, so it goes on from these flights instead, with predictions of its own. */
#ifndef CAROM_COLLIDE_SNAPSHOT_FLOATS_H
#define CAROM_COLLIDE_SNAPSHOT_FLOATS_H

#include "collide/porter.h"
#include "collide/run.h"

/* Reading needs a new run, that has its count of reversals and of collisions. */
void floats_transfer_durably(carom_run *run, Porter *porter);

#endif
