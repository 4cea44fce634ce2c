/* Continuous systems with units. */
#include "fixture.h"

#include <string.h>

#define LINE "coordinates: [x]\nlet: {M: 2 kg, k: 8 N/m, w: 2 Hz}\n"
#define SPRING LINE "lagrangian: M*x'^2/2 - k*x^2/2\n"
#define START "start: {x: 1 m, x': 0}\n"

/* The units of the trace's columns, joined by spaces, with "-" for a pure number. */
static char *units_of(const carom_system *system) {
    Text text = {0};
    for (carom_quantity quantity = CAROM_COORDINATES; quantity <= CAROM_MULTIPLIERS; quantity++) {
        for (size_t i = 0; i < carom_system_count(system, quantity); i++) {
            const char *unit = carom_system_item_unit(system, quantity, i);
            text_printf(&text, "%s%s", text.length ? " " : "", *unit ? unit : "-");
        }
    }
    return text_take(&text);
}

Test(system_units, dimensions_are_inferred) {
    static const char *const rows[][2] = {
        {SPRING START, "m m/s kg*m/s J"},
        {SPRING "start: {x: 0, x': 0}", "m m/s kg*m/s J"},
        {LINE "lagrangian: x'^2/2 - w^2*x^2/2\nstart: {x: 0, x': 1 mph}", "m m/s m/s m^2/s^2"},
        {LINE "lagrangian: x'^2/2 - k/M*x^2/2\nstart: {x: 0.1, x': 0}", "- 1/s 1/s 1/s^2"},
        {LINE "momenta: [p]\nhamiltonian: p^2/(2*M) + k*x^2/2\nstart: {x: 0, p: 0}",
         "m m/s kg*m/s J"},
        {LINE "cartesian: {a: sin(x) m, b: -cos(x) m}\nmasses: [M, M]\npotential: b*3 N\n"
              "forces: {x: sin(w*t) N m}\nstart: {x: 1, x': 0}",
         "- 1/s kg*m^2/s m m J"},
        {LINE "cartesian: {x: x}\nmasses: [3 kg m^2]\nstart: {x: 0, x': 33 rpm}",
         "- 1/s kg*m^2/s - J"},
        {"coordinates: [x, y]\nlet: {n: 5/2, k: 1 N/m^1.5}\nconstraints: [x*y]\n"
         "lagrangian: (x'^2 + y'^2) kg - k*max(0, x)^n\nstart: {x: 0, y: 0, x': 0, y': 0}",
         "m m m/s m/s kg*m/s kg*m/s J m^2 kg/s^2"},
        {"coordinates: [q]\nlagrangian: q'^2*1 mH/2 - q^2/(2 uF)\nstart: {q: 0, q': 0}",
         "C A kg*m^2/s^2/A J"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_error error;
        carom_system *system = load_system(rows[i][0], &error);
        cr_assert(system, "%s\ngave: %s", rows[i][0], error.message);
        char *units = units_of(system);
        cr_expect_str_eq(units, rows[i][1], "%s\ngave: %s", rows[i][0], units);
        free(units);
        carom_system_free(system);
    }
}

Test(system_units, each_wrong_dimension_is_named) {
    static const char *const rows[][2] = {
        {SPRING "start: {x: 1, x': 0}", ":4: the start of x: needs a length (m), and got a pure"},
        {SPRING "start: {x: 1 m, x': 1}", "the start of x': needs a speed (m/s)"},
        {SPRING "start: {x: 1 m, x': 1 m}", "the start of x': needs a speed (m/s), and got a len"},
        {SPRING START "forces: {x: 1 J}", ":5: the force on 'x': needs a force (N), and got an en"},
        {SPRING START "barriers: [x + 1]", "the barrier 'x + 1': '+' needs the same"},
        {SPRING START "constraints: [x - t]", "a length (m) and a time (s)"},
        {SPRING START "watch: {a: sin(t)}", "the watch 'a': sin: needs a pure number"},
        {SPRING START "watch: {a: x^(t*w)}", "not a small, constant fraction"},
        {SPRING START "restitution: 1 m", "the restitution: needs a pure number"},
        {SPRING START "until: 10", "'until': needs a time (s)"},
        {LINE "lagrangian: x'^2 - w^2*x^2\n" START "until: 10", "'until': needs a time (s)"},
        {LINE "lagrangian: M*x'^2 - k*x\n" START, ":3: the Lagrangian: '-' needs the same"},
        {LINE "lagrangian: M*x'^2/x\n" START, "the Lagrangian: needs an energy"},
        {LINE "momenta: [p]\nhamiltonian: p^2/M\nstart: {x: 1 m, p: 1 m/s}",
         "the start of p: needs a momentum"},
        {LINE "cartesian: {x: x}\nmasses: [1]\n" START, "the mass of 'x': needs a mass (kg)"},
        {LINE "cartesian: {a: x'/x*0 + x/(1 m)}\nmasses: [M]\n" START,
         "the position 'a': needs a length"},
        {LINE "cartesian: {x: x}\nmasses: [M]\npotential: k*x\n" START,
         ":5: the potential: needs an energy or a torque (J), and got a force (N)"},
        {"coordinates: [x]\nlet: {a: x + x'}\nlagrangian: x'^2\n" START, ":2: 'a': '+' needs"},
        {"coordinates: [s]\nlagrangian: s'^2\nstart: {s: 0, s': 2 m/s}", "\"2 [m/s]\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_error error = {0};
        carom_system *system = load_system(rows[i][0], &error);
        cr_expect(!system && strstr(error.message, rows[i][1]), "%s\ngave: %s", rows[i][0],
                  error.message);
        carom_system_free(system);
    }
}

Test(system_units, a_long_chain_of_names_does_not_overflow_the_stack) {
    for (int from_start = 0; from_start <= 1; from_start++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "coordinates: [x]\nlagrangian: x'^2/f20000\nstart: {x: %s, x': 0}\n",
                    from_start ? "f20000" : "1 m");
        text_add(&world, "let:\n  f0: 1 m\n");
        for (int i = 1; i <= 20000; i++)
            text_printf(&world, "  f%d: f%d\n", i, i - 1);
        carom_error error = {0};
        carom_system *system = load_system(world.chars, &error);
        cr_expect(from_start ? strstr(error.message, "limit") != NULL : system != NULL, "%s",
                  error.message);
        carom_system_free(system);
    }
}

typedef struct Scale {
    const char *length, *mass, *time;
} Scale;

/* A damped, driven pendulum on a spring, above a floor. Each "%s" is a unit, or a factor of 1. */
static Trial run_pendulum(const Scale *in, const long *draws, int precision) {
    SCOPED(text_clear) Text world = {0};
    SCOPED(text_clear) Text until = {0};
    text_printf(&world,
                "coordinates: [r, a]\nlet:\n  L: 1 %s\n  M: 1 %s\n  tick: 1 %s\n"
                "cartesian: {x: r*sin(a), y: -r*cos(a)}\nmasses: [3*M, 3*M]\n"
                "potential: %ld*M*L/tick^2*y + 40*M/tick^2*(r - 2*L)^2\n"
                "forces: {a: M*L^2/tick*(sin(t/tick)/tick - a')}\nbarriers: [x + L/10]\n"
                "start: {r: %ld*L/4, a: %ld deg, r': 0, a': -1/tick}\n",
                in->length, in->mass, in->time, draws[0], draws[1], draws[2]);
    text_printf(&until, "1 %s", in->time);
    return trial_run(world.chars, precision, until.chars);
}

Test(system_units, a_change_of_units_changes_nothing) {
    static const Scale scales[] = {{"in", "oz", "ms"}, {"mi", "lb", "h"}, {"nm", "pg", "min"}};
    Dice dice = {.seed = 5};
    for (size_t i = 0; i < COUNT_OF(scales) * ARITHMETIC_COUNT; i++) {
        const Scale *scale = &scales[i / ARITHMETIC_COUNT];
        int precision = EVERY_ARITHMETIC[i % ARITHMETIC_COUNT];
        const long draws[] = {roll(&dice, 20, 40), roll(&dice, 7, 9), roll(&dice, 10, 30)};
        TRIAL(bare) = run_pendulum(&(Scale){"", "", ""}, draws, precision);
        TRIAL(scaled) = run_pendulum(scale, draws, precision);
        cr_assert_eq(carom_motion_status(scaled.motion), CAROM_DONE);
        cr_assert_gt(carom_motion_get_stats(bare.motion)->impacts, 0);
        cr_expect_eq(carom_motion_get_stats(scaled.motion)->impacts,
                     carom_motion_get_stats(bare.motion)->impacts);
        SCOPED(text_clear) Text list = {0};
        text_printf(&list, "%s,%s,%s", scale->length, scale->mass, scale->time);
        carom_units *units = carom_units_new(list.chars, NULL);
        for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_ENERGY; quantity++) {
            for (size_t k = 0; k < carom_system_count(bare.system, quantity); k++) {
                SCOPED(carom_number_clear) carom_number number = {0};
                cr_assert(carom_motion_read_in(scaled.motion, units, quantity, k, &number));
                SCOPED(text_clear) Text bound = {0};
                text_printf(&bound, "%s*(1 + abs(%s))", bound_for(precision), number.decimal);
                cr_expect(trial_near(&bare, quantity, k, number.decimal, bound.chars), "%s, %d",
                          list.chars, precision);
            }
        }
        carom_units_free(units);
    }
}

Test(system_units, times_may_have_units_where_the_system_has) {
    TRIAL(spring) = trial_run(SPRING START, PROVED, "250*pi ms");
    cr_expect(trial_near(&spring, CAROM_RATES, 0, "-2", "1e-19"));
    cr_expect(carom_motion_advance(spring.motion, "pi/w", NULL));
    cr_expect(trial_near(&spring, CAROM_COORDINATES, 0, "-1", "1e-19"));
    carom_error error;
    cr_expect_not(carom_motion_advance(spring.motion, "w", &error));
    cr_expect(strstr(error.message, "needs a time"), "%s", error.message);
    TRIAL(bare) = trial_run("worlds/pendulum.yaml", DOUBLES, "1");
    cr_expect_not(carom_motion_advance(bare.motion, "2 s", &error));
    cr_expect(strstr(error.message, "the world has none"), "%s", error.message);
}
