/* Summing the hops of balls to their limits; see hop.h. */
#ifndef CAROM_COLLIDE_LANDING_H
#define CAROM_COLLIDE_LANDING_H

#include "collide/hop.h"

/* For the front's next collision, which is a ripe hop. SEARCH_FOUND if its ball has landed, along
 * with any others that hop meanwhile, no later than `limit`, which may be NULL. */
Search landing_try(Hops *hops, Front *front, const Instant *next, const Instant *limit,
                   const carom_run_options *options);

#endif
