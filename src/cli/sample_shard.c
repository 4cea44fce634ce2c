/* A shard as JSON. It holds the world and the options, so that merging needs no other file. Doubles
 * are written with 17 digits, which read back as the same bits. */
#include "sample.h"

#include "files.h"
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static json_t *json_of_study(const Study *study, const carom_document *document, const char *name) {
    json_t *vary = json_array();
    for (size_t i = 0; i < study->vary.count; i++)
        json_array_append_new(vary, json_string(study->vary.items[i]));
    char *world = carom_document_write(document);
    json_t *json = json_pack(
        "{s:s, s:s, s:s?, s:I, s:I, s:I, s:o, s:s?, s:s?, s:s?, s:I, s:I, s:b}", "world", world,
        "name", name, "until", study->until, "events", (json_int_t)study->events, "runs",
        (json_int_t)study->runs, "seed", (json_int_t)study->seed, "vary", vary, "jitter",
        study->jitter, "resolution", study->resolution, "units", study->units, "digits",
        (json_int_t)study->digits, "top", (json_int_t)study->top, "json", study->json);
    carom_free(world);
    return json;
}

bool shard_write(FILE *file, const Study *study, const carom_document *document,
                 const carom_sampling *sampling, int64_t shard, int64_t shards) {
    const char *name = carom_world_name(carom_sampling_world(sampling));
    json_t *head = json_pack("{s:i, s:s, s:I, s:I, s:o}", "carom_shard", SHARD_FORMAT, "version",
                             carom_version(), "shard", (json_int_t)shard, "shards",
                             (json_int_t)shards, "study", json_of_study(study, document, name));
    if (!head)
        return false;
    output_json_part(file, "{", head, JSON_EMBED);
    (void)fputs(", \"tallies\": [", file);
    carom_tally tally;
    for (size_t i = 0; carom_sampling_tally(sampling, i, &tally); i++) {
        json_t *ends = json_array();
        for (size_t k = 0; k < carom_sampling_tally_width(sampling); k++)
            json_array_append_new(ends, json_real(tally.ends[k]));
        output_json_part(file, i ? ",\n" : "\n",
                         json_pack("[I, I, I, s, f, f, o]", (json_int_t)tally.run,
                                   (json_int_t)tally.count, (json_int_t)tally.redrawn,
                                   carom_status_name(tally.status), tally.fingerprint[0],
                                   tally.fingerprint[1], ends),
                         JSON_COMPACT | JSON_REAL_PRECISION(17));
    }
    (void)fputs("]}\n", file);
    return true;
}

static bool fail(const Shard *shard, const char *cause) {
    say("%s: %s", shard->path, cause);
    return false;
}

/* A file, and the memory that is left for its tree. */
typedef struct Source {
    FILE *file;
    double room;
} Source;

static size_t read_source(void *buffer, size_t size, void *context) {
    enum { FOR_A_VALUE = 48, FOR_A_COLLECTION = 256 };
    Source *source = context;
    size_t count = fread(buffer, 1, size, source->file);
    for (const char *at = buffer; at < (const char *)buffer + count; at++)
        source->room -= *at == ',' ? FOR_A_VALUE : strchr("[{:", *at) ? FOR_A_COLLECTION : 1;
    return source->room < 0 || ferror(source->file) ? (size_t)-1 : count;
}

static bool load(Shard *shard, size_t budget) {
    Source source = {is_stream(shard->path) ? stdin : fopen(shard->path, "rb"), (double)budget};
    if (!source.file)
        return fail(shard, strerror(errno));
    json_error_t error;
    shard->root = json_load_callback(read_source, &source, 0, &error);
    if (source.file != stdin)
        (void)fclose(source.file);
    if (!shard->root && source.room < 0)
        say("%s: the shard is past the memory budget of %zu MiB", shard->path, budget >> 20);
    else if (!shard->root)
        say("%s: not a whole shard: %s", shard->path, error.text);
    return shard->root;
}

bool shard_read(Shard *shard, const char *path, Means means) {
    *shard = (Shard){.path = path};
    if (!load(shard, means.memory ? memory_in_bytes(means.memory) : carom_default_memory()))
        return false;
    json_t *format = json_object_get(shard->root, "carom_shard");
    if (!json_is_integer(format))
        return fail(shard, "not a shard; those are written by 'carom sample --shard I/N'");
    if (json_integer_value(format) != SHARD_FORMAT) {
        say("%s: the shard has format %" JSON_INTEGER_FORMAT
            ", and this version of Carom reads format %d",
            path, json_integer_value(format), SHARD_FORMAT);
        return false;
    }
    shard->number = json_integer_value(json_object_get(shard->root, "shard"));
    shard->count = json_integer_value(json_object_get(shard->root, "shards"));
    shard->study = json_object_get(shard->root, "study");
    shard->tallies = json_object_get(shard->root, "tallies");
    return (shard->number >= 1 && shard->number <= shard->count && shard->count <= MOST_SHARDS &&
            json_is_object(shard->study) && json_is_array(shard->tallies)) ||
           fail(shard, "the shard is damaged");
}

