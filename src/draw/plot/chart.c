#include "draw/plot/chart.h"

#include <math.h>

/* The palette's last colour is too faint for a line. */
enum { LINE_COLOURS = PALETTE_SIZE - 1 };

static const double MARGIN = 0.05;

Subplot *chart_add_subplot(Chart *chart, const char *across, const char *upward) {
    LIST_PUSH(chart->panels,
              (Subplot){.labels = {memory_copy_string(across), memory_copy_string(upward)},
                        .styles = {{.margin = MARGIN}, {.margin = MARGIN}}});
    return &chart->panels.items[chart->panels.count - 1];
}

Curve *subplot_add_curve(Subplot *panel, const char *name, Sweeping sweep) {
    LIST_PUSH(panel->curves,
              (Curve){.name = name ? memory_copy_string(name) : NULL, .sweep = sweep});
    if (sweep != SWEEP_NONE)
        panel->styles[ACROSS].margin = 0.01;
    return &panel->curves.items[panel->curves.count - 1];
}

Rule *subplot_add_rule(Subplot *panel, int axis, double value, const char *name, RuleStyle style) {
    LIST_PUSH(panel->rules, (Rule){axis, value, memory_copy_string(name), style, NULL});
    return &panel->rules.items[panel->rules.count - 1];
}

void subplot_add_shade(Subplot *panel, double from, double to, ShadeStyle style, const char *name,
                       const char *note) {
    LIST_PUSH(panel->shades,
              (Shade){from, to, style, memory_copy_string(name), memory_copy_string(note)});
}

/* Through five colours of viridis (van der Walt and Smith, 2015), short of its yellow end. Its
 * lightness rises steadily, so its order shows without colour vision. */
static Colour ramp(double share) {
    static const Colour stops[] = {0x440154, 0x3e4989, 0x26828e, 0x35b779, 0xb5de2b};
    size_t count = COUNT_OF(stops);
    double last = (double)count - 1;
    double before = fmin(floor(share * last), last - 1);
    return colour_mix(stops[(size_t)before], stops[(size_t)before + 1], share * last - before);
}

void subplot_choose_colours(Subplot *panel) {
    size_t count = panel->curves.count;
    for (size_t i = 0; i < count; i++)
        panel->curves.items[i].colour =
            count <= LINE_COLOURS ? palette_colour(i) : ramp((double)i / (double)(count - 1));
}

void subplot_extend(Extent *extent, const Subplot *panel, int axis) {
    const Extent *window = &panel->windows[axis];
    extent_join(extent, window);
    for (size_t c = 0; window->count == 0 && c < panel->curves.count; c++) {
        const Curve *curve = &panel->curves.items[c];
        for (size_t i = 0; !curve->backdrop && i < curve->dots.count; i++) {
            Dot dot = curve->dots.items[i];
            extent_add(extent, axis == ACROSS ? dot.x : dot.y + curve->breadth);
            if (axis == UPWARD && curve->breadth > 0)
                extent_add(extent, dot.y - curve->breadth);
        }
    }
    for (size_t i = 0; i < panel->rules.count; i++)
        if (panel->rules.items[i].axis == axis)
            extent_add(extent, panel->rules.items[i].value);
}

static void subplot_clear(Subplot *panel) {
    for (size_t i = 0; i < panel->curves.count; i++)
        curve_clear(&panel->curves.items[i]);
    for (size_t i = 0; i < panel->rules.count; i++) {
        free(panel->rules.items[i].name);
        free(panel->rules.items[i].label);
    }
    for (size_t i = 0; i < panel->shades.count; i++) {
        free(panel->shades.items[i].name);
        free(panel->shades.items[i].note);
    }
    free(panel->shades.items);
    free(panel->curves.items);
    free(panel->rules.items);
    free(panel->labels[ACROSS]);
    free(panel->labels[UPWARD]);
}

void chart_clear(Chart *chart) {
    for (size_t i = 0; i < chart->panels.count; i++)
        subplot_clear(&chart->panels.items[i]);
    free(chart->panels.items);
    free(chart->title);
    free(chart->subtitle);
    *chart = (Chart){0};
}
