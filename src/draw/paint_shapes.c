/* Walls that are finite, curves and pockets. */
#include "draw/painter.h"

#include "draw/bounds.h"
#include "draw/period.h"

static void trace_shape(const Painter *painter, const Shape *shape, Vec shift) {
    cairo_t *cr = painter->canvas->cr;
    if (shape->kind == SHAPE_CHAIN || shape->kind == SHAPE_CURVE) {
        painter_trace(painter, &shape->points, shift);
    } else {
        Vec centre = camera_project(&painter->camera, vec_addmul(shape->centre, 1, shift));
        cairo_new_sub_path(cr);
        cairo_arc_negative(cr, centre.at[0], centre.at[1],
                           fmax(shape->radius * painter->camera.scale, painter->pen), -shape->from,
                           -shape->to);
    }
    if (shape->closed)
        cairo_close_path(cr);
}

/* As with an infinite wall, the line lies on the side where no ball is. */
static void paint_container(const Painter *painter) {
    cairo_t *cr = painter->canvas->cr;
    const Theme *theme = painter->theme;
    const Stroke strokes[] = {{theme->faint, 1, 2 * WALL_BAND}, {theme->ink, 1, 2 * WALL_WIDTH}};
    for (size_t i = painter->scene->dimension == 2 ? 0 : 1; i < COUNT_OF(strokes); i++) {
        canvas_colour(painter->canvas, strokes[i].colour, 1);
        cairo_set_line_width(cr, strokes[i].width * painter->pen);
        cairo_stroke_preserve(cr);
    }
    canvas_colour(painter->canvas, theme->floor, 1);
    cairo_fill(cr);
}

static void paint_obstacle(const Painter *painter) {
    cairo_t *cr = painter->canvas->cr;
    cairo_save(cr);
    canvas_colour(painter->canvas, colour_mix(painter->theme->faint, painter->theme->muted, 0.2),
                  1);
    cairo_fill_preserve(cr);
    cairo_clip_preserve(cr);
    paint_stroke(painter, (Stroke){painter->theme->ink, 1, 1.5 * WALL_WIDTH});
    cairo_restore(cr);
}

static void paint_shape(const Painter *painter, const Shape *shape, Vec shift) {
    const Theme *theme = painter->theme;
    trace_shape(painter, shape, shift);
    if (shape->kind == SHAPE_POCKET) {
        canvas_colour(painter->canvas, colour_mix(COLOUR_BLACK, theme->floor, 0.25), 1);
        cairo_fill_preserve(painter->canvas->cr);
        paint_stroke(painter, (Stroke){theme->muted, 1, 1});
    } else if (shape->kind == SHAPE_CURVE) {
        paint_stroke(painter, (Stroke){theme->muted, 0.8, 1.5});
    } else if (shape->hollow) {
        paint_container(painter);
    } else if (shape->solid) {
        paint_obstacle(painter);
    } else {
        paint_stroke(painter, (Stroke){theme->ink, 1, WALL_WIDTH});
    }
}

/* Containers lie under pockets, and those under the other walls. */
static int layer_of(const Shape *shape) {
    return shape->hollow ? 0 : (shape->kind == SHAPE_POCKET ? 1 : 2);
}

void paint_shapes(const Painter *painter, double wall_time) {
    const Scene *scene = painter->scene;
    painter_enter_box(painter);
    for (int layer = 0; layer < 3; layer++) {
        for (size_t i = 0; i < scene->shapes.count; i++) {
            const Shape *shape = &scene->shapes.items[i];
            if (shape->kind == SHAPE_FACE || layer_of(shape) != layer ||
                is_peg_in_space(scene, shape))
                continue;
            Vec shifts[MOST_IMAGES];
            for (size_t j = shape_shifts(shifts, scene, shape, wall_time); j-- > 0;)
                paint_shape(painter, shape, shifts[j]);
        }
    }
    cairo_restore(painter->canvas->cr);
}
