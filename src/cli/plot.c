/* `carom plot`: a run's values against time or each other, a world's cases, or a trace's error. */
#include "commands.h"
#include "files.h"
#include "output.h"
#include "picture.h"
#include "plot_cases.h"
#include "progress.h"
#include "shown.h"
#include "subject.h"

#include <stdlib.h>

typedef struct PlotArguments {
    RunArguments run;
    const char *output, *size, *duration;
    int64_t fps;
    Strings panels, views, balls;
    const char *trace;
    CaseBudgets budgets;
    carom_verify_options verify;
    carom_plot_options options;
} PlotArguments;

static bool read_arguments(PlotArguments *a, int argc, char **argv, int *status) {
    carom_plot_options *o = &a->options;
    const Option options[] = {
        {"upward", 'y', "F,...", "a panel of these trace columns or formulas; may repeat",
         .repeated = &a->panels, .heading = "What to plot (default: what suits the world)"},
        {"across", 'x', "F", "against this one (default: the time, or the unknown)", .text = &o->x},
        {"log-y", 0, NULL, "with a log axis upward", .flag = &o->log_y},
        {"log-x", 0, NULL, "or across", .flag = &o->log_x},
        {"show", 0, "VIEW,...", "ready-made panels; see above", .list = &a->views},
        {"balls", 0, "ID,...", "give curves to these balls alone", .list = &a->balls},
        run_option(&a->run, "unwrapped"),
        {"from", 0, "X", "begin at this time, or value of the unknown", .text = &o->from},
        {"to", 0, "X", "end at this value of the unknown", .text = &o->to},
        {"verify", 0, "TRACE", "plot another engine's error, as 'carom verify' finds it",
         .text = &a->trace},
        {"tolerance", 0, "X", "that it is allowed (default 1e-6)", .text = &a->verify.tolerance},
        CASE_BUDGET_OPTIONS(&a->budgets),

        {"output", 'o', "FILE", "ending in .png, .svg or .pdf; or .gif, .mp4 or .webm",
         .text = &a->output, .heading = "The picture"},
        {"size", 0, "WxH", "in pixels, or only W", .text = &a->size},
        {"title", 0, "TEXT", "in place of the world's name", .text = &o->title},
        {"dark", 0, NULL, "draw on a dark ground", .flag = &o->dark},
        {"duration", 0, "S", "a film's length in seconds (default 10)", .text = &a->duration},
        {"fps", 0, "N", "its frames a second (default 30; 25 for a GIF)", .count = &a->fps,
         .least = 1, .most = CAROM_MAX_FPS},
        SUBJECT_OPTIONS(&a->run),
    };
    Usage usage = {
        "carom plot", "WORLD -o FILE",
        "Runs a world, and plots its values. In a film the curves grow with the run.\n"
        "Of a world with one unknown, it plots the final state against that, case by case.\n"
        "Views of balls: spacetime, paths, phase, speeds, spin, energy, forms.\n"
        "Views of a continuous system: coordinates, paths, phase, energy, residuals.",
        options, sizeof options / sizeof options[0]};
    return arguments_read(&usage, argc, argv, &a->run.world, status);
}

static bool shapes_the_run(const RunArguments *a) {
    return a->until || a->digits >= 0 || a->bits >= 0 || a->events >= 0 || a->law || a->seed >= 0 ||
           a->reverse_at.count || a->assume_ties > 0 || a->order || a->exact_size >= 0 ||
           a->unwrapped || a->stop_at || a->project_start;
}

static bool is_for_cases(const PlotArguments *a) {
    return a->options.to || a->budgets.cases >= 0 || a->budgets.size >= 0;
}

/* What is wrong with the options taken together, or NULL. */
static const char *conflict(const PlotArguments *a) {
    const carom_plot_options *o = &a->options;
    if (!a->output)
        return "carom plot needs -o FILE; see 'carom plot --help'";
    if (!a->trace)
        return a->verify.tolerance ? "--tolerance needs --verify TRACE" : NULL;
    if (a->panels.count || a->views.count || a->balls.count || o->x || o->from || o->log_x ||
        o->log_y || is_for_cases(a))
        return "--verify makes a plot of its own, with no other panels";
    if (shapes_the_run(&a->run))
        return "with --verify the trace sets the run, and only --set and --units apply to it";
    if (is_stream(a->run.world) && is_stream(a->trace))
        return "only one of WORLD and TRACE can be standard input";
    return NULL;
}

