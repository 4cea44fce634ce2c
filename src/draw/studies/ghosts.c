/* The exact run that goes with a trace, and the places of the trace's bodies. */
#include "draw/studies/ghosts.h"

#include "draw/bounds.h"
#include "draw/film/film.h"
#include "draw/puppet.h"
#include "world/rounding.h"

/* Long floats stand for a system's true motion, as they do in the verification. */
enum { SYSTEM_BITS = 128 };

/* An error of this share of the trace's size is plain to see. */
static const double VISIBLE = 0.04;

static void place_bobs(Ghosts *ghosts, const carom_system *system) {
    const carom_verification *result = ghosts->result;
    SCOPED(puppet_clear) Puppet puppet;
    puppet_init(&puppet, system);
    for (size_t i = 0; i < result->sample_count; i++) {
        for (size_t k = 0; k < system->size; k++)
            puppet.state[k] = result->samples[i * system->size + k];
        puppet.state[system_time_index(system)] = result->errors[i].time;
        puppet_update(&puppet);
        for (size_t bob = 0; bob < ghosts->bodies; bob++)
            ghosts->places[i * ghosts->bodies + bob] =
                puppet_place(&puppet, system->sketch.spots.items[bob]);
    }
}

static bool ghosts_init(Ghosts *ghosts, const carom_subject *subject, carom_error *error) {
    const carom_verification *result = ghosts->result;
    const carom_system *system = subject->system;
    ghosts->bodies = system ? system->sketch.bobs.count : carom_world_ball_count(subject->world);
    ghosts->places = memory_new(result->sample_count * ghosts->bodies, sizeof(Vec));
    if (result->sample_width != (system ? system->size : MAX_DIMENSION * ghosts->bodies))
        return error_set(error, "the verification is of another world");
    for (size_t i = 0; !system && i < result->sample_count * result->sample_width; i++)
        ghosts->places[i / MAX_DIMENSION].at[i % MAX_DIMENSION] = result->samples[i];
    if (system)
        place_bobs(ghosts, system);
    return true;
}

/* The first sample, from the first fault on, at which the error is plain to see; or the last. */
static size_t telling_sample(const carom_verification *result) {
    double size = 0;
    for (size_t k = 0; k < result->sample_width; k++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = 0; i < result->sample_count; i++) {
            double value = result->samples[i * result->sample_width + k];
            low = isfinite(value) ? fmin(low, value) : low;
            high = isfinite(value) ? fmax(high, value) : high;
        }
        size = fmax(size, high - low);
    }
    double earliest = result->fault_count ? result->faults[0].to.value : 0;
    size_t i = 0;
    while (i + 1 < result->sample_count &&
           !(result->errors[i].time >= earliest && result->errors[i].position > VISIBLE * size))
        i++;
    return i;
}

/* A ghost that has just gone through a wall is kept in view. */
static void make_room(Scene *scene, const Ghosts *ghosts, size_t sample) {
    Box bounds = scene->bounds;
    for (size_t i = 0; i < ghosts->bodies; i++) {
        Box wider = bounds;
        box_include(&wider, ghosts->places[sample * ghosts->bodies + i],
                    scene->bodies.items[i].radius);
        if (box_size(&wider) < 1.5 * box_size(&scene->bounds))
            bounds = wider;
    }
    for (int k = 0; k < scene->dimension; k++) {
        if (scene->period.at[k] > 0)
            continue;
        scene->bounds.low[k] = bounds.low[k];
        scene->bounds.high[k] = bounds.high[k];
    }
}

static bool write_file(const Commission *commission, const Ghosts *ghosts, const Scene *scene) {
    const carom_render_options *options = &commission->options;
    Picture picture = picture_new(scene, options, commission->format);
    picture.overlay = ghosts_paint;
    picture.overlaid = ghosts;
    if (picture.still)
        return picture_save(&picture, commission->path, commission->format, commission->error);
    return film_shoot(&picture, commission->path, commission->format,
                      (Pace){options->on_progress, options->context, 1.0 / 3, 1},
                      commission->error);
}

static bool draw(const Commission *commission, const Ghosts *ghosts, carom_subject subject) {
    const carom_verification *result = ghosts->result;
    bool still = commission->format & FORMAT_STILLS;
    size_t last = still ? telling_sample(result) : result->sample_count - 1;
    SCOPED(text_clear) Text until = {0};
    text_add_double(&until, result->errors[last].time, false);
    carom_motion_options motion = carom_motion_default_options();
    carom_run_options run =
        subject.world ? carom_run_default_options(subject.world) : (carom_run_options){0};
    motion.bits = SYSTEM_BITS;
    subject.until = run.until = text_string(&until);
    subject.run = &run;
    subject.motion = &motion;
    Scene *scene = commission_scene(commission, subject, 0, still ? 1 : 3);
    if (scene)
        make_room(scene, ghosts, last);
    bool written = scene && write_file(commission, ghosts, scene);
    scene_free(scene);
    return written;
}

bool ghosts_write(const Commission *commission, const carom_document *document,
                  const carom_verification *verification) {
    bool continuous = carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS;
    carom_system *system = continuous ? carom_system_new(document, commission->error) : NULL;
    carom_world *world = continuous ? NULL : carom_world_new(document, commission->error);
    carom_subject subject = {world, .system = system};
    Ghosts ghosts = {.result = verification};
    bool written = (world || system) && ghosts_init(&ghosts, &subject, commission->error) &&
                   draw(commission, &ghosts, subject);
    free(ghosts.places);
    carom_world_free(world);
    carom_system_free(system);
    return written;
}
