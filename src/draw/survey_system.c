/* The motion of a continuous system, recorded and played. */
#include "draw/survey.h"

#include "base/sized.h"
#include "draw/bounds.h"
#include "draw/puppet.h"

/* A path has a few knots to each step of the integrator, within these limits. */
enum { KNOTS_A_STEP = 16, LEAST_KNOTS = 1500, MOST_KNOTS = 30000, MOST_KNOTS_IN_ALL = 500000 };

/* A second bob is part of a bounce if its velocity changes at most this many times less. */
enum { PARTNER = 10 };

typedef struct Survey {
    Scene *scene;
    Pace pace;
    Puppet puppet;
    Frame latest;
} Survey;

carom_motion_options subject_motion_options(const carom_subject *subject) {
    carom_motion_options options = carom_motion_default_options();
    sized_take(&options, subject->motion, NULL); /* subject_check has passed them */
    options.on_event = NULL;
    options.on_progress = NULL;
    return options;
}

static void pose_all(Frame *frame, const Scene *scene, const Puppet *puppet) {
    frame->time = puppet->state[system_time_index(puppet->system)];
    /* The origin may be a point of the scene, after those of the sketch. It stays at 0. */
    for (size_t i = 0; i < scene->point_count && i < puppet->system->sketch.spots.count; i++)
        frame->poses[i] = puppet_pose(puppet, i);
}

static void read_frame(Frame *frame, const Scene *scene, Puppet *puppet, carom_motion *motion) {
    puppet_follow(puppet, motion);
    pose_all(frame, scene, puppet);
    frame->collisions = (int64_t)carom_motion_get_stats(motion)->impacts;
}

static void record(Scene *scene, const Frame *frame) {
    scene_add_knots(scene, frame);
    for (size_t i = 0; i < scene->point_count; i++)
        if (!frame->poses[i].gone)
            box_include(&scene->bounds, frame->poses[i].position, 0);
}

static bool record_sample(void *context, carom_motion *motion) {
    Survey *survey = context;
    read_frame(&survey->latest, survey->scene, &survey->puppet, motion);
    record(survey->scene, &survey->latest);
    return true;
}

/* The latest knot is so near that its velocities stand for those before the bounce. */
static void blame_bobs(Hit *hit, const Survey *survey) {
    const Scene *scene = survey->scene;
    hit->between[0] = hit->between[1] = scene->bodies.count;
    for (int side = 0; side < 2; side++) {
        double most = side ? hit->strength / PARTNER : -1;
        Vec point = hit->point;
        for (size_t i = 0; i < scene->bodies.count; i++) {
            Pose pose = puppet_pose(&survey->puppet, i);
            double change = vec_distance(pose.velocity, survey->latest.poses[i].velocity);
            if (!(change > most) || (side && i == hit->between[0]))
                continue;
            most = change;
            point = pose.position;
            hit->between[side] = i;
            hit->before[side] = survey->latest.poses[i].velocity;
            hit->after[side] = pose.velocity;
        }
        hit->strength = fmax(hit->strength, most);
        hit->point = vec_addmul(hit->point, side ? 0.5 : 1, vec_sub(point, hit->point));
    }
}

static void record_event(void *context, const carom_motion_event *event) {
    Survey *survey = context;
    Scene *scene = survey->scene;
    Puppet *puppet = &survey->puppet;
    if (event->kind != CAROM_MOTION_IMPACT || scene->hits.count >= MAX_HITS)
        return;
    for (size_t i = 0; i < system_time_index(puppet->system); i++)
        puppet->state[i] = event->state[i].value;
    puppet->state[system_time_index(puppet->system)] = event->time.value;
    puppet_update(puppet);
    const Hit *last = scene->hits.count ? &scene->hits.items[scene->hits.count - 1] : NULL;
    Hit hit = {.time = event->time.value,
               .number = (int64_t)scene->hits.count + 1,
               .impact = last ? last->impact + (last->time != event->time.value) : 1};
    blame_bobs(&hit, survey);
    LIST_PUSH(scene->hits, hit);
    pose_all(&survey->latest, scene, puppet);
    if (scene->hits.count * scene->bodies.count <= MOST_KNOTS_IN_ALL)
        record(scene, &survey->latest);
}

static bool pass_progress(void *context, double share) {
    return pace_report(&((Survey *)context)->pace, share);
}

static carom_motion *start(Survey *survey, bool recording, carom_error *error) {
    carom_motion_options options = subject_motion_options(&survey->scene->subject);
    options.on_event = recording ? record_event : NULL;
    options.on_progress = pass_progress;
    options.context = survey;
    survey->scene->proved = options.digits > 0;
    return carom_motion_new(survey->puppet.system, &options, error);
}

