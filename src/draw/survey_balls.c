/* The run of a world of balls, recorded and played. */
#include "draw/survey.h"

#include "base/sized.h"
#include "draw/bounds.h"
#include "draw/period.h"
#include "world/world.h"

/* What a double holds. */
enum { DIGITS = 17 };

typedef struct Survey {
    Scene *scene;
    Pace pace;
    carom_run *run;
} Survey;

carom_run_options subject_run_options(const carom_subject *subject) {
    const carom_world *world = subject->world;
    carom_run_options options = carom_run_default_options(world);
    sized_take(&options, subject->run, NULL); /* subject_check has passed them */
    options.every = NULL;
    options.at_count = 0;
    options.on_collision = NULL;
    options.on_edge = NULL;
    options.unwrapped = false;
    options.on_sample = NULL;
    options.on_notice = NULL;
    options.on_progress = NULL;
    /* Spelled out, so that no list of samples takes its place. */
    if (!options.until && options.events < 0 && exact_is_lost(&world->until) && world->events < 0)
        options.events = CAROM_DEFAULT_EVENTS;
    return options;
}

void subject_notify(const carom_subject *subject, const char *message) {
    if (subject->run && subject->run->on_notice)
        subject->run->on_notice(subject->run->context, message);
}

static bool read_vector(Vec *out, carom_run *run, size_t ball, int dimension,
                        bool (*read)(carom_run *, size_t, int, carom_number *)) {
    *out = VEC_ZERO;
    for (int k = 0; k < dimension; k++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        if (!read(run, ball, k, &number))
            return false;
        out->at[k] = number.value;
    }
    return isfinite(vec_largest(*out));
}

void frame_read(Frame *frame, const Scene *scene, carom_run *run) {
    SCOPED(carom_number_clear) carom_number time = {0};
    carom_run_time(run, &time);
    frame->time = time.value;
    frame->collisions = carom_run_collisions(run);
    frame->pocketed = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Pose *pose = &frame->poses[i];
        frame->pocketed += carom_run_pocket(run, i) != 0;
        pose->gone = carom_run_pocket(run, i) != 0 ||
                     !read_vector(&pose->position, run, i, scene->dimension, carom_run_position);
        /* A ball that is crushed has a place, but no velocity. */
        if (!read_vector(&pose->velocity, run, i, scene->dimension, carom_run_velocity))
            pose->velocity = VEC_ZERO;
    }
}

static Vec vector_of(const carom_number *numbers) {
    return (Vec){{numbers[0].value, numbers[1].value, numbers[2].value}};
}

/* The point of contact is that of the first ball, which may touch any image of the second. */
Vec collision_centre(const Scene *scene, carom_run *run, const carom_collision *event, int side) {
    size_t ball = event->between[side];
    double reach = event->is_pocket ? 0 : (side ? 1 : -1) * scene->bodies.items[ball].radius;
    Vec centre = vec_addmul(vector_of(event->point), reach, vector_of(event->normal));
    if (side == 1 && scene->subject.world->is_periodic)
        read_vector(&centre, run, ball, scene->dimension, carom_run_position);
    return centre;
}

static bool is_full(const Scene *scene) {
    return scene->hits.count >= MAX_HITS;
}

/* The hops before a limit were summed and not computed, so no path is drawn for them. */
static void add_knot(Scene *scene, Body *body, Knot knot) {
    box_include(&scene->bounds, knot.position, body->radius);
    if (is_full(scene))
        return;
    Knot *last = &body->path.items[body->path.count - 1];
    if (knot.jump && knot.time > last->time)
        last->velocity =
            vec_scale(1 / (knot.time - last->time), vec_sub(knot.position, last->position));
    path_add(&body->path, knot);
}

/* The paths bend at a collision, at a limit, and where a ball slides off a wall or on to one. They
 * end in a pocket. */
static void record_bend(void *context, const carom_collision *event) {
    Scene *scene = ((Survey *)context)->scene;
    for (int side = 0; side < 2 && event->between[side] < scene->bodies.count; side++) {
        Body *body = &scene->bodies.items[event->between[side]];
        Vec centre = collision_centre(scene, ((Survey *)context)->run, event, side);
        Vec velocity = event->is_pocket ? VEC_ZERO : vector_of(event->after[side]);
        add_knot(scene, body, (Knot){event->time.value, centre, velocity, event->is_limit});
        if (body->twirls.count > 0 && !is_full(scene))
            body_spin(body, event->time.value,
                      scene_spin(scene, vector_of(event->spin_after[side])));
    }
}

