/* Motions against theory and published figures. */
#include "fixture.h"

#include <math.h>

typedef struct Table {
    FILE *file;
    int rows;
} Table;

static bool compare_row(void *context, carom_motion *motion) {
    Table *table = context;
    double time = 0;
    double coordinates[2];
    carom_motion_values(motion, CAROM_TIME, &time);
    carom_motion_values(motion, CAROM_COORDINATES, coordinates);
    char published[64];
    char ours[64];
    cr_assert_not_null(fgets(published, sizeof published, table->file));
    snprintf(ours, sizeof ours, "%.1f,%.4f,%.4f\n", time, coordinates[0], coordinates[1]);
    cr_expect_str_eq(ours, published);
    table->rows++;
    return true;
}

/* The tables are those of "Introducing the Hamilton library", by its author (github.com/mstksg). */
Test(known, both_published_tables_to_all_four_decimals) {
    static const char *const files[][2] = {
        {"worlds/double-pendulum.yaml", "tests/hamilton/double-pendulum.csv"},
        {"worlds/two-body.yaml", "tests/hamilton/two-body.csv"}};
    for (size_t i = 0; i < 2 * COUNT_OF(files); i++) {
        char *path = source_path(files[i / 2][1]);
        Table table = {fopen(path, "r"), 0};
        free(path);
        char header[64];
        cr_assert(table.file && fgets(header, sizeof header, table.file));
        carom_motion_options options = options_for(i % 2 ? -10 : DOUBLES);
        options.context = &table;
        TRIAL(trial) = trial_start(files[i / 2][0], options);
        cr_expect(carom_motion_evolve_every(trial.motion, "0.1", "2.4", compare_row, NULL));
        cr_expect_eq(table.rows, 25);
        fclose(table.file);
    }
}

Test(known, oscillator_forwards_and_backwards) {
    const char *world = "{coordinates: [x], lagrangian: x'^2/2 - 2*x^2, start: {x: 1, x': 2}}";
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        const char *bound = bound_for(EVERY_ARITHMETIC[i]);
        TRIAL(trial) = trial_run(world, EVERY_ARITHMETIC[i], "30");
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "cos(60) + sin(60)", bound));
        carom_motion_advance(trial.motion, "-7", NULL);
        cr_expect(trial_near(&trial, CAROM_RATES, 0, "2*sin(14) + 2*cos(14)", bound));
    }
    TRIAL(trial) = trial_run(world, -320, "3");
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "cos(6) + sin(6)", "1e-320"));
}

Test(known, driven_damped_and_scaled_oscillators) {
    static const char *const rows[][4] = {
        {"lagrangian: x'^2/2 - x^2/2, forces: {x: cos(t)}, start: {x: 0, x': 0}", "2", "sin(2)"},
        {"lagrangian: x'^2/2 - x^2, forces: {x: -2*x'}, start: {x: 1, x': -1}", "2",
         "exp(-2)*cos(2)"},
        {"lagrangian: exp(2*t)*(x'^2/2 - x^2), start: {x: 1, x': -1}", "2", "exp(-2)*cos(2)"},
        {"lagrangian: 1e-30*x'^2 - 1e10*x^2, start: {x: 1, x': 0}", "1e-19", "cos(10)"},
        {"lagrangian: x'^2 - 1e-40*x^2, start: {x: 1, x': 0}", "1e21", "cos(10)"},
        {"lagrangian: x - sqrt(1 - x'^2), start: {x: 0, x': 0}", "2", "sqrt(5) - 1"},
        {"cartesian: {x: x}, masses: [1 + t], start: {x: 0, x': 1}", "2", "log(3)"},
        {"hamiltonian: p*x, momenta: [p], start: {x: 1, p: 1}", "1", "exp(1)"},
    };
    for (size_t i = 0; i < COUNT_OF(rows) * ARITHMETIC_COUNT; i++) {
        const char *const *row = rows[i / ARITHMETIC_COUNT];
        int precision = EVERY_ARITHMETIC[i % ARITHMETIC_COUNT];
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "{coordinates: [x], %s}", row[0]);
        TRIAL(trial) = trial_run(world.chars, precision, row[1]);
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, row[2], bound_for(precision)), "%s",
                  row[0]);
    }
}

