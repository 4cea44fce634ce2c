/* The curves of plots of cases, against results that are known in closed form. */
#include "support.h"

#include "draw/plot/cases.h"

#include <string.h>

typedef struct Drawn {
    carom_document *document;
    carom_cases *cases;
    CasePlot plot;
} Drawn;

static void drawn_clear(Drawn *drawn) {
    case_plot_clear(&drawn->plot);
    carom_cases_free(drawn->cases);
    carom_document_free(drawn->document);
}

#define DRAWN(name) SCOPED(drawn_clear) Drawn name = {0}

/* Returns the panels. With no formula, they are the usual ones. */
static const Subplot *draw(Drawn *drawn, const char *world, const char *formula,
                           carom_plot_options options) {
    carom_error error;
    SCOPED(text_clear) Text name = {0};
    text_printf(&name, "worlds/unknowns/%s.yaml", world);
    char *path = source_path(text_string(&name));
    options.document = drawn->document = carom_document_read(path, &error);
    free(path);
    carom_cases_options usual = carom_cases_default_options();
    drawn->cases = carom_cases_find(drawn->document, &usual, &error);
    options.panels = &(carom_plot_panel){&formula, 1};
    options.panel_count = formula != NULL;
    cr_assert(drawn->cases &&
                  case_plot_init(&drawn->plot, drawn->cases, &options, (Pace){0}, &error),
              "%s", error.message);
    drawn->plot.plotter.error = NULL;
    return drawn->plot.plotter.chart.panels.items;
}

static void expect_curve(const Curve *curve, double (*truth)(double), double slack) {
    size_t count = 0;
    for (const Dot *dot = curve->dots.items; dot < LIST_END(curve->dots); dot++) {
        if (isnan(dot->x))
            continue;
        cr_assert_float_eq(dot->y, truth(dot->x), slack, "%.17g at %.17g", dot->y, dot->x);
        count++;
    }
    cr_expect_gt(count, 300);
}

static void expect_mark(const Curve *curve, size_t index, double x, double y, bool open) {
    cr_assert_lt(index, curve->marks.count);
    Mark mark = curve->marks.items[index];
    cr_expect(fabs(mark.dot.x - x) < 1e-12 && fabs(mark.dot.y - y) < 1e-15 && mark.open == open,
              "mark %zu: (%g, %g), open %d", index, mark.dot.x, mark.dot.y, mark.open);
}

static double rebound(double ratio) {
    return (3 * ratio - 1) / (ratio + 1);
}

Test(case_series, the_rebound_is_followed_until_it_plainly_tends_to_3) {
    DRAWN(drawn);
    const Subplot *panel = draw(&drawn, "tennis-ratio", "tennis.vy", (carom_plot_options){0});
    expect_curve(panel->curves.items, rebound, 2e-15);
    cr_expect(panel->windows[ACROSS].low == 1 && rebound(panel->windows[ACROSS].high) > 2.8);
    cr_assert_eq(panel->rules.count, 2);
    cr_expect(panel->rules.items[0].axis == UPWARD && panel->rules.items[0].value == 3);
    cr_expect_str_eq(panel->rules.items[1].label, "3");
    cr_expect_eq(panel->curves.items->marks.count, 1, "it does not jump at M = 3");
}

/* They start at rest, with their centres 9/2 and 19/2 up, under a gravity of 1. */
static double first_energy(double ratio) {
    return 4.5 * ratio + 9.5;
}

Test(case_series, energy_has_the_unknown_mass_in_it) {
    DRAWN(drawn);
    const Subplot *panel =
        draw(&drawn, "tennis-ratio", "energy", (carom_plot_options){.from = "2", .to = "5"});
    expect_curve(panel->curves.items, first_energy, 1e-13);
    cr_expect(panel->windows[ACROSS].low == 2 && panel->windows[ACROSS].high == 5);
    cr_expect_eq(panel->curves.items->marks.count, 0, "the range's ends are not the case's");
}

/* Each collision reflects the scaled velocity, so after k of its own the heavy ball has turned
 * through 2k*atan(1/sqrt(M)). */
static double heavy_at_last(double ratio) {
    double angle = atan(1 / sqrt(ratio));
    return -cos(2 * angle * ceil((ceil(M_PI / angle) - 1) / 2));
}

Test(case_series, formulas_that_cancel_are_right_to_the_last_place) {
    DRAWN(drawn);
    expect_curve(
        draw(&drawn, "pi-mass", "vx_heavy", (carom_plot_options){.log_x = true})->curves.items,
        heavy_at_last, 2e-15);
}

