/* A run as one HTML file. */
#ifndef CAROM_DRAW_PAGE_PAGE_H
#define CAROM_DRAW_PAGE_PAGE_H

#include "draw/scene.h"

/* Writes the file whole or not at all. It fails if the pace stops it. */
bool page_write(const Scene *scene, const char *path, const carom_render_options *options,
                Pace pace, carom_error *error);

#endif
