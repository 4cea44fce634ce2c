/* The C API, as a program would use it. */
#include "fixture.h"

#include <math.h>
#include <string.h>

static carom_system *new_pendulum(carom_error *error, const char *second_name) {
    carom_system_formulas formulas = carom_system_default_formulas();
    formulas.coordinates = (const char *[]){"a", NULL};
    formulas.let = (carom_named_formula[]){{"length", "2"}, {second_name, "8"}, {0}};
    formulas.cartesian =
        (carom_named_formula[]){{"x", "length*sin(a)"}, {"y", "-length*cos(a)"}, {0}};
    formulas.masses = (const char *[]){"3", "3", NULL};
    formulas.potential = "3*g*y";
    formulas.start = (carom_named_formula[]){{"a", "1"}, {"a'", "0"}, {0}};
    return carom_system_from_formulas(&formulas, error);
}

Test(api, a_system_from_formulas) {
    carom_error error;
    cr_expect_null(new_pendulum(&error, "length"));
    cr_expect(strstr(error.message, "twice"));
    cr_expect_null(new_pendulum(&error, "G"));
    cr_expect(strstr(error.message, "unknown name 'g'"));
    carom_system *system = new_pendulum(&error, "g");
    cr_assert_not_null(system, "%s", error.message);
    double angle = 0.5;
    double rate = 2;
    double momentum = 0;
    double positions[2];
    cr_expect(carom_system_momenta(system, &momentum, 0, &angle, &rate, NULL));
    cr_expect_float_eq(momentum, 3 * 4 * 2, 1e-13);
    cr_expect(carom_system_cartesian(system, positions, 0, &angle, NULL));
    cr_expect_float_eq(positions[1], -2 * cos(angle), 1e-15);
    cr_expect_str_eq(carom_system_item_name(system, CAROM_MOMENTA, 0), "p_a");
    cr_expect_null(carom_system_item_name(system, CAROM_MOMENTA, 1));
    carom_system_free(system);
}

Test(api, rates_to_momenta_and_back) {
    static const char *const worlds[] = {
        "worlds/double-pendulum.yaml",
        "{coordinates: [x, y], lagrangian: t*x*y' - sqrt(1 - x'^2 - y'^2), "
        "start: {x: 0, y: 0, x': 0, y': 0}}",
        "{coordinates: [x, y], momenta: [p, s], hamiltonian: sqrt(1 + p^2 + (s - abs(x))^2), "
        "start: {x: 1, y: 0, p: 0, s: 0}}"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        carom_system *system = load_system(worlds[i], NULL);
        const double coordinates[] = {-0.3, 1.1};
        const double rates[] = {0.7, -0.65};
        double momenta[2];
        double again[2];
        cr_expect(carom_system_momenta(system, momenta, 2, coordinates, rates, NULL));
        cr_expect(carom_system_rates(system, again, 2, coordinates, momenta, NULL));
        cr_expect_float_eq(again[0], rates[0], 1e-14);
        cr_expect_float_eq(again[1], rates[1], 1e-14);
        if (i > 0) {
            cr_expect_float_eq(momenta[0], 0.7 / sqrt(1 - 0.49 - 0.4225), 1e-13);
            cr_expect_not(
                carom_system_momenta(system, momenta, 2, coordinates, (double[]){2, 0}, NULL));
        }
        carom_system_free(system);
    }
}

Test(api, steps_follow_the_motion_through_impacts_to_its_end) {
    const char *world = "{coordinates: [x], lagrangian: x'^2 - x^2, barriers: [x], "
                        "watch: {end: t - 9}, start: {x: 1, x': 0}}";
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        carom_motion_options options = options_for(EVERY_ARITHMETIC[i]);
        options.stop_at = "end";
        TRIAL(trial) = trial_start(world, options);
        double before = 0;
        for (int steps = 0; !*carom_motion_reason(trial.motion); steps++) {
            cr_assert(carom_motion_step(trial.motion) == CAROM_DONE && steps < 100);
            double time = trial_value(&trial, CAROM_TIME, 0);
            cr_expect_gt(time, before);
            cr_expect_float_eq(trial_value(&trial, CAROM_COORDINATES, 0), fabs(cos(time)), 1e-14);
            before = time;
        }
        cr_expect_float_eq(before, 9, 1e-14);
        carom_motion_advance(trial.motion, "1", NULL);
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "cos(1)", "1e-14"));
    }
}

static bool count_sample(void *context, carom_motion *motion) {
    (void)motion;
    return ++*(int *)context < 1000;
}

Test(api, samples_change_nothing_and_must_be_in_order) {
    int samples = 0;
    carom_motion_options options = options_for(DOUBLES);
    options.context = &samples;
    TRIAL(sampled) = trial_start("worlds/double-pendulum.yaml", options);
    cr_expect_not(carom_motion_evolve(sampled.motion, (const char *[]){"2", "1"}, 2, NULL,
                                      count_sample, NULL));
    cr_expect(carom_motion_evolve(sampled.motion, (const char *[]){"0", "pi", "2*g"}, 3, "50",
                                  count_sample, NULL));
    cr_expect_eq(samples, 3);
    TRIAL(direct) = trial_run("worlds/double-pendulum.yaml", DOUBLES, "50");
    cr_expect_eq(trial_value(&sampled, CAROM_RATES, 1), trial_value(&direct, CAROM_RATES, 1));
    carom_motion_evolve_every(sampled.motion, "1e-3", "2", count_sample, NULL);
    cr_expect_eq(samples, 1000);
    cr_expect_eq(carom_motion_status(sampled.motion), CAROM_INTERRUPTED);
}

static bool stop_once(void *context, double share) {
    bool *stopped = context;
    if (*stopped || share < 0.3)
        return true;
    *stopped = true;
    return false;
}

Test(api, an_interrupted_motion_goes_on) {
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        bool stopped = false;
        carom_motion_options options = options_for(EVERY_ARITHMETIC[i]);
        options.on_progress = stop_once;
        options.context = &stopped;
        TRIAL(trial) = trial_start(
            "{coordinates: [x], lagrangian: x'^2 - x^2, start: {x: 1, x': 0}}", options);
        carom_motion_advance(trial.motion, "900", NULL);
        cr_expect_eq(carom_motion_status(trial.motion), CAROM_INTERRUPTED);
        double time = trial_value(&trial, CAROM_TIME, 0);
        cr_expect_float_eq(trial_value(&trial, CAROM_COORDINATES, 0), cos(time), 1e-12);
        carom_motion_advance(trial.motion, "900", NULL);
        cr_expect_eq(carom_motion_status(trial.motion), CAROM_DONE);
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "cos(900)", "1e-12"));
    }
}
