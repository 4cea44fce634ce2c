/* The precision of a state's enclosures: how it is planned, and raised by replaying the history.
 * The rest of its interface is state_refine. */
#ifndef CAROM_COLLIDE_PRECISION_H
#define CAROM_COLLIDE_PRECISION_H

#include "collide/state.h"

/* Makes the first enclosures, of the base, for a run that prints this many digits. */
void precision_start(State *state, int digits);

/* Call before each impact. An inelastic world cools, and now and then its accuracy is measured
 * afresh against the speeds that it has left. */
void precision_follow_cooling(State *state);

/* The enclosures, and the plan for them. Reading keeps the run's own digits, and needs the rest of
 * the state first. */
void precision_transfer(State *state, Porter *porter);

#endif
