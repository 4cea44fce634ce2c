/* The output of `carom export`, as a 2D game engine needs it. Nothing here uses Carom's library. */
#ifndef CAROM_ENGINES_SCENE_H
#define CAROM_ENGINES_SCENE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Point {
    double x, y;
} Point;

typedef struct Disc {
    const char *id;
    Point position, velocity;
    double radius, mass;
} Disc;

/* Neither engine has infinite lines, so a wall is a slab whose face covers all of the line that a
 * ball can reach. */
typedef struct Slab {
    const char *id;
    Point centre; /* of its face */
    Point normal; /* of length 1, towards the balls */
    double half_length;
    double thickness; /* behind the face; 0 if there are balls on both sides */
} Slab;

typedef struct Scene {
    Disc *discs;
    Slab *slabs;
    size_t disc_count, slab_count;
    Point gravity;
    double step, until;
    int iterations; /* of the engine's velocity solver, or 0 for what its manual suggests */
    double least_radius, most_radius;
    double top_speed; /* a generous estimate for the whole run, not a bound */
    struct json_t *root, *restitutions;
} Scene;

/* Fills in a scene that has only `step`, `until` and `iterations`; a negative `until` takes the
 * world's. Returns what is wrong, or NULL. Clear the scene either way. */
const char *scene_read(Scene *scene, const char *path);
void scene_clear(Scene *scene);

/* Objects are numbered from 0: the discs, and then the slabs. */
double scene_restitution(const Scene *scene, size_t a, size_t b);

/* Sizes the slabs, each of which has some point of its line and either normal. */
void scene_fit_slabs(Scene *scene);

#ifdef __cplusplus
}
#endif

#endif
