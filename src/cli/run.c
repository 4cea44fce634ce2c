/* `carom run`: reads the options and the file, and hands over by the kind of world. */
#include "run.h"

#include "balls_trace.h"
#include "commands.h"
#include "files.h"
#include "output.h"
#include "resuming.h"
#include "shown.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_OPTIONS = 64 };

RunArguments run_arguments_default(void) {
    return (RunArguments){.digits = -1, .events = -1, .seed = -1, .exact_size = -1, .bits = -1};
}

void run_arguments_clear(RunArguments *arguments) {
    strings_clear(&arguments->at);
    strings_clear(&arguments->reverse_at);
    strings_clear(&arguments->settings);
    strings_clear(&arguments->kept);
}

/* Returns how many there are. */
static size_t list_options(Option *out, RunArguments *a) {
    const Option options[] = {
        {"until", 0, "T", "stop at time T, after the collisions at T", .text = &a->until,
         .heading = "Any world"},
        {"set", 0, "NAME=X", "replace a formula under 'let', or set an unknown; may repeat",
         .repeated = &a->settings},
        {"digits", 0, "D", "print D proved significant digits (balls: default 20)",
         .count = &a->digits, .least = 1, .most = CAROM_MAX_DIGITS},
        {"bits", 0, "N", "run in unproved N-bit floats (continuous systems: default 53)",
         .count = &a->bits, .least = CAROM_MIN_BITS, .most = CAROM_MAX_BITS},
        units_option(&a->units),
        {"json", 0, NULL, "print one JSON object", .flag = &a->json},
        {"log", 0, "FILE", "write each event as a line of JSON", .text = &a->log},
        {"trace", 0, "FILE", "write the state, with --every or --at", .text = &a->trace},
        {"trace-format", 0, "F", "csv, or xyz for balls (default: xyz if FILE ends so)",
         .text = &a->trace_format},
        {"every", 0, "DT", "sample the trace at 0, DT, 2*DT, ...", .text = &a->every},
        {"at", 0, "T1,T2,...", "sample the trace at these times", .list = &a->at},
        {"threads", 0, "N", "use N threads for proved balls (default: one for each processor)",
         .count = &a->threads, .least = 1, .most = CAROM_MAX_THREADS},
        memory_option(&a->memory),
        {"stats", 0, NULL, "report the work that was done", .flag = &a->stats},
        SAVE_OPTIONS(&a->save),
        {"recompute", 0, NULL, "prove a save's part again, taking none of its state on trust",
         .flag = &a->recompute},

        {"events", 0, "N", "stop once the impact of the Nth collision is resolved",
         .count = &a->events, .most = INT64_MAX, .heading = "Worlds of balls"},
        {"law", 0, "LAW", "for simultaneous impacts: ordered (default), random or symmetric",
         .text = &a->law},
        {"seed", 0, "N", "for the random law (default 0)", .count = &a->seed, .most = INT64_MAX},
        {"reverse-at", 0, "T", "negate every velocity at time T; may repeat",
         .list = &a->reverse_at},
        {"unwrapped", 0, NULL, "in a periodic box, let positions run on past its sides",
         .flag = &a->unwrapped},
        {"assume-ties", 0, "D", "take an unprovable agreement to D decimal places as a tie",
         .count = &a->assume_ties, .least = 1, .most = CAROM_MAX_TIE_DIGITS},
        {"order", 0, "A:B,...", "take the choices in this order, as 'carom explore' prints it",
         .text = &a->order},
        {"exact-size", 0, "N", "keep closed forms of up to about N characters (default 400)",
         .count = &a->exact_size, .most = 100000000},

        {"stop-at", 0, "NAME", "stop where this watched formula crosses zero", .text = &a->stop_at,
         .heading = "Continuous systems"},
        {"project-start", 0, NULL, "move the start onto the constraints",
         .flag = &a->project_start},
        {"equations", 0, NULL, "print the derived equations of motion", .flag = &a->equations},
    };
    _Static_assert(sizeof options <= MOST_OPTIONS * sizeof(Option), "too many options");
    memcpy(out, options, sizeof options);
    return sizeof options / sizeof options[0];
}

Option run_option(RunArguments *arguments, const char *name) {
    Option options[MOST_OPTIONS];
    return option_named(options, list_options(options, arguments), name);
}

