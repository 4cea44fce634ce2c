/* Cases against the textbook's answers. Formulas are compared as they are printed, where a person
 * would have just one way to write them. */
#include "cases/judge.h"

#include <string.h>

#define FLOOR "walls: [{through: [[0, 0], [1, 0]]}]\n"

static const char *speed(const Docket *docket, size_t index, size_t ball, int axis) {
    return docket->summary->cases[index].balls[ball].velocity[axis].number.exact;
}

static void expect_conditions(const Docket *docket, const char *joined) {
    SCOPED(text_clear) Text text = {0};
    for (size_t i = 0; i < docket->summary->count; i++)
        text_printf(&text, "%s%s", i ? "; " : "", docket->summary->cases[i].condition.text);
    cr_expect_str_eq(text_string(&text), joined);
    cr_expect_eq(docket->summary->status, CAROM_DONE);
    cr_expect_gt(judge_all(docket, &(Dice){.seed = 1}, 10), 0);
}

Test(theory, the_last_ball_of_a_cradle_takes_the_speed) {
    DOCKET(docket, "worlds/unknowns/cradle-speed.yaml");
    expect_conditions(&docket, "u <= 0; u > 0");
    cr_expect_str_eq(speed(&docket, 0, 3, 0), "0");
    cr_expect_str_eq(speed(&docket, 1, 3, 0), "u");
}

Test(theory, two_masses_follow_the_law_of_impact) {
    DOCKET(docket, "worlds/unknowns/two-masses.yaml");
    expect_conditions(&docket, "u1 <= u2; u1 > u2");
    cr_expect_str_eq(docket.summary->domain.text, "m1 > 0 and m2 > 0");
    cr_expect_str_eq(speed(&docket, 1, 0, 0), "(m1*u1 - m2*u1 + 2*m2*u2)/(m1 + m2)");
}

Test(theory, the_tennis_ball_tends_to_three_times_the_speed) {
    DOCKET(docket, "worlds/unknowns/tennis-ratio.yaml");
    expect_conditions(&docket, "1 <= M < 3; M >= 3");
    cr_expect_str_eq(speed(&docket, 1, 1, 1), "(3*M - 1)/(M + 1)");
    cr_expect_str_eq(docket.summary->cases[1].balls[1].velocity[1].latex, "\\frac{3 M - 1}{M + 1}");
}

/* Galperin: there are n - 1 collisions up to M = cot(pi/n)^2, and at it. */
Test(theory, the_count_of_pi_steps_up_at_the_cotangents) {
    DOCKET(docket, "worlds/unknowns/pi-mass.yaml");
    cr_assert_eq(docket.summary->count, 29);
    for (size_t i = 0; i + 1 < docket.summary->count; i++) {
        const carom_case *one = &docket.summary->cases[i];
        SCOPED(text_clear) Text end = {0};
        text_printf(&end, "1/tan(pi/%zu)^2", i + 4);
        cr_expect_eq(one->collisions, (int64_t)i + 3);
        cr_expect(one->to.included && within(one->to.value.decimal, end.chars, "1e-17"), "%s",
                  end.chars);
        cr_expect(!one->to.value.exact || same_value(one->to.value.exact, end.chars), "%s",
                  end.chars);
    }
    cr_expect_str_eq(docket.summary->cases[2].condition.when, "1 + 2*sqrt(5)/5 < M and M <= 3");
    cr_expect_str_eq(docket.summary->cases[3].condition.when,
                     "3 < M and M <= 4 or 4 < M and M < 5 and 7*M^3 - 35*M^2 + 21*M - 1 <= 0");
    cr_expect_str_eq(docket.summary->cases[11].to.value.exact,
                     "7 + 2*sqrt(5) + 2*sqrt(15 + 6*sqrt(5))");
    cr_expect_gt(judge_point(&docket, &docket.cases->intervals.items[4].to->value)->collisions, 0);
}

Test(theory, a_cut_shot_parts_the_balls_at_a_right_angle) {
    DOCKET(docket, "worlds/unknowns/cut-shot.yaml");
    expect_conditions(&docket, "b <= -2; -2 < b < 2; b >= 2");
    cr_expect_str_eq(speed(&docket, 1, 0, 0), "b^2/4");
    cr_expect_str_eq(speed(&docket, 1, 1, 1), "-b*sqrt(4 - b^2)/4");
    SCOPED(text_clear) Text dot = {0};
    for (int k = 0; k < 2; k++)
        text_printf(&dot, "+ (%s)*(%s)", speed(&docket, 1, 0, k), speed(&docket, 1, 1, k));
    cr_expect(agree_at(&docket, dot.chars, "0", &(Exact){{5, 7}, NULL}));
}

/* Struck together, the three get half of the elastic (0, 0, 1) and half of (1/3, 1/3, 1/3). */
Test(theory, a_tie_is_a_case_of_its_own_where_the_law_makes_it_one) {
    DOCKET(docket, "worlds/unknowns/cradle-any-gap.yaml");
    expect_conditions(&docket, "gap = 0; gap > 0");
    cr_expect_str_eq(speed(&docket, 0, 2, 0), "2/3");
    cr_expect_str_eq(speed(&docket, 1, 2, 0), "9/16");
}

Test(theory, bounces_are_summed_to_their_limit) {
    DOCKET(docket, "unknowns: [h, g, e]\nassume: [h > 0, g > 0, 0 < e < 1]\nrestitution: e\n"
                   "gravity: [0, -g]\nballs: [{position: [0, h + 1]}]\n"
                   "walls: [{through: [[0, 0], [1, 0]]}, {through: [[0, h + 3], [1, h + 3]]}]");
    expect_conditions(&docket, "always");
    cr_expect_eq(docket.summary->cases[0].collisions, -1);
    cr_expect_str_eq(docket.summary->cases[0].time.number.exact, "(e + 1)*sqrt(2*h/g)/(1 - e)");
}

