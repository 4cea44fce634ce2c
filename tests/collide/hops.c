/* Balls that bounce to rest on walls, slide along them, and are struck there. */
#include "story.h"

/* With e = 1/2 it lands at t = 1, and hops for 1 + 1/2 + 1/4 + ..., until t = 3. */
#define HOPPER "{id: a, position: [0, 2], velocity: [1, 0]}"
#define HALF "restitution: 1/2\n"
/* Along (4, -3)/5 gravity is 3/2, and across the slope it is 2. The ball starts 1 above it. */
#define SLOPE                                                     \
    "gravity: [0, -5/2]\nwalls: [{through: [[0, 0], [4, -3]]}]\n" \
    "balls: [{position: [6/5, 8/5]}]\n"

Test(hops, end_in_a_slide) {
    static const Story stories[] = {
        {GROUND HALF "balls: [" HOPPER "]", "5", .balls = {"5, 1, 1, 0"}},
        {GROUND "restitution: 0\nballs: [" HOPPER "]", "5", {"5, 1, 1, 0"}, .contacts = "a-floor "},
        {SLOPE HALF, "4", .balls = {"51/5, -32/5, 24/5, -18/5"}},
        /* Twins, and a third that lands at t = 6. */
        {GROUND HALF "balls: [" HOPPER ", {position: [-3, 2]}, {position: [-6, 5]}]", "6",
         .balls = {"6, 1, 1, 0", "-3, 1, 0, 0", "-6, 1, 0, 0"}},
        {GROUND HALF "balls: [{position: [0, 1], velocity: [1, 0], radius: 0}]", "4",
         .balls = {"4, 0, 1, 0"}},
    };
    EXPECT_STORIES(stories);
}

/* The limit is (1 + e)/(1 - e). */
Test(hops, have_the_limit_of_their_series) {
    static const char *const rows[][2] = {{"1/2", "3"},
                                          {"1e-30", "(1 + 1e-30)/(1 - 1e-30)"},
                                          {"0.99", "199"},
                                          {"1 - 1e-12", "2e12 - 1"},
                                          {"sqrt(1/2)", "3 + 2*sqrt(2)"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, GROUND "restitution: %s\nballs: [{position: [0, 2]}]", rows[i][0]);
        Story story = {world.chars, NULL, {"0, 1, 0, 0"}, NULL, CAROM_QUIET, .time = rows[i][1]};
        expect_stories(&story, 1);
    }
}

Test(hops, meet_what_comes_exactly_at_their_limit) {
    static const Story stories[] = {
        {GROUND HALF "balls: [" HOPPER "]", "3", .balls = {"3, 1, 1, 0"}},
        /* The top of the hundredth hop. */
        {GROUND HALF "balls: [" HOPPER "]", "3 - 3/2^100",
         .balls = {"3 - 3/2^100, 1 + 1/2^200, 1, 0"}},
        {FALLING HALF "walls: [" FLOOR ", {through: [[4, 0], [4, 1]]}]\nballs: [" HOPPER "]", "5",
         .balls = {"2, 1, -1/2, 0"}},
        {GROUND HALF "balls: [" HOPPER ", {position: [5, 1]}]", "7",
         .balls = {"4, 1, 1/4, 0", "8, 1, 3/4, 0"}},
        {GROUND HALF "balls: [" HOPPER ", {position: [8, 2], velocity: [-1, 0]}]", "5",
         .balls = {"2, 1, -1/2, 0", "6, 1, 1/2, 0"}},
    };
    EXPECT_STORIES(stories);
}

/* All of the velocity halves at each bounce. On the floor the ball goes 1 + 1/2 + 1/8 + ... On the
 * slope, hop k lasts 2^(1 - k) and starts at (3k - 3/2)/2^k, which makes 41/12 by t = 3. */
Test(hops, with_energy_kept_lose_their_speed_along_the_wall_too) {
    static const Story stories[] = {
        {GROUND "energy_kept: 1/4\nballs: [" HOPPER "]", "5", .balls = {"5/3, 1, 0, 0"}},
        {GROUND "energy_kept: 0\nballs: [" HOPPER "]", "5", .balls = {"1, 1, 0, 0"}},
        {SLOPE "energy_kept: 1/4", "5", .balls = {"86/15, -61/20, 12/5, -9/5"}},
    };
    EXPECT_STORIES(stories);
}

#define GROOVE(slope)                                                               \
    "gravity: [0, 1, -5]\nwalls: [{through: [[0, 0, 0], [0, 1, 0], [-4, 0, 3]]},\n" \
    "  {through: [[0, 0, 0], [0, 1, 0], " slope "]}]\n"

Test(hops, end_in_a_groove_and_the_ball_runs_down_it) {
    static const Story stories[] = {
        {GROOVE("[3, 0, 4]") HALF "balls: [{position: [0, 0, 5]}]", "20",
         .balls = {"-1/5, 200, 7/5, 0, 20, 0"}},
        {GROOVE("[4, 0, 3]") "balls: [{position: [0, 0, 5/4]}]", "20",
         .balls = {"0, 200, 5/4, 0, 20, 0"}, .contacts = ""},
        {GROOVE("[4, 0, 3]") "law: symmetric\nrestitution: 0\nballs: [{position: [0, 0, 5]}]", "20",
         .balls = {"0, 200, 5/4, 0, 20, 0"}},
    };
    EXPECT_STORIES(stories);
}

