/* What the proofs of limits share: each must show that nothing else happens before a time. */
#ifndef CAROM_COLLIDE_HORIZON_H
#define CAROM_COLLIDE_HORIZON_H

#include "collide/schedule.h"

/* SEARCH_FOUND if `first` is no later than `second`. */
Search horizon_precedes(State *state, const Instant *first, const Instant *second);

/* Every time from now to the horizon. Only the filter can be asked about it. */
Instant horizon_window(const State *state, double horizon);

/* No two places of a ball's centre in the window differ by more in any coordinate. */
double horizon_span(const State *state, uint32_t ball, const Instant *window);

/* Adds a ball's contacts with each wall, and each ball's lease, that may come within `margin` of it
 * in the window. For the walls that hold it, it adds their edges. False if the run halts. */
bool horizon_neighbours(Contacts *out, Schedule *schedule, uint32_t ball, const Instant *window,
                        double margin);

/* Adds those that a wall has. */
void horizon_add_edges(Contacts *out, const carom_world *world, Contact face);

/* Whether the filter shows that a contact does not touch, all through the window. */
bool horizon_is_open(const State *state, Contact contact, const Instant *window);

/* Whether it is open, or else parting. */
bool horizon_is_clear(const State *state, Contact contact, const Instant *window);

#endif
