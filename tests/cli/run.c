/* The program, as its users run it. */
#include "support.h"

#include <glob.h>
#include <string.h>

Test(program, every_example_runs_with_no_options) {
    char *pattern = source_path("worlds/*.yaml");
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        OUTCOME(outcome) = CAROM(NULL, "run", found.gl_pathv[i]);
        int status = strstr(found.gl_pathv[i], "/collapse.yaml") ? 3 : 0;
        cr_expect(outcome.status == status && *outcome.out, "%s: %s", found.gl_pathv[i],
                  outcome.err);
    }
    globfree(&found);
    free(pattern);
}

Test(program, people_get_a_table_with_closed_forms) {
    OUTCOME(outcome) = CAROM(NULL, "run", "worlds/break-3.yaml", "--events", "1", "--stats");
    cr_expect(strstr(outcome.out, "Break of 3: 4 collisions, t = 175/4\n"));
    cr_expect(strstr(outcome.out, "b2    69 + 9*sqrt(3)/8  177/8  3/4   sqrt(3)/4\n"), "%s",
              outcome.out);
    cr_expect(strstr(outcome.out, "predictions recycled"));
    cr_expect(strstr(outcome.err, "t = 175/4 among 'cue', 'b1', 'b2' and 'b3' may depend"));
}

/* The expected digits come from an independent run of the same world. */
Test(program, the_break_is_right_after_2000_collisions) {
    OUTCOME(outcome) = CAROM(NULL, "run", "worlds/break.yaml", "--events", "2e3", "--digits", "40",
                             "--json", "--stats");
    cr_assert_eq(outcome.status, 0);
    cr_expect_str_eq(json_text_at(outcome.json, "status"), "done");
    cr_expect_eq(json_integer_value(json_at(outcome.json, "collisions")), 2000);
    cr_expect_str_eq(json_text_at(outcome.json, "time/decimal"),
                     "14871.64990339535465822332458138160331399");
    cr_expect_str_eq(json_text_at(outcome.json, "time/exact"), "null");
    cr_expect_str_eq(json_text_at(outcome.json, "balls/0/position/0/decimal"),
                     "60.47385484701077704801364248146823284042");
    cr_expect_str_eq(json_text_at(outcome.json, "balls/3/position/1/exact"), "327/8");
    cr_expect_str_eq(json_text_at(outcome.json, "energy/exact"), "1/2");
    cr_expect_eq(json_integer_value(json_at(outcome.json, "assumed")), 0);
    cr_expect_gt(json_integer_value(json_at(outcome.json, "stats/replays")), 0);
}

