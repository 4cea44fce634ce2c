/* Stances. A ball that touches walls with a rate of zero, and does not fall away from them, is held
 * by them: it slides along them, with what is left of gravity, until something strikes it. */
#ifndef CAROM_COLLIDE_STANCE_H
#define CAROM_COLLIDE_STANCE_H

#include "collide/contact.h"

typedef struct Stance {
    uint32_t number; /* its place in the table; 0 is free flight */
    uint32_t fall;   /* the same for two stances just if their accelerations are */
    bool accelerates;
    Contacts walls; /* the flat ones that hold the ball, in order, with 0 in place of the ball */
    Exact along[MAX_DIMENSION][MAX_DIMENSION]; /* the projection on what is along all of them */
    Exact acceleration[MAX_DIMENSION];         /* that of gravity */
    /* For each flat piece: the sign of normal.acceleration. Those with one `fall` share it. */
    Sign *pulls;
} Stance;

/* Those that a run has met. Each stays at its address. */
typedef struct Stances {
    const carom_world *world;
    LIST(Stance *) all;
    const Stance *aloft; /* that of paddles, if there are any */
} Stances;

/* False if gravity's direction against some wall can't be proved. Free flight is there either way.
 */
bool stances_init(Stances *stances, const carom_world *world);
void stances_clear(Stances *stances);

/* The stance that just these flat walls hold. One that can't be proved is added all the same, gives
 * NULL, and ends the run. */
const Stance *stances_held_by(Stances *stances, const Contact *walls, size_t count);

/* The stance of a ball that has these contacts with flat walls, in order, with a rate of zero. NULL
 * if it can't be proved. */
const Stance *stances_find(Stances *stances, const Contacts *walls);

/* A ball's contact with one of the walls that hold it. */
static inline Contact stance_wall(const Stance *stance, uint32_t ball, size_t index) {
    return (Contact){ball, stance->walls.items[index].other, stance->walls.items[index].image};
}

/* Whether it has just this piece. */
static inline bool stance_holds(const Stance *stance, Contact contact) {
    for (size_t i = 0; i < stance->walls.count; i++)
        if (contact_compare(stance_wall(stance, contact.ball, i), contact) == 0)
            return true;
    return false;
}

/* For a flat wall: negative if the acceleration draws the ball towards it, and positive if away. */
static inline Sign stance_pull(const Stance *stance, const carom_world *world, Contact contact) {
    Sign pull = stance->pulls[contact.other - world->ball_count];
    return contact_is_behind(world, contact) ? (Sign)-pull : pull;
}

/* Whether two flat walls are proved to be at right angles. */
bool walls_are_square(const carom_world *world, Contact a, Contact b);

#endif
