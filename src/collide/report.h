/* Collisions as users see them. */
#ifndef CAROM_COLLIDE_REPORT_H
#define CAROM_COLLIDE_REPORT_H

#include "collide/impact.h"

/* Carries out the impact's step, and passes each of its collisions to on_collision. */
void report_bounce(Impact *impact, const carom_run_options *options);

#endif
