/* Shapes and spin, as the program reads and shows them. */
#include "support.h"

#include <string.h>

#define BALL "balls:\n  - {id: a, position: [1, 1]}\n"
#define WALL(keys) BALL "walls:\n  - {id: w, " keys "}\n"

Test(shapes, a_refusal_names_the_objects) {
    static const char *const rows[][3] = {
        {WALL("segment: [[0, 1/2], [5, 1/2]]"),
         ":2:", "ball 'a' overlaps wall 'w' (line 4) by 0.500"},
        {WALL("segment: [[7/4, 1], [5, 1]]"),
         ":2:", "ball 'a' overlaps wall 'w' (line 4) by 0.250"},
        {WALL("circle: {center: [1, 1], radius: 1/2}"), ":2:", "overlaps wall 'w'"},
        {WALL("circle: {center: [1, 1], radius: 1}"), ":2:", "just fills wall 'w'"},
        {WALL("arc: {center: [1, -2], radius: 3, from: 0, to: pi}"), ":2:", "overlaps wall 'w'"},
        {WALL("segment: [[5, 5], [sqrt(25), 5]]"),
         ":4:", "wall 'w' needs a length from point 1 to point 2"},
        {WALL("polygon: [[5, 5], [6, 5], [6, 5], [5, 6]]"), ":4:", "from point 2 to point 3"},
        {WALL("polygon: [[5, 5], [6, 5]]"), ":4:", "three points or more"},
        {WALL("arc: {center: [5, 5], radius: 1, from: 1, to: 1}"), ":4:", "has no length"},
        {WALL("circle: {center: [5, 5], radius: 0}"), ":4:", "radius of wall 'w' must be positive"},
        {WALL("circle: {centre: [5, 5], radius: 1}"), ":4:", "did you mean 'center'"},
        {WALL("velocity: [1, 0]"), ":4:", "needs 'through', 'segment'"},
        {WALL("through: [[5, 5], [5, 6]], segment: [[5, 5], [5, 6]]"), ":4:", "has both"},
        {WALL("through: [[5, 5], [5, 6]]") "periodic: [9, 9]",
         ":4:", "wall 'w' is infinite, and crosses the x axis"},
        {WALL("through: [[5, 5], [5, 6]], velocity: [1, 0]") "energy_kept: 1/2",
         ":5:", "moving wall"},
        {"balls: [{position: [0, 0, 0]}]\nwalls: [{id: w, segment: [[5, 5], [5, 6]]}]",
         ":2:", "wall 'w' can't have 'segment'"},
        {BALL "periodic: [2, 9]", ":2:", "too small for ball 'a'"},
        {BALL "  - {id: b, position: [17/2, 1]}\nperiodic: [9, 9]",
         ":3:", "overlaps ball 'a' (line 2) by 0.500, across the side"},
        {BALL "periodic: 9", ":3:", "the 2 sides of the box"},
        {BALL "periodic: [9, -9]", ":3:", "must be positive"},
        {BALL "pockets: [{id: p, center: [1, 2], radius: 2}]",
         ":2:", "ball 'a' starts in pocket 'p'"},
        {BALL "tangential_restitution: 2", ":3:", "must be from -1 to 1"},
        {BALL "friction: -1", ":3:", "must be positive or zero"},
        {"balls: [{id: a, position: [0, 0], spin: [0, 0, 1]}]", ":1:", "must be one number"},
        {"balls: [{id: a, position: [0, 0, 0], spin: 1}]", ":1:", "must be a vector"},
        {"balls: [{id: a, position: [0, 0], radius: 0, spin: 1}]", ":1:", "can't spin"},
        {"balls: [{id: a, position: [0 m, 0 m], radius: 1 m, spin: 1 m/s}]",
         ":1:", "spin of ball 'a'"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(rows[i][0], "run", "-");
        cr_expect_eq(outcome.status, 2, "%s", rows[i][0]);
        cr_expect(strstr(outcome.err, rows[i][1]) && strstr(outcome.err, rows[i][2]), "%s%s",
                  rows[i][0], outcome.err);
    }
}

/* Ball a leaves the floor at t = 1 as (1/3, 1), with a spin of -4/3, and is in the pocket at t = 4.
 */
static const char *const TABLE =
    "tangential_restitution: 1\nwalls: [{id: floor, through: [[0, 0], [1, 0]]}]\n"
    "pockets: [{id: hole, center: [2, 5], radius: 1}]\n"
    "balls: [{id: a, position: [0, 2], velocity: [1, -1]}, {id: b, position: [9, 3], spin: 2, "
    "mass: 3}]\nuntil: 5";

Test(shapes, json_has_spins_pockets_and_totals) {
    OUTCOME(outcome) = CAROM(TABLE, "run", "-", "--json");
    static const char *const rows[][2] = {
        {"balls/0/spin/exact", "-4/3"}, {"balls/0/pocketed/exact", "4"},
        {"balls/0/pocket", "hole"},     {"balls/0/position/1/exact", "4"},
        {"energy/exact", "3"},          {"angular_momentum/exact", "3"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(json_text_at(outcome.json, rows[i][0]), rows[i][1]);
    cr_expect_eq(json_integer_value(json_at(outcome.json, "collisions")), 1);
    cr_expect_null(json_object_get(json_at(outcome.json, "balls/1"), "pocketed"));
}

Test(shapes, the_log_and_the_trace_follow_a_ball_into_a_pocket) {
    OUTCOME(log) = CAROM(TABLE, "run", "-", "--log", "-", "--digits", "1");
    const char *second = strchr(log.out, '\n');
    json_t *bounce = json_loadb(log.out, (size_t)(second - log.out), 0, NULL);
    json_t *pocket = json_loads(second, 0, NULL);
    cr_expect_str_eq(json_text_at(bounce, "tangential_impulse/0/exact"), "2/3");
    cr_expect_str_eq(json_text_at(bounce, "spin_after/0/exact"), "-4/3");
    cr_expect(json_is_true(json_at(pocket, "pocketed")));
    cr_expect_str_eq(json_text_at(pocket, "time/exact"), "4");
    cr_expect_str_eq(json_text_at(pocket, "between/1"), "hole");
    json_decref(bounce);
    json_decref(pocket);
    OUTCOME(trace) = CAROM(TABLE, "run", "-", "--trace", "-", "--at", "0,5", "--digits", "1");
    cr_expect_str_eq(trace.out,
                     "time,ball,x,y,vx,vy,spin\n0,a,0,2,1,-1,0\n0,b,9,3,0,0,2\n5,b,9,3,0,0,2\n");
}

Test(shapes, friction_on_smooth_balls_gets_a_note) {
    OUTCOME(outcome) = CAROM(BALL "friction: 1/5", "run", "-");
    cr_expect_eq(outcome.status, 0);
    cr_expect(strstr(outcome.err, "'friction' has no effect"), "%s", outcome.err);
}
