/* The curves of plots, against motions that are known in closed form. */
#include "stage.h"

#include "draw/plot/plotter.h"

#include <string.h>

typedef struct Series {
    Stage stage;
    carom_subject subject;
    Plotter plotter;
} Series;

static void series_clear(Series *series) {
    plotter_clear(&series->plotter);
    stage_free(&series->stage);
}

#define SERIES(name, world)                                        \
    SCOPED(series_clear) Series name = {.stage = stage_of(world)}; \
    (name).subject = (name).stage.scene->subject

static const Subplot *follow(Series *series, const char *across, const char *upward) {
    carom_error error;
    carom_plot_options options = carom_plot_default_options();
    Request request = {&(Formulas){across, .upward = upward}, .count = 1};
    cr_assert(plotter_init(&series->plotter, &series->subject, &options, &error) &&
                  plotter_add(&series->plotter, request) &&
                  plotter_run(&series->plotter, (Pace){0}),
              "%s", error.message);
    series->plotter.error = NULL;
    return series->plotter.chart.panels.items;
}

/* The number of steps at which y changes by more than `least`. Sets the nth of them, from 0. */
static size_t find_jumps(Dot step[2], const Curve *curve, double least, size_t n) {
    size_t count = 0;
    for (size_t i = 1; i < curve->dots.count; i++)
        if (fabs(curve->dots.items[i].y - curve->dots.items[i - 1].y) > least && count++ == n)
            memcpy(step, &curve->dots.items[i - 1], 2 * sizeof *step);
    return count;
}

static void expect_jump(const Curve *curve, size_t n, double time, double from, double to) {
    Dot step[2] = {0};
    cr_assert_gt(find_jumps(step, curve, fabs(to - from) / 2, n), n);
    for (int side = 0; side < 2; side++) {
        cr_expect_float_eq(step[side].x, time, 1e-12);
        cr_expect_float_eq(step[side].y, side ? to : from, 1e-11);
    }
}

Test(series, a_cradle_passes_its_speed_on_in_an_instant) {
    SERIES(series, "worlds/cradle.yaml");
    const Subplot *panel = follow(&series, NULL, "vx");
    cr_assert_eq(panel->curves.count, 6);
    cr_expect_str_eq(panel->curves.items[5].name, "f");
    expect_jump(&panel->curves.items[0], 0, 3, 1, 0);
    expect_jump(&panel->curves.items[5], 0, 3, 0, 1);
    cr_expect_eq(find_jumps((Dot[2]){0}, &panel->curves.items[2], 0, 0), 0);
}

Test(series, a_reversal_is_a_jump_too) {
    SERIES(series, "worlds/cradle.yaml");
    carom_run_options run = carom_run_default_options(series.stage.world);
    run.reverse_at = (const char *[]){"sqrt(2)"};
    run.reverse_count = 1;
    series.subject.run = &run;
    expect_jump(follow(&series, NULL, "vx_a")->curves.items, 0, sqrt(2), 1, -1);
}

/* The ball is let go 1 above its rest, under a gravity of 2. Hop k starts at 3 - 2^(2 - k). */
Test(series, every_hop_is_a_parabola_up_to_the_limit) {
    SERIES(series, "worlds/bounce.yaml");
    const Dots *dots = &follow(&series, NULL, "y - 1")->curves.items->dots;
    cr_assert_gt(dots->count, 1000);
    for (size_t i = 0; i < dots->count; i++) {
        double left = 3 - dots->items[i].x;
        double hop = left > 0 ? exp2(floor(log2(left))) : 0;
        cr_assert_float_eq(dots->items[i].y, left > 0 ? (left - hop) * (2 * hop - left) : 0, 1e-9);
    }
    cr_expect_eq(dots->items[dots->count - 1].x, 5);
}

/* All of the energy is the light ball's at the turn, so its speed is 100^(n/2) there. */
Test(series, pi_keeps_its_peak_in_few_dots) {
    SERIES(series, "worlds/cradle.yaml");
    char *path = source_path("worlds/pi.yaml");
    carom_document *document = carom_document_read(path, NULL);
    carom_world *world = series.stage.world;
    series.subject.world = series.stage.world = carom_world_new(document, NULL);
    carom_world_free(world);
    carom_document_free(document);
    free(path);
    const Subplot *panel = follow(&series, NULL, "vx_light");
    Extent extent = {0};
    subplot_extend(&extent, panel, UPWARD);
    cr_expect_lt(panel->curves.items->dots.count, 33000);
    cr_expect_float_eq(extent.high, 1e4, 1e-3);
    cr_expect_float_eq(extent.low, -1e4, 1e-3);
}

