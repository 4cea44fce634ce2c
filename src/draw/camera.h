/* From space to pixels. The projection is parallel, so lengths can be read off a picture. */
#ifndef CAROM_DRAW_CAMERA_H
#define CAROM_DRAW_CAMERA_H

#include "draw/scene.h"

/* A part of a picture, in pixels. */
typedef struct Panel {
    double x, y, width, height;
} Panel;

typedef struct Camera {
    Vec right, up, toward; /* of length 1; the last points at the viewer */
    Vec middle;            /* the point that is drawn at (x, y) */
    double x, y;
    double scale; /* pixels to a unit of length */
} Camera;

/* A camera that only has its directions. The angles, in degrees, count for nothing in 2D. */
Camera camera_new(const Scene *scene, double azimuth, double elevation);

/* The width and the height that a box takes up, in units of length. */
Vec camera_extent(const Camera *camera, const Box *box);

/* Makes the box as large as will fit in the middle of the panel. */
void camera_fit(Camera *camera, const Box *box, Panel panel);

/* The pixel's x and y, and then a depth in pixels that grows towards the viewer. */
Vec camera_project(const Camera *camera, Vec point);

#endif
