/* Files as people write them, and files that are wrong. */
#include "support.h"

#include <string.h>

#define TWO_BALLS(second) \
    "balls:\n  - {id: a, position: [0, 0], velocity: [1, 0]}\n  - " second "\n"

Test(input, a_refusal_names_the_line_and_the_cause) {
    static const char *const rows[][3] = {
        {TWO_BALLS("{id: b, position: [2 - 1e-300, 0]}"),
         ":3:", "ball 'b' overlaps ball 'a' (line 2) by 1.00e-300"},
        {TWO_BALLS("{id: b, position: [0, 0]}"), ":3:", "overlaps"},
        {TWO_BALLS(
             "{position: [5, 0]}") "walls: [{id: w, through: [[6 - 1e-40, 0], [6 - 1e-40, 1]]}]",
         ":3:", "ball 'ball2' overlaps wall 'w'"},
        {TWO_BALLS("{position: [5, 0], raduis: 1}"), ":3:", "did you mean 'radius'"},
        {TWO_BALLS("{position: [5, 0], colour: red}"), ":3:", "the nearest is"},
        {TWO_BALLS("{position: [5, 0], mass: 0}"), ":3:", "mass of ball 'ball2' must be positive"},
        {TWO_BALLS("{position: [5, 0], radius: 1 - sqrt(2)}"), ":3:", "is negative"},
        {TWO_BALLS("{position: [5, 0], radius: 1,5}"), ":3:", "not a comma"},
        {TWO_BALLS("{position: [5,5, 0]}"), ":3:", "not a comma"},
        {TWO_BALLS("{position: [max(5, 6), 0]}"), ":3:", "needs quotes"},
        {TWO_BALLS("{position: [5, 0], mass: max(5, 6)}"), ":3:", "needs quotes"},
        {TWO_BALLS("{position: [1/(sqrt(2)^2 - 2), 0]}"), ":3:", "division by zero"},
        {TWO_BALLS("{position: [10^10^10, 0]}"), ":3:", "too large"},
        {TWO_BALLS("{position: [gap, 0]}"), ":3:", "unknown name 'gap'"},
        {TWO_BALLS("{position: 5}"), ":3:", "must be a list"},
        {TWO_BALLS("{velocity: [5, 0]}"), ":3:", "needs 'position'"},
        {TWO_BALLS("{id: a, position: [5, 0]}"), ":3:", "used twice, first on line 2"},
        {TWO_BALLS("{position: [5, 0], mass: 1, Mass: 2}"), ":3:", "given twice"},
        {TWO_BALLS("{position: [5, 0]}") "walls:\n- through: [[9, 9], [9, sqrt(81)]]",
         ":5:", "degenerate"},
        {TWO_BALLS("{position: [5, 0]}") "walls:\n- through: [9, 9]", ":5:", "two points"},
        {TWO_BALLS("{position: [5, 0]}") "let:\n  p: q\n  q: 1 + p", ":6:", "in terms of itself"},
        {TWO_BALLS("{position: [5, 0]}") "law: fair", ":4:", "the laws are"},
        {TWO_BALLS("{position: [5, 0]}") "events: 2.5", ":4:", "whole number"},
        {TWO_BALLS("{position: [5, 0]}") "until: -1", ":4:", "zero or more"},
        {TWO_BALLS("{position: [5, 0]"), ":4:", "not valid YAML"},
        {"```yaml\nballs: []\n```", ":1:", "Markdown fence"},
        {"let:\n  a: 1\n\tb: 2", ":3:", "indent with spaces"},
        {"balls: []", ":1:", "at least one ball"},
        {"# nothing\n", ":1:", "empty"},
        {"- 1\n- 2\n", ":1:", "must be a map"},
        {"name: x\nballs: *nothing", ":2:", "alias"},
        {"name: caf\xe9\n", ":1:", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(rows[i][0], "run", "-");
        cr_expect_eq(outcome.status, 2, "%s", rows[i][0]);
        cr_expect(strstr(outcome.err, rows[i][1]) && strstr(outcome.err, rows[i][2]), "%s\n%s",
                  rows[i][0], outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}

Test(input, other_ways_to_write_a_world_give_the_same_run) {
    static const char *const worlds[] = {
        TWO_BALLS("{id: b, position: [5, 0]}"),
        "\xef\xbb\xbf"
        "balls:\r\n- {id: a, position: [0, 0], velocity: [1, 0]}\r\n"
        "- {id: b, position: [5, 0]}\r\n",
        "{\n\t\"balls\": [\n\t\t{\"id\": \"a\", \"position\": [0.0, -0], \"velocity\": [1e0, "
        "\"0\"]},\n"
        "\t\t{\"id\": \"b\", \"position\": [5, 0], \"velocity\": null}\n\t]\n}",
        "---\nBalls:\n- ID: a\n  Position:\n  - 0\n  - 0\n  VELOCITY: [1, 0]\n"
        "- id: b\n  position: [6 − √3 × √3/3, 0·π]\n...\n",
        "let: {far: near + 5, near: 0}\nrestitution: 1\ngravity: [0, 0]\nwalls:\nballs:\n"
        "- &first {id: a, position: [near, 0], velocity: [1, 0]}\n"
        "- {<<: *first, id: b, position: [\"max(far, 1)\", 0], velocity: [0, 0]}\n",
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        OUTCOME(outcome) = CAROM(worlds[i], "run", "-", "--until", "4", "--json");
        cr_assert_eq(outcome.status, 0, "%s", outcome.err);
        cr_expect_str_eq(json_text_at(outcome.json, "balls/0/position/0/exact"), "3");
        cr_expect_str_eq(json_text_at(outcome.json, "balls/1/id"), "b");
        cr_expect_str_eq(json_text_at(outcome.json, "balls/1/position/0/exact"), "6");
    }
}

Test(input, wrong_usage_is_explained) {
    static const char *const rows[][4] = {
        {"--untill", "4", NULL, "unknown option '--untill'"},
        {"--until", NULL, NULL, "needs a value"},
        {"--until", "-1", NULL, "zero or more"},
        {"--events", "1.5", NULL, "whole number"},
        {"--digits", "0", NULL, "from 1 to"},
        {"--law", "fair", NULL, "the laws are"},
        {"--set", "sped=2", NULL, "the names are speed"},
        {"--set", "speed=1/0", NULL, "with --set"},
        {"--set", "speed", NULL, "NAME=VALUE"},
        {"--trace", "-", NULL, "needs --every"},
        {"--trace=-", "--every", "0", "must be positive"},
        {"--log", "-", "--json", "standard output"},
        {"--log", "worlds/cradle.yaml", NULL, "which this command reads"},
        {"--log", "no/such/folder", NULL, "no/such/folder"},
        {"--unt=1", NULL, NULL, "did you mean '--until'"},
        {"another.yaml", NULL, NULL, "unexpected argument"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) =
            CAROM(NULL, "run", "worlds/cradle.yaml", rows[i][0], rows[i][1], rows[i][2]);
        cr_expect_eq(outcome.status, 2, "%s", rows[i][3]);
        cr_expect(strstr(outcome.err, rows[i][3]), "%s", outcome.err);
    }
    OUTCOME(missing) = CAROM(NULL, "run", "nowhere.yaml");
    cr_expect(missing.status == 2 && strstr(missing.err, "nowhere.yaml"));
}

Test(input, help_takes_a_command_and_a_wrong_command_gets_help) {
    OUTCOME(word) = CAROM(NULL, "help", "new", "rack");
    OUTCOME(flag) = CAROM(NULL, "new", "rack", "--help");
    cr_expect(word.status == 0 && strstr(word.out, "--rows"));
    cr_expect_str_eq(word.out, flag.out);
    OUTCOME(world) = CAROM(NULL, "cradle");
    cr_expect(world.status == 2 && strstr(world.err, "carom run cradle"), "%s", world.err);
    OUTCOME(slip) = CAROM(NULL, "explor");
    cr_expect(slip.status == 2 && strstr(slip.err, "  explore "), "%s", slip.err);
}
