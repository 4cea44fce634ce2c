/* `carom run` for a world of balls: the run, its log and its trace. */
#include "balls_report.h"
#include "balls_trace.h"
#include "output.h"
#include "progress.h"
#include "resuming.h"
#include "run.h"
#include "shown.h"

#include <stdlib.h>

typedef struct Session {
    const carom_world *world;
    carom_units *units;
    Saving *saving; /* which has the log and the trace */
    BallsTrace trace;
    bool resumed;
} Session;

static json_t *json_of_velocities(const carom_number (*velocities)[3], size_t dimension) {
    return json_pack("[o, o]", json_of_numbers(velocities[0], dimension),
                     json_of_numbers(velocities[1], dimension));
}

static json_t *json_of_both_spins(const carom_world *world, const carom_number (*spins)[3]) {
    return json_pack("[o, o]", json_of_spins(world, spins[0]), json_of_spins(world, spins[1]));
}

static void write_collision(void *context, const carom_collision *collision) {
    const Session *session = context;
    size_t dimension = (size_t)carom_world_dimension(session->world);
    FILE *log = record_begin(&session->saving->log);
    session->saving->log.count++;
    if (log == stdout)
        progress_erase();
    json_t *line = json_pack("{s:I, s:I, s:o, s:[s, s], s:o, s:o, s:o, s:o, s:o}", "n",
                             (json_int_t)collision->number, "impact", (json_int_t)collision->impact,
                             "time", json_of_number(&collision->time), "between",
                             carom_world_id(session->world, collision->between[0]),
                             carom_world_id(session->world, collision->between[1]), "point",
                             json_of_numbers(collision->point, dimension), "normal",
                             json_of_numbers(collision->normal, dimension), "impulse",
                             json_of_number(&collision->impulse), "before",
                             json_of_velocities(collision->before, dimension), "after",
                             json_of_velocities(collision->after, dimension));
    if (carom_world_has_spin(session->world)) {
        json_object_set_new(line, "tangential_impulse",
                            json_of_numbers(collision->tangential_impulse, dimension));
        json_object_set_new(line, "spin_before",
                            json_of_both_spins(session->world, collision->spin_before));
        json_object_set_new(line, "spin_after",
                            json_of_both_spins(session->world, collision->spin_after));
    }
    if (collision->is_pocket)
        json_object_set_new(line, "pocketed", json_true());
    if (collision->is_limit)
        json_object_set_new(line, "limit", json_true());
    output_json(log, line);
}

static void write_sample(void *context, carom_run *run) {
    balls_trace_sample(&((Session *)context)->trace, run);
}

static void write_notice(void *context, const char *message) {
    (void)context;
    say("note: %s", message);
}

/* There is no point in going on once an output has failed. */
static bool keep_going(void *context, double share) {
    const Session *session = context;
    return progress_report(NULL, share) && !record_has_failed(&session->saving->log) &&
           !record_has_failed(&session->saving->trace);
}

bool run_options_of(carom_run_options *out, const carom_world *world, const RunArguments *arguments,
                    carom_error *error) {
    carom_run_options options = carom_run_default_options(world);
    if (arguments->law && !carom_law_parse(&options.law, arguments->law, error))
        return false;
    if (arguments->digits >= 0)
        options.digits = (int)arguments->digits;
    if (arguments->bits >= 0)
        options.bits = (int)arguments->bits;
    if (arguments->seed >= 0)
        options.seed = (uint64_t)arguments->seed;
    if (arguments->order && !arguments->law && options.law == CAROM_LAW_SYMMETRIC)
        options.law = CAROM_LAW_ORDERED;
    options.threads = (int)arguments->threads;
    options.memory = memory_in_bytes(arguments->memory);
    options.order = arguments->order;
    options.until = arguments->until;
    options.events = arguments->events;
    options.exact_size = arguments->exact_size;
    options.unwrapped = arguments->unwrapped;
    options.reverse_at = (const char *const *)arguments->reverse_at.items;
    options.reverse_count = arguments->reverse_at.count;
    options.assume_ties = (int)arguments->assume_ties;
    options.on_notice = write_notice;
    *out = options;
    return true;
}

