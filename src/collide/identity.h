/* Local identities. In an impact with several contacts, each deep value gets a stand-in, and the
 * closed forms carry on as polynomials in those for as long as they stay small. What vanishes
 * whatever the stand-ins are is then an exact zero: this is how a ball with a long past stops the
 * middle ball of a resting row dead. */
#ifndef CAROM_COLLIDE_IDENTITY_H
#define CAROM_COLLIDE_IDENTITY_H

#include "collide/state.h"

/* A point, in forms that may be formal. */
typedef struct Place {
    Exact at[MAX_DIMENSION];
} Place;

void place_clear(Place *place);

/* All of these are about the open impact. */

/* Gives a contact a closed normal if its balls' formal flights are in line. */
void identity_close_normal(State *state, Contact contact, size_t touch);

void identity_name_time(State *state);

/* Gives a lost normal a form whose length is identically 1. Forms grow faster with it than with
 * stand-ins for the bounce's results, so it is for impacts that may send a push back the same way.
 */
void identity_name_normal(State *state, Contact contact, size_t touch);

/* Sets `place` to where the ball is, which no bounce of this impact changes. */
void identity_locate(Place *place, State *state, uint32_t ball);

/* Gives a form to each coordinate of the ball's flight that has none. */
void identity_name_flight(State *state, uint32_t ball, const Place *place);

#endif
