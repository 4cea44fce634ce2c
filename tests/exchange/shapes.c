/* Shapes, pockets, periodic boxes and spin in exports, in extended XYZ and in recipes. */
#include "support.h"

#include <math.h>
#include <string.h>

static double value_at(json_t *root, const char *path) {
    json_t *number = json_object_get(json_at(root, path), "decimal");
    cr_assert_not_null(number, "%s", path);
    return strtod(json_string_value(number), NULL);
}

/* All their numbers are short binary fractions, so rounding changes nothing. */
Test(exchange_shapes, an_export_runs_as_its_world_does) {
    static const char *const worlds[] = {
        "tangential_restitution: 1/2\ncombine: mean\nfriction: 1/4\nperiodic: [24, null]\n"
        "contacts: [{between: [a, b], friction: inf}, {between: [a, b2], restitution: 1/2, "
        "friction: 0},\n"
        "  {between: [balls, peg], tangential_restitution: -1}]\n"
        "balls: [{id: a, position: [3, 3], velocity: [2, 1], spin: 3, inertia: 1/4},\n"
        "  {id: b, position: [8, 5]}, {id: b2, position: [20, 5], velocity: [1, -2], friction: "
        "1/8},\n"
        "  {position: [12, 8], velocity: [-1, 0], mass: inf, spin: 1}]\n"
        "walls: [{segment: [[0, 0], [24, 0]]}, {through: [[0, 12], [1, 12]], velocity: [0, "
        "-1/32]},\n"
        "  {id: peg, circle: {center: [15, 3], radius: 1}}, {polygon: [[5, 0], [7, 0], [6, 1]]},\n"
        "  {arc: {center: [0, 8], radius: 2, from: 1/2, to: 3}, tangential_restitution: 1}]\n"
        "pockets: [{center: [18, 1], radius: 1/2}]\n",
        "tangential_restitution: 1\nballs: [{position: [1, 2, 0], velocity: [1, 0, 2], spin: [1, "
        "2, 3], inertia: 1/2}]\n"
        "walls: [{circle: {center: [0, 0, 1], radius: 5}, velocity: [1/8, 0, 0]}]\n"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        OUTCOME(exported) = CAROM(worlds[i], "export", "-");
        cr_assert_str_empty(exported.err);
        OUTCOME(own) = CAROM(worlds[i], "run", "-", "--until", "40", "--json");
        OUTCOME(again) = CAROM(exported.out, "run", "-", "--until", "40", "--json");
        cr_expect_gt(json_integer_value(json_at(own.json, "collisions")), 10);
        cr_expect_str_eq(own.out, again.out);
    }
}

/* As doubles, 0.1 and 0.2 are too large, and 0.3 and 0.7 too small. */
Test(exchange_shapes, rounding_is_judged_at_every_kind_of_wall) {
    static const char *const rows[][2] = {
        {"[0, 0.3], radius: 0.2}]\nwalls: [{segment: [[-1, 0.1], [1, 0.1]]}]",
         "1 overlapped, 0 opened"},
        {"[0, 0.3], radius: 0.2}]\nwalls: [{segment: [[0, -1], [0, 0.1]]}]",
         "1 overlapped, 0 opened"},
        {"[0, 0.3], radius: 0.2}]\nwalls: [{polygon: [[0, 0.1], [1, -1], [-1, -1]]}]",
         "1 overlapped, 0 opened"},
        {"[0, 1], radius: 0.3}]\nwalls: [{circle: {center: [0, 0], radius: 0.7}}]",
         "0 overlapped, 1 opened"},
        {"[0, 0.1], radius: 0.2}]\nwalls: [{circle: {center: [0, 0], radius: 0.3}}]",
         "1 overlapped, 0 opened"},
        {"[0, 0.1], radius: 0.2}]\nwalls: [{arc: {center: [0, 0], radius: 0.3, from: 1, to: 2}}]",
         "1 overlapped, 0 opened"},
        {"[1, -0.4], radius: 0.5}]\nwalls: [{arc: {center: [0, 0], radius: 0.7, from: 0, to: 2}}]",
         "0 overlapped, 1 opened"},
        {"[0.1, 0], radius: 0.1}, {position: [0.9, 0], radius: 0.1}]\nperiodic: [1, null]",
         "1 overlapped, 0 opened"},
        {"[0.2, 0], radius: 0.2}]\nperiodic: [0.7, null]\nwalls: [{segment: [[2.1, -1], [2.1, "
         "1]]}]",
         "1 overlapped, 0 opened"},
        {"[0.1, 0.3], velocity: [0, 1], radius: 0}]\nwalls: [{segment: [[0, 0], [1, 3]]}]",
         "1 overlapped, 0 opened"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "balls: [{position: %s\n", rows[i][0]);
        OUTCOME(outcome) = CAROM(world.chars, "export", "-");
        cr_expect(outcome.status == 0 && strstr(outcome.err, rows[i][1]), "%zu: %s", i,
                  outcome.err);
    }
}

#define RING                                                                               \
    "periodic: [8, null]\npockets: [{center: [1, 3], radius: 1}]\n"                        \
    "balls: [{id: a, position: [7, 0], velocity: [1, 0], spin: 2},\n"                      \
    "  {id: p, position: [4, 9], velocity: [0, 1], mass: inf}, {id: c, position: [1, 5], " \
    "velocity: [0, -1]}]\n"

