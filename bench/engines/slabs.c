/* From infinite lines to slabs: as short as the scene allows, since long shapes cost a float engine
 * accuracy, and too thick for a ball to get halfway through in a step. */
#include "scene.h"

#include <math.h>

static double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static Point minus(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static double height(const Slab *slab, Point point) {
    return dot(slab->normal, minus(point, slab->centre));
}

/* How far the discs and the walls are from the first disc. */
static double extent_of(const Scene *scene) {
    Point origin = scene->discs[0].position;
    double extent = 0;
    for (size_t i = 0; i < scene->disc_count; i++) {
        Point offset = minus(scene->discs[i].position, origin);
        extent = fmax(extent, hypot(offset.x, offset.y) + scene->discs[i].radius);
    }
    for (size_t i = 0; i < scene->slab_count; i++)
        extent = fmax(extent, fabs(height(&scene->slabs[i], origin)));
    return extent;
}

/* One bounce at most triples the highest speed, here that after a fall across the scene. */
static double top_speed_of(const Scene *scene, double extent) {
    double squared = 0;
    for (size_t i = 0; i < scene->disc_count; i++)
        squared = fmax(squared, dot(scene->discs[i].velocity, scene->discs[i].velocity));
    return 3 * sqrt(squared + 2 * hypot(scene->gravity.x, scene->gravity.y) * extent);
}

static void face_the_discs(Slab *slab, const Scene *scene) {
    size_t behind = 0;
    for (size_t i = 0; i < scene->disc_count; i++)
        behind += height(slab, scene->discs[i].position) < 0;
    if (behind == scene->disc_count)
        slab->normal = (Point){-slab->normal.x, -slab->normal.y};
    if (behind == 0 || behind == scene->disc_count)
        slab->thickness = 4 * scene->most_radius + 2 * scene->top_speed * scene->step;
}

/* Cuts the line to `reach` on either side of the first disc, and then at each one-sided wall. The
 * ends run on by the thickness, which seals the corners. */
static void cut_to_length(Slab *slab, const Scene *scene, double reach) {
    Point along = {slab->normal.y, -slab->normal.x};
    double middle = dot(along, minus(scene->discs[0].position, slab->centre));
    double low = middle - reach;
    double high = middle + reach;
    for (const Slab *other = scene->slabs; other < scene->slabs + scene->slab_count; other++) {
        double slope = other == slab || other->thickness == 0 ? 0 : dot(other->normal, along);
        if (slope > 0)
            low = fmax(low, -height(other, slab->centre) / slope);
        if (slope < 0)
            high = fmin(high, -height(other, slab->centre) / slope);
    }
    if (low > high) /* other walls hide it */
        low = high = middle;
    slab->centre.x += along.x * (low + high) / 2;
    slab->centre.y += along.y * (low + high) / 2;
    slab->half_length = (high - low) / 2 + fmax(slab->thickness, scene->most_radius);
}

void scene_fit_slabs(Scene *scene) {
    double extent = extent_of(scene);
    scene->top_speed = top_speed_of(scene, extent);
    for (size_t i = 0; i < scene->slab_count; i++)
        face_the_discs(&scene->slabs[i], scene);
    for (size_t i = 0; i < scene->slab_count; i++) {
        Slab *slab = &scene->slabs[i];
        double slide = fabs(dot(scene->gravity, (Point){slab->normal.y, -slab->normal.x}));
        cut_to_length(slab, scene,
                      extent + (scene->top_speed + slide * scene->until / 2) * scene->until);
    }
}
