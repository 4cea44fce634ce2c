/* `carom verify`: reads the options, and judges a trace. */
#include "verify.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "shown.h"

enum { EXIT_FAULT = 1 };

typedef struct VerifyArguments {
    Strings files; /* the world and the trace */
    Strings settings;
    Strings allowed;
    const char *extract, *plot;
    StudyPicture picture;
    bool json;
    int64_t memory;
    carom_verify_options options;
} VerifyArguments;

static bool read_arguments(VerifyArguments *a, int argc, char **argv, int *status) {
    carom_verify_options *o = &a->options;
    const Option options[] = {
        {"tolerance", 0, "X", "how far off a correct engine may be (default 1e-6)",
         .text = &o->tolerance, .heading = "The engine"},
        {"position-tolerance", 0, "X", "the same for positions alone",
         .text = &o->position_tolerance},
        {"velocity-tolerance", 0, "X", "and for velocities", .text = &o->velocity_tolerance},
        {"time-tolerance", 0, "X", "and for times", .text = &o->time_tolerance},
        {"step", 0, "DT", "it takes first-order steps of DT, as game engines do", .text = &o->step},
        {"float32", 0, NULL, "it computes in single precision", .flag = &o->float32},
        {"dt", 0, "DT", "the time of one step, if the trace counts steps", .text = &o->dt},

        {"allow", 0, "KIND,...", "report faults of these kinds without failing",
         .list = &a->allowed, .heading = "Passing"},
        {"until", 0, "T", "fail if the trace ends before T", .text = &o->until},
        {"min-horizon", 0, "T", "fail if it parts from the exact run before T",
         .text = &o->min_horizon},

        {"set", 0, "NAME=X", "replace a formula under 'let'; may repeat", .repeated = &a->settings,
         .heading = "In and out"},
        units_option(&o->units),
        memory_option(&a->memory),
        {"json", 0, NULL, "print one JSON object", .flag = &a->json},
        {"extract", 0, "FILE", "write the first fault as a world of just its balls",
         .text = &a->extract},
        STUDY_PICTURE_OPTIONS(&a->picture,
                              "draw the trace over the exact run, as a still or a film"),
        {"plot", 0, "FILE", "plot its error against time", .text = &a->plot},
    };
    Usage usage = {
        "carom verify", "WORLD TRACE",
        "Judges another engine's trajectory of a world, and tells bugs from chaos. TRACE\n"
        "is CSV or TSV (time,ball,x,y,vx,vy), extended XYZ or a LAMMPS dump, or - for\n"
        "standard input. The exit status is 1 if it fails.",
        options, sizeof options / sizeof options[0]};
    bool read = arguments_read_many(&usage, argc, argv, &a->files, status);
    o->memory = memory_in_bytes(a->memory);
    return read;
}

/* What is wrong with the options taken together, or NULL. */
static const char *conflict(const VerifyArguments *a) {
    if (a->files.count != 2)
        return "give one WORLD and one TRACE; see 'carom verify --help'";
    if (is_stream(a->files.items[0]) && is_stream(a->files.items[1]))
        return "only one of WORLD and TRACE can be standard input";
    if (a->json && is_stream(a->extract))
        return "only one of --json and --extract can go to standard output";
    return NULL;
}

static bool write_extract(const carom_verification *result, const char *path) {
    if (!result->extract) {
        say("%s, so %s is not written",
            result->fault_count ? "the first fault has no balls to extract" : "there is no fault",
            is_stream(path) ? "a world" : path);
        return true;
    }
    FILE *file = output_open(path);
    if (!file)
        return false;
    (void)fputs(result->extract, file);
    return file == stdout || output_close(file, path);
}

static int report(const carom_verification *result, const VerifyArguments *a) {
    if (a->json)
        verify_report_json(result, stdout);
    else
        verify_report_text(result, &a->options, is_stream(a->extract) ? stderr : stdout);
    if (a->extract && !write_extract(result, a->extract))
        return EXIT_BAD_INPUT;
    bool failed = result->unmet_count > 0;
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++)
        failed = failed || (result->counts[kind] > 0 && !a->options.allowed[kind]);
    return failed ? EXIT_FAULT : exit_status_of(result->status);
}

static bool prepare_pictures(VerifyArguments *a) {
    a->options.keep_samples = a->picture.path || a->plot;
    return study_picture_prepare(&a->picture, true) &&
           study_picture_prepare(&(StudyPicture){.path = a->plot}, true);
}

static int draw(int status, const carom_document *document, const carom_verification *result,
                const VerifyArguments *a) {
    const carom_render_options *look = &a->picture.options;
    carom_error error;
    if (a->picture.path) {
        bool drawn = carom_render_ghosts(document, result, a->picture.path, look, &error);
        status = study_status(status, picture_conclude(drawn, a->picture.path, &error));
    }
    if (a->plot) {
        carom_plot_options options = carom_plot_default_options();
        options.width = look->width;
        options.height = look->height;
        options.dark = look->dark;
        options.on_progress = progress_report;
        bool drawn = carom_plot_errors(result, a->plot, &options, &error);
        status = study_status(status, picture_conclude(drawn, a->plot, &error));
    }
    return status;
}

static int verify(VerifyArguments *a) {
    carom_error error;
    if (conflict(a))
        return refuse("%s", conflict(a));
    for (size_t i = 0; i < a->allowed.count; i++) {
        carom_fault_kind kind = CAROM_FAULT_INVALID;
        if (!carom_fault_parse(&kind, a->allowed.items[i], &error))
            return refuse("--allow: %s", error.message);
        a->options.allowed[kind] = true;
    }
    carom_document *document =
        prepare_pictures(a) ? read_document(a->files.items[0], &a->settings) : NULL;
    if (!document)
        return EXIT_BAD_INPUT;
    a->options.on_progress = progress_report;
    progress_begin();
    carom_verification *result = carom_verify(document, a->files.items[1], &a->options, &error);
    progress_erase();
    int status =
        result ? draw(report(result, a), document, result, a) : refuse("%s", error.message);
    carom_verification_free(result);
    carom_document_free(document);
    return status;
}

int command_verify(int argc, char **argv) {
    VerifyArguments arguments = {.options = carom_verify_default_options()};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = verify(&arguments);
    strings_clear(&arguments.files);
    strings_clear(&arguments.settings);
    strings_clear(&arguments.allowed);
    return status;
}
