/* The symmetric law. */
#include "trial.h"

#include <string.h>

static void run_symmetric(Trial *trial, const char *world, const char *until) {
    trial_load(trial, world);
    trial->options.law = CAROM_LAW_SYMMETRIC;
    trial_run(trial, until, -1);
}

/* Symmetry and the conservation laws fix the answer: 1 = u + sqrt(3)*w, and 1 = u^2 + 2*w^2. */
Test(symmetric, solves_bernoullis_problem) {
    TRIAL(trial);
    run_symmetric(&trial, "worlds/one-on-two.yaml", "1");
    cr_expect_str_eq(trial.contacts.chars, "cue-up cue-down ");
    expect_ball(&trial, 0, "-sqrt(3), 0, -1/5, 0");
    expect_ball(&trial, 1, "0, 1, 3/5, sqrt(3)/5");
    expect_ball(&trial, 2, "0, -1, 3/5, -sqrt(3)/5");
    cr_expect_eq(trial.notices, 0);
}

Test(symmetric, iterates_over_the_closing_contacts_only) {
    static const struct {
        int speeds[3];
        const char *balls[3];
    } rows[] = {
        {{2, 1, -3}, {"0, 0, -2", "2, 0, -1", "4, 0, 3"}}, /* no sequential order gives this */
        {{2, 0, 1}, {"0, 0, 0", "2, 0, 1", "4, 0, 2"}},
        {{1, 0, 0}, {"0, 0, 0", "2, 0, 0", "4, 0, 1"}}, /* a cradle still works */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_add(&world, "balls:\n");
        for (int ball = 0; ball < 3; ball++)
            text_printf(&world, "  - {position: [%d, 0], velocity: [%d, 0]}\n", 2 * ball,
                        rows[i].speeds[ball]);
        TRIAL(trial);
        run_symmetric(&trial, world.chars, "0");
        for (size_t ball = 0; ball < 3; ball++)
            expect_ball(&trial, ball, rows[i].balls[ball]);
    }
}

/* Twelve closing contacts among seven balls have only eleven independent normals. */
Test(symmetric, copes_with_a_singular_matrix) {
    SCOPED(text_clear) Text world = {0};
    text_add(&world, "balls:\n  - {position: [0, 0]}\n");
    for (int k = 0; k < 6; k++)
        text_printf(&world,
                    "  - {position: [2*cos(%d*pi/3), 2*sin(%d*pi/3)], velocity: [-cos(%d*pi/3), "
                    "-sin(%d*pi/3)]}\n",
                    k, k, k, k);
    TRIAL(trial);
    run_symmetric(&trial, world.chars, "1");
    cr_expect_eq(carom_run_collisions(trial.run), 12);
    expect_ball(&trial, 0, "0, 0, 0, 0");
    expect_ball(&trial, 2, "3/2, 3*sqrt(3)/2, 1/2, sqrt(3)/2");
}

Test(symmetric, the_perfect_break_is_a_mirror_image_of_itself) {
    TRIAL(trial);
    run_symmetric(&trial, "worlds/break.yaml", "175/4");
    expect_ball(&trial, 0, "267/4, 21, -1/5, 0");
    expect_ball(&trial, 13, "69 + 9*sqrt(3)/2, 21, 85248/357485, 0");
    expect_ball(&trial, 11, "69 + 9*sqrt(3)/2, 51/2, 182952/357485, 60984*sqrt(3)/357485");
    expect_ball(&trial, 15, "69 + 9*sqrt(3)/2, 33/2, 182952/357485, -60984*sqrt(3)/357485");
}

enum { PILE = 9 };

/* A rhombus of touching balls on a floor, with random masses and velocities, listed from `first`
 * in steps of `stride`. */
static char *pile(uint64_t seed, int first, int stride) {
    Text world = {0};
    text_add(&world, "walls: [{id: floor, through: [[0, -1], [1, -1]]}]\nballs:\n");
    for (int i = 0; i < PILE; i++) {
        int ball = (first + i * stride) % PILE;
        Dice dice = {seed, 3 * (uint64_t)ball};
        long mass = roll(&dice, 1, 3);
        long vx = roll(&dice, -2, 2);
        text_printf(&world, "  - {position: [%d, %d*sqrt(3)], velocity: [%ld, %ld], mass: %ld}\n",
                    2 * (ball % 3) + ball / 3, ball / 3, vx, roll(&dice, -3, 1), mass);
    }
    return text_take(&world);
}

static void check_impulse(void *context, const carom_collision *collision) {
    (void)context;
    cr_expect(collision->impulse.value >= 0);
}

Test(symmetric, ignores_the_order_of_the_file_and_conserves_energy) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        TRIAL(before);
        TRIAL(plain);
        TRIAL(shuffled);
        char *texts[] = {pile(seed, 0, 1), pile(seed, 5, 7)};
        trial_load(&before, texts[0]);
        trial_run(&before, NULL, 0);
        trial_load(&plain, texts[0]);
        plain.options.law = CAROM_LAW_SYMMETRIC;
        plain.options.on_collision = check_impulse;
        trial_run(&plain, "0", -1);
        run_symmetric(&shuffled, texts[1], "0");
        free(texts[0]);
        free(texts[1]);
        cr_assert_eq(plain.status, CAROM_DONE);
        cr_expect_eq(carom_run_collisions(plain.run), carom_run_collisions(shuffled.run));
        for (size_t i = 0; i < 2 * (size_t)PILE; i++) {
            SCOPED(carom_number_clear)
            carom_number a = trial_coordinate(&plain, (5 + 7 * (i / 2)) % PILE, 2 + (int)(i % 2));
            SCOPED(carom_number_clear)
            carom_number b = trial_coordinate(&shuffled, i / 2, 2 + (int)(i % 2));
            cr_expect(within(a.decimal, b.decimal, "1e-18"));
        }
        SCOPED(carom_number_clear) carom_number start;
        SCOPED(carom_number_clear) carom_number end;
        cr_assert(carom_run_energy(before.run, &start) && carom_run_energy(plain.run, &end));
        cr_expect(within(start.decimal, end.decimal, "1e-17"));
    }
}

Test(symmetric, the_log_has_each_contacts_impulse) {
    OUTCOME(outcome) =
        CAROM(NULL, "run", "worlds/one-on-two.yaml", "--law", "symmetric", "--log", "-");
    json_t *second = json_loads(strchr(outcome.out, '\n'), 0, NULL);
    cr_expect_str_eq(json_text_at(second, "impulse/exact"), "2*sqrt(3)/5");
    cr_expect_str_eq(json_text_at(second, "before/0/0/exact"), "1");
    cr_expect_str_eq(json_text_at(second, "after/0/0/exact"), "-1/5");
    json_decref(second);
}
