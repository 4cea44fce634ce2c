/* `carom cases`, and worlds with unknowns in the other commands, as their users run them. */
#include "support.h"

#include <string.h>

#define CRADLE "worlds/unknowns/cradle-speed.yaml"
#define BALL(speed) "balls: [{position: [0, 0], velocity: ['" speed "', 0]}]\n"

Test(program, json_has_formulas_ends_and_samples) {
    OUTCOME(found) = CAROM(NULL, "cases", CRADLE, "--json");
    cr_assert(found.status == 0 && !*found.err, "%s", found.err);
    static const char *const expected[][2] = {
        {"status", "done"},
        {"domain", "true"},
        {"cases/0/when", "u <= 0"},
        {"cases/0/from", "null"},
        {"cases/1/when", "0 < u"},
        {"cases/1/from/exact", "0"},
        {"cases/1/status", "quiet"},
        {"cases/1/time/exact", "3/u"},
        {"cases/1/sample/u/exact", "1"},
        {"cases/1/balls/3/velocity/0/exact", "u"},
        {"cases/1/balls/3/velocity/0/decimal", "null"},
        {"cases/1/balls/3/position/0/decimal", "9.0000000000000000000"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_expect_str_eq(json_text_at(found.json, expected[i][0]), expected[i][1]);
    cr_expect(json_is_true(json_at(found.json, "cases/0/to/included")));
}

Test(program, people_get_conditions_and_notes) {
    OUTCOME(found) = CAROM(NULL, "cases", "worlds/unknowns/pi-mass.yaml");
    cr_expect(strstr(found.out, "29 cases, for 1 <= M <= 100\n"), "%.200s", found.out);
    cr_expect(strstr(found.out, "\n3 < M <= r1:\n  6 collisions"));
    cr_expect(
        strstr(found.out,
               "r1, about 4.3119411, is the root of 7*M^3 - 35*M^2 + 21*M - 1 between 4 and 5."));
}

Test(program, latex_keeps_names_as_text) {
    OUTCOME(found) = CAROM("name: 100% \\input{x}\nunknowns: [mu_max, m1]\nassume: [m1 > 0]\n"
                           "balls: [{id: 'a_$', position: [0, 0], velocity: [mu_max/sqrt(m1), 0]}]",
                           "cases", "-", "--latex");
    cr_expect(strstr(found.out, "\\textbf{100\\% \\textbackslash{}input\\{x\\}}, for $m_{1} > 0$"),
              "%s", found.out);
    cr_expect(strstr(found.out, "\\mathbf{v}_{\\text{a\\_\\$}} &= "
                                "\\left(\\frac{\\mu_{\\textit{max}} \\sqrt{m_{1}}}{m_{1}},"),
              "%s", found.out);
}

Test(program, other_commands_ask_for_values) {
    static const char *const commands[] = {"run", "explore", "sample", "export"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        OUTCOME(unset) = CAROM(NULL, commands[i], CRADLE);
        cr_expect(unset.status == 2 && strstr(unset.err, "--set u=") &&
                      strstr(unset.err, "carom cases"),
                  "%s", unset.err);
        OUTCOME(set) = CAROM(NULL, commands[i], CRADLE, "--set", "u=3");
        cr_expect_eq(set.status, 0, "%s", set.err);
    }
}

Test(program, an_unknown_may_be_set_in_terms_of_another) {
    OUTCOME(found) = CAROM(NULL, "cases", "worlds/unknowns/two-masses.yaml", "--set", "m2=3*m1",
                           "--set", "u2=0", "--json");
    cr_expect_str_eq(json_text_at(found.json, "cases/1/balls/0/velocity/0/exact"), "-u1/2");
}

Test(program, an_unknown_takes_the_dimension_that_it_needs) {
    const char *world = "unknowns: [u, T]\nassume: [u > 1 mph, T >= 0]\nballs: [{position: [0, 0], "
                        "velocity: [u, 0], radius: 1 in}]";
    OUTCOME(found) = CAROM(world, "cases", "-", "--until", "T", "--json");
    cr_expect_str_eq(json_text_at(found.json, "domain"), "T >= 0 and u > 1397/3125");
    cr_expect_str_eq(json_text_at(found.json, "cases/0/balls/0/position/0/exact"), "u*T");
}

Test(program, assumptions_are_read_as_people_write_them) {
    static const char *const pairs[][2] = {
        {"[0 ≤ u < 2, u ≠ 1]", "0 <= u and u < 1 or 1 < u and u < 2"},
        {"u > 0 and sqrt(u) < 2", "0 < u and u < 4"},
        {"['(u > 0 and (u) < 1) or u == 3']", "0 < u and u < 1 or u = 3"},
        {"[u^2 = 2, u < 0]", "u = -sqrt(2)"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "Unknowns: u\nassume: %s\n" BALL("u"), pairs[i][0]);
        OUTCOME(found) = CAROM(world.chars, "cases", "-", "--json");
        cr_assert_eq(found.status, 0, "%s", found.err);
        cr_expect_str_eq(json_text_at(found.json, "domain"), pairs[i][1]);
    }
}

Test(program, bad_input_names_its_cause) {
    static const char *const pairs[][2] = {
        {"unknowns: [u]\nassume: [u > 0, u < 0]\n" BALL("u"), ":2: the assumptions can't all hold"},
        {"unknowns: [u, v]\nassume: [u^2 + v^2 < 1, u + v > 2]\n" BALL("u"), "contradict"},
        {"unknowns: [m]\nassume: [m < 0]\nballs: [{position: [0, 0], mass: m}]",
         "mass of ball 'ball1' must be positive"},
        {"unknowns: [u]\nassume: [u]\n" BALL("u"), "must be a comparison"},
        {"unknowns: [u]\nassume: [u > 0, w > 0]\n" BALL("u"), "unknown name 'w'"},
        {"unknowns: [u, u]\n" BALL("u"), "listed twice"},
        {"unknowns: [2u]\n" BALL("1"), "not a name"},
        {"unknowns: [u]\nlet: {u: 1}\n" BALL("u"), "also has a formula"},
        {"unknowns: [u]\nassume: [0 <= u < 3]\n" BALL("tan(pi*u/2)"), "can't be in tan"},
        {"unknowns: [u]\n" BALL("2^u"), "can't be in this power"},
        {"unknowns: [u]\nevents: u\n" BALL("1"), "can't be in 'events'"},
        {"unknowns: [u]\nperiodic: [9, 9]\n" BALL("u"), "periodic box"},
        {"unknowns: [u]\nwalls: [{arc: {center: [0, 0], radius: 9, from: 0, to: u}}]\n" BALL("1"),
         "angle of an arc"},
        {"coordinates: [x]\nlagrangian: x'^2", "needs a world of balls"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        OUTCOME(refused) = CAROM(pairs[i][0], "cases", "-");
        cr_expect(refused.status == 2 && !*refused.out && strstr(refused.err, pairs[i][1]),
                  "%s: %s", pairs[i][1], refused.err);
    }
}

Test(program, past_a_budget_the_rest_is_named) {
    static const char *const budgets[][3] = {{"--max-cases", "6", "budget of cases"},
                                             {"--max-size", "150", "budget on size"}};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        OUTCOME(found) = CAROM(NULL, "cases", "worlds/unknowns/pi-mass.yaml", budgets[i][0],
                               budgets[i][1], "--json");
        cr_expect(found.status == 3 && strstr(found.err, budgets[i][2]), "%s", found.err);
        cr_expect_str_eq(json_text_at(found.json, "status"), "limit");
        cr_expect_str_eq(json_text_at(found.json, "domain"), "1 <= M and M <= 100");
        cr_expect_str_eq(json_text_at(found.json, "cases/0/when"), "M = 1");
        json_t *remaining = json_at(found.json, "remaining");
        cr_expect_str_eq(
            json_text_at(json_array_get(remaining, json_array_size(remaining) - 1), "to/exact"),
            "100");
    }
}

Test(program, a_quartic_is_named_as_the_limit) {
    OUTCOME(found) = CAROM("unknowns: [u]\nassume: [u > 0]\ngravity: [0, -1]\n" BALL(
                               "u") "walls: [{circle: {center: [5, -9], radius: 1}}]",
                           "cases", "-");
    cr_expect(found.status == 3 && strstr(found.err, "quartic"), "%s", found.err);
}

static bool stop_at_once(void *context, double share) {
    cr_assert(share >= 0 && share <= 1);
    return ++*(int *)context < 20;
}

Test(program, an_interruption_keeps_what_was_finished) {
    char *path = source_path("worlds/unknowns/pi-mass.yaml");
    carom_document *document = carom_document_read(path, NULL);
    carom_cases_options options = carom_cases_default_options();
    options.on_progress = stop_at_once;
    options.context = &(int){0};
    carom_cases *found = carom_cases_find(document, &options, NULL);
    const carom_cases_summary *summary = carom_cases_get_summary(found);
    cr_expect_eq(summary->status, CAROM_INTERRUPTED);
    cr_expect(summary->count > 1 &&
              summary->cases[summary->count - 1].kind == CAROM_CASE_REMAINING);
    carom_cases_free(found);
    carom_document_free(document);
    free(path);
}
