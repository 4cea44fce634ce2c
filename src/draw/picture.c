#include "draw/picture.h"

#include "draw/bounds.h"

#include <inttypes.h>

/* More bodies than this have no trails, which would only be a haze. */
enum { MOST_TRAILS = 300 };

/* A close-up shows this many radii round each ball, and magnifies no more than this. */
enum { CLOSE_UP = 4, MOST_CLOSE_UP = 200 };

/* Where a ball began, if it has left there. */
static void paint_start(const Painter *painter, size_t body, const Frame *frame) {
    const Pose *start = &painter->scene->start.poses[body];
    double moved = vec_distance(start->position, frame->poses[body].position);
    double dashes[] = {3 * painter->pen, 4 * painter->pen};
    if (moved * painter->camera.scale < painter_radius(painter, body) / 2)
        return;
    cairo_set_dash(painter->canvas->cr, dashes, 2, 0);
    paint_ring(painter, body, start->position, -0.6,
               (Stroke){painter_line_colour(painter, body), 0.8, 1.2});
    cairo_set_dash(painter->canvas->cr, NULL, 0, 0);
}

static void paint_pasts(const Picture *picture, const Painter *painter, const Frame *frame) {
    const Scene *scene = painter->scene;
    bool recorded = fabs(frame->time) <= fabs(scene->recorded_until);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        Colour colour = painter_line_colour(painter, i);
        bool trailed =
            picture->options.trails && body->trailed && scene->bodies.count <= MOST_TRAILS;
        bool whole = picture->options.paths || (trailed && picture->whole_trails);
        if (whole)
            paint_path(painter, &body->path, 0, frame->time,
                       (Stroke){colour, picture->path_alpha, 1.4});
        if (whole && picture->still && scene->subject.world)
            paint_start(painter, i, frame);
        if (trailed && recorded)
            paint_trail(painter, &body->path, frame->time - picture->trail_time, frame->time,
                        (Stroke){colour, 0.85, 2.6});
    }
}

/* The hits of its impact that come before it, and those after. */
static void count_fellows(size_t *before, size_t *after, const Scene *scene, const Hit *hit) {
    size_t index = (size_t)(hit - scene->hits.items);
    for (*before = 0; *before < index && (hit - *before - 1)->impact == hit->impact;)
        ++*before;
    for (*after = 0;
         index + *after + 1 < scene->hits.count && hit[*after + 1].impact == hit->impact;)
        ++*after;
}

static void paint_dot(const Painter *painter, Vec point, double radius, Colour colour) {
    Vec pixel = camera_project(&painter->camera, point);
    cairo_arc(painter->canvas->cr, pixel.at[0], pixel.at[1], radius * painter->pen, 0, 2 * M_PI);
    canvas_colour(painter->canvas, colour, 1);
    cairo_fill_preserve(painter->canvas->cr);
    paint_stroke(painter, (Stroke){painter->theme->paper, 1, 1});
}

static void paint_hit(const Painter *painter, const Frame *frame, const Hit *hit) {
    size_t before = 0;
    size_t after = 0;
    count_fellows(&before, &after, painter->scene, hit);
    for (int side = 0; side < 2 && hit->between[side] < painter->scene->bodies.count; side++) {
        Vec position = frame->poses[hit->between[side]].position;
        paint_ring(painter, hit->between[side], position, 2, (Stroke){painter->theme->paper, 1, 6});
        paint_ring(painter, hit->between[side], position, 2, (Stroke){painter->theme->ink, 1, 3});
    }
    for (; before > 0; before--)
        paint_dot(painter, (hit - before)->point, 3, painter->theme->ink);
    paint_dot(painter, hit->point, 5.5, painter->theme->alarm);
}

static const char *name_of(const Scene *scene, size_t object) {
    if (object < scene->bodies.count)
        return scene->bodies.items[object].name;
    return scene->subject.world ? carom_world_id(scene->subject.world, object) : "a barrier";
}

static void describe_hit(Text *out, const Scene *scene, const Hit *hit) {
    size_t before = 0;
    size_t after = 0;
    count_fellows(&before, &after, scene, hit);
    text_printf(out, "collision %" PRId64, hit->number);
    if (before + after > 0)
        text_printf(out, " (%zu of %zu in this impact)", before + 1, before + 1 + after);
    text_printf(out, ": %s and %s", name_of(scene, hit->between[0]),
                name_of(scene, hit->between[1]));
}

