/* Traces of continuous systems, from textbook integrators. */
#include "toy.h"

#include <math.h>
#include <string.h>

static const char PENDULUM[] =
    "coordinates: [a]\nlagrangian: a'^2/2 + 9*cos(a)\nstart: {a: 2, a': 0}";

typedef struct Method {
    double gravity, step;
    int every;
    bool verlet; /* or else semi-implicit Euler */
    const char *header;
    int digits;
} Method;

static carom_verification *swing(Method method, const char *step) {
    SCOPED(text_clear) Text trace = {0};
    text_printf(&trace, "%s\n", method.header);
    double angle = 2;
    double rate = 0;
    for (int n = 0; n <= 20 * method.every; n++) {
        if (n % method.every == 0)
            text_printf(&trace, "%.17g,%.*g,%.*g\n", n * method.step, method.digits, angle,
                        method.digits, rate);
        rate -= method.step * method.gravity * sin(angle) / (method.verlet ? 2 : 1);
        angle += method.step * rate;
        rate -= method.verlet ? method.step * method.gravity * sin(angle) / 2 : 0;
    }
    carom_error error;
    carom_verify_options options = carom_verify_default_options();
    options.step = step;
    carom_verification *result = verify_texts(PENDULUM, trace.chars, &options, &error);
    cr_assert(result, "%s", error.message);
    return result;
}

static void expect_drifts(Method method, const char *step, bool drifts) {
    carom_verification *result = swing(method, step);
    cr_expect_eq(result->counts[CAROM_FAULT_DRIFT] > 0, drifts, "%s", result->summary);
    cr_expect_eq(result->passed, !drifts);
    carom_verification_free(result);
}

Test(systems, a_good_integrator_passes_and_a_wrong_force_does_not) {
    expect_drifts((Method){9, 1e-4, 1000, true, "time,a,a'", 17}, NULL, false);
    expect_drifts((Method){9, 1e-4, 1000, true, "t,a,a_dot", 4}, NULL, false);
    expect_drifts((Method){9.001, 1e-4, 1000, true, "time,a,a'", 17}, NULL, true);
    expect_drifts((Method){9, 1e-4, 1000, true, "time,a,other", 17}, NULL, false);
    expect_drifts((Method){9.01, 1e-4, 1000, true, "time,a,other", 17}, NULL, true);
}

Test(systems, a_stepper_passes_once_it_is_declared) {
    expect_drifts((Method){9, 1. / 60, 1, false, "time,a,a'", 17}, NULL, true);
    expect_drifts((Method){9, 1. / 60, 1, false, "time,a,a'", 17}, "1/60", false);
    expect_drifts((Method){9, 1. / 60, 12, false, "time,a,a'", 17}, "1/60", false);
    expect_drifts((Method){9.5, 1. / 60, 1, false, "time,a,a'", 17}, "1/60", true);
}

/* It lands at t = 1, at a speed of 10. */
static void expect_bounce(const char *rows, const char *wanted) {
    SCOPED(text_clear) Text trace = {0};
    text_printf(&trace, "time,y,y'\n%s", rows);
    carom_error error;
    carom_verification *result =
        verify_texts("coordinates: [y]\nlagrangian: y'^2/2 - 10*y\nbarriers: [y]\nrestitution: "
                     "0.9\nstart: {y: 5, y': 0}",
                     trace.chars, NULL, &error);
    const char *found = !result               ? error.message
                        : result->fault_count ? carom_fault_name(result->faults[0].kind)
                                              : carom_verdict_name(result->verdict);
    cr_expect(strstr(found, wanted), "%s gave %s", rows, found);
    carom_verification_free(result);
}

Test(systems, barriers) {
    expect_bounce("0,5,0\n1,0,-10\n1.5,3.25,4\n", "agrees");
    expect_bounce("0,5,0\n1.5,2.75,3\n", "wrong-impulse");
    expect_bounce("0,5,0\n1.5,-6.25,-15\n", "missed-collision");
    expect_bounce("0,5,0\n1.5,nan,4\n", "invalid");
    expect_bounce("0,4,0\n", ":2: the trace does not start as the world does: y is 4");
}

/* The double pendulum magnifies the rounding of 24-bit floats past the tolerance. */
Test(systems, chaos_is_no_fault) {
    const char *world = "worlds/double-pendulum.yaml";
    OUTCOME(run) = CAROM(NULL, "run", world, "--bits", "24", "--until", "20", "--every", "1/2",
                         "--trace", "-");
    OUTCOME(judged) = CAROM(run.out, "verify", world, "-", "--tolerance", "1e-5", "--json");
    cr_assert_eq(judged.status, 0, "%s%s", judged.out, judged.err);
    cr_expect_str_eq(json_text_at(judged.json, "verdict"), "chaos");
}
