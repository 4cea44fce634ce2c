/* A system's state is recorded at its impacts and crossings, and at round times. */
#include "draw/page/record.h"

#include "draw/survey.h"
#include "hamilton/model/system.h"

#include <string.h>

enum {
    LEAST_SAMPLES = 40,
    KNOT_DIGITS = 7,
    FRAMES = 2001 /* for the ends of links that are not bodies */
};

typedef struct Listed {
    carom_quantity quantity;
    size_t index;
    const Dimension *dimension; /* NULL if it has no unit */
} Listed;

typedef struct Recorder {
    const Scene *scene;
    carom_motion *motion;
    Journal journal;
    Pace pace;
    LIST(Listed) columns; /* the first are the state that an event has */
    int64_t impacts;
} Recorder;

static void recorder_clear(Recorder *recorder) {
    carom_motion_free(recorder->motion);
    journal_clear(&recorder->journal);
    free(recorder->columns.items);
}

static bool is_coordinate(const carom_system *system, const char *name) {
    for (size_t i = 0; i < carom_system_count(system, CAROM_COORDINATES); i++)
        if (strcmp(carom_system_item_name(system, CAROM_COORDINATES, i), name) == 0)
            return true;
    return false;
}

static void choose_columns(Text *json, Recorder *recorder) {
    const carom_system *system = recorder->scene->subject.system;
    const carom_quantity quantities[] = {CAROM_COORDINATES, carom_system_state_partner(system),
                                         CAROM_CARTESIAN, CAROM_ENERGY};
    for (size_t q = 0; q < COUNT_OF(quantities); q++) {
        for (size_t i = 0; i < carom_system_count(system, quantities[q]); i++) {
            const char *name = carom_system_item_name(system, quantities[q], i);
            const Column *column = &system->columns[quantities[q]].items[i];
            Listed entry = {quantities[q], i, column->unit ? &column->dimension : NULL};
            if (quantities[q] == CAROM_CARTESIAN && is_coordinate(system, name))
                continue;
            json_add_string(json, recorder->columns.count ? "],[" : ",\"columns\":[[", name);
            journal_declare(json, ",", &recorder->journal, recorder->scene->subject.units,
                            entry.dimension);
            LIST_PUSH(recorder->columns, entry);
        }
    }
    text_add(json, "]]");
}

static void add_state(Recorder *recorder, const char *kind) {
    SCOPED(carom_number_clear) carom_number number;
    carom_motion_read(recorder->motion, CAROM_TIME, 0, &number);
    journal_open(&recorder->journal, kind, &number);
    for (size_t i = 0; i < recorder->columns.count; i++) {
        Listed column = recorder->columns.items[i];
        carom_number_clear(&number);
        if (!carom_motion_read(recorder->motion, column.quantity, column.index, &number))
            carom_number_clear(&number);
        journal_add(&recorder->journal, i ? "," : ",\"state\":[", &number, column.dimension);
    }
    text_add(&recorder->journal.events, "]");
}

static void on_event(void *context, const carom_motion_event *event) {
    Recorder *recorder = context;
    Journal *journal = &recorder->journal;
    bool impact = event->kind == CAROM_MOTION_IMPACT;
    journal_open(journal, impact ? "impact" : "crossing", &event->time);
    json_add_string(&journal->events, ",\"name\":", event->name);
    if (impact)
        text_printf(&journal->events, ",\"number\":%lld", (long long)++recorder->impacts);
    else
        text_printf(&journal->events, ",\"direction\":%d", event->direction);
    size_t count = 2 * carom_system_count(recorder->scene->subject.system, CAROM_COORDINATES);
    for (size_t i = 0; i < count; i++)
        journal_add(journal, i ? "," : ",\"state\":[", &event->state[i],
                    recorder->columns.items[i].dimension);
    text_add(&journal->events, "]");
}

/* The start and the end have events of their own. */
static bool on_sample(void *context, carom_motion *motion) {
    Recorder *recorder = context;
    double time = 0;
    carom_motion_values(motion, CAROM_TIME, &time);
    if (time != 0 && (float)time != (float)recorder->scene->end.time)
        add_state(recorder, "sample");
    return true;
}