static void describe_frame(Text *out, const Scene *scene, const Frame *frame) {
    carom_status status = scene->ending.status;
    if (frame->time == scene->end.time && status != CAROM_DONE && status != CAROM_QUIET)
        text_printf(out, "stopped: %s · ", carom_status_name(status));
    if (scene->subject.world || scene->end.collisions > 0)
        text_printf(out, "%" PRId64 " collision%s · ", frame->collisions,
                    frame->collisions == 1 ? "" : "s");
    if (frame->pocketed > 0)
        text_printf(out, "%zu pocketed · ", frame->pocketed);
    text_add(out, scene->proved ? "proved" : "unproved floats");
}

static void paint_caption(const Painter *painter, const Frame *frame, const Hit *hit) {
    const Scene *scene = painter->scene;
    const Panel *panel = &painter->panel;
    double pen = painter->pen;
    double right = panel->x + panel->width;
    double foot = painter->canvas->height - 18 * pen;
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "t = ");
    scene_write_quantity(&text, scene, frame->time, scene->end.time, "s");
    Type type = {18 * pen, painter->theme->ink, ALIGN_END, .down = ALIGN_END};
    canvas_text(painter->canvas, right, 38 * pen, text_string(&text), &type);
    double taken = fmax(canvas_text_width(painter->canvas, text_string(&text), &type), 100 * pen);
    canvas_text(painter->canvas, panel->x, 38 * pen, scene->title,
                &(Type){20 * pen, type.colour, .down = ALIGN_END, .bold = true,
                        .widest = panel->width - taken - 16 * pen});
    text_clear(&text);
    if (hit)
        describe_hit(&text, scene, hit);
    else
        describe_frame(&text, scene, frame);
    canvas_text(painter->canvas, right, foot, text_string(&text),
                &(Type){15 * pen, hit ? type.colour : painter->theme->muted, ALIGN_END, ALIGN_END,
                        .widest = 0.8 * panel->width - 70 * pen});
    paint_scale(painter, panel->x, foot);
}

/* Closes in on an impact of several collisions, unless that would change little. */
static void close_in(Painter *painter, const Picture *picture, const Frame *frame, const Hit *hit) {
    const Scene *scene = painter->scene;
    size_t before = 0;
    size_t after = 0;
    count_fellows(&before, &after, scene, hit);
    Box box = box_empty();
    for (const Hit *fellow = hit - before; fellow <= hit + after; fellow++)
        for (int side = 0; side < 2 && fellow->between[side] < scene->bodies.count; side++)
            box_include(&box, frame->poses[fellow->between[side]].position,
                        CLOSE_UP * scene->bodies.items[fellow->between[side]].radius);
    Painter near =
        painter_new(painter->canvas, scene, &picture->options, &box, painter->panel, painter->pen);
    double gain = near.camera.scale / painter->camera.scale;
    if (before + after == 0 || scene->dimension != 2 || !(gain > 1.5 && gain < MOST_CLOSE_UP))
        return;
    *painter = near;
    const Panel *panel = &painter->panel;
    double band = WALL_BAND * painter->pen;
    cairo_rectangle(painter->canvas->cr, panel->x - band, panel->y - band, panel->width + 2 * band,
                    panel->height + 2 * band);
    cairo_clip(painter->canvas->cr);
}

void picture_paint(const Picture *picture, Canvas *canvas, const Frame *frame, const Hit *hit) {
    Painter painter = picture->painter;
    painter.canvas = canvas;
    canvas_colour(canvas, painter.theme->paper, 1);
    cairo_paint(canvas->cr);
    if (hit)
        close_in(&painter, picture, frame, hit);
    paint_ground(&painter, frame->time);
    paint_pasts(picture, &painter, frame);
    paint_bodies(&painter, frame);
    paint_front(&painter, frame->time);
    if (hit)
        paint_hit(&painter, frame, hit);
    if (picture->options.arrows)
        paint_arrows(&painter, frame,
                     picture->arrow_time * picture->painter.camera.scale / painter.camera.scale);
    if (picture->options.labels)
        paint_labels(&painter, frame);
    cairo_reset_clip(canvas->cr);
    if (picture->options.caption)
        paint_caption(&painter, frame, hit);
    if (picture->overlay)
        picture->overlay(picture, canvas, frame);
}

bool still_write(const Scene *scene, const char *path, Format format,
                 const carom_render_options *options, carom_error *error) {
    Picture picture = picture_new(scene, options, format);
    return picture_save(&picture, path, format, error);
}

bool picture_save(const Picture *picture, const char *path, Format format, carom_error *error) {
    Canvas *canvas = canvas_new(format, picture->options.width, picture->options.height,
                                picture->painter.theme->paper);
    picture_paint(picture, canvas, &picture->painter.scene->end, NULL);
    bool written = canvas_save(canvas, path, error);
    canvas_free(canvas);
    return written;
}