static bool find_end(Survey *survey, uint64_t *steps, carom_error *error) {
    Scene *scene = survey->scene;
    const char *until = scene->subject.until;
    carom_motion *motion = start(survey, false, error);
    if (!motion)
        return false;
    read_frame(&scene->start, scene, &survey->puppet, motion);
    bool valid = carom_motion_advance(motion, until ? until : survey->puppet.system->until, error);
    if (valid) {
        SCOPED(carom_number_clear) carom_number time = {0};
        carom_motion_read(motion, CAROM_TIME, 0, &time);
        read_frame(&scene->end, scene, &survey->puppet, motion);
        carom_status status = carom_motion_status(motion);
        scene_set_end(scene, &time, status, status ? carom_motion_reason(motion) : "");
        *steps = carom_motion_get_stats(motion)->steps;
    }
    carom_motion_free(motion);
    return valid;
}

static void evolve(carom_motion *motion, const Samples *samples, carom_motion_sample_fn sample) {
    if (motion)
        carom_motion_evolve(motion, (const char *const *)samples->at, samples->count, NULL, sample,
                            NULL);
}

static void record_paths(Survey *survey, uint64_t steps) {
    Scene *scene = survey->scene;
    size_t knots = FLINT_MIN(FLINT_MAX(KNOTS_A_STEP * steps, LEAST_KNOTS), MOST_KNOTS);
    knots = FLINT_MIN(knots, MOST_KNOTS_IN_ALL / scene->bodies.count + 1);
    SCOPED(samples_clear) Samples samples = samples_evenly(scene, knots + 1, knots);
    carom_motion *motion = start(survey, true, NULL);
    evolve(motion, &samples, record_sample);
    if (motion && carom_motion_status(motion) == CAROM_INTERRUPTED)
        scene->ending.status = CAROM_INTERRUPTED;
    carom_motion_free(motion);
}

static void add_bobs(Scene *scene, const carom_system *system) {
    const Sketch *sketch = &system->sketch;
    scene->title = memory_copy_string(subject_title(&scene->subject));
    scene->dimension = sketch->dimension;
    scene->up = sketch->up;
    scene->has_units = carom_system_has_units(system);
    scene->point_count = sketch->spots.count;
    for (size_t i = 0; i < sketch->bobs.count; i++) {
        const Bob *bob = &sketch->bobs.items[i];
        Colour usual = palette_colour(sketch->bobs.count <= PALETTE_SIZE ? i : 0);
        LIST_PUSH(scene->bodies, (Body){.name = memory_copy_string(bob->name),
                                        .colour = bob->colour < 0 ? usual : (Colour)bob->colour,
                                        .trailed = bob->trailed});
    }
}

bool survey_system(Scene *scene, Pace pace, carom_error *error) {
    Survey survey = {.scene = scene, .pace = pace};
    add_bobs(scene, scene->subject.system);
    puppet_init(&survey.puppet, scene->subject.system);
    frame_init(&scene->start, scene);
    frame_init(&scene->end, scene);
    frame_init(&survey.latest, scene);
    uint64_t steps = 0;
    survey.pace.to = (2 * pace.from + pace.to) / 3;
    bool valid = find_end(&survey, &steps, error);
    if (valid) {
        survey.pace = (Pace){pace.report, pace.context, survey.pace.to, pace.to};
        frame_copy(&survey.latest, &scene->start, scene);
        record(scene, &scene->start);
        if (scene->end.time != 0 && scene->ending.status != CAROM_INTERRUPTED)
            record_paths(&survey, steps);
        record(scene, &scene->end);
        scene->recorded_until = scene->end.time;
        survey_sketch(scene);
    }
    frame_clear(&survey.latest);
    puppet_clear(&survey.puppet);
    return valid;
}

typedef struct Showing {
    Play *play;
    Puppet puppet;
} Showing;

static bool show_sample(void *context, carom_motion *motion) {
    Showing *showing = context;
    read_frame(&showing->play->frame, showing->play->scene, &showing->puppet, motion);
    return play_show(showing->play);
}

void play_system(Play *play) {
    const carom_subject *subject = &play->scene->subject;
    Showing showing = {.play = play};
    puppet_init(&showing.puppet, subject->system);
    carom_motion_options options = subject_motion_options(subject);
    options.context = &showing;
    carom_motion *motion = carom_motion_new(subject->system, &options, NULL);
    evolve(motion, &play->samples, show_sample);
    carom_motion_free(motion);
    puppet_clear(&showing.puppet);
}
