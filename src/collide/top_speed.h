/* A bound on every speed, for the proof that separate impacts can't affect each other. */
#ifndef CAROM_COLLIDE_TOP_SPEED_H
#define CAROM_COLLIDE_TOP_SPEED_H

#include "collide/impact.h"

/* Sets the impact's bounds on speed. Nothing may have happened yet. */
void top_speed_start(Impact *impact);

/* Call after each impact. Where walls or paddles do work, the bound is a guess that is checked
 * here, and raised in good time. False, with the run halted, if it fails while a proof rests on it.
 */
bool top_speed_follow(Impact *impact, const Front *front);

#endif
