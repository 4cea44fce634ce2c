/* Worlds whose outcomes are known from theory. */
#include "trial.h"

#include <string.h>

Test(physics, a_cradle_passes_the_speed_along) {
    TRIAL(trial);
    trial_load(&trial, "worlds/cradle.yaml");
    trial_run(&trial, NULL, 1);
    cr_expect_str_eq(trial.contacts.chars, "a-b b-c c-d d-e e-f ");
    expect_time(&trial, "3");
    expect_ball(&trial, 0, "4, 0, 0, 0");
    expect_ball(&trial, 5, "14, 0, 1, 0");
    cr_expect_eq(trial.notices, 0);
}

Test(physics, a_cradle_works_at_any_angle) {
    static const char *const angles[] = {"2*pi/7", "pi/5", "atan(2)", "1", "0.3"};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "let: {c: cos(%s), s: sin(%s)}\n"
                    "balls: [{position: [-5*c, -5*s], velocity: [c, s]}, {position: [0, 0]},"
                    " {position: [2*c, 2*s]}, {position: [4*c, 4*s]}]",
                    angles[i], angles[i]);
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial_run(&trial, NULL, 100);
        cr_expect_eq(trial.status, CAROM_QUIET, "%s", carom_run_reason(trial.run));
        cr_expect_str_eq(trial.contacts.chars, "ball1-ball2 ball2-ball3 ball3-ball4 ");
        expect_time(&trial, "3");
        expect_ball(&trial, 1, "0, 0, 0, 0");
    }
}

Test(physics, a_cradle_between_walls_never_drifts) {
    TRIAL(trial);
    trial_load(&trial, "balls: [{position: [1, 0], velocity: [1, 0]}, {position: [6, 0]},"
                       " {position: [8, 0]}]\n"
                       "walls: [{through: [[0, 0], [0, 1]]}, {through: [[14, 0], [14, 1]]}]");
    trial.options.on_collision = NULL;
    trial_run(&trial, "16*2000 + 1", -1);
    cr_expect_eq(carom_run_collisions(trial.run), 12000);
    expect_ball(&trial, 0, "2, 0, 1, 0");
    cr_expect_eq(carom_run_get_stats(trial.run)->replays, 0);
}

Test(physics, the_tennis_ball_leaves_at_nearly_three_times_the_speed) {
    TRIAL(trial);
    trial_load(&trial, "worlds/tennis-ball.yaml");
    trial_run(&trial, "9", -1);
    cr_expect_str_eq(trial.contacts.chars, "basketball-floor basketball-tennis ");
    expect_ball(&trial, 1, "0, 21, 0, (3*1000 - 1)/(1000 + 1)");
}

/* Galperin: the count is the largest whole number below pi/atan(sqrt(m/M)), wherever they start. */
Test(physics, collisions_count_out_pi) {
    static const struct {
        const char *light_at, *mass;
        int64_t count;
    } rows[] = {{"2", "1", 3},       {"2", "3", 5},      {"2", "100", 31},
                {"2", "1e8", 31415}, {"1", "1e6", 3141}, {"2", "1e4*pi/3", 321}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(
            &world,
            "balls: [{position: [%s, 0]}, {position: [6, 0], velocity: [-1, 0], mass: %s}]\n"
            "walls: [{through: [[0, 0], [0, 1]]}]",
            rows[i].light_at, rows[i].mass);
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial.options.on_collision = NULL;
        trial_run(&trial, NULL, 1000000);
        cr_expect_eq(trial.status, CAROM_QUIET);
        cr_expect_eq(carom_run_collisions(trial.run), rows[i].count);
        cr_expect_eq(carom_run_get_stats(trial.run)->replays, 0);
    }
}

