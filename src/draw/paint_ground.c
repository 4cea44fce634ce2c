/* What does not move by the laws: the floor, walls, curves and pockets. */
#include "draw/painter.h"

#include "draw/bounds.h"

Painter painter_new(Canvas *canvas, const Scene *scene, const carom_render_options *options,
                    const Box *box, Panel panel, double pen) {
    Painter painter = {canvas,
                       scene,
                       options->dark ? &THEME_DARK : &THEME_LIGHT,
                       camera_new(scene, options->azimuth, options->elevation),
                       panel,
                       *box,
                       pen};
    camera_fit(&painter.camera, box, panel);
    const double halves[] = {panel.width / 2, panel.height / 2};
    for (int k = 0; scene->dimension == 2 && k < 2; k++) {
        /* A hair more, so that a wall at the very edge is inside. */
        double reach = (halves[k] + 1e-3) / painter.camera.scale;
        painter.view.low[k] = painter.camera.middle.at[k] - reach;
        painter.view.high[k] = painter.camera.middle.at[k] + reach;
    }
    for (int k = 0; k < MAX_DIMENSION; k++) {
        if (scene->period.at[k] > 0) {
            painter.view.low[k] = 0;
            painter.view.high[k] = scene->period.at[k];
        }
    }
    return painter;
}

void paint_stroke(const Painter *painter, Stroke stroke) {
    canvas_colour(painter->canvas, stroke.colour, stroke.alpha);
    cairo_set_line_width(painter->canvas->cr, stroke.width * painter->pen);
    cairo_stroke(painter->canvas->cr);
}

static void fill(const Painter *painter, Colour colour) {
    canvas_colour(painter->canvas, colour, 1);
    cairo_fill(painter->canvas->cr);
}

void painter_trace(const Painter *painter, const Points *points, Vec shift) {
    cairo_new_sub_path(painter->canvas->cr);
    for (size_t i = 0; i < points->count; i++) {
        Vec pixel = camera_project(&painter->camera, vec_addmul(points->items[i], 1, shift));
        cairo_line_to(painter->canvas->cr, pixel.at[0], pixel.at[1]);
    }
}

void painter_trace_circle(const Painter *painter, Vec centre, Vec first, Vec second) {
    enum { SIDES = 48 };
    Vec corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] = vec_addmul(vec_scale(cos(2 * M_PI * i / SIDES), first),
                                sin(2 * M_PI * i / SIDES), second);
    painter_trace(painter, &(Points){corners, SIDES, SIDES}, centre);
    cairo_close_path(painter->canvas->cr);
}

static void trace_segment(const Painter *painter, Vec a, Vec b) {
    painter_trace(painter, &(Points){(Vec[]){a, b}, 2, 2}, VEC_ZERO);
}

/* Whether an edge of the floor lies on a wall, and not only on the edge of the view. */
static bool is_walled(const Painter *painter, const Points *floor, size_t edge, double time) {
    const Scene *scene = painter->scene;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *face = &scene->shapes.items[i];
        Vec point = vec_addmul(face->centre, time, face->velocity);
        bool on = face->kind == SHAPE_FACE && face->solid;
        for (size_t end = edge; on && end <= edge + 1; end++)
            on = vec_dot(vec_sub(floor->items[end % floor->count], point), face->normal) <
                 0.1 / painter->camera.scale;
        if (on)
            return true;
    }
    return false;
}

/* Half of each stroke is then covered by the floor. So a wall's line lies on its solid side, and a
 * ball that touches it just does. */
static void paint_borders(const Painter *painter, const Points *floor, double time) {
    cairo_t *cr = painter->canvas->cr;
    bool joined = false;
    /* The first edge comes twice, to join the last. */
    for (size_t i = 0; floor->count > 0 && i <= floor->count; i++) {
        Vec a = camera_project(&painter->camera, floor->items[i % floor->count]);
        Vec b = camera_project(&painter->camera, floor->items[(i + 1) % floor->count]);
        bool walled = is_walled(painter, floor, i, time);
        if (walled && !joined)
            cairo_move_to(cr, a.at[0], a.at[1]);
        if (walled)
            cairo_line_to(cr, b.at[0], b.at[1]);
        joined = walled;
    }
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    canvas_colour(painter->canvas, painter->theme->faint, 1);
    cairo_set_line_width(cr, 2 * WALL_BAND * painter->pen);
    cairo_stroke_preserve(cr);
    paint_stroke(painter, (Stroke){painter->theme->ink, 1, 2 * WALL_WIDTH});
    cairo_restore(cr);
}

static bool has_floor(const Scene *scene) {
    for (size_t i = 0; i < scene->shapes.count; i++)
        if (scene->shapes.items[i].kind == SHAPE_FACE && scene->shapes.items[i].solid)
            return true;
    return vec_largest(scene->period) > 0;
}

static bool has_container(const Scene *scene) {
    for (size_t i = 0; i < scene->shapes.count; i++)
        if (scene->shapes.items[i].hollow)
            return true;
    return false;
}

