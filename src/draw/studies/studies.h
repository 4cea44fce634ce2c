/* What the pictures of studies share. Only for files in `cairo_sources`. */
#ifndef CAROM_DRAW_STUDIES_STUDIES_H
#define CAROM_DRAW_STUDIES_STUDIES_H

#include <carom/draw_studies.h>

#include "draw/picture.h"

/* A file to draw, with options that have been checked. */
typedef struct Commission {
    const char *path;
    Format format;
    carom_render_options options;
    const carom_units *units;
    carom_error *error;
} Commission;

bool sheet_write(const Commission *commission, carom_exploration *exploration, size_t count);
bool fan_write(const Commission *commission, carom_sampling *sampling);
bool ghosts_write(const Commission *commission, const carom_document *document,
                  const carom_verification *verification);

/* focus.c */

/* The scene of number `index` of `count` runs. NULL, with the error set, if it is interrupted. */
Scene *commission_scene(const Commission *commission, carom_subject subject, size_t index,
                        size_t count);

/* Widens a box to hold the balls from the first collision on. Runs differ little
 * before that, and a long approach would leave no room for what follows. */
void focus_on_collisions(Box *box, const Scene *scene);

/* That box with a margin; or with all of `bounds`, if it is much of them. */
Box focus_settle(Box box, const Box *bounds, int dimension);

#endif
