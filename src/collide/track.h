/* A track: a ball's flight in plain doubles, with no error bounds of its own. While it lasts, it is
 * within half a pad of the truth, and its radius is a whole pad too large. So the padding outweighs
 * every error, and tracks touch before their balls can. docs/speed-method.md adds the errors up. */
#ifndef CAROM_COLLIDE_TRACK_H
#define CAROM_COLLIDE_TRACK_H

#include "collide/rooms.h"

/* One line of the cache. A ball that does not fall freely has an infinite radius. */
typedef struct Track {
    double x[MAX_DIMENSION], v[MAX_DIMENSION];
    double time;
    double radius;
} Track;

/* What a loop over tracks is compiled for. */
typedef struct Space {
    int dimension;
    const double *gravity; /* or NULL */
} Space;

#define TRACK_INLINE static inline __attribute__((always_inline))

TRACK_INLINE Track track_at(const Track *track, double time, Space space) {
    Track moved = {.time = time, .radius = track->radius};
    double s = time - track->time;
    for (int k = 0; k < space.dimension; k++) {
        double gain = space.gravity ? space.gravity[k] * s : 0;
        moved.x[k] = track->x[k] + (space.gravity ? track->v[k] + gain / 2 : track->v[k]) * s;
        moved.v[k] = space.gravity ? track->v[k] + gain : track->v[k];
    }
    return moved;
}

/* Two tracks touch after the delays s for which a*s^2 + 2*b*s + c = 0, and d = b^2 - a*c. Here
 * c is made too small by more than all the roundings in these could come to. */
typedef struct Course {
    double b, c, d;
} Course;

TRACK_INLINE Course track_course(const Track *own, const Track *other, Space space) {
    Track moved = track_at(other, own->time, space);
    double reach = own->radius + other->radius;
    double a = 0;
    Course course = {0};
    for (int k = 0; k < space.dimension; k++) {
        double dx = moved.x[k] - own->x[k];
        double dv = moved.v[k] - own->v[k];
        a += dv * dv;
        course.b += dx * dv;
        course.c += dx * dx;
    }
    course.c = course.c * (1 - 0x1p-48) - reach * reach;
    course.d = course.b * course.b - a * course.c;
    return course;
}

TRACK_INLINE bool course_may_touch(Course course) {
    return (course.c <= 0) | ((course.b < 0) & (course.d >= 0));
}

/* For one that may touch. */
TRACK_INLINE double course_delay(Course course) {
    return course.c <= 0 ? 0 : course.c / (sqrt(course.d) - course.b);
}

/* The delay until a coordinate has risen by `distance`, if it ever does. */
static inline double delay_to_rise(double distance, double speed, double pull) {
    distance = distance > 0 ? distance : 0;
    double squared = speed * speed + 2 * pull * distance;
    if (speed > 0)
        return squared >= 0 ? 2 * distance / (speed + sqrt(squared)) : INFINITY;
    return pull > 0 ? (sqrt(squared) - speed) / pull : INFINITY;
}

#endif
