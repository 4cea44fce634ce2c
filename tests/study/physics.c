/* Exploration under losses and gravity, against outcomes worked by hand. */
#include "scene.h"

static bool has_velocities(carom_run *run, const char *const *wanted) {
    bool same = true;
    for (size_t ball = 0; ball < 3; ball++) {
        SCOPED(carom_number_clear) carom_number v = {0};
        cr_assert(carom_run_velocity(run, ball, 0, &v) && v.exact);
        same = same && same_value(v.exact, wanted[ball]);
    }
    return same;
}

/* With e = 1/2, a bounce takes (u, w) to (u + 3w, 3u + w)/4. From (1, 0, -2), the left pair first
 * gives (1/4, 3/4, -2), (1/4, -21/16, 1/16) and the first row. The right pair first gives
 * (1, -3/2, -1/2), (-7/8, 3/8, -1/2) and the second. */
Test(physics, both_orders_of_an_inelastic_pinch_are_found_with_or_without_gravity) {
    static const char *const ends[][3] = {{"-59/64", "-9/64", "1/16"}, {"-7/8", "-9/32", "5/32"}};
    static const char *const worlds[] = {PINCH "restitution: 1/2",
                                         PINCH "restitution: 1/2\ngravity: [0, -2]", PINCH HOPPING};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        STUDY(study);
        study_load(&study, worlds[i]);
        study_explore(&study, "8");
        cr_assert_eq(study.summary->status, CAROM_DONE, "%s", study.summary->reason);
        cr_assert_eq(study.summary->count, 2, "%s", worlds[i]);
        int found = 0;
        for (size_t rank = 0; rank < 2; rank++) {
            SCOPED(carom_outcome_clear) carom_outcome outcome;
            cr_assert(carom_exploration_outcome(study.found, rank, &outcome));
            cr_expect_str_eq(outcome.probability.exact, "1/2");
            found +=
                has_velocities(outcome.run, ends[0]) + 2 * has_velocities(outcome.run, ends[1]);
        }
        cr_expect_eq(found, 3, "%s", worlds[i]);
    }
}

Test(physics, gravity_changes_no_probability_of_a_cluster_in_free_fall) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        long masses[CLUSTER_BALLS];
        char *cluster = random_cluster(seed, masses);
        Text chances[2] = {{0}};
        for (int i = 0; i < 2; i++) {
            STUDY(study);
            SCOPED(text_clear) Text world = {0};
            text_printf(&world, "%srestitution: 9/10\ngravity: [%d, %d]", cluster, i, -3 * i);
            study_load(&study, world.chars);
            study_explore(&study, "1/100");
            cr_assert_eq(study.summary->status, CAROM_DONE, "%s", study.summary->reason);
            expect_whole(&study);
            carom_outcome outcome;
            for (size_t rank = 0; carom_exploration_outcome(study.found, rank, &outcome); rank++) {
                text_printf(&chances[i], "%s ", outcome.probability.exact);
                carom_outcome_clear(&outcome);
            }
        }
        cr_expect_str_eq(text_string(&chances[0]), text_string(&chances[1]));
        text_clear(&chances[0]);
        text_clear(&chances[1]);
        free(cluster);
    }
}
