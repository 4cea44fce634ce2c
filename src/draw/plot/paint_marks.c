/* Painting what sets the parts of a curve apart: shades, the labels of rules, and marks at ends. */
#include "draw/plot/layout.h"

#include <math.h>

static const double SMALL = 0.92, LABEL_ROW = 1.5;

void fill_shade(Canvas *canvas, const Layout *layout, const Shade *shade) {
    static const double alphas[] = {[SHADE_FAINT] = 0.1, [SHADE_GREY] = 0.27, [SHADE_ALARM] = 0.2};
    canvas_colour(canvas, shade->style == SHADE_ALARM ? layout->theme->alarm : layout->theme->muted,
                  alphas[shade->style]);
    cairo_fill(canvas->cr);
}

static double pixel_across(const Plate *plate, double value) {
    return plate_x(plate, axis_share(&plate->axes[ACROSS], value));
}

/* One of a single point still shows. Neighbours of one style are filled together, with no seam. */
void paint_shades(Canvas *canvas, const Layout *layout, const Plate *plate) {
    const Shade *shades = plate->panel->shades.items;
    size_t count = plate->panel->shades.count;
    for (size_t i = 0; i < count; i++) {
        double left = pixel_across(plate, shades[i].from);
        double right = pixel_across(plate, shades[i].to);
        double width = fmax(right - left, 0.3 * layout->em);
        cairo_rectangle(canvas->cr, (left + right - width) / 2, plate->top, width, plate->height);
        if (i + 1 == count || shades[i + 1].style != shades[i].style)
            fill_shade(canvas, layout, &shades[i]);
    }
}

/* A note runs the longer way of its shade, unless it fits across. */
void paint_shade_notes(Canvas *canvas, const Layout *layout, const Plate *plate) {
    double em = layout->em;
    for (size_t i = 0; i < plate->panel->shades.count; i++) {
        const Shade *shade = &plate->panel->shades.items[i];
        double left = pixel_across(plate, shade->from);
        double width = pixel_across(plate, shade->to) - left;
        Type type = {SMALL * em, layout->theme->ink, ALIGN_MIDDLE, .down = ALIGN_MIDDLE};
        if (!*shade->note || width < 1.5 * em)
            continue;
        bool upright =
            canvas_text_width(canvas, shade->note, &type) > width - em && width < plate->height;
        type.angle = upright ? -M_PI / 2 : 0;
        type.widest = fmax((upright ? plate->height : width) - em, em);
        canvas_text(canvas, left + width / 2, plate_y(plate, 0.5), shade->note, &type);
    }
}

double rule_labels_height(const Layout *layout, const Plate *plate) {
    for (size_t i = 0; i < plate->panel->rules.count; i++)
        if (plate->panel->rules.items[i].label)
            return LABEL_ROW * layout->em;
    return 0;
}

typedef struct Label {
    const char *text;
    double x, width;
} Label;

static int by_width(const void *first, const void *second) {
    const Label *a = first;
    const Label *b = second;
    return a->width != b->width ? (a->width > b->width) - (a->width < b->width)
                                : (a->x > b->x) - (a->x < b->x);
}

static bool has_room(Label label, const Label *others, size_t count, double gap) {
    for (size_t i = 0; i < count; i++)
        if (fabs(label.x - others[i].x) < (label.width + others[i].width) / 2 + gap)
            return false;
    return true;
}

