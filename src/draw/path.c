/* Paths. Their times lead away from 0, into the past for a motion that does. */
#include "draw/survey.h"

void path_add(Path *path, Knot knot) {
    Knot *last = path->count ? &path->items[path->count - 1] : NULL;
    if (!last || fabs(knot.time) > fabs(last->time)) {
        LIST_PUSH(*path, knot);
        return;
    }
    knot.time = last->time;
    knot.jump = knot.jump || last->jump;
    *last = knot;
}

void scene_add_knots(Scene *scene, const Frame *frame) {
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Pose *pose = &frame->poses[i];
        if (!pose->gone)
            path_add(&scene->bodies.items[i].path,
                     (Knot){frame->time, pose->position, pose->velocity, false});
    }
}

size_t path_find(const Path *path, double time) {
    size_t low = 0;
    for (size_t high = path->count; low + 1 < high;) {
        size_t middle = low + (high - low) / 2;
        if (fabs(path->items[middle].time) <= fabs(time))
            low = middle;
        else
            high = middle;
    }
    return low;
}

Vec path_bend(const Scene *scene, const Knot *knot) {
    Vec chord = vec_sub(knot[1].position, knot->position);
    return scene->curved ? vec_addmul(chord, knot->time - knot[1].time, knot->velocity) : VEC_ZERO;
}

Pose path_pose(const Scene *scene, const Path *path, double time) {
    if (path->count == 0)
        return (Pose){.gone = true};
    const Knot *knot = &path->items[path_find(path, time)];
    Pose pose = {.position = knot->position, .velocity = knot->velocity};
    if (knot == &path->items[path->count - 1])
        return pose;
    double span = knot[1].time - knot->time;
    double share = (time - knot->time) / span;
    Vec bend = path_bend(scene, knot);
    pose.position = vec_addmul(pose.position, share, vec_sub(knot[1].position, knot->position));
    pose.position = vec_addmul(pose.position, share * (share - 1), bend);
    pose.velocity = vec_addmul(pose.velocity, 2 * share / span, bend);
    return pose;
}

/* Rodrigues's rotation. */
Vec body_mark(const Body *body, double time) {
    size_t low = 0;
    for (size_t step = body->twirls.count; step > 1;) {
        step -= step / 2;
        if (low + step < body->twirls.count && body->twirls.items[low + step].time <= time)
            low += step;
    }
    const Twirl *twirl = &body->twirls.items[low];
    double angle = vec_length(twirl->spin) * (time - twirl->time);
    Vec axis = vec_direction(twirl->spin);
    Vec across = vec_across(twirl->mark, axis);
    return vec_addmul(vec_addmul(twirl->mark, cos(angle) - 1, across), sin(angle),
                      vec_cross(axis, across));
}

void body_spin(Body *body, double time, Vec spin) {
    Vec mark = body->twirls.count ? body_mark(body, time) : (Vec){{1, 0, 0}};
    LIST_PUSH(body->twirls, (Twirl){time, spin, mark});
}