Test(theory, the_higher_of_two_balls_comes_to_rest_last) {
    DOCKET(docket, "unknowns: [h]\nassume: [1 < h < 4]\nrestitution: 1/2\ngravity: [0, -10]\n"
                   "balls: [{position: [0, 2]}, {position: [5, h]}]\n" FLOOR);
    expect_conditions(&docket, "1 < h <= 2; 2 < h < 4");
}

Test(theory, three_balls_collapse_up_to_seven_less_four_root_three) {
    SCOPED(docket_clear)
    Docket docket =
        docket_open("unknowns: [e]\nassume: [e > 0]\nrestitution: e\n"
                    "balls: [{position: [0, 0], velocity: [1, 0]}, {position: [5, 0]}, "
                    "{position: [10, 0]}]",
                    (carom_cases_options){sizeof(carom_cases_options), .events = -1, .digits = 20,
                                          .max_cases = 80, .max_size = 4000});
    cr_expect_str_eq(docket.summary->cases[0].condition.text, "0 < e <= 7 - 4*sqrt(3)");
    cr_expect_eq(docket.summary->cases[0].status, CAROM_COLLAPSE);
    cr_expect_str_eq(speed(&docket, 0, 2, 0), "1/3");
    cr_expect_eq(docket.summary->cases[1].kind, CAROM_CASE_REMAINING);
    cr_expect_eq(judge_point(&docket, &(Exact){{1, 20}, NULL}), &docket.summary->cases[0]);
    cr_expect_eq(judge_point(&docket, &(Exact){{1, 2}, NULL})->collisions, 3);
}

Test(theory, carts_that_stick_share_their_momentum) {
    DOCKET(docket,
           "unknowns: [m1, m2, m3, u]\nrestitution: 0\n"
           "balls: [{position: [0, 0], velocity: [u, 0], mass: m1}, {position: [5, 0], mass: m2},"
           " {position: [10, 0], mass: m3}]");
    expect_conditions(&docket, "u <= 0; u > 0");
    cr_expect_str_eq(speed(&docket, 1, 2, 0), "m1*u/(m1 + m2 + m3)");
}

/* The ball falls h - 3 on to one that the floor holds, and their gap is a quartic. */
Test(theory, a_ball_falls_straight_at_another) {
    DOCKET(docket, "unknowns: [h]\nassume: [h > 3]\ngravity: [0, -2]\nevents: 1\n"
                   "balls: [{position: [0, 1]}, {position: [0, h]}]\n" FLOOR);
    expect_conditions(&docket, "h > 3");
    cr_expect_str_eq(speed(&docket, 0, 1, 1), "2*sqrt(h - 3)");
}

/* A disc grips if the impulse that stops its slip, |u|/3, is within mu times the normal one, 2. */
Test(theory, friction_grips_or_slides) {
    DOCKET(docket, "unknowns: [u, mu]\nassume: [mu > 0]\nfriction: mu\ntangential_restitution: 0\n"
                   "balls: [{position: [0, 2], velocity: [u, -1]}]\n" FLOOR);
    expect_conditions(&docket, "u + 6*mu >= 0 and u <= 6*mu; u + 6*mu < 0; u > 6*mu");
    cr_expect_str_eq(speed(&docket, 0, 0, 0), "2*u/3");
}

Test(theory, values_that_make_balls_overlap_are_excluded) {
    DOCKET(docket,
           "unknowns: [x]\nballs: [{position: [0, 0], velocity: [1, 0]}, {position: [x, 0]}]");
    expect_conditions(&docket, "x <= -2; -2 < x < 2; x >= 2");
    cr_expect_eq(docket.summary->cases[1].kind, CAROM_CASE_EXCLUDED);
    cr_expect(strstr(docket.summary->cases[1].reason, "overlaps"));
}

/* The free flight would just touch the peg's far side, at its top. */
Test(theory, a_touch_that_would_come_later_hides_no_collision) {
    DOCKET(docket, "unknowns: [v]\nassume: [v > 0]\ngravity: [0, -v^2/20]\nevents: 1\n"
                   "balls: [{position: [0, 0], velocity: [0, v]}]\n"
                   "walls: [{circle: {center: [0, 8], radius: 1}}]");
    expect_conditions(&docket, "v > 0");
    cr_expect_eq(docket.summary->cases[0].collisions, 1);
    cr_expect_str_eq(docket.summary->cases[0].balls[0].position[1].number.exact, "6");
}

Test(theory, the_first_of_two_lasting_touches_ends_the_run) {
    DOCKET(docket, "unknowns: [u]\nassume: [u < 0]\ngravity: [1, 0]\n"
                   "balls: [{position: [0, -7/2], velocity: [u, 0], radius: 1/2}]\n"
                   "walls: [{circle: {center: [0, -4], radius: 1}}]");
    expect_conditions(&docket, "u < 0");
    cr_expect_eq(docket.summary->cases[0].status, CAROM_RESTING);
    cr_expect_str_eq(docket.summary->cases[0].time.number.exact, "0");
}

Test(theory, an_arc_is_met_at_its_very_end) {
    DOCKET(docket, "unknowns: [u]\ngravity: [0, -2]\nevents: 1\n"
                   "balls: [{position: [2, 0], velocity: [0, 2], radius: u}]\n"
                   "walls: [{arc: {center: [0, -4], radius: 5, from: 180 deg, to: 90 deg}}]");
    for (size_t i = 0; i < docket.summary->count; i++)
        cr_expect_neq(docket.summary->cases[i].status, CAROM_UNDECIDED);
    cr_expect_gt(judge_all(&docket, &(Dice){.seed = 1}, 10), 0);
}
