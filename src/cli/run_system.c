/* `carom run` for a continuous system. */
#include "output.h"
#include "progress.h"
#include "resuming.h"
#include "run.h"
#include "shown.h"
#include "system_files.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>

/* A motion as people see it. */
typedef struct View {
    carom_motion *motion;
    const carom_system *system;
    const carom_units *units; /* NULL if the system has none */
} View;

/* Release it with free. */
static char *text_of(const View *view, carom_quantity quantity, size_t index) {
    carom_number number;
    if (!carom_motion_read_in(view->motion, view->units, quantity, index, &number))
        return formatted("unknown");
    char *text = value_for_people(&number, view->units);
    carom_number_clear(&number);
    return value_with_unit(text, view->units,
                           carom_system_item_unit(view->system, quantity, index));
}

static json_t *json_of(carom_motion *motion, carom_quantity quantity, size_t index) {
    carom_number number;
    json_t *value =
        carom_motion_read(motion, quantity, index, &number) ? json_of_number(&number) : json_null();
    carom_number_clear(&number);
    return value;
}

static void print_json(carom_motion *motion, const carom_system *system, bool proved) {
    json_t *state = json_object();
    const carom_quantity parts[] = {CAROM_COORDINATES, carom_system_state_partner(system)};
    for (size_t part = 0; part < 2; part++) {
        for (size_t i = 0; i < carom_system_count(system, parts[part]); i++)
            json_object_set_new(state, carom_system_item_name(system, parts[part], i),
                                json_of(motion, parts[part], i));
    }
    json_t *time = json_of(motion, CAROM_TIME, 0);
    json_t *drift = json_of(motion, CAROM_ENERGY_DRIFT, 0);
    json_t *residual = json_of(motion, CAROM_LARGEST_RESIDUAL, 0);
    output_json(stdout, json_pack("{ss so so sb so so sI}", "status",
                                  carom_status_name(carom_motion_status(motion)), "time", time,
                                  "state", state, "proved", proved, "energy_drift", drift,
                                  "constraint_residual", residual, "impacts",
                                  (json_int_t)carom_motion_get_stats(motion)->impacts));
}

static void print_state(FILE *file, const View *view) {
    const carom_system *system = view->system;
    carom_quantity partner = carom_system_state_partner(system);
    Table table = {.columns = 3};
    table_add(&table, "coordinate");
    table_add(&table, "value");
    table_add(&table, partner == CAROM_RATES ? "rate" : "momentum");
    for (size_t i = 0; i < carom_system_count(system, CAROM_COORDINATES); i++) {
        table_add(&table, carom_system_item_name(system, CAROM_COORDINATES, i));
        table_take(&table, text_of(view, CAROM_COORDINATES, i));
        table_take(&table, text_of(view, partner, i));
    }
    table_print(&table, file);
}

static void print_totals(FILE *file, const View *view) {
    char *energy = text_of(view, CAROM_ENERGY, 0);
    double drift = 0;
    double residual = 0;
    carom_motion_values(view->motion, CAROM_ENERGY_DRIFT, &drift);
    carom_motion_values(view->motion, CAROM_LARGEST_RESIDUAL, &residual);
    (void)fprintf(file, "Energy %s, a drift of %.2g from the start.\n", energy, drift + 0.0);
    free(energy);
    if (carom_system_count(view->system, CAROM_RESIDUALS) > 0)
        (void)fprintf(file, "The largest constraint residual is %.2g%s.\n", residual,
                      view->units ? ", in SI units" : "");
}

static void print_for_people(FILE *file, const View *view, const carom_motion_options *options) {
    carom_motion *motion = view->motion;
    const carom_system *system = view->system;
    if (*carom_system_name(system)) {
        output_text(file, carom_system_name(system));
        (void)fputc('\n', file);
    }
    char *time = text_of(view, CAROM_TIME, 0);
    uint64_t impacts = carom_motion_get_stats(motion)->impacts;
    (void)fprintf(file, "At t = %s", time);
    free(time);
    if (impacts > 0)
        (void)fprintf(file, ", after %" PRIu64 " impact%s", impacts, impacts == 1 ? "" : "s");
    if (carom_motion_status(motion) == CAROM_DONE && *carom_motion_reason(motion)) {
        (void)fputs(", where ", file);
        output_text(file, carom_motion_reason(motion));
    }
    (void)fputs(":\n\n", file);
    print_state(file, view);
    (void)fputc('\n', file);
    print_totals(file, view);
    if (options->digits > 0)
        (void)fprintf(file, "All %d digits are proved.\n", options->digits);
    else
        (void)fprintf(file,
                      "Computed in %d-bit floats: these digits are not proved. --digits D "
                      "proves D.\n",
                      options->bits);
}

static void say_stats(const carom_motion *motion) {
    carom_motion_stats stats = *carom_motion_get_stats(motion);
    say("%" PRIu64 " steps of order %" PRId64 " at %" PRId64 " bits, %" PRIu64 " impacts, %" PRIu64
        " reruns at higher precision",
        stats.steps, stats.order, stats.bits, stats.impacts, stats.reruns);
}