static bool read_arguments(RunArguments *a, int argc, char **argv, int *status) {
    Option options[MOST_OPTIONS];
    Usage usage = {"carom run", "WORLD",
                   "Runs a world and prints where it ends. WORLD is a YAML or JSON file, - for\n"
                   "standard input, or a save to go on from. Any number may be a formula, such as\n"
                   "1e-30 or 8*sqrt(3)/3.",
                   options, list_options(options, a)};
    return arguments_read(&usage, argc, argv, &a->world, status);
}

/* What is wrong with the options taken together, or NULL. */
static const char *conflict(const RunArguments *a) {
    bool sampled = a->every || a->at.count;
    if (a->trace && !sampled)
        return "--trace needs --every DT or --at T1,T2,...";
    if (sampled && !a->trace)
        return "--every and --at need --trace FILE ('-' for standard output)";
    if (a->trace_format && !a->trace)
        return "--trace-format needs --trace FILE ('-' for standard output)";
    if (a->trace_format && !trace_is_xyz(a) && strcasecmp(a->trace_format, "csv") != 0)
        return "--trace-format must be csv or xyz";
    if (a->bits >= 0 && a->digits >= 0)
        return "give --digits for proved digits or --bits for plain floats, not both";
    if (a->bits >= 0 && (a->assume_ties > 0 || a->exact_size >= 0))
        return "--assume-ties and --exact-size are about proofs, and --bits proves nothing";
    if (a->every && a->at.count)
        return "give --every or --at, not both";
    if (a->json + is_stream(a->log) + is_stream(a->trace) + is_stream(a->save.path) > 1)
        return "only one of --json, --log, --trace and --save can go to standard output";
    return NULL;
}

/* An option that was given and is for the other kind of world, or NULL. */
static const char *misplaced(const RunArguments *a, bool continuous) {
    const struct {
        const char *name;
        bool given;
        bool continuous;
    } options[] = {
        {"--events", a->events >= 0, false},
        {"a trace in extended XYZ", trace_is_xyz(a), false},
        {"--law", a->law, false},
        {"--seed", a->seed >= 0, false},
        {"--order", a->order, false},
        {"--exact-size", a->exact_size >= 0, false},
        {"--reverse-at", a->reverse_at.count > 0, false},
        {"--unwrapped", a->unwrapped, false},
        {"--assume-ties", a->assume_ties > 0, false},

        {"--stop-at", a->stop_at, true},
        {"--project-start", a->project_start, true},
        {"--equations", a->equations, true},
    };
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++)
        if (options[i].given && options[i].continuous != continuous)
            return options[i].name;
    return NULL;
}

static bool settle(RunArguments *arguments, const carom_document *document) {
    const carom_save *save = resuming_save(document, false);
    bool continuous = carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS;
    if (save && !misplaced(arguments, continuous) && !run_adopt_save(arguments, save))
        return false;
    if (conflict(arguments))
        say("%s", conflict(arguments));
    else if (misplaced(arguments, continuous))
        say("%s does not apply to a %s", misplaced(arguments, continuous),
            continuous ? "continuous system" : "world of balls");
    else if (arguments->recompute && (!save || carom_save_option(save, "bits", 0)))
        say("--recompute needs the save of a proved run as WORLD");
    else
        return true;
    return false;
}

carom_document *run_read_document(RunArguments *arguments) {
    carom_document *document = resuming_read(arguments->world, &arguments->settings, false);
    if (!document || settle(arguments, document))
        return document;
    carom_document_free(document);
    return NULL;
}

static int run(RunArguments *arguments) {
    carom_document *document = run_read_document(arguments);
    if (!document)
        return EXIT_BAD_INPUT;
    const carom_save *save = resuming_save(document, false);
    if (!save && carom_document_save(document))
        say("note: this runs the world of a saved sample; 'carom sample' goes on with its runs");
    Saving saving;
    int status = EXIT_BAD_INPUT;
    bool ready = saving_open(&saving, &arguments->save, arguments->world, save);
    run_note_samples(saving.note, arguments);
    if (!ready)
        saving_close(&saving, true);
    else if (carom_document_get_kind(document) == CAROM_DOCUMENT_BALLS)
        return run_balls(document, arguments, &saving);
    else
        status = run_system(document, arguments, &saving);
    carom_document_free(document);
    return status;
}

int command_run(int argc, char **argv) {
    RunArguments arguments = run_arguments_default();
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = run(&arguments);
    run_arguments_clear(&arguments);
    return status;
}
