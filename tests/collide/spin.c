/* Spin and friction. */
#include "story.h"

#include <string.h>

#define ROUGH "tangential_restitution: 1\n"
#define LEVEL "walls: [" FLOOR "]\n"
#define THROWN "balls: [{id: a, position: [0, 2], velocity: [1, -1]}]"

Test(spin, a_bounce_turns_the_slip_round_within_its_cap) {
    static const Story stories[] = {
        {ROUGH LEVEL THROWN, "1", .balls = {"1, 1, 1/3, 1, -4/3"}},
        {"tangential_restitution: 0\n" LEVEL THROWN, "1", .balls = {"1, 1, 2/3, 1, -2/3"}},
        {ROUGH "friction: 1/10\n" LEVEL THROWN, "1", .balls = {"1, 1, 4/5, 1, -2/5"}},
        {ROUGH "friction: 1/3\n" LEVEL THROWN, "1", .balls = {"1, 1, 1/3, 1, -4/3"}},
        {ROUGH "friction: 0\nlaw: symmetric\n" LEVEL THROWN, "1", .balls = {"1, 1, 1, 1, 0"}},
        {"combine: product\n" LEVEL THROWN, "1", .balls = {"1, 1, 1, 1, 0"}},
        {ROUGH "friction: 1/2\ncombine: product\n" LEVEL THROWN, "1",
         .balls = {"1, 1, 1/2, 1, -1"}},
        {"contacts: [{between: [a, floor], tangential_restitution: 1, friction: 1/10}]\n" LEVEL
             THROWN,
         "1", .balls = {"1, 1, 4/5, 1, -2/5"}},
        /* Garwin's ball comes back from under the table. */
        {ROUGH "walls: [" FLOOR ", {through: [[0, 4], [1, 4]]}]\nballs: [{position: [0, 2], "
               "velocity: [1, -1], inertia: 2/5}]",
         "5", .balls = {"1 + 6/7 - 62/49, 1, -333/343, 1, 130/343"}},
        /* A spinning ball throws the one that it strikes sideways, as gears do. */
        {ROUGH "balls: [{position: [0, 0], velocity: [1, 0], spin: 3}, {position: [3, 0]}]", "1",
         .balls = {"1, 0, 0, -1, 1", "3, 0, 1, 1, -2"}},
        {ROUGH "walls: [{through: [[0, 0], [1, 0]], velocity: [3, 0]}]\nballs: [{position: [0, 2], "
               "velocity: [0, -1]}]",
         "1", .balls = {"0, 1, 2, 1, 4"}},
        {"tangential_restitution: 0\nwalls: [{through: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}]\nballs: "
         "[{position: [0, 0, 2], velocity: [7, 14, -1], spin: [0, 0, 1]}]",
         "1", .balls = {"7, 14, 1, 5, 10, 1, -10, 5, 1"}},
    };
    EXPECT_STORIES(stories);
}

/* From t = 1 the normal impulses are 3, 3/2, ..., with 2, 1, ... left until the limit. */
Test(spin, hops_with_friction_are_summed) {
#define HOPPING(friction)                                                          \
    "restitution: 1/2\ntangential_restitution: 0\nfriction: " friction "\n" GROUND \
    "balls: [{position: [0, 2], velocity: [1, 0]}]"
    static const Story stories[] = {
        {HOPPING("inf"), "10", .balls = {"7, 1, 2/3, 0, -2/3"}},
        {HOPPING("1/10"), "10", .balls = {"1 + 7/10 + 8*2/3, 1, 2/3, 0, -2/3"}},
        {HOPPING("1/100"), "10", .balls = {"10 - 8/100 - 7*6/100, 1, 47/50, 0, -3/25"}},
    };
    EXPECT_STORIES(stories);
}

/* A count within reach is never summed past, and 250 hops leave nothing that 20 digits could show.
 */
Test(spin, the_sum_of_hops_on_a_slope_is_where_they_were_heading) {
    static const char *const grips[] = {"tangential_restitution: 2/5\n",
                                        "tangential_restitution: -1/3\nfriction: 2\n",
                                        "tangential_restitution: 1\nfriction: 1/50\n",
                                        "tangential_restitution: 1/2\nfriction: 1\n"};
    for (size_t i = 0; i < COUNT_OF(grips); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "%srestitution: 1/2\ngravity: [1, -2]\n" LEVEL
                    "balls: [{position: [0, 2], velocity: [1, 0], spin: 3}]",
                    grips[i]);
        TRIAL(counted);
        TRIAL(summed);
        trial_load(&counted, text_string(&world));
        trial_load(&summed, text_string(&world));
        trial_run(&counted, NULL, 250);
        trial_run(&summed, "3", -1);
        cr_expect_lt(carom_run_collisions(summed.run), 100);
        expect_same_state(&counted, &summed);
    }
}

