/* Proved digits against longer floats, on seeded systems, and what proofs must refuse. */
#include "fixture.h"

#include <math.h>

static const char *pick(Dice *dice, const char *const *choices, size_t count) {
    return choices[roll(dice, 0, (long)count - 1)];
}

#define PICK(dice, ...) \
    pick(dice, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static void write_random_world(Text *world, Dice *dice) {
    text_printf(world, "coordinates: [x, y]\nlagrangian: x'^2 + y'^2 + %s",
                PICK(dice, "0", "x'*y'*cos(x - y)", "x'^2*y^2", "x*y' - y*x'", "x'^2*sin(t)/2"));
    text_printf(world, " - %ld*x^2 - y^2 - %s\n", roll(dice, 1, 4),
                PICK(dice, "x^2*y^2", "sin(x*y)", "abs(x - y)", "9*max(0, x + y)^2", "exp(x)",
                     "sqrt(1 + x^2 + y^4)"));
    text_printf(world, "forces: {y: %s}\n", PICK(dice, "0", "0", "-y'/5", "cos(3*t)"));
    text_printf(world, "barriers: [%s]\n",
                PICK(dice, "", "x + 1/5", "2 - x^2 - y^2, y + x/3 + 1/4"));
    text_printf(world, "start: {x: %ld/97, y: %ld/89, x': %ld/10, y': %ld/10}\n", roll(dice, 1, 90),
                roll(dice, 1, 80), roll(dice, -20, 20), roll(dice, -20, 20));
}

/* Whether the proved decimal is off by less than one unit in its last digit. */
static bool last_digit_holds(const Trial *proved, const Trial *floats, carom_quantity quantity,
                             size_t index, int digits) {
    char *reference = trial_text(floats, quantity, index);
    double size = fabs(trial_value(proved, quantity, index));
    char unit[32];
    snprintf(unit, sizeof unit, "1e%d", (int)floor(log10(size)) + 1 - digits);
    bool holds = trial_near(proved, quantity, index, reference, unit);
    free(reference);
    return holds;
}

Test(proof, digits_agree_with_longer_floats_on_seeded_systems) {
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Dice dice = {seed, 0};
        SCOPED(text_clear) Text world = {0};
        write_random_world(&world, &dice);
        int digits = (int)roll(&dice, 3, 22);
        const char *until = seed % 4 ? "4" : "-3";
        TRIAL(proved) = trial_run(world.chars, -digits, until);
        TRIAL(floats) = trial_run(world.chars, LONG_FLOATS, until);
        TRIAL(doubles) = trial_run(world.chars, DOUBLES, until);
        cr_assert_eq(carom_motion_status(proved.motion), CAROM_DONE, "%s", world.chars);
        for (size_t i = 0; i < 4; i++) {
            carom_quantity quantity = i < 2 ? CAROM_COORDINATES : CAROM_MOMENTA;
            cr_expect(last_digit_holds(&proved, &floats, quantity, i % 2, digits), "%s",
                      world.chars);
            cr_expect_float_eq(trial_value(&doubles, quantity, i % 2),
                               trial_value(&floats, quantity, i % 2), 1e-11, "%s", world.chars);
        }
    }
}

/* Plain enclosures would lose some 300 bits here. The figure is that of heyoka at 320 bits. */
Test(proof, a_frame_keeps_a_long_run_short_of_bits) {
    const char *world = "{coordinates: [x, y], momenta: [p, s], start: {x: 0, y: -1/10, p: 1/2, "
                        "s: 0}, hamiltonian: (p^2 + s^2 + x^2 + y^2)/2 + x^2*y - y^3/3}";
    TRIAL(trial) = trial_run(world, -30, "100");
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "-0.24533977690147440856561894101565969",
                         "1e-30"));
    cr_expect_lt(carom_motion_get_stats(trial.motion)->bits, 200);
}

/* Near an unstable balance errors grow as e^t, so the first precision is not enough. */
Test(proof, precision_rises_until_the_digits_hold) {
    const char *world = "{coordinates: [x], lagrangian: x'^2 + x^2, start: {x: 1/3, x': -1/3}}";
    TRIAL(trial) = trial_run(world, -15, "60");
    cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "exp(-60)/3", "1e-41"));
    cr_expect_gt(carom_motion_get_stats(trial.motion)->reruns, 0);
}

static void expect_forms(const Trial *trial, carom_quantity quantity, size_t index,
                         const char *decimal, const char *exact) {
    carom_number number;
    cr_assert(carom_motion_read(trial->motion, quantity, index, &number));
    cr_expect_str_eq(number.decimal, decimal);
    cr_expect(exact ? number.exact && same_value(number.exact, exact) : !number.exact);
    carom_number_clear(&number);
}

Test(proof, zeros_and_closed_forms) {
    TRIAL(swing) = trial_run("{coordinates: [x, y, z], start: {x: 1, y: 0, z: pi, x': 0, y': 0, "
                             "z': 0}, lagrangian: x'^2 + y'^2 + z'^2 - x^2 - x^2*y^2 + cos(z)}",
                             -5, "pi/2");
    expect_forms(&swing, CAROM_COORDINATES, 0, "0e-60", NULL);
    expect_forms(&swing, CAROM_COORDINATES, 1, "0", "0");
    expect_forms(&swing, CAROM_COORDINATES, 2, "3.1416", "pi");
    expect_forms(&swing, CAROM_ENERGY_DRIFT, 0, "0", "0");
    TRIAL(fall) = trial_run("{coordinates: [x], lagrangian: x'^2/2 - x, barriers: [x], "
                            "start: {x: 1, x': 0}}",
                            -5, "2");
    expect_forms(&fall, CAROM_RATES, 0, "0.82843", "2*sqrt(2) - 2");
}

Test(proof, a_near_touch_is_decided_and_a_touch_is_not_guessed) {
    static const struct {
        const char *gap;
        carom_status status;
        uint64_t impacts;
    } rows[] = {{"1e-40", CAROM_DONE, 0}, {"-1e-40", CAROM_DONE, 1}, {"0", CAROM_UNDECIDED, 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "{coordinates: [x], lagrangian: x'^2 - x^2, barriers: [x + 1 + (%s)], "
                    "start: {x: 1, x': 0}}",
                    rows[i].gap);
        TRIAL(trial) = trial_run(world.chars, -10, "4");
        cr_expect_eq(carom_motion_status(trial.motion), rows[i].status);
        cr_expect_eq(carom_motion_get_stats(trial.motion)->impacts, rows[i].impacts);
        cr_expect(trial_near(&trial, CAROM_TIME, 0, i < 2 ? "4" : "pi", "1e-9"));
    }
}

Test(proof, an_impact_at_the_very_end_is_not_guessed) {
    TRIAL(trial) =
        trial_run("{coordinates: [x], lagrangian: x'^2 - x^2, barriers: [x], start: {x: 1, x': 0}}",
                  -10, "pi/2");
    cr_expect_eq(carom_motion_status(trial.motion), CAROM_UNDECIDED);
}

Test(proof, a_motion_that_can_go_two_ways_is_not_proved) {
    TRIAL(peak) =
        trial_run("{coordinates: [x], lagrangian: x'^2 + abs(x), start: {x: 0, x': 0}}", -10, "1");
    cr_expect_eq(carom_motion_status(peak.motion), CAROM_SINGULAR);
    TRIAL(pushed) = trial_run(
        "{coordinates: [x], lagrangian: x'^2 + abs(x) + 3*x, start: {x: 0, x': 0}}", -10, "1");
    cr_expect(trial_near(&pushed, CAROM_COORDINATES, 0, "1", "0"));
}
