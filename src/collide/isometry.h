/* Finding the symmetries of an exact state. */
#ifndef CAROM_COLLIDE_ISOMETRY_H
#define CAROM_COLLIDE_ISOMETRY_H

#include "collide/question.h"

/* An orthogonal map about the balls' mean, which is proved to take each ball's flight to that of a
 * ball of the same mass, radius and restitution, and the walls to the walls. */
typedef struct Isometry {
    uint32_t *image; /* of each object */
    /* Whether a ball that is its own image shares this coordinate with the mean. */
    bool fixes[MAX_DIMENSION];
    bool reflects; /* in a line of the plane, or a plane of space */
} Isometry;

typedef struct Isometries {
    LIST(Isometry) found; /* without the identity; some may be left out */
    Flight mean;
    Exact fall[MAX_DIMENSION]; /* the mean's acceleration */
} Isometries;

Isometries isometries_find(const carom_world *world, const Flight *flights);
void isometries_clear(Isometries *isometries);

#endif
