/* Reading a picture back. */
#ifndef CAROM_TESTS_DRAW_IMAGE_H
#define CAROM_TESTS_DRAW_IMAGE_H

#include "folder.h"

#include "draw/bounds.h"

#include <cairo.h>

typedef struct Image {
    cairo_surface_t *surface;
    int width, height;
} Image;

Image image_read(const char *png);
void image_free(Image *image);

#define IMAGE(name, png) SCOPED(image_free) Image name = image_read(png)

Colour image_at(const Image *image, double x, double y);

/* The box round the pixels that, with their four neighbours, are within `slack` of a colour in each
 * channel. It is widened by the one pixel that this loses. */
Box image_find(const Image *image, Colour colour, int slack);

/* The point of a world at the middle of a patch, given the box of its floor, which goes from the
 * origin to (width, ...). */
Vec image_locate(const Box *patch, const Box *floor, double width);

#endif