static bool on_progress(void *context, double share) {
    Recorder *recorder = context;
    return journal_has_room(&recorder->journal) && pace_report(&recorder->pace, share);
}

/* 1, 2 or 5 times a power of ten. */
static void write_interval(Text *out, double span) {
    double most = span > 0 ? span / LEAST_SAMPLES : 1;
    double power = floor(log10(most));
    double lead = most / pow(10, power);
    text_printf(out, "%de%d", lead >= 5 ? 5 : (lead >= 2 ? 2 : 1), (int)power);
}

/* A run that stopped early is sampled up to its stop, and then sent on to meet that stop again. */
static bool evolve(Recorder *recorder, carom_error *error) {
    const Scene *scene = recorder->scene;
    const carom_subject *subject = &scene->subject;
    const char *until = subject->until ? subject->until : carom_system_until(subject->system);
    SCOPED(text_clear) Text interval = {0};
    SCOPED(text_clear) Text end = {0};
    write_interval(&interval, fabs(scene->end.time));
    text_add(&interval, scene->has_units ? " [s]" : "");
    scene_write_time(&end, scene, 1, 1);
    if (!carom_motion_evolve_every(recorder->motion, text_string(&interval), text_string(&end),
                                   on_sample, error))
        return false;
    return *carom_motion_reason(recorder->motion) ||
           carom_motion_advance(recorder->motion, until, error);
}

typedef struct Anchors {
    const Scene *scene;
    Path *paths; /* of the points after the bodies */
} Anchors;

/* A point that has not moved yet keeps two knots. */
static bool follow_anchors(void *context, const Frame *frame) {
    const Anchors *anchors = context;
    size_t bodies = anchors->scene->bodies.count;
    for (size_t i = bodies; i < anchors->scene->point_count; i++) {
        Path *path = &anchors->paths[i - bodies];
        Knot knot = {.time = frame->time, .position = frame->poses[i].position};
        if (path->count == 2 && vec_distance(path->items[0].position, knot.position) == 0 &&
            vec_distance(path->items[1].position, knot.position) == 0)
            path->count--;
        LIST_PUSH(*path, knot);
    }
    return true;
}

static void add_knots(Text *json, const Scene *scene) {
    size_t bodies = scene->bodies.count;
    Anchors anchors = {scene, memory_new(scene->point_count - bodies, sizeof(Path))};
    if (scene->point_count > bodies) {
        follow_anchors(&anchors, &scene->start);
        scene_play(scene, FRAMES, follow_anchors, &anchors, (Pace){0});
    }
    text_add(json, ",\"knots\":[");
    for (size_t i = 0; i < scene->point_count; i++) {
        const Path *path = i < bodies ? &scene->bodies.items[i].path : &anchors.paths[i - bodies];
        text_add(json, i ? ",[" : "[");
        for (size_t k = 0; k < path->count; k++)
            record_knot(json, k ? "," : "", &path->items[k], scene->dimension, KNOT_DIGITS);
        text_add(json, "]");
    }
    text_add(json, "]");
    for (size_t i = 0; i < scene->point_count - bodies; i++)
        free(anchors.paths[i].items);
    free(anchors.paths);
}

bool record_system(Text *json, carom_ending *ending, const Scene *scene, Pace pace,
                   carom_error *error) {
    const carom_subject *subject = &scene->subject;
    SCOPED(recorder_clear) Recorder recorder = {scene, .pace = pace};
    carom_motion_options options = subject_motion_options(subject);
    Trust trust = {options.digits, options.bits, 0};
    record_units(json, &recorder.journal, scene);
    choose_columns(json, &recorder);
    options.digits += options.digits && recorder.journal.units ? GUARD_DIGITS : 0;
    options.context = &recorder;
    options.on_event = on_event;
    options.on_progress = on_progress;
    carom_motion *motion = recorder.motion = carom_motion_new(subject->system, &options, error);
    if (!motion)
        return false;
    add_state(&recorder, "start");
    if (!evolve(&recorder, error))
        return false;
    journal_end(ending, &recorder.journal, carom_motion_status(motion),
                carom_motion_reason(motion));
    add_state(&recorder, "end");
    journal_write(json, &recorder.journal, ending, trust);
    add_knots(json, scene);
    return true;
}
