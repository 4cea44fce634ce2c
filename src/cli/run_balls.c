/* `carom run` for a world of balls: the run, its log and its trace. */
#include "balls_report.h"
#include "balls_trace.h"
#include "output.h"
#include "progress.h"
#include "run.h"
#include "shown.h"

#include <stdlib.h>

typedef struct Session {
    const carom_world *world;
    carom_units *units;
    FILE *log;
    BallsTrace trace;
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
    if (session->log == stdout)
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
    output_json(session->log, line);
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
    return progress_report(NULL, share) && !(session->log && ferror(session->log)) &&
           !(session->trace.file && ferror(session->trace.file));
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

static carom_run *start(Session *session, const RunArguments *arguments, carom_error *error) {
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
    return carom_run_new(session->world, &options, error);
}

static int advance(carom_run *run, Session *session, const RunArguments *arguments) {
    progress_begin();
    carom_status status = carom_run_advance(run);
    progress_erase();
    if (*carom_run_reason(run))
        say("%s: %s", carom_status_name(status), carom_run_reason(run));
    if (exit_status_of(status) == EXIT_DONE && carom_run_order_left(run) > 0)
        say("the run ended before %zu of the collisions of --order", carom_run_order_left(run));
    if (session->trace.samples < arguments->at.count)
        say("the run ended before %zu of the times of --at",
            arguments->at.count - session->trace.samples);
    /* A log or a trace on standard output has it to itself. */
    FILE *file = session->log == stdout || session->trace.file == stdout ? stderr : stdout;
    BallsReport report = {session->world, run, status, arguments->stats, session->units};
    bool whole =
        arguments->json ? balls_report_json(&report, file) : balls_report_text(&report, file);
    if (!whole && status != CAROM_COLLAPSE)
        say("some numbers are left out: their digits are past the limit on precision");
    return whole ? exit_status_of(status) : EXIT_STOPPED;
}

int run_balls(const carom_world *world, const RunArguments *arguments) {
    carom_error error;
    Session session = {.world = world, .trace = {.world = world}};
    carom_run *run = start(&session, arguments, &error);
    int status = run ? EXIT_BAD_INPUT : refuse("%s", error.message);
    bool ready = run && read_units(&session.units, arguments->units, carom_world_has_units(world));
    if (ready && arguments->log)
        session.log = output_open(arguments->log);
    ready = ready && (session.log || !arguments->log);
    if (ready && balls_trace_open(&session.trace, arguments))
        status = advance(run, &session, arguments);
    bool written = session.log == stdout || output_close(session.log, arguments->log);
    written = balls_trace_close(&session.trace, arguments) && written;
    carom_units_free(session.units);
    carom_run_free(run);
    return written ? status : EXIT_BAD_INPUT;
}
