/* What an impact leaves behind: which walls hold which balls, and which contacts may collide again.
 */
#ifndef CAROM_COLLIDE_SUPPORT_H
#define CAROM_COLLIDE_SUPPORT_H

#include "collide/impact.h"

/* Gives each ball that starts on walls its stance. False if the run halts. */
bool support_start(State *state);

/* Ends the impact, once no contact is closing, and has the schedule predict afresh. If two of its
 * objects are left pressing on each other, sets `lasting` to them. False if the run halts. */
bool support_close(Impact *impact, Schedule *schedule, Contact *lasting);

/* The stance that a ball has on these walls, which it touches with a rate of zero, and which
 * are sorted here. NULL if the run halts. */
const Stance *support_find(State *state, uint32_t ball, Contacts *walls);

#endif
