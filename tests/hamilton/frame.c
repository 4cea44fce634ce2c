/* A proof's enclosures themselves. Printed digits keep a margin that would hide a small leak. */
#include "fixture.h"

#include "hamilton/proof/frame.h"
#include "hamilton/proof/proof.h"

#include <math.h>

enum { COARSE_BITS = 70, FINE_BITS = 130, WIDTH_BITS = 36 };

static const char *const WORLDS[] = {
    "worlds/double-pendulum.yaml",
    "{coordinates: [x, y], momenta: [p, s], start: {x: 1/7, y: -1/10, p: 1/2, s: 1/9}, "
    "hamiltonian: (p^2 + s^2 + x^2 + y^2)/2 + x^2*y + x*p*sin(3*t)/4, watch: {w: x - y}}",
    "{coordinates: [x, y], lagrangian: x'^2 + y'^2 - 3*y, constraints: [x^2 + y^2 - 1], "
    "forces: {x: -x'/3}, start: {x: 3/5, y: -4/5, x': 4/7, y': 3/7}}",
    "{coordinates: [x, y], momenta: [p, s], start: {x: 1, y: 1/9, p: 1e-4, s: 1.2e-3}, "
    "hamiltonian: 500*(p^2 + s^2) - 1e-3/sqrt(x^2 + y^2)}",
    "{coordinates: [x], lagrangian: x'^2*(1 + x^2) - 9*abs(x)^3 + cos(x), barriers: [x + 1/2], "
    "start: {x: 1, x': 1/3}}",
};

/* A proof that goes on however wide it gets, and is never run again. */
typedef struct Probe {
    Setup setup;
    Proof *proof;
} Probe;

static void probe_start(Probe *probe, const carom_system *system, int direction, slong prec,
                        bool framed) {
    probe->setup = (Setup){system, options_for(PROVED), NO_EVENT, system->start,
                           .branches = memory_new(system->events.count, sizeof(bool))};
    cr_assert(setup_check(&probe->setup, &(carom_motion_stats){0}, &(carom_error){0}));
    Proof *proof = probe->proof = (Proof *)engine_new_proof(&probe->setup, direction);
    attempt_free(proof->run);
    proof->terms.prec = prec;
    proof->terms.wanted = 1;
    proof->terms.frame = framed ? frame_new(system) : NULL;
    proof->run = attempt_new(&proof->engine, &proof->terms);
    attempt_advance(proof->run, &EXACT_ZERO);
    proof->run->planned = false;
}

static void probe_clear(Probe *probe) {
    probe->proof->engine.methods->free(&probe->proof->engine);
    free(probe->setup.branches);
}

/* Makes the first run's start a box, and moves the second's to one of its corners. */
static void spread(Attempt *box, Attempt *corner, Dice *dice) {
    REAL_LOCAL(shift, 0);
    for (size_t i = 0; i + 1 < box->count; i++) {
        arb_add_error_2exp_si(&box->state[i], -WIDTH_BITS);
        arb_set_si(&shift, 2 * roll(dice, 0, 1) - 1);
        arb_mul_2exp_si(&shift, &shift, -WIDTH_BITS);
        arb_add(&corner->state[i], &corner->state[i], &shift, FINE_BITS);
    }
}

/* `dice` is NULL for the system's own start. */
static void expect_held(const char *world, int direction, bool framed, Dice *dice) {
    carom_system *system = load_system(world, &(carom_error){0});
    Probe coarse;
    Probe fine;
    probe_start(&coarse, system, direction, COARSE_BITS, framed);
    probe_start(&fine, system, direction, FINE_BITS, false);
    Attempt *outer = coarse.proof->run;
    Attempt *inner = fine.proof->run;
    if (dice)
        spread(outer, inner, dice);
    EXACT_LOCAL(time);
    for (int sample = 1; sample <= 12; sample++) {
        exact_set_double(&time, direction * sample / 8.0);
        attempt_advance(outer, &time);
        attempt_advance(inner, &time);
        cr_assert(outer->halt == HALT_NONE && inner->halt == HALT_NONE, "%s", world);
        for (size_t i = 0; i + 1 < outer->count; i++) {
            cr_expect(arb_overlaps(&outer->now[i], &inner->now[i]), "%s", world);
            cr_expect(!framed || log2(mag_get_d(arb_radref(&outer->now[i]))) < 16 - WIDTH_BITS);
        }
    }
    probe_clear(&coarse);
    probe_clear(&fine);
    carom_system_free(system);
}

Test(frame, a_box_of_starts_holds_the_motion_from_its_corners) {
    Dice dice = {3, 0};
    for (size_t i = 0; i < 4 * COUNT_OF(WORLDS); i++)
        expect_held(WORLDS[i / 4], i % 2 ? -1 : 1, true, &dice);
}

Test(frame, coarse_enclosures_meet_fine_ones) {
    for (size_t i = 0; i < 2 * COUNT_OF(WORLDS); i++)
        expect_held(WORLDS[i / 2], 1, i % 2, NULL);
}

/* The same orbit, with a mass of 1 and with the Sun's. */
Test(frame, the_unit_of_mass_changes_neither_the_digits_nor_the_cost) {
    Trial trials[2];
    for (int i = 0; i < 2; i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world,
                    "{let: {m: %s}, coordinates: [x, y], momenta: [p, s], start: {x: 1, y: 0, "
                    "p: 0, s: m}, hamiltonian: (p^2 + s^2)/2/m - m/sqrt(x^2 + y^2)}",
                    i ? "2e30" : "1");
        trials[i] = trial_run(world.chars, -12, "60");
        cr_expect(trial_near(&trials[i], CAROM_COORDINATES, 0, "cos(60)", "1e-12"));
    }
    cr_expect_lt(carom_motion_get_stats(trials[1].motion)->bits,
                 carom_motion_get_stats(trials[0].motion)->bits + 16);
    trial_clear(&trials[0]);
    trial_clear(&trials[1]);
}
