/* The balls and the walls of a world, as its file states them. */
#include "draw/survey.h"

#include "number/approx.h"
#include "world/world.h"

#include <string.h>

static const Colour CUE_BALL = 0xfdfdfb, PADDLE = 0xb4b8bd;

static double double_of(const Exact *x) {
    return approx_from_exact(x).mid;
}

Vec vec_of_forms(const Exact *forms, int count) {
    Vec vector = VEC_ZERO;
    for (int k = 0; k < count; k++)
        vector.at[k] = double_of(&forms[k]);
    return vector;
}

static void add_balls(Scene *scene, const carom_world *world) {
    scene->point_count = world->ball_count;
    frame_init(&scene->start, scene);
    for (size_t i = 0, coloured = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        Colour colour = ball->is_paddle ? PADDLE : CUE_BALL;
        if (!ball->is_paddle && strcmp(ball->id, "cue") != 0)
            colour = palette_colour(coloured++);
        LIST_PUSH(scene->bodies, (Body){.name = memory_copy_string(ball->id),
                                        .radius = double_of(&ball->radius),
                                        .colour = colour,
                                        .trailed = !ball->is_paddle});
        if (world->has_spin)
            body_spin(&scene->bodies.items[i], 0,
                      scene_spin(scene, vec_of_forms(ball_spin(ball), world_spin_axes(world))));
        scene->start.poses[i] = (Pose){.position = vec_of_forms(ball->position, world->dimension),
                                       .velocity = vec_of_forms(ball->velocity, world->dimension)};
    }
}

static Shape face_of(const carom_world *world, size_t index) {
    const Wall *wall = &world->walls[index];
    size_t behind = 0;
    for (size_t ball = 0; ball < world->ball_count; ball++)
        behind += world_is_behind(world, ball, index);
    Vec normal = vec_of_forms(wall->normal, world->dimension);
    return (Shape){.kind = SHAPE_FACE,
                   .centre = vec_scale(double_of(&wall->offset), normal),
                   .normal = vec_scale(2 * behind > world->ball_count ? -1 : 1, normal),
                   .solid = behind == 0 || behind == world->ball_count};
}

/* For a polygon, by the parity of the sides that a ray to the right crosses. */
static bool encloses(const Shape *shape, Vec point) {
    if (shape->kind == SHAPE_ROUND)
        return vec_distance(point, shape->centre) < shape->radius;
    bool inside = false;
    for (size_t i = 0; i < shape->points.count; i++) {
        Vec a = vec_sub(shape->points.items[i], point);
        Vec b = vec_sub(shape->points.items[(i + 1) % shape->points.count], point);
        if ((a.at[1] > 0) != (b.at[1] > 0))
            inside ^= (vec_cross(a, b).at[2] > 0) == (b.at[1] > 0);
    }
    return inside;
}

static Shape finite_shape_of(const Scene *scene, const Wall *wall) {
    Shape shape = {.kind = SHAPE_CHAIN,
                   .closed = wall->shape != WALL_SEGMENT && wall->shape != WALL_ARC};
    if (wall->shape == WALL_SEGMENT || wall->shape == WALL_POLYGON) {
        for (size_t i = 0; i < wall->point_count; i++)
            LIST_PUSH(shape.points, vec_of_forms(&wall->points[2 * i], 2));
    } else {
        shape.kind = wall->shape == WALL_POCKET ? SHAPE_POCKET : SHAPE_ROUND;
        shape.centre = vec_of_forms(wall->center, scene->dimension);
        shape.radius = double_of(&wall->radius);
        shape.to = 2 * M_PI;
    }
    if (wall->shape == WALL_ARC) {
        double sweep = fmod(double_of(&wall->to) - double_of(&wall->from), 2 * M_PI);
        shape.from = double_of(&wall->from);
        shape.to = shape.from + (sweep > 0 ? sweep : sweep + 2 * M_PI);
    }
    if (!shape.closed || shape.kind == SHAPE_POCKET)
        return shape;
    size_t inside = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        inside += encloses(&shape, scene->start.poses[i].position);
    shape.solid = inside == 0;
    shape.hollow = inside == scene->bodies.count;
    return shape;
}

/* Against gravity, if that is along an axis of space. */
static int up_in(const carom_world *world) {
    Vec gravity = vec_of_forms(world->gravity, world->dimension);
    int up = world->dimension - 1;
    for (int k = 0; world->dimension == MAX_DIMENSION && k < MAX_DIMENSION; k++)
        up = fabs(gravity.at[k]) > fabs(gravity.at[up]) ? k : up;
    return up;
}

void survey_world(Scene *scene, const carom_world *world) {
    scene->title = memory_copy_string(subject_title(&scene->subject));
    scene->dimension = world->dimension;
    scene->up = up_in(world);
    scene->has_units = carom_world_has_units(world);
    scene->period = vec_of_forms(world->period, world->dimension);
    scene->curved = world->has_gravity;
    add_balls(scene, world);
    for (size_t i = 0; i < world->wall_count + world->pocket_count; i++) {
        const Wall *wall = &world->walls[i];
        Shape shape = wall->shape == WALL_PLANE ? face_of(world, i) : finite_shape_of(scene, wall);
        if (wall->motion != 0)
            shape.velocity = vec_of_forms(wall->velocity, world->dimension);
        shape.name = memory_copy_string(wall->id);
        LIST_PUSH(scene->shapes, shape);
    }
}
