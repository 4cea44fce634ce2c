/* Pictures, films and pages of a run.
 *
 *     carom_subject subject = {.world = world};
 *     carom_render_options options = carom_render_default_options();
 *     options.paths = true;
 *     carom_render(&subject, "break.png", &options, &ending, &error);
 */
#ifndef CAROM_DRAW_H
#define CAROM_DRAW_H

#include <carom/units.h>

CAROM_BEGIN

/* What to run: a world of balls, or else a continuous system. It is run afresh as often as the
 * drawing needs. Of the callbacks in its options only on_notice is used, and samples are ignored.
 */
typedef struct carom_subject {
    const carom_world *world;
    const carom_run_options *run; /* NULL for the defaults */

    const carom_system *system;
    const carom_motion_options *motion; /* NULL for the defaults */
    const char *until;                  /* of the motion; NULL for the system's own */

    const carom_units *units; /* to show, if it has units; NULL for SI */
} carom_subject;

/* How the run of a subject ended. */
typedef struct carom_ending {
    carom_status status;
    char reason[1024]; /* why it stopped early, or "" */
} carom_ending;

/* The ranges of the options. */
#define CAROM_MIN_PIXELS 64
#define CAROM_MAX_PIXELS 8192
#define CAROM_MAX_SECONDS 3600
#define CAROM_MAX_FPS 120

typedef struct carom_render_options {
    size_t size; /* see "Options" in common.h */

    /* In pixels. One that is 0 follows the shape of the world. If both are, an MP4 or a WebM is
     * 1280 by 720. */
    int width, height;
    bool paths;   /* every path, from the start */
    bool trails;  /* the latest stretch of each path; default true */
    bool arrows;  /* velocities */
    bool labels;  /* names */
    bool caption; /* the world's name, the time and a scale; default true */
    bool dark;
    /* The camera for three dimensions, in degrees: round the vertical, and above the horizon. */
    double azimuth, elevation;

    /* Films only. */
    double duration; /* in seconds; 0 for the default, which is 10 unless `by_event` is set */
    int fps;         /* 0 for the default, which is 30, or 25 for a GIF */
    bool sound;      /* default true */
    bool by_event;   /* stop at each collision in turn */
    int threads;     /* that draw frames; 0 for one on each processor */

    carom_progress_fn on_progress; /* or NULL */
    void *context;
} carom_render_options;

CAROM_API void carom_render_options_init(carom_render_options *options, size_t size);
static inline carom_render_options carom_render_default_options(void) {
    carom_render_options options;
    carom_render_options_init(&options, sizeof options);
    return options;
}

/* Writes a file of the kind that the path's ending names: a still of the run's end (.png, .svg,
 * .pdf), a film (.gif, .mp4, .webm), or a page (.html). A run that stops early is drawn as far as
 * it went, and `ending` says why.
 *
 * If it fails, or on_progress stops it, the file is as it was. In the second case the ending's
 * status is CAROM_INTERRUPTED. `options` and `ending` may be NULL. */
CAROM_API bool carom_render(const carom_subject *subject, const char *path,
                            const carom_render_options *options, carom_ending *ending,
                            carom_error *error);

CAROM_END

#endif
