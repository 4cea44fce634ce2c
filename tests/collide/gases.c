/* Gases, which the sentry watches and whose collisions are relayed. The plain scheduler of all
 * pairs has no sentry. */
#include "trial.h"

#include "collide/run.h"

#include <string.h>

typedef struct Gas {
    int dimension;
    int across; /* balls along each axis, 4 apart */
    const char *keys;
    bool periodic[3];
    bool unequal;
    int speeds; /* how many there are on each side of 0 */
} Gas;

static void write_walls(Text *out, Gas gas) {
    long side = 4L * gas.across;
    text_add(out, "walls: [");
    for (int i = 0; i < 2 * gas.dimension; i++) {
        int axis = i / 2;
        for (int point = 0; !gas.periodic[axis] && point < gas.dimension; point++) {
            text_add(out, point ? ", [" : "{through: [[");
            for (int k = 0; k < gas.dimension; k++)
                text_printf(out, "%s%ld", k ? ", " : "",
                            k == axis ? i % 2 * side
                                      : point > 0 && k == (axis + point) % gas.dimension);
            text_add(out, point + 1 < gas.dimension ? "]" : "]]}, ");
        }
    }
    text_add(out, "]\n");
    for (int k = 0; (gas.periodic[0] || gas.periodic[1]) && k < gas.dimension; k++) {
        text_add(out, k ? ", " : "periodic: [");
        text_printf(out, gas.periodic[k] ? "%ld" : "null", side);
        text_add(out, k + 1 < gas.dimension ? "" : "]\n");
    }
}

static void load_gas(Trial *trial, Gas gas, uint64_t seed) {
    Dice dice = {seed, 0};
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "%s\n", gas.keys);
    write_walls(&text, gas);
    text_add(&text, "balls:\n");
    int count = gas.across * gas.across * (gas.dimension == 3 ? gas.across : 1);
    for (long i = 0; i < count; i++) {
        long place = i;
        for (int k = 0; k < gas.dimension; k++, place /= gas.across)
            text_printf(&text, "%s%ld", k ? ", " : "- {position: [", 4 * (place % gas.across) + 2);
        for (int k = 0; k < gas.dimension; k++)
            text_printf(&text, "%s%ld/%d", k ? ", " : "], velocity: [",
                        roll(&dice, -gas.speeds, gas.speeds), gas.speeds);
        text_printf(&text, "], radius: %ld/10, mass: %ld}\n", gas.unequal ? roll(&dice, 5, 17) : 14,
                    gas.unequal ? roll(&dice, 1, 9) : 1);
    }
    trial_load(trial, text.chars);
    trial->options.digits = 21;
}

static bool has_sentry(const Trial *trial) {
    return run_engine(trial->run)->schedule.sentry != NULL;
}

static const Gas GASES[] = {
    {2, 5, "", .speeds = 99991},
    {2, 4, "", {true, true}, true, 99991},
    {3, 3, "", {true, true, true}, false, 99991},
    {3, 3, "gravity: [0, 0, -1/5]", {true, true, false}, true, 99991},
    {2, 5, "gravity: [1/50, -1/3]\nrestitution: 9/10", .speeds = 99991},
    {2, 4, "restitution: 1/2\nlaw: symmetric", {true, false}, true, 99991},
    {2, 4, "tangential_restitution: 1/2\nfriction: 1/5", .speeds = 99991},
    {2, 4, "energy_kept: 99/100", .speeds = 99991},
};

Test(gases, the_sentry_misses_no_collision_of_all_pairs) {
    for (size_t i = 0; i < COUNT_OF(GASES); i++) {
        TRIAL(fast);
        TRIAL(plain);
        load_gas(&fast, GASES[i], i);
        load_gas(&plain, GASES[i], i);
        plain.options.all_pairs = true;
        fast.options.reverse_at = plain.options.reverse_at = (const char *[]){"7"};
        fast.options.reverse_count = plain.options.reverse_count = i % 3 == 1;
        trial_run(&fast, NULL, 300);
        trial_run(&plain, NULL, 300);
        cr_expect_eq(fast.status, CAROM_DONE, "gas %zu: %s", i, carom_run_reason(fast.run));
        cr_expect(has_sentry(&fast) && !has_sentry(&plain), "gas %zu", i);
        expect_same_run(&fast, &plain);
    }
}

/* With speeds of 0 and 1 on a lattice, balls tie, graze, and rest against each other. */
Test(gases, ties_are_gathered_as_with_all_pairs) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Gas gas = {
            2,     4, seed % 2 ? "law: symmetric" : "law: random", {seed % 3 == 0, seed % 3 == 0},
            false, 1};
        TRIAL(fast);
        TRIAL(plain);
        load_gas(&fast, gas, seed);
        load_gas(&plain, gas, seed);
        plain.options.all_pairs = true;
        trial_run(&fast, "6", 40);
        trial_run(&plain, "6", 40);
        cr_expect_eq(fast.status, CAROM_DONE, "%s", carom_run_reason(fast.run));
        cr_expect(strstr(text_string(&fast.contacts), "-ball") && has_sentry(&fast));
        expect_same_run(&fast, &plain);
    }
}

/* Twelve lanes of a periodic box. The first ball drifts into the second lane only after going round
 * some 10,000 times, long after the sentry has given up. */
