/* Runs in plain floats, against the proved ones. */
#include "story.h"

#include "number/approx.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

static double coordinate(const Trial *trial, size_t ball, int index) {
    SCOPED(carom_number_clear) carom_number number = trial_coordinate(trial, ball, index);
    return number.value;
}

static double energy_of(const Trial *trial) {
    SCOPED(carom_number_clear) carom_number number = {0};
    cr_assert(carom_run_energy(trial->run, &number));
    return number.value;
}

static void run_in(Trial *trial, const char *world, int bits, const char *until, int64_t events) {
    trial_load(trial, world);
    trial->options.bits = bits;
    trial->options.digits = 60;
    trial_run(trial, until, events);
}

/* Whether every coordinate of the run in floats is within `bound` of the proved one. */
static bool agrees(const char *world, int bits, const char *until, const char *bound) {
    TRIAL(proved);
    TRIAL(plain);
    run_in(&proved, world, 0, until, -1);
    run_in(&plain, world, bits, until, -1);
    cr_assert_eq(proved.status, CAROM_DONE, "%s", world);
    cr_assert_eq(plain.status, CAROM_DONE, "%s", world);
    bool close = true;
    for (size_t ball = 0; ball < carom_world_ball_count(plain.world); ball++) {
        for (int k = 0; k < 2 * carom_world_dimension(plain.world); k++) {
            SCOPED(carom_number_clear) carom_number truth = trial_coordinate(&proved, ball, k);
            SCOPED(carom_number_clear) carom_number number = trial_coordinate(&plain, ball, k);
            cr_assert_null(number.exact);
            close = close && within(number.decimal, truth.decimal, bound);
        }
    }
    return close;
}

Test(floats, follow_the_proved_run_through_every_kind_of_physics) {
    static const char *const worlds[][2] = {
        {"worlds/cradle.yaml", "50"},
        {"worlds/break-6.yaml", "50"},
        {"worlds/triangle.yaml", "40"},
        {"worlds/wedge.yaml", "10"},
        {"worlds/bounce.yaml", "20"},
        {"worlds/gas-3d.yaml", "3"},
        {"worlds/granular.yaml", "3"},
        {GROUND "balls: [{position: [0, 1]}, {position: [-1, 5], velocity: [1/3, 0]}]", "10"},
        {"balls: [{position: [1, 5], velocity: [1, 0], radius: 0}, {position: [4, 5 + 1e-9], "
         "radius: 0}]",
         "4"},
        {GROUND "energy_kept: 1/4\nballs: [{position: [0, 2], velocity: [1, 0]}]", "4"},
        {"law: symmetric\nrestitution: 1/2\nballs: [{position: [-3, 0], velocity: [1, 0]},"
         "{position: [sqrt(3), 1]}, {position: [sqrt(3), -1]}, {position: [2*sqrt(3), 0]}]",
         "9"},
        {"walls: [{through: [[0, 0], [0, 1]]}]\nballs: [{position: [1, 0], radius: 0},"
         "{position: [2, 0], velocity: [-1, 0], radius: 0, mass: 16}]",
         "9"},
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        cr_expect(agrees(worlds[i][0], 53, worlds[i][1], "1e-7"), "%s", worlds[i][0]);
        cr_expect(agrees(worlds[i][0], 150, worlds[i][1], "1e-30"), "%s", worlds[i][0]);
    }
}

Test(floats, stay_with_a_chaotic_run_for_longer_with_more_bits) {
    char *world = random_world(SCENE_BOX, 1, 2);
    cr_expect(agrees(world, 24, "2", "1e-3"));
    cr_expect(!agrees(world, 53, "1000", "1e-3"));
    cr_expect(agrees(world, 2000, "1000", "1e-50"));
    free(world);
}