/* By hand: each bounce passes on the velocity's part along the line of centres. */
Test(physics, the_break_of_three_is_in_closed_form) {
    TRIAL(trial);
    trial_load(&trial, "worlds/break-3.yaml");
    trial_run(&trial, "175/4", -1);
    cr_expect_str_eq(trial.contacts.chars, "cue-b1 b1-b2 b1-b3 cue-b1 ");
    expect_ball(&trial, 0, "267/4, 21, -1/8, 0");
    expect_ball(&trial, 1, "69, 21, 0, -sqrt(3)/8");
    expect_ball(&trial, 2, "69 + 9*sqrt(3)/8, 177/8, 3/4, sqrt(3)/4");
}

Test(physics, a_graze_is_no_collision_and_a_hair_closer_is_one) {
    static const char *const offsets[] = {"2 + 1e-300", "2", "2 - 1e-300"};
    for (int i = 0; i < 3; i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "let: {d: %s}\nballs: [{position: [0, 0], velocity: [3, 4]},"
                    " {position: [30 - 4*d/5, 40 + 3*d/5]}]",
                    offsets[i]);
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial_run(&trial, "20", -1);
        cr_expect_eq(carom_run_collisions(trial.run), i == 2);
    }
}

Test(physics, any_scale_works) {
    static const char *const scales[][2] = {
        {"1e400", "1"}, {"1e-400", "1"}, {"1", "1e-400"}, {"1", "1e400"}, {"1e-90", "1e90"}};
    SCOPED(text_clear) Text contacts = {0};
    for (size_t i = 0; i <= COUNT_OF(scales); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "let: {l: %s, u: %s}\nballs:\n", i ? scales[i - 1][0] : "1",
                    i ? scales[i - 1][1] : "1");
        for (int ball = 0; ball < 14; ball++)
            text_printf(&world,
                        "  - {position: [%d*l, %d*l], velocity: [%d*u/17, %d*u/19], radius: l}\n",
                        3 * ball + 2, 2 + ball % 3, ball * ball % 13 - 6, ball * 7 % 11 - 5);
        text_add(&world, "walls: [{through: [[0, 0], [l, 0]]}, {through: [[0, 6*l], [l, 7*l]]}]");
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial.options.exact_size = 400;
        trial_run(&trial, NULL, 30);
        cr_expect_eq(trial.status, CAROM_DONE, "%s", carom_run_reason(trial.run));
        if (i == 0)
            text_add(&contacts, trial.contacts.chars);
        cr_expect_str_eq(trial.contacts.chars, contacts.chars);
    }
}

Test(physics, a_long_flight_finds_its_target) {
    SCOPED(text_clear) Text world = {0};
    text_add(&world, "balls:\n  - {id: a, position: [0, 0], velocity: [1, 0]}\n"
                     "  - {id: b, position: [1e30, 0]}\n");
    for (int i = 1; i < 20; i++)
        text_printf(&world, "  - {position: [0, %d], velocity: [1, 0]}\n", 2 * i);
    TRIAL(trial);
    trial_load(&trial, world.chars);
    trial_run(&trial, NULL, 5);
    cr_expect_eq(trial.status, CAROM_QUIET);
    cr_expect_str_eq(trial.contacts.chars, "a-b ");
    expect_time(&trial, "1e30 - 2");
}

