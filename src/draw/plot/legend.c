/* The legend of a panel: rows of entries above it. */
#include "draw/plot/layout.h"

#include <math.h>
#include <string.h>

/* Of more curves than this, which are on a ramp of colours, a few stand for the rest. */
enum { MOST_LISTED = 16, STANDING_FOR_ALL = 5 };

static const double ROW = 1.45, SWATCH = 2, GAP = 1.2, LONGEST = 24;

static void list_curves(Plate *plate) {
    size_t count = plate->panel->curves.count;
    size_t listed = count <= MOST_LISTED ? count : STANDING_FOR_ALL;
    for (size_t i = 0; i < listed; i++) {
        const Curve *curve =
            &plate->panel->curves.items[listed == count ? i : i * (count - 1) / (listed - 1)];
        if (curve->name)
            LIST_PUSH(plate->legend, (Entry){curve->name, .curve = curve});
    }
    if (listed < count)
        LIST_PUSH(plate->legend, (Entry){.text = "and those between them, in order"});
}

static void list_rules(Plate *plate) {
    const Rule *rules = plate->panel->rules.items;
    for (size_t i = 0; i < plate->panel->rules.count; i++)
        if (*rules[i].name && (i == 0 || strcmp(rules[i].name, rules[i - 1].name) != 0))
            LIST_PUSH(plate->legend, (Entry){rules[i].name, .rule = &rules[i]});
}

static void list_shades(Plate *plate) {
    bool listed[SHADE_STYLES] = {0};
    for (size_t i = 0; i < plate->panel->shades.count; i++) {
        const Shade *shade = &plate->panel->shades.items[i];
        if (*shade->name && !listed[shade->style])
            LIST_PUSH(plate->legend, (Entry){shade->name, .shade = shade});
        listed[shade->style] |= *shade->name != 0;
    }
}

static void list_remarks(Plate *plate) {
    bool negative = false;
    bool missing = false;
    for (size_t c = 0; c < plate->panel->curves.count; c++) {
        const Dots *dots = &plate->panel->curves.items[c].dots;
        for (size_t i = 0; i < dots->count; i++) {
            Dot dot = dots->items[i];
            negative = negative || (plate->axes[ACROSS].log && dot.x < 0) ||
                       (plate->axes[UPWARD].log && dot.y < 0);
            missing = missing || (!isnan(dot.x) && !isfinite(dot.y));
        }
    }
    if (negative)
        LIST_PUSH(plate->legend, (Entry){.text = "values below 0 are left out"});
    if (missing)
        LIST_PUSH(plate->legend, (Entry){.text = "gaps have no finite value"});
}

static bool is_remark(const Entry *entry) {
    return !entry->curve && !entry->rule && !entry->shade;
}

static Type type_of(const Entry *entry, const Plate *plate, const Layout *layout) {
    return (Type){0.92 * layout->em, is_remark(entry) ? layout->theme->muted : layout->theme->ink,
                  .down = ALIGN_MIDDLE,
                  .widest = fmin(LONGEST * layout->em, plate->width - SWATCH * layout->em)};
}

static double indent_of(const Entry *entry, const Layout *layout) {
    return is_remark(entry) ? 0 : SWATCH * layout->em;
}

/* The key of the upward axis has the start of the last row. */
void legend_arrange(Plate *plate, const Layout *layout, Canvas *canvas) {
    double em = layout->em;
    plate->legend.count = 0;
    list_curves(plate);
    list_rules(plate);
    list_shades(plate);
    list_remarks(plate);
    double key = numeral_width(canvas, &plate->axes[UPWARD].key, em);
    double start = key > 0 ? key + 2 * GAP * em : 0;
    double x = start;
    double y = 0;
    for (size_t i = 0; i < plate->legend.count; i++) {
        Entry *entry = &plate->legend.items[i];
        Type type = type_of(entry, plate, layout);
        double width = indent_of(entry, layout) +
                       fmin(canvas_text_width(canvas, entry->text, &type), type.widest);
        if (x > start && x + width > plate->width) {
            x = start;
            y += ROW * em;
        }
        entry->x = x;
        entry->y = y + 0.8 * em;
        x += width + GAP * em;
    }
    plate->legend_height = plate->legend.count > 0 || key > 0 ? y + 1.75 * em : 0.5 * em;
    plate->legend_height += rule_labels_height(layout, plate);
}

void legend_paint(const Plate *plate, const Layout *layout, Canvas *canvas) {
    for (size_t i = 0; i < plate->legend.count; i++) {
        const Entry *entry = &plate->legend.items[i];
        double x = plate->left + entry->x;
        double y = floor(plate->top - plate->legend_height + entry->y) + 0.5;
        cairo_move_to(canvas->cr, x + 0.1 * layout->em, y);
        cairo_line_to(canvas->cr, x + (SWATCH - 0.5) * layout->em, y);
        if (entry->curve) {
            canvas_colour(canvas, entry->curve->colour, 1);
            cairo_set_line_width(canvas->cr, 0.23 * layout->em);
            cairo_stroke(canvas->cr);
        } else if (entry->rule) {
            stroke_rule(canvas, layout, entry->rule);
        } else if (entry->shade) {
            cairo_rectangle(canvas->cr, x, y - 0.45 * layout->em, (SWATCH - 0.4) * layout->em,
                            0.9 * layout->em);
            fill_shade(canvas, layout, entry->shade);
        }
        Type type = type_of(entry, plate, layout);
        canvas_text(canvas, x + indent_of(entry, layout), y, entry->text, &type);
    }
}
