/* Plots of a run, of a world's cases, and of a trace's error.
 *
 *     carom_plot_options options = carom_plot_default_options();
 *     options.x = "angle";
 *     options.panels = &(carom_plot_panel){(const char *[]){"angle'"}, 1};
 *     options.panel_count = 1;
 *     carom_plot(&(carom_subject){.system = pendulum}, "phase.svg", &options, &ending, &error);
 *
 * docs/plots.md lists the views, and the names that formulas can use. */
#ifndef CAROM_PLOT_H
#define CAROM_PLOT_H

#include <carom/cases.h>
#include <carom/draw.h>
#include <carom/verify.h>

CAROM_BEGIN

/* Formulas that share an upward axis. */
typedef struct carom_plot_panel {
    const char *const *formulas;
    size_t count;
} carom_plot_panel;

typedef struct carom_plot_options {
    size_t size; /* see "Options" in common.h */

    /* With neither panels nor views, the plot has those that suit the world. */
    const carom_plot_panel *panels;
    size_t panel_count;
    const char *x; /* what those panels have across; NULL for the time, or the unknown */
    bool log_x, log_y;
    const char *const *views; /* ready-made panels, by name: "energy", "residuals", ... */
    size_t view_count;
    const char *const *balls; /* the ids of those that get curves; with none, all do */
    size_t ball_count;
    /* The time at which the curves begin. NULL is the start; but with neither panels nor views, if
     * nothing collides in the first nine tenths of the run, it is just before the first collision.
     */
    const char *from;

    /* Only for cases. `from` and `to` are then values of the unknown, and each that is NULL is
     * chosen to show every boundary and the trend beyond. */
    const char *to;
    /* The one that they were found from; or NULL, and then formulas have no names under `let`, no
     * masses, and no totals over the balls. */
    const carom_document *document;
    const carom_units *units; /* to show, if it has units; NULL for SI */

    const char *title; /* NULL for the world's name */
    int width, height; /* in pixels; one that is 0 suits the panels */
    bool dark;
    double duration; /* of a film, in seconds; 0 for the default, which is 10 */
    int fps;         /* 0 for the default, which is 30, or 25 for a GIF */

    carom_progress_fn on_progress; /* or NULL */
    void *context;
} carom_plot_options;

CAROM_API void carom_plot_options_init(carom_plot_options *options, size_t size);
static inline carom_plot_options carom_plot_default_options(void) {
    carom_plot_options options;
    carom_plot_options_init(&options, sizeof options);
    return options;
}

/* Writes a still (.png, .svg, .pdf), or a film in which the curves grow (.gif, .mp4, .webm). A run
 * that stops early, failure and interruption are as in carom_render. */
CAROM_API bool carom_plot(const carom_subject *subject, const char *path,
                          const carom_plot_options *options, carom_ending *ending,
                          carom_error *error);

/* The final state against the unknown, with the boundaries of the cases. There must be just one
 * unknown, and no views. If it fails, or on_progress stops it, the file is as it was. */
CAROM_API bool carom_plot_cases(const carom_cases *cases, const char *path,
                                const carom_plot_options *options, carom_error *error);

/* The error against time, with the horizon and the faults, of a verification that was made with
 * `keep_samples`. Only the options from `title` on apply. */
CAROM_API bool carom_plot_errors(const carom_verification *verification, const char *path,
                                 const carom_plot_options *options, carom_error *error);

CAROM_END

#endif
