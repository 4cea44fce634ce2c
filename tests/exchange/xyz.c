/* Traces in extended XYZ. */
#include "support.h"

#include <string.h>
#include <unistd.h>

#define PROPERTIES                                                                            \
    "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1:ball:S:1:masses:R:1:" \
    "momenta:R:3"

#define XYZ_OF(world, times)                                                                     \
    CAROM(world, "run", "-", "--trace", "-", "--trace-format", "xyz", "--at", times, "--digits", \
          "3")

Test(xyz, a_flat_world_in_a_box) {
    OUTCOME(outcome) =
        XYZ_OF("balls: [{id: a, position: [0, 3], velocity: [1/3, -1], radius: 1/2, mass: 6}]\n"
               "walls: [{through: [[-2, 0], [-2, 1]]}, {through: [[9, 1], [9, 0]]}, {through: [[7, "
               "0], [7, 1]]},\n"
               "  {through: [[1, 2], [0, 2]]}, {through: [[0, 8], [1, 8]]}, {through: [[0, 30], "
               "[30, 0]]}]",
               "0,1");
    cr_expect_str_eq(outcome.out,
                     "1\nLattice=\"9.00 0 0 0 6.00 0 0 0 1\" Origin=\"-2.00 2.00 0\" " PROPERTIES
                     " Time=0 pbc=\"F F F\"\n"
                     "X 0 3.00 0 0.333 -1.00 0 0.500 6.00 1 a 6.00 2 -6 0\n"
                     "1\nLattice=\"9.00 0 0 0 6.00 0 0 0 1\" Origin=\"-2.00 2.00 0\" " PROPERTIES
                     " Time=1.00 pbc=\"F F F\"\n"
                     "X 0.333 3.00 0 0.333 1.00 0 0.500 6.00 1 a 6.00 2 6 0\n");
}

Test(xyz, walls_that_leave_a_ball_outside_make_no_lattice) {
    OUTCOME(outcome) = XYZ_OF("balls: [{position: [2, 2]}, {position: [9, 2]}]\n"
                              "walls: [{through: [[0, 0], [0, 1]]}, {through: [[4, 0], [4, 1]]},\n"
                              "  {through: [[0, 0], [1, 0]]}, {through: [[0, 4], [1, 4]]}]",
                              "0");
    cr_expect(!strncmp(outcome.out, "2\nProperties=", 13), "%s", outcome.out);
}

Test(xyz, an_id_stays_one_word) {
    OUTCOME(outcome) = XYZ_OF(
        "balls: [{id: \"a \\\"b\\\"\\t5%\\n\\u00a0\\u2003\\u00e9'\", position: [0, 0]}]", "0");
    cr_expect(strstr(outcome.out, " 1 a%20%22b%22%095%25%0A%C2%A0%E2%80%83\xc3\xa9' 1.00 0 0 0\n"),
              "%s", outcome.out);
}

Test(xyz, the_ending_chooses_the_format_unless_the_option_does) {
    char path[] = "/tmp/carom-XXXXXX.XYZ";
    close(mkstemps(path, 4));
    for (int csv = 0; csv < 2; csv++) {
        OUTCOME(outcome) = CAROM(NULL, "run", "worlds/cradle.yaml", "--trace", path, "--at", "1",
                                 csv ? "--trace-format=csv" : NULL);
        FILE *file = fopen(path, "r");
        cr_assert(file && outcome.status == 0);
        cr_expect_eq(fgetc(file), csv ? 't' : '6');
        fclose(file);
    }
    unlink(path);
}

Test(xyz, a_format_that_does_not_apply_is_refused) {
    static const char *const rows[][3] = {
        {"worlds/cradle.yaml", "pdb", "must be csv or xyz"},
        {"worlds/pendulum.yaml", "xyz", "does not apply to a continuous"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(NULL, "run", rows[i][0], "--trace", "-", "--at", "1",
                                 "--trace-format", rows[i][1]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][2]), "%s", outcome.err);
    }
}
