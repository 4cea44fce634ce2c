/* Each way to expand a series, against another, against closed forms, and against heyoka. */
#include "fixture.h"

static const char *const PENDULUM = "worlds/double-pendulum.yaml";

static void write_coupling(Text *world, Dice *dice, int a, int b) {
    long kind = roll(dice, 0, 6);
    if (kind == 0)
        text_printf(world, " + x%d'*x%d'*cos(x%d - x%d/2)", a, b, a, b);
    else if (kind == 1)
        text_printf(world, " - x%d^2*x%d^2", a, b);
    else if (kind == 2)
        text_printf(world, " + 1/(1 + x%d^2 + x%d^2)", a, b);
    else if (kind == 3)
        text_printf(world, " - abs(x%d - x%d/2 + 1/7)", a, b);
    else if (kind == 4)
        text_printf(world, " + t*x%d", a);
}

/* The first two coordinates may be held to a circle, round which the best pivots change. */
static void write_ring(Text *world, Dice *dice, int size) {
    text_add(world, "coordinates: [x0");
    for (int i = 1; i < size; i++)
        text_printf(world, ", x%d", i);
    text_add(world, "]\nlagrangian: 0");
    for (int i = 0; i < size; i++) {
        text_printf(world, " + 2*x%d'^2 - %ld*x%d^2", i, roll(dice, 1, 5), i);
        write_coupling(world, dice, i, (i + 1) % size);
    }
    text_add(world, "\nstart: {x0: 3/5, x0': 8/5");
    if (size > 1)
        text_add(world, ", x1: 4/5, x1': -6/5");
    for (int i = 2; i < size; i++)
        text_printf(world, ", x%d: %ld/97, x%d': 0", i, roll(dice, 1, 70), i);
    text_printf(world, "}\nconstraints: [%s]\n",
                size > 1 && roll(dice, 0, 1) ? "x0^2 + x1^2 - 1" : "");
}

Test(series, doubles_agree_with_longer_floats_at_every_size) {
    for (uint64_t seed = 0; seed < 48; seed++) {
        Dice dice = {seed, 0};
        int size = (int)(seed % 6) + 1;
        SCOPED(text_clear) Text world = {0};
        write_ring(&world, &dice, size);
        TRIAL(doubles) = trial_run(world.chars, DOUBLES, "3");
        TRIAL(floats) = trial_run(world.chars, 80, "3");
        cr_assert_eq(carom_motion_status(doubles.motion), CAROM_DONE, "%s", world.chars);
        for (size_t i = 0; i < (size_t)size; i++) {
            cr_expect_float_eq(trial_value(&doubles, CAROM_COORDINATES, i),
                               trial_value(&floats, CAROM_COORDINATES, i), 1e-13, "%s",
                               world.chars);
        }
    }
}

/* The figure is that of heyoka at 320 bits. */
Test(series, tapered_orders_keep_all_their_digits) {
    const char *truth =
        "-0.879268714462656687033969872221934693887544588073121837480519061141529987";
    TRIAL(floats) = trial_run(PENDULUM, 240, "2");
    TRIAL(proved) = trial_run(PENDULUM, -70, "2");
    cr_expect(trial_near(&floats, CAROM_COORDINATES, 0, truth, "1e-70"));
    cr_expect(trial_near(&proved, CAROM_COORDINATES, 0, truth, "1e-70"));
}

Test(series, floats_beyond_the_range_of_doubles_keep_their_digits_and_their_steps) {
    TRIAL(tangent) = trial_run(
        "{coordinates: [x], lagrangian: x'^2 + (1 + x^2)^2, start: {x: 0, x': 1}}", 1000, "1/2");
    cr_expect(trial_near(&tangent, CAROM_COORDINATES, 0, "tan(1/2)", "1e-299"));
    TRIAL(longer) = trial_run(PENDULUM, 900, "1/4");
    /* It takes 7 or 8 at any precision, unless a step fails its check and is halved. */
    cr_expect_leq(carom_motion_get_stats(longer.motion)->steps, 9);
}

/* The angle is 2 asin(sn(w t)/2), for the modulus 1/2. */
Test(series, a_fast_motion_is_proved_like_a_slow_one) {
    static const int exponents[] = {0, 6, 12, 20, 80, 150};
    for (size_t i = 0; i < COUNT_OF(exponents); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "{let: {w: 1e%d}, coordinates: [x], lagrangian: x'^2/2 + w^2*cos(x), "
                    "start: {x: 0, x': w}}",
                    exponents[i]);
        TRIAL(trial) = trial_run(world.chars, PROVED, "3/w");
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "0.36307087771934376016352", "1e-20"));
        cr_expect_eq(carom_motion_get_stats(trial.motion)->reruns, 0, "%s", world.chars);
    }
}

/* It reaches the spring at t = 1, and spends half a period in it. */
Test(series, a_stiff_spring_is_proved_after_a_long_flight) {
    TRIAL(trial) = trial_run("{coordinates: [x], lagrangian: x'^2 - 1e24*(x + abs(x))^2/4, "
                             "start: {x: -1, x': 1}}",
                             PROVED, "2");
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "pi/1e12 - 1", "1e-20"));
}

/* Plain enclosures would lose some 500 bits. */
Test(series, a_frame_loses_few_bits_on_the_double_pendulum) {
    TRIAL(proved) = trial_run(PENDULUM, -12, "20");
    TRIAL(floats) = trial_run(PENDULUM, 70, "20");
    char *truth = trial_text(&floats, CAROM_COORDINATES, 0);
    cr_expect(trial_near(&proved, CAROM_COORDINATES, 0, truth, "1e-12"));
    cr_expect_lt(carom_motion_get_stats(proved.motion)->bits, 110);
    free(truth);
}
