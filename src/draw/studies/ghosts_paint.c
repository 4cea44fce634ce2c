/* Painting ghosts. Only samples are drawn: a line between two would cut the corner of a bounce, and
 * show a difference that the engine never made. */
#include "draw/studies/ghosts.h"

#include "draw/period.h"

#include <string.h>

enum { MOST_MARKED = 20, MOST_NAMED = 3, MOST_DOTTED = 300 };

static double time_of(const Ghosts *ghosts, size_t sample) {
    return ghosts->result->errors[sample].time;
}

static size_t nearest_sample(const Ghosts *ghosts, double time) {
    size_t low = 0;
    for (size_t high = ghosts->result->sample_count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (time_of(ghosts, middle) + time_of(ghosts, middle + 1) < 2 * time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A trace may be wrapped or not. */
static Vec place_of(const Ghosts *ghosts, const Scene *scene, size_t sample, size_t body) {
    return period_wrap(scene, ghosts->places[sample * ghosts->bodies + body]);
}

/* False if the body has no place there, or that is off the canvas. */
static bool find_pixel(Vec *pixel, const Ghosts *ghosts, const Painter *painter, size_t sample,
                       size_t body) {
    *pixel = camera_project(&painter->camera, place_of(ghosts, painter->scene, sample, body));
    return pixel->at[0] > 0 && pixel->at[0] < painter->canvas->width && pixel->at[1] > 0 &&
           pixel->at[1] < painter->canvas->height;
}

static void paint_samples(const Ghosts *ghosts, const Painter *painter, size_t body, size_t first,
                          size_t last) {
    cairo_t *cr = painter->canvas->cr;
    Vec drawn = {{INFINITY, 0, 0}};
    for (size_t i = first; i <= last; i++) {
        Vec pixel;
        if (!find_pixel(&pixel, ghosts, painter, i, body) ||
            hypot(pixel.at[0] - drawn.at[0], pixel.at[1] - drawn.at[1]) < 7 * painter->pen)
            continue;
        cairo_move_to(cr, pixel.at[0], pixel.at[1]);
        cairo_close_path(cr);
        drawn = pixel;
    }
    paint_stroke(painter, (Stroke){painter->theme->ink, 0.7, 2.6});
}

static void paint_ghost(const Painter *painter, size_t body, Vec place, Vec pixel) {
    cairo_t *cr = painter->canvas->cr;
    cairo_arc(cr, pixel.at[0], pixel.at[1], painter_radius(painter, body), 0, 2 * M_PI);
    canvas_colour(painter->canvas, painter->scene->bodies.items[body].colour, 0.3);
    cairo_fill(cr);
    paint_ring(painter, body, place, 0, (Stroke){painter->theme->ink, 1, 1.6});
}

/* A system's fault names variables, and is marked at its last bob. */
static bool is_blamed(const carom_fault *fault, const Scene *scene, size_t body) {
    for (size_t i = 0; scene->subject.world && i < fault->ball_count; i++)
        if (strcmp(fault->balls[i], carom_world_id(scene->subject.world, body)) == 0)
            return true;
    return scene->subject.system && body + 1 == scene->bodies.count;
}

static void paint_cross(const Painter *painter, Vec pixel) {
    double arm = 7 * painter->pen;
    for (int layer = 0; layer < 2; layer++) {
        for (int side = -1; side <= 1; side += 2) {
            cairo_move_to(painter->canvas->cr, pixel.at[0] - arm, pixel.at[1] - side * arm);
            cairo_line_to(painter->canvas->cr, pixel.at[0] + arm, pixel.at[1] + side * arm);
        }
        paint_stroke(painter, layer ? (Stroke){painter->theme->alarm, 1, 3.5}
                                    : (Stroke){painter->theme->paper, 1, 7});
    }
}

/* On a patch of paper, above a pixel, which it returns. */
static Vec paint_name(const Painter *painter, Vec pixel, const char *name) {
    Canvas *canvas = painter->canvas;
    double pen = painter->pen;
    Type type = {14 * pen, painter->theme->alarm, ALIGN_MIDDLE, ALIGN_MIDDLE, .bold = true};
    double half = canvas_text_width(canvas, name, &type) / 2 + 5 * pen;
    double x = fmin(fmax(pixel.at[0], half), canvas->width - half);
    double y = fmax(pixel.at[1] - 16 * pen, painter->panel.y);
    cairo_rectangle(canvas->cr, x - half, y - 11 * pen, 2 * half, 22 * pen);
    canvas_colour(canvas, painter->theme->paper, 0.9);
    cairo_fill(canvas->cr);
    canvas_text(canvas, x, y, name, &type);
    return pixel;
}

static bool is_clear_of(const Vec *names, size_t count, Vec pixel, double pen) {
    for (size_t i = 0; i < count; i++)
        if (fabs(names[i].at[0] - pixel.at[0]) < 150 * pen &&
            fabs(names[i].at[1] - pixel.at[1]) < 40 * pen)
            return false;
    return true;
}

/* A cross stands where the trace has a blamed body after the fault, or else before it. A still has
 * the first faults, and a film those that are recent. */
static void paint_faults(const Ghosts *ghosts, const Painter *painter, double since, double now) {
    Vec names[MOST_NAMED];
    size_t named = 0;
    size_t marked = 0;
    for (size_t i = 0; i < ghosts->result->fault_count && marked < MOST_MARKED; i++) {
        const carom_fault *fault = &ghosts->result->faults[i];
        size_t after = nearest_sample(ghosts, fault->to.value);
        if (time_of(ghosts, after) < since || time_of(ghosts, after) > now)
            continue;
        marked++;
        Vec top = {{0, INFINITY, 0}};
        for (size_t body = 0; body < ghosts->bodies; body++) {
            Vec pixel;
            if (is_blamed(fault, painter->scene, body) &&
                (find_pixel(&pixel, ghosts, painter, after, body) ||
                 find_pixel(&pixel, ghosts, painter, after - (after > 0), body))) {
                paint_cross(painter, pixel);
                pixel.at[1] -= fmax(painter_radius(painter, body), 10 * painter->pen);
                top = pixel.at[1] < top.at[1] ? pixel : top;
            }
        }
        if (isfinite(top.at[1]) && named < MOST_NAMED &&
            is_clear_of(names, named, top, painter->pen))
            names[named++] = paint_name(painter, top, carom_fault_name(fault->kind));
    }
}

static void paint_key(const Ghosts *ghosts, const Painter *painter) {
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "verdict: %s · dark outlines and dots: the trace%s",
                carom_verdict_name(ghosts->result->verdict),
                ghosts->result->fault_count ? " · crosses: its faults" : "");
    canvas_text(painter->canvas, painter->panel.x, 53 * painter->pen, text_string(&text),
                &(Type){12.5 * painter->pen, painter->theme->muted, .down = ALIGN_END,
                        .widest = painter->panel.width});
}

void ghosts_paint(const Picture *picture, Canvas *canvas, const Frame *frame) {
    const Ghosts *ghosts = picture->overlaid;
    Painter painter = picture->painter;
    painter.canvas = canvas;
    const Scene *scene = painter.scene;
    size_t last = nearest_sample(ghosts, frame->time);
    size_t first =
        picture->whole_trails ? 0 : nearest_sample(ghosts, frame->time - picture->trail_time);
    for (size_t body = 0; body < ghosts->bodies; body++) {
        Vec pixel;
        if (ghosts->bodies <= MOST_DOTTED && scene->bodies.items[body].trailed)
            paint_samples(ghosts, &painter, body, first, last);
        if (find_pixel(&pixel, ghosts, &painter, last, body))
            paint_ghost(&painter, body, place_of(ghosts, scene, last, body), pixel);
    }
    paint_faults(ghosts, &painter, picture->still ? 0 : frame->time - scene->end.time / 5,
                 time_of(ghosts, last));
    if (picture->options.caption)
        paint_key(ghosts, &painter);
}
