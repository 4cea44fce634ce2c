/* A run as a GIF, an MP4 or a WebM. */
#ifndef CAROM_DRAW_FILM_FILM_H
#define CAROM_DRAW_FILM_FILM_H

#include "draw/format.h"
#include "draw/picture.h"

/* Whether there is an ffmpeg to encode it: for failing before the run, and not after it. */
bool film_check(const char *path, carom_error *error);

/* Writes the file whole or not at all. It fails if the pace stops it. */
bool film_write(const Scene *scene, const char *path, Format format,
                const carom_render_options *options, Pace pace, carom_error *error);
bool film_shoot(const Picture *picture, const char *path, Format format, Pace pace,
                carom_error *error);

/* Replaces 0 by the format's usual frames a second, and refuses more than it can have. */
bool film_choose_rate(int *fps, Format format, carom_error *error);

#endif
