/* Ties, near-ties, and ties that nobody can prove. */
#include "trial.h"

#include <string.h>

/* a and c reach b after flying these distances. */
static void race(Trial *trial, const char *left, const char *right) {
    SCOPED(text_clear) Text world = {0};
    text_printf(&world,
                "balls:\n  - {id: a, position: [-2 - (%s), 0], velocity: [1, 0], mass: 1/5}\n"
                "  - {id: b, position: [0, 0]}\n"
                "  - {id: c, position: [2 + %s, 0], velocity: [-1, 0], mass: 5}\n",
                left, right);
    trial_load(trial, world.chars);
    trial_run(trial, "20", -1);
}

Test(ties, a_disguised_tie_is_a_tie_and_a_nudged_one_is_not) {
    static const char *const pairs[][2] = {
        {"sqrt(2) + sqrt(3)", "sqrt(5 + 2*sqrt(6))"},
        {"sin(2*pi/7) + sin(4*pi/7) - sin(pi/7)", "sqrt(7)/2"},
        {"cbrt(2 + sqrt(5))", "(1 + sqrt(5))/2"},
        {"pi", "4*atan(1)"},
    };
    static const char *const orders[] = {"b-c | a-b ", "a-b b-c a-b ", "a-b | b-c "};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        for (int nudge = -1; nudge <= 1; nudge++) {
            SCOPED(text_clear) Text right = {0};
            text_printf(&right, "%s + %d*1e-200", pairs[i][1], nudge);
            TRIAL(trial);
            race(&trial, pairs[i][0], right.chars);
            cr_expect(strncmp(trial.contacts.chars, orders[nudge + 1], strlen(orders[nudge + 1])) ==
                          0,
                      "%s: %s", right.chars, trial.contacts.chars);
        }
    }
}

Test(ties, an_identity_that_is_not_known_is_undecided) {
    TRIAL(trial);
    race(&trial, "log(6)", "log(2) + log(3)");
    cr_expect_eq(trial.status, CAROM_UNDECIDED);
    cr_expect_eq(carom_run_collisions(trial.run), 0);
    const char *reason = carom_run_reason(trial.run);
    cr_expect(strstr(reason, "'a' and 'b'") && strstr(reason, "'b' and 'c'") &&
                  strstr(reason, "decimal places"),
              "%s", reason);
    expect_ball(&trial, 1, "0, 0, 0, 0");
    cr_expect_eq(carom_run_advance(trial.run), CAROM_UNDECIDED);
}

Test(ties, enclosures_tell_transcendental_near_ties_apart) {
    TRIAL(trial);
    race(&trial, "log(6)", "log(2) + log(3) - 1e-1000");
    cr_expect_eq(trial.status, CAROM_DONE);
    cr_expect(strncmp(trial.contacts.chars, "b-c | a-b ", 10) == 0);
}

Test(ties, an_unprovable_touch_at_the_start_is_undecided) {
    TRIAL(trial);
    trial_load(&trial, "balls: [{position: [log(6), 0]}, {position: [log(2) + log(3) + 2, 0]}]");
    trial_run(&trial, "1", -1);
    cr_expect_eq(trial.status, CAROM_UNDECIDED);
    cr_expect(strstr(carom_run_reason(trial.run), "overlap"));
}

Test(ties, the_full_closed_form_proves_what_was_dropped) {
    TRIAL(kept);
    TRIAL(dropped);
    /* a comes back from the wall to reach b just when c does. */
    const char *world =
        "balls: [{position: [-4*sqrt(2), 0], velocity: [-sqrt(2), 0], mass: 2},"
        " {position: [2, 0]}, {position: [4 + 8/3, 0], velocity: [-1/3, 0], mass: 3}]\n"
        "walls: [{through: [[-1 - 6*sqrt(2), 0], [-1 - 6*sqrt(2), 1]]}]";
    trial_load(&kept, world);
    trial_load(&dropped, world);
    dropped.options.exact_size = 0;
    trial_run(&kept, NULL, 60);
    trial_run(&dropped, NULL, 60);
    expect_same_run(&kept, &dropped);
    cr_expect_eq(carom_run_get_stats(kept.run)->by_full_form, 0);
    cr_expect_gt(carom_run_get_stats(dropped.run)->by_full_form, 0);
}

/* Two boxes side by side, each the mirror image of the other but for `nudge`. A wall far away
 * spoils the symmetry of the whole. */
static void load_twins(Trial *trial, const char *nudge) {
    SCOPED(text_clear) Text world = {0};
    text_printf(&world,
                "balls:\n"
                "  - {id: a, position: [2, 2], velocity: [7/11, 3/13]}\n"
                "  - {id: b, position: [5, 4], velocity: [-2/7, 9/17]}\n"
                "  - {id: A, position: [-12, 2 + %s], velocity: [-7/11, 3/13]}\n"
                "  - {id: B, position: [-15, 4], velocity: [2/7, 9/17]}\n"
                "walls:\n",
                nudge);
    for (int i = 0; i < 4; i++)
        text_printf(&world, "  - {id: w%d, through: [[%d, 0], [%d, 1]]}\n", i,
                    (int[]){0, 7, -10, -17}[i], (int[]){0, 7, -10, -17}[i]);
    text_add(&world, "  - {id: low, through: [[0, 0], [1, 0]]}\n"
                     "  - {id: high, through: [[0, 6], [1, 6]]}\n"
                     "  - {id: far, through: [[99, 0], [99, 1]]}\n");
    trial_load(trial, world.chars);
}

