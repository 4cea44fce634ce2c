/* What a ball's hops on a flat wall are proved to miss, from closed forms alone. The filter sees
 * such things for itself, unless there are unknowns. */
#ifndef CAROM_COLLIDE_HOP_CLEAR_H
#define CAROM_COLLIDE_HOP_CLEAR_H

#include "collide/state.h"

/* A wall that faces the hop's, and that the present hop does not reach. No later one is higher. */
bool hop_misses_ceiling(State *state, Contact contact, Contact hop);

/* These two need hops that leave the motion along the wall as it is. */

/* A plane that is square to the wall, so that its gap is linear in time. */
bool hop_ignores_wall(const State *state, Contact contact, Contact hop);

/* A round contact whose centres, seen from across the wall, stay out of reach up to a time. */
bool hop_stays_aside(State *state, Contact contact, Contact hop, const Exact *end);

#endif
