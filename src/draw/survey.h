/* The making and the playing of a scene, for each kind of world. */
#ifndef CAROM_DRAW_SURVEY_H
#define CAROM_DRAW_SURVEY_H

#include "base/text.h"
#include "draw/scene.h"
#include "number/exact.h"

/* Each fills in all but the bounds, the floor and the points of faces. */
bool survey_balls(Scene *scene, Pace pace, carom_error *error);
bool survey_system(Scene *scene, Pace pace, carom_error *error);

/* What a world of balls has that does not move by the laws. */
void survey_world(Scene *scene, const carom_world *world);

/* The nearest doubles to so many closed forms, and then zeros. */
Vec vec_of_forms(const Exact *forms, int count);

/* Passes a notice on to whoever the subject's options name. */
void subject_notify(const carom_subject *subject, const char *message);

/* Where one of the two balls is, while a run that is unwrapped reports this event. */
Vec collision_centre(const Scene *scene, carom_run *run, const carom_collision *event, int side);

/* What a sketch has, once the paths are known. */
void survey_sketch(Scene *scene);

/* The formulas of the times at which a run is sampled. */
typedef struct Samples {
    char **at;
    size_t count;
} Samples;

/* `count` even steps from 0, where `steps` of them lead to the scene's end. */
Samples samples_evenly(const Scene *scene, size_t count, size_t steps);
void samples_clear(Samples *samples);

/* A play under way. */
typedef struct Play {
    const Scene *scene;
    const double *times; /* or NULL for even steps */
    size_t count, shown;
    FrameFn show;
    void *context;
    Pace pace;
    bool stopped;
    Frame frame;
    Samples samples; /* of the frames before the end */
} Play;

/* Shows `frame`. False if there are to be no more. */
bool play_show(Play *play);

/* Each shows as many of the samples as the run reaches. */
void play_balls(Play *play);
void play_system(Play *play);

/* Writes the formula of a share of the scene's time. */
void scene_write_time(Text *out, const Scene *scene, size_t above, size_t below);

/* Sets `end_time` and `ending`. The reason may be NULL. */
void scene_set_end(Scene *scene, const carom_number *time, carom_status status, const char *reason);

/* Adds a knot, in place of any at the same time. */
void path_add(Path *path, Knot knot);

/* A spin as a vector in space. In the plane, a run gives it as one number. */
static inline Vec scene_spin(const Scene *scene, Vec spin) {
    return scene->dimension == 2 ? (Vec){{0, 0, spin.at[0]}} : spin;
}

/* Notes a ball's spin from a time on, which is not before its latest twirl. */
void body_spin(Body *body, double time, Vec spin);

/* Adds each body's pose to its path. */
void scene_add_knots(Scene *scene, const Frame *frame);

#endif
