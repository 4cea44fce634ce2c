/* The end of a collapse along fixed normals, as a linear map of the flights that lead to it.
 *
 * The impulses still to come add up to -inverse*u, for the contacts' rates u, which brings every
 * rate to zero. If the collapse takes time, the rates are constant between bounces. Its limit then
 * comes
 * -(weights.h)/(weights.u) after a time at which the clearances are h, and the balls are there by
 * -inverse*h away from their present flights, for the h that those flights have at the limit. */
#ifndef CAROM_COLLIDE_COLLAPSE_MAP_H
#define CAROM_COLLIDE_COLLAPSE_MAP_H

#include "collide/question.h"

enum { MOST_COLLAPSING = 12 }; /* contacts */

typedef struct CollapseMap {
    size_t count;
    Contact contacts[MOST_COLLAPSING];
    Exact normals[MOST_COLLAPSING][MAX_DIMENSION];    /* of length 1, from the ball to the other */
    Exact inverse[MOST_COLLAPSING * MOST_COLLAPSING]; /* of their Gram matrix in the mass metric */
    Exact weights[MOST_COLLAPSING];
    bool instant; /* every clearance is zero now, and the weights are not used */
    struct CollapseMap
        *next; /* of another group of balls, whose limit is proved the same; or NULL */
} CollapseMap;

#endif
