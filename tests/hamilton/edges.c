/* Where a shortcut would give a wrong answer: domains, friction at rest, times and names. */
#include "fixture.h"

#include <string.h>

/* x = 1 - t - t^2/2 reaches 0 at sqrt(3) - 1. */
Test(system_edges, a_power_of_a_root_keeps_its_domain) {
    static const char *const potentials[] = {"sqrt(x)^2", "sqrt(x)*sqrt(x)", "(x^0.25)^4",
                                             "1/(x^-0.5)^2"};
    for (size_t i = 0; i < COUNT_OF(potentials) * ARITHMETIC_COUNT; i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "coordinates: [x]\nlagrangian: x'^2/2 - %s\nstart: {x: 1, x': -1}",
                    potentials[i / ARITHMETIC_COUNT]);
        TRIAL(trial) = trial_run(world.chars, EVERY_ARITHMETIC[i % ARITHMETIC_COUNT], "2");
        cr_expect_eq(carom_motion_status(trial.motion), CAROM_SINGULAR, "%s", world.chars);
        cr_expect(trial_near(&trial, CAROM_TIME, 0, "sqrt(3) - 1", "1e-12"));
    }
}

Test(system_edges, a_squared_distance_is_smooth_at_zero) {
    TRIAL(trial) = trial_run("coordinates: [x, y]\nlet: {r: sqrt(x^2 + y^2)}\n"
                             "lagrangian: x'^2 + y'^2 - r^2\nstart: {x: 0, y: 0, x': 1, y': 0}",
                             PROVED, "4");
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "sin(4)", "1e-19"));
}

/* The mass matrix is I + 3J, with J all ones. Given the accelerations, the forces that make them
 * follow from Coulomb's law. An acceleration of 0 leaves its friction with room to spare. */
static Trial run_frictions(const long *accelerations, size_t count, int precision) {
    SCOPED(text_clear) Text world = {0};
    long sum = 0;
    text_add(&world, "coordinates:\n");
    for (size_t i = 0; i < count; i++) {
        text_printf(&world, "- x%zu\n", i);
        sum += accelerations[i];
    }
    text_add(&world, "lagrangian: 3*(0");
    for (size_t i = 0; i < count; i++)
        text_printf(&world, " + x%zu'", i);
    text_add(&world, ")^2/2");
    for (size_t i = 0; i < count; i++)
        text_printf(&world, " + x%zu'^2/2", i);
    text_add(&world, "\nforces:\n");
    for (size_t i = 0; i < count; i++) {
        long a = accelerations[i];
        text_printf(&world, "  x%zu: %ld - 20*x%zu'/abs(x%zu')\n", i,
                    a + 3 * sum + 20L * ((a > 0) - (a < 0)), i, i);
    }
    text_add(&world, "start:\n");
    for (size_t i = 0; i < count; i++)
        text_printf(&world, "  x%zu: 0\n  x%zu': 0\n", i, i);
    return trial_run(world.chars, precision, "1");
}

Test(system_edges, frictions_at_rest_slide_unless_one_sticks) {
    Dice dice = {.seed = 3};
    for (int round = 0; round < 60; round++) {
        long accelerations[8];
        size_t count = (size_t)roll(&dice, 2, COUNT_OF(accelerations));
        for (size_t i = 0; i < count; i++)
            accelerations[i] = roll(&dice, 1, 5) * (roll(&dice, 0, 1) ? 1 : -1);
        bool sticks = round % 5 == 0;
        if (sticks)
            accelerations[roll(&dice, 0, (long)count - 1)] = 0;
        TRIAL(trial) = run_frictions(accelerations, count, round < 54 ? DOUBLES : LONG_FLOATS);
        cr_assert_eq(carom_motion_status(trial.motion), sticks ? CAROM_RESTING : CAROM_DONE,
                     "round %d", round);
        for (size_t i = 0; !sticks && i < count; i++)
            cr_expect_float_eq(trial_value(&trial, CAROM_RATES, i), (double)accelerations[i],
                               1e-12);
    }
}

/* Carom can't prove that log(6) is log(2) + log(3). */
Test(system_edges, times_in_no_proved_order_are_refused) {
    TRIAL(trial) = trial_run("worlds/pendulum.yaml", DOUBLES, "0");
    carom_motion *motion = trial.motion;
    const char *const pair[] = {"log(6)", "log(2) + log(3)"};
    carom_error errors[5];
    cr_assert_not(carom_motion_evolve(motion, pair, 2, NULL, NULL, &errors[0]));
    cr_assert_not(carom_motion_evolve(motion, pair, 1, pair[1], NULL, &errors[1]));
    cr_assert_not(carom_motion_evolve_every(motion, "log(6)/3", pair[1], NULL, &errors[2]));
    cr_assert_not(carom_motion_advance(motion, "log(6) - log(2) - log(3)", &errors[3]));
    cr_expect_eq(trial_value(&trial, CAROM_TIME, 0), 0);
    cr_assert(carom_motion_evolve_every(motion, "log(6)/3", pair[0], NULL, NULL));
    cr_assert_not(carom_motion_advance(motion, pair[1], &errors[4]));
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        cr_expect(strstr(errors[i].message, "can't prove whether"), "%s", errors[i].message);
}

Test(system_edges, no_column_of_a_trace_is_repeated) {
    static const char *const rows[][2] = {
        {"coordinates: [time]\nlagrangian: time'^2\nstart: {time: 5, time': 0}",
         "time_,time,time',p_time,energy\n0,5.0"},
        {"coordinates: [x]\ncartesian: {time: x}\nmasses: [1]\nstart: {x: 5, x': 0}",
         "time_,x,x',p_x,time,energy\n"},
        {"coordinates: [x, x_]\nlet: {time: 1, p_x: 1}\nlagrangian: x'^2 + x_'^2\n"
         "start: {x: 0, x': 0, x_: 0, x_': 0}",
         "time,x,x_,x',x_',p_x_,p_x__,energy\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(rows[i][0], "run", "-", "--at", "0", "--trace", "-");
        cr_expect(strstr(outcome.out, rows[i][1]) == outcome.out, "%s", outcome.out);
    }
}
