#include "draw/bounds.h"

#include "draw/period.h"

/* A wall is shown if it is within this many times the size of the motion. */
static const double REACH = 8;
/* Where no wall ends the view, it goes on by this share of its size. */
static const double MARGIN = 0.04;

void box_include(Box *box, Vec centre, double radius) {
    for (int k = 0; k < MAX_DIMENSION && isfinite(centre.at[k]); k++) {
        box->low[k] = fmin(box->low[k], centre.at[k] - radius);
        box->high[k] = fmax(box->high[k], centre.at[k] + radius);
    }
}

double box_size(const Box *box) {
    double size = 0;
    for (int k = 0; k < MAX_DIMENSION; k++)
        size = fmax(size, box->high[k] - box->low[k]);
    return size;
}

Vec box_corner(const Box *box, int number) {
    Vec corner;
    for (int k = 0; k < MAX_DIMENSION; k++)
        corner.at[k] = number >> k & 1 ? box->high[k] : box->low[k];
    return corner;
}

/* Keeps the part of a convex polygon on the side that the normal points to. */
static void clip(Points *polygon, Vec point, Vec normal, double slack) {
    Points kept = {0};
    for (size_t i = 0; i < polygon->count; i++) {
        Vec a = polygon->items[i];
        Vec b = polygon->items[(i + 1) % polygon->count];
        double above_a = vec_dot(vec_sub(a, point), normal);
        double above_b = vec_dot(vec_sub(b, point), normal);
        if (above_a >= -slack)
            LIST_PUSH(kept, a);
        /* Two points are a segment, which has one edge. */
        if ((above_a >= -slack) != (above_b >= -slack) && (polygon->count > 2 || i == 0))
            LIST_PUSH(kept, vec_addmul(a, fmin(fmax(above_a / (above_a - above_b), 0), 1),
                                       vec_sub(b, a)));
    }
    free(polygon->items);
    *polygon = kept;
}

static void clip_to_room(Points *polygon, const Scene *scene, const Shape *own, const Box *box,
                         double time) {
    double slack = 1e-12 * box_size(box);
    for (int k = 0; k < scene->dimension; k++) {
        Vec axis = VEC_ZERO;
        axis.at[k] = 1;
        clip(polygon, box_corner(box, 0), axis, slack);
        clip(polygon, box_corner(box, 7), vec_scale(-1, axis), slack);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *face = &scene->shapes.items[i];
        if (face != own && face->kind == SHAPE_FACE && face->solid)
            clip(polygon, vec_addmul(face->centre, time, face->velocity), face->normal, slack);
    }
}

static const int ROUND_A_SQUARE[] = {0, 1, 3, 2};

void scene_cut_floor(Points *out, const Scene *scene, const Box *box, double time) {
    out->count = 0;
    for (int i = 0; i < 4; i++) {
        Vec corner = box_corner(box, ROUND_A_SQUARE[i]);
        LIST_PUSH(*out, (Vec){{corner.at[0], corner.at[1], 0}});
    }
    clip_to_room(out, scene, NULL, box, time);
}

void scene_cut_face(Points *out, const Scene *scene, const Shape *face, const Box *box,
                    double time) {
    Vec middle = vec_scale(0.5, vec_addmul(box_corner(box, 0), 1, box_corner(box, 7)));
    Vec point = vec_addmul(face->centre, time, face->velocity);
    middle = vec_addmul(point, 1, vec_across(vec_sub(middle, point), face->normal));
    Vec along[2];
    vec_tangents(along, face->normal);
    bool flat = scene->dimension == 2;
    double size = box_size(box);
    out->count = 0;
    for (int i = 0; i < (flat ? 2 : 4); i++) {
        Vec corner = vec_addmul(middle, ROUND_A_SQUARE[i] & 1 ? size : -size, along[0]);
        LIST_PUSH(*out, flat ? corner : vec_addmul(corner, i < 2 ? -size : size, along[1]));
    }
    clip_to_room(out, scene, face, box, time);
}

/* A parabola's ends, and where it turns along each axis. */
static void include_path(Scene *scene, const Body *body) {
    for (size_t i = 0; i < body->path.count; i++) {
        const Knot *knot = &body->path.items[i];
        box_include(&scene->bounds, knot->position, body->radius);
        if (!scene->curved || i + 1 == body->path.count)
            continue;
        Vec bend = path_bend(scene, knot);
        double span = knot[1].time - knot->time;
        for (int k = 0; k < scene->dimension; k++) {
            double share = bend.at[k] != 0 ? -knot->velocity.at[k] * span / (2 * bend.at[k]) : 0;
            if (share > 0 && share < 1)
                box_include(&scene->bounds,
                            path_pose(scene, &body->path, knot->time + share * span).position,
                            body->radius);
        }
    }
}

