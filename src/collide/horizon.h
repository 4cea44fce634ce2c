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

/* Adds a ball's contacts with every wall, and with each ball whose lease comes within `margin` of
 * it in the window. */
void horizon_neighbours(Contacts *out, Schedule *schedule, uint32_t ball, const Instant *window,
                        double margin);

/* Whether the filter shows a contact to be open, or parting, all through the window. */
bool horizon_is_clear(const State *state, Contact contact, const Instant *window);

#endif
