/* Gravity, losses, particles and spheres, as the program reads and reports them. */
#include "support.h"

#include <string.h>

/* What follows these is on line 3. */
#define DISC "balls:\n- {id: a, position: [0, 2]}\n"
#define SPHERE "balls:\n- {id: a, position: [0, 0, 2]}\n"
#define FLOOR "walls: [{id: floor, through: [[0, 0], [1, 0]]}]\n"
#define CONTACT(sides, rest) "contacts: [{between: " sides rest "}]\n"

Test(physics, a_refusal_names_the_line_and_the_cause) {
    static const char *const rows[][2] = {
        {DISC "- {position: [5, 0, 0]}", "2D and 3D can't be mixed"},
        {SPHERE "- {position: [5, 0]}", "must have 3 coordinates, not 2"},
        {SPHERE "- {position: [5, 0, 0], velocity: [1, 0]}", "velocity of ball 'ball2'"},
        {SPHERE "- {position: [5, 0, 0, 0]}", "two dimensions or three"},
        {SPHERE "gravity: [0, -1]", "'gravity' must have 3 coordinates"},
        {DISC "gravity: -9.8", "must be a list"},
        {SPHERE FLOOR, "three points"},
        {DISC "walls: [{through: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}]", "two points"},
        {SPHERE "walls: [{through: [[0, 0, 0], [1, 0], [0, 1, 0]]}]", "can't be mixed"},
        {SPHERE "walls: [{through: [[0, 0, 0], [1, sqrt(2), 0], [sqrt(2), 2, 0]]}]", "in a line"},
        {SPHERE "walls: [{through: [[1, 0, 0], [1, 0, 0], [0, 1, 0]]}]", "in a line"},
        {SPHERE "- {position: [1, 1, 1]}", "overlaps ball 'a' (line 2) by 0.268"},
        {DISC "restitution: 1 + 1e-99", "must be from 0 to 1"},
        {DISC "restitution: -1e-99", "must be from 0 to 1"},
        {DISC "- {position: [5, 0], restitution: 2}", "restitution of ball 'ball2' must be from"},
        {DISC "walls: [{through: [[0, 0], [1, 0]], restitution: 2}]", "of wall 'wall1' must be"},
        {DISC CONTACT("[balls, walls]", ", restitution: 2"), "must be from 0 to 1"},
        {DISC "energy_kept: 1.1", "'energy_kept' must be from 0 to 1"},
        {DISC "energy_kept: 0.9\nrestitution: 0.9", "can't be combined"},
        {DISC "combine: average", "min, max, product or mean"},
        {DISC CONTACT("[balls, walls]", ""), "needs 'restitution'"},
        {DISC CONTACT("[a]", ", restitution: 1"), "two ids or classes"},
        {DISC CONTACT("[a, b]", ", restitution: 1"), "'b' in 'between' is not the id"},
        {DISC CONTACT("[a, a]", ", restitution: 1"), "never collides with itself"},
        {DISC CONTACT("[floor, walls]", ", restitution: 1") FLOOR, "needs a ball"},
        {DISC CONTACT("[a, walls], restitution: 0}, {between: [walls, a]", ", restitution: 1"),
         "names this pair twice"},
        {DISC CONTACT("[a, walls]", ", restitution: 1") "walls: [{id: walls, through: [[0, 0], "
                                                        "[1, 0]]}]",
         "both a class and an id"},
        {DISC "- {position: [5, 0], velocity: [1, 0], radius: 0}\n" FLOOR, "no side to be on"},
        {"balls:\n- {position: [0, 0], radius: 0}\n- {position: [0, 0], radius: 0}", "same point"},
        {DISC "- {position: [0, 5/2], radius: 0}", "overlaps ball 'a'"},
        {"balls:\n- {position: [0 m, 0 m], radius: 1 m}\ngravity: [0, -9.8 m/s]", "acceleration"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(rows[i][0], "run", "-");
        cr_expect_eq(outcome.status, 2, "%s", rows[i][0]);
        cr_expect(strstr(outcome.err, ":3:") && strstr(outcome.err, rows[i][1]), "%s\n%s",
                  rows[i][0], outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}

Test(physics, a_collapse_stops_early_and_still_writes_its_result) {
    OUTCOME(outcome) = CAROM(NULL, "run", "worlds/collapse.yaml", "--json");
    cr_expect_eq(outcome.status, 3);
    cr_expect(strstr(outcome.err, "'left', 'middle' and 'right'"), "%s", outcome.err);
    cr_expect_str_eq(json_text_at(outcome.json, "status"), "collapse");
    cr_expect_str_eq(json_text_at(outcome.json, "time/exact"), "7/4");
}

/* The lower ball rattles ever faster between the floor and the upper one, which comes down on it.
 */
Test(physics, what_lasts_and_is_not_proved_stops_at_a_limit) {
    OUTCOME(outcome) =
        CAROM(DISC "- {id: b, position: [0, 5]}\n" FLOOR "gravity: [0, -2]\nrestitution: 1/2",
              "run", "-", "--until", "3", "--json");
    cr_expect_eq(outcome.status, 3);
    cr_expect_str_eq(json_text_at(outcome.json, "status"), "limit");
    cr_expect(strstr(outcome.err, "'a'"), "%s", outcome.err);
}
