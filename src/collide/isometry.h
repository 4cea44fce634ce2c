/* Finding the symmetries of an exact state. */
#ifndef CAROM_COLLIDE_ISOMETRY_H
#define CAROM_COLLIDE_ISOMETRY_H

#include "collide/question.h"

/* An orthogonal map about the balls' mean, which is proved to take each ball's flight to that of a
 * ball that is the same in all else, the walls to the walls, and a periodic box to itself. */
typedef struct Isometry {
    uint32_t *image;              /* of each ball and piece, numbered as in a contact */
    Image periods[MAX_DIMENSION]; /* the images of one lap along each axis */
    /* Whether a ball that is its own image shares this coordinate with the mean. */
    bool fixes[MAX_DIMENSION];
    bool reflects; /* in a line of the plane, or a plane of space */
} Isometry;

typedef struct Isometries {
    LIST(Isometry) found; /* without the identity; some may be left out */
    Flight mean;
    Exact fall[MAX_DIMENSION]; /* the mean's acceleration */
} Isometries;

Contact isometry_map(const Isometry *isometry, const carom_world *world, Contact contact);

Isometries isometries_find(const carom_world *world, const Flight *flights);
void isometries_clear(Isometries *isometries);

#endif
