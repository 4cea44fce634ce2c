/* `carom sample`: reads the options, makes the runs, and prints them or a shard of them. */
#include "sample.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "progress.h"
#include "shown.h"

#include <stdlib.h>

enum { LISTED = 10 };

typedef struct SampleArguments {
    const char *world, *shard, *csv;
    Strings settings;
    Means means;
    Study study;
    StudyPicture picture;
} SampleArguments;

static bool read_arguments(SampleArguments *a, int argc, char **argv, int *status) {
    Study *s = &a->study;
    const Option options[] = {
        {"runs", 0, "N", "how many runs (default 1000)", .count = &s->runs, .least = 1,
         .most = CAROM_MAX_RUNS, .heading = "The runs"},
        {"seed", 0, "N", "run k depends only on this and k (default 0)", .count = &s->seed,
         .most = INT64_MAX},
        {"until", 0, "T", "stop each at time T", .text = &s->until},
        {"events", 0, "N", "or once the impact of its Nth collision is resolved",
         .count = &s->events, .most = INT64_MAX},
        {"set", 0, "NAME=X", "replace a formula under 'let'; may repeat", .repeated = &a->settings},
        {"vary", 0, "'NAME=uniform(A, B)'", "draw it afresh for each run; may repeat",
         .repeated = &s->vary},
        {"jitter", 0, "EPS", "move each coordinate of each ball by up to EPS", .text = &s->jitter},
        {"shard", 0, "I/N", "make only the Ith of N parts, for 'carom merge'", .text = &a->shard},
        threads_option(&a->means.threads),
        memory_option(&a->means.memory),

        {"resolution", 0, "DV", "group by velocities, to DV (with --vary or --jitter: 1e-6)",
         .text = &s->resolution, .heading = "The report"},
        {"top", 0, "K", "list the K commonest outcomes (default 10)", .count = &s->top,
         .most = INT64_MAX},
        {"digits", 0, "D", "print their states to D proved digits (default 20)",
         .count = &s->digits, .least = 1, .most = CAROM_MAX_DIGITS},
        units_option(&s->units),
        {"json", 0, NULL, "print one JSON object", .flag = &s->json},
        {"csv", 0, "FILE", "write every frequency as CSV", .text = &a->csv},
        STUDY_PICTURE_OPTIONS(&a->picture, FAN_HELP),
    };
    Usage usage = {
        "carom sample", "WORLD",
        "Runs a world many times under the random law, and reports how often each outcome\n"
        "comes up, and how each ball's speed and direction are spread.",
        options, sizeof options / sizeof options[0]};
    return arguments_read(&usage, argc, argv, &a->world, status);
}

static bool study_units(carom_units **units, const Study *study, const carom_sampling *sampling) {
    return read_units(units, study->units, carom_world_has_units(carom_sampling_world(sampling)));
}

carom_sampling *study_begin(const Study *study, const carom_document *document, int64_t shard,
                            int64_t shards, Means means) {
    carom_sample_options options = carom_sample_default_options();
    options.resolution = study->resolution;
    options.until = study->until;
    options.events = study->events;
    options.digits = (int)study->digits;
    options.runs = study->runs;
    options.seed = (uint64_t)study->seed;
    options.shard = shard;
    options.shards = shards;
    options.vary = (const char *const *)study->vary.items;
    options.vary_count = study->vary.count;
    options.jitter = study->jitter;
    options.threads = (int)means.threads;
    options.memory = memory_in_bytes(means.memory);
    options.on_progress = progress_report;
    carom_error error;
    carom_sampling *sampling = carom_sampling_new(document, &options, &error);
    if (!sampling) {
        say("%s", error.message);
        return NULL;
    }
    /* A slip in the units should not wait for the runs. */
    carom_units *units = NULL;
    if (!study_units(&units, study, sampling)) {
        carom_sampling_free(sampling);
        return NULL;
    }
    carom_units_free(units);
    return sampling;
}

