/* Ties that are too deep for any closed form: by symmetry, by retracing, and by local identities.
 * Each world has a `nudge`. With 1e-200 there the ties are false, and the run must equal that of
 * the reference engine, which knows nothing of ties. */
#include "trial.h"

#include <string.h>

#define BOX                                                                                        \
    "walls: [{through: [[-7, 0], [-7, 1]]}, {through: [[7, 0], [7, 1]]}, {through: [[0, -7], [1, " \
    "-7]]}, {through: [[0, 7], [1, 7]]}]\n"

/* Two mirror pairs, and a ball on the mirror that they keep striking from both sides. */
static const char mirror[] =
    "balls:\n  - {position: [-4, 0 + 3*nudge], velocity: [5/7, 0]}\n"
    "  - {position: [1, 3 + nudge], velocity: [-3/11, -9/13]}\n  - "
    "{position: [1, -3 + 5*nudge], velocity: [-3/11, 9/13]}\n"
    "  - {position: [4, 5 + 6*nudge], velocity: [7/9, 2/17]}\n  - {position: [4, "
    "-5 + 7*nudge], velocity: [7/9, -2/17]}\n" BOX;

/* The same about the diagonal, where no coordinate stays simple. */
static const char diagonal[] =
    "balls:\n  - {position: [-4, -4 + 8*nudge], velocity: [5/7, 5/7]}\n"
    "  - {position: [-1, 3 + nudge], velocity: [3/11, -9/13]}\n  - "
    "{position: [3, -1 + 3*nudge], velocity: [-9/13, 3/11]}\n"
    "  - {position: [2, 5 + 4*nudge], velocity: [7/9, 2/17]}\n  - {position: [5, "
    "2 + 5*nudge], velocity: [2/17, 7/9]}\n" BOX;

/* A pinwheel of eight, around a ball that it strikes from four sides. */
static const char pinwheel[] =
    "balls:\n  - {position: [0, 0 + 6*nudge], radius: 2}\n"
    "  - {position: [5, 1 + nudge], velocity: [-3/11, 9/13]}\n  - "
    "{position: [-1, 5 + 8*nudge], velocity: [-9/13, -3/11]}\n"
    "  - {position: [-5, -1 + 2*nudge], velocity: [3/11, -9/13]}\n  - {position: "
    "[1, -5], velocity: [9/13, 3/11]}\n"
    "  - {position: [4, 4 + 3*nudge], velocity: [-7/9, 2/17]}\n  - {position: "
    "[-4, 4], velocity: [-2/17, -7/9]}\n"
    "  - {position: [-4, -4 + 4*nudge], velocity: [7/9, -2/17]}\n  - {position: "
    "[4, -4], velocity: [2/17, 7/9]}\n" BOX;

#define GAS                                                                                       \
    "balls:\n  - {position: [-4, -4], velocity: [-2/7, 5/7]}\n  - {position: [4, -4], velocity: " \
    "[-1/91, 9/13]}\n"                                                                            \
    "  - {position: [-4, 4], velocity: [3/11, -2/3]}\n  - {position: [4, 4], velocity: [2/9, "    \
    "11/17]}\n"

/* A slanted row of specks at rest, which the gas finds late. */
static const char row[] =
    GAS "  - {position: [0, 0], radius: 1/100}\n  - {position: [1/100 + nudge, sqrt(3)/100], "
        "radius: 1/100}\n"
        "  - {position: [2/100 + 3*nudge, 2*sqrt(3)/100], radius: 1/100}\n"
        "  - {position: [3/100 + 7*nudge, 3*sqrt(3)/100], radius: 1/100}\n" BOX;

static char *nudged(const char *world, const char *nudge) {
    Text text = {0};
    text_printf(&text, "let: {nudge: %s}\n%s", nudge, world);
    return text_take(&text);
}

static void load(Trial *trial, const char *world, const char *nudge, carom_law law) {
    char *text = nudged(world, nudge);
    trial_load(trial, text);
    free(text);
    trial->options.law = law;
}

static carom_run_stats expect_proved(const Trial *trial) {
    cr_assert_eq(trial->status, CAROM_DONE, "%s", carom_run_reason(trial->run));
    carom_run_stats stats = *carom_run_get_stats(trial->run);
    cr_expect_eq(stats.assumed, 0);
    return stats;
}

