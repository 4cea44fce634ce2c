#include "draw/film/timetable.h"

#include "base/error.h"

/* In seconds: a beat of a film that goes by event, and the most that those make by default. */
static const double BEAT = 0.6, LONGEST_BY_EVENT = 60;

static size_t frames_in(double seconds, int fps) {
    return (size_t)fmax(round(seconds * fps), 1);
}

static void add_shot(Timetable *table, double time, size_t frames, const Hit *hit) {
    if (table->times.count == 0 || time != table->times.items[table->times.count - 1])
        LIST_PUSH(table->times, time);
    LIST_PUSH(table->shots, (Shot){table->times.count - 1, frames, hit});
}

static double time_before(const Scene *scene, size_t hit) {
    return hit > 0 ? scene->hits.items[hit - 1].time : 0;
}

/* Whether there is a flight before this hit. The one past the last stands for the end. */
static bool has_flight(const Scene *scene, size_t hit) {
    return hit == scene->hits.count ||
           fabs(scene->hits.items[hit].time) > fabs(time_before(scene, hit));
}

/* Shares the frames evenly among the beats. */
typedef struct Metre {
    size_t frames, beats, done;
} Metre;

static size_t metre_elapsed(const Metre *metre) {
    return metre->done * metre->frames / metre->beats;
}

static size_t metre_next(Metre *metre) {
    size_t before = metre_elapsed(metre);
    metre->done++;
    return metre_elapsed(metre) - before;
}

/* A flight's frames lie inside it, but that the first is the start and the last is the end. */
static void add_flight(Timetable *table, const Scene *scene, size_t hit, size_t frames) {
    bool last = hit == scene->hits.count;
    double from = time_before(scene, hit);
    double to = last ? scene->end.time : scene->hits.items[hit].time;
    for (size_t i = 0; i < frames; i++) {
        double share =
            (double)(i + (hit > 0)) / (double)(frames + (hit > 0) - (last && frames > 1));
        add_shot(table, last && i + 1 == frames ? to : from + share * (to - from), 1, NULL);
    }
}

/* Each flight and each collision has one beat, however long it really lasts. */
static bool go_by_event(Timetable *table, const Scene *scene, double duration, carom_error *error) {
    Metre metre = {.beats = scene->hits.count};
    for (size_t i = 0; i <= scene->hits.count; i++)
        metre.beats += has_flight(scene, i);
    if (duration == 0)
        duration = fmin(fmax(BEAT * (double)metre.beats, 2), LONGEST_BY_EVENT);
    metre.frames = table->frames = frames_in(duration, table->fps);
    if (metre.beats > metre.frames || scene->hits.count >= MAX_HITS)
        return error_set(error,
                         "%zu frames are too few to stop at each of %lld collisions; end the run "
                         "sooner, or make the film longer",
                         metre.frames, (long long)scene->end.collisions);
    for (size_t i = 0; i <= scene->hits.count; i++) {
        if (has_flight(scene, i))
            add_flight(table, scene, i, metre_next(&metre));
        if (i == scene->hits.count)
            break;
        table->cues[i] = (double)metre_elapsed(&metre) / table->fps;
        add_shot(table, scene->hits.items[i].time, metre_next(&metre), &scene->hits.items[i]);
    }
    return true;
}

bool timetable_init(Timetable *table, const Scene *scene, const carom_render_options *options,
                    int fps, carom_error *error) {
    *table = (Timetable){.fps = fps, .cues = memory_new(scene->hits.count, sizeof(double))};
    if (options->by_event)
        return go_by_event(table, scene, options->duration, error);
    table->frames = frames_in(options->duration > 0 ? options->duration : FILM_SECONDS, fps);
    for (size_t i = 0; scene->end.time != 0 && i < scene->hits.count; i++)
        table->cues[i] =
            scene->hits.items[i].time / scene->end.time * (double)(table->frames - 1) / fps;
    return true;
}

void timetable_clear(Timetable *table) {
    free(table->times.items);
    free(table->shots.items);
    free(table->cues);
}

static void set_velocities(Frame *frame, const Scene *scene, const Hit *hit,
                           const Vec *velocities) {
    for (int side = 0; side < 2 && hit->between[side] < scene->bodies.count; side++)
        frame->poses[hit->between[side]].velocity = velocities[side];
}

/* The frame may be from just before the instant or just after it, so both halves are set. */
void frame_follow_hit(Frame *frame, const Scene *scene, const Hit *hit) {
    const Hit *first = hit;
    while (first > scene->hits.items && first[-1].time == hit->time)
        first--;
    for (const Hit *later = scene->hits.items + scene_hits_until(scene, hit->time); --later > hit;)
        set_velocities(frame, scene, later, later->before);
    for (; first <= hit; first++)
        set_velocities(frame, scene, first, first->after);
    frame->collisions = hit->number;
}
