/* A Cairo surface that becomes a PNG, SVG or PDF file. Only for files in `cairo_sources`. Lengths
 * are in pixels, from the top left corner. One thread uses a canvas at a time. */
#ifndef CAROM_DRAW_CANVAS_H
#define CAROM_DRAW_CANVAS_H

#include "base/text.h"
#include "draw/format.h"
#include "draw/palette.h"

#include <cairo.h>

typedef struct Canvas {
    cairo_t *cr; /* with round caps and joins */
    Format format;
    int width, height;
    Text bytes; /* of the file so far */
    Text words; /* an SVG's text elements */
} Canvas;

/* Any format but SVG and PDF gives an image in CAIRO_FORMAT_RGB24. It is filled with `paper`. */
Canvas *canvas_new(Format format, int width, int height, Colour paper);
void canvas_free(Canvas *canvas);

/* Writes the file, whole or not at all. Nothing can be drawn afterwards. */
bool canvas_save(Canvas *canvas, const char *path, carom_error *error);

void canvas_colour(Canvas *canvas, Colour colour, double alpha);

typedef enum Align { ALIGN_START, ALIGN_MIDDLE, ALIGN_END } Align;

typedef struct Type {
    double size;
    Colour colour;
    Align across; /* the text's left end, middle or right end is at x */
    Align down;   /* the top, the middle or the foot of its capitals is at y */
    bool bold;
    double angle;  /* in radians, clockwise about (x, y) */
    double widest; /* if positive, longer text is cut short, with an ellipsis */
} Type;

/* One line of any bytes at all. In an SVG it stays text, which lies over all shapes and is not
 * clipped. It clears the current path. */
void canvas_text(Canvas *canvas, double x, double y, const char *text, const Type *type);
double canvas_text_width(Canvas *canvas, const char *text, const Type *type);

#endif
