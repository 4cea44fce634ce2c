#include "draw/survey.h"

#include "draw/bounds.h"

#include <stdio.h>
#include <string.h>

bool pace_report(void *pace, double share) {
    const Pace *p = pace;
    return !p->report || p->report(p->context, p->from + (p->to - p->from) * fmin(share, 1));
}

Scene *scene_new(const carom_subject *subject, Pace pace, carom_error *error) {
    if (!subject->world == !subject->system) {
        error_set(error, "a subject needs a world or a system, and not both");
        return NULL;
    }
    Scene *scene = memory_new(1, sizeof *scene);
    scene->subject = *subject;
    scene->bounds = box_empty();
    if (!(subject->world ? survey_balls : survey_system)(scene, pace, error)) {
        scene_free(scene);
        return NULL;
    }
    scene_settle_bounds(scene);
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        free(scene->bodies.items[i].name);
        free(scene->bodies.items[i].path.items);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        free(scene->shapes.items[i].name);
        free(scene->shapes.items[i].points.items);
    }
    free(scene->bodies.items);
    free(scene->shapes.items);
    free(scene->links.items);
    free(scene->floor.items);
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
    (void)snprintf(scene->ending.reason, sizeof scene->ending.reason, "%s", reason ? reason : "");
}

void scene_write_time(Text *out, const Scene *scene, size_t above, size_t below) {
    text_printf(out, "%zu/%zu*(%s)%s", above, below, scene->end_time,
                scene->has_units ? " [s]" : "");
}

bool play_show(Play *play) {
    play->shown++;
    play->stopped = !play->show(play->context, &play->frame) ||
                    !pace_report(&play->pace, (double)play->shown / (double)play->count);
    return !play->stopped;
}

/* A frame whose time can't be told from that of a collision halts the run that samples it. The
 * rest then come from the paths, which are those of the whole run. */
static void show_from_paths(Play *play) {
    const Scene *scene = play->scene;
    Frame *frame = &play->frame;
    frame_copy(frame, &scene->end, scene);
    frame->time *= (double)play->shown / (double)(play->count - 1);
    for (size_t i = 0; i < scene->bodies.count; i++)
        frame->poses[i] = path_pose(scene, &scene->bodies.items[i].path, frame->time);
    size_t hits = scene_hits_until(scene, frame->time);
    frame->collisions = hits ? scene->hits.items[hits - 1].number : 0;
    play_show(play);
}

bool scene_play(const Scene *scene, size_t count, FrameFn show, void *context, Pace pace) {
    Play play = {.scene = scene, .count = count, .show = show, .context = context, .pace = pace};
    frame_init(&play.frame, scene);
    if (count > 1 && scene->end.time != 0) {
        /* The stop lies between two frames, so that its order with them is never in doubt. */
        scene_write_time(&play.every, scene, 1, count - 1);
        scene_write_time(&play.until, scene, 2 * count - 3, 2 * count - 2);
        (scene->subject.world ? play_balls : play_system)(&play);
    }
    while (!play.stopped && play.shown + 1 < count)
        show_from_paths(&play);
    frame_copy(&play.frame, &scene->end, scene);
    bool whole = !play.stopped && play_show(&play);
    frame_clear(&play.frame);
    text_clear(&play.every);
    text_clear(&play.until);
    return whole;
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
    memcpy(out->poses, frame->poses, scene->point_count * sizeof(Pose));
}

void frame_clear(Frame *frame) {
    free(frame->poses);
    *frame = (Frame){0};
}
