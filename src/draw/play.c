/* Frames, from a second run that is sampled at their times. */
#include "draw/survey.h"

#include "draw/period.h"

#include <float.h>

static const char *time_unit(const Scene *scene) {
    return scene->has_units ? " [s]" : "";
}

void scene_write_time(Text *out, const Scene *scene, size_t above, size_t below) {
    text_printf(out, "%zu/%zu*(%s)%s", above, below, scene->end_time, time_unit(scene));
}

Samples samples_evenly(const Scene *scene, size_t count, size_t steps) {
    Samples samples = {memory_new(count, sizeof(char *)), 0};
    for (size_t i = 0; i < count; i++) {
        Text time = {0};
        scene_write_time(&time, scene, i, steps);
        samples.at[samples.count++] = text_take(&time);
    }
    return samples;
}

/* Each double is written exactly. */
static Samples samples_before_the_end(const Scene *scene, const double *times, size_t count) {
    Samples samples = {memory_new(count, sizeof(char *)), 0};
    for (size_t i = 0; i < count && fabs(times[i]) < fabs(scene->end.time); i++) {
        Text time = {0};
        int exponent = 0;
        double mantissa = ldexp(frexp(times[i], &exponent), DBL_MANT_DIG);
        text_printf(&time, "%.0f*2^(%d)%s", mantissa, exponent - DBL_MANT_DIG, time_unit(scene));
        samples.at[samples.count++] = text_take(&time);
    }
    return samples;
}

void samples_clear(Samples *samples) {
    for (size_t i = 0; i < samples->count; i++)
        free(samples->at[i]);
    free(samples->at);
}

bool play_show(Play *play) {
    play->shown++;
    play->stopped = !play->show(play->context, &play->frame) ||
                    !pace_report(&play->pace, (double)play->shown / (double)play->count);
    return !play->stopped;
}

/* A frame whose time can't be told from that of a collision halts the run that samples it. The
 * rest then come from the paths, which are those of the whole run. */
static void pose_from_paths(Play *play) {
    const Scene *scene = play->scene;
    Frame *frame = &play->frame;
    frame->time = play->times ? play->times[play->shown]
                              : scene->end.time * (double)play->shown / (double)(play->count - 1);
    frame->pocketed = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Path *path = &scene->bodies.items[i].path;
        Pose pose = path_pose(scene, path, frame->time);
        pose.position = period_wrap(scene, pose.position);
        pose.gone = pose.gone ||
                    (scene->end.poses[i].gone && path_find(path, frame->time) + 1 == path->count);
        frame->pocketed += pose.gone;
        frame->poses[i] = pose;
    }
    size_t hits = scene_hits_until(scene, frame->time);
    frame->collisions = hits ? scene->hits.items[hits - 1].number : 0;
}

static bool perform(Play *play) {
    const Scene *scene = play->scene;
    frame_init(&play->frame, scene);
    if (play->samples.count > 0)
        (scene->subject.world ? play_balls : play_system)(play);
    while (!play->stopped && play->shown < play->count) {
        frame_copy(&play->frame, &scene->end, scene);
        if (play->shown < play->samples.count)
            pose_from_paths(play);
        play_show(play);
    }
    frame_clear(&play->frame);
    samples_clear(&play->samples);
    return !play->stopped;
}

bool scene_play(const Scene *scene, size_t count, FrameFn show, void *context, Pace pace) {
    size_t steps = count > 0 && scene->end.time != 0 ? count - 1 : 0;
    return perform(&(Play){scene, NULL, count, 0, show, context, pace,
                           .samples = samples_evenly(scene, steps, steps)});
}

bool scene_play_at(const Scene *scene, const double *times, size_t count, FrameFn show,
                   void *context, Pace pace) {
    return perform(&(Play){scene, times, count, 0, show, context, pace,
                           .samples = samples_before_the_end(scene, times, count)});
}