Test(rungs, symmetry_proves_ties_at_any_depth) {
    static const struct {
        const char *world;
        size_t ball, image;
        int axis, image_axis;
        const char *sign;
    } rows[] = {{mirror, 1, 2, 1, 1, "-"}, {diagonal, 1, 2, 0, 1, ""}, {pinwheel, 1, 2, 0, 1, ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        load(&trial, rows[i].world, "0", CAROM_LAW_SYMMETRIC);
        trial_run(&trial, "400", -1);
        carom_run_stats stats = expect_proved(&trial);
        cr_expect_gt(stats.by_symmetry, 50);
        cr_expect_gt(carom_run_collisions(trial.run), stats.impacts + 5);
        SCOPED(carom_number_clear)
        carom_number x = trial_coordinate(&trial, rows[i].ball, rows[i].axis);
        SCOPED(carom_number_clear)
        carom_number y = trial_coordinate(&trial, rows[i].image, rows[i].image_axis);
        SCOPED(text_clear) Text image = {0};
        text_printf(&image, "%s(%s)", rows[i].sign, y.decimal);
        cr_expect(within(x.decimal, image.chars, "2e-19"));
        if (i != 1) {
            SCOPED(carom_number_clear) carom_number on_mirror = trial_coordinate(&trial, 0, 1);
            cr_expect_str_eq(on_mirror.exact, "0");
        }
    }
}

/* A sequential law breaks the symmetry at the first tie, which is deep here. */
Test(rungs, symmetry_ends_where_the_law_breaks_it) {
    TRIAL(trial);
    load(&trial, mirror, "0", CAROM_LAW_ORDERED);
    trial.options.exact_size = 0;
    trial_run(&trial, "1000", -1);
    cr_expect_gt(expect_proved(&trial).by_symmetry, 0);
    cr_expect_eq(trial.notices, 1);
    SCOPED(carom_number_clear) carom_number y = trial_coordinate(&trial, 0, 1);
    cr_expect(y.value != 0);
}

Test(rungs, no_rung_proves_a_tie_that_a_nudge_has_broken) {
    const char *worlds[] = {mirror, diagonal, pinwheel, row};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        char *text = nudged(worlds[i], "1e-200");
        expect_as_the_reference(text, 151);
        free(text);
    }
}

Test(rungs, a_deep_ball_stops_the_middle_of_a_row_dead) {
    for (carom_law law = CAROM_LAW_ORDERED; law <= CAROM_LAW_SYMMETRIC; law++) {
        TRIAL(trial);
        load(&trial, row, "0", law);
        trial_run(&trial, NULL, 1);
        while (!strstr(trial.contacts.chars, "ball6-ball7")) {
            cr_assert(
                carom_run_set_stop(trial.run, NULL, carom_run_collisions(trial.run) + 1, NULL));
            trial.status = carom_run_advance(trial.run);
            expect_proved(&trial);
        }
        cr_expect_gt(carom_run_collisions(trial.run), 12);
        cr_expect_gt(expect_proved(&trial).by_identity, 0);
        SCOPED(carom_number_clear) carom_number second = trial_coordinate(&trial, 5, 2);
        expect_ball(&trial, second.value == 0 ? 5 : 6,
                    second.value == 0 ? "1/100, sqrt(3)/100, 0, 0" : "2/100, 2*sqrt(3)/100, 0, 0");
        cr_assert(carom_run_set_stop(trial.run, NULL, 500, NULL));
        cr_expect_eq(carom_run_advance(trial.run), CAROM_DONE);
    }
}

/* The second ball of the row leaves along it with a deep speed, and meets the third head on. */
Test(rungs, an_identity_reaches_across_impacts) {
    TRIAL(trial);
    load(&trial,
         GAS "  - {position: [0, 0], radius: 1/100}\n  - {position: [1/100, sqrt(3)/100], radius: "
             "1/100}\n"
             "  - {position: [3/100, 3*sqrt(3)/100], radius: 1/100}\n"
             "  - {position: [4/100, 4*sqrt(3)/100], radius: 1/100}\n" BOX,
         "0", CAROM_LAW_ORDERED);
    trial_run(&trial, "27", -1);
    expect_proved(&trial);
    expect_ball(&trial, 5, "2/100, 2*sqrt(3)/100, 0, 0");
    expect_ball(&trial, 6, "3/100, 3*sqrt(3)/100, 0, 0");
}

static void reverse(Trial *trial, const char *const *times, size_t count, const char *until) {
    trial->options.reverse_at = times;
    trial->options.reverse_count = count;
    trial_run(trial, until, -1);
}

