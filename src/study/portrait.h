/* The end of a run, in the forms that can prove it equal to or different from another.
 *
 * Two runs have the same outcome if every ball has the same flight. Its coordinates are,
 * for each ball, the position and then the velocity that the flight has at time 0; its spin, in a
 * world that has any; and in one with pockets, the time at which one took it, or -1. The position
 * and velocity are then those of that time. Positions count only up to whole periods. */
#ifndef CAROM_STUDY_PORTRAIT_H
#define CAROM_STUDY_PORTRAIT_H

#include "number/cone.h"
#include "study/branch.h"

typedef enum Effort { EFFORT_USUAL, EFFORT_UTMOST } Effort;

typedef struct Portrait {
    size_t balls, count;
    Name *names;
    Exact *forms;       /* lost where there is none */
    arb_ptr enclosures; /* NULL if it was made from flights */
} Portrait;

void portrait_of_branch(Portrait *portrait, Branch *branch, Namer *namer, Effort effort);
/* Runs the course, and portrays its end. */
void portrait_of_course(Portrait *portrait, const Course *course, Namer *namer, Effort effort);
/* Of straight flights. */
void portrait_of_flights(Portrait *portrait, const Flight *flights, Namer *namer);
void portrait_clear(Portrait *portrait);

/* Whether the outcomes are equal, for two portraits with names from this namer. */
Verdict portraits_agree(const Portrait *a, const Portrait *b, Namer *namer);

/* How many coordinates each ball has. */
static inline size_t coordinate_width(const carom_world *world) {
    return 2 * (size_t)world->dimension + (world->has_spin ? (size_t)world_spin_axes(world) : 0) +
           (world->pocket_count > 0);
}

static inline size_t coordinate_count(const carom_world *world) {
    return coordinate_width(world) * world->ball_count;
}

void coordinates_of_state(Approx *coordinates, State *state);
/* The same for another time than 0. */
void coordinates_at(Approx *coordinates, State *state, const Instant *time);

/* A fixed combination of the coordinates, with its error bound. Outcomes whose fingerprints don't
 * overlap are proved different. Nothing follows if they do. It is always finite. */
Approx fingerprint_of(const Approx *coordinates, const carom_world *world);

#endif
