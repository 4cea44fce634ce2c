/* Painting a chart that has been laid out. */
#include "draw/plot/layout.h"

#include <math.h>

/* Cairo's time for one stroke grows with the square of its crossings. */
enum {
    STEPS_IN_A_STROKE = 128,
    MANY_CURVES = 8,
    FEW_DOTS = 400,
    MANY_DOTS = 1500,
    MANY_CROSSINGS = 25
};

static const double SMALL = 0.92, RAISED = 0.7;

double numeral_width(Canvas *canvas, const Numeral *numeral, double em) {
    return canvas_text_width(canvas, numeral->before, &(Type){.size = SMALL * em}) +
           canvas_text_width(canvas, numeral->raised, &(Type){.size = RAISED * em}) +
           canvas_text_width(canvas, numeral->after, &(Type){.size = SMALL * em});
}

static void paint_numeral(Canvas *canvas, const Layout *layout, double x, double y,
                          const Numeral *numeral, Align across) {
    double em = layout->em;
    Type type = {SMALL * em, layout->theme->muted, across, .down = ALIGN_MIDDLE};
    if (!*numeral->raised && !*numeral->after) {
        canvas_text(canvas, x, y, numeral->before, &type);
        return;
    }
    x -= numeral_width(canvas, numeral, em) * (double)across / ALIGN_END;
    type.across = ALIGN_START;
    const char *parts[] = {numeral->before, numeral->raised, numeral->after};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        type.size = (i == 1 ? RAISED : SMALL) * em;
        if (*parts[i])
            canvas_text(canvas, x, i == 1 ? y - 0.38 * em : y, parts[i], &type);
        x += canvas_text_width(canvas, parts[i], &type);
    }
}

/* A path through the plate at a share of one axis, on whole pixels so that it is sharp. */
static void cross_plate(Canvas *canvas, const Plate *plate, int axis, double share) {
    double x = floor(plate_x(plate, share)) + 0.5;
    double y = floor(plate_y(plate, share)) + 0.5;
    cairo_move_to(canvas->cr, axis == ACROSS ? x : plate->left, axis == ACROSS ? plate->top : y);
    cairo_rel_line_to(canvas->cr, axis == ACROSS ? 0 : plate->width,
                      axis == ACROSS ? plate->height : 0);
}

static void paint_grid(Canvas *canvas, const Layout *layout, const Plate *plate, int which) {
    const Axis *axis = &plate->axes[which];
    double em = layout->em;
    if (axis->zero_room > 0) {
        double room = 0.75 * axis->zero_room;
        double y = which == ACROSS ? plate->top : plate_y(plate, room);
        cairo_rectangle(canvas->cr, plate->left, y, (which == ACROSS ? room : 1) * plate->width,
                        plate->top + plate->height - y);
        canvas_colour(canvas, layout->theme->faint, 0.5);
        cairo_fill(canvas->cr);
    }
    cairo_set_line_width(canvas->cr, fmax(1, floor(em / 13)));
    for (size_t i = 0; i < axis->tick_count; i++) {
        const Tick *tick = &axis->ticks[i];
        cross_plate(canvas, plate, which, tick->share);
        canvas_colour(canvas, layout->theme->faint, *tick->label.before ? 0.8 : 0.3);
        cairo_stroke(canvas->cr);
        if (*tick->label.before && which == UPWARD)
            paint_numeral(canvas, layout, plate->left - 0.5 * em, plate_y(plate, tick->share),
                          &tick->label, ALIGN_END);
        else if (*tick->label.before && plate->labelled)
            paint_numeral(canvas, layout, plate_x(plate, tick->share), plate_y(plate, 0) + em,
                          &tick->label, ALIGN_MIDDLE);
    }
}

static void paint_axes(Canvas *canvas, const Layout *layout, const Plate *plate) {
    double em = layout->em;
    paint_grid(canvas, layout, plate, ACROSS);
    paint_grid(canvas, layout, plate, UPWARD);
    cairo_rectangle(canvas->cr, plate->left, plate->top, plate->width, plate->height);
    canvas_colour(canvas, layout->theme->muted, 1);
    cairo_stroke(canvas->cr);
    Type type = {em, layout->theme->ink, ALIGN_MIDDLE, ALIGN_MIDDLE, .widest = plate->width};
    double below = plate_y(plate, 0) + 2.5 * em;
    if (plate->labelled)
        canvas_text(canvas, plate_x(plate, 0.5), below, plate->panel->labels[ACROSS], &type);
    if (plate->labelled && numeral_width(canvas, &plate->axes[ACROSS].key, em) > 0)
        paint_numeral(canvas, layout, plate_x(plate, 1), below, &plate->axes[ACROSS].key,
                      ALIGN_END);
    if (numeral_width(canvas, &plate->axes[UPWARD].key, em) > 0)
        paint_numeral(canvas, layout, plate->left,
                      plate->top - 0.9 * em - rule_labels_height(layout, plate),
                      &plate->axes[UPWARD].key, ALIGN_START);
    type.angle = -M_PI / 2;
    type.widest = plate->height + 1.5 * em;
    canvas_text(canvas, plate->label_x, plate_y(plate, 0.5), plate->panel->labels[UPWARD], &type);
}

