/* Local identities. In an impact with several contacts, each deep value gets a stand-in, and the
 * closed forms carry on as polynomials in those for as long as they stay small. What vanishes
 * whatever the stand-ins are is then an exact zero: this is how a ball with a long past stops the
 * middle ball of a resting row dead. */
#ifndef CAROM_COLLIDE_IDENTITY_H
#define CAROM_COLLIDE_IDENTITY_H

#include "collide/state.h"

/* For the open impact. */
void identity_name_time(State *state);

/* For a ball of the open impact. */
void identity_name_ball(State *state, uint32_t ball);

#endif
