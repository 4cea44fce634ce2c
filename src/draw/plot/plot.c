/* The public face of plots of a run. */
#include "draw/plot/plotter.h"

#include "base/c_locale.h"
#include "base/sized.h"

#include <string.h>

void carom_plot_options_init(carom_plot_options *options, size_t size) {
    carom_plot_options defaults = {0};
    sized_give(options, size, &defaults, sizeof defaults);
}

static bool add_view(Plotter *plotter, const char *name) {
    bool of_balls = plotter->source->subject->world;
    const View *views = of_balls ? VIEWS_OF_BALLS : VIEWS_OF_SYSTEMS;
    const View *view = views;
    while (view->name && !(name && is_word(name, view->name)))
        view++;
    if (view->name || !name)
        return view->add(plotter);
    error_set(plotter->error, "there is no view '%.100s' of a %s; the views are", name,
              of_balls ? "world of balls" : "continuous system");
    for (view = views; view->name; view++)
        error_append(plotter->error, "%s %s", view == views ? "" : ",", view->name);
    return false;
}

static bool add_panels(Plotter *plotter, const carom_plot_options *options) {
    if (options->panel_count == 0 && (options->x || options->log_x || options->log_y))
        return error_set(plotter->error,
                         "a formula across, or a log axis, needs a formula to plot upward");
    if (options->to)
        return error_set(plotter->error,
                         "a plot of a run ends where the run does; only one of cases has a range");
    if (!plotter_add_panels(plotter, options, NULL))
        return false;
    for (size_t i = 0; i < options->view_count; i++)
        if (!add_view(plotter, options->views[i]))
            return false;
    Source *source = plotter->source;
    source->may_skip = !options->from && plotter->chart.panels.count == 0;
    return (!options->from ||
            source_read_time(&source->from, source, options->from, plotter->error)) &&
           (plotter->chart.panels.count > 0 || add_view(plotter, NULL));
}

static void add_titles(Plotter *plotter, const char *title) {
    Source *source = plotter->source;
    carom_status status = source->ending.status;
    if (status != CAROM_DONE && status != CAROM_QUIET)
        text_printf(&source->summary, "; stopped early: %s", carom_status_name(status));
    title = title ? title : source->title;
    plotter->chart.title = *title ? memory_copy_string(title) : NULL;
    plotter->chart.subtitle = text_take(&source->summary);
    *plotter->chart.subtitle = c_toupper(*plotter->chart.subtitle);
}

bool carom_plot(const carom_subject *subject, const char *path, const carom_plot_options *options,
                carom_ending *ending, carom_error *error) {
    carom_plot_options chosen = carom_plot_default_options();
    carom_ending unwanted;
    ending = ending ? ending : &unwanted;
    *ending = (carom_ending){0};
    Format format = FORMAT_PNG;
    if (!subject_check(subject, error) || !sized_take(&chosen, options, error) ||
        !chart_check(&format, path, &chosen, error))
        return false;
    Pace running = {chosen.on_progress, chosen.context, 0, format & FORMAT_FILMS ? 0.3 : 1};
    Pace writing = {chosen.on_progress, chosen.context, running.to, 1};
    SCOPED(plotter_clear) Plotter plotter;
    if (!plotter_init(&plotter, subject, &chosen, error) || !add_panels(&plotter, &chosen) ||
        !plotter_run(&plotter, running))
        return false;
    *ending = plotter.source->ending;
    if (ending->status == CAROM_INTERRUPTED)
        return error_interrupted(error);
    add_titles(&plotter, chosen.title);
    chosen.on_progress = pace_report;
    chosen.context = &writing;
    if (chart_write(&plotter.chart, format, path, &chosen, error))
        return true;
    if (pace_report(&writing, 1))
        return false;
    ending->status = CAROM_INTERRUPTED;
    return error_interrupted(error);
}
