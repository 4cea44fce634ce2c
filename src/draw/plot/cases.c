/* The public face of plots of cases, and the panels that they have unless others are asked for. */
#include "draw/plot/cases.h"

#include "base/sized.h"
#include "study/cases/reading.h"

#include <string.h>

enum { LONGEST_DOMAIN = 60 };

/* Whether it is anything but one number all through the results. */
static bool reading_varies(const carom_cases *cases, size_t index) {
    const Reading *first = NULL;
    for (size_t i = 0; i < cases->intervals.count; i++) {
        const Leaf *head = cases->intervals.items[i].head;
        if (head->kind != LEAF_RESULT)
            continue;
        const Reading *reading = &head->readings[index];
        first = first ? first : reading;
        if (exact_is_symbolic(&reading->form) ||
            reading_value(reading, NULL) != reading_value(first, NULL))
            return true;
    }
    return false;
}

static bool count_varies(const carom_cases *cases) {
    const Leaf *first = NULL;
    for (size_t i = 0; i < cases->intervals.count; i++) {
        const Leaf *head = cases->intervals.items[i].head;
        first = first || head->kind != LEAF_RESULT ? first : head;
        if (head->kind == LEAF_RESULT && head->collisions != first->collisions)
            return true;
    }
    return false;
}

/* Sets which of the readings from `first` up to `end` vary for some ball, and returns whether any
 * do. If so, and `narrow` is set, it drops the balls for which none does. */
static bool find_varying(bool *varies, CasePlot *plot, size_t first, size_t end, bool narrow) {
    Indices *balls = &plot->plotter.balls;
    size_t kept = 0;
    for (size_t i = 0; i < balls->count; i++) {
        bool any = false;
        for (size_t k = first; k < end; k++)
            if (reading_varies(plot->cases, (size_t)balls->items[i] * READINGS_OF_BALL + k))
                any = varies[k] = true;
        if (any && narrow)
            balls->items[kept] = balls->items[i];
        kept += any;
    }
    balls->count = narrow && kept > 0 ? kept : balls->count;
    return kept > 0;
}

static bool add_one(CasePlot *plot, const carom_plot_options *options, const char *name) {
    if (options->x && strcmp(name, plot->cases->algebra->names[0]) == 0)
        return error_set(
            plot->plotter.error,
            "the unknown hides the name '%s', so a formula across needs one to plot upward", name);
    SCOPED(text_clear) Text label = {0};
    text_printf(&label, strcmp(name, "collisions") == 0 ? "%s" : "final %s", name);
    Formulas line = {options->x ? options->x : source_rename_unknown(plot->plotter.source),
                     .upward = name};
    Subplot *panel = plotter_add(
        &plot->plotter,
        (Request){&line,
                  1,
                  {options->x ? NULL : plot->cases->algebra->names[0], text_string(&label)},
                  {options->log_x, options->log_y}});
    /* In the first of the palette's colours, it would pass for the first ball's. */
    if (panel && plot->plotter.chart.panels.count > 1 &&
        plot->plotter.pens.items[plot->plotter.pens.count - 1].ball == EACH_BALL)
        panel->curves.items->colour = GUIDE_COLOUR;
    return panel;
}

/* The velocities and spins that vary, or else the positions and the time; and the count. */
static bool add_usual(CasePlot *plot, const carom_plot_options *options) {
    const carom_cases *cases = plot->cases;
    const char *const names[READ_EXIT] = {
        "x", "y", "z", "vx", "vy", "vz", cases->summary.dimension == 2 ? "spin" : "wx", "wy", "wz"};
    bool varies[READ_EXIT] = {0};
    bool narrow = options->ball_count == 0;
    bool moves = find_varying(varies, plot, READ_VELOCITY, READ_EXIT, narrow);
    if (!moves)
        find_varying(varies, plot, READ_POSITION, READ_VELOCITY, narrow);
    for (size_t k = 0; k < READ_EXIT; k++)
        if (varies[k] && !add_one(plot, options, names[k]))
            return false;
    if (!moves && reading_varies(cases, cases_reading_count(cases) - 1) &&
        !add_one(plot, options, "time"))
        return false;
    return (plot->plotter.chart.panels.count > 0 && !count_varies(cases)) ||
           add_one(plot, options, "collisions");
}