static void expect_sliding(void *context, carom_run *run) {
    Trial *trial = context;
    trial->run = run;
    expect_ball(trial, 0, "3, 1, 1, 0");
    trial->notices++;
}

Test(hops, a_sample_at_the_limit_shows_the_slide) {
    static const char *const times[] = {"3"};
    TRIAL(trial);
    trial_load(&trial, GROUND HALF "balls: [" HOPPER "]");
    trial.options.at = times;
    trial.options.at_count = 1;
    trial.options.on_sample = expect_sliding;
    trial_run(&trial, "4", -1);
    cr_expect_eq(trial.notices, 1);
    expect_ball(&trial, 0, "4, 1, 1, 0");
}

typedef struct Lines {
    int64_t bounces, limits;
} Lines;

static void check_line(void *context, const carom_collision *line) {
    Lines *lines = context;
    cr_expect_eq(lines->limits, 0);
    *(line->is_limit ? &lines->limits : &lines->bounces) += 1;
    cr_expect_eq(line->number, lines->bounces);
    SCOPED(text_clear) Text time = {0};
    text_printf(&time, "3 - %d/2^%ld", line->is_limit ? 0 : 4, (long)lines->bounces);
    cr_expect(same_value(line->time.exact, time.chars), "%s", line->time.exact);
    cr_expect_eq(same_value(line->impulse.exact, "0"), line->is_limit);
    cr_expect_eq(same_value(line->after[0][1].exact, "0"), line->is_limit);
}

Test(hops, the_log_has_those_that_were_computed_and_one_line_for_the_limit) {
    TRIAL(trial);
    Lines lines = {0};
    trial_load(&trial, GROUND HALF "balls: [" HOPPER "]");
    trial.options.context = &lines;
    trial.options.on_notice = NULL;
    trial.options.on_collision = check_line;
    trial_run(&trial, "5", -1);
    cr_expect(lines.limits == 1 && lines.bounces > 1);
    cr_expect_eq(carom_run_collisions(trial.run), lines.bounces);
}

Test(hops, a_ball_on_the_floor_can_be_struck_and_can_leave) {
    static const Story stories[] = {
        {GROUND "balls: [{id: a, position: [0, 1], velocity: [1, 0]}, {id: b, position: [5, 1]}]",
         "4",
         {"3, 1, 0, 0", "6, 1, 1, 0"},
         .contacts = "a-b "},
        {GROUND "balls: [{id: a, position: [0, 1]}, {id: b, position: [0, 4]}]",
         "2",
         {"0, 1, 0, 0", "0, 4, 0, 0"},
         .contacts = "a-b a-floor a-b "},
        /* The normal is (4, 3)/5, and both rise at 12/25. */
        {GROUND "balls: [{id: a, position: [-5, 1], velocity: [1, 0]},"
                " {id: b, position: [0, 4], radius: 4}]",
         "31/25",
         {"-4 + 54/625, 1 + 36/625, 9/25, 0", "96/625, 4 + 36/625, 16/25, 0"},
         .contacts = "a-b a-floor "},
        /* It slides from the floor on to a ramp, and keeps 4/5 of its speed. */
        {FALLING "restitution: 0\nwalls: [" FLOOR ", {through: [[0, 0], [4, 3]]}]\n"
                 "balls: [{position: [-10/3, 1], velocity: [3, 0]}]",
         "3", .balls = {"-1/3 + 48/25, 1 + 36/25, 0, 0"}},
        /* A ceiling holds nothing. */
        {GROUND "balls: [{position: [0, -1]}]", "1", {"0, -2, 0, -2"}, .contacts = ""},
    };
    EXPECT_STORIES(stories);
}

Test(hops, balls_that_press_on_each_other_stop_the_run) {
    static const Story stories[] = {
        {GROUND "balls: [{id: a, position: [0, 1]}, {id: b, position: [0, 3]}]", "1",
         .status = CAROM_RESTING, .time = "0", .reason = "'a' and 'b'"},
        {GROUND "balls: [{id: a, position: [0, 1]}, {id: b, position: [6/5, 13/5]}]", "1",
         .status = CAROM_RESTING, .time = "0", .reason = "'a' and 'b'"},
        {GROUND "law: symmetric\nrestitution: 0\n"
                "balls: [{id: a, position: [0, 1]}, {id: b, position: [0, 4]}]",
         "2",
         {"0, 1, 0, 0", "0, 3, 0, 0"},
         .status = CAROM_RESTING,
         .time = "1"},
        /* This one is fast enough to fly off: v^2/2 is above gravity. */
        {GROUND "balls: [{position: [0, 1]}, {position: [0, 3], velocity: [3, 0]}]",
         "1",
         {"0, 1, 0, 0", "3, 2, 3, -2"},
         .contacts = ""},
    };
    EXPECT_STORIES(stories);
}