Test(exchange_shapes, xyz_has_periods_spins_and_paddles_and_no_pocketed_ball) {
    OUTCOME(outcome) = CAROM(RING, "run", "-", "--trace", "-", "--trace-format", "xyz", "--at", "2",
                             "--digits", "2");
    const char *head = "2\nLattice=\"8.0 0 0 0 0 0 0 0 2\" Origin=\"0 0 0\" ";
    cr_expect(strncmp(outcome.out, head, strlen(head)) == 0, "%s", outcome.out);
    cr_expect(strstr(outcome.out, ":omega:R:3 Time=2.0 pbc=\"T F F\"\n"
                                  "X 1.0 0 0 1.0 0 0 1.0 1.0 1 a 1.0 1 0 0 0 0 2.0\n"
                                  "X 4.0 11 0 0 1.0 0 1.0 inf 2 p inf 0 0 0 0 0 0\n"),
              "%s", outcome.out);
    OUTCOME(made) = CAROM(outcome.out, "new", "from-trace", "-", "--tangential-restitution=1",
                          "--friction=1/2");
    OUTCOME(exported) = CAROM(made.out, "export", "-");
    cr_expect(strstr(exported.out, "\"periodic\": [8, null]") &&
                  strstr(exported.out, "\"walls\": []") &&
                  strstr(exported.out, "\"mass\": \"inf\""),
              "%s%s", made.err, exported.out);
    cr_expect_eq(json_number_value(json_at(exported.json, "balls/0/spin")), 2);
    cr_expect_eq(json_number_value(json_at(exported.json, "contacts/0/friction")), 0.5);
}

Test(exchange_shapes, a_dump_keeps_its_periodic_sides_and_walls_the_rest) {
    OUTCOME(made) =
        CAROM("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp ff pp\n-4 4\n-2 6\n"
              "-0.5 0.5\nITEM: ATOMS id x y z vx vy vz\n1 -3.5 0 0 -1 1 0\n",
              "new", "from-trace", "-");
    OUTCOME(run) = CAROM(made.out, "run", "-", "--until", "7", "--json");
    cr_expect_eq(value_at(run.json, "balls/0/position/0"), 5.5);
    cr_expect_eq(value_at(run.json, "balls/0/position/1"), 3);
}

Test(exchange_shapes, a_periodic_gas_has_its_packing_and_no_momentum) {
    static const char *const rows[][3] = {{"2", "2", "0.4"},
                                          {"2", "56", "0.9"},
                                          {"2", "37", "0.7"},
                                          {"3", "32", "0.74"},
                                          {"3", "33", "0.2"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(gas) = CAROM(NULL, "new", "periodic", "--dimension", rows[i][0], "--balls",
                             rows[i][1], "--packing", rows[i][2]);
        OUTCOME(plain) = CAROM(gas.out, "export", "-");
        json_t *balls = json_at(plain.json, "balls");
        size_t dimension = json_array_size(json_at(plain.json, "periodic"));
        cr_assert_eq(json_array_size(balls), strtoul(rows[i][1], NULL, 10), "%s%s", gas.err,
                     plain.err);
        double share = (double)json_array_size(balls) * M_PI * (dimension == 2 ? 1 : 4.0 / 3);
        for (size_t k = 0; k < dimension; k++) {
            double momentum = 0;
            for (size_t ball = 0; ball < json_array_size(balls); ball++)
                momentum += json_number_value(
                    json_array_get(json_at(json_array_get(balls, ball), "velocity"), k));
            cr_expect_float_eq(momentum, 0, 1e-13);
            share /= json_number_value(json_array_get(json_at(plain.json, "periodic"), k));
        }
        cr_expect_float_eq(share, strtod(rows[i][2], NULL), 1e-13);
    }
    OUTCOME(dense) = CAROM(NULL, "new", "periodic", "--packing", "0.91");
    cr_expect(dense.status == 2 && strstr(dense.err, "overlaps"));
}

/* The mean free path is pi*area/perimeter. */
Test(exchange_shapes, a_lorentz_gas_has_the_mean_free_path_of_its_pegs) {
    OUTCOME(gas) = CAROM(NULL, "new", "lorentz", "--pegs", "30");
    OUTCOME(run) = CAROM(gas.out, "run", "-", "--events", "20000", "--bits", "53", "--json");
    double path = (2 * sqrt(3) - M_PI * 0.88 * 0.88) / (2 * 0.88);
    cr_expect_float_eq(value_at(run.json, "time") / 20000, path, 0.03 * path);
}

Test(exchange_shapes, every_bead_of_a_galton_board_ends_in_a_bin) {
    OUTCOME(board) = CAROM(NULL, "new", "galton", "--rows", "3", "--balls", "6");
    OUTCOME(run) = CAROM(board.out, "run", "-", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    for (size_t i = 0; i < 6; i++)
        cr_expect(json_object_get(json_array_get(json_at(run.json, "balls"), i), "pocket"));
}

Test(exchange_shapes, no_ball_leaves_a_pool_table_but_by_a_pocket) {
    OUTCOME(table) = CAROM(NULL, "new", "pool", "--rows", "3", "--offset", "1/3", "--gap", "1/100");
    OUTCOME(run) = CAROM(table.out, "run", "-", "--until", "1e6", "--bits", "53", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    for (size_t i = 0; i < 7; i++)
        cr_expect(json_object_get(json_array_get(json_at(run.json, "balls"), i), "pocket"));
}
