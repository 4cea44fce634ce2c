/* Rods and springs. */
#include "draw/painter.h"

/* In pens. */
static const double PIVOT = 4.5, ROD = 3;

static double end_radius(const Painter *painter, size_t point) {
    return point < painter->scene->bodies.count ? painter_radius(painter, point) : 0;
}

/* The coils keep their number and their width, which go with the length at the start. */
static void trace_spring(const Painter *painter, const Link *link, Vec a, Vec b) {
    const Pose *start = painter->scene->start.poses;
    cairo_t *cr = painter->canvas->cr;
    double first = end_radius(painter, link->ends[0]);
    double second = end_radius(painter, link->ends[1]);
    double rest = vec_distance(start[link->ends[0]].position, start[link->ends[1]].position) *
                  painter->camera.scale;
    double width = fmin(fmax(rest / 8, 2 * painter->pen), 11 * painter->pen);
    int turns = (int)fmin(fmax((rest - first - second) / width / 1.2, 4), 24);
    double length = hypot(b.at[0] - a.at[0], b.at[1] - a.at[1]);
    double free_length = fmax(length - first - second, 0);
    cairo_save(cr);
    cairo_translate(cr, a.at[0], a.at[1]);
    cairo_rotate(cr, atan2(b.at[1] - a.at[1], b.at[0] - a.at[0]));
    cairo_line_to(cr, first + 0.1 * free_length, 0);
    for (int i = 0; i < turns; i++)
        cairo_line_to(cr, first + (0.1 + 0.8 * (i + 0.5) / turns) * free_length,
                      i % 2 ? width : -width);
    cairo_line_to(cr, first + 0.9 * free_length, 0);
    cairo_restore(cr);
}

void paint_link(const Painter *painter, const Link *link, const Frame *frame) {
    cairo_t *cr = painter->canvas->cr;
    Vec ends[2];
    for (int side = 0; side < 2; side++)
        ends[side] = camera_project(&painter->camera, frame->poses[link->ends[side]].position);
    cairo_move_to(cr, ends[0].at[0], ends[0].at[1]);
    if (link->spring)
        trace_spring(painter, link, ends[0], ends[1]);
    cairo_line_to(cr, ends[1].at[0], ends[1].at[1]);
    paint_stroke(painter, (Stroke){painter->theme->muted, 1, link->spring ? ROD / 2 : ROD});
    canvas_colour(painter->canvas, painter->theme->ink, 1);
    for (int side = 0; side < 2 && !link->spring; side++)
        if (link->ends[side] >= painter->scene->bodies.count)
            trace_disc(cr, ends[side], PIVOT * painter->pen);
    cairo_fill(cr);
}