Test(case_series, the_count_steps_up_just_after_each_cotangent) {
    DRAWN(drawn);
    const Subplot *panel = draw(&drawn, "pi-mass", "collisions", (carom_plot_options){0});
    const Curve *curve = panel->curves.items;
    cr_assert_eq(panel->rules.count, 28);
    cr_expect_eq(curve->marks.count, 57);
    for (size_t i = 0; i < 28; i++) {
        double n = (double)i + 4;
        double place = pow(tan(M_PI / n), -2);
        cr_expect_float_eq(panel->rules.items[i].value, place, 1e-12);
        expect_mark(curve, 2 * i, place, n - 1, false);
        expect_mark(curve, 2 * i + 1, place, n, true);
    }
    cr_expect_str_eq(panel->rules.items[4].label, "3 + 2√2");
    cr_expect_null(panel->rules.items[3].label);
    for (const Dot *dot = curve->dots.items + 1; dot < LIST_END(curve->dots); dot++)
        cr_assert(!(fabs(dot->y - dot[-1].y) > 0), "a line joins two steps at %g", dot->x);
}

Test(case_series, a_case_of_one_point_is_a_dot) {
    DRAWN(drawn);
    const Curve *curve =
        draw(&drawn, "cradle-any-gap", "vx_c", (carom_plot_options){0})->curves.items;
    cr_expect_eq(curve->marks.count, 2);
    expect_mark(curve, 0, 0, 2.0 / 3, false);
    expect_mark(curve, 1, 0, 9.0 / 16, true);
}

static double sideways(double offset) {
    return fabs(offset) < 2 ? offset * sqrt((2 - offset) * (2 + offset)) / 4 : 0;
}

Test(case_series, the_usual_panels_are_of_what_varies_and_a_root_ends_smoothly) {
    DRAWN(drawn);
    const Subplot *panels = draw(&drawn, "cut-shot", NULL, (carom_plot_options){0});
    cr_assert_eq(drawn.plot.plotter.chart.panels.count, 3);
    cr_expect_str_eq(panels[1].labels[UPWARD], "final vy");
    cr_expect_str_eq(panels[2].labels[UPWARD], "collisions");
    const Curve *cue = panels[1].curves.items;
    expect_curve(cue, sideways, 1e-13);
    cr_expect_eq(cue->marks.count, 0);
    for (size_t i = 1; i < cue->dots.count; i++)
        cr_assert(!(fabs(cue->dots.items[i].y - cue->dots.items[i - 1].y) > 0.02));
}

Test(case_series, balls_that_end_the_same_in_every_case_are_left_out) {
    DRAWN(drawn);
    const Subplot *panel = draw(&drawn, "cradle-speed", NULL, (carom_plot_options){0});
    cr_assert_eq(panel->curves.count, 2);
    cr_expect_str_eq(panel->curves.items[1].name, "d");
}

/* The time is 3/u, and 0 up to u = 0. */
Test(case_series, a_pole_leaves_the_axes_and_has_no_mark) {
    DRAWN(drawn);
    const Subplot *panel = draw(&drawn, "cradle-speed", "time", (carom_plot_options){0});
    cr_expect(panel->windows[UPWARD].low == 0 && panel->windows[UPWARD].high > 5 &&
              panel->windows[UPWARD].high < 30);
    cr_expect_eq(panel->curves.items->marks.count, 1);
    expect_mark(panel->curves.items, 0, 0, 0, false);
}

Test(case_series, no_line_crosses_a_pole_of_the_formula) {
    DRAWN(drawn);
    const Subplot *panel =
        draw(&drawn, "tennis-ratio", "1/(vy_tennis - 5/2)", (carom_plot_options){0});
    const Dots *dots = &panel->curves.items->dots;
    for (size_t i = 1; i < dots->count; i++)
        cr_assert(!(dots->items[i].y * dots->items[i - 1].y < 0), "at %g", dots->items[i].x);
    cr_expect(panel->windows[UPWARD].count > 0 && panel->windows[UPWARD].high < 100);
}

Test(case_series, an_end_at_which_the_formula_has_no_value_is_open) {
    DRAWN(drawn);
    const Curve *curve =
        draw(&drawn, "cradle-speed", "vx_a/u", (carom_plot_options){0})->curves.items;
    expect_mark(curve, 0, 0, 1, true);
    expect_mark(curve, 1, 0, 0, true);
}
