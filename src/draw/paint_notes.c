/* What is written on a picture: arrows, labels and the scale. */
#include "draw/painter.h"

/* In pens. */
static const double LABEL = 15, SMALLEST_LABEL = 9.5, ARROW_HEAD = 11, AXIS = 24;

static void paint_arrow(const Painter *painter, Vec from, double angle, double length, double head,
                        Stroke stroke) {
    cairo_t *cr = painter->canvas->cr;
    head = fmin(head * painter->pen, length);
    cairo_save(cr);
    cairo_translate(cr, from.at[0], from.at[1]);
    cairo_rotate(cr, angle);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, length - 0.9 * head, 0);
    paint_stroke(painter, stroke);
    cairo_move_to(cr, length, 0);
    cairo_line_to(cr, length - head, 0.38 * head);
    cairo_line_to(cr, length - head, -0.38 * head);
    cairo_fill(cr);
    cairo_restore(cr);
}

/* The direction of a vector on the picture, and in `length` the share of it that shows. */
static double angle_of(double *length, const Camera *camera, Vec vector) {
    double x = vec_dot(vector, camera->right);
    double y = -vec_dot(vector, camera->up);
    *length = hypot(x, y);
    return atan2(y, x);
}

void paint_arrows(const Painter *painter, const Frame *frame, double time) {
    double longest = painter->panel.width + painter->panel.height;
    for (size_t i = 0; i < painter->scene->bodies.count; i++) {
        const Pose *pose = &frame->poses[i];
        double speed = 0;
        double angle = angle_of(&speed, &painter->camera, pose->velocity);
        double length = speed * time * painter->camera.scale;
        if (pose->gone || !(length >= painter->pen))
            continue;
        Vec edge = vec_addmul(camera_project(&painter->camera, pose->position),
                              painter_radius(painter, i), (Vec){{cos(angle), sin(angle), 0}});
        paint_arrow(painter, edge, angle, fmin(length, longest), ARROW_HEAD,
                    (Stroke){painter->theme->ink, 1, 2});
    }
}

/* What labels keep clear of: the bodies, by their numbers, and then the labels so far. */
typedef struct Crowd {
    Grid *grid;
    Indices found;
    uint32_t bodies;
} Crowd;

static Box box_round(Vec pixel, double half_width, double half_height) {
    return (Box){{pixel.at[0] - half_width, pixel.at[1] - half_height, 0},
                 {pixel.at[0] + half_width, pixel.at[1] + half_height, 0}};
}

/* Text is written over everything, so a name is left off a sphere that another hides. */
static bool is_hidden(const Painter *painter, Crowd *crowd, const Frame *frame, Vec pixel,
                      const Box *words) {
    grid_search(crowd->grid, words, &crowd->found);
    for (size_t i = 0; i < crowd->found.count; i++) {
        uint32_t other = crowd->found.items[i];
        if (other < crowd->bodies &&
            camera_project(&painter->camera, frame->poses[other].position).at[2] > pixel.at[2])
            return true;
    }
    return false;
}

static bool label_inside(const Painter *painter, Crowd *crowd, const Frame *frame, size_t index) {
    const Body *body = &painter->scene->bodies.items[index];
    double radius = painter_radius(painter, index);
    Type type = {.size = fmin(1.3 * LABEL * painter->pen, radius),
                 .colour = colour_for_text_on(body->colour),
                 .across = ALIGN_MIDDLE,
                 .down = ALIGN_MIDDLE};
    double width = canvas_text_width(painter->canvas, body->name, &type);
    double shrink = fmin(1, 1.6 * radius / width);
    type.size *= shrink;
    if (type.size < SMALLEST_LABEL * painter->pen)
        return false;
    Vec pixel = camera_project(&painter->camera, frame->poses[index].position);
    Box words = box_round(pixel, shrink * width / 4, 0);
    if (!is_hidden(painter, crowd, frame, pixel, &words))
        canvas_text(painter->canvas, pixel.at[0], pixel.at[1], body->name, &type);
    return true;
}

/* The first of eight places round the body that is on the canvas and clear of all else; or the
 * first that is clear of labels. With none, the label is left out. */