void stroke_rule(Canvas *canvas, const Layout *layout, const Rule *rule) {
    const double dashes[] = {(rule->style == RULE_DOTTED ? 0.03 : 0.4) * layout->em,
                             0.3 * layout->em};
    bool alarms = rule->style == RULE_ALARM;
    canvas_colour(canvas, alarms ? layout->theme->alarm : layout->theme->ink,
                  rule->style == RULE_BOUNDARY ? 0.4 : 0.85);
    cairo_set_line_width(canvas->cr, fmax(1, layout->em / 13));
    cairo_set_dash(canvas->cr, dashes, alarms ? 0 : 2, 0);
    cairo_stroke(canvas->cr);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
}

static void paint_band(Canvas *canvas, const Dot *dots, size_t count, double reach) {
    for (size_t first = 0, end = 0; first < count; first = end + 1) {
        for (end = first; end < count && !isnan(dots[end].x); end++)
            cairo_line_to(canvas->cr, dots[end].x, dots[end].y - reach);
        for (size_t i = end; i-- > first;)
            cairo_line_to(canvas->cr, dots[i].x, dots[i].y + reach);
        cairo_fill(canvas->cr);
    }
}

/* A dot with no neighbour is a step of no length, which a round cap shows. */
static void paint_line(Canvas *canvas, const Dot *dots, size_t count) {
    size_t steps = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(dots[i].x))
            continue;
        bool starts = i == 0 || isnan(dots[i - 1].x);
        if (starts)
            cairo_move_to(canvas->cr, dots[i].x, dots[i].y);
        if (!starts || i + 1 == count || isnan(dots[i + 1].x))
            cairo_line_to(canvas->cr, dots[i].x, dots[i].y);
        if (++steps % STEPS_IN_A_STROKE == 0 && i + 1 < count && !isnan(dots[i + 1].x)) {
            cairo_stroke(canvas->cr);
            cairo_move_to(canvas->cr, dots[i].x, dots[i].y);
        }
    }
    cairo_stroke(canvas->cr);
}

static size_t count_shown(const Dots *line, double when) {
    size_t count = 0;
    while (count < line->count && line->items[count].when <= when)
        count++;
    return count;
}

/* Whether its last value would not be plain from the line alone. */
static bool needs_end_mark(const Curve *curve) {
    const Dots *dots = &curve->dots;
    if (curve->marked)
        return false;
    return curve->sweep == SWEEP_NONE || curve->cut_short || dots->count == 1 ||
           dots->items[dots->count - 2].x == dots->items[dots->count - 1].x;
}

/* Whether a line is so long that a broad one would fill its plate. */
static bool is_tangle(const Dots *line, const Plate *plate) {
    double length = 0;
    for (size_t i = 1; i < line->count; i++)
        length += fmax(
            hypot(line->items[i].x - line->items[i - 1].x, line->items[i].y - line->items[i - 1].y),
            0);
    return line->count > MANY_DOTS || length > MANY_CROSSINGS * plate->width;
}

/* In a film, a dot marks where each curve has got to. */
static void paint_curve(Canvas *canvas, const Layout *layout, const Plate *plate, size_t index,
                        double when) {
    const Curve *curve = &plate->panel->curves.items[index];
    const Dots *line = &plate->lines[index];
    size_t count = count_shown(line, when);
    if (curve->breadth > 0 && !plate->axes[UPWARD].log) {
        canvas_colour(canvas, curve->colour, 0.22);
        paint_band(canvas, line->items, count,
                   curve->breadth * plate->height / axis_span(&plate->axes[UPWARD]));
    }
    bool crowded = plate->panel->curves.count > MANY_CURVES ||
                   (isinf(when) && !curve->marked && is_tangle(line, plate));
    canvas_colour(canvas, curve->colour, 1);
    cairo_set_line_width(canvas->cr, (crowded ? 0.08 : 0.14) * layout->em);
    paint_line(canvas, line->items, count);
    if (isinf(when) ? curve->dots.count == 0 || !needs_end_mark(curve) : count == 0)
        return;
    Dot head = isinf(when) ? plate_place(plate, curve->dots.items[curve->dots.count - 1])
                           : line->items[count - 1];
    if (!isnan(head.x)) {
        cairo_arc(canvas->cr, head.x, head.y, 0.27 * layout->em, 0, 2 * M_PI);
        cairo_fill(canvas->cr);
    }
}

