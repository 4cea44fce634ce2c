/* The part of space that a scene shows, and its infinite walls within a box. */
#ifndef CAROM_DRAW_BOUNDS_H
#define CAROM_DRAW_BOUNDS_H

#include "draw/scene.h"

static inline Box box_empty(void) {
    return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

/* Widens a box to hold a ball. */
void box_include(Box *box, Vec centre, double radius);

/* The length of its longest side. */
double box_size(const Box *box);

/* Bit k of the number, from 0 to 7, chooses the high end of axis k. */
Vec box_corner(const Box *box, int number);

/* Widens the bounds to hold the paths and the shapes, and sets the floor and the faces' points. */
void scene_settle_bounds(Scene *scene);

/* These replace `out` with the floor, or the points of a face, for any box and time. */
void scene_cut_floor(Points *out, const Scene *scene, const Box *box, double time);
void scene_cut_face(Points *out, const Scene *scene, const Shape *face, const Box *box,
                    double time);

/* By how much each image of a finite shape has moved at a time; there is one unless the box is
 * periodic. `shifts` has room for MOST_IMAGES. Returns how many there are. */
size_t shape_shifts(Vec *shifts, const Scene *scene, const Shape *shape, double time);

#endif