/* The shortest have the first claim. A tick shows which rule each belongs to. */
void paint_rule_labels(Canvas *canvas, const Layout *layout, const Plate *plate) {
    double em = layout->em;
    Type type = {SMALL * em, layout->theme->ink, ALIGN_MIDDLE, .down = ALIGN_MIDDLE};
    Label *labels = memory_new(plate->panel->rules.count, sizeof *labels);
    size_t count = 0;
    for (size_t i = 0; i < plate->panel->rules.count; i++) {
        const Rule *rule = &plate->panel->rules.items[i];
        double x = floor(pixel_across(plate, rule->value)) + 0.5;
        double width = rule->label ? canvas_text_width(canvas, rule->label, &type) : NAN;
        if (x - width / 2 >= 0 && x + width / 2 <= canvas->width)
            labels[count++] = (Label){rule->label, x, width};
    }
    qsort(labels, count, sizeof *labels, by_width);
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (!has_room(labels[i], labels, kept, 0.8 * em))
            continue;
        labels[kept++] = labels[i];
        canvas_text(canvas, labels[i].x, plate->top - em, labels[i].text, &type);
        cairo_move_to(canvas->cr, labels[i].x, plate->top);
        cairo_rel_line_to(canvas->cr, 0, -0.3 * em);
        canvas_colour(canvas, layout->theme->ink, 1);
        cairo_set_line_width(canvas->cr, fmax(1, em / 13));
        cairo_stroke(canvas->cr);
    }
    free(labels);
}

/* A mark in its pixel. */
typedef struct Spot {
    Mark mark;
    const Curve *curve;
} Spot;

/* Rings come first, so that none hides a dot. */
static int by_place(const void *first, const void *second) {
    const Mark *a = &((const Spot *)first)->mark;
    const Mark *b = &((const Spot *)second)->mark;
    double across = round(a->dot.x) - round(b->dot.x);
    double order = across != 0 ? across : round(a->dot.y) - round(b->dot.y);
    return a->open != b->open ? b->open - a->open : (order > 0) - (order < 0);
}

static int by_place_and_curve(const void *first, const void *second) {
    const Spot *a = first;
    const Spot *b = second;
    int order = by_place(a, b);
    return order ? order : (a->curve > b->curve) - (a->curve < b->curve);
}

/* Marks that coincide have a sector each. */
static void paint_spots(Canvas *canvas, const Layout *layout, const Spot *spots, size_t count,
                        double size) {
    Dot at = spots->mark.dot;
    double sector = 2 * M_PI / (double)count;
    cairo_new_path(canvas->cr);
    for (size_t i = 0; i < count; i++) {
        double from = M_PI_2 + (double)i * sector;
        cairo_move_to(canvas->cr, at.x, at.y);
        cairo_arc(canvas->cr, at.x, at.y, (spots->mark.open ? 0.37 : 0.29) * size, from,
                  from + sector);
        canvas_colour(canvas, spots[i].curve->colour, 1);
        cairo_fill(canvas->cr);
    }
    if (spots->mark.open) {
        cairo_arc(canvas->cr, at.x, at.y, 0.25 * size, 0, 2 * M_PI);
        canvas_colour(canvas, layout->theme->paper, 1);
        cairo_fill(canvas->cr);
    }
}

/* Many marks are drawn smaller. */
void paint_marks(Canvas *canvas, const Layout *layout, const Plate *plate, double when) {
    LIST(Spot) spots = {0};
    size_t most = 1;
    for (size_t c = 0; c < plate->panel->curves.count; c++) {
        const Curve *curve = &plate->panel->curves.items[c];
        most = curve->marks.count > most ? curve->marks.count : most;
        for (size_t i = 0; i < curve->marks.count; i++) {
            Dot at = plate_place(plate, curve->marks.items[i].dot);
            if (at.when <= when && fabs(at.x - plate_x(plate, 0.5)) <= plate->width / 2 + 1 &&
                fabs(at.y - plate_y(plate, 0.5)) <= plate->height / 2 + 1)
                LIST_PUSH(spots, (Spot){{at, curve->marks.items[i].open}, curve});
        }
    }
    if (spots.count > 0)
        qsort(spots.items, spots.count, sizeof *spots.items, by_place_and_curve);
    double room = plate->width / (2.5 * layout->em * (double)most);
    for (size_t first = 0, end = 0; first < spots.count; first = end) {
        while (end < spots.count && by_place(&spots.items[first], &spots.items[end]) == 0)
            end++;
        paint_spots(canvas, layout, &spots.items[first], end - first,
                    layout->em * fmin(fmax(sqrt(room), 0.45), 1));
    }
    free(spots.items);
}
