/* Finite and round walls, in worlds that were worked out by hand. */
#include "story.h"

#define FIN "walls: [{id: fin, segment: [[4, 0], [8, 0]]}]\n"
#define SQUARE "walls: [{id: box, polygon: [[0, 0], [4, 0], [4, 4], [0, 4]]}]\n"
#define RIM "walls: [{id: rim, circle: {center: [0, 0], radius: 6}}]\n"
#define CUP "walls: [{id: cup, arc: {center: [0, 0], radius: 5, from: pi, to: 2*pi}}]\n"
#define STADIUM                                                                     \
    "walls: [{id: right, arc: {center: [1, 0], radius: 1, from: -pi/2, to: pi/2}}," \
    " {id: left, arc: {center: [-1, 0], radius: 1, from: pi/2, to: 3*pi/2}},"       \
    " {id: top, segment: [[-1, 1], [1, 1]]}, {id: bottom, segment: [[-1, -1], [1, -1]]}]\n"
#define SHELF FALLING "walls: [{id: shelf, segment: [[0, 0], [2, 0]]}]\n"
#define BALL(keys) "balls: [{id: a, " keys "}]"

Test(walls, a_ball_bounces_on_faces_ends_and_curves) {
    static const Story stories[] = {
        {FIN BALL("position: [3, 3], velocity: [1, -1]"),
         "3",
         {"6, 2, 1, 1"},
         .contacts = "a-fin "},
        {FIN BALL("position: [3, -3], velocity: [1, 1]"),
         "3",
         {"6, -2, 1, -1"},
         .contacts = "a-fin "},
        {FIN BALL("position: [0, 3], velocity: [0, -1]"), "6", {"0, -3, 0, -1"}, .contacts = ""},
        /* The normal at the end is (4, -3)/5. */
        {FIN BALL("position: [0, 3/5], velocity: [1, 0]"),
         "16/5",
         {"16/5, 3/5, -7/25, 24/25"},
         .contacts = "a-fin "},
        {FIN BALL("position: [0, 1], velocity: [1, 0]"), "20", {"20, 1, 1, 0"}, .contacts = ""},
        {FIN BALL("position: [3, 3], velocity: [0, -1]"), "6", {"3, -3, 0, -1"}, .contacts = ""},
        {SQUARE BALL("position: [2, 2], velocity: [1, 1]"),
         "2",
         {"2, 2, -1, -1"},
         .contacts = "a-box a-box "},
        {SQUARE BALL("position: [-2, -2], velocity: [1, 1], radius: sqrt(2)"),
         "2",
         {"-2, -2, -1, -1"},
         .contacts = "a-box "},
        {RIM BALL("position: [0, 3], velocity: [1, 0]"),
         "4",
         {"4, 3, -7/25, -24/25"},
         .contacts = "a-rim "},
        {RIM "balls: [{id: a, position: [0, 0], velocity: [1, 0], radius: 0}, {id: b, position: "
             "[14, 0], velocity: [-1, 0], radius: 0}]",
         "9",
         {"3, 0, -1, 0", "7, 0, 1, 0"},
         .contacts = "a-rim | b-rim "},
        {CUP BALL("position: [0, 9], velocity: [0, -1]"),
         "14",
         {"0, -3, 0, 1"},
         .contacts = "a-cup "},
        {CUP BALL("position: [0, -9], velocity: [0, 1]"),
         "4",
         {"0, -7, 0, -1"},
         .contacts = "a-cup "},
        /* It is too large for the hollow, and meets both ends at right angles. */
        {CUP BALL("position: [0, 9], velocity: [0, -1], radius: 5*sqrt(2)"),
         "5",
         {"0, 6, 0, 1"},
         .contacts = "a-cup a-cup "},
        {"walls: [{id: w, arc: {center: [0, 0], radius: 5, from: pi/4, to: -pi/4}}]\n" BALL(
             "position: [9, 0], velocity: [-1, 0]"),
         NULL,
         {"-4, 0, 1, 0"},
         .contacts = "a-w ",
         .status = CAROM_QUIET,
         .time = "13"},
        {"walls: [{id: peg, circle: {center: [0, 0, 0], radius: 2}}]\n" BALL(
             "position: [-5, 2, 1], velocity: [1, 0, 0]"),
         "3",
         {"-2, 2, 1, 1/9, 8/9, 4/9"},
         .contacts = "a-peg "},
        {"walls: [{id: w, arc: {center: [0, 0], radius: 1, from: pi/2, to: pi}}]\n" BALL(
             "position: [2, 0], velocity: [-2, 0]"),
         "2",
         {"2, 0, 2, 0"},
         .contacts = "a-w "},
        /* It falls 16 through the opening, in a time of 4. */
        {FALLING CUP BALL("position: [0, 12]"), "8", {"0, 12, 0, 0"}, .contacts = "a-cup "},
        {FALLING RIM BALL("position: [0, 4], velocity: [0, 0]"),
         "6",
         {"0, 4, 0, 0"},
         .contacts = "a-rim "},
    };
    EXPECT_STORIES(stories);
}

