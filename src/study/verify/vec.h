/* Vectors of plain doubles. In two dimensions the third coordinate is 0. */
#ifndef CAROM_STUDY_VERIFY_VEC_H
#define CAROM_STUDY_VERIFY_VEC_H

#include "base/space.h"

#include <math.h>

typedef struct Vec {
    double at[MAX_DIMENSION];
} Vec;

#define VEC_ZERO ((Vec){{0, 0, 0}})

/* a + factor*b */
static inline Vec vec_addmul(Vec a, double factor, Vec b) {
    for (int k = 0; k < MAX_DIMENSION; k++)
        a.at[k] += factor * b.at[k];
    return a;
}

static inline Vec vec_sub(Vec a, Vec b) {
    return vec_addmul(a, -1, b);
}

static inline Vec vec_scale(double factor, Vec x) {
    return (Vec){{factor * x.at[0], factor * x.at[1], factor * x.at[2]}};
}

static inline double vec_dot(Vec a, Vec b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double vec_length(Vec x) {
    return sqrt(vec_dot(x, x));
}

static inline double vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

/* The largest coordinate, in size. */
static inline double vec_largest(Vec x) {
    return fmax(fabs(x.at[0]), fmax(fabs(x.at[1]), fabs(x.at[2])));
}

static inline bool vec_is_along(Vec x, int axis) {
    x.at[axis] = 0;
    return vec_largest(x) == 0;
}

/* The first axis stands in for the direction of zero. */
static inline Vec vec_direction(Vec x) {
    double length = vec_length(x);
    return length > 0 ? vec_scale(1 / length, x) : (Vec){{1, 0, 0}};
}

/* The part of x across a unit vector. */
static inline Vec vec_across(Vec x, Vec unit) {
    return vec_addmul(x, -vec_dot(x, unit), unit);
}

static inline Vec vec_cross(Vec a, Vec b) {
    Vec c;
    for (int k = 0; k < MAX_DIMENSION; k++)
        c.at[k] = a.at[(k + 1) % 3] * b.at[(k + 2) % 3] - a.at[(k + 2) % 3] * b.at[(k + 1) % 3];
    return c;
}

/* Two unit vectors across a third and each other. In two dimensions the first is in the plane. */
static inline void vec_tangents(Vec tangents[2], Vec n) {
    Vec t = vec_direction(fabs(n.at[2]) < 0.5 ? (Vec){{-n.at[1], n.at[0], 0}}
                                              : (Vec){{n.at[2], 0, -n.at[0]}});
    tangents[0] = t;
    tangents[1] = vec_cross(n, t);
}

#endif
