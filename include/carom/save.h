/* Saving a run, a motion or a sampling, and going on from a save. docs/saves.md states the format.
 *
 *     carom_saver_options saving = carom_saver_default_options();
 *     saving.path = "gas.save";
 *     carom_saver *saver = carom_saver_for_run(run, document, &options, &saving, &error);
 *     carom_run_advance(run);            // saves every minute
 *     carom_saver_write(saver, &error);  // and at the end, or after CAROM_INTERRUPTED
 *     carom_saver_free(saver);
 *
 * A save holds its world, so it is read as a world file is:
 *
 *     carom_document *document = carom_document_read("gas.save", &error);
 *     const carom_save *save = carom_document_save(document);
 *     carom_world *world = carom_world_new(document, &error);
 *     carom_run_options options = carom_run_default_options(world);
 *     carom_save_run_options(save, &options, &error);
 *     options.until = "100";
 *     carom_run *run = carom_run_resume(world, &options, save, NULL, &error);
 *
 * What goes on ends as an unbroken run with its options would. Its callbacks are told only of the
 * events and samples that come after the save. */
#ifndef CAROM_SAVE_H
#define CAROM_SAVE_H

#include <carom/motion.h>
#include <carom/sample.h>

CAROM_BEGIN

/* Writing */

typedef struct carom_saver carom_saver;

typedef struct carom_saver_options {
    size_t size; /* see "Options" in common.h */

    /* The file, which is replaced whole or not at all. With NULL, only carom_saver_pack saves. */
    const char *path;
    /* The seconds between saves while the work goes on; default 60, and 0 for none. The wait is at
     * least ten times what the last save took. */
    double every;

    /* Any of these may be NULL. They may not use what is being saved. */
    void *context;
    /* Called before each save, to flush what the other callbacks have written. It may set `note` to
     * text for the save to keep, which must last until the call after. False calls that save off.
     */
    bool (*before_save)(void *context, const char **note);
    /* A save at an interval has failed. The work goes on, and so do the attempts. */
    void (*on_failure)(void *context, const carom_error *error);
} carom_saver_options;

CAROM_API void carom_saver_options_init(carom_saver_options *options, size_t size);
static inline carom_saver_options carom_saver_default_options(void) {
    carom_saver_options options;
    carom_saver_options_init(&options, sizeof options);
    return options;
}

/* Each takes the document and the options from which its subject was made, and copies what it
 * needs. It fails if the file could not be written. A subject has one saver at most, made before it
 * moves and freed before it is. */
CAROM_API carom_saver *carom_saver_for_run(carom_run *run, const carom_document *document,
                                           const carom_run_options *options,
                                           const carom_saver_options *saving, carom_error *error);
/* `until` is the time that it is meant to reach, or NULL for the system's own. */
CAROM_API carom_saver *carom_saver_for_motion(carom_motion *motion, const carom_document *document,
                                              const carom_motion_options *options,
                                              const char *until, const carom_saver_options *saving,
                                              carom_error *error);
/* It keeps the runs that were drawn, and so must not save after carom_sampling_add or _finish. */
CAROM_API carom_saver *carom_saver_for_sampling(carom_sampling *sampling,
                                                const carom_document *document,
                                                const carom_sample_options *options,
                                                const carom_saver_options *saving,
                                                carom_error *error);
CAROM_API void carom_saver_free(carom_saver *saver);

/* Saves now. Call it between the subject's own calls, and never from one of its callbacks: to save
 * on a signal, stop with on_progress, save, and then go on or not. */
CAROM_API bool carom_saver_write(carom_saver *saver, carom_error *error);

/* The same, as bytes for carom_document_parse. Release them with carom_free. */
CAROM_API void *carom_saver_pack(carom_saver *saver, size_t *length, carom_error *error);

/* Reading */

typedef struct carom_save carom_save;

typedef enum carom_save_kind {
    CAROM_SAVE_RUN,
    CAROM_SAVE_MOTION,
    CAROM_SAVE_SAMPLING
} carom_save_kind;

/* The save that a document was read from, which lasts as long as the document. NULL if it was a
 * world file, or once carom_document_set has changed a formula. */
CAROM_API const carom_save *carom_document_save(const carom_document *document);

CAROM_API carom_save_kind carom_save_get_kind(const carom_save *save);

/* The version of the library that wrote it. */
CAROM_API const char *carom_save_writer(const carom_save *save);

/* The note of before_save, or "". */
CAROM_API const char *carom_save_note(const carom_save *save);

/* An option as text, by its name on the command line, such as "until" or "reverse-at". `index`
 * counts those that repeat. NULL if there is no such one. */
CAROM_API const char *carom_save_option(const carom_save *save, const char *name, size_t index);

/* Each sets the options that the save keeps, and leaves callbacks, samples, threads and budgets as
 * they are. The strings are the save's. False for a save of another kind. */
CAROM_API bool carom_save_run_options(const carom_save *save, carom_run_options *options,
                                      carom_error *error);
CAROM_API bool carom_save_motion_options(const carom_save *save, carom_motion_options *options,
                                         carom_error *error);
CAROM_API bool carom_save_sample_options(const carom_save *save, carom_sample_options *options,
                                         carom_error *error);

/* Going on */

typedef enum carom_resumption {
    CAROM_RESUMED_IN_PLACE,   /* from the state that the save holds */
    CAROM_RESUMED_FROM_START, /* the saved part is computed again, without callbacks */
    /* From the plain floats that another version saved. Their last bits may part from those of an
     * unbroken run. */
    CAROM_RESUMED_NEARBY
} carom_resumption;

/* As carom_run_new, for the world of the save's document. The options are the save's, but for the
 * stop, the digits, `unwrapped` and what it does not keep; any other change is refused by name.
 *
 * `how` may be NULL. It is set to how the run goes on. If it comes in as CAROM_RESUMED_FROM_START,
 * a proved run takes nothing on trust from the save, and proves it all again. */
CAROM_API carom_run *carom_run_resume(const carom_world *world, const carom_run_options *options,
                                      const carom_save *save, carom_resumption *how,
                                      carom_error *error);

/* The same for a motion, whose proved digits may change. Move it before reading it: the time that
 * it was meant to reach is the option "until". That first move can't be to the other side of 0. */
CAROM_API carom_motion *carom_motion_resume(const carom_system *system,
                                            const carom_motion_options *options,
                                            const carom_save *save, carom_resumption *how,
                                            carom_error *error);

/* As carom_sampling_new, for a document that was read from a save. carom_sampling_draw then makes
 * the runs that are left. The digits may change, and so may the runs, to any number that includes
 * those made. */
CAROM_API carom_sampling *carom_sampling_resume(const carom_document *document,
                                                const carom_sample_options *options,
                                                carom_error *error);

CAROM_END

#endif
