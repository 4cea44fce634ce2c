/* Balls, bobs, rods and springs. */
#include "draw/painter.h"

/* In pens. */
static const double PARTICLE = 4.5, SMALLEST = 1.2, PIVOT = 4.5, ROD = 3;

/* A body or a link, in the order of painting. */
typedef struct Item {
    double depth;
    size_t index; /* the links come first, so that in a plane they lie under the bodies */
} Item;

double painter_radius(const Painter *painter, size_t body) {
    double radius = painter->scene->bodies.items[body].radius * painter->camera.scale;
    return radius > 0 ? fmax(radius, SMALLEST * painter->pen) : PARTICLE * painter->pen;
}

static void trace_disc(cairo_t *cr, Vec pixel, double radius) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, pixel.at[0], pixel.at[1], radius, 0, 2 * M_PI);
    cairo_close_path(cr);
}

void paint_ring(const Painter *painter, size_t body, Vec position, double gap, Stroke stroke) {
    trace_disc(painter->canvas->cr, camera_project(&painter->camera, position),
               painter_radius(painter, body) + gap * painter->pen);
    paint_stroke(painter, stroke);
}

static void add_stop(cairo_pattern_t *pattern, double offset, Colour colour) {
    cairo_pattern_add_color_stop_rgb(pattern, offset, colour_channel(colour, 0),
                                     colour_channel(colour, 1), colour_channel(colour, 2));
}

static void shade_sphere(cairo_t *cr, Vec pixel, double r, Colour colour) {
    double x = pixel.at[0];
    double y = pixel.at[1];
    cairo_pattern_t *light = cairo_pattern_create_radial(x - 0.35 * r, y - 0.4 * r, 0, x - 0.1 * r,
                                                         y - 0.1 * r, 1.15 * r);
    add_stop(light, 0, colour_mix(colour, COLOUR_WHITE, 0.7));
    add_stop(light, 0.45, colour);
    add_stop(light, 1, colour_mix(colour, COLOUR_BLACK, 0.45));
    cairo_set_source(cr, light);
    cairo_pattern_destroy(light);
}

/* The rim is inside the radius, so balls that touch are drawn touching. */
static void paint_body(const Painter *painter, size_t index, const Pose *pose) {
    cairo_t *cr = painter->canvas->cr;
    Colour colour = painter->scene->bodies.items[index].colour;
    Vec pixel = camera_project(&painter->camera, pose->position);
    double radius = painter_radius(painter, index);
    double rim = fmin(1.4 * painter->pen, radius / 5);
    trace_disc(cr, pixel, radius - rim / 2);
    if (painter->scene->dimension == MAX_DIMENSION)
        shade_sphere(cr, pixel, radius, colour);
    else
        canvas_colour(painter->canvas, colour, 1);
    cairo_fill_preserve(cr);
    paint_stroke(painter, (Stroke){colour_mix(colour, COLOUR_BLACK, 0.5), 1, rim / painter->pen});
}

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

static void paint_link(const Painter *painter, const Link *link, const Frame *frame) {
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

/* Straight down on the bottom of the view, unless walls that slope are in the way. */
static void paint_shadows(const Painter *painter, const Frame *frame) {
    const Scene *scene = painter->scene;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        double rise = scene->shapes.items[i].normal.at[scene->up];
        if (rise > 1e-9 && rise < 1 - 1e-9)
            return;
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Vec foot = frame->poses[i].position;
        Vec radii[2] = {VEC_ZERO, VEC_ZERO};
        foot.at[scene->up] = scene->bounds.low[scene->up];
        for (int k = 0; k < 2; k++)
            radii[k].at[(scene->up + 1 + k) % MAX_DIMENSION] =
                painter_radius(painter, i) / painter->camera.scale;
        if (!frame->poses[i].gone)
            painter_trace_circle(painter, foot, radii[0], radii[1]);
    }
    canvas_colour(painter->canvas, COLOUR_BLACK, 0.11);
    cairo_fill(painter->canvas->cr);
}

static int by_depth(const void *first, const void *second) {
    const Item *a = first;
    const Item *b = second;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static double depth_of(const Painter *painter, const Pose *pose) {
    return camera_project(&painter->camera, pose->position).at[2];
}

void paint_bodies(const Painter *painter, const Frame *frame) {
    const Scene *scene = painter->scene;
    size_t links = scene->links.count;
    Item *items = memory_new(links + scene->bodies.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < links; i++) {
        const Pose *a = &frame->poses[scene->links.items[i].ends[0]];
        const Pose *b = &frame->poses[scene->links.items[i].ends[1]];
        if (!a->gone && !b->gone)
            items[count++] = (Item){fmin(depth_of(painter, a), depth_of(painter, b)), i};
    }
    for (size_t i = 0; i < scene->bodies.count; i++)
        if (!frame->poses[i].gone)
            items[count++] = (Item){depth_of(painter, &frame->poses[i]), links + i};
    if (scene->dimension == MAX_DIMENSION) {
        qsort(items, count, sizeof *items, by_depth);
        paint_shadows(painter, frame);
    }
    for (size_t i = 0; i < count; i++) {
        size_t index = items[i].index;
        if (index < links)
            paint_link(painter, &scene->links.items[index], frame);
        else
            paint_body(painter, index - links, &frame->poses[index - links]);
    }
    free(items);
}
