/* Going on from a save: a new run, motion or sampling, which is then given the saved state. */
#include "base/sized.h"
#include "collide/snapshot.h"
#include "hamilton/bookmark.h"
#include "save/options.h"
#include "study/sample_save.h"

static bool may_trust(const carom_resumption *how) {
    return !how || *how != CAROM_RESUMED_FROM_START;
}

carom_run *carom_run_resume(const carom_world *world, const carom_run_options *options,
                            const carom_save *save, carom_resumption *how, carom_error *error) {
    static const carom_resumption WAYS[] = {[RESUMED_FROM_SNAPSHOT] = CAROM_RESUMED_IN_PLACE,
                                            [RESUMED_FROM_FLIGHTS] = CAROM_RESUMED_NEARBY,
                                            [RESUMED_FROM_START] = CAROM_RESUMED_FROM_START};
    carom_run_options chosen = carom_run_default_options(world);
    if (!sized_take(&chosen, options, error) || !options_fit(save, CAROM_SAVE_RUN, &chosen, error))
        return NULL;
    carom_run *run = carom_run_new(world, &chosen, error);
    if (!run)
        return NULL;
    Resumption way = snapshot_restore(run, &save->archive, chosen.bits || may_trust(how), error);
    if (way == RESUMPTION_FAILED) {
        error_prefix(error, "%s", save->path);
        carom_run_free(run);
        return NULL;
    }
    if (how)
        *how = WAYS[way];
    return run;
}

carom_motion *carom_motion_resume(const carom_system *system, const carom_motion_options *options,
                                  const carom_save *save, carom_resumption *how,
                                  carom_error *error) {
    carom_motion_options chosen = carom_motion_default_options();
    if (!sized_take(&chosen, options, error) ||
        !options_fit(save, CAROM_SAVE_MOTION, &chosen, error))
        return NULL;
    carom_motion *motion = carom_motion_new(system, &chosen, error);
    carom_resumption way = CAROM_RESUMED_FROM_START;
    if (motion && !motion_restore(motion, &save->archive, !chosen.digits || may_trust(how), &way)) {
        save_fail(save, "motion", error);
        carom_motion_free(motion);
        return NULL;
    }
    if (how)
        *how = way;
    return motion;
}

carom_sampling *carom_sampling_resume(const carom_document *document,
                                      const carom_sample_options *options, carom_error *error) {
    const carom_save *save = carom_document_save(document);
    carom_sample_options chosen = carom_sample_default_options();
    if (!sized_take(&chosen, options, error) ||
        !options_fit(save, CAROM_SAVE_SAMPLING, &chosen, error))
        return NULL;
    carom_sampling *sampling = carom_sampling_new(document, &chosen, error);
    if (!sampling || sampling_restore(sampling, save, error))
        return sampling;
    carom_sampling_free(sampling);
    return NULL;
}
