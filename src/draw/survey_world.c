/* The balls and the walls of a world, as its file states them. */
#include "draw/survey.h"

#include "number/approx.h"
#include "world/world.h"

#include <string.h>

static const Colour CUE_BALL = 0xfdfdfb;

static double double_of(const Exact *x) {
    return approx_from_exact(x).mid;
}

static Vec vector_of(const Exact *x, int dimension) {
    Vec vector = VEC_ZERO;
    for (int k = 0; k < dimension; k++)
        vector.at[k] = double_of(&x[k]);
    return vector;
}

static void add_balls(Scene *scene, const carom_world *world) {
    scene->point_count = world->ball_count;
    frame_init(&scene->start, scene);
    for (size_t i = 0, coloured = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        Colour colour = strcmp(ball->id, "cue") == 0 ? CUE_BALL : palette_colour(coloured++);
        LIST_PUSH(scene->bodies, (Body){.name = memory_copy_string(ball->id),
                                        .radius = double_of(&ball->radius),
                                        .colour = colour,
                                        .trailed = true});
        scene->start.poses[i] = (Pose){.position = vector_of(ball->position, world->dimension),
                                       .velocity = vector_of(ball->velocity, world->dimension)};
    }
}

static Shape face_of(const carom_world *world, size_t index) {
    const Wall *wall = &world->walls[index];
    size_t behind = 0;
    for (size_t ball = 0; ball < world->ball_count; ball++)
        behind += world_is_behind(world, ball, index);
    Vec normal = vector_of(wall->normal, world->dimension);
    return (Shape){.kind = SHAPE_FACE,
                   .centre = vec_scale(double_of(&wall->offset), normal),
                   .normal = vec_scale(2 * behind > world->ball_count ? -1 : 1, normal),
                   .solid = behind == 0 || behind == world->ball_count};
}

/* Against gravity, if that is along an axis of space. */
static int up_in(const carom_world *world) {
    Vec gravity = vector_of(world->gravity, world->dimension);
    int up = world->dimension - 1;
    for (int k = 0; world->dimension == MAX_DIMENSION && k < MAX_DIMENSION; k++)
        up = fabs(gravity.at[k]) > fabs(gravity.at[up]) ? k : up;
    return up;
}

void survey_world(Scene *scene, const carom_world *world) {
    scene->title = memory_copy_string(carom_world_name(world));
    scene->dimension = world->dimension;
    scene->up = up_in(world);
    scene->has_units = carom_world_has_units(world);
    scene->gravity = vector_of(world->gravity, world->dimension);
    scene->curved = world->has_gravity;
    add_balls(scene, world);
    for (size_t i = 0; i < world->wall_count; i++) {
        Shape shape = face_of(world, i);
        shape.name = memory_copy_string(world->walls[i].id);
        LIST_PUSH(scene->shapes, shape);
    }
}
