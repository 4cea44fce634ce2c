/* A world of balls, with every value exact. */
#ifndef CAROM_WORLD_WORLD_H
#define CAROM_WORLD_WORLD_H

#include <carom/world.h>

#include "formula/scope.h"
#include "world/coefficient.h"
#include "world/piece.h"

/* Balls and pieces are numbered in 27 bits, and each ball has a side of each infinite wall. */
enum { MAX_OBJECTS = 1 << 24, MAX_BALL_WALL_PAIRS = 1 << 28 };

typedef struct Ball {
    char *id;
    int line;
    bool is_paddle; /* its mass is infinite: nothing deflects it, and it does not fall */
    Exact position[MAX_DIMENSION];
    Exact velocity[MAX_DIMENSION];
    Exact *spin;   /* NULL if the file gives none; see ball_spin */
    Exact radius;  /* written as 0 for a particle */
    Exact mass;    /* written as 0 for a paddle, which no total counts */
    Exact inertia; /* as a share of mass*radius^2 */
} Ball;

/* Three numbers. In the plane, only the first counts. */
static inline const Exact *ball_spin(const Ball *ball) {
    static const Exact none[MAX_DIMENSION] = {{{0, 1}, NULL}, {{0, 1}, NULL}, {{0, 1}, NULL}};
    return ball->spin ? ball->spin : none;
}

typedef enum WallShape {
    WALL_PLANE, /* or an infinite line */
    WALL_SEGMENT,
    WALL_POLYGON,
    WALL_CIRCLE, /* or a sphere */
    WALL_ARC,
    WALL_POCKET
} WallShape;

/* A wall or a pocket as the file has it, at t = 0. What its shape has no use for is lost. */
typedef struct Wall {
    char *id;
    int line;
    WallShape shape;
    /* A plane is the points x with normal.x = offset. The normal has length 1, and its first
     * coordinate that is not zero is positive. */
    Exact normal[MAX_DIMENSION];
    Exact offset;
    size_t plane; /* its number among the planes */
    Exact center[MAX_DIMENSION], radius;
    Exact from, to; /* an arc runs counter-clockwise between these angles */
    /* x and y by turns: of the corners, or of an arc's ends as seen from its centre, over its
     * radius. */
    Exact *points;
    size_t point_count;
    Exact velocity[MAX_DIMENSION];
    uint32_t motion; /* the same for two walls just if their velocities are, and 0 at rest */
} Wall;

struct carom_world {
    char *name;
    char *file;
    int dimension;
    size_t ball_count;
    size_t wall_count;
    size_t pocket_count;
    size_t plane_count;
    Ball *balls;
    Wall *walls; /* and after them, the pockets */
    LIST(Piece) pieces;
    bool *behind; /* see world_is_behind */
    carom_law law;
    Exact gravity[MAX_DIMENSION]; /* a coordinate that is zero is written as 0 */
    Exact period[MAX_DIMENSION];  /* written as 0 along an axis that is open */
    Approx rough_period[MAX_DIMENSION];
    Coefficients restitutions, tangentials, frictions;
    Exact energy_kept, speed_kept; /* the second is the root of the first */
    bool is_damped;                /* they are below 1 */
    bool is_elastic;               /* no bounce loses energy, in the frame of what it strikes */
    bool may_stick;                /* some bounce may leave a rate of zero */
    bool is_rough;                 /* some bounce may have a tangential impulse */
    bool has_spin;                 /* it is rough, or a ball starts with a spin */
    bool has_gravity, has_particles, has_paddles, has_edges, is_periodic;
    bool has_moving_walls;
    bool has_unknowns;   /* its values may be symbolic */
    bool is_driven;      /* a wall or a paddle moves, and may do work */
    Exact until;         /* lost if the file has none */
    int64_t events;      /* -1 if the file has none */
    size_t largest_form; /* see world_find_largest_form */
    Scope scope;
    char *doubt; /* an overlap that could be neither proved nor ruled out, or NULL */
};

/* For a wall that is a plane: whether the ball is on the side that its normal points away from. */
static inline bool world_is_behind(const carom_world *world, size_t ball, size_t wall) {
    return world->walls[wall].shape == WALL_PLANE &&
           world->behind[ball * world->plane_count + world->walls[wall].plane];
}

static inline bool world_is_elastic(const carom_world *world) {
    return world->is_elastic;
}

/* Whether a bounce can add to the balls' energy. A rough paddle may spin, and drive what it meets.
 */
static inline bool world_does_work(const carom_world *world) {
    return world->is_driven || (world->is_rough && world->has_paddles);
}

/* Whether its walls are all planes, and it has no pockets. Each is then the piece of its number. */
static inline bool world_has_only_planes(const carom_world *world) {
    return world->pieces.count == world->plane_count;
}

static inline bool world_is_particle(const carom_world *world, size_t object) {
    return object < world->ball_count && exact_is_zero(&world->balls[object].radius);
}

static inline bool world_is_paddle(const carom_world *world, size_t object) {
    return world->has_paddles && object < world->ball_count && world->balls[object].is_paddle;
}

/* How many numbers a spin has. */
static inline int world_spin_axes(const carom_world *world) {
    return world->dimension == 2 ? 1 : 3;
}

/* 1 over a ball's mass. */
void world_mobility(Exact *out, const carom_world *world, size_t ball, Field *field);

/* The size of the largest closed form that the world was given. */
size_t world_find_largest_form(const carom_world *world);

/* Cuts the walls into pieces. */
bool world_cut_walls(carom_world *world, carom_error *error);

/* Finds each ball's side of each wall, and refuses overlaps. It may be called again after balls
 * were moved. */
bool world_check_layout(carom_world *world, carom_error *error);

#endif