int study_report(const Study *study, carom_sampling *sampling, const char *csv) {
    carom_units *units = NULL;
    if (!study_units(&units, study, sampling))
        return EXIT_BAD_INPUT;
    const carom_sample_summary *summary = carom_sampling_finish(sampling);
    progress_erase();
    if (summary->status != CAROM_DONE)
        say("%s: %s", carom_status_name(summary->status), summary->reason);
    size_t listed = (size_t)study->top < summary->distinct ? (size_t)study->top : summary->distinct;
    FILE *file = is_stream(csv) ? stderr : stdout;
    bool whole = !study->json || sample_report_json(study, sampling, listed, file);
    if (!study->json)
        sample_report_text(sampling, units, listed, file);
    carom_units_free(units);
    if (!whole)
        say("some numbers are left out: their digits are past the limit on precision");
    FILE *table = csv ? output_open(csv) : NULL;
    if (table)
        sample_report_csv(sampling, table);
    if (csv && table != stdout && !(table && output_close(table, csv)))
        return EXIT_BAD_INPUT;
    return whole ? exit_status_of(summary->status) : EXIT_STOPPED;
}

int study_draw(int status, const Study *study, carom_sampling *sampling,
               const StudyPicture *picture) {
    carom_units *units = NULL;
    if (!picture->path || status == EXIT_BAD_INPUT || !study_units(&units, study, sampling))
        return status;
    carom_error error;
    bool drawn = carom_render_fan(sampling, units, picture->path, &picture->options, &error);
    carom_units_free(units);
    return study_status(status, picture_conclude(drawn, picture->path, &error));
}

static bool read_shard(int64_t *shard, int64_t *shards, const char *text) {
    char *end = NULL;
    *shard = strtoll(text, &end, 10);
    *shards = *end == '/' ? strtoll(end + 1, &end, 10) : 0;
    bool sound = !*end && *shard >= 1 && *shard <= *shards && *shards <= MOST_SHARDS;
    if (!sound)
        say("--shard takes I/N, with I from 1 to N and N up to %d, not '%s'", MOST_SHARDS, text);
    return sound;
}

static int64_t count_runs(const carom_sampling *sampling) {
    int64_t runs = 0;
    carom_tally tally;
    for (size_t i = 0; carom_sampling_tally(sampling, i, &tally); i++)
        runs += tally.count;
    return runs;
}

static int sample_document(const carom_document *document, const SampleArguments *arguments) {
    int64_t shard = 1;
    int64_t shards = 1;
    if (arguments->shard && !read_shard(&shard, &shards, arguments->shard))
        return EXIT_BAD_INPUT;
    progress_begin();
    carom_sampling *sampling =
        study_begin(&arguments->study, document, shard, shards, arguments->means);
    if (!sampling)
        return EXIT_BAD_INPUT;
    carom_error error;
    int status = EXIT_DONE;
    bool drawn = carom_sampling_draw(sampling, &error);
    bool interrupted = !progress_report(NULL, 1);
    progress_erase();
    if (!drawn)
        status = refuse("%s", error.message);
    else if (!arguments->shard)
        status = study_draw(study_report(&arguments->study, sampling, arguments->csv),
                            &arguments->study, sampling, &arguments->picture);
    else if (!shard_write(stdout, &arguments->study, document, sampling, shard, shards))
        status = refuse("the world's name or an option is not UTF-8");
    else if (interrupted ||
             count_runs(sampling) < (arguments->study.runs - shard + shards) / shards) {
        say("%s: 'carom merge' refuses a shard that lacks runs",
            interrupted ? "interrupted" : "limit: the memory budget ran out");
        status = EXIT_STOPPED;
    }
    carom_sampling_free(sampling);
    return status;
}

static int sample(SampleArguments *a) {
    if (a->shard && a->picture.path)
        return refuse("a shard has no picture of its own: give -o to 'carom merge'");
    if (a->shard && a->csv)
        return refuse("a shard has no report of its own: give --csv to 'carom merge'");
    if (a->study.json && is_stream(a->csv))
        return refuse("only one of --json and --csv can go to standard output");
    if (same_file(a->world, a->csv))
        return refuse("the output would replace the world's own file");
    if (!study_picture_prepare(&a->picture, false, a->world))
        return EXIT_BAD_INPUT;
    carom_document *document = read_balls_document(a->world, &a->settings);
    int status = document ? sample_document(document, a) : EXIT_BAD_INPUT;
    carom_document_free(document);
    return status;
}

int command_sample(int argc, char **argv) {
    carom_sample_options usual = carom_sample_default_options();
    SampleArguments arguments = {
        .study = {
            .events = usual.events, .runs = usual.runs, .digits = usual.digits, .top = LISTED}};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = sample(&arguments);
    strings_clear(&arguments.settings);
    strings_clear(&arguments.study.vary);
    return status;
}
