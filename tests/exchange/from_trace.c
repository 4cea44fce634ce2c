/* `carom new from-trace`. */
#include "support.h"

#include <string.h>

#define FROM(trace, ...) CAROM(trace, "new", "from-trace", "-", __VA_ARGS__)

#define DUMP(flags, columns, rows)                                           \
    "ITEM: TIMESTEP\n500\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS " flags \
    "\n-4 4\n-2.0e0 6\n-0.5 0.5\n"                                           \
    "ITEM: ATOMS " columns "\n" rows

/* Each line of `lines` is a part of the world's export. */
static void expect_world(const Outcome *made, const char *lines) {
    cr_assert_eq(made->status, 0, "%s", made->err);
    OUTCOME(exported) = CAROM(made->out, "export", "-");
    for (size_t length = 0; *lines; lines += length + 1) {
        length = strcspn(lines, "\n");
        char *part = memory_copy_text(lines, length);
        cr_expect(strstr(exported.out, part), "%s is not in %s%s", part, exported.out,
                  exported.err);
        free(part);
    }
}

Test(from_trace, keeps_the_digits_and_the_ids_of_a_table) {
    OUTCOME(made) =
        FROM("vy,x,Ball,t,y,vx,colour\n-0,0.10000000000000000001,\"a: [b], #c\",0,+5.,1D-3,red\n"
             "0x1.8p-1,9,null,0,.5e1,0,blue\n1,1,null,1,1,1,blue\n",
             "--radius=50 cm", "--box=-1,max(10, 20),0,10", "--gravity=10 m/s^2");
    cr_expect(strstr(made.out, "[0.10000000000000000001, "), "%s", made.out);
    cr_expect_str_empty(made.err);
    expect_world(&made, "\"a: [b], #c\", \"position\": [0.1, 5], \"velocity\": [0.001, 0], "
                        "\"radius\": 0.5, \"mass\": 1\n"
                        "\"null\", \"position\": [9, 5], \"velocity\": [0, 0.75]\n"
                        "\"right\", \"through\": [[20, 0], [20, 10]]\n\"gravity\": [0, -10]\n");
}

Test(from_trace, reads_a_flat_scaled_dump) {
    OUTCOME(made) = FROM(DUMP("ff ff pp", "id type xs ys zs vx vy vz diameter mass",
                              "7 1 0.25 0.5 0.5 1 2 0 1.5 3\n2 1 0.75 0.25 0.5 0 0 0 1 4\n"),
                         NULL);
    cr_expect(strstr(made.err, "step 500"), "%s", made.err);
    expect_world(
        &made, "\"7\", \"position\": [-2, 2], \"velocity\": [1, 2], \"radius\": 0.75, \"mass\": 3\n"
               "\"bottom\", \"through\": [[-4, -2], [4, -2]]\n");
}

Test(from_trace, takes_velocities_from_momenta_in_3d) {
    OUTCOME(made) = FROM(
        "1\nLattice=\"5 0 0 0 6 0 0 0 7\" Properties=species:S:1:pos:R:3:masses:R:1:momenta:R:3\n"
        "Ar 2 3 4 4.0 1 -2 3\n",
        "--box=walls", "--mass=9");
    cr_expect(strstr(made.err, "no radii"), "%s", made.err);
    expect_world(&made, "[2, 3, 4], \"velocity\": [0.25, -0.5, 0.75], \"radius\": 1, \"mass\": 9\n"
                        "\"top\", \"through\": [[0, 0, 7], [5, 0, 7], [0, 6, 7]]\n");
}

Test(from_trace, a_world_comes_back_from_its_own_trace) {
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--balls=5", "--speed=999983/2^20", "--radius=3/4");
    OUTCOME(trace) =
        CAROM(gas.out, "run", "-", "--at=0", "--trace=-", "--trace-format=xyz", "--digits=30");
    OUTCOME(made) = FROM(trace.out, NULL);
    OUTCOME(copy) = CAROM(made.out, "run", "-", "--events=50", "--json");
    OUTCOME(original) = CAROM(gas.out, "run", "-", "--events=50", "--json");
    cr_expect(copy.json && json_equal(copy.json, original.json), "%s", made.err);
}

Test(from_trace, odd_ids_and_a_shifted_box_come_back_from_xyz) {
    static const char world[] =
        "balls: [{id: 'a \"5%20\"', position: [0, 4]}]\n"
        "walls: [{through: [[-2, 0], [-2, 1]]}, {through: [[7, 0], [7, 1]]},\n"
        "  {through: [[1, 2], [0, 2]]}, {through: [[0, 8], [1, 8]]}]";
    OUTCOME(trace) = CAROM(world, "run", "-", "--at=0", "--trace=-", "--trace-format=xyz");
    OUTCOME(made) = FROM(trace.out, NULL);
    expect_world(&made, "\"a \\u00225%20\\u0022\"\n\"top\", \"through\": [[-2, 8], [7, 8]]\n");
}

Test(from_trace, shrinking_mends_an_overlap) {
    static const char trace[] = "time,ball,x,y\n0,a,0,0\n0,b,1.9999999,0\n";
    OUTCOME(refused) = FROM(trace, NULL);
    cr_expect(strstr(refused.err, ":3: ball 'b' overlaps ball 'a' (line 2) by 1.00e-7"), "%s",
              refused.err);
    OUTCOME(made) = FROM(trace, "--shrink=5e-8");
    cr_expect(strstr(made.err, "at rest"));
    expect_world(&made, "\"radius\": 0.99999995\n");
}

Test(from_trace, a_frame_that_makes_no_world_is_refused) {
    static const char *const rows[][3] = {
        {"time,ball,x,y\n0,a,0,0\n0,b,nan,0\n", NULL, ":3: 'x' is not a finite number"},
        {"time,ball,x,y\n0,a,0,0\n0,b,1+4,0\n", NULL, ":3: 'x' is not a number"},
        {"time,ball,x,y\n0,a,0,0\n0,b,5,0\n0,b,9,0\n", NULL, ":4: the id 'b' is used twice"},
        {"time,ball,x,y,vx\n0,a,0,0,1\n", NULL, ":1: there is no column 'vy'"},
        {"time,angle\n0,1\n", NULL, ":1: there is no column 'x'"},
        {"time,ball,x,y,mass\n0,a,0,0,-1\n", NULL, ":2: mass of ball 'a' must be positive"},
        {"time,ball,x,y,z\n0,a,0,0,1\n", "--dimension=2", "needs every z"},
        {"time,ball,x,y\n0,a,2,2\n", "--box=1,2,3", "2 sides, or 4 ends"},
        {"time,ball,x,y\n0,a,2,2\n", "--box=walls", "the file has none"},
        {"time,ball,x,y\n0,a,2,2\n0,b,9,2\n", "--box=5,5", ":3: ball 'b' is outside the box"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = FROM(rows[i][0], rows[i][1]);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][2]), "%zu: %s", i,
                  outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}