Test(series, units_label_and_scale_a_formula) {
    SERIES(series, "worlds/drop.yaml");
    carom_units *units = carom_units_new("cm,ms", NULL);
    series.subject.units = units;
    const Subplot *panel = follow(&series, NULL, "y_tennis - y_basketball - big - small");
    carom_units_free(units);
    cr_expect_str_eq(panel->labels[ACROSS], "time (ms)");
    cr_expect_str_eq(panel->labels[UPWARD], "y_tennis - y_basketball - big - small (cm)");
    const Dots *dots = &panel->curves.items->dots;
    cr_expect_float_eq(dots->items[0].y, 1, 1e-9);
    cr_expect_float_eq(dots->items[dots->count - 1].x, 1500, 1e-9);
}

Test(series, drift_is_that_of_the_run) {
    for (int bits = 0; bits <= 24; bits += 24) {
        SERIES(series, "worlds/triangle.yaml");
        carom_run_options run = carom_run_default_options(series.stage.world);
        run.bits = bits;
        series.subject.run = &run;
        Extent extent = {0};
        subplot_extend(&extent, follow(&series, NULL, "abs(energy_drift)"), UPWARD);
        cr_expect(bits ? extent.high > 0x1p-26 && extent.high < 0x1p-16 : extent.high == 0);
    }
}

/* The first hop loses three quarters of the 2 that the fall gave, out of 1/2 + 4. */
Test(series, an_inelastic_bounce_drops_the_energy) {
    SERIES(series, "worlds/bounce.yaml");
    expect_jump(follow(&series, NULL, "energy_drift")->curves.items, 0, 1, 0, -1.0 / 3);
}

Test(series, closed_forms_die_in_a_gas) {
    SERIES(series, "worlds/gas.yaml");
    const Dots *dots = &follow(&series, "collisions", "closed_forms")->curves.items->dots;
    cr_expect(dots->items[0].x == 0 && dots->items[0].y == 64);
    cr_expect(dots->items[dots->count - 1].x == 1000 && dots->items[dots->count - 1].y == 0);
}

static void expect_dot(Dot dot, double x, double y) {
    cr_expect_float_eq(dot.x, x, 1e-9);
    cr_expect_float_eq(dot.y, y, 1e-9);
}

static Dot last_dot(const Curve *curve) {
    return curve->dots.items[curve->dots.count - 1];
}

static const char ROUND[] = "periodic: [4, 5]\nuntil: 9\n"
                            "balls: [{position: [1, 1], velocity: [1, 0]}]\n";

Test(series, a_line_breaks_at_the_side_of_a_periodic_box) {
    SERIES(series, ROUND);
    const Dots *dots = &follow(&series, NULL, "x^2")->curves.items->dots;
    size_t breaks = 0;
    for (size_t i = 0; i < dots->count; i++) {
        if (!isnan(dots->items[i].x))
            continue;
        double time = 3 + 4 * (double)breaks++;
        expect_dot(dots->items[i - 1], time, 16);
        expect_dot(dots->items[i + 1], time, 0);
    }
    cr_expect_eq(breaks, 2);
}

Test(series, an_unwrapped_position_runs_on) {
    SERIES(series, ROUND);
    carom_run_options run = carom_run_default_options(series.stage.world);
    run.unwrapped = true;
    series.subject.run = &run;
    expect_dot(last_dot(follow(&series, NULL, "x")->curves.items), 9, 10);
}

static const char SUNK[] = "until: 9\npockets: [{center: [4, 0], radius: 1}]\nballs:\n"
                           "  - {position: [0, 0], velocity: [1, 0]}\n"
                           "  - {position: [0, 5], velocity: [0, 2]}\n"
                           "  - {position: [9, 9], velocity: [7, 0], mass: inf}\n";

Test(series, a_curve_ends_in_a_pocket) {
    SERIES(series, SUNK);
    const Subplot *panel = follow(&series, NULL, "x");
    expect_dot(last_dot(&panel->curves.items[0]), 3, 3);
    expect_dot(last_dot(&panel->curves.items[1]), 9, 0);
}

