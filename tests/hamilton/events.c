/* Barriers, switches, watches and singularities, in every arithmetic. */
#include "fixture.h"

#include <math.h>

typedef struct Scene {
    const char *world; /* of the one coordinate x, less the outer braces */
    const char *until;
    const char *position;
    const char *rate;
} Scene;

static Trial run_line(const char *body, int precision, const char *until) {
    SCOPED(text_clear) Text world = {0};
    text_printf(&world, "{coordinates: [x], %s}", body);
    return trial_run(world.chars, precision, until);
}

static void check_scenes(const Scene *scenes, size_t count, size_t arithmetics) {
    for (size_t i = 0; i < count * arithmetics; i++) {
        const Scene *scene = &scenes[i / arithmetics];
        int precision = EVERY_ARITHMETIC[i % arithmetics];
        TRIAL(trial) = run_line(scene->world, precision, scene->until);
        cr_expect(
            carom_motion_status(trial.motion) == CAROM_DONE &&
                trial_near(&trial, CAROM_COORDINATES, 0, scene->position, bound_for(precision)) &&
                trial_near(&trial, CAROM_RATES, 0, scene->rate, bound_for(precision)),
            "%s, at %d", scene->world, precision);
    }
}

#define FALL "lagrangian: x'^2/2 - 2*x, barriers: [x], "
#define SWING "lagrangian: x'^2/2 - x^2/2, start: {x: 1, x': 0}, "

Test(events, barriers) {
    static const Scene scenes[] = {
        {FALL "start: {x: 1, x': 0}", "7.5", "3/4", "1"},
        {FALL "start: {x: 1, x': 0}", "-7.5", "3/4", "-1"},
        {FALL "start: {x: 1, x': 0}", "3", "0", "2"}, /* the impact comes first */
        {FALL "start: {x: 0, x': -2}", "0", "0", "2"},
        {FALL "start: {x: 1, x': 0}, restitution: 1/2", "3/2", "1/4", "0"},
        {FALL "start: {x: 1, x': 0}, restitution: 1/2", "-3", "4", "0"},
        {"lagrangian: x'^2, barriers: [x], restitution: 0, start: {x: 1, x': -1}", "3", "0", "0"},
        {"lagrangian: x'^2, barriers: [x + 1 - t], start: {x: 0, x': 0}", "3", "4", "2"},
        {"lagrangian: x'^2, barriers: [1 - x^30], start: {x: 0, x': 1}", "3/2", "1/2", "-1"},
        {"hamiltonian: p^2/6, momenta: [p], barriers: [x], start: {x: 1, p: -3}", "3", "2", "1"},
        {SWING "barriers: [x]", "8", "-cos(8)", "sin(8)"},
        {SWING "barriers: [x + 1/2]", "pi", "cos(pi/3)", "sin(pi/3)"},
        {"lagrangian: x'^2, barriers: [(x - 1)^2 - 1e-2], start: {x: 0, x': 1}", "2", "-1/5", "-1"},
    };
    check_scenes(scenes, COUNT_OF(scenes), ARITHMETIC_COUNT);
}

Test(events, switches) {
    static const Scene scenes[] = {
        {"lagrangian: x'^2/2 - 2*abs(x), start: {x: 1, x': 0}", "7.5", "3/4", "1"},
        {"lagrangian: x'^2/2 - 2*abs(x), start: {x: 0, x': -2}", "1", "-1", "0"},
        {"lagrangian: \"x'^2/2 - 50*max(0, -x)^2\", start: {x: 1, x': -1}", "3", "2 - pi/10", "1"},
        {"lagrangian: \"x'^2/2 - 50*min(0, x)^2\", start: {x: 0, x': -1}", "1", "1 - pi/10", "1"},
        {"lagrangian: x'^2/2, forces: {x: '-max(-1, min(1, x))'}, start: {x: 3/2, x': 0}",
         "1 + pi/4", "0", "-sqrt(2)"},
        {"lagrangian: x'^2/2, forces: {x: -x'*abs(x')}, start: {x: 0, x': -1}", "2", "-log(3)",
         "-1/3"},
        {"lagrangian: x'^2/2, forces: {x: 'max(0, t - 1)'}, start: {x: 0, x': 0}", "2", "1/6",
         "1/2"},
        {"lagrangian: x'^2/2, forces: {x: abs(t - 1)/(t - 1)}, start: {x: 0, x': 0}", "2", "-1",
         "0"},
        /* Dry friction takes twice its size from each swing. */
        {SWING "forces: {x: -x'/abs(x')/10}", "3*pi/2", "-1/10", "7/10"},
    };
    check_scenes(scenes, COUNT_OF(scenes), ARITHMETIC_COUNT);
}

