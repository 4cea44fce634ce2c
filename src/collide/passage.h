/* Passages: a ball's centre comes to an edge, a gate or a pocket's rim. That opens an impact, whose
 * collisions come first. If one of them turns the ball, the passage is predicted afresh. */
#ifndef CAROM_COLLIDE_PASSAGE_H
#define CAROM_COLLIDE_PASSAGE_H

#include "collide/impact.h"

/* Call once no contact is closing. Carries out the impact's passage, and returns whether it had
 * one. If the ball comes to roll along a hollow, sets `lasting` to that. */
bool passage_close(Impact *impact, Contact *lasting);

#endif
