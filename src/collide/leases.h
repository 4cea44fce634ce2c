/* Leases, which serve any world. Each ball holds one: a box that contains it until the lease ends.
 * The invariant is that every contact whose boxes meet has been predicted for the present flights.
 * Planes have no box, and meet all. */
#ifndef CAROM_COLLIDE_LEASES_H
#define CAROM_COLLIDE_LEASES_H

#include "collide/sentry.h"

/* Every ball must then be granted one. */
void leases_init(Schedule *schedule);

/* For balls whose flights have just begun. */
void leases_grant(Schedule *schedule, const Indices *balls, Spent spent);

void leases_renew(Schedule *schedule, const Prediction *lease);

/* Grants every ball a lease, in place of the sentry. If `spent` is not NULL, the latest flights
 * have not been followed yet. */
void leases_take_over(Schedule *schedule, const Spent *spent);

#endif
