/* Bounces that die away, where gravity, supports and the laws meet. */
#include "story.h"

#include <string.h>

#define ON_THE_FLOOR "balls: [{position: [0, 1]}, {position: [0, 5]}]"
#define SLOPE                                                                                     \
    "gravity: [2*s, -2*c]\nlaw: symmetric\n"                                                      \
    "walls: [{through: [[0, 0], [c, s]], restitution: 0}]\n"                                      \
    "balls: [{position: [-2*s, 2*c], radius: 2}, {position: [-4*c - 3*s, -4*s + 3*c], velocity: " \
    "[c, s]}]\n"

/* No time passes within an impact, so nothing moves, and every rate tends to zero. */
Test(settling, an_impact_that_collapses_on_the_floor_leaves_its_balls_in_place) {
    static const Story stories[] = {
        {GROUND "restitution: 0\n" ON_THE_FLOOR,
         "5",
         {"0, 1, 0, 0", "0, 3, 0, 0"},
         .status = CAROM_COLLAPSE,
         .time = "sqrt(2)"},
        {GROUND "restitution: 1/20\n" ON_THE_FLOOR,
         "5",
         {"0, 1, 0, 0", "0, 3, 0, 0"},
         .status = CAROM_COLLAPSE,
         .time = "sqrt(2)"},
    };
    EXPECT_STORIES(stories);
}

/* The small ball strikes level with the large one's centre at t = 1, and the floor's 0 is the
 * least. */
Test(settling, the_symmetric_law_counts_the_floor_in_any_frame) {
    static const Story stories[] = {
        {SLOPE "let: {c: 1, s: 0}", "3/2", {"1/4, 2, 1/2, 0"}, .status = CAROM_DONE},
        {SLOPE "let: {c: 4/5, s: 3/5}", "3/2", {"-1, 7/4, 2/5, 3/10"}, .status = CAROM_DONE},
    };
    EXPECT_STORIES(stories);
}

Test(settling, damped_balls_land_side_by_side) {
    static const Story stories[] = {
        {GROUND "energy_kept: 1/4\nballs: [{position: [0, 2]}, {position: [2, 2]}]",
         NULL,
         {"0, 1, 0, 0", "2, 1, 0, 0"},
         .status = CAROM_QUIET,
         .time = "3"},
    };
    EXPECT_STORIES(stories);
}

Test(settling, a_stop_names_what_a_hopping_ball_is_caught_under) {
    static const Story stories[] = {
        {GROUND "restitution: 1/2\nballs: [{id: a, position: [0, 1]}, {id: b, position: [0, 4]}]",
         "9", .status = CAROM_LIMIT, .reason = "'a', 'b' and 'floor'"},
    };
    EXPECT_STORIES(stories);
}

/* The upper ball lands on the lower at t = 1, and is back at the top at t = 2. */
Test(settling, a_ball_that_starts_held_is_replayed_without_closed_forms) {
    TRIAL(trial);
    trial_load(&trial, GROUND "balls: [{position: [1/3, 1]}, {position: [1/3, 4]}]");
    trial.options.exact_size = 0;
    trial.options.digits = 2000;
    trial_run(&trial, "5/2", -1);
    SCOPED(carom_number_clear) carom_number height = trial_coordinate(&trial, 1, 1);
    cr_assert(height.decimal);
    cr_expect(within(height.decimal, "15/4", "1e-1990"));
}

#define ROW(y, first, last)                                                                       \
    "{position: [0, " y "], velocity: [" first ", 0]}, {position: [3, " y "]}, {position: [7, " y \
    "], velocity: [" last ", 0]},"

/* A row ends touching, and moving with its centre of mass. The second row is the first, seen from a
 * frame that moves at -1, so they have one limit. The third is a little faster, and collapses
 * alone. */
Test(settling, rows_that_collapse_at_one_time_are_both_taken_to_the_limit) {
    static const Story stories[] = {
        {"restitution: 1/20\nballs: [" ROW(
             "0", "1", "-1") "{position: [0, 9], velocity: [2, 0]},"
                             "{position: [3, 9], velocity: [1, 0]}, {position: [7, 9]}]",
         "9",
         {"4/3, 0, 0, 0", "10/3, 0, 0, 0", "16/3, 0, 0, 0", "4/3 + 12/7, 9, 1, 0"},
         .status = CAROM_COLLAPSE,
         .time = "12/7"},
        {"restitution: 1/20\nballs: [" ROW("0", "1 + 1e-9", "-1 - 1e-9") ROW("9", "1", "-1") "]",
         "9",
         {"4/3, 0, 0, 0"},
         .status = CAROM_COLLAPSE,
         .time = "12/7/(1 + 1e-9)",
         .reason = "and 'ball3' are"},
    };
    EXPECT_STORIES(stories);
}

/* The nth bounce is at 3 - 2^(2 - n). */
Test(settling, a_count_that_is_within_reach_is_not_summed_past) {
    TRIAL(trial);
    trial_load(&trial, GROUND "restitution: 1/2\nballs: [{position: [0, 2]}]");
    trial_run(&trial, NULL, 60);
    cr_expect_eq(trial.status, CAROM_DONE);
    expect_time(&trial, "3 - 2^-58");
}

Test(settling, samples_among_the_hops_do_not_change_the_draws) {
    static const char *const sample = "2.9999999";
    for (uint64_t seed = 0; seed < 8; seed++) {
        Trial trials[2] = {0};
        for (size_t i = 0; i < 2; i++) {
            trial_load(&trials[i],
                       "gravity: [0, 0, -2]\nlaw: random\n"
                       "walls: [{through: [[0, 0, 0], [1, 0, 0], [0, 1, 0]], restitution: 1/2}]\n"
                       "balls: [{position: [0, 0, 2], velocity: [1, 0, 0]},"
                       "{position: [10 + sqrt(3), 1, 1]}, {position: [10 + sqrt(3), -1, 1]}]");
            trials[i].options.seed = seed;
            trials[i].options.at = &sample;
            trials[i].options.at_count = i;
            trial_run(&trials[i], "12", -1);
        }
        SCOPED(carom_number_clear) carom_number plain = trial_coordinate(&trials[0], 0, 1);
        SCOPED(carom_number_clear) carom_number sampled = trial_coordinate(&trials[1], 0, 1);
        cr_expect_str_eq(plain.exact, sampled.exact);
        cr_expect_lt(carom_run_collisions(trials[0].run), carom_run_collisions(trials[1].run));
        trial_clear(&trials[0]);
        trial_clear(&trials[1]);
    }
}

#define STRUCK_ROW                                                                        \
    "restitution: 0\nballs: [{position: [-3, 0], velocity: [1, 0]}, {position: [0, 0]}, " \
    "{position: [2, 0]}"

Test(settling, studies_end_where_an_impact_does_not) {
    OUTCOME(sampled) =
        CAROM(STRUCK_ROW "]", "sample", "-", "--until", "9", "--runs", "3", "--json");
    cr_expect_eq(sampled.status, 3);
    cr_expect_str_eq(json_text_at(sampled.json, "status"), "collapse");
    OUTCOME(explored) =
        CAROM(STRUCK_ROW ", {position: [4, 0]}]", "explore", "-", "--until", "9", "--json");
    cr_expect_str_eq(json_text_at(explored.json, "status"), "limit");
    cr_expect(strstr(explored.err, "may never end"), "%s", explored.err);
}
