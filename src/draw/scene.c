#include "draw/survey.h"

#include "base/c_locale.h"
#include "base/quota.h"
#include "base/sized.h"
#include "draw/bounds.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

bool pace_report(void *pace, double share) {
    const Pace *p = pace;
    return !p->report || p->report(p->context, p->from + (p->to - p->from) * fmin(share, 1));
}

const char *subject_title(const carom_subject *subject) {
    const carom_world *world = subject->world;
    if (!world)
        return carom_system_name(subject->system);
    const char *slash = strrchr(world->name, '/');
    return slash && strcmp(world->name, world->file) == 0 ? slash + 1 : world->name;
}

bool subject_check(const carom_subject *subject, carom_error *error) {
    if (!subject->world == !subject->system)
        return error_set(error, "a subject needs a world or a system, and not both");
    return subject->world ? sized_check(subject->run, sizeof *subject->run, error)
                          : sized_check(subject->motion, sizeof *subject->motion, error);
}

/* A run has its own budget. This is for the bodies, their paths, and a few frames. */
static bool check_memory(const carom_world *world, carom_error *error) {
    enum { FOR_AN_OBJECT = 1500 };
    size_t objects = carom_world_ball_count(world) + carom_world_wall_count(world);
    return meter_charge(&(Meter){0}, objects * FOR_AN_OBJECT, error) ||
           error_prefix(error, "a picture of this world");
}

Scene *scene_new(const carom_subject *subject, Pace pace, carom_error *error) {
    if (!subject_check(subject, error) || (subject->world && !check_memory(subject->world, error)))
        return NULL;
    Scene *scene = memory_new(1, sizeof *scene);
    scene->subject = *subject;
    scene->bounds = box_empty();
    if (!(subject->world ? survey_balls : survey_system)(scene, pace, error)) {
        scene_free(scene);
        return NULL;
    }
    scene_settle_bounds(scene);
    if (isfinite(scene->end.time) && isfinite(box_size(&scene->bounds)))
        return scene;
    error_set(error, "the run's times or lengths are too large to draw: they must fit in doubles");
    scene_free(scene);
    return NULL;
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        free(scene->bodies.items[i].name);
        free(scene->bodies.items[i].path.items);
        free(scene->bodies.items[i].twirls.items);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        free(scene->shapes.items[i].name);
        free(scene->shapes.items[i].points.items);
    }
    free(scene->bodies.items);
    free(scene->shapes.items);
    free(scene->links.items);
    free(scene->floor.items);
    free(scene->reversals.items);
    free(scene->hits.items);
    frame_clear(&scene->start);
    frame_clear(&scene->end);
    free(scene->end_time);
    free(scene->title);
    free(scene);
}

/* Times with roots in them would slow every frame, so only a fraction is kept exactly. */
void scene_set_end(Scene *scene, const carom_number *time, carom_status status,
                   const char *reason) {
    bool fraction = time->exact && !time->exact[strspn(time->exact, "-0123456789/")];
    const char *text = fraction ? time->exact : time->decimal;
    scene->end_time = memory_copy_string(text ? text : "0");
    scene->ending.status = status;
    c_snprintf(scene->ending.reason, sizeof scene->ending.reason, "%s", reason ? reason : "");
}

double scene_wall_time(const Scene *scene, double time) {
    double moved = time;
    for (size_t i = 0; i < scene->reversals.count && scene->reversals.items[i] < time; i++)
        moved += (i % 2 ? 2 : -2) * (time - scene->reversals.items[i]);
    return moved;
}

size_t scene_hits_until(const Scene *scene, double time) {
    size_t low = 0;
    for (size_t high = scene->hits.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (fabs(scene->hits.items[middle].time) <= fabs(time))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void frame_init(Frame *frame, const Scene *scene) {
    *frame = (Frame){.poses = memory_new(scene->point_count, sizeof(Pose))};
}

void frame_copy(Frame *out, const Frame *frame, const Scene *scene) {
    out->time = frame->time;
    out->collisions = frame->collisions;
    out->pocketed = frame->pocketed;
    memcpy(out->poses, frame->poses, scene->point_count * sizeof(Pose));
}

void frame_clear(Frame *frame) {
    free(frame->poses);
    *frame = (Frame){0};
}
