/* `carom explore`, `carom sample` and `carom run --order`, as their users run them. */
#include "support.h"

#include <string.h>

static const char *const AWKWARD =
    "name: 'a \"name\" & \\N'\nballs:\n"
    "- {id: '=a:1', position: [-3, 0], velocity: [1, 0], mass: 1/5}\n"
    "- {id: 'b, \"\\ ', position: [0, 0]}\n- {id: c, position: [3, 0], velocity: [-1, 0], mass: "
    "5}\n";

/* The velocities are from working the two orders through with the one-dimensional law. */
Test(program, each_order_replays_its_outcome_whatever_the_ids) {
    OUTCOME(found) = CAROM(AWKWARD, "explore", "-", "--until", "2", "--json");
    cr_assert_eq(found.status, 0, "%s", found.err);
    cr_assert_eq(json_integer_value(json_at(found.json, "count")), 2);
    int seen = 0;
    for (size_t i = 0; i < 2; i++) {
        json_t *outcome = json_array_get(json_at(found.json, "outcomes"), i);
        OUTCOME(run) = CAROM(AWKWARD, "run", "-", "--until", "2", "--json", "--order",
                             json_text_at(outcome, "order"));
        cr_assert(run.status == 0 && !*run.err, "%s", run.err);
        cr_expect(json_equal(json_at(run.json, "balls"), json_at(outcome, "balls")));
        const char *speed = json_text_at(outcome, "balls/0/velocity/0/exact");
        seen += (strcmp(speed, "-73/27") == 0) + 2 * (strcmp(speed, "-31/9") == 0);
    }
    cr_expect_eq(seen, 3);
}

Test(program, an_order_may_give_only_the_choices) {
    OUTCOME(whole) =
        CAROM(NULL, "run", "worlds/break-3.yaml", "--order", "cue:b1,b1:b3,b1:b2,cue:b1");
    OUTCOME(brief) = CAROM(NULL, "run", "worlds/break-3.yaml", "--order", " b3 : b1");
    OUTCOME(usual) = CAROM(NULL, "run", "worlds/break-3.yaml");
    cr_expect_str_eq(whole.out, brief.out);
    cr_expect_str_neq(whole.out, usual.out);
}

Test(program, people_get_a_summary) {
    OUTCOME(found) = CAROM(NULL, "explore", "worlds/break-6.yaml", "--top", "2");
    cr_expect(strstr(found.out,
                     "Break of 6: 24 outcomes\nThese balls end the same in all of them: cue.\n"));
    cr_expect(strstr(found.out, "\n1        7/48         14.58%  2 "), "%s", found.out);
    cr_expect(strstr(found.out, "and 22 more"));
    OUTCOME(counted) = CAROM(NULL, "explore", "worlds/break-6.yaml", "--count");
    cr_expect_str_eq(counted.out, "Break of 6: 24 outcomes\n");
}

Test(program, past_its_budget_explore_points_to_sample) {
    OUTCOME(found) = CAROM(NULL, "explore", "worlds/break.yaml", "--until", "44", "--memory", "2",
                           "--top", "1", "--json");
    cr_expect_eq(found.status, 3);
    cr_expect_str_eq(json_text_at(found.json, "status"), "limit");
    cr_expect(within(json_text_at(found.json, "unexplored/exact"), "1/2", "1/2 - 1e-30"));
    cr_expect(strstr(found.err, "carom sample"));
}

Test(program, names_stay_text_in_dot_and_csv) {
    OUTCOME(graph) = CAROM(AWKWARD, "explore", "-", "--until", "2", "--graph", "-");
    cr_expect(strstr(graph.out, "label=\"a \\\"name\\\" &amp; \\\\N\";"), "%s", graph.out);
    cr_expect(strstr(graph.out, "j0 -> j1;") && strstr(graph.out, "-> o2 [label="));
    OUTCOME(table) = CAROM(AWKWARD, "sample", "-", "--until", "2", "--runs", "10", "--csv", "-");
    cr_expect(strncmp(table.out, "kind,name,from,to,count,frequency,low,high\noutcome,1,,,", 55) ==
              0);
    cr_expect(strstr(table.out, "\ndirection,\"'=a:1\",172.5,187.5,10,1,"), "%s", table.out);
}

Test(program, bad_input_is_refused_with_its_cause) {
    static const char *const cases[][4] = {
        {"run", "--order", "b1:b9", "no ball or wall 'b9'"},
        {"run", "--order", "b1", "two ids"},
        {"run", "--order", "left:top", "can't collide"},
        {"run", "--order", "b2:b3", "the closing contacts are b1:b2, b1:b3"},
        {"explore", "--until", "-1", "zero or more"},
        {"explore", "--graph", "worlds/break-3.yaml", "--graph would replace"},
        {"sample", "--shard", "0/2", "I from 1"},
        {"sample", "--vary", "gap=normal(0, 1)", "NAME=uniform(a, b)"},
        {"sample", "--vary", "gap=uniform(1, 0)", "below"},
        {"sample", "--vary", "gop=uniform(0, 1)", "no 'gop'"},
        {"sample", "--vary", "gap=uniform(-1, 0)", "overlaps"},
        {"sample", "--jitter", "0", "positive"},
        {"sample", "--resolution", "-1", "positive"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OUTCOME(outcome) =
            CAROM(NULL, cases[i][0], "worlds/break-3.yaml", cases[i][1], cases[i][2]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, cases[i][3]), "%s: %s", cases[i][2],
                  outcome.err);
    }
}