static void label_beside(const Painter *painter, Crowd *crowd, const Frame *frame, size_t index) {
    static const int ways[][2] = {{0, -1}, {0, 1},   {1, 0}, {-1, 0},
                                  {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    const char *name = painter->scene->bodies.items[index].name;
    Type type = {LABEL * painter->pen, painter->theme->ink, ALIGN_MIDDLE, ALIGN_MIDDLE,
                 .widest = painter->panel.width / 3};
    double half = canvas_text_width(painter->canvas, name, &type) / 2;
    double gap = painter_radius(painter, index) + 4 * painter->pen;
    Vec centre = camera_project(&painter->camera, frame->poses[index].position);
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        const int *way = ways[i % COUNT_OF(ways)];
        Vec pixel = vec_addmul(centre, 1,
                               (Vec){{way[0] * (gap + half), way[1] * (gap + type.size / 2), 0}});
        Box words = box_round(pixel, half + painter->pen, type.size / 2);
        bool clear = words.low[0] >= 0 && words.high[0] <= painter->canvas->width &&
                     words.low[1] >= 0 && words.high[1] <= painter->canvas->height;
        grid_search(crowd->grid, &words, &crowd->found);
        for (size_t j = 0; j < crowd->found.count; j++)
            clear = clear && i >= COUNT_OF(ways) && crowd->found.items[j] < crowd->bodies;
        if (clear) {
            canvas_text(painter->canvas, pixel.at[0], pixel.at[1], name, &type);
            grid_place(crowd->grid, crowd->bodies + (uint32_t)index, &words);
            return;
        }
    }
}

void paint_labels(const Painter *painter, const Frame *frame) {
    size_t count = painter->scene->bodies.count;
    Crowd crowd = {grid_new(2 * count, 2), {0}, (uint32_t)count};
    for (uint32_t i = 0; i < count; i++) {
        double radius = 0.9 * painter_radius(painter, i);
        Box box =
            box_round(camera_project(&painter->camera, frame->poses[i].position), radius, radius);
        if (!frame->poses[i].gone)
            grid_place(crowd.grid, i, &box);
    }
    for (size_t i = 0; i < count; i++)
        if (!frame->poses[i].gone && !label_inside(painter, &crowd, frame, i))
            label_beside(painter, &crowd, frame, i);
    grid_free(crowd.grid);
    free(crowd.found.items);
}

static double shown_per_si(const Scene *scene, const char *unit) {
    return scene->has_units ? carom_units_scale(scene->subject.units, unit) : 1;
}

static void write_unit(Text *out, const Scene *scene, const char *unit) {
    char *label = scene->has_units ? carom_units_label(scene->subject.units, unit) : NULL;
    if (label)
        text_printf(out, " %s", label);
    carom_free(label);
}

void scene_write_quantity(Text *out, const Scene *scene, double value, double largest,
                          const char *unit) {
    double factor = shown_per_si(scene, unit);
    double power = largest != 0 ? floor(log10(fabs(largest * factor))) : 3;
    if (power < -4 || power > 8)
        text_printf(out, "%.3e", value * factor + 0.0);
    else
        text_printf(out, "%.*f", (int)fmax(3 - power, 0), value * factor + 0.0);
    write_unit(out, scene, unit);
}

static void paint_axes(const Painter *painter, Vec origin) {
    static const char *const names[] = {"x", "y", "z"};
    Type type = {13 * painter->pen, painter->theme->muted, ALIGN_MIDDLE, .down = ALIGN_MIDDLE};
    for (int k = 0; k < MAX_DIMENSION; k++) {
        Vec axis = VEC_ZERO;
        axis.at[k] = AXIS * painter->pen;
        double length = 0;
        double angle = angle_of(&length, &painter->camera, axis);
        if (length < 4 * painter->pen)
            continue;
        paint_arrow(painter, origin, angle, length, 6, (Stroke){type.colour, 1, 1.3});
        length += 0.7 * type.size;
        canvas_text(painter->canvas, origin.at[0] + length * cos(angle),
                    origin.at[1] + length * sin(angle), names[k], &type);
    }
}

void paint_scale(const Painter *painter, double x, double y) {
    double pen = painter->pen;
    double pixels = painter->camera.scale / shown_per_si(painter->scene, "m");
    double most = fmin(130 * pen, painter->panel.width / 5) / pixels;
    double length = pow(10, floor(log10(most)));
    length *= most >= 5 * length ? 5 : (most >= 2 * length ? 2 : 1);
    cairo_t *cr = painter->canvas->cr;
    cairo_move_to(cr, x, y - 6 * pen);
    cairo_rel_line_to(cr, 0, 6 * pen);
    cairo_rel_line_to(cr, length * pixels, 0);
    cairo_rel_line_to(cr, 0, -6 * pen);
    paint_stroke(painter, (Stroke){painter->theme->muted, 1, 1.5});
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "%g", length);
    write_unit(&text, painter->scene, "m");
    canvas_text(painter->canvas, x + length * pixels + 8 * pen, y, text_string(&text),
                &(Type){LABEL * pen, painter->theme->muted, .down = ALIGN_END});
    if (painter->scene->dimension == MAX_DIMENSION)
        paint_axes(painter, (Vec){{x + 0.7 * AXIS * pen, y - 2.2 * AXIS * pen, 0}});
}