Test(floats, keep_the_energy_and_the_balls_apart_in_a_crowd) {
    for (Scene scene = SCENE_BOX; scene < SCENE_COUNT; scene++) {
        char *world = random_world(scene, 3, 5);
        TRIAL(start);
        TRIAL(end);
        run_in(&start, world, 53, "0", -1);
        run_in(&end, world, 53, NULL, 5000);
        cr_expect(end.status == CAROM_DONE || end.status == CAROM_QUIET);
        cr_expect(fabs(energy_of(&end) / energy_of(&start) - 1) < 1e-12);
        const Ball *balls = end.world->balls;
        for (size_t i = 0; i < end.world->ball_count; i++) {
            for (size_t j = 0; j < i; j++) {
                double reach = approx_from_exact(&balls[i].radius).mid +
                               approx_from_exact(&balls[j].radius).mid;
                cr_assert(hypot(coordinate(&end, i, 0) - coordinate(&end, j, 0),
                                coordinate(&end, i, 1) - coordinate(&end, j, 1)) >
                          reach * (1 - 1e-9));
            }
        }
        free(world);
    }
}

/* A proved run stops at each of these. Floats go on from the limit, which theory gives. */
Test(floats, pass_through_a_collapse_and_settle_in_a_wedge) {
    TRIAL(row);
    run_in(&row,
           "restitution: 1/20\nballs: [{position: [0, 0], velocity: [2, 0]}, {position: [3, 0]},"
           "{position: [7, 0], velocity: [-1, 0]}]",
           53, "30", -1);
    cr_expect_eq(row.status, CAROM_DONE);
    cr_expect(fabs(coordinate(&row, 1, 0) - 40.0 / 3) < 1e-9);
    TRIAL(wedge);
    run_in(&wedge,
           FALLING "restitution: 1/2\nballs: [{position: [0.3, 5]}]\n"
                   "walls: [{through: [[0, 0], [1, 2]]}, {through: [[0, 0], [-1, 2]]}]",
           53, "100", -1);
    cr_expect_eq(wedge.status, CAROM_DONE);
    cr_expect(fabs(coordinate(&wedge, 0, 1) - sqrt(5)) < 1e-9);
    cr_expect(fabs(coordinate(&wedge, 0, 3)) < 1e-15);
}

Test(floats, stop_where_they_can_not_go_on) {
    TRIAL(stack);
    run_in(&stack, GROUND "balls: [{position: [0, 1]}, {position: [0, 3]}]", 53, "1", -1);
    cr_expect_eq(stack.status, CAROM_RESTING);
    TRIAL(wedged);
    run_in(&wedged,
           "balls: [{position: [1, 0], velocity: [1, 0]}]\n"
           "walls: [{through: [[0, 0], [0, 1]]}, {through: [[2, 0], [2, 1]]}]",
           53, "1", -1);
    cr_expect_eq(wedged.status, CAROM_JAMMED);
    TRIAL(cold);
    run_in(&cold,
           "restitution: 1/2\nballs: [{position: [2, 0], velocity: [1, 0]}]\n"
           "walls: [{through: [[0, 0], [0, 1]]}, {through: [[4, 0], [4, 1]]}]",
           53, NULL, 1000);
    cr_expect_eq(cold.status, CAROM_LIMIT);
}

Test(floats, say_that_they_are_not_proved) {
    OUTCOME(text) = CAROM(NULL, "run", "worlds/cradle.yaml", "--bits", "53");
    cr_expect(strstr(text.out, "nothing here is proved"));
    OUTCOME(json) =
        CAROM(NULL, "run", "worlds/cradle.yaml", "--bits", "24", "--until", "1/3", "--json");
    cr_expect(json_is_false(json_at(json.json, "proved")));
    cr_expect_str_eq(json_text_at(json.json, "time/decimal"), "0.333333343");
    OUTCOME(both) = CAROM(NULL, "run", "worlds/cradle.yaml", "--bits", "53", "--digits", "9");
    cr_expect_eq(both.status, 2);
}