Test(series, totals_leave_out_paddles_and_pocketed_balls) {
    const struct {
        const char *name;
        double from, to;
    } totals[] = {{"energy", 2.5, 2}, {"kinetic", 2.5, 2}, {"mean_speed", 1.5, 2}};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        SERIES(series, SUNK);
        expect_jump(follow(&series, NULL, totals[i].name)->curves.items, 0, 3, totals[i].from,
                    totals[i].to);
    }
}

/* The piston meets the ball at t = 2, and sends it off at twice its own speed. */
static const char PUSHED[] = "until: 6\nballs: [{position: [3, 0]}]\n"
                             "walls: [{segment: [[0, -1], [0, 1]], velocity: [1, 0]}]\n";

Test(series, a_piston_does_work) {
    SERIES(series, PUSHED);
    expect_jump(follow(&series, NULL, "energy")->curves.items, 0, 2, 0, 2);
}

Test(series, a_space_time_diagram_has_the_piston_that_turns_back) {
    SERIES(series, PUSHED);
    carom_run_options run = carom_run_default_options(series.stage.world);
    run.reverse_at = (const char *[]){"4"};
    run.reverse_count = 1;
    series.subject.run = &run;
    carom_plot_options options = carom_plot_default_options();
    cr_assert(plotter_init(&series.plotter, &series.subject, &options, NULL) &&
              VIEWS_OF_BALLS[0].add(&series.plotter) && plotter_run(&series.plotter, (Pace){0}));
    const Subplot *panel = series.plotter.chart.panels.items;
    cr_assert_eq(panel->curves.count, 2);
    expect_dot(last_dot(&panel->curves.items[0]), 6, 3);
    expect_dot(last_dot(&panel->curves.items[1]), 6, 2);
}

Test(series, paths_are_drawn_over_the_walls) {
    SERIES(series, "worlds/stadium.yaml");
    carom_plot_options options = carom_plot_default_options();
    cr_assert(plotter_init(&series.plotter, &series.subject, &options, NULL) &&
              VIEWS_OF_BALLS[1].add(&series.plotter));
    const Dots *dots = &series.plotter.chart.panels.items->curves.items[1].dots;
    cr_assert_gt(dots->count, 50);
    for (const Dot *dot = dots->items; dot < LIST_END(*dots); dot++)
        cr_assert(isnan(dot->x) || fabs(hypot(fmax(fabs(dot->x) - 4, 0), dot->y) - 4) < 1e-12);
}

/* A disc that comes to roll keeps its angular momentum about the floor, -1, and so 2/3 of its
 * speed.
 */
static const char GRIPPED[] = "until: 2\ntangential_restitution: 0\n"
                              "balls: [{position: [0, 2], velocity: [1, -1], inertia: 1/2}]\n"
                              "walls: [{through: [[0, 0], [1, 0]]}]\n";

Test(series, spin_counts_in_the_totals) {
    const struct {
        const char *formula;
        double from, to;
    } values[] = {{"spin", 0, -2.0 / 3}, {"kinetic", 1, 5.0 / 6}, {"angular_momentum", -2, 0}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        SERIES(series, GRIPPED);
        expect_jump(follow(&series, NULL, values[i].formula)->curves.items, 0, 1, values[i].from,
                    values[i].to);
    }
}

static const char FALL[] = "coordinates: [y]\nlagrangian: y'^2/2 - 2*y\nbarriers: [y]\n"
                           "start: {y: 2, y': 0}\nuntil: 5\n";

Test(series, a_barrier_is_met_at_its_time_in_both_directions) {
    for (int sign = -1; sign <= 1; sign += 2) {
        SERIES(series, FALL);
        series.subject.until = sign < 0 ? "-5" : "5";
        const Curve *curve = follow(&series, NULL, "y'")->curves.items;
        for (size_t n = 0; n < 2; n++)
            expect_jump(curve, n, sign * sqrt(2) * (double)(2 * n + 1), -sign * sqrt(8),
                        sign * sqrt(8));
    }
}

Test(series, a_phase_portrait_lies_on_its_level_of_energy) {
    SERIES(series, "worlds/pendulum.yaml");
    const Dots *dots =
        &follow(&series, "g*(cos(angle) - cos(amplitude))", "angle'^2/2")->curves.items->dots;
    cr_assert_gt(dots->count, 1000);
    for (size_t i = 0; i < dots->count; i++)
        cr_assert_float_eq(dots->items[i].x, dots->items[i].y, 1e-12);
}
