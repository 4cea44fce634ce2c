/* The walls that one ball touches at a seam, where a piece ends. There the ball's place is known in
 * closed form, however deep its past, and so is all that it touches of the walls that move together
 * with that piece. */
#ifndef CAROM_COLLIDE_SEAM_H
#define CAROM_COLLIDE_SEAM_H

#include "collide/gatherer.h"

/* The pieces that touch the ball at one point of a seam. */
typedef struct Spot {
    Contact chosen; /* the first that is flat, or else the first */
    Standing standing;
} Spot;

/* The search round one ball. */
typedef struct Scout {
    const Gatherer *gatherer;
    State *state;
    uint32_t ball;
    bool leaving;       /* the meeting is the ball's coming to the end of `face`, which holds it */
    Contact face, edge; /* of the seam, if `face.other` is not 0 */
    Place center;
    LIST(Spot) spots; /* the first is the face's */
    bool smooth;      /* some piece there goes on past the face's end */
} Scout;

void scout_clear(Scout *scout);

static inline bool scout_is_of_particle(const Scout *scout) {
    return world_is_particle(scout->state->world, scout->ball);
}

/* Notes that the ball touches a face at this edge of it. */
void seam_note(Scout *scout, Contact face, Contact edge);

/* Adds a piece that moves with that face to the spots, or to the impact's seams, if it touches. */
Gathering seam_visit(Scout *scout, Contact contact);

/* For a ball that is leaving: a piece that goes on from the face. */
void seam_offer_onward(const Scout *scout, Contact contact);

/* For a particle: halts the run as singular. The two are the same at a free end. */
Gathering seam_halt_at_corner(const Scout *scout, Contact first, Contact second);

#endif
