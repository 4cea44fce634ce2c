/* Bad systems are refused with their line and cause. */
#include "fixture.h"

#include <string.h>

#define LINE "coordinates: [x]\n"
#define FREE LINE "lagrangian: x'^2\n"
#define START "start: {x: 1, x': 0}\n"
#define CIRCLE "coordinates: [x, y]\nlagrangian: x'^2 + y'^2\nconstraints: [x^2 + y^2 - 1]\n"

Test(system_input, each_fault_is_named) {
    static const char *const rows[][2] = {
        {LINE START, "exactly one way"},
        {FREE "hamiltonian: 1\n" START, "exactly one way"},
        {FREE "potential: x\n" START, ":3: 'potential' goes with 'masses'"},
        {FREE "barrier: [x]\n" START, ":3: unknown key 'barrier'"},
        {"coordinates: []\nlagrangian: 1", "at least one"},
        {"coordinates: [x, x]\nlagrangian: 1", "already a coordinate"},
        {"coordinates: [t]\nlagrangian: 1", "already the time"},
        {"coordinates: [2x]\nlagrangian: 1", "can't be the name"},
        {LINE "let: {mass: 1}\nlagrangian: mas*x'^2\n" START, ":3: the Lagrangian: unknown name "
                                                              "'mas'; did you mean 'mass'?"},
        {FREE "let: {a: b, b: a}\n" START, "in terms of itself"},
        {FREE "let: {a: x/(1 - 1)}\n" START, ":3: 'a': division by zero"},
        {FREE "forces: {x: x''}\n" START, "accelerations"},
        {FREE "forces: {y: 1}\n" START, "'y' under 'forces' is not a coordinate"},
        {FREE "constraints: [x']\n" START, "not on rates"},
        {FREE "barriers: [max(x, 0)]\n" START, "needs quotes"},
        {FREE "barriers: [-x]\n" START, ":3: the start is behind barrier '-x'"},
        {LINE "lagrangian: x'^2 - sqrt(abs(x) - 2)\n" START, "negative base"},
        {LINE "lagrangian: x'^2 - x'/abs(x')\nstart: {x: 0, x': 1}", "jumps"},
        {LINE "momenta: [p]\nhamiltonian: p^2 + abs(p)\nbarriers: [x]\nstart: {x: 1, p: 1}",
         "barriers need a mass matrix"},
        {"coordinates: [x, y]\nlagrangian: x'^2 + y'^2\nconstraints: [y - abs(x)]\nstart: {x: 0, "
         "y: 0, x': -1, y': -1}",
         "breaks constraint"},
        {FREE "restitution: 2\n" START, "from 0 to 1"},
        {FREE "until: x\n" START, "must be a constant"},
        {FREE "start: {x: 1}", ":3: 'start' is missing a value for x'"},
        {FREE "start: {x: 1, x': 0, y: 0}", "'y' under 'start'"},
        {FREE "start: {x: x', x': x}", "depends on itself"},
        {FREE "start: {x: 0, x': 1/x}", "the start of x': division by zero"},
        {LINE "lagrangian: x'^2 - abs(x)/x\n" START, "jumps"},
        {LINE "lagrangian: x'^4\nbarriers: [x]\n" START, "does not depend on the rates"},
        {LINE "lagrangian: x'^2 + 1/(x - 1)\n" START, "singular at the start"},
        {LINE "lagrangian: x'^2 + log(-x)\n" START, "no value at the start"},
        {LINE "lagrangian: sin(pi*x)^2*x'^2\n" START, "mass matrix is singular"},
        {"coordinates: [x, y]\nlagrangian: (x' + y')^2\nstart: {x: 0, y: 0, x': 0, y': 0}",
         "mass matrix is singular at the start: nothing determines the acceleration of y"},
        {LINE "cartesian: {a: x, b: x}\nmasses: {a: 1}\n" START, "no mass for 'b'"},
        {LINE "cartesian: {a: x}\nmasses: [1, 1]\n" START, "one mass for each"},
        {LINE "cartesian: {a: x}\nmasses: [-1]\n" START, "negative"},
        {LINE "hamiltonian: p^2\n" START, "one momentum for each"},
        {LINE "hamiltonian: x'^2\nmomenta: [p]\n" START, "takes momenta"},
        {LINE "hamiltonian: p^2\nmomenta: [p]\n" START, "neither a coordinate nor a momentum"},
        {CIRCLE "start: {x: 1, y: 1, x': 0, y': 0}",
         ":3: the start breaks constraint 1, 'x^2 + y^2 - 1': its residual is 1"},
        {CIRCLE "start: {x: 1, y: 1e-40, x': 0, y': 0}", "its residual is 1.00000e-80"},
        {CIRCLE "start: {x: 1, y: 0, x': 1, y': 0}", "the residual of its rate is 2"},
        {FREE "constraints: [(x - 1)^2]\n" START, "has no gradient"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_error error = {0};
        carom_system *system = load_system(rows[i][0], &error);
        carom_motion *motion = system ? carom_motion_new(system, NULL, &error) : NULL;
        cr_expect(!motion && strstr(error.message, rows[i][1]), "%s\ngave: %s", rows[i][0],
                  error.message);
        carom_motion_free(motion);
        carom_system_free(system);
    }
}

/* The nearest point of the circle, and the part of the velocity that is along it. */
Test(system_input, a_start_can_be_mended) {
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        const char *bound = bound_for(EVERY_ARITHMETIC[i]);
        carom_motion_options options = options_for(EVERY_ARITHMETIC[i]);
        options.project_start = true;
        TRIAL(trial) = trial_start(CIRCLE "start: {x: 3, y: 4, x': 5, y': 0}", options);
        cr_expect_float_eq(carom_motion_get_stats(trial.motion)->start_shift, 3.2, 1e-15);
        cr_expect_float_eq(carom_motion_get_stats(trial.motion)->start_rate_shift, 2.4, 1e-15);
        carom_motion_advance(trial.motion, "1", NULL);
        cr_expect(trial_near(&trial, CAROM_COORDINATES, 0, "3/5*cos(4) + 4/5*sin(4)", bound));
        cr_expect(trial_near(&trial, CAROM_LARGEST_RESIDUAL, 0, "0", bound));
    }
}

Test(system_input, shared_parts_do_not_multiply) {
    SCOPED(text_clear) Text world = {0};
    text_add(&world, LINE START "lagrangian: x'^2 - f200\nlet:\n  f0: x\n");
    for (int i = 1; i <= 200; i++)
        text_printf(&world, "  f%d: (sin(f%d) + f%d)/2\n", i, i - 1, i - 1);
    TRIAL(trial) = trial_run(world.chars, DOUBLES, "1");
    cr_expect(trial_near(&trial, CAROM_ENERGY_DRIFT, 0, "0", "1e-13"));
    char *equations = carom_system_equations(trial.system);
    cr_expect_lt(strlen(equations), 500000);
    carom_free(equations);
}