/* An arc reaches furthest at its ends, and at each right angle between them. */
static void include_shape(Box *box, const Shape *shape, Vec shift) {
    for (size_t i = 0; i < shape->points.count; i++)
        box_include(box, vec_addmul(shape->points.items[i], 1, shift), 0);
    if (shape->kind != SHAPE_ROUND && shape->kind != SHAPE_POCKET)
        return;
    Vec centre = vec_addmul(shape->centre, 1, shift);
    if (shape->closed)
        box_include(box, centre, shape->radius);
    for (int i = 0; !shape->closed && i < 6; i++) {
        double angle = (floor(shape->from / M_PI_2) + i) * M_PI_2;
        angle = fmin(fmax(angle, shape->from), shape->to);
        box_include(box, vec_addmul(centre, shape->radius, (Vec){{cos(angle), sin(angle), 0}}), 0);
    }
}

size_t shape_shifts(Vec *shifts, const Scene *scene, const Shape *shape, double time) {
    Vec anchor = shape->points.count ? shape->points.items[0] : shape->centre;
    Vec moved = vec_sub(period_wrap(scene, vec_addmul(anchor, time, shape->velocity)), anchor);
    Box box = box_empty();
    include_shape(&box, shape, moved);
    size_t count = period_shifts(shifts, scene, &box);
    for (size_t i = 0; i < count; i++)
        shifts[i] = vec_addmul(shifts[i], 1, moved);
    return count;
}

/* Widens a box to hold the part of `far` that the solid faces leave. */
static void include_room(Box *room, const Scene *scene, const Box *far, double time) {
    Points points = {0};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        if (scene->shapes.items[i].kind != SHAPE_FACE || !scene->shapes.items[i].solid)
            continue;
        scene_cut_face(&points, scene, &scene->shapes.items[i], far, time);
        for (size_t j = 0; j < points.count; j++)
            box_include(room, points.items[j], 0);
    }
    for (int i = 0; i < 8; i++) {
        points.count = 0;
        LIST_PUSH(points, box_corner(far, i));
        clip_to_room(&points, scene, NULL, far, time);
        if (points.count > 0)
            box_include(room, points.items[0], 0);
    }
    free(points.items);
}

/* The wall time at each reversal, and then at the end. The walls are furthest out at these. */
static double turning_time(const Scene *scene, size_t turn) {
    return scene_wall_time(scene, turn < scene->reversals.count ? scene->reversals.items[turn]
                                                                : scene->end.time);
}

/* Each side goes out to the walls, if they close it, and otherwise by a margin. */
static void reach_walls(Scene *scene) {
    Box *bounds = &scene->bounds;
    double size = box_size(bounds);
    double distance = fmax(vec_largest(box_corner(bounds, 0)), vec_largest(box_corner(bounds, 7)));
    size = size > 1e-12 * distance ? size : fmax(distance, 1);
    Box far = *bounds;
    for (int k = 0; k < scene->dimension; k++) {
        far.low[k] -= (REACH + 1) * size;
        far.high[k] += (REACH + 1) * size;
    }
    Box room = box_empty();
    include_room(&room, scene, &far, 0);
    for (size_t turn = 0; turn <= scene->reversals.count; turn++)
        include_room(&room, scene, &far, turning_time(scene, turn));
    for (int k = 0; k < scene->dimension; k++) {
        double below = bounds->low[k] - room.low[k];
        double above = room.high[k] - bounds->high[k];
        if (scene->period.at[k] > 0)
            continue;
        bounds->low[k] -= below < REACH * size ? fmax(below, 0) : MARGIN * size;
        bounds->high[k] += above < REACH * size ? fmax(above, 0) : MARGIN * size;
        if (!(bounds->high[k] > bounds->low[k])) {
            bounds->low[k] -= MARGIN * size;
            bounds->high[k] += MARGIN * size;
        }
    }
}

void scene_settle_bounds(Scene *scene) {
    for (size_t i = 0; i < scene->bodies.count; i++)
        include_path(scene, &scene->bodies.items[i]);
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        include_shape(&scene->bounds, shape, VEC_ZERO);
        for (size_t turn = 0; turn <= scene->reversals.count; turn++)
            include_shape(&scene->bounds, shape,
                          vec_scale(turning_time(scene, turn), shape->velocity));
    }
    if (scene->bounds.low[0] > scene->bounds.high[0])
        box_include(&scene->bounds, VEC_ZERO, 1);
    if (scene->dimension == 2)
        scene->bounds.low[2] = scene->bounds.high[2] = 0;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        if (scene->period.at[k] > 0) {
            scene->bounds.low[k] = 0;
            scene->bounds.high[k] = scene->period.at[k];
        }
    }
    reach_walls(scene);
    for (size_t i = 0; i < scene->shapes.count; i++) {
        Shape *shape = &scene->shapes.items[i];
        if (shape->kind == SHAPE_FACE)
            scene_cut_face(&shape->points, scene, shape, &scene->bounds, 0);
    }
    if (scene->dimension == 2)
        scene_cut_floor(&scene->floor, scene, &scene->bounds, 0);
}
