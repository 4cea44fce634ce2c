/* Proofs in doubles that balls on straight lines meet nothing for a while. */
#ifndef CAROM_STUDY_LOOKOUT_H
#define CAROM_STUDY_LOOKOUT_H

#include "collide/impact.h"

/* All zero is one that watches nothing. */
typedef struct Lookout {
    const carom_world *world;
    Approx span;
    double speed;  /* no coordinate of a velocity may be larger, for a ball of the impact */
    Indices balls; /* of the impact, if their speeds have to be checked */
    LIST(struct Watch) watches; /* all that such speeds allow to meet */
} Lookout;

/* For an open impact at the time `now`, with no gravity. `coordinates` are those of portrait.h, at
 * that time. False if there is too much to watch. It must be cleared either way. */
bool lookout_init(Lookout *lookout, const Impact *impact, const Approx *coordinates, Approx now,
                  Approx span);
void lookout_clear(Lookout *lookout);

/* Whether nothing is met within the span, if the impact ends with the velocities of `after`, under
 * which none of its contacts is closing. */
bool lookout_is_clear(const Lookout *lookout, const Approx *after);

#endif