static const char *text_at(const Shard *shard, const char *key) {
    return json_string_value(json_object_get(shard->study, key));
}

static bool read_study(Study *study, const Shard *shard) {
    json_int_t events = 0, runs = 0, seed = 0, digits = 0, top = 0;
    int json = 0;
    json_t *vary = NULL;
    if (json_unpack(shard->study, "{s:I, s:I, s:I, s:I, s:I, s:b, s:o}", "events", &events, "runs",
                    &runs, "seed", &seed, "digits", &digits, "top", &top, "json", &json, "vary",
                    &vary) != 0)
        return false;
    *study = (Study){text_at(shard, "until"),
                     text_at(shard, "jitter"),
                     text_at(shard, "resolution"),
                     text_at(shard, "units"),
                     {allocate(json_array_size(vary), sizeof(char *)), 0},
                     events,
                     runs,
                     seed,
                     digits,
                     top,
                     json};
    for (size_t i = 0; json_is_string(json_array_get(vary, i)); i++)
        study->vary.items[study->vary.count++] =
            formatted("%s", json_string_value(json_array_get(vary, i)));
    return study->vary.count == json_array_size(vary) && top >= 0 && digits <= CAROM_MAX_DIGITS &&
           text_at(shard, "world") && text_at(shard, "name");
}

carom_sampling *shard_begin(Study *study, const Shard *shard, Means means) {
    if (!read_study(study, shard)) {
        fail(shard, "the shard is damaged");
        return NULL;
    }
    carom_error error;
    const char *world = text_at(shard, "world");
    carom_document *document =
        carom_document_parse(world, strlen(world), text_at(shard, "name"), &error);
    carom_sampling *sampling = document ? study_begin(study, document, 1, 1, means, NULL) : NULL;
    if (!sampling)
        fail(shard, document ? "the shard's world or options are damaged" : error.message);
    carom_document_free(document);
    return sampling;
}

static bool read_tally(carom_tally *tally, double *ends, size_t count, json_t *json) {
    json_int_t run = 0, runs = 0, redrawn = 0;
    const char *status = NULL;
    json_t *list = NULL;
    *tally = (carom_tally){.ends = ends};
    if (json_unpack(json, "[I, I, I, s, F, F, o!]", &run, &runs, &redrawn, &status,
                    &tally->fingerprint[0], &tally->fingerprint[1], &list) != 0 ||
        json_array_size(list) != count)
        return false;
    tally->run = run;
    tally->count = runs;
    tally->redrawn = redrawn;
    while (tally->status < CAROM_INTERRUPTED &&
           strcmp(status, carom_status_name(tally->status)) != 0)
        tally->status++;
    for (size_t k = 0; k < count; k++) {
        if (!json_is_number(json_array_get(list, k)))
            return false;
        ends[k] = json_number_value(json_array_get(list, k));
    }
    return true;
}

bool shard_add(carom_sampling *sampling, const Study *study, const Shard *shard) {
    int64_t due = (study->runs - shard->number + shard->count) / shard->count;
    int64_t runs = 0;
    int64_t previous = 0;
    double *ends = allocate(carom_sampling_tally_width(sampling), sizeof *ends);
    bool sound = true;
    carom_error error = {.message = "the shard is damaged"};
    for (size_t i = 0; sound && i < json_array_size(shard->tallies); i++) {
        carom_tally tally;
        sound = read_tally(&tally, ends, carom_sampling_tally_width(sampling),
                           json_array_get(shard->tallies, i)) &&
                tally.run > previous && (tally.run - shard->number) % shard->count == 0 &&
                tally.count <= due - runs && carom_sampling_add(sampling, &tally, &error);
        runs += sound ? tally.count : 0;
        previous = tally.run;
    }
    free(ends);
    if (sound && runs < due)
        say("%s: the shard has only %" PRId64 " of its %" PRId64 " runs; make it again",
            shard->path, runs, due);
    return sound ? runs == due : fail(shard, error.message);
}
