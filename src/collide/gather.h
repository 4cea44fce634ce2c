/* Finding an impact: the contacts, connected through balls, that touch at one instant. */
#ifndef CAROM_COLLIDE_GATHER_H
#define CAROM_COLLIDE_GATHER_H

#include "collide/impact.h"

typedef enum Gathering {
    GATHERED,
    GATHER_TOO_CLOSE, /* it may affect an impact that the front could not put in order with it */
    GATHER_HALTED
} Gathering;

/* Finds the contacts that touch at the front's next collision, and opens the impact. If it is too
 * close, `doubt` is the question that stood in the way. */
Gathering gather_impact(Impact *impact, Front *front, const Instant *next, Question *doubt);

#endif
