/* A track: a ball's flight in plain doubles, with no error bounds of its own. While it lasts, it is
 * within half a pad of the truth, and its radius is a whole pad too large. So the padding outweighs
 * every error, and tracks touch before their balls can. docs/speed-method.md adds the errors up. */
#ifndef CAROM_COLLIDE_TRACK_H
#define CAROM_COLLIDE_TRACK_H

#include "base/lanes.h"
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

/* Whether two tracks are apart at the first one's time. */
TRACK_INLINE bool tracks_are_apart(const Track *own, const Track *other, Space space) {
    Track moved = track_at(other, own->time, space);
    double reach = own->radius + other->radius;
    double squared = 0;
    for (int k = 0; k < space.dimension; k++)
        squared += (moved.x[k] - own->x[k]) * (moved.x[k] - own->x[k]);
    return squared > reach * reach;
}

/* A track touches four others after the delays s for which a*s^2 + 2*b*s + c = 0, and d = b^2 -
 * a*c. Here c is made too small by more than all the roundings in these could come to. */
typedef struct Courses {
    Lanes b, c, d;
} Courses;

TRACK_INLINE void track_courses(Courses *out, const Track *own, const Track *tracks,
                                const uint32_t *others, Space space) {
    enum { HALVES = sizeof(Track) / sizeof(Lanes), TIME = 2 * MAX_DIMENSION, RADIUS };
    Lanes parts[HALVES * LANE_COUNT];
    for (size_t half = 0; half < HALVES; half++) {
        const Lanes *rows[LANE_COUNT];
        for (size_t i = 0; i < LANE_COUNT; i++)
            rows[i] = (const Lanes *)&tracks[others[i]] + half;
        lanes_transpose(parts + half * LANE_COUNT, rows);
    }
    Lanes s = own->time - parts[TIME];
    Lanes reach = own->radius + parts[RADIUS];
    Lanes a = {0};
    Lanes b = {0};
    Lanes c = {0};
    for (int k = 0; k < space.dimension; k++) {
        Lanes mean = parts[MAX_DIMENSION + k];
        Lanes v = mean;
        if (space.gravity) {
            mean += space.gravity[k] * s / 2;
            v += space.gravity[k] * s;
        }
        Lanes dx = parts[k] + mean * s - own->x[k];
        Lanes dv = v - own->v[k];
        a += dv * dv;
        b += dx * dv;
        c += dx * dx;
    }
    out->b = b;
    out->c = c * (1 - 0x1p-48) - reach * reach;
    out->d = b * b - a * out->c;
}

/* Adds `bits` to `mask` in the lanes whose tracks may touch. */
TRACK_INLINE void courses_mark(LaneBits *mask, const Courses *courses, const LaneBits *bits) {
    *mask |= ((courses->c <= 0) | ((courses->b < 0) & (courses->d >= 0))) & *bits;
}

/* For such a lane. */
TRACK_INLINE double courses_delay(const Courses *courses, size_t lane) {
    double c = courses->c[lane];
    return c <= 0 ? 0 : c / (sqrt(courses->d[lane]) - courses->b[lane]);
}

/* The delay until a coordinate has risen by `distance`, if it ever does. A fainter pull than the
 * least moves nothing while a sentry lasts, and its underflow would make the delay 0. */
static inline double delay_to_rise(double distance, double speed, double pull) {
    const double least_pull = 0x1p-600;
    distance = distance > 0 ? distance : 0;
    double squared = speed * speed + 2 * pull * distance;
    if (speed > 0)
        return squared >= 0 ? 2 * distance / (speed + sqrt(squared)) : INFINITY;
    return pull > least_pull ? (sqrt(squared) - speed) / pull : INFINITY;
}

#endif