Test(walls, a_seam_is_one_contact) {
    static const Story stories[] = {
        {"law: symmetric\nwalls: [{id: l, segment: [[-5, 0], [0, 0]]}, {id: r, segment: [[0, 0], "
         "[5, 0]]}]\n" BALL("position: [-3, 5], velocity: [3, -4]"),
         "2",
         {"3, 5, 3, 4"},
         .contacts = "a-l "},
        {"law: symmetric\nwalls: [{id: l, segment: [[-5, 0], [1, 0]]}, {id: r, segment: [[-1, 0], "
         "[5, 0]]}, " FLOOR "]\n" BALL("position: [-3, 5], velocity: [3, -4]"),
         "2",
         {"3, 5, 3, 4"},
         .contacts = "a-l "},
        {"walls: [{id: mat, segment: [[-1, 0], [1, 0]], restitution: 1/2}, " FLOOR
         "]\n" BALL("position: [0, 3], velocity: [0, -2]"),
         "2",
         {"0, 2, 0, 1"},
         .contacts = "a-mat "},
        {STADIUM BALL("position: [0, 0], velocity: [1, 1], radius: 0"),
         "3",
         {"1, -1, -1, 1"},
         .contacts = "a-top | a-right | a-bottom "},
        {"law: symmetric\n" STADIUM BALL("position: [1/2, 0], velocity: [1, 1], radius: 1/2"),
         "1",
         {"3/2, 0, -1, -1"},
         .contacts = "a-top | a-right "},
    };
    EXPECT_STORIES(stories);
}

Test(walls, a_particle_at_a_corner_is_singular) {
    static const Story stories[] = {
        {SQUARE BALL("position: [-1, -1], velocity: [1, 1], radius: 0"),
         "9",
         {"0, 0, 1, 1"},
         "",
         CAROM_SINGULAR,
         "1",
         "the particle 'a' meets a corner of 'box'"},
        {SQUARE BALL("position: [1, 1], velocity: [1, 1], radius: 0"),
         "9",
         {"4, 4, 1, 1"},
         "",
         CAROM_SINGULAR,
         "3",
         "corner of 'box'"},
        {FIN BALL("position: [4, 2], velocity: [0, -1], radius: 0"),
         "9",
         {"4, 0, 0, -1"},
         "",
         CAROM_SINGULAR,
         "2",
         "an end of 'fin'"},
        {FIN BALL("position: [1, 0], velocity: [1, 0], radius: 0"),
         "9",
         {"4, 0, 1, 0"},
         "",
         CAROM_SINGULAR,
         "3",
         "an end of 'fin'"},
        {FIN "balls: [{id: a, position: [5, 1], velocity: [0, -1], radius: 0}, {id: b, position: "
             "[5, -2], velocity: [0, 2], radius: 0}]",
         "9", .status = CAROM_SINGULAR, .time = "1", .reason = "two sides of 'fin'"},
        {FIN BALL("position: [5, 0], velocity: [0, -1], radius: 0"),
         "1",
         {"5, -1, 0, -1"},
         .contacts = ""},
    };
    EXPECT_STORIES(stories);
}

#define PARTICLES(first, second) \
    "balls: [{id: a, radius: 0, " first "}, {id: b, radius: 0, " second "}]"

