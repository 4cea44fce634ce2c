/* `carom sample`: reads the options, makes the runs, and prints them or a shard of them. */
#include "sample.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "progress.h"
#include "resuming.h"
#include "shown.h"

#include <stdlib.h>
#include <string.h>

enum { LISTED = 10, MOST_OPTIONS = 32 };

/* Returns how many there are. */
static size_t list_options(Option *out, SampleArguments *a) {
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
        SAVE_OPTIONS(&a->save),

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
    _Static_assert(sizeof options <= MOST_OPTIONS * sizeof(Option), "too many options");
    memcpy(out, options, sizeof options);
    return sizeof options / sizeof options[0];
}

Option sample_option(SampleArguments *arguments, const char *name) {
    Option options[MOST_OPTIONS];
    return option_named(options, list_options(options, arguments), name);
}

static bool read_arguments(SampleArguments *a, int argc, char **argv, int *status) {
    Option options[MOST_OPTIONS];
    Usage usage = {
        "carom sample", "WORLD",
        "Runs a world many times under the random law, and reports how often each outcome\n"
        "comes up, and how each ball's speed and direction are spread.",
        options, list_options(options, a)};
    return arguments_read(&usage, argc, argv, &a->world, status);
}

static bool study_units(carom_units **units, const Study *study, const carom_sampling *sampling) {
    return read_units(units, study->units, carom_world_has_units(carom_sampling_world(sampling)));
}

carom_sampling *study_begin(const Study *study, const carom_document *document, int64_t shard,
                            int64_t shards, Means means, Saving *saving) {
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
    carom_sampling *sampling = resuming_save(document, true)
                                   ? carom_sampling_resume(document, &options, &error)
                                   : carom_sampling_new(document, &options, &error);
    bool saves = saving && saving->path;
    if (sampling && saves)
        saving->saver =
            carom_saver_for_sampling(sampling, document, &options, &saving->options, &error);
    if (!sampling || (saves && !saving->saver)) {
        say("%s", error.message);
        carom_sampling_free(sampling);
        return NULL;
    }
    /* A slip in the units should not wait for the runs. */
    carom_units *units = NULL;
    if (!study_units(&units, study, sampling)) {
        if (saves)
            saving_close(saving, true);
        carom_sampling_free(sampling);
        return NULL;
    }
    carom_units_free(units);
    return sampling;
}

int study_report(const Study *study, carom_sampling *sampling, const char *csv, FILE *file) {
    carom_units *units = NULL;
    if (!study_units(&units, study, sampling))
        return EXIT_BAD_INPUT;
    const carom_sample_summary *summary = carom_sampling_finish(sampling);
    progress_erase();
    if (summary->status != CAROM_DONE)
        say("%s: %s", carom_status_name(summary->status), summary->reason);
    size_t listed = (size_t)study->top < summary->distinct ? (size_t)study->top : summary->distinct;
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

static int conclude(const carom_document *document, carom_sampling *sampling,
                    const SampleArguments *a, int64_t shard, int64_t shards, bool interrupted) {
    FILE *file = is_stream(a->csv) || is_stream(a->save.path) ? stderr : stdout;
    if (!a->shard)
        return study_draw(study_report(&a->study, sampling, a->csv, file), &a->study, sampling,
                          &a->picture);
    if (!shard_write(stdout, &a->study, document, sampling, shard, shards))
        return refuse("the world's name or an option is not UTF-8");
    if (!interrupted && count_runs(sampling) == (a->study.runs - shard + shards) / shards)
        return EXIT_DONE;
    say("%s: 'carom merge' refuses a shard that lacks runs",
        interrupted ? "interrupted" : "limit: the memory budget ran out");
    return EXIT_STOPPED;
}

static int sample_document(const carom_document *document, const SampleArguments *a) {
    int64_t shard = 1;
    int64_t shards = 1;
    if (a->shard && !read_shard(&shard, &shards, a->shard))
        return EXIT_BAD_INPUT;
    progress_begin();
    Saving saving;
    carom_sampling *sampling = NULL;
    if (saving_open(&saving, &a->save, a->world, resuming_save(document, true)))
        sampling = study_begin(&a->study, document, shard, shards, a->means, &saving);
    carom_error error;
    int status = EXIT_BAD_INPUT;
    if (sampling)
        sample_note_shard(saving.note, a);
    if (sampling && carom_sampling_draw(sampling, &error)) {
        bool interrupted = !progress_report(NULL, 1);
        progress_erase();
        bool saved = saving_finish(&saving, "sample", interrupted);
        status = conclude(document, sampling, a, shard, shards, interrupted);
        status = saved ? status : EXIT_BAD_INPUT;
    } else if (sampling) {
        say("%s", error.message);
    }
    saving_close(&saving, true);
    carom_sampling_free(sampling);
    return status;
}

/* What is wrong with the options taken together, or NULL. */
static const char *conflict(const SampleArguments *a) {
    if (a->shard && a->picture.path)
        return "a shard has no picture of its own: give -o to 'carom merge'";
    if (a->shard && a->csv)
        return "a shard has no report of its own: give --csv to 'carom merge'";
    if (a->study.json && is_stream(a->csv))
        return "only one of --json and --csv can go to standard output";
    if (is_stream(a->save.path) && (a->study.json || a->shard || is_stream(a->csv)))
        return "--save - needs standard output to itself";
    return NULL;
}

/* Fills in the options that were left out, from a save or else by default. */
static bool settle(SampleArguments *a, const carom_document *document) {
    const carom_save *save = resuming_save(document, true);
    if (!is_of_balls(document, a->world) || (save && !sample_adopt_save(a, save)))
        return false;
    carom_sample_options usual = carom_sample_default_options();
    Study *study = &a->study;
    study->runs = study->runs < 0 ? usual.runs : study->runs;
    study->seed = study->seed < 0 ? 0 : study->seed;
    study->digits = study->digits < 0 ? usual.digits : study->digits;
    study->top = study->top < 0 ? LISTED : study->top;
    if (conflict(a))
        say("%s", conflict(a));
    return !conflict(a) && study_picture_prepare(&a->picture, false);
}

static int sample(SampleArguments *a) {
    carom_document *document = resuming_read(a->world, &a->settings, true);
    int status = document && settle(a, document) ? sample_document(document, a) : EXIT_BAD_INPUT;
    carom_document_free(document);
    return status;
}

int command_sample(int argc, char **argv) {
    SampleArguments arguments = {
        .study = {.events = -1, .runs = -1, .seed = -1, .digits = -1, .top = -1}};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = sample(&arguments);
    strings_clear(&arguments.settings);
    strings_clear(&arguments.study.vary);
    strings_clear(&arguments.kept);
    return status;
}
