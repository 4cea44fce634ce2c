/* Stances. A ball that touches walls with a rate of zero, and does not fall away from them, is held
 * by them: it slides along them, with what is left of gravity, until something strikes it. */
#ifndef CAROM_COLLIDE_STANCE_H
#define CAROM_COLLIDE_STANCE_H

#include "world/world.h"

/* Walls are numbered as objects here, after the balls. */
typedef struct Stance {
    uint32_t number; /* its place in the table; 0 is free flight */
    uint32_t fall;   /* the same for two stances just if their accelerations are */
    Indices walls;   /* that hold the ball, in rising order */
    Exact along[MAX_DIMENSION][MAX_DIMENSION]; /* the projection on what is along all of them */
    Exact acceleration[MAX_DIMENSION];         /* that of gravity */
    Sign *pulls; /* for each wall of the world: the sign of normal.acceleration */
} Stance;

/* Those that a run has met. Each stays at its address. */
typedef struct Stances {
    const carom_world *world;
    LIST(Stance *) all;
} Stances;

/* False if gravity's direction against some wall can't be proved. Free flight is there either way.
 */
bool stances_init(Stances *stances, const carom_world *world);
void stances_clear(Stances *stances);

/* The stance of a ball that touches these walls, in rising order, with a rate of zero. NULL if it
 * can't be proved. */
const Stance *stances_find(Stances *stances, uint32_t ball, const Indices *walls);

static inline bool stance_holds(const Stance *stance, uint32_t wall) {
    for (size_t i = 0; i < stance->walls.count; i++)
        if (stance->walls.items[i] == wall)
            return true;
    return false;
}

/* Negative if the acceleration draws this ball towards the wall, and positive if away. */
static inline Sign stance_pull(const Stance *stance, const carom_world *world, uint32_t ball,
                               uint32_t wall) {
    Sign pull = stance->pulls[wall - world->ball_count];
    return world_is_behind(world, ball, wall - world->ball_count) ? (Sign)-pull : pull;
}

/* Whether two walls are proved to be at right angles. */
bool walls_are_square(const carom_world *world, uint32_t a, uint32_t b);

#endif