static void paint_plane(const Painter *painter, double time) {
    const Scene *scene = painter->scene;
    Points points = {0};
    if (has_floor(scene))
        scene_cut_floor(&points, scene, &painter->view, time);
    paint_borders(painter, &points, time);
    painter_trace(painter, &points, VEC_ZERO);
    fill(painter, painter->theme->floor);
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (shape->kind != SHAPE_FACE || shape->solid)
            continue;
        scene_cut_face(&points, scene, shape, &painter->view, time);
        painter_trace(painter, &points, VEC_ZERO);
    }
    paint_stroke(painter, (Stroke){painter->theme->ink, 1, WALL_WIDTH});
    free(points.items);
}

/* The faces that are seen from the balls' side are filled, and darker the further they are turned
 * from the light. Of the others there are only edges. */
static void paint_faces(const Painter *painter, double time, bool behind) {
    const Scene *scene = painter->scene;
    const Theme *theme = painter->theme;
    Vec light = vec_direction(vec_addmul(painter->camera.up, -0.5, painter->camera.right));
    Points corners = {0};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *face = &scene->shapes.items[i];
        bool filled = face->solid && vec_dot(face->normal, painter->camera.toward) > 0;
        if (face->kind != SHAPE_FACE || filled != behind)
            continue;
        scene_cut_face(&corners, scene, face, &painter->view, time);
        painter_trace(painter, &corners, VEC_ZERO);
        cairo_close_path(painter->canvas->cr);
        double shade = 0.4 * (1 - vec_dot(face->normal, light));
        canvas_colour(painter->canvas, colour_mix(theme->floor, theme->faint, shade), 1);
        if (filled)
            cairo_fill_preserve(painter->canvas->cr);
        paint_stroke(painter, (Stroke){theme->muted, filled ? 1 : 0.45, 1.2});
    }
    free(corners.items);
}

/* Where no wall gives a sense of depth, a grid under everything does. */
static void paint_grid(const Painter *painter) {
    enum { CELLS = 8 };
    const Box *view = &painter->view;
    for (int turn = 1; turn < MAX_DIMENSION; turn++) {
        int across = (painter->scene->up + turn) % MAX_DIMENSION;
        int along = MAX_DIMENSION - across - painter->scene->up;
        Vec a = box_corner(view, 0);
        Vec b = box_corner(view, 1 << along);
        for (int i = 0; i <= CELLS; i++) {
            a.at[across] = b.at[across] =
                view->low[across] + (view->high[across] - view->low[across]) * i / CELLS;
            trace_segment(painter, a, b);
        }
    }
    paint_stroke(painter, (Stroke){painter->theme->faint, 1, 1.2});
}

/* The edges of a periodic box that lie in its joined sides. */
static void paint_seams(const Painter *painter) {
    const Scene *scene = painter->scene;
    for (int corner = 0; corner < 1 << scene->dimension; corner++) {
        for (int k = 0; k < scene->dimension; k++) {
            Vec others = scene->period;
            others.at[k] = 0;
            if (!(corner >> k & 1) && vec_largest(others) > 0)
                trace_segment(painter, box_corner(&painter->view, corner),
                              box_corner(&painter->view, corner | 1 << k));
        }
    }
    cairo_set_dash(painter->canvas->cr, (double[]){7 * painter->pen, 6 * painter->pen}, 2, 0);
    paint_stroke(painter, (Stroke){painter->theme->muted, 1, 1.5});
    cairo_set_dash(painter->canvas->cr, NULL, 0, 0);
}

void painter_enter_box(const Painter *painter) {
    const Scene *scene = painter->scene;
    cairo_save(painter->canvas->cr);
    if (scene->dimension != 2 || vec_largest(scene->period) == 0)
        return;
    Vec low = camera_project(&painter->camera, VEC_ZERO);
    Vec high = camera_project(&painter->camera, scene->period);
    for (int k = 0; k < 2; k++) {
        if (scene->period.at[k] == 0) {
            low.at[k] = 0;
            high.at[k] = k ? painter->canvas->height : painter->canvas->width;
        }
    }
    cairo_rectangle(painter->canvas->cr, low.at[0], low.at[1], high.at[0] - low.at[0],
                    high.at[1] - low.at[1]);
    cairo_clip(painter->canvas->cr);
}

void paint_ground(const Painter *painter, double time) {
    const Scene *scene = painter->scene;
    time = scene_wall_time(scene, time);
    if (scene->dimension == 2)
        paint_plane(painter, time);
    else if (!has_floor(scene) && !has_container(scene))
        paint_grid(painter);
    if (scene->dimension == MAX_DIMENSION)
        paint_faces(painter, time, true);
    paint_shapes(painter, time);
    paint_seams(painter);
}

void paint_front(const Painter *painter, double time) {
    if (painter->scene->dimension == MAX_DIMENSION)
        paint_faces(painter, scene_wall_time(painter->scene, time), false);
}