/* A free particle whose position is f(x) has f(x) = f(x0) + t, which tests f's first two
 * derivatives and its recurrence against its value. */
Test(known, every_function_has_the_right_series) {
    static const char *const functions[] = {
        "sqrt(x)",  "cbrt(x)", "cbrt(-x)", "sin(x)",      "cos(x)",      "tan(x)",
        "asin(x)",  "acos(x)", "atan(x)",  "atan2(x, 2)", "atan2(1, x)", "sinh(x)",
        "cosh(x)",  "tanh(x)", "exp(x)",   "log(x)",      "x^7",         "x^-3",
        "x^(-5/3)", "x^pi",    "2^x",      "(1 + x)^x"};
    for (size_t i = 0; i < COUNT_OF(functions) * ARITHMETIC_COUNT; i++) {
        int precision = EVERY_ARITHMETIC[i % ARITHMETIC_COUNT];
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "{coordinates: [x, y], let: {f: '%s'}, cartesian: {gap: f - y}, "
                    "lagrangian: f'^2 + y'^2, start: {x: 1/2, x': 1/8, y: f, y': f'}}",
                    functions[i / ARITHMETIC_COUNT]);
        TRIAL(trial) = trial_run(world.chars, precision < 0 ? -12 : precision, "1");
        cr_expect(trial_near(&trial, CAROM_CARTESIAN, 0, "0", bound_for(precision)), "%s",
                  world.chars);
        cr_expect_eq(carom_motion_status(trial.motion), CAROM_DONE);
        cr_expect_gt(trial_value(&trial, CAROM_COORDINATES, 0), 0.55);
    }
}

/* With eccentricity 3/5, the eccentric anomaly E is reached at the time E - 3/5 sin E. */
Test(known, kepler_orbit) {
    const char *world = "{coordinates: [x, y], lagrangian: (x'^2 + y'^2)/2 + 1/sqrt(x^2 + y^2), "
                        "start: {x: 2/5, y: 0, x': 0, y': 2}}";
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        const char *bound = bound_for(EVERY_ARITHMETIC[i]);
        TRIAL(trial) = trial_run(world, EVERY_ARITHMETIC[i], "20 - 3/5*sin(20)");
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "cos(20) - 3/5", bound));
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 1, "4/5*sin(20)", bound));
    }
}

/* A quarter period is K(sin(amplitude/2)) sqrt(length/g), and K(k) = pi/(2 agm(1, sqrt(1 - k^2))).
 */
Test(known, pendulum_period_is_an_elliptic_integral) {
    mpfr_t mean;
    mpfr_t one;
    mpfr_inits2(300, mean, one, (mpfr_ptr)NULL);
    mpfr_set_ui(one, 1, MPFR_RNDN);
    mpfr_cos(mean, one, MPFR_RNDN);
    mpfr_agm(mean, mean, one, MPFR_RNDN);
    char quarter[160];
    mpfr_snprintf(quarter, sizeof quarter, "pi/(2*%.80Rf*sqrt(9.81))", mean);
    mpfr_clears(mean, one, (mpfr_ptr)NULL);
    carom_motion_options options = options_for(-50);
    options.stop_at = "bottom";
    TRIAL(trial) = trial_start("worlds/pendulum.yaml", options);
    carom_motion_advance(trial.motion, "10", NULL);
    cr_expect_eq(carom_motion_status(trial.motion), CAROM_DONE);
    cr_expect(trial_near(&trial, CAROM_TIME, 0, quarter, "1e-50"));
}

