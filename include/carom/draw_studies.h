/* Pictures of studies. Each writes the kind of file that the path's ending names, whole or not at
 * all. Of the options, which may be NULL, each takes the size, the theme, the camera and the
 * progress callback. `units` are those to show, or NULL for SI. */
#ifndef CAROM_DRAW_STUDIES_H
#define CAROM_DRAW_STUDIES_H

#include <carom/draw.h>
#include <carom/sample.h>
#include <carom/verify.h>

CAROM_BEGIN

/* The most outcomes on a sheet, and the most runs in a fan. */
#define CAROM_MAX_SHEET 100
#define CAROM_MAX_FAN 300

/* A still of the `count` likeliest outcomes, side by side, with their probabilities. */
CAROM_API bool carom_render_outcomes(carom_exploration *exploration, size_t count,
                                     const carom_units *units, const char *path,
                                     const carom_render_options *options, carom_error *error);

/* A still of the paths of a finished sampling's first runs, which are made again. Where they are
 * long, it has fewer than CAROM_MAX_FAN. */
CAROM_API bool carom_render_fan(carom_sampling *sampling, const carom_units *units,
                                const char *path, const carom_render_options *options,
                                carom_error *error);

/* The trace of a verification that was made of this document with `keep_samples`, as ghosts over
 * the exact run, with its faults marked. A film has all of it. A still ends where the two are first
 * seen to have parted. */
CAROM_API bool carom_render_ghosts(const carom_document *document,
                                   const carom_verification *verification, const char *path,
                                   const carom_render_options *options, carom_error *error);

/* Whether a still, or a film if one `may_be_film`, could be written to this file. A study or a
 * plot of errors can then fail before its long work, and not after it. */
CAROM_API bool carom_picture_check(const char *path, bool may_be_film, carom_error *error);

CAROM_END

#endif
