/* The public face of the pictures of studies. */
#include <carom/draw_studies.h>

#include "base/memory.h"
#include "base/sized.h"
#include "draw/render.h"

#if CAROM_HAS_CAIRO
#include "draw/studies/studies.h"

static bool commission_init(Commission *out, const char *path, unsigned formats,
                            const carom_render_options *options, carom_error *error) {
    *out = (Commission){path, .options = carom_render_default_options(), .error = error};
    if (!sized_take(&out->options, options, error))
        return false;
    out->options.by_event = false;
    return render_check(&out->format, path, formats, &out->options, error);
}

bool carom_render_outcomes(carom_exploration *exploration, size_t count, const carom_units *units,
                           const char *path, const carom_render_options *options,
                           carom_error *error) {
    Commission commission;
    size_t found = carom_exploration_summary(exploration)->count;
    count = count < found ? count : found;
    if (!commission_init(&commission, path, FORMAT_STILLS, options, error))
        return false;
    if (count == 0)
        return error_set(error, "%s: there is no outcome to draw", path);
    commission.units = units;
    return sheet_write(&commission, exploration, count < CAROM_MAX_SHEET ? count : CAROM_MAX_SHEET);
}

bool carom_render_fan(carom_sampling *sampling, const carom_units *units, const char *path,
                      const carom_render_options *options, carom_error *error) {
    Commission commission;
    if (!commission_init(&commission, path, FORMAT_STILLS, options, error))
        return false;
    commission.units = units;
    return fan_write(&commission, sampling);
}

bool carom_render_ghosts(const carom_document *document, const carom_verification *verification,
                         const char *path, const carom_render_options *options,
                         carom_error *error) {
    Commission commission;
    if (!commission_init(&commission, path, FORMAT_STILLS | FORMAT_FILMS, options, error))
        return false;
    if (verification->sample_count == 0)
        return error_set(error, "the verification kept no samples to draw");
    commission.units = verification->units;
    return ghosts_write(&commission, document, verification);
}

#else

/* Without Cairo the check refuses every ending, and says why. */

bool carom_render_outcomes(IGNORED carom_exploration *exploration, IGNORED size_t count,
                           IGNORED const carom_units *units, const char *path,
                           IGNORED const carom_render_options *options, carom_error *error) {
    return carom_picture_check(path, false, error);
}

bool carom_render_fan(IGNORED carom_sampling *sampling, IGNORED const carom_units *units,
                      const char *path, IGNORED const carom_render_options *options,
                      carom_error *error) {
    return carom_picture_check(path, false, error);
}

bool carom_render_ghosts(IGNORED const carom_document *document,
                         IGNORED const carom_verification *verification, const char *path,
                         IGNORED const carom_render_options *options, carom_error *error) {
    return carom_picture_check(path, true, error);
}

#endif

bool carom_picture_check(const char *path, bool may_be_film, carom_error *error) {
    carom_render_options options = carom_render_default_options();
    return render_check(&(Format){FORMAT_PNG}, path,
                        FORMAT_STILLS | (may_be_film ? FORMAT_FILMS : 0), &options, error);
}
