/* The scenes of a study's runs, and the part of space in which they differ. */
#include "draw/bounds.h"
#include "draw/studies/studies.h"

static const double MARGIN = 0.06, MUCH = 0.55;

Scene *commission_scene(const Commission *commission, carom_subject subject, size_t index,
                        size_t count) {
    Pace pace = {commission->options.on_progress, commission->options.context,
                 (double)index / (double)count, (double)(index + 1) / (double)count};
    subject.units = commission->units;
    Scene *scene = scene_new(&subject, pace, commission->error);
    if (!scene || (scene->ending.status != CAROM_INTERRUPTED && pace_report(&pace, 1)))
        return scene;
    error_interrupted(commission->error);
    scene_free(scene);
    return NULL;
}

void focus_on_collisions(Box *box, const Scene *scene) {
    enum { POINTS_OF_AN_ARC = 8 };
    double first = scene->hits.count ? scene->hits.items[0].time : 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        const Path *path = &body->path;
        box_include(box, path_pose(scene, path, first).position, body->radius);
        for (size_t j = path_find(path, first) + 1; j < path->count; j++) {
            double from = fmax(path->items[j - 1].time, first);
            for (int k = scene->curved ? 1 : POINTS_OF_AN_ARC; k <= POINTS_OF_AN_ARC; k++) {
                double time = from + (path->items[j].time - from) * k / POINTS_OF_AN_ARC;
                box_include(box, path_pose(scene, path, time).position, body->radius);
            }
        }
    }
    for (int k = 0; k < MAX_DIMENSION; k++) {
        if (scene->period.at[k] > 0) {
            box->low[k] = 0;
            box->high[k] = scene->period.at[k];
        }
    }
}

Box focus_settle(Box box, const Box *bounds, int dimension) {
    double size = box_size(&box);
    bool whole = dimension == MAX_DIMENSION || !(size > 0) || size > MUCH * box_size(bounds);
    for (int k = 0; k < dimension; k++) {
        box.low[k] = whole ? fmin(box.low[k], bounds->low[k]) : box.low[k] - MARGIN * size;
        box.high[k] = whole ? fmax(box.high[k], bounds->high[k]) : box.high[k] + MARGIN * size;
    }
    if (dimension == 2)
        box.low[2] = box.high[2] = 0;
    return box;
}
