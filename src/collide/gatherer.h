/* What gather.c shares with gather_walls.c. */
#ifndef CAROM_COLLIDE_GATHERER_H
#define CAROM_COLLIDE_GATHERER_H

#include "collide/gather.h"

typedef struct Gatherer {
    Impact *impact;
    Front *front;
    const Instant *at;
    double slack; /* the margin of stands_clear, from the filter's bounds; 0 if not blurred */
    Question *doubt;
} Gatherer;

/* Finds whether a contact's gap is zero. One with two sides is not looked at beyond its edges. */
Gathering gather_gap(bool *touches, const Gatherer *gatherer, Contact contact);

Gathering gather_enlist(const Gatherer *gatherer, Contact contact);

/* Enlists the walls that a ball touches, one for each point of contact. */
Gathering gather_walls(const Gatherer *gatherer, uint32_t ball);

/* Halts the run as singular, at the meeting. */
Gathering gather_halt_singular(const Gatherer *gatherer, const char *cause);

#endif