Test(walls, particles_that_collide_at_a_passage_do_so_once) {
    static const Story stories[] = {
        {FALLING "walls: [{segment: [[0, 0], [5, 0]]}, {segment: [[5, 0], [15, 0]]}]\n" PARTICLES(
             "position: [3, 0], velocity: [1, 0]", "position: [7, 0], velocity: [-1, 0]"),
         "4",
         {"3, 0, -1, 0", "7, 0, 1, 0"},
         .contacts = "a-b "},
        {"pockets: [{id: hole, center: [6, 0], radius: 1}]\n" PARTICLES(
             "position: [3, 0], velocity: [1, 0]", "position: [5, 2], velocity: [0, -1]"),
         "4",
         {"5, -2, 0, -1", "5, 0, 1, 0"},
         .contacts = "a-b | b-hole "},
    };
    EXPECT_STORIES(stories);
}

/* It leaves a corner at once if v^2/r is more than gravity, which is 2. */
Test(walls, a_ball_slides_off_an_end_or_would_roll) {
    static const Story stories[] = {
        {SHELF BALL("position: [0, 1], velocity: [2, 0]"), "3", {"6, -3, 2, -4"}, .contacts = ""},
        {SHELF BALL("position: [0, 1], velocity: [sqrt(2), 0]"),
         "1 + sqrt(2)",
         {"2 + sqrt(2), 0, sqrt(2), -2"},
         .contacts = ""},
        {SHELF BALL("position: [0, 1], velocity: [1, 0]"),
         "3",
         {"2, 1, 1, 0"},
         "",
         CAROM_RESTING,
         "2",
         "'a' and 'shelf' press on each other"},
        {SHELF BALL("position: [1, 0], velocity: [1, 0], radius: 0"),
         "2",
         {"3, -1, 1, -2"},
         .contacts = ""},
        /* The top of its flight is at the end of the shelf. */
        {SHELF BALL("position: [-2, 0], velocity: [2, 2]"), "3/2", {"1, 1, 2, 0"}, .contacts = ""},
        {FALLING "walls: [" FLOOR
                 ", {id: ramp, arc: {center: [5, 3], radius: 3, from: -pi/2, to: 0}}]\n" BALL(
                     "position: [0, 1], velocity: [1, 0]"),
         "9",
         {"5, 1, 1, 0"},
         "",
         CAROM_RESTING,
         "5",
         "'a' and 'ramp'"},
        {STADIUM BALL("position: [0, 1/2], velocity: [1, 0], radius: 1/2"),
         "9",
         {"1, 1/2, 1, 0"},
         "",
         CAROM_RESTING,
         "1",
         "'a' and 'right'"},
        {FALLING CUP BALL("position: [4, 4]"),
         "9",
         {"4, 0, 0, -4"},
         "",
         CAROM_RESTING,
         .time = "2"},
        {FALLING CUP BALL("position: [4, 0]"), "9", .status = CAROM_RESTING, .time = "0"},
        /* The hops on the side wall end just over an end of the floor's first piece. */
        {"restitution: 1/4\ngravity: [1, -1]\nwalls: [{segment: [[4, 0], [3, 0]]}, {segment: [[5, "
         "-5], [5, 5]]}, " FLOOR "]\n" BALL("position: [1, 1], velocity: [1, 0]"),
         "12", .balls = {"4, 1, 0, 0"}},
        {RIM BALL("position: [5, 0], velocity: [0, 1]"), "9", .status = CAROM_RESTING, .time = "0"},
        {FALLING RIM BALL("position: [0, 7]"), "9", .status = CAROM_RESTING, .time = "0"},
        {"restitution: 0\n" RIM BALL("position: [0, 3], velocity: [1, 0]"),
         "9",
         {"4, 3, 9/25, -12/25"},
         "a-rim ",
         CAROM_RESTING,
         .time = "4"},
        {"restitution: 1/2\n" FALLING
         "walls: [{segment: [[-1, 0], [2, 0]]}, {segment: [[2, 0], [7, 0]]}, {segment: [[6, 0], "
         "[30, 0]]}]\n" BALL("position: [0, 2], velocity: [1, 0]"),
         "10", .balls = {"10, 1, 1, 0"}},
        {"restitution: 1/2\n" FALLING
         "walls: [{segment: [[-1, 0], [0, 0]]}, {segment: [[0, 0], [7, 0]]}]\n" BALL(
             "position: [0, 2]"),
         "10", .balls = {"0, 1, 0, 0"}},
    };
    EXPECT_STORIES(stories);
}

