/* `carom explore`: reads the options, and explores. */
#include "explore.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "shown.h"

enum {
    LISTED_FOR_PEOPLE = 10,
    LISTED_IF_CUT_SHORT = 1000, /* there may be millions, and each takes a run to print */
    LISTED_ON_SHEET = 12,
    LISTED_IN_GRAPH = 100,
    STATES_IN_GRAPH = 300 /* the most that Graphviz lays out in a way that can be read */
};

/* Text is NULL and a count is -1 where the option was not given. */
typedef struct ExploreArguments {
    const char *world, *until, *graph, *units;
    Strings settings;
    int64_t events, digits, top, memory, threads;
    bool json, count;
    StudyPicture picture;
} ExploreArguments;

static bool read_arguments(ExploreArguments *a, int argc, char **argv, int *status) {
    const Option options[] = {
        {"until", 0, "T", "compare the outcomes at time T", .text = &a->until},
        {"events", 0, "N", "or once the impact of the Nth collision is resolved",
         .count = &a->events, .most = INT64_MAX},
        {"set", 0, "NAME=X", "replace a formula under 'let'; may repeat", .repeated = &a->settings},
        {"top", 0, "K", "list the K likeliest (default 10, or all with --json)", .count = &a->top,
         .most = INT64_MAX},
        {"count", 0, NULL, "only count the outcomes", .flag = &a->count},
        {"graph", 0, "FILE", "write the branching for Graphviz", .text = &a->graph},
        memory_option(&a->memory),
        threads_option(&a->threads),
        {"digits", 0, "D", "print D proved significant digits (default 20)", .count = &a->digits,
         .least = 1, .most = CAROM_MAX_DIGITS},
        units_option(&a->units),
        {"json", 0, NULL, "print one JSON object", .flag = &a->json},
        STUDY_PICTURE_OPTIONS(&a->picture,
                              "a sheet of the 12 likeliest, or of --top K: .png, .svg or .pdf"),
    };
    Usage usage = {
        "carom explore", "WORLD",
        "Finds every outcome of a world's simultaneous impacts, with its exact probability\n"
        "when each collision is drawn uniformly from the contacts that are closing.",
        options, sizeof options / sizeof options[0]};
    return arguments_read(&usage, argc, argv, &a->world, status);
}

static const char *conflict(const ExploreArguments *a) {
    if (a->count && a->top >= 0)
        return "give --count or --top, not both";
    if (a->picture.path && a->top == 0)
        return "--top 0 leaves nothing for -o to draw";
    if (a->json && is_stream(a->graph))
        return "only one of --json and --graph can go to standard output";
    return NULL;
}

static size_t listed(const ExploreArguments *arguments, size_t usual, size_t count) {
    size_t wanted = arguments->top >= 0 ? (size_t)arguments->top : usual;
    return wanted < count ? wanted : count;
}

static int report(const carom_world *world, const carom_units *units, carom_exploration *found,
                  const ExploreArguments *arguments, FILE *graph) {
    const carom_explore_summary *summary = carom_exploration_summary(found);
    progress_erase();
    if (summary->status != CAROM_DONE)
        say("%s: %s", carom_status_name(summary->status), summary->reason);
    if (summary->status == CAROM_LIMIT)
        say("'carom sample' estimates the probabilities where there are too many outcomes to list");
    ExploreReport report = {world, found, 0, arguments->count, units};
    bool cut_short = summary->status == CAROM_INTERRUPTED || summary->status == CAROM_LIMIT;
    size_t for_programs = cut_short ? LISTED_IF_CUT_SHORT : SIZE_MAX;
    if (!arguments->count)
        report.listed =
            listed(arguments, arguments->json ? for_programs : LISTED_FOR_PEOPLE, summary->count);
    FILE *file = graph == stdout ? stderr : stdout;
    bool whole = (arguments->json ? explore_report_json : explore_report_text)(&report, file);
    if (!whole)
        say("the list is not complete: it was interrupted, or some digits are past the limit");
    report.listed = listed(arguments, LISTED_IN_GRAPH, summary->count);
    if (graph)
        explore_report_graph(&report, graph);
    return whole ? exit_status_of(summary->status) : EXIT_STOPPED;
}

static int draw(carom_exploration *found, const carom_units *units, const ExploreArguments *a) {
    size_t count = listed(a, LISTED_ON_SHEET, carom_exploration_summary(found)->count);
    carom_error error;
    if (count == 0) {
        say("no outcome was found, so %s is not written", a->picture.path);
        return EXIT_DONE;
    }
    bool drawn =
        carom_render_outcomes(found, count, units, a->picture.path, &a->picture.options, &error);
    return picture_conclude(drawn, a->picture.path, &error);
}

static int explore_world(const carom_world *world, const carom_units *units,
                         const ExploreArguments *arguments) {
    carom_explore_options options = carom_explore_default_options();
    options.until = arguments->until;
    options.events = arguments->events;
    if (arguments->digits >= 0)
        options.digits = (int)arguments->digits;
    options.memory = memory_in_bytes(arguments->memory);
    options.threads = (int)arguments->threads;
    options.stepwise_up_to = arguments->graph ? STATES_IN_GRAPH : 0;
    options.on_progress = progress_report;
    progress_begin();
    carom_error error;
    carom_exploration *found = carom_explore(world, &options, &error);
    if (!found)
        return refuse("%s", error.message);
    /* The results are printed even if the graph can't be written. */
    FILE *graph = arguments->graph ? output_open(arguments->graph) : NULL;
    int status = report(world, units, found, arguments, graph);
    if (arguments->picture.path)
        status = study_status(status, draw(found, units, arguments));
    carom_exploration_free(found);
    bool written =
        !arguments->graph || graph == stdout || (graph && output_close(graph, arguments->graph));
    return written ? status : EXIT_BAD_INPUT;
}

static int explore(ExploreArguments *arguments) {
    if (conflict(arguments))
        return refuse("%s", conflict(arguments));
    if (!study_picture_prepare(&arguments->picture, false))
        return EXIT_BAD_INPUT;
    carom_document *document = read_balls_document(arguments->world, &arguments->settings);
    if (!document)
        return EXIT_BAD_INPUT;
    carom_error error;
    carom_world *world = carom_world_new(document, &error);
    carom_units *units = NULL;
    int status = world ? EXIT_BAD_INPUT : refuse("%s", error.message);
    if (world && read_units(&units, arguments->units, carom_world_has_units(world)))
        status = explore_world(world, units, arguments);
    carom_units_free(units);
    carom_world_free(world);
    carom_document_free(document);
    return status;
}

int command_explore(int argc, char **argv) {
    ExploreArguments arguments = {.events = -1, .digits = -1, .top = -1};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = explore(&arguments);
    strings_clear(&arguments.settings);
    return status;
}