static int plot_errors(PlotArguments *a) {
    carom_error error;
    if (!carom_picture_check(a->output, true, &error))
        return refuse("%s", error.message);
    carom_document *document = read_document(a->run.world, &a->run.settings);
    if (!document)
        return EXIT_BAD_INPUT;
    a->verify.units = a->run.units;
    a->verify.keep_samples = true;
    a->verify.on_progress = progress_report;
    carom_verification *result = carom_verify(document, a->trace, &a->verify, &error);
    bool drawn = result && result->status != CAROM_INTERRUPTED &&
                 carom_plot_errors(result, a->output, &a->options, &error);
    carom_verification_free(result);
    carom_document_free(document);
    return picture_conclude(drawn, a->output, &error);
}

static int plot_run(const carom_document *document, const PlotArguments *a,
                    const carom_plot_options *options) {
    if (is_for_cases(a))
        return refuse("--to, --max-cases and --max-size are for a world with an unknown; "
                      "--until ends a run");
    Subject subject = {0};
    carom_ending ending;
    carom_error error;
    int status = EXIT_BAD_INPUT;
    if (!subject_load(&subject, document, &a->run, &error)) {
        say("%s", error.message);
    } else if (read_units(&subject.units, a->run.units,
                          subject.world ? carom_world_has_units(subject.world)
                                        : carom_system_has_units(subject.system))) {
        subject.it.units = subject.units;
        bool drawn = carom_plot(&subject.it, a->output, options, &ending, &error);
        status = subject_conclude(drawn, a->output, &ending, &error);
    }
    subject_close(&subject);
    return status;
}

static int plot_world(PlotArguments *a) {
    carom_document *document = run_read_document(&a->run);
    if (!document)
        return EXIT_BAD_INPUT;
    Strings *formulas = allocate(a->panels.count + 1, sizeof *formulas);
    carom_plot_panel *panels = allocate(a->panels.count + 1, sizeof *panels);
    for (size_t i = 0; i < a->panels.count; i++) {
        strings_add_parts(&formulas[i], a->panels.items[i]);
        panels[i] = (carom_plot_panel){(const char *const *)formulas[i].items, formulas[i].count};
    }
    carom_plot_options options = a->options;
    options.panels = panels;
    options.panel_count = a->panels.count;
    options.views = (const char *const *)a->views.items;
    options.view_count = a->views.count;
    options.balls = (const char *const *)a->balls.items;
    options.ball_count = a->balls.count;
    bool has_cases = carom_document_get_kind(document) == CAROM_DOCUMENT_BALLS &&
                     carom_document_unknown_count(document) > 0;
    int status = has_cases ? plot_cases(document, &a->run, a->budgets, a->output, options)
                           : plot_run(document, a, &options);
    carom_document_free(document);
    for (size_t i = 0; i < a->panels.count; i++)
        strings_clear(&formulas[i]);
    free(formulas);
    free(panels);
    return status;
}

static int plot(PlotArguments *a) {
    carom_plot_options *options = &a->options;
    if (conflict(a))
        return refuse("%s", conflict(a));
    if (!read_size(&options->width, &options->height, a->size) ||
        !read_duration(&options->duration, a->duration))
        return EXIT_BAD_INPUT;
    options->fps = (int)a->fps;
    options->on_progress = progress_report;
    progress_begin();
    return a->trace ? plot_errors(a) : plot_world(a);
}

int command_plot(int argc, char **argv) {
    PlotArguments arguments = {.run = run_arguments_default(),
                               .budgets = {-1, -1},
                               .verify = carom_verify_default_options(),
                               .options = carom_plot_default_options()};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = plot(&arguments);
    run_arguments_clear(&arguments.run);
    strings_clear(&arguments.panels);
    strings_clear(&arguments.views);
    strings_clear(&arguments.balls);
    return status;
}
