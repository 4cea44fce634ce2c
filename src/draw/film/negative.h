/* A frame in the form that its codec takes. ffmpeg could make that too, but on one thread. */
#ifndef CAROM_DRAW_FILM_NEGATIVE_H
#define CAROM_DRAW_FILM_NEGATIVE_H

#include "draw/canvas.h"
#include "draw/film/encoder.h"

/* For video, the planes of yuv420p in BT.709. For a GIF, pal8 in rows of gif_stride pixels. */
typedef struct Negative {
    const Encoding *encoding;
    unsigned char *bytes;
    size_t length;
    uint32_t *nearest; /* for a GIF: recent colours, each with its number in the top byte */
} Negative;

/* The sides of a video must be even. */
void negative_init(Negative *negative, const Encoding *encoding);
void negative_clear(Negative *negative);

/* From an image of the encoding's size. It depends on no earlier one. */
void negative_take(Negative *negative, const Canvas *canvas);

#endif