/* Reading can still find that a digit can't be proved, so the status comes last. */
static int conclude(const View *view, const Saving *saving, const RunArguments *arguments,
                    const carom_motion_options *options) {
    carom_motion *motion = view->motion;
    if (arguments->json)
        print_json(motion, view->system, options->digits > 0);
    else
        print_for_people(saving_takes_stdout(saving) ? stderr : stdout, view, options);
    progress_erase();
    (void)fflush(stdout);
    carom_status status = carom_motion_status(motion);
    if (status != CAROM_DONE) {
        char *time = text_of(view, CAROM_TIME, 0);
        say("%s at t = %s: %s", carom_status_name(status), time, carom_motion_reason(motion));
        free(time);
    }
    if (arguments->stats)
        say_stats(motion);
    return exit_status_of(status);
}

static bool evolve(carom_motion *motion, const carom_system *system, const RunArguments *arguments,
                   carom_error *error) {
    const char *until = arguments->until ? arguments->until : carom_system_until(system);
    if (arguments->every)
        return carom_motion_evolve_every(motion, arguments->every, until, system_files_sample,
                                         error);
    /* A list of times says by itself how far to go. */
    if (arguments->at.count > 0)
        until = arguments->until;
    return carom_motion_evolve(motion, (const char *const *)arguments->at.items,
                               arguments->at.count, until, system_files_sample, error);
}

static void say_how_mended(const carom_motion *motion, const carom_system *system) {
    carom_motion_stats stats = *carom_motion_get_stats(motion);
    if (stats.start_shift == 0 && stats.start_rate_shift == 0) {
        say("the start already satisfies the constraints");
        return;
    }
    say("moved the start onto the constraints: coordinates by up to %.3g, and %s by up to %.3g",
        stats.start_shift, carom_system_state_partner(system) == CAROM_RATES ? "rates" : "momenta",
        stats.start_rate_shift);
}

carom_motion_options motion_options_of(const RunArguments *arguments) {
    carom_motion_options options = carom_motion_default_options();
    options.bits = arguments->bits > 0 ? (int)arguments->bits : options.bits;
    options.digits = arguments->digits > 0 ? (int)arguments->digits : 0;
    options.project_start = arguments->project_start;
    options.stop_at = arguments->stop_at;
    options.memory = memory_in_bytes(arguments->memory);
    return options;
}

static carom_motion *start(const carom_document *document, const carom_system *system,
                           const carom_motion_options *options, const RunArguments *arguments,
                           Saving *saving, carom_error *error) {
    const carom_save *save = resuming_save(document, false);
    carom_resumption how = arguments->recompute ? CAROM_RESUMED_FROM_START : CAROM_RESUMED_IN_PLACE;
    carom_motion *motion = save ? carom_motion_resume(system, options, save, &how, error)
                                : carom_motion_new(system, options, error);
    if (motion && !arguments->recompute)
        resuming_explain(how, save);
    const Strings *at = &arguments->at;
    const char *until =
        arguments->until || !at->count ? arguments->until : at->items[at->count - 1];
    if (motion && saving->path)
        saving->saver =
            carom_saver_for_motion(motion, document, options, until, &saving->options, error);
    if (!saving->path || saving->saver)
        return motion;
    carom_motion_free(motion);
    return NULL;
}

/* It saves before the numbers are read, which may take long. */
static int advance(const View *view, Saving *saving, const RunArguments *arguments,
                   const carom_motion_options *options) {
    carom_error error;
    if (arguments->project_start)
        say_how_mended(view->motion, view->system);
    progress_begin();
    bool valid = evolve(view->motion, view->system, arguments, &error);
    progress_erase();
    if (!valid)
        return refuse("%s", error.message);
    record_begin(&saving->log);
    record_begin(&saving->trace);
    bool saved =
        saving_finish(saving, "run", carom_motion_status(view->motion) == CAROM_INTERRUPTED);
    int status = conclude(view, saving, arguments, options);
    return saved ? status : EXIT_BAD_INPUT;
}

static int run_motion(const carom_document *document, View view, const RunArguments *arguments,
                      Saving *saving) {
    SystemFiles files;
    system_files_init(&files, view.system, saving);
    carom_motion_options options = motion_options_of(arguments);
    options.on_event = arguments->log ? system_files_log : NULL;
    options.on_progress = system_files_progress;
    options.context = &files;
    carom_error error;
    view.motion = start(document, view.system, &options, arguments, saving, &error);
    int status = view.motion ? EXIT_BAD_INPUT : refuse("%s", error.message);
    if (view.motion && saving_open_records(saving, arguments->log, arguments->trace))
        status = advance(&view, saving, arguments, &options);
    bool written = saving_close(saving, status == EXIT_BAD_INPUT);
    carom_motion_free(view.motion);
    system_files_clear(&files);
    return written ? status : EXIT_BAD_INPUT;
}

static int print_equations(const carom_system *system, bool json) {
    char *equations = carom_system_equations(system);
    if (json)
        output_json(stdout, json_pack("{ss}", "equations", equations));
    else
        (void)fputs(equations, stdout);
    carom_free(equations);
    return EXIT_DONE;
}

int run_system(const carom_document *document, const RunArguments *arguments, Saving *saving) {
    carom_error error;
    carom_system *system = carom_system_new(document, &error);
    carom_units *units = NULL;
    int status = EXIT_BAD_INPUT;
    if (!system)
        say("%s", error.message);
    else if (arguments->equations && (arguments->trace || arguments->log || saving->path))
        say("--equations runs nothing, so there is no trace or log or save to write");
    else if (read_units(&units, arguments->units, carom_system_has_units(system)))
        status = arguments->equations
                     ? print_equations(system, arguments->json)
                     : run_motion(document, (View){NULL, system, units}, arguments, saving);
    saving_close(saving, true);
    carom_units_free(units);
    carom_system_free(system);
    return status;
}
