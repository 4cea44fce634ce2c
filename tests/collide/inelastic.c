/* Restitution, collapse and particles. */
#include "story.h"

/* The ball meets the floor at t = 1 at a speed of 1, so it leaves at the contact's restitution. */
Test(inelastic, a_contact_takes_the_restitution_that_names_it_most_closely) {
    static const char *const rows[][4] = {
        /* The world's keys, the ball's own, the floor's own, and the result. */
        {"", "1/2", "4/5", "1/2"},
        {"combine: max", "1/2", "4/5", "4/5"},
        {"combine: product", "1/2", "4/5", "2/5"},
        {"combine: mean", "0", "4/5", "2/5"},
        {"combine: product", "0", "4/5", "0"},
        {"restitution: 1/3", "", "4/5", "1/3"},
        {"restitution: 1/3", "1", "1", "1"},
        {"restitution: 1/3\ncombine: product", "", "", "1/9"},
        {"contacts: [{between: [walls, balls], restitution: 1}]", "1/2", "4/5", "1"},
        {"contacts: [{between: [balls, balls], restitution: 1}]", "1/2", "4/5", "1/2"},
        {"contacts: [{between: [a, walls], restitution: 1/7},"
         " {between: [balls, walls], restitution: 1}]",
         "", "", "1/7"},
        {"contacts: [{between: [floor, a], restitution: 1/7},"
         " {between: [a, walls], restitution: 1}]",
         "", "", "1/7"},
        {"contacts: [{between: [a, walls], restitution: 1},"
         " {between: [balls, floor], restitution: 1/7}]",
         "", "", "1/7"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        SCOPED(text_clear) Text end = {0};
        text_printf(&world,
                    "%s\nballs:\n- id: a\n  position: [0, 2]\n  velocity: [0, -1]\n"
                    "  restitution: %s\nwalls:\n- id: floor\n  through: [[0, 0], [1, 0]]\n"
                    "  restitution: %s\n",
                    rows[i][0], rows[i][1], rows[i][2]);
        text_printf(&end, "0, 1 + %s, 0, %s", rows[i][3], rows[i][3]);
        expect_stories(&(Story){world.chars, "2", .balls = {end.chars}}, 1);
    }
}

#define CRADLE(last)                                                                     \
    "law: symmetric\nballs: [{position: [0, 0], velocity: [1, 0]}, {position: [2, 0]}, " \
    "{position: [4, 0]" last "}]\n"

/* The cradle's elastic result is (0, 0, 1), and its inelastic one is 1/3 each. In Bernoulli's
 * problem the striker keeps -1/5 or 2/5, and the others take 2*sqrt(3)/5 or half of that. */
Test(inelastic, the_symmetric_law_blends_the_elastic_and_the_inelastic_results) {
    static const Story stories[] = {
        {CRADLE("") "restitution: 1/2", "0",
         .balls = {"0, 0, 1/6, 0", "2, 0, 1/6, 0", "4, 0, 2/3, 0"}},
        {CRADLE("") "restitution: 0", "3",
         .balls = {"1, 0, 1/3, 0", "3, 0, 1/3, 0", "5, 0, 1/3, 0"}},
        {CRADLE(", restitution: 1/4"), "0",
         .balls = {"0, 0, 1/4, 0", "2, 0, 1/4, 0", "4, 0, 1/2, 0"}},
        {CRADLE("") "restitution: 1/2\nwalls: [{through: [[5, 0], [5, 1]]}]", "0",
         .balls = {"0, 0, -1/2, 0", "2, 0, 0, 0", "4, 0, 0, 0"}},
        {"law: symmetric\nrestitution: 1/2\nballs: [{position: [0, 0], velocity: [1, 0]},"
         " {position: [sqrt(3), 1]}, {position: [sqrt(3), -1]}]",
         "0", .balls = {"0, 0, 1/10, 0", "sqrt(3), 1, 9/20, 3*sqrt(3)/20"}},
    };
    EXPECT_STORIES(stories);
}

#define THREE(e, y)                                                                       \
    "restitution: " e "\nballs: [{position: [0, 0], velocity: [1, 0]}, {position: [3, " y \
    "]}, {position: [7, 0], velocity: [-1, 0]}]\n"

/* The threshold is from McNamara and Young, Physics of Fluids A 4, 496 (1992). A collision, with
 * the two gaps then swapped, multiplies them by [[(1 + e)/2, 1], [-e, 0]]. If its larger eigenvalue
 * L is real, the limit is when L*(1 - t) + (2 - t), their part along it, is zero. */
Test(inelastic, three_balls_collapse_up_to_7_less_4_root_3_and_not_above) {
    expect_collapse_as_the_reference(THREE("1/20", "0"), 150);
    static const Story stories[] = {
        {THREE("0.0717", "0"), "2", .status = CAROM_COLLAPSE,
         .time = "1 + 1/(1 + (1.0717 + sqrt(1.0717^2 - 16*0.0717))/4)"},
        {THREE("7 - 4*sqrt(3)", "0"), "2", .status = CAROM_COLLAPSE, .time = "3/2 + sqrt(3)/6"},
    };
    EXPECT_STORIES(stories);
    expect_as_the_reference(THREE("0.0719", "0"), 1000);
    TRIAL(trial);
    trial_load(&trial, THREE("0.0718", "0"));
    trial_run(&trial, NULL, 9999);
    cr_expect_eq(trial.status, CAROM_QUIET);
    cr_expect_eq(carom_run_collisions(trial.run), 504);
}

Test(inelastic, other_collapses_have_the_limits_that_their_collisions_approach) {
    static const char *const worlds[] = {
        THREE("1/50", "1/10"),
        THREE("1/20", "0") "gravity: [1, -2]",
        "restitution: 1/10\nwalls: [{through: [[0, 0], [0, 1]]}]\n"
        "balls: [{position: [2, 0]}, {position: [5, 0], velocity: [-1, 0], mass: 3}]",
        "restitution: 1/10\nballs: [{position: [0, 0], velocity: [1, 0]}, {position: [3, 0]},"
        " {position: [6, 0]}, {position: [10, 0], velocity: [-1, 0]}]",
        /* Within one impact. */
        "restitution: 1/20\nballs: [{position: [-1, 0], velocity: [1, 0]}, {position: [2, 0]},"
        " {position: [4, 0]}]",
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        expect_collapse_as_the_reference(worlds[i], 400);
}

/* The balls end together, so at the velocity and about the centre of their mass. */
Test(inelastic, a_collapse_has_an_exact_limit) {
    static const Story stories[] = {
        {"restitution: 1/15\nballs: [{position: [0, 0], velocity: [15, 0]}, {position: [2, 0]},"
         " {position: [5, 0], velocity: [3, 0]}]",
         "1",
         {"10/3, 0, 6, 0", "16/3, 0, 6, 0", "22/3, 0, 6, 0"},
         .status = CAROM_COLLAPSE,
         .time = "1/2"},
        {"restitution: 1/15\nballs: [{position: [-1, 0], velocity: [15, 0], radius: 0},"
         " {position: [0, 0], radius: 0}, {position: [4/5, 0], velocity: [3, 0], radius: 0}]",
         "1",
         {"10/3, 0, 6, 0", "10/3, 0, 6, 0", "10/3, 0, 6, 0"},
         .status = CAROM_COLLAPSE,
         .time = "1/15 + 1/2"},
    };
    EXPECT_STORIES(stories);
}

#define POINT(id, rest) "- {id: " id ", radius: 0, position: " rest "}\n"

Test(inelastic, particles_keep_their_sides) {
    static const Story stories[] = {
        {"balls:\n" POINT("a", "[-1, 0], velocity: [1, 0]") POINT("b", "[0, -1], velocity: [0, 1]"),
         "2",
         {"0, 1, 0, 1", "1, 0, 1, 0"},
         .contacts = "a-b "},
        {"balls:\n" POINT("a", "[-1, 1e-90], velocity: [1, 0]") POINT("b", "[0, 0]"),
         "2",
         {"1, 1e-90, 1, 0"},
         .contacts = ""},
        {"balls:\n" POINT("a", "[-1, -2, -3], velocity: [1, 2, 3], mass: 3")
             POINT("b", "[0, 0, 0]"),
         "3",
         {"1, 2, 3, 1/2, 1, 3/2", "3, 6, 9, 3/2, 3, 9/2"},
         .contacts = "a-b "},
        /* Three at one point: the outer two never touch. */
        {"balls:\n" POINT("a", "[-1, 0], velocity: [1, 0]") POINT("c", "[2, 0], velocity: [-2, 0]")
             POINT("b", "[0, 0]"),
         "2",
         {"-2, 0, -2, 0", "1, 0, 1, 0", "0, 0, 0, 0"},
         .contacts = "a-b c-b a-b "},
        /* They stick, and go on as one. */
        {"restitution: 0\n"
         "balls:\n" POINT("a", "[0, 2]") POINT("b", "[0, 4], velocity: [0, -2]"),
         "2", .balls = {"0, 1, 0, -1", "0, 1, 0, -1"}},
        /* They reach one point of the floor from its two sides. */
        {"walls: [" FLOOR "]\nballs:\n" POINT("a", "[0, 1], velocity: [0, -1]")
             POINT("b", "[0, -2], velocity: [0, 2]"),
         "2", .balls = {"0, 1, 0, 1", "0, -2, 0, -2"}},
        {GROUND "balls:\n" POINT("a", "[0, 0], velocity: [0, -1]")
             POINT("b", "[1, 0], velocity: [1, 0]"),
         "1",
         {"0, -2, 0, -3", "2, 0, 1, 0"},
         .contacts = ""},
    };
    EXPECT_STORIES(stories);
}

Test(inelastic, particles_count_out_pi) {
    TRIAL(trial);
    trial_load(&trial, "walls: [" FLOOR "]\nballs:\n" POINT("a", "[0, 1]")
                           POINT("b", "[0, 2], velocity: [0, -1], mass: 1e4"));
    trial_run(&trial, NULL, 1000);
    cr_expect_eq(trial.status, CAROM_QUIET);
    cr_expect_eq(carom_run_collisions(trial.run), 314);
}
