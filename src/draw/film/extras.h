/* What ffmpeg is given beside the frames, in the forms that encoder.h describes. */
#ifndef CAROM_DRAW_FILM_EXTRAS_H
#define CAROM_DRAW_FILM_EXTRAS_H

#include "draw/film/encoder.h"
#include "draw/film/timetable.h"
#include "draw/picture.h"

#include <stdio.h>

/* A click for each hit. */
void sound_write(FILE *file, const Scene *scene, const Timetable *table);

/* Colours chosen from the frames themselves would need all of those in memory at once. */
void swatches_choose(Encoding *encoding, const Picture *picture);

/* The same for lines of these colours on the theme's paper. */
void swatches_choose_for_lines(Encoding *encoding, const Theme *theme, const Colour *colours,
                               size_t count);

#endif