Test(physics, what_has_no_room_is_jammed) {
    static const struct {
        const char *balls;
        const char *walls;
        carom_status status;
    } rows[] = {
        {"{position: [1, 0], velocity: [1, 0]}", "{through: [[2, 0], [2, 1]]}", CAROM_JAMMED},
        {"{position: [1, 0], velocity: [0, 1]}", "{through: [[2, 0], [2, 1]]}", CAROM_DONE},
        /* A row that spans its box, and the same with a hair of room to buckle. */
        {"{position: [1, 0]}, {position: [3, 0], velocity: [1, 0], mass: 2}, {position: [5, 0]}",
         "{through: [[6, 0], [6, 1]]}", CAROM_JAMMED},
        {"{position: [1, 0]}, {position: [1 + 99/50, sqrt(199)/50], velocity: [-1, 0]}",
         "{through: [[2 + 99/50, 0], [2 + 99/50, 1]]}", CAROM_DONE},
        /* In a channel: struck along it, and struck at a slant. */
        {"{position: [1, 0]}, {position: [1, -3], velocity: [0, 1]}", "{through: [[2, 0], [2, 1]]}",
         CAROM_DONE},
        {"{position: [1, 0]}, {position: [1/2, -3], velocity: [0, 1], radius: 1/4}",
         "{through: [[2, 0], [2, 1]]}", CAROM_JAMMED},
        /* The incircle of a 3-4-5 triangle. */
        {"{position: [1, 1], velocity: [1, 2]}",
         "{through: [[0, 0], [1, 0]]}, {through: [[4, 0], [0, 3]]}", CAROM_JAMMED},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "balls: [%s]\nwalls: [{through: [[0, 0], [0, 1]]}, %s]", rows[i].balls,
                    rows[i].walls);
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial_run(&trial, "4", -1);
        cr_expect_eq(trial.status, rows[i].status, "row %zu: %s", i, carom_run_reason(trial.run));
        cr_expect_eq(strstr(carom_run_reason(trial.run), "'ball1'") != NULL,
                     rows[i].status == CAROM_JAMMED);
    }
}

Test(physics, a_jam_is_found_though_its_closed_forms_were_dropped) {
    TRIAL(trial);
    trial_load(
        &trial,
        "let: {c: cos(pi/11), s: sin(pi/11)}\n"
        "balls: [{position: [c, s]}, {position: [3*c, 3*s], velocity: [c, s]}]\n"
        "walls: [{through: [[0, 0], [-s, c]]}, {through: [[4*c, 4*s], [4*c - s, 4*s + c]]}]");
    trial.options.exact_size = 0;
    trial_run(&trial, "1", -1);
    cr_expect_eq(trial.status, CAROM_JAMMED, "%s", carom_run_reason(trial.run));
}

/* Struck from both sides at once, the middle ball has two futures. */
static const char two_futures[] =
    "balls: [{id: a, position: [-3, 0], velocity: [1, 0], mass: 1/5}, {id: b, position: [0, 0]},"
    " {id: c, position: [3, 0], velocity: [-1, 0], mass: 5}]";

Test(physics, the_random_law_draws_each_order_evenly) {
    int left_first = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        TRIAL(trial);
        trial_load(&trial, two_futures);
        trial.options.law = CAROM_LAW_RANDOM;
        trial.options.seed = seed;
        trial_run(&trial, "1", -1);
        bool left = trial.contacts.chars[0] == 'a';
        left_first += left;
        expect_ball(&trial, 0, left ? "-2, 0, -73/27" : "-2, 0, -31/9");
        cr_expect_eq(trial.notices, 1);
    }
    cr_expect(abs(left_first - 200) < 40, "%d of 400", left_first); /* four standard deviations */
}

Test(physics, the_notice_comes_once_and_only_where_order_may_matter) {
    static const struct {
        const char *world;
        int notices;
    } rows[] = {
        {"worlds/cradle-two.yaml", 0},
        {"worlds/break.yaml", 1},
        {"worlds/triangle.yaml", 1},
        {"balls: [{position: [2, 2], velocity: [-1, -1]}]\n"
         "walls: [{through: [[0, 0], [0, 1]]}, {through: [[0, 0], [1, 0]]}]",
         0},
        {"balls: [{position: [9, 0], velocity: [-1, 0]}]\n"
         "walls: [{through: [[0, 0], [3, 4]]}, {through: [[0, 0], [3, -4]]}]",
         1},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        trial_load(&trial, rows[i].world);
        trial_run(&trial, NULL, 100);
        cr_expect_eq(trial.notices, rows[i].notices, "%s", rows[i].world);
    }
}
