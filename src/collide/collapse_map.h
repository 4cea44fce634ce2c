/* The end of a collapse along fixed normals, as a linear map of the flights that lead to it.
 *
 * Let h and u be the contacts' clearances and rates at any one time. The limit comes
 * -(weights.h)/(weights.u) later. The impulses still to come add up to -inverse*u, which brings
 * every rate to zero, and the lines of flight move in the same way by -inverse*h. */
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
} CollapseMap;

#endif