static carom_run *start(Session *session, const carom_document *document,
                        const RunArguments *arguments, carom_error *error) {
    carom_run_options options;
    if (!run_options_of(&options, session->world, arguments, error))
        return NULL;
    options.every = arguments->every;
    options.at = (const char *const *)arguments->at.items;
    options.at_count = arguments->at.count;
    options.context = session;
    options.on_collision = arguments->log ? write_collision : NULL;
    options.on_sample = arguments->trace ? write_sample : NULL;
    options.on_progress = keep_going;
    const carom_save *save = document ? resuming_save(document, false) : NULL;
    session->resumed = save;
    carom_resumption how = arguments->recompute ? CAROM_RESUMED_FROM_START : CAROM_RESUMED_IN_PLACE;
    carom_run *run = save ? carom_run_resume(session->world, &options, save, &how, error)
                          : carom_run_new(session->world, &options, error);
    if (run && !arguments->recompute)
        resuming_explain(how, save);
    Saving *saving = session->saving;
    if (run && saving->path)
        saving->saver = carom_saver_for_run(run, document, &options, &saving->options, error);
    if (!saving->path || saving->saver)
        return run;
    carom_run_free(run);
    return NULL;
}

static int advance(carom_run *run, Session *session, const RunArguments *arguments) {
    progress_begin();
    carom_status status = carom_run_advance(run);
    progress_erase();
    /* Before the numbers are read, which may take long. */
    bool saved = status == CAROM_REFUSED ||
                 saving_finish(session->saving, "run", status == CAROM_INTERRUPTED);
    if (*carom_run_reason(run))
        say("%s: %s", carom_status_name(status), carom_run_reason(run));
    if (exit_status_of(status) == EXIT_DONE && carom_run_order_left(run) > 0)
        say("the run ended before %zu of the collisions of --order", carom_run_order_left(run));
    size_t samples = (size_t)session->saving->trace.count;
    if (samples < arguments->at.count)
        say(session->resumed ? "%zu of the times of --at are before the save or after the end"
                             : "the run ended before %zu of the times of --at",
            arguments->at.count - samples);
    FILE *file = saving_takes_stdout(session->saving) ? stderr : stdout;
    BallsReport report = {session->world, run, status, arguments->stats, session->units};
    bool whole =
        arguments->json ? balls_report_json(&report, file) : balls_report_text(&report, file);
    if (!whole && status != CAROM_COLLAPSE)
        say("some numbers are left out: their digits are past the limit on precision");
    if (!saved)
        return EXIT_BAD_INPUT;
    return whole ? exit_status_of(status) : EXIT_STOPPED;
}

int run_balls(carom_document *document, const RunArguments *arguments, Saving *saving) {
    carom_error error;
    carom_world *world = carom_world_new(document, &error);
    Session session = {.world = world, .saving = saving};
    /* A large world's document takes half as much memory as its run. */
    if (!saving->path && !carom_document_save(document)) {
        carom_document_free(document);
        document = NULL;
    }
    carom_run *run = world ? start(&session, document, arguments, &error) : NULL;
    carom_document_free(document);
    int status = run ? EXIT_BAD_INPUT : refuse("%s", error.message);
    bool ready = run &&
                 read_units(&session.units, arguments->units, carom_world_has_units(world)) &&
                 saving_open_records(saving, arguments->log, arguments->trace);
    if (ready) {
        balls_trace_begin(&session.trace, world, &saving->trace, arguments);
        status = advance(run, &session, arguments);
    }
    balls_trace_clear(&session.trace);
    bool written = saving_close(saving, !ready);
    carom_units_free(session.units);
    carom_run_free(run);
    carom_world_free(world);
    return written ? status : EXIT_BAD_INPUT;
}
