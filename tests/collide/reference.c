/* The engine against the independent one of textbook.h. */
#include "box.h"
#include "textbook.h"

#include <math.h>
#include <string.h>

static void expect_near(Reference *r, carom_number number, mpfr_t truth, double share,
                        double least) {
    mpfr_set_str(r->s[P], number.decimal, 10, MPFR_RNDN);
    mpfr_sub(r->s[P], r->s[P], truth, MPFR_RNDN);
    cr_expect(fabs(mpfr_get_d(r->s[P], MPFR_RNDN)) < share * fabs(number.value) + least,
              "%s is not %.17g", number.decimal, mpfr_get_d(truth, MPFR_RNDN));
    carom_number_clear(&number);
}

static void expect_state(Reference *r, const Trial *trial, double share, double least) {
    carom_number time;
    cr_assert(carom_run_time(trial->run, &time));
    expect_near(r, time, r->s[TIME], share, least);
    int axes = r->world->dimension;
    for (size_t i = 0; i < r->world->ball_count; i++)
        for (int k = 0; k < 2 * axes; k++)
            expect_near(r, trial_coordinate(trial, i, k),
                        object_at(r, i)[k < axes ? X + k : V + k - axes], share, least);
}

void expect_as_the_reference(const char *world, int64_t events) {
    TRIAL(trial);
    trial_load(&trial, world);
    trial.options.digits = 50;
    trial_run(&trial, NULL, events);
    SCOPED(reference_clear) Reference r;
    reference_init(&r, trial.world, events);
    for (bool more = true;
         more && r.collisions < FLINT_MAX(events, carom_run_collisions(trial.run));)
        more = reference_step(&r);
    cr_assert_eq(trial.status, r.collisions >= events ? CAROM_DONE : CAROM_QUIET, "%s\n%s", world,
                 carom_run_reason(trial.run));
    cr_assert(r.collisions > 0);
    /* Separate impacts that nothing tells apart are logged by convention. */
    cr_assert(carom_run_get_stats(trial.run)->commuted > 0 ||
                  strcmp(text_string(&r.contacts), text_string(&trial.contacts)) == 0,
              "%s\n%s\n%s", world, text_string(&r.contacts), text_string(&trial.contacts));
    cr_expect_eq(carom_run_get_stats(trial.run)->impacts, r.impacts);
    expect_state(&r, &trial, 1e-49, 1e-60);
}

void expect_collapse_as_the_reference(const char *world, int64_t events) {
    TRIAL(trial);
    trial_load(&trial, world);
    trial_run(&trial, "10", -1);
    cr_assert_eq(trial.status, CAROM_COLLAPSE, "%s\n%s", world, carom_run_reason(trial.run));
    SCOPED(reference_clear) Reference r;
    reference_init(&r, trial.world, events);
    while (r.collisions < events)
        cr_assert(reference_step(&r), "%s ends after %ld", world, (long)r.collisions);
    expect_state(&r, &trial, 1e-19, 1e-25);
}

static void compare(char *world, int64_t events) {
    expect_as_the_reference(world, events);
    free(world);
}

Test(reference, agrees_on_chaotic_worlds) {
    for (Scene scene = SCENE_BOX; scene < SCENE_LATTICE; scene++) {
        compare(random_world(scene, 1, 2), 400);
        compare(random_world(scene, 2, 4), 100);
    }
}

Test(reference, agrees_under_gravity_and_losses_in_two_dimensions_and_three) {
    for (size_t i = 0; i < BOX_KINDS; i++)
        compare(box_world(box_kind(i), i, 5), 60);
}
