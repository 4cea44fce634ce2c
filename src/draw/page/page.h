/* A run as one HTML file. */
#ifndef CAROM_DRAW_PAGE_PAGE_H
#define CAROM_DRAW_PAGE_PAGE_H

#include "draw/scene.h"

/* Writes the file whole or not at all. It fails if the pace stops it. A run with more events than a
 * page holds ends there, and the scene's ending then says so. */
bool page_write(Scene *scene, const char *path, const carom_render_options *options, Pace pace,
                carom_error *error);

#endif
