/* The rods, springs, walls and curves of a sketch, and the sizes of its bobs. */
#include "draw/survey.h"

#include "draw/bounds.h"
#include "draw/puppet.h"

enum { CURVE_PIECES = 256 };

/* A bob's radius, unless it is stated: at most this share of the drawing's size, and of the least
 * distance between neighbours at the start. */
static const double BOB_OF_SIZE = 0.028, BOB_OF_SPACING = 0.3;
/* The share by which a distance may vary and still be taken for a rod. */
static const double RIGID = 1e-4;

static void trace_curve(Shape *shape, Puppet *puppet, const Outline *curve) {
    double from = puppet_constant(puppet, curve->from);
    double to = puppet_constant(puppet, curve->to);
    double held = puppet->state[curve->variable];
    for (int i = 0; i <= CURVE_PIECES; i++) {
        puppet->state[curve->variable] = from + (to - from) * i / CURVE_PIECES;
        puppet_update(puppet);
        Vec point = puppet_place(puppet, puppet->system->sketch.corners.items[curve->first]);
        if (isfinite(vec_length(point)))
            LIST_PUSH(shape->points, point);
    }
    puppet->state[curve->variable] = held;
}

static void add_outline(Scene *scene, Puppet *puppet, const Outline *outline) {
    const Spot *corners = &puppet->system->sketch.corners.items[outline->first];
    Shape shape = {.kind = outline->curve ? SHAPE_CURVE : SHAPE_CHAIN};
    if (outline->curve)
        trace_curve(&shape, puppet, outline);
    for (size_t i = 0; !outline->curve && i < outline->count; i++)
        LIST_PUSH(shape.points, puppet_place(puppet, corners[i]));
    for (size_t i = 0; i < shape.points.count; i++)
        box_include(&scene->bounds, shape.points.items[i], 0);
    LIST_PUSH(scene->shapes, shape);
}

/* The index past the sketch's spots is the origin. */
static Vec reach_of(const Scene *scene, size_t from, size_t to, double time) {
    Vec end = path_pose(scene, &scene->bodies.items[to].path, time).position;
    return from < scene->bodies.count
               ? vec_sub(end, path_pose(scene, &scene->bodies.items[from].path, time).position)
               : end;
}

/* Whether two points keep their distance while the line between them turns. A circular orbit does
 * too, so where no constraints forbid it, `elsewhere` is posed off the motion. */
static bool is_rod(const Scene *scene, const Puppet *elsewhere, size_t from, size_t to) {
    const Path *path = &scene->bodies.items[to].path;
    Vec first = reach_of(scene, from, to, 0);
    double length = vec_length(first);
    Vec reach = puppet_pose(elsewhere, to).position;
    if (from < scene->bodies.count)
        reach = vec_sub(reach, puppet_pose(elsewhere, from).position);
    bool constrained = elsewhere->system->constraints.count > 0;
    bool turns = constrained;
    for (size_t i = 0; i <= path->count; i++) {
        if (!(fabs(vec_length(reach) - length) < RIGID * length))
            return false;
        turns = turns || vec_distance(reach, first) > RIGID * length;
        if (i < path->count)
            reach = reach_of(scene, from, to, path->items[i].time);
    }
    return turns;
}

static void add_origin(Frame *frame, size_t origin) {
    frame->poses = memory_resize(frame->poses, origin + 1, sizeof(Pose));
    frame->poses[origin] = (Pose){0};
}

/* Each bob hangs from the one before it, or else from the origin, if it keeps its distance. */
static void find_rods(Scene *scene, Puppet *puppet) {
    const carom_system *system = puppet->system;
    size_t origin = scene->point_count;
    for (size_t i = 0; system->constraints.count == 0 && i < system->size; i++)
        puppet->state[i] = 1.01 * puppet->state[i] + 0.1 * sin((double)i + 1);
    puppet_update(puppet);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        if (i > 0 && is_rod(scene, puppet, i - 1, i)) {
            LIST_PUSH(scene->links, (Link){{i - 1, i}, false});
        } else if (is_rod(scene, puppet, origin, i)) {
            LIST_PUSH(scene->links, (Link){{origin, i}, false});
            scene->point_count = origin + 1;
            box_include(&scene->bounds, VEC_ZERO, 0);
        }
    }
    add_origin(&scene->start, origin);
    add_origin(&scene->end, origin);
}

/* Volume goes with mass, but no bob is left too small to see. */
static void size_bobs(Scene *scene, const Puppet *puppet) {
    const Bob *bobs = puppet->system->sketch.bobs.items;
    double size = box_size(&scene->bounds);
    double largest = BOB_OF_SIZE * (size > 0 ? size : 1);
    double heaviest = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        double spacing = i > 0 ? vec_length(reach_of(scene, i - 1, i, 0)) : 0;
        largest = spacing > 0 ? fmin(largest, BOB_OF_SPACING * spacing) : largest;
        heaviest = fmax(heaviest, puppet_constant(puppet, bobs[i].mass));
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        double mass = puppet_constant(puppet, bobs[i].mass);
        double usual = largest * (mass > 0 ? fmax(cbrt(mass / heaviest), 0.4) : 1);
        scene->bodies.items[i].radius =
            bobs[i].radius == EXPR_ZERO ? usual : puppet_constant(puppet, bobs[i].radius);
    }
}

void survey_sketch(Scene *scene) {
    const Sketch *sketch = &scene->subject.system->sketch;
    SCOPED(puppet_clear) Puppet puppet;
    puppet_init(&puppet, scene->subject.system);
    for (size_t i = 0; i < sketch->outlines.count; i++)
        add_outline(scene, &puppet, &sketch->outlines.items[i]);
    for (size_t i = 0; i < sketch->ties.count; i++) {
        const Tie *tie = &sketch->ties.items[i];
        LIST_PUSH(scene->links, (Link){{tie->ends[0], tie->ends[1]}, tie->spring});
    }
    if (!sketch->rods_stated)
        find_rods(scene, &puppet);
    size_bobs(scene, &puppet);
}
