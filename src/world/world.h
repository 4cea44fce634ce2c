/* A world of balls, with every value exact. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include <carom/world.h>

#include "base/space.h"
#include "formula/scope.h"
#include "world/restitution.h"

/* Objects are numbered in 28 bits, and each ball has a side of each wall. */
enum { MAX_OBJECTS = 1 << 24, MAX_BALL_WALL_PAIRS = 1 << 28 };

typedef struct Ball {
    char *id;
    int line;
    Exact position[MAX_DIMENSION];
    Exact velocity[MAX_DIMENSION];
    Exact radius; /* written as 0 for a particle */
    Exact mass;
} Ball;

/* The points x with normal.x = offset. The normal has length 1. */
typedef struct Wall {
    char *id;
    int line;
    Exact normal[MAX_DIMENSION];
    Exact offset;
} Wall;

struct carom_world {
    char *name;
    char *file;
    int dimension;
    size_t ball_count;
    size_t wall_count;
    Ball *balls;
    Wall *walls;
    bool *behind; /* see world_is_behind */
    carom_law law;
    Exact gravity[MAX_DIMENSION]; /* a coordinate that is zero is written as 0 */
    bool has_gravity;
    Restitutions restitutions;
    Exact energy_kept, speed_kept; /* the second is the root of the first */
    bool may_stick;                /* some bounce may leave a rate of zero */
    bool has_particles;
    bool is_damped; /* they are below 1 */
    Exact until;    /* lost if the file has none */
    int64_t events; /* -1 if the file has none */
    Scope scope;
    char *doubt; /* an overlap that could be neither proved nor ruled out, or NULL */
};

/* Whether the ball is on the side of the wall that its normal points away from. */
static inline bool world_is_behind(const carom_world *world, size_t ball, size_t wall) {
    return world->behind[ball * world->wall_count + wall];
}

/* Whether every bounce keeps all of the energy. */
static inline bool world_is_elastic(const carom_world *world) {
    return !world->is_damped && restitutions_are_elastic(&world->restitutions);
}

static inline bool world_is_particle(const carom_world *world, size_t object) {
    return object < world->ball_count && exact_is_zero(&world->balls[object].radius);
}

/* The size of the largest closed form that the world was given. */
size_t world_largest_form(const carom_world *world);

/* Finds each ball's side of each wall, and refuses overlaps. */
bool world_check_layout(carom_world *world, carom_error *error);

#endif