static void clip_to_plate(Canvas *canvas, const Plate *plate) {
    cairo_rectangle(canvas->cr, plate->left, plate->top, plate->width, plate->height);
    cairo_clip(canvas->cr);
}

static void paint_backdrop(Canvas *canvas, const Layout *layout, const Plate *plate, size_t index) {
    cairo_save(canvas->cr);
    clip_to_plate(canvas, plate);
    canvas_colour(canvas, plate->panel->curves.items[index].colour, 1);
    cairo_set_line_width(canvas->cr, 0.1 * layout->em);
    paint_line(canvas, plate->lines[index].items, plate->lines[index].count);
    cairo_restore(canvas->cr);
}

/* Where curves coincide, the last would hide the rest. So each is drawn again in dashes that leave
 * room for the others', and such a stretch shows their colours by turns. */
static void interleave(Canvas *canvas, const Layout *layout, const Plate *plate, double when) {
    size_t count = plate->panel->curves.count;
    count -= count > 0 && plate->panel->curves.items[count - 1].backdrop;
    double dash = 0.7 * layout->em;
    cairo_save(canvas->cr);
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(canvas->cr, 0.09 * layout->em);
    for (size_t i = 0; count <= MANY_CURVES && i + 1 < count; i++) {
        const Dots *line = &plate->lines[i];
        if (line->count > FEW_DOTS)
            continue;
        cairo_set_dash(canvas->cr, (double[]){dash, (double)(count - 1) * dash}, 2,
                       (double)i * dash);
        canvas_colour(canvas, plate->panel->curves.items[i].colour, 1);
        paint_line(canvas, line->items, count_shown(line, when));
    }
    cairo_restore(canvas->cr);
}

/* Boundaries that are too close to tell apart would only darken the plate. */
static void paint_rules(Canvas *canvas, const Layout *layout, const Plate *plate) {
    double latest = -INFINITY;
    for (size_t i = 0; i < plate->panel->rules.count; i++) {
        const Rule *rule = &plate->panel->rules.items[i];
        double share = axis_share(&plate->axes[rule->axis], rule->value);
        bool boundary = rule->style == RULE_BOUNDARY;
        if (isnan(share) || (boundary && fabs(share - latest) * plate->width < 2))
            continue;
        latest = boundary ? share : latest;
        cross_plate(canvas, plate, rule->axis, share);
        stroke_rule(canvas, layout, rule);
    }
}

static void paint_plate(Canvas *canvas, const Layout *layout, const Plate *plate, double when) {
    const Subplot *panel = plate->panel;
    paint_shades(canvas, layout, plate);
    paint_axes(canvas, layout, plate);
    legend_paint(plate, layout, canvas);
    paint_rules(canvas, layout, plate);
    paint_rule_labels(canvas, layout, plate);
    paint_shade_notes(canvas, layout, plate);
    for (size_t i = 0; i < panel->curves.count; i++)
        if (panel->curves.items[i].backdrop)
            paint_backdrop(canvas, layout, plate, i);
    cairo_save(canvas->cr);
    if (panel->windows[ACROSS].count > 0 || panel->windows[UPWARD].count > 0)
        clip_to_plate(canvas, plate);
    for (size_t i = 0; i < panel->curves.count; i++)
        if (!panel->curves.items[i].backdrop)
            paint_curve(canvas, layout, plate, i, when);
    interleave(canvas, layout, plate, when);
    cairo_restore(canvas->cr);
    paint_marks(canvas, layout, plate, when);
}

void layout_paint(const Layout *layout, Canvas *canvas, double when) {
    const Chart *chart = layout->chart;
    double em = layout->em;
    Type type = {1.25 * em, layout->theme->ink, .down = ALIGN_MIDDLE, .bold = true,
                 .widest = canvas->width - 2 * em};
    if (chart->title)
        canvas_text(canvas, em, 1.6 * em, chart->title, &type);
    type = (Type){SMALL * em, layout->theme->muted, .down = ALIGN_MIDDLE, .widest = type.widest};
    if (chart->subtitle)
        canvas_text(canvas, em, 3.2 * em, chart->subtitle, &type);
    for (size_t i = 0; i < layout->plates.count; i++)
        paint_plate(canvas, layout, &layout->plates.items[i], when);
}
