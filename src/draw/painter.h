/* Drawing a scene, layer by layer, in one panel of a canvas. Only for files in `cairo_sources`. */
#ifndef CAROM_DRAW_PAINTER_H
#define CAROM_DRAW_PAINTER_H

#include "draw/camera.h"
#include "draw/canvas.h"

typedef struct Painter {
    Canvas *canvas;
    const Scene *scene;
    const Theme *theme;
    Camera camera;
    Panel panel;
    Box view;   /* the part of space that is drawn */
    double pen; /* lines and text grow with it; 1 suits a picture that is 1280 pixels wide */
} Painter;

/* Fits a box, usually the scene's bounds, into a panel. Walls are drawn up to WALL_BAND pens
 * outside it. Of the options it takes the theme and the camera. The canvas may be set later. */
Painter painter_new(Canvas *canvas, const Scene *scene, const carom_render_options *options,
                    const Box *box, Panel panel, double pen);

enum { WALL_BAND = 12 };
#define WALL_WIDTH 2.5

/* The floor, the walls and the pockets, as far as they are behind the bodies. */
void paint_ground(const Painter *painter, double time);
/* The last part of that: all shapes but faces, and pegs in space, which go with the bodies. */
void paint_shapes(const Painter *painter, double wall_time);

static inline bool is_peg_in_space(const Scene *scene, const Shape *shape) {
    return scene->dimension == MAX_DIMENSION && shape->kind == SHAPE_ROUND && shape->solid;
}

/* Saves Cairo's state, for cairo_restore, and clips to the joined sides of a periodic plane. */
void painter_enter_box(const Painter *painter);

/* In 3D: the edges of the walls in front. */
void paint_front(const Painter *painter, double time);

typedef struct Stroke {
    Colour colour;
    double alpha;
    double width; /* in pens */
} Stroke;

/* Strokes the canvas's current path. */
void paint_stroke(const Painter *painter, Stroke stroke);

/* Adds a line through points of space to the current path, each moved by `shift`. */
void painter_trace(const Painter *painter, const Points *points, Vec shift);

/* The same for a circle, in the plane of two perpendicular radii. */
void painter_trace_circle(const Painter *painter, Vec centre, Vec first, Vec second);

/* The same for a circle round a pixel. */
void trace_disc(cairo_t *cr, Vec pixel, double radius);

/* A body's colour, or a darker one if that is too pale for a line. */
Colour painter_line_colour(const Painter *painter, size_t body);

/* The part of a path between two times. */
void paint_path(const Painter *painter, const Path *path, double from, double to, Stroke stroke);
/* The same, fading away towards `from`. */
void paint_trail(const Painter *painter, const Path *path, double from, double to, Stroke stroke);

/* The radius in pixels with which a body is drawn. */
double painter_radius(const Painter *painter, size_t body);

/* The bodies, rods and springs, from the back to the front. */
void paint_bodies(const Painter *painter, const Frame *frame);
void paint_link(const Painter *painter, const Link *link, const Frame *frame);
/* The outline of a body, `gap` pens outside it. */
void paint_ring(const Painter *painter, size_t body, Vec position, double gap, Stroke stroke);

/* Each arrow starts at its body's edge, and is as long as the way that it goes in `time`. */
void paint_arrows(const Painter *painter, const Frame *frame, double time);
void paint_labels(const Painter *painter, const Frame *frame);

/* A bar of a round length, with its left end at this pixel. In 3D the axes stand beside it. */
void paint_scale(const Painter *painter, double x, double y);

/* Appends a quantity whose SI unit is `unit`, in the scene's units if it has any. Its decimals are
 * those that give `largest` four digits. */
void scene_write_quantity(Text *out, const Scene *scene, double value, double largest,
                          const char *unit);

#endif