Test(known, all_formulations_agree) {
    static const char *const worlds[] = {
        "{coordinates: [a, b], cartesian: {x: sin(a) + sin(b)/2}, start: {a: 1, b: 0, a': 0, b': "
        "1/2}, lagrangian: 3/2*a'^2 + b'^2/4 + a'*b'*cos(a - b) + 15*cos(a) + 5*cos(b)}",
        "{coordinates: [a, b], cartesian: {x: sin(a) + sin(b)/2}, momenta: [p, s], "
        "let: {c: cos(a - b)}, start: {a: 1, b: 0, p: c/2, s: 1/4}, "
        "hamiltonian: (p^2/2 - 2*c*p*s + 3*s^2)/(3 - 2*c^2) - 15*cos(a) - 5*cos(b)}",
        "{coordinates: [u, v, x, y], cartesian: {x: x, y: y, u: u, v: v}, masses: [2, 2, 1, 1], "
        "potential: 5*(v + 2*y), constraints: [u^2 + v^2 - 1, (x - u)^2 + (y - v)^2 - 1/4], "
        "start: {u: sin(1), v: -cos(1), x: u, y: v - 1/2, u': 0, v': 0, x': 1/4, y': 0}}",
        "{coordinates: [u, v, x, y], cartesian: {x: x}, momenta: [pu, pv, px, py], "
        "hamiltonian: (pu^2 + pv^2)/2 + (px^2 + py^2)/4 + 5*(v + 2*y), "
        "constraints: [u^2 + v^2 - 1, (x - u)^2 + (y - v)^2 - 1/4], "
        "start: {u: sin(1), v: -cos(1), x: u, y: v - 1/2, pu: 0, pv: 0, px: 1/2, py: 0}}"};
    TRIAL(reference) = trial_run("worlds/double-pendulum.yaml", -36, "1");
    char *position = trial_text(&reference, CAROM_CARTESIAN, 2);
    char *energy = trial_text(&reference, CAROM_ENERGY, 0);
    for (size_t i = 0; i < COUNT_OF(worlds) * ARITHMETIC_COUNT; i++) {
        int precision = EVERY_ARITHMETIC[i % ARITHMETIC_COUNT];
        TRIAL(trial) = trial_run(worlds[i / ARITHMETIC_COUNT], precision, "1");
        cr_expect(trial_near(&trial, CAROM_CARTESIAN, 0, position, bound_for(precision)), "%zu", i);
        cr_expect(trial_near(&trial, CAROM_ENERGY, 0, energy, bound_for(precision)), "%zu", i);
    }
    free(position);
    free(energy);
}

static bool keep_largest_residual(void *context, carom_motion *motion) {
    double residual = 0;
    carom_motion_values(motion, CAROM_LARGEST_RESIDUAL, &residual);
    double *largest = context;
    *largest = residual <= *largest ? *largest : residual;
    return true;
}

/* The end point is that of heyoka at 320 bits. */
Test(known, top_keeps_its_constraints) {
    double largest = 0;
    carom_motion_options options = options_for(DOUBLES);
    options.context = &largest;
    TRIAL(trial) = trial_start("worlds/top.yaml", options);
    carom_motion_evolve_every(trial.motion, "30/1000", "30", keep_largest_residual, NULL);
    cr_expect(largest > 0 && largest < 1e-14, "%g", largest);
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "-0.47445169480502611767", "1e-9"));
}