/* The free flight would just touch the peg's far side, too soon after for doubles to tell. */
Test(walls, a_touch_that_would_come_later_hides_no_collision) {
    TRIAL(trial);
    trial_load(&trial, "gravity: [0, -1/2]\nwalls: [{circle: {center: [0, -2], radius: 1}}]\n" BALL(
                           "position: [0, -1e40], velocity: [0, 1e20]"));
    trial_run(&trial, NULL, 1);
    cr_expect_eq(trial.status, CAROM_DONE);
    expect_ball(&trial, 0, "0, -4, 0, -2");
}

/* On top of a peg it hops as on a floor, whose hops end at t = 3. In a circle of reach 5, a chord
 * with the normal speed u and the speed 3/5 along the rim takes 10*u/(u^2 + 9/25). */
Test(walls, hops_on_a_curve_end_at_their_limit) {
    SCOPED(text_clear) Text sum = {0};
    text_add(&sum, "4");
    for (int k = 1; k < 80; k++)
        text_printf(&sum, " + 8/2^%d/(16/25/4^%d + 9/25)", k, k);
    const char *const rows[][2] = {
        {"restitution: 1/2\n" FALLING RIM BALL("position: [0, 8]"), "3"},
        {"restitution: 1/2\n" RIM BALL("position: [0, 3], velocity: [1, 0]"), text_string(&sum)}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        trial_load(&trial, rows[i][0]);
        trial_run(&trial, "100", -1);
        SCOPED(carom_number_clear) carom_number time = {0};
        cr_assert(carom_run_time(trial.run, &time));
        cr_expect_eq(trial.status, CAROM_RESTING, "%s", carom_run_reason(trial.run));
        cr_expect(within(time.decimal, rows[i][1], "1e-18"), "%s", time.decimal);
    }
}

/* A tangency costs floats half of their digits. */
Test(walls, plain_floats_agree_at_ends_and_tangents) {
    static const char *const worlds[] = {
        FALLING "walls: [{arc: {center: [0.84, -2.54], radius: 4, from: 0, to: pi}}]\n" BALL(
            "position: [-0.53, -1.83], velocity: [-1, 0]"),
        FALLING "walls: [{arc: {center: [1, -4], radius: 5/2, from: pi/2, to: pi}}]\n" BALL(
            "position: [-2, 0], velocity: [1, 0], radius: 0"),
        SHELF BALL("position: [-2.6, -0.69], velocity: [2, 2.6]"),
        FALLING CUP BALL("position: [4, 4]")};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        TRIAL(proved);
        TRIAL(plain);
        trial_load(&proved, worlds[i]);
        trial_load(&plain, worlds[i]);
        plain.options.bits = 53;
        trial_run(&proved, "4", -1);
        trial_run(&plain, "4", -1);
        cr_expect_eq(plain.status, proved.status, "%s", worlds[i]);
        cr_expect_str_eq(text_string(&plain.contacts), text_string(&proved.contacts));
        for (int index = 0; index < 4; index++) {
            SCOPED(carom_number_clear) carom_number a = trial_coordinate(&proved, 0, index);
            SCOPED(carom_number_clear) carom_number b = trial_coordinate(&plain, 0, index);
            cr_expect_float_eq(a.value, b.value, 1e-5, "%s", worlds[i]);
        }
    }
}

#define HOLE "pockets: [{id: hole, center: [5, 0], radius: 2}]\n"

Test(walls, a_pocket_takes_a_ball_whose_centre_enters) {
    static const Story stories[] = {
        {HOLE "balls: [{id: a, position: [0, 0], velocity: [1, 0]}, {id: b, position: [-4, 1], "
              "velocity: [1, 0]}]",
         "20",
         {"3, 0, 1, 0", "5 - sqrt(3), 1, 1, 0"},
         .contacts = "a-hole | b-hole "},
        {HOLE BALL("position: [0, 2], velocity: [1, 0]"), "20", {"20, 2, 1, 0"}, .contacts = ""},
        {FALLING HOLE BALL("position: [5, 6]"),
         NULL,
         {"5, 2, 0, -4"},
         "a-hole ",
         CAROM_QUIET,
         .time = "2"},
        /* A wall turns it back at the very rim. */
        {HOLE
         "walls: [{id: w, through: [[4, 0], [4, 1]]}]\n" BALL("position: [0, 0], velocity: [1, 0]"),
         "5",
         {"1, 0, -1, 0"},
         .contacts = "a-w "},
    };
    EXPECT_STORIES(stories);
}
