/* Ticks against values worked out by hand, and the thinning of curves. */
#include "support.h"

#include "draw/plot/axis.h"
#include "draw/plot/curve.h"

#include <math.h>
#include <string.h>

static Axis axis_of(const double *values, size_t count, AxisStyle style, double room) {
    Extent extent = {0};
    Axis axis;
    for (size_t i = 0; i < count; i++)
        extent_add(&extent, values[i]);
    axis_fit(&axis, &extent, style, room);
    return axis;
}

static void add_numeral(Text *text, const Numeral *numeral) {
    text_printf(text, "%s%s%s%s", numeral->before, *numeral->raised ? "^" : "", numeral->raised,
                numeral->after);
}

Test(axes, known_ticks) {
    const struct {
        double values[3];
        AxisStyle style;
        const char *ticks;
    } cases[] = {
        {{0, 10, 3}, {0}, "0 2 4 6 8 10 |"},
        {{-0.31, 0.52, 0}, {0}, "−0.2 0 0.2 0.4 |"},
        {{0.1, 0.3, 0.2}, {0}, "0.10 0.15 0.20 0.25 0.30 |"},
        {{0, 2, 1}, {.whole = true}, "0 1 2 |"},
        {{0, 3141592, 7}, {0}, "0 1 2 3 |×10^6"},
        {{-2e-16, 4e-16, 0}, {0}, "−2 −1 0 1 2 3 4 |×10^−16"},
        {{-1e300, 1e300, INFINITY}, {0}, "−1.0 −0.5 0 0.5 1.0 |×10^300"},
        {{1.5, 1.5 + 0x1p-40, NAN}, {0}, "0 2 4 6 8 |×10^−13 + 1.5"},
        {{5, 5, 5}, {0}, "4.6 4.8 5.0 5.2 5.4 |"},
        {{1, 1 + 0x1p-52, 1}, {.noise = 1e-14}, "0.90 0.95 1.00 1.05 1.10 |"},
        {{NAN, NAN, NAN}, {0}, "−1.0 −0.5 0 0.5 1.0 |"},
        {{2, 700, 30}, {.log = true}, "1 10 100 1000 |"},
        {{3e-17, 2e-15, 0}, {.log = true}, "0 10^−17 10^−16 10^−15 10^−14 |"},
        {{1e-15, 1, -4}, {.log = true}, "10^−15 10^−10 10^−5 10^0 |"},
        {{0, 0, 0}, {.log = true}, "−1.0 −0.5 0 0.5 1.0 |"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Axis axis = axis_of(cases[i].values, 3, cases[i].style, 6);
        SCOPED(text_clear) Text text = {0};
        for (size_t k = 0; k < axis.tick_count; k++) {
            add_numeral(&text, &axis.ticks[k].label);
            text_add(&text, *axis.ticks[k].label.before ? " " : "");
        }
        text_add(&text, "|");
        add_numeral(&text, &axis.key);
        cr_expect_str_eq(text_string(&text), cases[i].ticks);
    }
}

static double number_in(const char *text) {
    const char *minus = strstr(text, "−");
    return minus ? -strtod(minus + strlen("−"), NULL) : strtod(text + strspn(text, " +"), NULL);
}

Test(axes, a_label_read_with_its_key_is_the_value_there) {
    Dice dice = {.seed = 7};
    for (int trial = 0; trial < 3000; trial++) {
        double low = (double)roll(&dice, -999, 999) * pow(10, (double)roll(&dice, -280, 280));
        double span = fmax(fabs(low), 1e-280) * (double)roll(&dice, 1, 99) *
                      pow(10, (double)roll(&dice, -12, 3));
        Axis axis = axis_of((double[]){low, low + span}, 2, (AxisStyle){.margin = 0.05},
                            (double)roll(&dice, 5, 20));
        cr_assert(axis.tick_count >= 2 && axis.tick_count <= 13, "%g + %g", low, span);
        for (size_t k = 0; k < axis.tick_count; k++) {
            double value =
                number_in(axis.ticks[k].label.before) * pow(10, number_in(axis.key.raised)) +
                number_in(axis.key.after);
            cr_assert(fabs(axis_share(&axis, value) - axis.ticks[k].share) < 1e-3, "%g + %g", low,
                      span);
        }
    }
}

Test(axes, zero_stands_apart_on_a_log_axis) {
    Axis axis = axis_of((double[]){0, 1e-8, 1e-2}, 3, (AxisStyle){.log = true}, 6);
    cr_expect(axis_share(&axis, 0) < axis.zero_room && axis.zero_room < axis_share(&axis, 1e-8));
    cr_expect(isnan(axis_share(&axis, -1)));
    cr_expect_float_eq(axis_share(&axis, 1e-5),
                       (axis_share(&axis, 1e-8) + axis_share(&axis, 1e-2)) / 2, 1e-12);
}

static bool has_dot(const Dots *dots, double x, double y) {
    for (size_t i = 0; i < dots->count; i++)
        if (dots->items[i].x == x && dots->items[i].y == y)
            return true;
    return false;
}

Test(curves, a_long_one_stays_small_and_keeps_its_spike_and_its_jump) {
    SCOPED(curve_clear) Curve curve = {.sweep = SWEEP_LINEAR};
    for (int i = 0; i <= 500000; i++) {
        curve_add(&curve, (Dot){i, i == 123457 ? 9 : (i > 400001) + 1e-9 * (i % 1000), 0});
        if (i == 400001)
            curve_add(&curve, (Dot){i, 2, 0});
    }
    cr_expect_lt(curve.dots.count, 40000);
    dots_thin(&curve.dots, curve.sweep, 500);
    cr_expect_leq(curve.dots.count, 2004);
    cr_expect(has_dot(&curve.dots, 0, 0) && has_dot(&curve.dots, 500000, 1));
    cr_expect(has_dot(&curve.dots, 123457, 9) && has_dot(&curve.dots, 400001, 2));
}

Test(curves, straightening_keeps_corners_and_turning_points) {
    Dots dots = {0};
    for (int i = 0; i <= 1000; i++)
        LIST_PUSH(dots, (Dot){i <= 700 ? i : 1400 - i, i <= 333 ? i : 333, 0});
    dots_straighten(&dots, 0.05);
    cr_expect_lt(dots.count, 25);
    cr_expect(has_dot(&dots, 333, 333) && has_dot(&dots, 700, 333) && has_dot(&dots, 400, 333));
    free(dots.items);
}

Test(curves, an_orbit_is_drawn_once) {
    const double corners[][2] = {{10, 10}, {90, 10}, {50, 80}};
    Dots dots = {0};
    for (int i = 0; i < 3000; i++)
        LIST_PUSH(dots, (Dot){corners[i % 3][0], corners[i % 3][1], 0});
    dots_drop_retraced(&dots, &(Inked){(bool[100 * 100]){0}, 100, 100});
    cr_expect_eq(dots.count, 5);
    cr_expect(has_dot(&dots, 50, 80));
    free(dots.items);
}