Test(gases, leases_take_over_from_the_sentry) {
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "periodic: [12, 36]\nballs:\n- {position: [0, 0], velocity: [1, 1e-5]}\n");
    for (int lane = 1; lane < 12; lane++)
        text_printf(&text, "- {position: [0, %d], velocity: [1, 0]}\n", 3 * lane);
    TRIAL(trial);
    trial_load(&trial, text.chars);
    trial_run(&trial, "250000", -1);
    cr_expect_not(has_sentry(&trial));
    cr_expect_str_eq(text_string(&trial.contacts), "ball1-ball2 | ball2-ball3 ");
    expect_ball(&trial, 2, "4, 13/2, 1, 1e-5");
}

/* Balls of radius 1 in a row, 6 apart, on a floor that gravity presses them to. They trade their
 * speeds at each collision, however strong it is. */
static void run_row(Trial *trial, const char *gravity) {
    SCOPED(text_clear) Text text = {0};
    text_printf(
        &text,
        "gravity: [0, -%s]\nwalls: [{through: [[0, 0], [1, 0]]}, {through: [[0, 6], [1, 6]]}]"
        "\nperiodic: [84, null]\nballs:\n",
        gravity);
    for (int i = 0; i < 14; i++)
        text_printf(&text, "- {position: [%d, 1], velocity: [%d.%de-57, 0]}\n", 3 + 6 * i,
                    i * 7 % 11 - 5, i * i);
    trial_load(trial, text.chars);
    trial_run(trial, NULL, 30);
}

Test(gases, held_balls_collide_under_a_gravity_that_overflows) {
    TRIAL(strong);
    TRIAL(mild);
    run_row(&strong, "1e70");
    run_row(&mild, "1e30");
    cr_expect(strong.status == CAROM_DONE && has_sentry(&mild));
    expect_same_run(&strong, &mild);
}

/* One ball strikes a lattice that is at rest. */
Test(gases, a_gravity_that_underflows_leaves_balls_in_their_rooms) {
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "let: {L: 24e-25}\ngravity: [0, -1e-300]\nwalls: [{through: [[0, 0], [L, 0]]}, "
                    "{through: [[0, L], [L, L]]}, {through: [[0, 0], [0, L]]}, "
                    "{through: [[L, 0], [L, L]]}]\nballs:\n");
    for (int i = 0; i < 36; i++)
        text_printf(&text, "- {position: [%de-25, %de-25], radius: 1e-25, velocity: [%s]}\n",
                    2 + 4 * (i % 6), 2 + 4 * (i / 6), i == 0 ? "1, 7/9" : "0, 0");
    TRIAL(fast);
    TRIAL(plain);
    trial_load(&fast, text.chars);
    trial_load(&plain, text.chars);
    plain.options.all_pairs = true;
    trial_run(&fast, NULL, 30);
    trial_run(&plain, NULL, 30);
    cr_expect(has_sentry(&fast));
    expect_same_run(&fast, &plain);
}

/* Without a log, no question comes between a collision and the next, and so they are relayed. */
static void run_quietly(Trial *trial, Gas gas, int threads, int bits, int64_t events) {
    load_gas(trial, gas, 7);
    trial->options.on_collision = NULL;
    trial->options.threads = threads;
    trial->options.bits = bits;
    trial_run(trial, NULL, events);
    cr_assert_eq(trial->status, CAROM_DONE);
}

Test(gases, relayed_digits_are_those_of_long_floats) {
    for (size_t i = 0; i < 5; i++) {
        TRIAL(proved);
        TRIAL(floats);
        run_quietly(&proved, GASES[i], 1, 0, 1500);
        run_quietly(&floats, GASES[i], 1, 1200, 1500);
        cr_expect_gt(carom_run_get_stats(proved.run)->replays, 0);
        expect_same_state(&proved, &floats);
    }
}

Test(gases, threads_change_no_digit_and_no_counter) {
    Gas gas = {2, 7, "restitution: 99/100", {true, false}, true, 99991};
    TRIAL(alone);
    run_quietly(&alone, gas, 1, 0, 5000);
    carom_run_stats stats = *carom_run_get_stats(alone.run);
    for (int threads = 2; threads <= 5; threads += 3) {
        TRIAL(helped);
        run_quietly(&helped, gas, threads, 0, 5000);
        carom_run_stats same = *carom_run_get_stats(helped.run);
        cr_expect_arr_eq(&stats, &same, sizeof stats);
        for (size_t ball = 0; ball < carom_world_ball_count(alone.world); ball++) {
            arb_ptr both = _arb_vec_init(2);
            for (int i = 0; i < 2; i++) {
                State *state = &run_engine((i ? helped : alone).run)->state;
                state_enclose(&both[i], state,
                              &(Question){ASK_VELOCITY, &state->now,
                                          .contact = contact_alone((uint32_t)ball)},
                              1000);
            }
            cr_expect(arb_equal(&both[0], &both[1]));
            _arb_vec_clear(both, 2);
        }
    }
}

/* The gap of 2 closes at the speed 1/12000, after each ball has crossed thousands of rooms. */
Test(gases, a_drifting_lattice_reaches_its_late_first_collision) {
    SCOPED(text_clear) Text world = {0};
    text_add(&world, "periodic: [80, 80]\nballs:\n");
    for (int i = 0; i < 400; i++)
        text_printf(&world, "- {position: [%d, %d], velocity: [%s, 0]}\n", 2 + 4 * (i % 20),
                    2 + 4 * (i / 20), i == 0 ? "1/2 + 1/12000" : "1/2");
    OUTCOME(run) = CAROM(world.chars, "run", "-", "--events", "1", "--json");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_expect_str_eq(json_text_at(run.json, "time/exact"), "24000");
}
