/* `carom run` on continuous systems. */
#include "fixture.h"

#include <string.h>

Test(system_program, json_and_settings) {
    OUTCOME(outcome) = CAROM(NULL, "run", "worlds/pendulum.yaml", "--set", "amplitude=0", "--until",
                             "2*length", "--digits", "5", "--json");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    cr_expect_str_eq(json_text_at(outcome.json, "status"), "done");
    cr_expect_str_eq(json_text_at(outcome.json, "time/decimal"), "2.0000");
    cr_expect_str_eq(json_text_at(outcome.json, "state/angle'/exact"), "0");
    cr_expect(json_is_true(json_at(outcome.json, "proved")));
    OUTCOME(floats) = CAROM(NULL, "run", "worlds/pendulum.yaml", "--bits", "100");
    cr_expect(strstr(floats.out, "100-bit floats") && strstr(floats.out, "not proved"));
}

Test(system_program, a_trace_has_every_column) {
    const char *world = "{coordinates: [x, y], cartesian: {x: x, height: y}, masses: [2, 2], "
                        "potential: 6*y, constraints: [y - 1], start: {x: 0, y: 1, x': 3, y': 0}}";
    OUTCOME(outcome) = CAROM(world, "run", "-", "--until", "1.2", "--every", "1/2", "--trace", "-",
                             "--digits", "2");
    cr_expect_str_eq(outcome.out, "time,x,y,x',y',p_x,p_y,height,energy,residual_1,multiplier_1\n"
                                  "0,0,1.0,3.0,0,6.0,0,1.0,15,0,6.0\n"
                                  "0.50,1.5,1.0,3.0,0,6.0,0,1.0,15,0,6.0\n"
                                  "1.0,3.0,1.0,3.0,0,6.0,0,1.0,15,0,6.0\n");
}

Test(system_program, a_stop_keeps_what_came_before) {
    const char *world = "{coordinates: [x], lagrangian: x'^2/2 - 2*x, barriers: [x], "
                        "restitution: 0, start: {x: 1, x': 0}}";
    OUTCOME(outcome) = CAROM(world, "run", "-", "--log", "-");
    cr_expect_eq(outcome.status, 3);
    cr_expect(strstr(outcome.err, "resting at t = 1"), "%s", outcome.err);
    cr_expect_str_eq(json_text_at(outcome.json, "barrier"), "x");
    cr_expect(within(json_text_at(outcome.json, "time/decimal"), "1", "1e-15"));
}

Test(system_program, equations_read_as_in_a_textbook) {
    OUTCOME(orbit) = CAROM(NULL, "run", "worlds/two-body.yaml", "--equations");
    cr_expect(strstr(orbit.out, "M[theta, theta] = 10*r^2/11\n"), "%s", orbit.out);
    cr_expect(strstr(orbit.out, "10/11*r'' = -10/r^2 + 10*r*theta'^2/11\n"), "%s", orbit.out);
    cr_expect_null(strstr(orbit.out, "M[r, theta]"));
    OUTCOME(swing) = CAROM("{coordinates: [q], momenta: [p], hamiltonian: p^2/4 - cos(q), "
                           "start: {q: 0, p: 0}}",
                           "run", "-", "--equations");
    cr_expect(strstr(swing.out, "  q' = p/2\n  p' = -sin(q)\n"), "%s", swing.out);
}

Test(system_program, bad_options_are_refused) {
    static const char *const rows[][5] = {
        {"--bits", "64", "--digits", "5", "not both"},
        {"--bits", "8", "--until", "1", "16 to"},
        {"--digits", "5000", "--until", "1", "1000 digits"},
        {"--stop-at", "top", "--until", "1", "the names are bottom"},
        {"--until", "angle", "--bits", "53", "unknown name"},
        {"--until", "1e400", "--bits", "53", "too large"},
        {"--every", "0", "--trace", "-", "positive"},
        {"--every", "1e-30", "--trace", "-", "limit"},
        {"--at", "2,1", "--trace", "-", "in order"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(NULL, "run", "worlds/pendulum.yaml", rows[i][0], rows[i][1],
                                 rows[i][2], rows[i][3]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][4]), "%s", outcome.err);
    }
}
