/* `carom merge`: gathers the shards of one sample, and prints what the whole of it would. */
#include "commands.h"
#include "files.h"
#include "output.h"
#include "sample.h"
#include "shown.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_NAMED = 10 };

typedef struct Merger {
    Means means;
    Shard first;
    Study study;
    carom_sampling *sampling;
    const char **paths; /* of each shard that has come, by its number less 1 */
} Merger;

static bool belongs(const Merger *merger, const Shard *shard) {
    const char *differing = shard->count != merger->first.count ? "shards" : NULL;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(merger->first.study, key, value) {
        if (!differing && !json_equal(value, json_object_get(shard->study, key)))
            differing = key;
    }
    if (differing)
        say("%s and %s are not from the same sample: they are mismatched in '%s'",
            merger->first.path, shard->path, differing);
    else if (merger->paths[shard->number - 1])
        say("shard %" PRId64 "/%" PRId64 " is given twice: in %s and in %s", shard->number,
            shard->count, merger->paths[shard->number - 1], shard->path);
    return !differing && !merger->paths[shard->number - 1];
}

static bool take(Merger *merger, const char *path) {
    Shard shard;
    bool sound = shard_read(&shard, path, merger->means);
    if (sound && !merger->first.root) {
        merger->first = shard;
        json_incref(shard.root);
        merger->paths = allocate((size_t)shard.count, sizeof *merger->paths);
        merger->sampling = shard_begin(&merger->study, &shard, merger->means);
    }
    sound = sound && merger->sampling && belongs(merger, &shard) &&
            shard_add(merger->sampling, &merger->study, &shard);
    if (sound)
        merger->paths[shard.number - 1] = path;
    json_decref(shard.root);
    return sound;
}

static bool is_complete(const Merger *merger) {
    char list[MOST_NAMED * sizeof ", 1000000"] = "";
    size_t length = 0;
    int64_t missing = 0;
    for (int64_t i = 0; i < merger->first.count; i++)
        if (!merger->paths[i] && missing++ < MOST_NAMED)
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%" PRId64,
                                       length ? ", " : "", i + 1);
    if (missing)
        say("%" PRId64 " of the %" PRId64 " shards %s missing: %s%s", missing, merger->first.count,
            missing == 1 ? "is" : "are", list, missing > MOST_NAMED ? ", ..." : "");
    return missing == 0;
}

static int merge(const Strings *paths, bool json, const char *csv, const char *units,
                 StudyPicture *picture, Means means) {
    if (json && is_stream(csv))
        return refuse("only one of --json and --csv can go to standard output");
    if (!study_picture_prepare(picture, false))
        return EXIT_BAD_INPUT;
    Merger merger = {.means = means};
    bool sound = true;
    for (size_t i = 0; sound && i < paths->count; i++)
        sound = take(&merger, paths->items[i]);
    merger.study.json = json || (merger.study.json && !is_stream(csv));
    merger.study.units = units ? units : merger.study.units;
    int status = sound && is_complete(&merger) ? study_report(&merger.study, merger.sampling, csv,
                                                              is_stream(csv) ? stderr : stdout)
                                               : EXIT_BAD_INPUT;
    status = study_draw(status, &merger.study, merger.sampling, picture);
    carom_sampling_free(merger.sampling);
    strings_clear(&merger.study.vary);
    json_decref(merger.first.root);
    free(merger.paths);
    return status;
}

int command_merge(int argc, char **argv) {
    bool json = false;
    const char *csv = NULL;
    const char *units = NULL;
    StudyPicture picture = {0};
    Means means = {0};
    const Option options[] = {
        {"json", 0, NULL, "print one JSON object, even if the shards were made without",
         .flag = &json},
        {"csv", 0, "FILE", "write every frequency as CSV", .text = &csv},
        units_option(&units),
        threads_option(&means.threads),
        memory_option(&means.memory),
        STUDY_PICTURE_OPTIONS(&picture, FAN_HELP),
    };
    Usage usage = {
        "carom merge", "FILE...",
        "Gathers all the shards that 'carom sample --shard I/N' wrote, in any order, and prints\n"
        "byte for byte what the command prints without --shard.",
        options, sizeof options / sizeof options[0]};
    Strings paths = {0};
    int status = EXIT_DONE;
    if (arguments_read_many(&usage, argc, argv, &paths, &status))
        status = merge(&paths, json, csv, units, &picture, means);
    strings_clear(&paths);
    return status;
}