static void record_collision(void *context, const carom_collision *collision) {
    Scene *scene = ((Survey *)context)->scene;
    Hit hit = {.time = collision->time.value,
               .number = collision->number,
               .impact = collision->impact,
               .between = {collision->between[0], collision->between[1]},
               .point = period_wrap(scene, vector_of(collision->point)),
               .normal = vector_of(collision->normal),
               .before = {vector_of(collision->before[0]), vector_of(collision->before[1])},
               .after = {vector_of(collision->after[0]), vector_of(collision->after[1])},
               .strength = collision->impulse.value};
    record_bend(context, collision);
    if (is_full(scene) || collision->is_limit || collision->is_pocket)
        return;
    LIST_PUSH(scene->hits, hit);
    scene->recorded_until = hit.time;
}

static void record_state(void *context, carom_run *run) {
    Scene *scene = ((Survey *)context)->scene;
    frame_read(&scene->end, scene, run);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Pose *pose = &scene->end.poses[i];
        if (!pose->gone)
            add_knot(scene, &scene->bodies.items[i],
                     (Knot){scene->end.time, pose->position, pose->velocity, false});
        pose->position = period_wrap(scene, pose->position);
    }
    if (!is_full(scene))
        scene->recorded_until = scene->end.time;
}

static void record_reversal(void *context, carom_run *run) {
    Scene *scene = ((Survey *)context)->scene;
    record_state(context, run);
    LIST_PUSH(scene->reversals, scene->end.time);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Body *body = &scene->bodies.items[i];
        if (body->twirls.count > 0)
            body_spin(body, scene->end.time,
                      vec_scale(-1, body->twirls.items[body->twirls.count - 1].spin));
    }
}

/* The flights that were under way when the record ran out go on to its end. */
static void end_paths(Scene *scene) {
    for (size_t i = 0; !scene->curved && i < scene->bodies.count; i++) {
        Path *path = &scene->bodies.items[i].path;
        Knot knot = path->items[path->count - 1];
        knot.position = vec_addmul(knot.position, scene->recorded_until - knot.time, knot.velocity);
        knot.time = scene->recorded_until;
        path_add(path, knot);
    }
}

static void pass_notice(void *context, const char *message) {
    subject_notify(&((Survey *)context)->scene->subject, message);
}

static bool pass_progress(void *context, double share) {
    return pace_report(&((Survey *)context)->pace, share);
}

bool survey_balls(Scene *scene, Pace pace, carom_error *error) {
    Survey survey = {scene, .pace = pace};
    carom_run_options options = subject_run_options(&scene->subject);
    options.digits = DIGITS;
    options.unwrapped = true;
    options.at = options.reverse_at;
    options.at_count = options.reverse_count;
    options.context = &survey;
    options.on_collision = record_collision;
    options.on_edge = record_bend;
    options.on_sample = record_reversal;
    options.on_notice = pass_notice;
    options.on_progress = pass_progress;
    survey_world(scene, scene->subject.world);
    scene->proved = options.bits == 0;
    frame_init(&scene->end, scene);
    scene_add_knots(scene, &scene->start);
    for (Pose *pose = scene->start.poses; pose < scene->start.poses + scene->point_count; pose++)
        pose->position = period_wrap(scene, pose->position);
    carom_run *run = survey.run = carom_run_new(scene->subject.world, &options, error);
    if (!run)
        return false;
    carom_status status = carom_run_advance(run);
    record_state(&survey, run);
    if (is_full(scene))
        end_paths(scene);
    SCOPED(carom_number_clear) carom_number time = {0};
    carom_run_time(run, &time);
    scene_set_end(scene, &time, status, carom_run_reason(run));
    carom_run_free(run);
    return true;
}

static void show_sample(void *context, carom_run *run) {
    Play *play = context;
    if (play->stopped)
        return;
    frame_read(&play->frame, play->scene, run);
    play_show(play);
}

static bool keep_playing(void *context, IGNORED double share) {
    Play *play = context;
    play->stopped =
        play->stopped || !pace_report(&play->pace, (double)play->shown / (double)play->count);
    return !play->stopped;
}

void play_balls(Play *play) {
    carom_run_options options = subject_run_options(&play->scene->subject);
    options.digits = DIGITS;
    options.at = (const char *const *)play->samples.at;
    options.at_count = play->samples.count;
    options.until = options.at[options.at_count - 1];
    options.events = -1;
    options.context = play;
    options.on_sample = show_sample;
    options.on_progress = keep_playing;
    carom_run *run = carom_run_new(play->scene->subject.world, &options, NULL);
    if (run)
        carom_run_advance(run);
    carom_run_free(run);
}