Test(events, no_steep_wall_is_stepped_through) {
    static const char *const walls[] = {"exp(-1e4*x^2)", "exp(1000*x)", "1/x^12", "(x + 100)^100",
                                        "1 + tanh(300*x)"};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "lagrangian: x'^2/2 - (%s), start: {x: -100, x': 1}", walls[i]);
        TRIAL(trial) = run_line(world.chars, DOUBLES, "202");
        cr_expect_lt(trial_value(&trial, CAROM_COORDINATES, 0), -50, "%s", walls[i]);
        cr_expect(trial_near(&trial, CAROM_ENERGY_DRIFT, 0, "0", "1e-9"), "%s", walls[i]);
    }
}

/* The contact lasts 2 d/v times the integral of 1/sqrt(1 - x^(5/2)) from 0 to 1, which is
 * 2/5 sqrt(pi) Gamma(2/5)/Gamma(9/10). Here the depth d and the speed v are 1. */
Test(events, hertz_contact_lasts_as_long_as_theory_says) {
    const char *world = "lagrangian: \"x'^2/2 - max(0, -x)^(5/2)/2\", start: {x: 1, x': -1}";
    double contact = 0.8 * sqrt(M_PI) * tgamma(0.4) / tgamma(0.9);
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        TRIAL(trial) = run_line(world, EVERY_ARITHMETIC[i], "6");
        if (EVERY_ARITHMETIC[i] == PROVED)
            cr_expect_eq(carom_motion_status(trial.motion), CAROM_UNDECIDED);
        else
            cr_expect_float_eq(trial_value(&trial, CAROM_COORDINATES, 0), 5 - contact, 1e-13);
    }
}

Test(events, stops_name_their_time) {
    static const struct {
        const char *world;
        carom_status status;
        const char *time;
    } rows[] = {
        {FALL "start: {x: 1, x': 0}, restitution: 1/2", CAROM_RESTING, "3"},
        {FALL "start: {x: 1, x': 0}, restitution: 0", CAROM_RESTING, "1"},
        {FALL "start: {x: 0, x': 0}", CAROM_RESTING, "0"},
        {SWING "forces: {x: -x'/abs(x')*2/5}", CAROM_RESTING, "pi"},
        {"lagrangian: x'^2/2 + 1/x, start: {x: 1, x': 0}", CAROM_SINGULAR, "pi/sqrt(8)"},
        {"lagrangian: x'^2/2 + x^4/2, start: {x: 1, x': 1}", CAROM_SINGULAR, "1"},
        {"lagrangian: x'^2/2 - sqrt(x), start: {x: 1, x': 0}", CAROM_SINGULAR, "sqrt(32)/3"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(rows); i++) {
        TRIAL(trial) = run_line(rows[i / 2].world, i % 2 ? -8 : DOUBLES, "5");
        cr_expect_eq(carom_motion_status(trial.motion), rows[i / 2].status, "%zu", i);
        cr_expect(trial_near(&trial, CAROM_TIME, 0, rows[i / 2].time, "1e-6"), "%zu", i);
        cr_expect(isfinite(trial_value(&trial, CAROM_RATES, 0)));
        cr_expect_str_not_empty(carom_motion_reason(trial.motion));
    }
}

Test(events, what_has_no_continuation_stops) {
    TRIAL(jam) =
        run_line("lagrangian: x'^2, barriers: [x, -x], start: {x: 0, x': 1}", DOUBLES, "1");
    cr_expect_eq(carom_motion_status(jam.motion), CAROM_JAMMED);
    TRIAL(corner) = run_line("cartesian: {x: x, y: 'max(0, x)'}, masses: [1, 1], "
                             "start: {x: 1, x': -1}",
                             DOUBLES, "2");
    cr_expect_eq(carom_motion_status(corner.motion), CAROM_SINGULAR);
    TRIAL(torn) =
        run_line("lagrangian: x'^2, constraints: [x, x - t^2], start: {x: 0, x': 0}", DOUBLES, "2");
    cr_expect_eq(carom_motion_status(torn.motion), CAROM_SINGULAR);
}

/* The ordered law takes speeds (2, 1, -3) in a touching row to (-3, 1, 2). */
Test(events, several_barriers_at_once) {
    const char *world = "{coordinates: [a, b, c], lagrangian: a'^2 + b'^2 + c'^2, "
                        "barriers: [b - a, c - b], "
                        "start: {a: -2/3, b: -1/3, c: 1, a': 2, b': 1, c': -3}}";
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        const char *bound = bound_for(EVERY_ARITHMETIC[i]);
        TRIAL(row) = trial_run(world, EVERY_ARITHMETIC[i], "1");
        cr_expect(trial_near(&row, CAROM_RATES, 0, "-3", bound));
        cr_expect(trial_near(&row, CAROM_RATES, 2, "2", bound));
        TRIAL(cradle) = trial_run("worlds/hanging-cradle.yaml", EVERY_ARITHMETIC[i], NULL);
        cr_expect_eq(carom_motion_status(cradle.motion), CAROM_DONE);
        cr_expect_eq(carom_motion_get_stats(cradle.motion)->impacts, 20);
        cr_expect(trial_near(&cradle, CAROM_COORDINATES, 2, "0", bound));
    }
}

