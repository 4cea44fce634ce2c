/* Balls and bobs, and the order of all that has a depth. */
#include "draw/painter.h"

#include "draw/bounds.h"
#include "draw/period.h"

/* Radii, in pens. A ball is never smaller than the second, or in a crowd than the third. */
static const double PARTICLE = 4.5, SMALLEST = 2.5, SMALLEST_IN_A_CROWD = 1;

enum { CROWD = 100 };

typedef enum ItemKind { ITEM_LINK, ITEM_PEG, ITEM_BODY } ItemKind;

/* One thing to paint. At one depth they go by kind, so that rods lie under their bobs. */
typedef struct Item {
    ItemKind kind;
    size_t index;
    Vec pixel; /* with its depth */
} Item;

typedef LIST(Item) Items;

double painter_radius(const Painter *painter, size_t body) {
    double radius = painter->scene->bodies.items[body].radius * painter->camera.scale;
    double least = painter->scene->bodies.count < CROWD ? SMALLEST : SMALLEST_IN_A_CROWD;
    return radius > 0 ? fmax(radius, least * painter->pen) : PARTICLE * painter->pen;
}

void trace_disc(cairo_t *cr, Vec pixel, double radius) {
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
static void paint_ball(const Painter *painter, Vec pixel, double radius, Colour colour) {
    cairo_t *cr = painter->canvas->cr;
    double rim = fmin(1.4 * painter->pen, radius / 5);
    trace_disc(cr, pixel, radius - rim / 2);
    if (painter->scene->dimension == MAX_DIMENSION)
        shade_sphere(cr, pixel, radius, colour);
    else
        canvas_colour(painter->canvas, colour, 1);
    cairo_fill_preserve(cr);
    paint_stroke(painter, (Stroke){colour_mix(colour, COLOUR_BLACK, 0.5), 1, rim / painter->pen});
}

/* A spot that turns with the ball. A sphere has a second one opposite, so that one always shows. */
static void paint_spot(const Painter *painter, const Body *body, Vec pixel, double radius,
                       double time) {
    const Camera *camera = &painter->camera;
    Vec mark = body_mark(body, time);
    double facing = vec_dot(mark, camera->toward);
    double reach = (painter->scene->dimension == 2 ? 0.68 : 0.8) * (facing < 0 ? -radius : radius);
    Vec offset = {{vec_dot(mark, camera->right), -vec_dot(mark, camera->up), 0}};
    trace_disc(painter->canvas->cr, vec_addmul(pixel, reach, offset), 0.16 * radius);
    canvas_colour(painter->canvas, colour_for_text_on(body->colour), 0.85);
    cairo_fill(painter->canvas->cr);
}

/* Straight down on the bottom of the view, unless walls that slope are in the way. */
static void paint_shadows(const Painter *painter, const Frame *frame) {
    const Scene *scene = painter->scene;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        double rise = scene->shapes.items[i].normal.at[scene->up];
        if ((rise > 1e-9 && rise < 1 - 1e-9) || scene->shapes.items[i].hollow)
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
    if (a->pixel.at[2] != b->pixel.at[2])
        return a->pixel.at[2] < b->pixel.at[2] ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* A link is as deep as its farther end. */
static void list_links(Items *items, const Painter *painter, const Frame *frame) {
    for (size_t i = 0; i < painter->scene->links.count; i++) {
        const size_t *ends = painter->scene->links.items[i].ends;
        Vec a = camera_project(&painter->camera, frame->poses[ends[0]].position);
        Vec b = camera_project(&painter->camera, frame->poses[ends[1]].position);
        if (!frame->poses[ends[0]].gone && !frame->poses[ends[1]].gone)
            LIST_PUSH(*items, (Item){ITEM_LINK, i, a.at[2] < b.at[2] ? a : b});
    }
}

static void list_pegs(Items *items, const Painter *painter, double time) {
    const Scene *scene = painter->scene;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        Vec centre = period_wrap(scene, vec_addmul(shape->centre, time, shape->velocity));
        if (is_peg_in_space(scene, shape))
            LIST_PUSH(*items, (Item){ITEM_PEG, i, camera_project(&painter->camera, centre)});
    }
}

/* In a periodic plane, a ball that crosses a side shows at the opposite one too. */
static void list_bodies(Items *items, const Painter *painter, const Frame *frame) {
    const Scene *scene = painter->scene;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Vec centre = period_wrap(scene, frame->poses[i].position);
        Vec shifts[MOST_IMAGES];
        Box box = box_empty();
        box_include(&box, centre, scene->dimension == 2 ? scene->bodies.items[i].radius : 0);
        for (size_t j = frame->poses[i].gone ? 0 : period_shifts(shifts, scene, &box); j-- > 0;)
            LIST_PUSH(*items,
                      (Item){ITEM_BODY, i,
                             camera_project(&painter->camera, vec_addmul(centre, 1, shifts[j]))});
    }
}

static void paint_item(const Painter *painter, const Item *item, const Frame *frame) {
    const Scene *scene = painter->scene;
    if (item->kind == ITEM_LINK) {
        paint_link(painter, &scene->links.items[item->index], frame);
    } else if (item->kind == ITEM_PEG) {
        paint_ball(painter, item->pixel,
                   scene->shapes.items[item->index].radius * painter->camera.scale,
                   painter->theme->faint);
    } else {
        const Body *body = &scene->bodies.items[item->index];
        double radius = painter_radius(painter, item->index);
        paint_ball(painter, item->pixel, radius, body->colour);
        if (body->twirls.count > 0 && body->radius > 0 && frame->time <= scene->recorded_until)
            paint_spot(painter, body, item->pixel, radius, frame->time);
    }
}

void paint_bodies(const Painter *painter, const Frame *frame) {
    Items items = {0};
    list_links(&items, painter, frame);
    list_pegs(&items, painter, scene_wall_time(painter->scene, frame->time));
    list_bodies(&items, painter, frame);
    if (painter->scene->dimension == MAX_DIMENSION && items.count > 0) {
        qsort(items.items, items.count, sizeof(Item), by_depth);
        paint_shadows(painter, frame);
    }
    painter_enter_box(painter);
    for (size_t i = 0; i < items.count; i++)
        paint_item(painter, &items.items[i], frame);
    cairo_restore(painter->canvas->cr);
    free(items.items);
}
