/* Pistons and paddles. */
#include "story.h"

#define PISTON "{id: piston, through: [[0, 0], [0, 1]], velocity: [1, 0]}"
#define CYLINDER "walls: [" PISTON ", {id: end, through: [[10, 0], [10, 1]]}]\n"
#define PADDLE "{id: paddle, position: [0, 0], velocity: [1, 0], mass: inf}"

Test(driven, nothing_deflects_them) {
    static const Story stories[] = {
        {"walls: [" PISTON "]\nballs: [{id: a, position: [4, 0], velocity: [-2, 1]}]",
         "2",
         {"6, 2, 4, 1"},
         .contacts = "a-piston "},
        {"restitution: 1/2\nballs: [" PADDLE ", {id: a, position: [8, 0], velocity: [-2, 0]}]",
         "4",
         {"4, 0, 1, 0", "9, 0, 5/2, 0"},
         .contacts = "paddle-a "},
        /* The normal is (4, 3)/5. */
        {"balls: [{id: a, position: [3, 6/5]}, " PADDLE "]",
         "7/5",
         {"3, 6/5, 32/25, 24/25", "7/5, 0, 1, 0"},
         .contacts = "a-paddle "},
        {"walls: [{id: peg, circle: {center: [0, 0], radius: 1}, velocity: [1, 0]}]\nballs: [{id: "
         "a, position: [3, 6/5]}]",
         "7/5",
         {"3, 6/5, 32/25, 24/25"},
         .contacts = "a-peg "},
        {GROUND "balls: [{id: paddle, position: [0, 3], velocity: [0, -1], mass: inf}]",
         "6",
         {"0, -3, 0, -1"},
         .contacts = ""},
        /* A lift carries one ball, and the other hops on it until t = 3. */
        {"restitution: 1/2\n" FALLING
         "walls: [{through: [[0, 0], [1, 0]], velocity: [0, 1]}]\nballs: [{position: [0, 1], "
         "velocity: [0, 1]}, {position: [5, 2], velocity: [1, 1]}]",
         "10", .balls = {"0, 11, 0, 1", "15, 11, 1, 1"}},
        /* A tray is drawn from under a ball, too fast for it to roll off. */
        {FALLING
         "walls: [{segment: [[-2, 0], [9, 0]], velocity: [2, 0]}]\nballs: [{position: [0, 1]}]",
         "3", .balls = {"0, -3, 0, -4"}},
        /* The faster of two walls on one side does all of the pushing. */
        {"law: symmetric\nwalls: [" PISTON ", {id: fast, through: [[-2, 0], [-2, 1]], velocity: "
         "[2, 0]}]\nballs: [{id: a, position: [3, 0]}]",
         "3", .balls = {"7, 0, 4, 0"}},
    };
    EXPECT_STORIES(stories);
}

Test(driven, a_crush_ends_when_no_room_is_left) {
    static const Story stories[] = {
        {CYLINDER "balls: [{id: a, position: [4, 0], velocity: [0, 1]}]",
         "20",
         {"9, 8"},
         .status = CAROM_COLLAPSE,
         "8",
         "'a', 'piston' and 'end'"},
        {"restitution: 1/2\n" CYLINDER "balls: [{position: [4, 0]}]",
         "20",
         {"9, 0"},
         .status = CAROM_COLLAPSE,
         .time = "8"},
        {"walls: [{through: [[10, 0], [10, 1]]}]\nballs: [" PADDLE
         ", {position: [3, 0]}, {position: [6, 0], mass: 2}]",
         "20",
         {"5, 0, 1, 0", "7, 0", "9, 0"},
         .status = CAROM_COLLAPSE,
         .time = "5"},
        {"restitution: 0\n" CYLINDER "balls: [{position: [4, 0]}]",
         "20",
         {"9, 0, 1, 0"},
         .status = CAROM_JAMMED,
         .time = "8"},
        {"restitution: 0\nlaw: symmetric\n" CYLINDER "balls: [{position: [4, 0]}]",
         "20",
         {"9, 0, 1, 0"},
         .status = CAROM_JAMMED,
         .time = "8"},
        {CYLINDER "balls: [{position: [4, 3]}, {position: [7, 8]}]",
         "20",
         {"9, 3", "9, 8"},
         .status = CAROM_COLLAPSE,
         .time = "8"},
        {"tangential_restitution: 1\n" CYLINDER "balls: [{position: [4, 0], velocity: [0, 1]}]",
         "20", .status = CAROM_LIMIT, .reason = "the walls are closing in"},
        {CYLINDER "balls: [{position: [5, 0], radius: 5}]", "20", .status = CAROM_JAMMED,
         .time = "0"},
        /* Walls that open can't jam. */
        {"walls: [{through: [[0, 0], [0, 1]], velocity: [-1, 0]}, {through: [[2, 0], [2, "
         "1]]}]\nballs: [{position: [1, 0], velocity: [9/2, 0]}]",
         "1", .balls = {"1/2, 0, -1/2, 0"}},
    };
    EXPECT_STORIES(stories);
}

Test(driven, a_crushed_ball_has_no_velocity_along_the_row) {
    TRIAL(trial);
    carom_number number;
    trial_load(&trial, CYLINDER "balls: [{position: [4, 0], velocity: [0, 1]}]");
    trial_run(&trial, "20", -1);
    cr_expect_not(carom_run_velocity(trial.run, 0, 0, &number));
    cr_expect_not(carom_run_energy(trial.run, &number));
    cr_assert(carom_run_velocity(trial.run, 0, 1, &number));
    cr_expect_str_eq(number.exact, "1");
    carom_number_clear(&number);
}

/* Each round adds 2 to the speed, and the product of the room and the speed before it stays 5. So
 * the nth stroke of the piston comes with 5/(2*n - 1) of room. */
Test(driven, a_count_of_elastic_bounces_is_reached) {
    TRIAL(trial);
    trial_load(&trial, CYLINDER "balls: [{position: [4, 0]}]");
    trial_run(&trial, NULL, 1999);
    cr_expect_eq(trial.status, CAROM_DONE);
    expect_time(&trial, "8 - 5/1999");
    expect_ball(&trial, 0, "9 - 5/1999, 0, 2000, 0");
}

Test(driven, a_reversal_turns_the_walls_back) {
    static const char *const times[] = {"3", "9"};
    for (size_t count = 1; count <= 2; count++) {
        TRIAL(trial);
        trial_load(&trial,
                   "walls: [{polygon: [[-9, -9], [9, -9], [9, 9], [-9, 9]], velocity: [1, 1/2]}]\n"
                   "balls: [" PADDLE ", {position: [3, 1], velocity: [7, 5]}]");
        trial.options.reverse_at = times;
        trial.options.reverse_count = count;
        trial_run(&trial, count == 1 ? "6" : "12", -1);
        cr_expect_gt(carom_run_collisions(trial.run), 3);
        expect_ball(&trial, 1, count == 1 ? "3, 1, -7, -5" : "3, 1, 7, 5");
    }
}