static void write_cloud(Text *world, uint64_t seed, int dimension) {
    Dice dice = {seed, 0};
    text_printf(world,
                "restitution: %ld/10\ntangential_restitution: %ld/10\nfriction: %ld/10\nballs:\n",
                roll(&dice, 7, 10), roll(&dice, -9, 10), roll(&dice, 1, 9));
    for (long i = 0; i < 8; i++) {
        long x[] = {dimension == 2 ? 4 * (i % 3) - 4 : 4 * (i % 2) - 2,
                    dimension == 2 ? 4 * (i / 3) - 4 : 4 * (i / 2 % 2) - 2, 4 * (i / 4) - 2};
        for (int part = 0; part < 3; part++) {
            text_add(world, (const char *[]){"  - {position: [", "], velocity: [",
                                             dimension == 2 ? "], spin: " : "], spin: ["}[part]);
            for (int k = 0; k < (part == 2 && dimension == 2 ? 1 : dimension); k++)
                text_printf(world, "%s%ld + %ld/997", k ? ", " : "", part ? -x[k] : x[k],
                            roll(&dice, -400, 400));
        }
        text_printf(world, "%s, radius: %ld/10, mass: %ld/3, inertia: %ld/10}\n",
                    dimension == 2 ? "" : "]", roll(&dice, 9, 15), roll(&dice, 1, 9),
                    roll(&dice, 1, 10));
    }
}

/* The digits come from the present state; only the closed form is taken from the start. */
Test(spin, angular_momentum_is_conserved_in_free_space_and_energy_does_not_grow) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        SCOPED(text_clear) Text world = {0};
        write_cloud(&world, seed, 2 + (int)(seed % 2));
        TRIAL(start);
        TRIAL(end);
        trial_load(&start, text_string(&world));
        trial_load(&end, text_string(&world));
        trial_run(&start, "0", -1);
        trial_run(&end, NULL, 100);
        cr_expect_gt(carom_run_collisions(end.run), 4);
        for (int axis = 0; axis <= carom_world_spin_axes(end.world); axis++) {
            SCOPED(carom_number_clear) carom_number before = {0};
            SCOPED(carom_number_clear) carom_number after = {0};
            if (carom_run_angular_momentum(start.run, axis, &before) &&
                carom_run_angular_momentum(end.run, axis, &after)) {
                cr_expect(within(before.exact, after.decimal, "1e-16"), "%s, %s", before.decimal,
                          after.decimal);
                continue;
            }
            cr_assert(carom_run_energy(start.run, &before) && carom_run_energy(end.run, &after));
            cr_expect_lt(after.value, before.value);
        }
    }
}

Test(spin, perfectly_rough_balls_retrace_their_paths) {
    static const char *const turn = "40";
    TRIAL(trial);
    trial_load(&trial, ROUGH "walls: [{circle: {center: [0, 0], radius: 5}}]\n"
                             "balls: [{position: [-2, 0], velocity: [1, 1/3], spin: 2}, {position: "
                             "[2, 1], velocity: [0, -1]}]");
    trial.options.reverse_at = &turn;
    trial.options.reverse_count = 1;
    trial_run(&trial, "80", -1);
    cr_expect_gt(carom_run_collisions(trial.run), 20);
    expect_ball(&trial, 0, "-2, 0, -1, -1/3, -2");
    expect_ball(&trial, 1, "2, 1, 0, 1, 0");
}

/* The belt sends b to c first, by a hair. So the world is not its own mirror image. */
Test(spin, a_belt_breaks_a_symmetry) {
#define BELT(speed) "velocity: [" speed ", 0], tangential_restitution: 0}"
    static const char *const belts[] = {
        "{through: [[0, 0], [1, 0]], " BELT("-1e-70"),
        "{segment: [[-20, 0], [20, 0]], " BELT("-1e-70") ", {segment: [[-20, 0], [20, 0]], " BELT(
            "1e-70")};
    for (size_t i = 0; i < COUNT_OF(belts); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(
            &world,
            "combine: max\nwalls: [%s]\nballs: [{id: a, position: [-9, 2], velocity: [1, -1]}, "
            "{id: b, position: [9, 2], velocity: [-1, -1]}, {id: c, position: [0, 12]}]",
            belts[i]);
        TRIAL(trial);
        trial_load(&trial, text_string(&world));
        trial_run(&trial, "20", -1);
        cr_expect(strstr(text_string(&trial.contacts), "| b-c | a-c "), "%s",
                  text_string(&trial.contacts));
    }
}

Test(spin, the_symmetric_law_is_refused_with_friction) {
    OUTCOME(outcome) = CAROM(ROUGH LEVEL THROWN, "run", "-", "--law", "symmetric");
    cr_expect_eq(outcome.status, 2);
    cr_expect(strstr(outcome.err, "no accepted form with friction"), "%s", outcome.err);
}
