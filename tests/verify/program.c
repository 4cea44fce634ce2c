/* `carom verify`, as a user runs it. */
#include "scratch.h"

#include <math.h>
#include <string.h>

#define HEADER "time,ball,x,y,vx,vy\n"
#define START HEADER "0,a,0,0,1,0\n0,b,3,0,0,0\n"

static const char WORLD[] =
    "balls: [{id: a, position: [0, 0], velocity: [1, 0]}, {id: b, position: [3, 0]}]\n"
    "walls: [{id: end, through: [[9, 0], [9, 1]]}]";
static const char SOUND[] = START "2,a,1,0,0,0\n2,b,4,0,1,0\n";
static const char LOSSY[] = START "2,a,1.05,0,0.05,0\n2,b,3.95,0,0.95,0\n";

static void expect_words(const Outcome *outcome, int status, const char *words) {
    cr_expect(outcome->status == status && strstr(status == 2 ? outcome->err : outcome->out, words),
              "wanted '%s', and got %d: %s%s", words, outcome->status, outcome->out, outcome->err);
}

#define EXPECT(trace, status, words, ...)                                          \
    do {                                                                           \
        SCRATCH(world) = scratch_of(WORLD);                                        \
        OUTCOME(outcome) = CAROM(trace, "verify", world.path, "-", ##__VA_ARGS__); \
        expect_words(&outcome, status, words);                                     \
    } while (0)

Test(program, the_json_has_the_fault_with_its_interval_and_balls) {
    SCRATCH(world) = scratch_of(WORLD);
    OUTCOME(outcome) = CAROM(LOSSY, "verify", world.path, "-", "--json");
    cr_assert_eq(outcome.status, 1);
    const char *const wanted[][2] = {{"verdict", "fault"},
                                     {"horizon/exact", "2"},
                                     {"faults/0/kind", "wrong-impulse"},
                                     {"faults/0/from/exact", "0"},
                                     {"faults/0/to/exact", "2"},
                                     {"faults/0/balls/0", "a"},
                                     {"faults/0/balls/1", "b"}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        cr_expect_str_eq(json_text_at(outcome.json, wanted[i][0]), wanted[i][1]);
    cr_expect(fabs(json_real_value(json_at(outcome.json, "energy_change")) + 0.0475) < 1e-15);
}

Test(program, what_fails_a_trace) {
    EXPECT(SOUND, 0, "agrees with the exact run up to t = 2", "--until", "2", "--min-horizon", "2");
    EXPECT(SOUND, 1, "ends at t = 2, before t = 3", "--until", "3");
    EXPECT(SOUND, 1, "can't show its horizon", "--min-horizon", "3");
    EXPECT(LOSSY, 1, "The trace has one fault");
    EXPECT(LOSSY, 1, "wrong-impulse", "--allow", "drift,overlap");
    EXPECT(LOSSY, 0, "1 (allowed)", "--allow", "drift,wrong-impulse");
    EXPECT(LOSSY, 1, "parts from the exact run at t = 2", "--allow", "wrong-impulse",
           "--min-horizon", "2.5");
    EXPECT(LOSSY, 0, "No fault", "--tolerance", "0.06");
    EXPECT(LOSSY, 0, "found, though the tolerance is large", "--tolerance", "0.6");
    EXPECT(START "0.5,a,0.501,0,1,0\n0.5,b,3,0,0,0\n", 1, "drift", "--velocity-tolerance", "0.01");
    EXPECT(START "0.5,a,0.501,0,1,0\n0.5,b,3,0,0,0\n", 0, "No fault", "--position-tolerance",
           "0.01");
    EXPECT(START "2,a,1.01,0,0,0\n2,b,3.99,0,1,0\n", 1, "wrong-time");
    EXPECT(START "2,a,1.01,0,0,0\n2,b,3.99,0,1,0\n", 0, "No fault", "--time-tolerance", "0.02");
}

Test(program, an_engine_that_loses_a_ball_is_at_fault) {
    EXPECT(START "0.5,a,nan,0,1,0\n0.5,b,3,0,0,0\n", 1, "'a' has a coordinate that is NaN");
    EXPECT(START "0.5,b,3,0,0,0\n0.6,b,3,0,0,0\n", 1, "'a' is missing");
    EXPECT(START "0.5,a,0.5,0,1,0\n0.5,b,30,0,0,0\n", 1, "one fault, 'invalid'");
}

/* Between the two samples the small ball crosses the box some forty times, and meets the other. */
Test(program, a_weak_check_vouches_for_nothing) {
    SCRATCH(box) = scratch_of(
        "balls: [{position: [2, 2], velocity: [300, 170], radius: 0.01}, {position: [5, 5]}]\n"
        "walls: [{through: [[0, 0], [0, 1]]}, {through: [[10, 0], [10, 1]]},\n"
        "  {through: [[0, 0], [1, 0]]}, {through: [[0, 10], [1, 10]]}]");
    OUTCOME(run) = CAROM(NULL, "run", box.path, "--bits", "53", "--until", "1.25", "--every",
                         "1.25", "--trace", "-");
    OUTCOME(judged) = CAROM(run.out, "verify", box.path, "-");
    expect_words(&judged, 0, "too weak to rule one out.\n\nVerdict    chaos");
    EXPECT(START "0.2,a,0.2000009,0,1,0\n0.2,b,3,0,0,0\n0.4,a,0.4000018,0,1,0\n0.4,b,3,0,0,0\n", 0,
           "at t = 0.4 only as small errors grow");
}

Test(program, bad_input_names_its_line) {
    EXPECT("time,ball,x,y,z,vx,vy,vz\n0,a,0,0,0,1,0,0\n0,b,3,0,0,0,0,5\n", 2,
           ":3: vz is 5, and the world has two dimensions");
    EXPECT(HEADER "0,a,0,0,1,0\n0,B,3,0,0,0\n", 2,
           ":3: the world has no ball 'B'; did you mean 'b'?");
    EXPECT(HEADER "0,a,0,0,1,0\n1,a,1,0,1,0\n", 2,
           ":2: the first frame has 1 of the world's 2 balls");
    EXPECT(HEADER "0,a,0,0,1,0\n0,b,3.5,0,0,0\n", 2,
           ":3: the trace does not start as the world does: the position of 'b'");
    EXPECT("time,ball,x,y,z\n0,a,0,0,0\n0,b,3,0,2\n", 2,
           ":3: z is 2, and the world has two dimensions");
    EXPECT("time,ball,x\n0,a,0\n", 2, ":1: there is no column 'y'");
    EXPECT(START "-1,a,0,0,1,0\n", 2, ":4: time runs backwards");
    EXPECT(START "0,b,3,0,0,0\n", 2, ":4: ball 'b' comes twice");
    EXPECT(START "2,a,1,0,0,0\n2,b,4,0", 2, ":5: the line is cut off");
    EXPECT(START "2,a,1,0,0,0\n", 2, ":4: the last frame is cut off");
    EXPECT("time,ball,y,x\n0.125,b,0,3\n0.125,a,0,0.1", 2, ":3: the last line is cut off");
    EXPECT(START "2,a,one,0,0,0\n2,b,4,0,1,0\n", 2, ":4: 'x' is not a number: 'one'");
    EXPECT(SOUND, 2, "unknown kind of fault 'drfit'", "--allow", "drfit");
    EXPECT(SOUND, 2, "the step must be positive", "--step", "0");
    EXPECT(SOUND, 2, "--dt does not apply", "--dt", "1");
}

#define DUMP(step, columns, rows)                                                              \
    "ITEM: TIMESTEP\n" step "\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS ff ff pp\n-1 9\n-5 " \
    "5\n-0.5 0.5\nITEM: ATOMS " columns "\n" rows

Test(program, other_formats_give_the_same_verdict) {
    const char *dump = DUMP("400", "id type x y z vx vy vz", "2 1 4 0 0 1 0 0\n1 1 1 0 0 0 0 0\n");
    EXPECT(dump, 0, "agrees with the exact run up to t = 2", "--dt", "0.005");
    EXPECT(dump, 1, "fault", "--dt", "0.0051");
    EXPECT(dump, 2, "give --dt");
    EXPECT(DUMP("2", "id type xs ys zs", "1 1 0.2 0.5 0.5\n2 1 0.5 0.5 0.5\n"), 0,
           "has no velocities", "--dt", "1");
    EXPECT("2\nProperties=species:S:1:pos:R:3:momenta:R:3 Time=2\nAr 1 0 0 0 0 0\nAr 4 0 0 1 0 0\n",
           0, "agrees");
    EXPECT("2\nTime=2\nb 4 0 0\na 1 0 0\n", 0, "agrees");
    EXPECT("t\tid\tx\ty\n2\t0\t2\t0\n2\t1\t3\t0\n", 1, "missed-collision");
}

Test(program, our_own_traces_agree) {
    const char *const worlds[] = {"worlds/break.yaml", "worlds/table.yaml", "worlds/pi.yaml",
                                  "worlds/hanging-cradle.yaml"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        OUTCOME(run) = CAROM(NULL, "run", worlds[i], "--until", i ? "3" : "45", "--every", "1/4",
                             "--trace", "-");
        OUTCOME(judged) = CAROM(run.out, "verify", worlds[i], "-");
        expect_words(&judged, 0, "agrees with the exact run");
    }
}

Test(program, an_exact_trace_needs_no_tolerance) {
    const char *const worlds[] = {"worlds/drop.yaml", "worlds/bounce.yaml", "worlds/stack.yaml"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        OUTCOME(run) =
            CAROM(NULL, "run", worlds[i], "--until", "4", "--every", "0.01", "--trace", "-");
        OUTCOME(judged) = CAROM(run.out, "verify", worlds[i], "-", "--tolerance", "0");
        expect_words(&judged, 0, "No fault");
    }
}

Test(program, options_take_units) {
    OUTCOME(run) = CAROM(NULL, "run", "worlds/table.yaml", "--until", "0.1", "--every", "0.05",
                         "--trace", "-");
    OUTCOME(sound) = CAROM(run.out, "verify", "worlds/table.yaml", "-", "--position-tolerance",
                           "1 mm", "--until", "100 ms");
    expect_words(&sound, 0, "agrees");
    OUTCOME(wrong) = CAROM(run.out, "verify", "worlds/table.yaml", "-", "--step", "1 mm");
    expect_words(&wrong, 2, "needs a time");
}

static void expect_report(const char *text, const char *trace, const char *units,
                          const char *const *wanted) {
    SCRATCH(world) = scratch_of(text);
    OUTCOME(judged) = CAROM(trace, "verify", world.path, "-", units ? "--units" : NULL, units);
    for (; *wanted; wanted++)
        expect_words(&judged, 1, *wanted);
}

/* The ball should be 10 in further on, and is 11 in further on, at twice its speed. */
Test(program, the_report_shows_units) {
    const char *flier = "balls: [{id: a, position: [0, 0], velocity: [10 in/s, 0], radius: 1 in, "
                        "mass: 2 kg}]";
    const char *trace = HEADER "1,a,0.2794,0,0.508,0\n";
    expect_report(flier, trace, NULL,
                  (const char *[]){"and t = 1 s.", "at (0.254, 0) m with", "Position error (m)",
                                   "0.064516 J at the start", "0.508 kg*m/s", NULL});
    expect_report(flier, trace, "in,ms,in/s,mJ",
                  (const char *[]){"and t = 1000 ms.", "t = 0 ms to 1000 ms",
                                   "at (11, 0) in with the velocity (20, 0) in/s",
                                   "Velocity error (in/s)", "64.516 mJ at the start", NULL});
    expect_report("coordinates: [x]\nlet: {mass: 2 kg}\nlagrangian: mass*x'^2/2\n"
                  "start: {x: 0 m, x': 1 m/s}",
                  "time,x,x'\n1,1.5,1\n", "cm",
                  (const char *[]){"x should be 100 cm", "is 150 cm", "Position error (cm)", NULL});
    EXPECT(SOUND, 2, "--units: the world has no units", "--units", "in");
    OUTCOME(wrong) = CAROM(trace, "verify", "worlds/table.yaml", "-", "--units", "in,cm");
    expect_words(&wrong, 2, "--units: 'in' and 'cm'");
}

/* The two balls overlap slightly at the sample, and the third has no part in it. */
Test(program, the_extract_is_a_world_that_shows_the_fault) {
    SCRATCH(world) =
        scratch_of("restitution: 1/2\nballs: [{id: a, position: [0, 0], velocity: [1, 0]}, {id: "
                   "'b: \"x', position: [3, 0]}, {id: far, position: [0, 9]}]");
    OUTCOME(judged) = CAROM("time,x,y,vx,vy\n1.0000001,1.0000001,0,1,0\n1.0000001,3,0,0,0\n1."
                            "0000001,0,9,0,0\n5,5,0,1,0\n5,3,0,0,0\n5,0,9,0,0\n",
                            "verify", world.path, "-", "--extract", "-");
    cr_assert(judged.status == 1 && !strstr(judged.out, "far"), "%s%s", judged.out, judged.err);
    OUTCOME(run) = CAROM(judged.out, "run", "-", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_expect_str_eq(json_text_at(run.json, "balls/1/id"), "b: \"x");
    cr_expect_str_eq(json_text_at(run.json, "balls/1/velocity/0/exact"), "3/4");
}
