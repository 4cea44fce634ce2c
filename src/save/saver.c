/* Writing saves: when, and the parts that all kinds share. */
#include "base/draft.h"
#include "base/sized.h"
#include "collide/run.h"
#include "collide/snapshot.h"
#include "formula/times.h"
#include "hamilton/bookmark.h"
#include "save/options.h"
#include "study/sample_save.h"

#include <math.h>
#include <time.h>

enum { DEFAULT_SECONDS = 60, WAIT_FOR_EACH_SAVED = 10 };

struct carom_saver {
    carom_saver_options options; /* owns its path */
    carom_save_kind kind;
    void *subject;
    Packer head;
    double due;
};

void carom_saver_options_init(carom_saver_options *options, size_t size) {
    carom_saver_options defaults = {.every = DEFAULT_SECONDS};
    sized_give(options, size, &defaults, sizeof defaults);
}

/* It is read before every impact, so the cheapest clock is the best. */
static double seconds(void) {
    struct timespec now;
#ifdef CLOCK_MONOTONIC_COARSE
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool pack(Packer *archive, const carom_saver *saver, carom_error *error) {
    const carom_saver_options *options = &saver->options;
    const char *note = NULL;
    if (options->before_save && !options->before_save(options->context, &note)) {
        error_set(error, "nothing is saved, as the other outputs could not be written");
        if (error)
            error->code = CAROM_ERROR_FILE;
        return false;
    }
    pack_raw(archive, saver->head.bytes.chars, saver->head.bytes.length);
    save_pack_note(archive, note);
    if (saver->kind == CAROM_SAVE_RUN)
        snapshot_write(archive, saver->subject);
    else if (saver->kind == CAROM_SAVE_MOTION)
        motion_write(archive, saver->subject);
    else if (!sampling_write(archive, saver->subject, error))
        return false;
    archive_end(archive);
    return true;
}

void *carom_saver_pack(carom_saver *saver, size_t *length, carom_error *error) {
    SCOPED(packer_clear) Packer archive = {0};
    bool packed = pack(&archive, saver, error);
    *length = packed ? archive.bytes.length : 0;
    return packed ? text_take(&archive.bytes) : NULL;
}

bool carom_saver_write(carom_saver *saver, carom_error *error) {
    if (!saver->options.path)
        return error_set(error, "the saver has no path");
    double began = seconds();
    SCOPED(packer_clear) Packer archive = {0};
    bool written =
        pack(&archive, saver, error) &&
        draft_write(saver->options.path, archive.bytes.chars, archive.bytes.length, error);
    double ended = seconds();
    if (isfinite(saver->due))
        saver->due = ended + fmax(saver->options.every, WAIT_FOR_EACH_SAVED * (ended - began));
    return written;
}

static void save_if_due(void *context) {
    carom_saver *saver = context;
    carom_error error;
    if (seconds() >= saver->due && !carom_saver_write(saver, &error) && saver->options.on_failure)
        saver->options.on_failure(saver->options.context, &error);
}

static void set_hook(carom_saver *saver, void (*hook)(void *context)) {
    if (saver->kind == CAROM_SAVE_RUN)
        snapshot_set_hook(saver->subject, hook, saver);
    else if (saver->kind == CAROM_SAVE_MOTION)
        motion_set_hook(saver->subject, hook, saver);
    else
        sampling_set_hook(saver->subject, hook, saver);
}

static carom_saver *saver_new(carom_save_kind kind, void *subject, const carom_document *document,
                              const Settings *settings, const carom_saver_options *saving,
                              carom_error *error) {
    carom_saver_options options = carom_saver_default_options();
    if (!sized_take(&options, saving, error) || (options.path && !draft_check(options.path, error)))
        return NULL;
    if (!(options.every >= 0)) {
        error_set(error, "the seconds between saves can't be negative");
        return NULL;
    }
    options.path = options.path ? memory_copy_string(options.path) : NULL;
    carom_saver *saver = memory_new(1, sizeof *saver);
    bool timed = options.path && options.every > 0;
    *saver =
        (carom_saver){options, kind, subject, .due = timed ? seconds() + options.every : INFINITY};
    archive_begin(&saver->head);
    save_pack_head(&saver->head, kind, document, settings);
    set_hook(saver, save_if_due);
    return saver;
}

/* A save keeps no samples, so where the last of them is the stop it names that. */
static const char *last_sample(carom_run *run, const carom_run_options *options) {
    const Stops *stops = run_stops(run);
    const carom_world *world = run_engine(run)->state.world;
    if (options->events >= 0 || !exact_is_lost(&world->until) || world->events >= 0)
        return NULL;
    SCOPED(scope_clear) Scope scope = {0};
    EXACT_LOCAL(time);
    scope_copy_values(&scope, &stops->scope);
    for (size_t i = options->at_count; i-- > 0;)
        if (scope_read_option(&time, &scope, options->at[i], &DIMENSION_TIME, NULL) &&
            times_compare(&time, &stops->until, &scope) == SIGN_ZERO)
            return options->at[i];
    return NULL;
}

carom_saver *carom_saver_for_run(carom_run *run, const carom_document *document,
                                 const carom_run_options *options,
                                 const carom_saver_options *saving, carom_error *error) {
    carom_run_options chosen = carom_run_default_options(run_engine(run)->state.world);
    if (!sized_take(&chosen, options, error))
        return NULL;
    if (!chosen.until)
        chosen.until = last_sample(run, &chosen);
    SCOPED(settings_clear) Settings settings = {0};
    options_describe(&settings, CAROM_SAVE_RUN, &chosen);
    return saver_new(CAROM_SAVE_RUN, run, document, &settings, saving, error);
}

carom_saver *carom_saver_for_motion(carom_motion *motion, const carom_document *document,
                                    const carom_motion_options *options, const char *until,
                                    const carom_saver_options *saving, carom_error *error) {
    carom_motion_options chosen = carom_motion_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    SCOPED(settings_clear) Settings settings = {0};
    if (until)
        settings_add(&settings, "until", until);
    options_describe(&settings, CAROM_SAVE_MOTION, &chosen);
    return saver_new(CAROM_SAVE_MOTION, motion, document, &settings, saving, error);
}

carom_saver *carom_saver_for_sampling(carom_sampling *sampling, const carom_document *document,
                                      const carom_sample_options *options,
                                      const carom_saver_options *saving, carom_error *error) {
    carom_sample_options chosen = carom_sample_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    SCOPED(settings_clear) Settings settings = {0};
    options_describe(&settings, CAROM_SAVE_SAMPLING, &chosen);
    return saver_new(CAROM_SAVE_SAMPLING, sampling, document, &settings, saving, error);
}

void carom_saver_free(carom_saver *saver) {
    if (!saver)
        return;
    set_hook(saver, NULL);
    packer_clear(&saver->head);
    free((char *)saver->options.path);
    free(saver);
}
