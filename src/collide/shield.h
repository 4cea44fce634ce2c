/* Particles at one point are taken as balls so small that their sizes don't show. Where one lies
 * between another and a third object, those two don't touch, as they would not at any radius. */
#ifndef CAROM_COLLIDE_SHIELD_H
#define CAROM_COLLIDE_SHIELD_H

#include "collide/impact.h"

/* Moves such contacts from the members of the open impact to its idle ones. False if the run halts.
 */
bool shield_hide(Impact *impact);

#endif