static void add_titles(CasePlot *plot, const char *title) {
    const carom_cases_summary *summary = &plot->cases->summary;
    size_t results = 0;
    bool pocketed = false;
    for (size_t n = 0; n < summary->count; n++) {
        const carom_case *one = &summary->cases[n];
        results += one->kind == CAROM_CASE_RESULT;
        for (size_t i = 0; one->balls && i < plot->plotter.balls.count; i++)
            pocketed = pocketed || one->balls[plot->plotter.balls.items[i]].pocket;
    }
    Text text = {0};
    text_printf(&text, "The final state in %zu case%s", results, results == 1 ? "" : "s");
    if (strcmp(summary->domain.when, "true") != 0 &&
        strlen(summary->domain.text) <= LONGEST_DOMAIN) {
        text_add(&text, ", for ");
        text_add_typeset(&text, summary->domain.text);
    }
    if (pocketed)
        text_add(&text, "; a pocketed ball has no curve");
    if (summary->status != CAROM_DONE)
        text_printf(&text, "; not finished: %s", carom_status_name(summary->status));
    title = title ? title : plot->plotter.source->title;
    plot->plotter.chart.title = *title ? memory_copy_string(title) : NULL;
    plot->plotter.chart.subtitle = text_take(&text);
}

bool case_plot_init(CasePlot *plot, const carom_cases *cases, const carom_plot_options *options,
                    Pace pace, carom_error *error) {
    *plot = (CasePlot){.cases = cases};
    if (!plotter_init_from(&plot->plotter, source_of_cases(cases, options), options, error) ||
        !plotter_add_panels(&plot->plotter, options, cases->algebra->names[0]) ||
        (options->panel_count == 0 && !add_usual(plot, options)) ||
        !case_plot_choose_range(plot, options))
        return false;
    if (!case_plot_trace(plot, pace))
        return error_interrupted(error);
    case_plot_add_boundaries(plot);
    add_titles(plot, options->title);
    return true;
}

void case_plot_clear(CasePlot *plot) {
    for (size_t i = 0; i < plot->stretches.count; i++)
        stretch_clear(&plot->stretches.items[i]);
    free(plot->stretches.items);
    exact_clear(&plot->range[LOW]);
    exact_clear(&plot->range[HIGH]);
    plotter_clear(&plot->plotter);
}

static bool check(const carom_cases *cases, const carom_plot_options *options, carom_error *error) {
    if (cases->summary.unknown_count != 1)
        return error_set(error, "a plot is against one unknown, and the cases have %zu",
                         cases->summary.unknown_count);
    if (options->document && carom_document_unknown_count(options->document) != 1)
        return error_set(error, "the document is not the one that the cases were found from");
    if (options->view_count > 0)
        return error_set(error, "the views are of a single run, and cases have none");
    return cases->intervals.count > 0 ||
           error_set(
               error,
               "the boundaries of the cases could not be put in order, so they can't be drawn");
}

bool carom_plot_cases(const carom_cases *cases, const char *path, const carom_plot_options *options,
                      carom_error *error) {
    carom_plot_options chosen = carom_plot_default_options();
    Format format = FORMAT_PNG;
    if (!sized_take(&chosen, options, error) || !check(cases, &chosen, error) ||
        !chart_check(&format, path, &chosen, error))
        return false;
    Pace tracing = {chosen.on_progress, chosen.context, 0, format & FORMAT_FILMS ? 0.2 : 1};
    Pace writing = {chosen.on_progress, chosen.context, tracing.to, 1};
    SCOPED(case_plot_clear) CasePlot plot;
    if (!case_plot_init(&plot, cases, &chosen, tracing, error))
        return false;
    chosen.on_progress = pace_report;
    chosen.context = &writing;
    return chart_write(&plot.plotter.chart, format, path, &chosen, error);
}
