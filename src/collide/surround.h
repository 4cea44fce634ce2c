/* The walls round a ball: which are near, which are one and the same, and which it is spared by the
 * walls that hold it. */
#ifndef CAROM_COLLIDE_SURROUND_H
#define CAROM_COLLIDE_SURROUND_H

#include "collide/state.h"

/* Adds, in order, the ball's possible contacts with the walls and pockets that may be within
 * `margin` of it at a time in `when`. False if the run halts. */
bool surround_find(Contacts *out, State *state, uint32_t ball, Approx when, double margin);

/* Halts the run, because a ball is too far from a periodic box. Returns false. */
bool surround_halt_far(State *state, uint32_t ball);

/* How two contacts with walls are related. They need not have the same ball. */
typedef enum Kinship {
    KIN_NONE,
    KIN_TWINS,  /* they are with one side of one carrier */
    KIN_OPPOSED /* with its two sides */
} Kinship;

Kinship surround_kinship(const State *state, Contact a, Contact b);

/* What it means for a contact that its ball slides along a flat wall. */
typedef enum Cover {
    COVER_NONE,
    COVER_TWIN,   /* the contact is with that side of that carrier */
    COVER_HIDDEN, /* the ball is in front of all of the piece, even if it hops */
    COVER_TANGENT /* the ball meets the piece only by rolling into it, at a gate */
} Cover;

/* Sets `gate` to the contact at which that would be, or else its `other` to 0. */
Cover surround_cover_by(Contact *gate, const State *state, Contact held, Contact contact);

/* The same for whichever walls hold the ball. */
Cover surround_cover(Contact *gate, const State *state, Contact contact);

/* Whether a wall is, or is a twin of, one that holds the ball. */
bool surround_holds(const State *state, Contact contact);

/* Whether two balls have the same radius, and are on the same side of the carrier that holds one.
 */
bool surround_are_abreast(const State *state, Contact pair, Contact held);

/* Whether the contact is with the far side of a wall that its particle's flight began on. */
bool surround_is_past_brink(const State *state, Contact contact);

/* Where a ball is along a wall at an instant; never ALONG_AN_END. False if the run halts. */
bool surround_along(Along *along, State *state, Contact contact, const Instant *at);

/* The same, and whether it is then within or moving in (positive), beyond or moving out (negative),
 * or stays at an end. */
bool surround_heading(Sign *heading, Along *along, State *state, Contact contact,
                      const Instant *at);

#endif