Test(program, the_log_has_a_line_for_each_collision) {
    OUTCOME(outcome) =
        CAROM(NULL, "run", "worlds/tennis-ball.yaml", "--set", "ratio = 3", "--log", "-");
    json_t *first = json_loads(outcome.out, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *second = json_loads(strchr(outcome.out, '\n'), 0, NULL);
    cr_expect_str_eq(json_text_at(first, "between/1"), "floor");
    cr_expect_str_eq(json_text_at(first, "normal/1/exact"), "-1");
    cr_expect_str_eq(json_text_at(first, "point/1/exact"), "0");
    cr_expect_str_eq(json_text_at(first, "impulse/exact"), "6");
    cr_expect_eq(json_integer_value(json_at(second, "n")), 2);
    cr_expect_eq(json_integer_value(json_at(second, "impact")), 1);
    cr_expect_str_eq(json_text_at(second, "time/exact"), "9");
    cr_expect_str_eq(json_text_at(second, "point/1/exact"), "20");
    cr_expect_str_eq(json_text_at(second, "impulse/exact"), "3");
    cr_expect_str_eq(json_text_at(second, "before/0/1/exact"), "1");
    cr_expect_str_eq(json_text_at(second, "after/0/1/exact"), "0");
    cr_expect_str_eq(json_text_at(second, "after/1/1/exact"), "2");
    json_decref(first);
    json_decref(second);
}

Test(program, a_trace_keeps_ids_as_text) {
    OUTCOME(outcome) = CAROM("balls: [{id: '=1+\"1\"', position: [0, 0], velocity: [1/3, 0]},"
                             " {id: \"\\e[2J\", position: [0, 9]}]",
                             "run", "-", "--trace", "-", "--at", "max(1, 2),0", "--digits", "3");
    cr_expect_str_eq(outcome.out, "time,ball,x,y,vx,vy\n"
                                  "0,\"'=1+\"\"1\"\"\",0,0,0.333,0\n"
                                  "0,\\x1b[2J,0,9.00,0,0\n"
                                  "2.00,\"'=1+\"\"1\"\"\",0.667,0,0.333,0\n"
                                  "2.00,\\x1b[2J,0,9.00,0,0\n");
    cr_expect_null(strchr(outcome.err, '\033'));
}

Test(program, an_early_stop_still_gives_the_state) {
    OUTCOME(outcome) = CAROM("balls: [{id: stuck, position: [1, 0], velocity: [1, 0]}]\n"
                             "walls: [{through: [[0, 0], [0, 1]]}, {through: [[2, 0], [2, 1]]}]",
                             "run", "-", "--json");
    cr_expect_eq(outcome.status, 3);
    cr_expect_str_eq(json_text_at(outcome.json, "status"), "jammed");
    cr_expect_str_eq(json_text_at(outcome.json, "balls/0/velocity/0/exact"), "1");
    cr_expect(strstr(outcome.err, "'stuck'"));
}

Test(program, a_full_disk_is_reported) {
    OUTCOME(outcome) = CAROM(NULL, "run", "worlds/gas.yaml", "--log", "/dev/full");
    cr_expect_eq(outcome.status, 2);
    cr_expect(strstr(outcome.err, "/dev/full"));
}

static void expect_same_balls(const char *written, const char *example) {
    OUTCOME(made) = CAROM(written, "run", "-", "--events", "60", "--json");
    OUTCOME(known) = CAROM(NULL, "run", example, "--events", "60", "--json");
    cr_assert_eq(made.status, 0, "%s", made.err);
    cr_expect(json_equal(json_at(made.json, "balls"), json_at(known.json, "balls")), "%s", example);
}

Test(program, new_writes_worlds_that_run) {
    OUTCOME(rack) = CAROM(NULL, "new", "rack");
    OUTCOME(polygon) = CAROM(NULL, "new", "polygon");
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--balls", "16");
    expect_same_balls(rack.out, "worlds/break.yaml");
    expect_same_balls(polygon.out, "worlds/triangle.yaml");
    expect_same_balls(gas.out, "worlds/gas.yaml");
    OUTCOME(cradle) =
        CAROM(NULL, "new", "cradle", "--balls=7", "--strikers=3", "--speed", "max(1, sqrt(2))");
    OUTCOME(run) = CAROM(cradle.out, "run", "-", "--json");
    cr_expect_eq(json_integer_value(json_at(run.json, "collisions")), 12);
    cr_expect_str_eq(json_text_at(run.json, "balls/3/velocity/0/exact"), "0");
    cr_expect_str_eq(json_text_at(run.json, "balls/4/velocity/0/exact"), "sqrt(2)");
}

Test(program, new_refuses_a_world_that_would_not_run) {
    static const char *const rows[][4] = {
        {"gas", "--spacing", "1", "overlaps"},   {"polygon", "--balls", "30", "overlaps"},
        {"polygon", "--ring", "50", "inside"},   {"cradle", "--strikers", "5", "from 1 to 4"},
        {"rack", "--gap", "-1", "zero or more"}, {"pyramid", NULL, NULL, "unknown kind"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(NULL, "new", rows[i][0], rows[i][1], rows[i][2]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][3]), "%s", outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}