Test(events, a_barrier_that_stays_at_zero_is_no_impact) {
    const char *world = "{coordinates: [a, b], lagrangian: 3*(a'^2/2 + cos(a)) + b'^2/2 + "
                        "cos(b - 1/10), barriers: [b - a - 1/10], "
                        "start: {a: 1, b: 11/10, a': 0, b': 0}}";
    TRIAL(trial) = trial_run(world, DOUBLES, "20");
    cr_expect_eq(carom_motion_status(trial.motion), CAROM_DONE);
    cr_expect_eq(carom_motion_get_stats(trial.motion)->impacts, 0);
}

/* In the mass metric, a bounce doesn't depend on the coordinates that it is computed in. */
Test(events, impacts_keep_the_constraints) {
    const char *angle = "{coordinates: [a], cartesian: {x: sin(a), y: -cos(a)}, masses: [2, 2], "
                        "potential: y, barriers: [x + 1/2], restitution: 4/5, "
                        "start: {a: pi/2, a': 0}}";
    const char *free_form = "{coordinates: [x, y], cartesian: {x: x, y: y}, masses: [2, 2], "
                            "potential: y, barriers: [x + 1/2], restitution: 4/5, "
                            "constraints: [x^2 + y^2 - 1], start: {x: 1, y: 0, x': 0, y': 0}}";
    TRIAL(reference) = trial_run(angle, -36, "6");
    char *position = trial_text(&reference, CAROM_CARTESIAN, 0);
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        TRIAL(trial) = trial_run(free_form, EVERY_ARITHMETIC[i], "6");
        cr_expect_eq(carom_motion_get_stats(trial.motion)->impacts, 1);
        cr_expect(trial_near(&trial, CAROM_CARTESIAN, 0, position, bound_for(EVERY_ARITHMETIC[i])));
    }
    free(position);
}

typedef struct Section {
    int count;
    int direction;
    const char *bound;
} Section;

/* x = sin(t) and its rate cross zero by turns, at each multiple of pi/2. */
static void check_crossing(void *context, const carom_motion_event *event) {
    Section *section = context;
    int k = ++section->count;
    char time[32];
    snprintf(time, sizeof time, "%d*pi/2", k * section->direction);
    int phase = (4 + k * section->direction % 4) % 4;
    cr_expect_str_eq(event->name, k % 2 ? "turn" : "pass");
    cr_expect(within(event->time.decimal, time, section->bound), "%s", event->time.decimal);
    cr_expect(within(event->state[k % 2].decimal, "0", section->bound));
    cr_expect_eq(event->direction, phase == 0 || phase == 3 ? 1 : -1);
}

