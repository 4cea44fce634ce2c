#include "study/verify/face.h"

enum { MAX_ROUNDS = 12 };

/* Surfaces that agree to this share of their size are one, but for rounding. */
static const double SAME = 1e-12;

static bool has_edges(const Approach *approach) {
    return approach->shape && approach->shape->piece->edges != 0;
}

/* The gap is positive on the face's side of the edge, or with `way` at -1, on the other. An arc's
 * edges go through its centre, which is where `apart` is measured to. */
static Approach edge_of(const Stage *stage, const Approach *approach, uint32_t end, double way) {
    const Shape *edge = &stage->shapes.items[approach->shape->piece->edges + end];
    return (Approach){.apart = approach->apart,
                      .reach = approach->flat ? way * edge->scalar : 0,
                      .flat = true,
                      .normal = vec_scale(-way, edge->vector)};
}

bool face_is_between(const Stage *stage, const Approach *approach, Doubt doubt, double time) {
    if (!has_edges(approach))
        return true;
    int inside = 0;
    for (uint32_t end = 0; end < 2; end++) {
        Approach edge = edge_of(stage, approach, end, 1);
        Gap gap = approach_gap(&edge, time);
        inside += gap.gap + doubt * gap.ex >= 0;
    }
    return inside >= (approach->shape->piece->reflex ? 1 : 2);
}

/* The first time at which the ball may have crossed both edges, or else either, that way. */
static double first_crossing(const Stage *stage, const Approach *approach, double way, double from,
                             double to) {
    bool both = approach->shape->piece->reflex == (way > 0);
    double times[2];
    for (uint32_t end = 0; end < 2; end++) {
        Approach edge = edge_of(stage, approach, end, way);
        times[end] = approach_first_touch(&edge, POSSIBLY, from, to);
    }
    return both ? fmax(times[0], times[1]) : fmin(times[0], times[1]);
}

double face_first_exit(const Stage *stage, const Approach *approach, double from, double to) {
    return has_edges(approach) ? first_crossing(stage, approach, 1, from, to) : INFINITY;
}

double face_lateness(const Approach *approach, double lag, double to) {
    const Tube *apart = &approach->apart;
    return lag * (vec_length(apart->v) + apart->ev + vec_length(apart->a) * (to - apart->from));
}

/* The gap is positive where the centre is more than `depth` behind the carrier. */
static Approach from_behind(const Approach *approach, double depth) {
    Approach back = *approach;
    back.reach = approach->radius + depth - approach->reach;
    back.hollow = !approach->flat && !approach->hollow;
    back.normal = vec_scale(-1, approach->normal);
    return back;
}

/* Each condition in turn moves the time on to when it may hold, and never past when all do. */
double face_first_chance(const Stage *stage, const Approach *approach, double lenience, double lag,
                         double from, double to) {
    if (!approach_is_two_sided(approach))
        return approach_first_chance(approach, lenience, from, to);
    Approach back = from_behind(approach, face_lateness(approach, lag, to));
    double time = from;
    for (int i = 0; i < MAX_ROUNDS && time <= to; i++) {
        double next = approach_first_touch(&back, POSSIBLY, time, to);
        if (has_edges(approach))
            next = first_crossing(stage, approach, -1, next, to);
        next = approach_first_chance(approach, lenience, next, to);
        if (next == time)
            break;
        time = next;
    }
    return time <= to ? time : INFINITY;
}

bool faces_are_opposed(const Approach *first, const Approach *second, double time) {
    if (!first->shape || !second->shape || first->flat != second->flat ||
        vec_distance(first->apart.v, second->apart.v) > 0)
        return false;
    Gap gaps[] = {approach_gap(first, time), approach_gap(second, time)};
    double size = first->shape->size + vec_length(first->apart.x) + first->radius;
    return vec_length(vec_addmul(gaps[0].normal, 1, gaps[1].normal)) <= SAME &&
           fabs(gaps[0].gap + gaps[1].gap + 2 * first->radius) <= SAME * size &&
           (first->flat || fabs(gaps[0].distance - gaps[1].distance) <= SAME * size);
}

bool face_is_faced(const Stage *stage, const Approach *approach, const Gap *gap) {
    return !approach_is_two_sided(approach) ||
           (gap->gap + approach->radius >= 0 && face_is_between(stage, approach, NOMINALLY, 0));
}