/* A bead on a circle at speed v feels v^2/r, which is the multiplier times the gradient, -2r. */
Test(known, multipliers_and_redundant_constraints) {
    const char *start = "start: {x: 2, y: 0, x': 0, y': 6}";
    SCOPED(text_clear) Text single = {0};
    SCOPED(text_clear) Text twice = {0};
    const char *head = "coordinates: [x, y], lagrangian: (x'^2 + y'^2)/2, constraints: ";
    text_printf(&single, "{%s[x^2 + y^2 - 4], %s}", head, start);
    text_printf(&twice, "{%s[x^2 + y^2 - 4, sqrt(x^2 + y^2) - 2], %s}", head, start);
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        int precision = EVERY_ARITHMETIC[i];
        TRIAL(one) = trial_run(single.chars, precision, "5");
        cr_expect(trial_near(&one, CAROM_MULTIPLIERS, 0, "-9/2", bound_for(precision)));
        TRIAL(two) = trial_run(twice.chars, precision, "5");
        if (precision == PROVED)
            cr_expect_eq(carom_motion_status(two.motion), CAROM_UNDECIDED);
        else
            cr_expect(trial_near(&two, CAROM_COORDINATES, 0, "2*cos(15)", bound_for(precision)));
    }
}

/* Three equal cranks carry one bar. The third is redundant, but only where the others hold, and it
 * is what takes the bar through the poses in which the first two are in line with it. */
Test(known, linkage_turns_through_its_dead_points) {
    const char *world =
        "{coordinates: [x, y, a], lagrangian: (x'^2 + y'^2 + a'^2)/2, constraints: [x^2 + y^2 - 1, "
        "(x + 2*cos(a) - 2)^2 + (y + 2*sin(a))^2 - 1, (x - sin(a))^2 + (y + cos(a) - 1)^2 - 1], "
        "start: {x: 3/5, y: 4/5, a: 0, x': -4/5, y': 3/5, a': 0}}";
    TRIAL(trial) = trial_run(world, DOUBLES, "50");
    cr_expect_eq(carom_motion_status(trial.motion), CAROM_DONE);
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "3/5*cos(50) - 4/5*sin(50)", "1e-9"));
}

static double centre_of_pulse(const Trial *trial, size_t count) {
    double moment = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        double weight = pow(trial_value(trial, CAROM_COORDINATES, i), 2);
        moment += weight * trial_value(trial, CAROM_CARTESIAN, i);
        total += weight;
    }
    return moment / total;
}

/* Sound travels at spacing sqrt(stiffness/mass) = 3/2. A pulse this wide lags by about 0.1%. */
Test(known, pulse_travels_at_the_speed_of_sound) {
    OUTCOME(world) = CAROM(NULL, "new", "chain", "--masses", "200", "--width", "20", "--mass", "2",
                           "--stiffness", "18", "--spacing", "1/2", "--amplitude", "1e-3");
    TRIAL(trial) = trial_run(world.out, DOUBLES, "0");
    double start = centre_of_pulse(&trial, 200);
    carom_motion_advance(trial.motion, "40", NULL);
    cr_expect_float_eq((centre_of_pulse(&trial, 200) - start) / 40, 1.5, 0.003);
}

Test(known, example_worlds_do_what_they_say) {
    TRIAL(hertz) = trial_run("worlds/hertz-cradle.yaml", DOUBLES, NULL);
    cr_expect_float_eq(trial_value(&hertz, CAROM_RATES, 0), -0.071, 5e-4);
    cr_expect_float_eq(trial_value(&hertz, CAROM_RATES, 4), 0.989, 5e-4);
    cr_expect(trial_near(&hertz, CAROM_ENERGY_DRIFT, 0, "0", "1e-13"));
    TRIAL(eight) = trial_run("worlds/figure-eight.yaml", DOUBLES, NULL);
    cr_expect(trial_near(&eight, CAROM_COORDINATES, 0, "0.97000436", "1e-7"));
    TRIAL(bezier) = trial_run("worlds/bezier.yaml", DOUBLES, NULL);
    cr_expect(trial_near(&bezier, CAROM_ENERGY, 0, "1/2", "1e-13"));
    TRIAL(three) = trial_run("worlds/pythagorean.yaml", DOUBLES, NULL);
    cr_expect_gt(trial_value(&three, CAROM_COORDINATES, 1), 15);
}
