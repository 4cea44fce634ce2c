#include "draw/painter.h"

#include "draw/period.h"

/* In pixels: points nearer together than this are merged, and a parabola's chords stray from it by
 * no more than a fifth of it. */
static const double GRAIN = 0.75;

enum { TRAIL_PIECES = 16, MOST_CHORDS = 64, MOST_WRAPS = 4096 };

typedef struct Nib {
    const Painter *painter;
    Vec point; /* on the path */
    Vec shift; /* that takes it into a periodic box */
    Vec pixel; /* the last that was drawn to */
} Nib;

static void nib_put(Nib *nib, Vec point, void (*put)(cairo_t *, double, double)) {
    nib->point = point;
    nib->pixel = camera_project(&nib->painter->camera, vec_addmul(point, 1, nib->shift));
    put(nib->painter->canvas->cr, nib->pixel.at[0], nib->pixel.at[1]);
}

static void nib_move(Nib *nib, Vec point) {
    nib->shift = vec_sub(period_wrap(nib->painter->scene, point), point);
    nib_put(nib, point, cairo_move_to);
}

/* Draws up to the first side of a periodic box that is on the way, and goes to the opposite one. */
static bool nib_wrap(Nib *nib, Vec point) {
    Vec period = nib->painter->scene->period;
    Vec step = vec_sub(point, nib->point);
    double first = 1;
    int axis = -1;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        double side = step.at[k] > 0 ? period.at[k] : 0;
        double share = period.at[k] > 0 && step.at[k] != 0
                           ? (side - nib->point.at[k] - nib->shift.at[k]) / step.at[k]
                           : 1;
        axis = share < first ? k : axis;
        first = fmin(first, share);
    }
    if (axis < 0)
        return false;
    nib_put(nib, vec_addmul(nib->point, fmax(first, 0), step), cairo_line_to);
    nib->shift.at[axis] -= copysign(period.at[axis], step.at[axis]);
    nib_put(nib, nib->point, cairo_move_to);
    return true;
}

static void nib_line(Nib *nib, Vec point, bool last) {
    for (int wraps = 0; nib_wrap(nib, point); wraps++) {
        if (wraps == MOST_WRAPS) {
            nib_move(nib, point);
            return;
        }
    }
    Vec pixel = camera_project(&nib->painter->camera, vec_addmul(point, 1, nib->shift));
    nib->point = point;
    if (last || vec_distance(pixel, nib->pixel) >= GRAIN)
        nib_put(nib, point, cairo_line_to);
}

/* A chord over the share h of a leg misses its parabola by h^2/4 of the bend. */
static void trace_leg(Nib *nib, Knot *knot, double from, double to, bool last) {
    const Scene *scene = nib->painter->scene;
    Path leg = {knot, 2, 2};
    double bend = vec_length(path_bend(scene, knot)) * nib->painter->camera.scale;
    double share = (to - from) / (knot[1].time - knot->time);
    int chords = (int)fmin(1 + share * sqrt(1.25 * bend / GRAIN), MOST_CHORDS);
    for (int i = 1; i <= chords; i++) {
        double time = i == chords ? to : from + (to - from) * i / chords;
        nib_line(nib, path_pose(scene, &leg, time).position, last && i == chords);
    }
}

static void trace_path(const Painter *painter, const Path *path, double from, double to) {
    if (path->count == 0)
        return;
    Nib nib = {.painter = painter};
    nib_move(&nib, path_pose(painter->scene, path, from).position);
    for (size_t i = path_find(path, from); i + 1 < path->count; i++) {
        Knot *knot = &path->items[i];
        if (fabs(knot->time) >= fabs(to))
            break;
        bool last = fabs(knot[1].time) >= fabs(to);
        if (knot[1].jump)
            nib_move(&nib, knot[1].position);
        else
            trace_leg(&nib, knot, fabs(from) > fabs(knot->time) ? from : knot->time,
                      last ? to : knot[1].time, last);
    }
}

void paint_path(const Painter *painter, const Path *path, double from, double to, Stroke stroke) {
    cairo_t *cr = painter->canvas->cr;
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    trace_path(painter, path, from, to);
    paint_stroke(painter, stroke);
    cairo_restore(cr);
}

void paint_trail(const Painter *painter, const Path *path, double from, double to, Stroke stroke) {
    for (int i = 0; i < TRAIL_PIECES; i++) {
        double start = from + (to - from) * i / TRAIL_PIECES;
        double end = from + (to - from) * (i + 1) / TRAIL_PIECES;
        Stroke piece = stroke;
        piece.alpha *= (i + 1.0) / TRAIL_PIECES;
        /* A trail may reach back to before the start. */
        if (end * to > 0)
            paint_path(painter, path, start * to > 0 ? start : 0, end, piece);
    }
}

Colour painter_line_colour(const Painter *painter, size_t body) {
    Colour colour = painter->scene->bodies.items[body].colour;
    double likeness = 0;
    for (int k = 0; k < 3; k++)
        likeness += 1 - fabs(colour_channel(colour, k) - colour_channel(painter->theme->floor, k));
    return likeness > 2.1 ? colour_mix(colour, painter->theme->ink, likeness > 2.7 ? 0.6 : 0.25)
                          : colour;
}