Test(rungs, a_chaotic_box_returns_exactly_to_its_start) {
    static const struct {
        const char *times[3];
        size_t count;
        const char *until;
    } rows[] = {
        {{"500"}, 1, "1000"}, {{"100*pi"}, 1, "200*pi"}, {{"500", "300", "800"}, 3, "1200"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        load(&trial, GAS BOX, "0", CAROM_LAW_ORDERED);
        reverse(&trial, rows[i].times, rows[i].count, rows[i].until);
        cr_expect_eq(2 * expect_proved(&trial).by_retracing, carom_run_collisions(trial.run));
        expect_ball(&trial, 0, "-4, -4, 2/7, -5/7");
        expect_ball(&trial, 3, "4, 4, -2/9, -11/17");
    }
}

Test(rungs, deep_ties_are_met_again_on_the_way_back) {
    static const struct {
        const char *world, *nudge, *turn, *until, *first_ball;
    } rows[] = {
        {mirror, "0", "200", "400", "-4, 0, -5/7, 0"},
        {diagonal, "0", "200", "400", "-4, -4, -5/7, -5/7"},
        {mirror, "1e-200", "100", "200", "-4, 3e-200, -5/7, 0"},
        /* Two contacts close at once on the way back, so the law takes these elsewhere. */
        {row, "0", "27", "54", ""},
        {row, "0", "200", "400", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        load(&trial, rows[i].world, rows[i].nudge, CAROM_LAW_SYMMETRIC);
        reverse(&trial, &rows[i].turn, 1, rows[i].until);
        cr_expect_gt(expect_proved(&trial).by_retracing, 2);
        expect_ball(&trial, 0, rows[i].first_ball);
    }
}

/* The law takes a corner's two walls in the same order both ways. */
Test(rungs, an_impact_is_undone_in_any_order_if_the_order_cannot_matter) {
    TRIAL(trial);
    load(&trial, "balls: [{position: [0, 0], velocity: [1/3, 1/3]}]\n" BOX, "0", CAROM_LAW_ORDERED);
    trial.options.exact_size = 0;
    reverse(&trial, (const char *[]){"300"}, 1, "600");
    expect_ball(&trial, 0, "0, 0, -1/3, -1/3");
    cr_expect_geq(expect_proved(&trial).by_retracing, 8); /* corners, at t = 18, 54, ... */
}

/* Whatever the law then does, it must do what it does to the same impact with no deep past. */
Test(rungs, a_break_run_backwards_meets_its_rack) {
    for (carom_law law = CAROM_LAW_ORDERED; law <= CAROM_LAW_SYMMETRIC; law += 2) {
        TRIAL(deep);
        TRIAL(shallow);
        trial_load(&deep, "worlds/break.yaml");
        trial_load(&shallow, "worlds/break.yaml");
        deep.options.law = shallow.options.law = law;
        reverse(&deep, (const char *[]){"1500"}, 1, "3000 - 175/4");
        reverse(&shallow, (const char *[]){"44"}, 1, "88 - 175/4");
        cr_expect_gt(expect_proved(&deep).by_retracing, 50);
        for (size_t i = 0; i < 4 * carom_world_ball_count(deep.world); i++) {
            SCOPED(carom_number_clear)
            carom_number a = trial_coordinate(&deep, i / 4, (int)(i % 4));
            SCOPED(carom_number_clear)
            carom_number b = trial_coordinate(&shallow, i / 4, (int)(i % 4));
            cr_assert(a.exact && b.exact);
            cr_expect(same_value(a.exact, b.exact));
        }
    }
}

Test(rungs, a_reversal_at_a_collision_undoes_it_at_once) {
    TRIAL(trial);
    trial_load(&trial, "worlds/cradle.yaml");
    reverse(&trial, (const char *[]){"3"}, 1, "3");
    cr_expect_str_eq(trial.contacts.chars, "a-b b-c c-d d-e e-f | e-f d-e c-d b-c a-b ");
    expect_ball(&trial, 0, "4, 0, -1, 0");
}

/* By the third reversal b and c are back on the lines of their first bounce, but on its far side.
 * When they then meet, it is where those lines part, and it undoes nothing. */
Test(rungs, the_same_lines_can_meet_again_without_retracing) {
    TRIAL(trial);
    trial_load(
        &trial,
        "law: random\nballs:\n"
        "  - {id: b, position: [-sqrt(2), 0], velocity: [1, 0]}\n  - {id: c, position: [2, 0]}\n"
        "  - {position: [58/5, 6/5]}\n  - {position: [58/5, -6/5]}\n"
        "  - {position: [48/5, 36/5], velocity: [4/5, 3/5]}\n"
        "  - {position: [48/5, -36/5], velocity: [4/5, -3/5]}\n");
    trial.options.seed = 621;
    reverse(&trial, (const char *[]){"10", "31", "52", "73"}, 4, "81");
    expect_ball(&trial, 0, "0, 0, 0, 0");
    expect_ball(&trial, 1, "-1 - sqrt(2), 0, 1, 0");
    cr_assert(carom_run_set_stop(trial.run, "85", -1, NULL));
    cr_assert_eq(carom_run_advance(trial.run), CAROM_DONE);
    expect_ball(&trial, 0, "5 - sqrt(2), 0, 1, 0");
    expect_ball(&trial, 1, "-2, 0, 0, 0");
}

/* The two walls send the push straight back, whatever its direction, and the ball stops dead. */
Test(rungs, a_ball_in_a_corner_hands_everything_back) {
    TRIAL(trial);
    trial_load(&trial, "balls: [{position: [0, 0], velocity: [1, 2]}, {position: [2, -2], "
                       "velocity: [-1, 3]}, {position: [-4, -4]}]\n"
                       "walls: [{through: [[-5, 0], [-5, 1]]}, {through: [[5, 0], [5, 1]]}, "
                       "{through: [[0, -5], [1, -5]]}, {through: [[0, 5], [1, 5]]}]");
    trial_run(&trial, NULL, 300);
    cr_expect_gt(expect_proved(&trial).by_identity, 0);
}
