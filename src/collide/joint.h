/* The symmetric law: Generalized Reflections (Smith, Kaufman, Vouga, Tamstorf and Grinspun, 2012).
 * All the closing contacts bounce at once, again and again, until none is closing. */
#ifndef CAROM_COLLIDE_JOINT_H
#define CAROM_COLLIDE_JOINT_H

#include "collide/impact.h"

/* Sets the impact's step to all its closing contacts, which may be none, and solves for the basis
 * of those that take an impulse. False if the run halts. */
bool joint_choose(Impact *impact);

/* Sets `step` to all the contacts, and `basis` to those whose impulses would leave none closing
 * with no rebound at all. False if the run halts. */
bool joint_choose_plastic(Impact *impact);

#endif