Test(events, watches_give_each_crossing_once_and_in_order) {
    const char *world = "{coordinates: [x], lagrangian: x'^2 - x^2, watch: {pass: x, turn: x'}, "
                        "start: {x: 0, x': 1}}";
    for (size_t i = 0; i < 2UL * ARITHMETIC_COUNT; i++) {
        Section section = {0, i % 2 ? -1 : 1, bound_for(EVERY_ARITHMETIC[i / 2])};
        carom_motion_options options = options_for(EVERY_ARITHMETIC[i / 2]);
        options.on_event = check_crossing;
        options.context = &section;
        TRIAL(trial) = trial_start(world, options);
        carom_motion_evolve_every(trial.motion, "1/3", i % 2 ? "-30" : "30", NULL, NULL);
        cr_expect_eq(section.count, 19);
    }
}

static void count_crossing(void *context, const carom_motion_event *event) {
    *(int *)context += event->kind == CAROM_MOTION_CROSSING;
}

Test(events, fast_watches_are_followed_and_bounces_cross_nothing) {
    const char *world = "{coordinates: [x], " FALL "start: {x: 1, x': 0}, "
                        "watch: {fast: sin(20*t), floor: x, apex: x'}}";
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        int count = 0;
        carom_motion_options options = options_for(EVERY_ARITHMETIC[i]);
        options.on_event = count_crossing;
        options.context = &count;
        TRIAL(trial) = trial_start(world, options);
        carom_motion_advance(trial.motion, "4.5", NULL);
        cr_expect_eq(count, 28 + 2, "%d", count);
    }
}

#define PLANE "coordinates: [x, y], lagrangian: (x'^2 + y'^2)/2"

Test(events, a_proof_does_not_guess_at_a_corner) {
    static const char *const worlds[] = {
        "{" PLANE ", barriers: [y + abs(x)], start: {x: 0, y: 0, x': -1, y': -1/2}}",
        "{" PLANE ", barriers: [y - abs(x)], start: {x: 1, y: 1, x': -1, y': -1}}",
        /* Two blocks with dry friction, which slide. */
        "{" PLANE ", let: {f: (y' - x')/abs(y' - x'), g: x'/abs(x')},"
        " forces: {x: 2*f - g - 1, y: -2*f - 5}, start: {x: 0, y: 0, x': 0, y': 0}}",
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        TRIAL(trial) = trial_run(worlds[i], PROVED, "3");
        cr_expect_eq(carom_motion_status(trial.motion), CAROM_UNDECIDED, "%s", worlds[i]);
    }
}

Test(events, a_start_on_a_switch_has_the_energy_of_the_side_that_it_takes) {
    for (size_t i = 0; i < ARITHMETIC_COUNT; i++) {
        TRIAL(trial) = trial_run("{coordinates: [q], cartesian: {x: q, y: 'max(0, q)'}, masses: "
                                 "[1, 1], start: {q: 0, q': -1}}",
                                 EVERY_ARITHMETIC[i], "1");
        cr_expect(trial_near(&trial, CAROM_ENERGY, 0, "1/2", "1e-14"));
        cr_expect(trial_near(&trial, CAROM_ENERGY_DRIFT, 0, "0", "1e-14"));
    }
}

/* The potential drops by 2*pi/10 where the path crosses the negative x axis. */
Test(events, energy_is_not_taken_for_constant_across_the_cut_of_atan2) {
    TRIAL(trial) = trial_run("{coordinates: [x, y], lagrangian: \"(x'^2 + y'^2)/2 - atan2(y, "
                             "x)/10\", start: {x: -1, y: 1, x': 0, y': -1}}",
                             PROVED, "3");
    cr_expect(trial_near(&trial, CAROM_ENERGY, 0, "1/2 + 3*pi/40 - pi/5", "1e-18"));
}
