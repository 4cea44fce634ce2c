#include "study/sample_save.h"

#include "study/sampling.h"

#include <inttypes.h>

static const char TALLIES[] = "tallies";

void sampling_set_hook(carom_sampling *sampling, void (*hook)(void *context), void *context) {
    sampling->hook = hook;
    sampling->hook_context = context;
}

static void pack_tally(Packer *archive, const carom_tally *tally, size_t width) {
    pack_i64(archive, tally->run);
    pack_i64(archive, tally->count);
    pack_i64(archive, tally->redrawn);
    pack_u8(archive, (uint8_t)tally->status);
    pack_double(archive, tally->fingerprint[0]);
    pack_double(archive, tally->fingerprint[1]);
    for (size_t k = 0; k < width; k++)
        pack_double(archive, tally->ends[k]);
}

bool sampling_write(Packer *archive, const carom_sampling *sampling, carom_error *error) {
    int64_t runs = 0;
    for (size_t i = 0; i < sampling->tallies.count; i++)
        runs += sampling->tallies.items[i].count;
    if (sampling->finished || runs != sampling->made)
        return error_set(error, "a sampling can't be saved once it is finished or added to");
    size_t width = carom_sampling_tally_width(sampling);
    size_t opened = archive_open_section(archive, TALLIES);
    pack_i64(archive, sampling->made);
    pack_u64(archive, width);
    pack_u64(archive, sampling->consolidated);
    for (size_t i = 0; i < sampling->tallies.count; i++)
        pack_tally(archive, &sampling->tallies.items[i], width);
    archive_close_section(archive, opened);
    return true;
}

static carom_tally unpack_tally(Unpacker *in, size_t width) {
    carom_tally tally = {0};
    tally.run = unpack_i64(in);
    tally.count = unpack_i64(in);
    tally.redrawn = unpack_i64(in);
    tally.status = unpack_u8(in);
    tally.fingerprint[0] = unpack_double(in);
    tally.fingerprint[1] = unpack_double(in);
    double *ends = memory_new(width, sizeof *ends);
    for (size_t k = 0; k < width; k++)
        ends[k] = unpack_double(in);
    tally.ends = ends;
    return tally;
}

/* The tallies come in the order of their first runs, which are among those made. */
static bool unpack_tallies(carom_sampling *sampling, Unpacker *in, int64_t last_run) {
    const carom_sample_options *options = &sampling->options;
    int64_t left = sampling->made;
    for (int64_t previous = 0; in->left > 0 && !in->failed;) {
        carom_tally tally = unpack_tally(in, carom_sampling_tally_width(sampling));
        LIST_PUSH(sampling->tallies, tally);
        if (!sampling_admits(sampling, &tally) || tally.run <= previous || tally.run > last_run ||
            (tally.run - options->shard) % options->shards != 0 || tally.count > left)
            return false;
        previous = tally.run;
        left -= tally.count;
    }
    return !in->failed && left == 0;
}

bool sampling_restore(carom_sampling *sampling, const carom_save *save, carom_error *error) {
    const carom_sample_options *options = &sampling->options;
    Unpacker in;
    archive_find(&save->archive, TALLIES, &in);
    sampling->made = (int64_t)unpack_at_most(&in, (uint64_t)(CAROM_MAX_RUNS / options->shards + 1));
    unpack_require(&in, unpack_u64(&in) == carom_sampling_tally_width(sampling));
    sampling->consolidated = unpack_count(&in, 1);
    int64_t last_run = options->shard + (sampling->made - 1) * options->shards;
    if (!in.failed && last_run > options->runs)
        return error_set(error,
                         "%s: the save has got to run %" PRId64 ", so --runs can't be %" PRId64,
                         save->path, last_run, options->runs);
    return unpack_tallies(sampling, &in, last_run) || save_fail(save, TALLIES, error);
}