Test(ties, separate_impacts_commute_at_any_depth) {
    TRIAL(trial);
    load_twins(&trial, "0");
    trial_run(&trial, NULL, 1000);
    cr_expect_eq(trial.status, CAROM_DONE);
    int turn = 0;
    for (const char *at = trial.contacts.chars; at; at = strchr(at, '|'), turn++) {
        at += *at == '|' ? 2 : 0;
        cr_assert_eq(*at >= 'a', turn % 2 == 0, "the lower contact goes first");
    }
    cr_expect_eq(turn, 1000);
    for (size_t ball = 0; ball < 2; ball++) {
        SCOPED(carom_number_clear) carom_number y = trial_coordinate(&trial, ball, 1);
        SCOPED(carom_number_clear) carom_number twin = trial_coordinate(&trial, ball + 2, 1);
        cr_expect(within(y.decimal, twin.decimal, "2e-19"));
    }
    cr_expect_gt(carom_run_get_stats(trial.run)->commuted, 0);
}

Test(ties, separate_impacts_that_can_be_told_apart_keep_their_true_order) {
    TRIAL(coarse);
    TRIAL(fine);
    load_twins(&coarse, "1e-20");
    load_twins(&fine, "1e-50");
    trial_run(&coarse, NULL, 60);
    trial_run(&fine, NULL, 60);
    cr_expect_str_eq(coarse.contacts.chars, fine.contacts.chars);
    cr_expect_gt(carom_run_get_stats(fine.run)->by_enclosure, 0);
}

Test(ties, a_stop_at_a_collision_includes_it) {
    static const char *const stops[] = {"sqrt(2) + sqrt(3) - 1e-100", "sqrt(5 + 2*sqrt(6))"};
    for (int i = 0; i < 2; i++) {
        TRIAL(trial);
        trial_load(&trial, "balls: [{position: [1 + sqrt(2) + sqrt(3), 0], velocity: [-1, 0]}]\n"
                           "walls: [{through: [[0, 0], [0, 1]]}]");
        trial_run(&trial, stops[i], -1);
        cr_expect_eq(carom_run_collisions(trial.run), i);
    }
}

/* The heavy ball's push reaches the far ball across a touching pair that is not closing. */
Test(ties, contacts_joined_by_a_resting_touch_are_one_impact) {
    TRIAL(trial);
    trial_load(&trial, "balls: [{id: a, position: [-3, 0], velocity: [1, 0]},"
                       " {id: b, position: [0, 0]}, {id: c, position: [2, 0], mass: 2},"
                       " {id: d, position: [5, 0], velocity: [-1, 0]}]");
    trial_run(&trial, NULL, 1);
    cr_expect(strncmp(trial.contacts.chars, "a-b b-c a-b c-d ", 16) == 0, "%s",
              trial.contacts.chars);
    cr_expect_null(strchr(trial.contacts.chars, '|'));
}

/* c clips b so lightly that their lines leave the overlap at the very instant when a arrives. */
Test(ties, a_gap_that_is_zero_on_the_way_out_hides_no_collision) {
    TRIAL(trial);
    trial_load(
        &trial,
        "let: {u: 1e-100}\nballs:\n"
        "  - {id: a, position: [-3, 0], velocity: [1, 0]}\n"
        "  - {id: b, position: [0, 0]}\n"
        "  - {id: c, position: [4*u/(1 + u^2) - 1, 2*(1 - u^2)/(1 + u^2)], velocity: [1, 0]}\n");
    trial.options.exact_size = 0;
    trial_run(&trial, "2", -1);
    cr_expect_str_eq(trial.contacts.chars, "b-c | a-b ");
}

Test(ties, a_count_that_runs_out_among_separate_impacts_takes_the_earlier) {
    TRIAL(coarse);
    TRIAL(fine);
    load_twins(&coarse, "1e-45");
    load_twins(&fine, "1e-300");
    coarse.options.on_collision = fine.options.on_collision = NULL;
    fine.options.exact_size = 400;
    trial_run(&coarse, NULL, 1);
    trial_run(&fine, NULL, 1);
    for (int64_t events = 21; events < 40; events += 2) {
        cr_assert(carom_run_set_stop(coarse.run, NULL, events, NULL));
        cr_assert(carom_run_set_stop(fine.run, NULL, events, NULL));
        coarse.status = carom_run_advance(coarse.run);
        fine.status = carom_run_advance(fine.run);
        expect_same_run(&coarse, &fine);
    }
}

Test(ties, times_are_told_apart_however_late_they_are) {
    TRIAL(trial);
    trial_load(
        &trial,
        "balls: [{id: a, position: [-1e700 - 7, 0], velocity: [1, 0]}, {id: b, position: [0, 0]},"
        " {id: c, position: [-1e700 - 2, 9], velocity: [1, 0]}, {id: d, position: [0, 9]}]");
    trial.options.exact_size = 0;
    trial_run(&trial, NULL, 1000);
    cr_expect_str_eq(trial.contacts.chars, "c-d | a-b ");
}

Test(ties, an_assumed_tie_is_counted_and_shown) {
    static const char *const rights[] = {"log(2) + log(3)", "log(2) + log(3) - 1e-400"};
    for (int i = 0; i < 2; i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(
            &world,
            "balls: [{id: a, position: [-2 - log(6), 0], velocity: [1, 0]},"
            " {id: b, position: [0, 0]}, {id: c, position: [2 + %s, 0], velocity: [-1, 0]}]",
            rights[i]);
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial.options.assume_ties = 500;
        trial_run(&trial, "9", -1);
        cr_expect_eq(trial.status, CAROM_DONE);
        cr_expect_str_eq(trial.contacts.chars, i ? "b-c | a-b | b-c " : "a-b b-c a-b ");
        cr_expect_eq(carom_run_get_stats(trial.run)->assumed, !i);
        cr_expect_eq(trial.notices, !i);
    }
}
