/* A whole picture of one frame: a still, or a frame of a film. */
#ifndef CAROM_DRAW_PICTURE_H
#define CAROM_DRAW_PICTURE_H

#include "draw/painter.h"

/* What all the frames share. Any number of threads may paint from one. */
typedef struct Picture {
    carom_render_options options; /* with the width and the height settled */
    Painter painter;              /* with no canvas */
    bool still;
    bool whole_trails; /* they go back to the start */
    double path_alpha;
    double trail_time; /* their strong part lasts this long */
    double arrow_time;
    /* Or NULL. It paints over each frame, from `overlaid`, which it must not change. */
    void (*overlay)(const struct Picture *picture, Canvas *canvas, const Frame *frame);
    const void *overlaid;
} Picture;

Picture picture_new(const Scene *scene, const carom_render_options *options, Format format);

/* Paints all of the canvas. `hit` is a collision to point out, or NULL. */
void picture_paint(const Picture *picture, Canvas *canvas, const Frame *frame, const Hit *hit);

/* Writes the end of the run as a PNG, an SVG or a PDF. */
bool still_write(const Scene *scene, const char *path, Format format,
                 const carom_render_options *options, carom_error *error);
bool picture_save(const Picture *picture, const char *path, Format format, carom_error *error);

#endif
