/* The gaps of an export's contacts, before and after rounding, in closed form. */
#ifndef CAROM_WORLD_EXPORT_GAP_H
#define CAROM_WORLD_EXPORT_GAP_H

#include "number/real_exact.h"
#include "world/export.h"
#include "world/lattice.h"

/* One of the two versions of the world. */
typedef struct Edition {
    const Plain *plain;
    Arith *A;
    bool rounded;
} Edition;

/* A gap is distance/sqrt(scale) - reach, where the distance has this sign and this square; or, in a
 * hollow, the negative of that. */
typedef struct Gap {
    Sign side;
    Real distance_squared, scale, reach;
    bool hollow;
    int end; /* 1 or 2 if it is to that end of a segment or an arc */
} Gap;

/* Its numbers are borrowed, or live in the Arith. */
typedef struct Sphere {
    Vector centre;
    Real radius;
} Sphere;

Vector vector_of_doubles(Arith *A, const double *values, int dimension);

/* A ball, as it is seen from that image of the others. */
Sphere sphere_of(Edition edition, size_t ball, Image image);

Gap gap_between(Edition edition, size_t ball, Site other);

/* To the circle, arc, pocket or side of a chain that has this piece as a face. The ball belongs on
 * the side where it is before rounding. */
Gap gap_to_face(Edition edition, size_t ball, Site face);

Sign gap_sign(Arith *A, Gap gap);
/* To a few digits, for one that is not zero. */
double gap_size(Arith *A, Gap gap);

#endif
