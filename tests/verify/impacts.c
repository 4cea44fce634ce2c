/* Simultaneous impacts, resting balls and particles, against outcomes that are known in closed
 * form. */
#include "toy.h"

#include <string.h>

#define HEADER "time,ball,x,y,vx,vy\n"

/* "agrees", "chaos", "other-order", or the kind of the first fault. */
static void expect_finding(const char *world, const char *trace, const char *step,
                           const char *wanted) {
    carom_error error;
    carom_verify_options options = carom_verify_default_options();
    options.step = step;
    carom_verification *result = verify_texts(world, trace, &options, &error);
    cr_assert(result, "%s", error.message);
    const char *found = result->fault_count ? carom_fault_name(result->faults[0].kind)
                                            : carom_verdict_name(result->verdict);
    cr_expect_str_eq(found, wanted, "%s: %s, not %s. %s", trace, found, wanted,
                     result->fault_count ? result->faults[0].what : "");
    carom_verification_free(result);
}

/* 'a' strikes 'b' and 'c', which touch, at t = 1. They leave at `late` with these velocities. */
static void expect_row(const char *restitution, double late, double a, double b, double c,
                       const char *wanted) {
    SCOPED(text_clear) Text world = {0};
    SCOPED(text_clear) Text trace = {0};
    text_printf(&world,
                "restitution: %s\nballs: [{id: a, position: [-3, 0], velocity: [1, 0]}, {id: b, "
                "position: [0, 0]}, {id: c, position: [2, 0]}]",
                restitution);
    text_printf(&trace,
                HEADER "0,a,-3,0,1,0\n0,b,0,0,0,0\n0,c,2,0,0,0\n3,a,%.17g,0,%.17g,0\n3,b,%.17g,0,%."
                       "17g,0\n3,c,%.17g,0,%.17g,0\n",
                late - 3 + (3 - late) * a, a, (3 - late) * b, b, 2 + (3 - late) * c, c);
    expect_finding(world.chars, trace.chars, NULL, wanted);
}

Test(impacts, any_outcome_of_pushes_that_keeps_the_energy_is_admissible) {
    expect_row("1", 1, 0, 0, 1, "agrees");
    expect_row("1", 1, -1. / 3, 2. / 3, 2. / 3, "other-order");
    expect_row("1", 1, -2. / 7, 3. / 7, 6. / 7, "other-order");
}

Test(impacts, and_no_other) {
    expect_row("1", 1, 1. / 3, 1. / 3, 1. / 3, "wrong-impulse"); /* energy is lost */
    expect_row("1", 1, -0.6, 0, 0.8, "wrong-impulse");           /* momentum is */
    expect_row("1", 1, -2. / 7, 6. / 7, 3. / 7, "overlap");      /* one is left closing */
    expect_row("1", 1, 1, 0, 0, "missed-collision");
    expect_row("1", 1.01, -2. / 7, 3. / 7, 6. / 7, "wrong-time");
}

Test(impacts, the_loss_must_fit_the_restitution) {
    expect_row("0.9", 1, -0.8 / 3, 1.9 / 3, 1.9 / 3, "other-order");
    expect_row("0.9", 1, 0, 0, 1, "wrong-impulse");
    expect_row("0.9", 1, 1. / 3, 1. / 3, 1. / 3, "wrong-impulse");
}

/* Both outcomes keep momentum and energy, and leave no contact closing. */
Test(impacts, a_contact_cannot_pull_or_push_sideways) {
    const char *world = "balls: [{id: a, position: [-2.6, 0], velocity: [1, 0]}, {id: b, position: "
                        "[0, 1.2]}, {id: c, position: [0, -1.2]}]\nlaw: symmetric";
    expect_finding(world,
                   HEADER "2,a,-1.72280701754386,0,-0.12280701754386,0\n2,b,0.56140350877193,1."
                          "62105263157895,0.56140350877193,0.42105263157895\n2,c,0.56140350877193,-"
                          "1.62105263157895,0.56140350877193,-0.42105263157895\n",
                   NULL, "agrees");
    expect_finding(world, HEADER "2,a,-1.6,0,0,0\n2,b,0.5,1.7,0.5,0.5\n2,c,0.5,-1.7,0.5,-0.5\n",
                   NULL, "wrong-impulse");
}

Test(impacts, a_sample_at_a_collision_may_be_from_before_it) {
    const char *world =
        "balls: [{id: a, position: [0, 0], velocity: [1, 0]}, {id: b, position: [3, 0]}]";
    expect_finding(world, HEADER "1,a,1,0,1,0\n1,b,3,0,0,0\n2,a,1,0,0,0\n2,b,4,0,1,0\n", NULL,
                   "agrees");
    expect_finding(world,
                   HEADER
                   "1,a,1,0,1,0\n1,b,3,0,0,0\n1,a,1,0,0,0\n1,b,3,0,1,0\n2,a,1,0,0,0\n2,b,4,0,1,0\n",
                   NULL, "agrees");
}

Test(impacts, a_graze_may_go_either_way) {
    const char *world =
        "balls: [{id: a, position: [-2, 2 - 1e-14], velocity: [1, 0]}, {id: b, position: [0, 0]}]";
    expect_finding(world, HEADER "4,a,2,2,1,0\n4,b,0,0,0,0\n", NULL, "agrees");
}

Test(impacts, tunnelling_is_missed_even_by_a_stepper) {
    const char *world =
        "balls: [{id: a, position: [-3, 0.5], velocity: [360, 0]}, {id: b, position: [0, 0]}]";
    const char *trace =
        HEADER "0.016666666666666666,a,3,0.5,360,0\n0.016666666666666666,b,0,0,0,0\n";
    expect_finding(world, trace, NULL, "missed-collision");
    expect_finding(world, trace, "1/60", "missed-collision");
}

Test(impacts, particles_keep_their_sides) {
    const char *world = "balls: [{id: a, position: [0, 0], velocity: [1, 0], radius: 0}, {id: b, "
                        "position: [1, 0], radius: 0, mass: 3}]";
    expect_finding(world, HEADER "3,a,0,0,-0.5,0\n3,b,2,0,0.5,0\n", NULL, "agrees");
    expect_finding(world, HEADER "3,a,3,0,1,0\n3,b,1,0,0,0\n", NULL, "missed-collision");
}

#define ON_A_FLOOR \
    "gravity: [0, -10]\nrestitution: 1/2\nwalls: [{id: floor, through: [[0, 0], [1, 0]]}]\n"

/* The bounces end at t = 3. */
Test(impacts, a_ball_bounces_to_rest_and_slides) {
    const char *world = ON_A_FLOOR "balls: [{id: a, position: [0, 6], velocity: [1, 0]}]";
    expect_finding(world, HEADER "1.5,a,1.5,2.25,1,0\n4,a,4,1,1,0\n9,a,9,1,1,0\n", NULL, "agrees");
    expect_finding(world, HEADER "1.5,a,1.5,2.25,1,0\n4,a,4,1,1,0\n9,a,8.999,1,1,0\n", NULL,
                   "drift");
}

Test(impacts, balls_that_rest_on_each_other_are_not_judged) {
    carom_error error;
    carom_verification *result =
        verify_texts(ON_A_FLOOR "balls: [{id: a, position: [0, 1]}, {id: b, position: [0, 3]}]",
                     HEADER "1,a,0,0.999,0,0\n1,b,0,2.998,0,0\n", NULL, &error);
    cr_assert(result && result->passed && result->unjudged == 1, "%s",
              result ? result->summary : error.message);
    cr_expect(strstr(result->summary, "could not be judged"));
    carom_verification_free(result);
}
