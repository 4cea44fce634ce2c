/* A world in floats: the middle step of an export. */
#ifndef CAROM_WORLD_EXPORT_H
#define CAROM_WORLD_EXPORT_H

#include <carom/export.h>

#include "world/world.h"

typedef struct PlainBall {
    double position[MAX_DIMENSION];
    double velocity[MAX_DIMENSION];
    double spin[MAX_DIMENSION];
    double radius;
    double mass; /* infinite for a paddle */
    double inertia;
} PlainBall;

/* Or a pocket. It has what its shape needs, as a Wall does. */
typedef struct PlainWall {
    double (*points)[MAX_DIMENSION]; /* of a plane, a segment or a polygon */
    size_t point_count;
    double center[MAX_DIMENSION], radius, from, to;
    double velocity[MAX_DIMENSION];
} PlainWall;

/* Restitution, tangential restitution and friction, which may be infinite. */
enum { PLAIN_COEFFICIENTS = 3 };

/* A ball, and a later ball or a wall. */
typedef struct PlainPair {
    size_t between[2];
    double coefficients[PLAIN_COEFFICIENTS];
} PlainPair;

typedef struct Plain {
    carom_world *world;
    bool float32;
    PlainBall *balls;
    PlainWall *walls;
    double gravity[MAX_DIMENSION];
    double period[MAX_DIMENSION]; /* 0 along an axis that is open */
    double energy_kept;
    double until;
    double usual[2][PLAIN_COEFFICIENTS]; /* of two balls, and of a ball and a wall, */
    LIST(PlainPair) pairs;               /* but for these */
} Plain;

/* How many of the coefficients a world has a use for. */
static inline int plain_coefficient_count(const Plain *plain) {
    return plain->world->is_rough ? PLAIN_COEFFICIENTS : 1;
}

/* The world's field, with a fresh budget. */
Field *plain_field(const Plain *plain);

/* Sets `usual` and `pairs`. Fails if the pairs are too many. */
bool plain_resolve_pairs(Plain *plain, carom_error *error);

/* Sets `changes`, `change_count` and `contacts`. Fails if a wall's rounded points fix no wall. */
bool plain_compare_contacts(carom_export *out, const Plain *plain, carom_error *error);

/* The JSON, with each number short or in full. Release it with free. */
char *plain_write(const Plain *plain, bool in_full);

#endif
