/* What must hold for any world, tried on seeded random ones. */
#include "trial.h"

#include "world/world.h"

static void load_random(Trial *trial, Scene scene, uint64_t seed, long across) {
    char *text = random_world(scene, seed, across);
    trial_load(trial, text);
    free(text);
}

Test(properties, recycling_and_the_grid_give_the_events_of_all_pairs) {
    for (uint64_t round = 0; round < 2 * (uint64_t)SCENE_COUNT; round++) {
        TRIAL(fast);
        TRIAL(plain);
        load_random(&fast, (Scene)(round % SCENE_COUNT), round, 7);
        load_random(&plain, (Scene)(round % SCENE_COUNT), round, 7);
        plain.options.all_pairs = true;
        fast.options.digits = plain.options.digits = 21;
        trial_run(&fast, NULL, 400);
        trial_run(&plain, NULL, 400);
        expect_same_run(&fast, &plain);
        cr_expect(fast.status == CAROM_DONE || fast.status == CAROM_QUIET);
        cr_expect_gt(carom_run_collisions(fast.run), 20);
        carom_run_stats stats = *carom_run_get_stats(fast.run);
        cr_expect_gt(stats.predictions_recycled, 0);
        cr_expect_eq(carom_run_get_stats(plain.run)->predictions_recycled, 0);
        cr_expect_lt(4 * stats.predictions_made, carom_run_get_stats(plain.run)->predictions_made);
    }
}

Test(properties, the_digits_asked_change_only_the_digits) {
    for (Scene scene = 0; scene < SCENE_COUNT; scene++) {
        TRIAL(few);
        TRIAL(many);
        load_random(&few, scene, 7, 3);
        load_random(&many, scene, 7, 3);
        few.options.law = many.options.law = CAROM_LAW_RANDOM;
        many.options.digits = 200;
        trial_run(&few, "200", -1);
        trial_run(&many, "200", -1);
        cr_expect_eq(few.status, CAROM_DONE);
        expect_same_run(&few, &many);
    }
}

Test(properties, the_size_of_closed_forms_changes_no_result) {
    for (Scene scene = 0; scene < SCENE_COUNT; scene++) {
        TRIAL(none);
        TRIAL(large);
        load_random(&none, scene, 11, 3);
        load_random(&large, scene, 11, 3);
        none.options.exact_size = 0;
        none.options.digits = 25;
        large.options.exact_size = 3000;
        trial_run(&none, NULL, 60);
        trial_run(&large, NULL, 60);
        expect_same_run(&none, &large);
    }
}

/* The sum over the balls of m*v[axis], or of m*v^2/2 if the axis is negative, from printed digits.
 */
static char *total(const Trial *trial, int axis) {
    Text sum = {0};
    text_add(&sum, "0");
    for (size_t ball = 0; ball < trial->world->ball_count; ball++) {
        char *mass = exact_format(&trial->world->balls[ball].mass, 100);
        for (int k = 0; k < 2; k++) {
            SCOPED(carom_number_clear) carom_number v = trial_coordinate(trial, ball, 2 + k);
            if (axis < 0 || axis == k)
                text_printf(&sum, " + %s*(%s)%s", mass, v.decimal, axis < 0 ? "^2/2" : "");
        }
        free(mass);
    }
    return text_take(&sum);
}

Test(properties, energy_and_momentum_are_conserved) {
    for (uint64_t round = 0; round < 2 * (uint64_t)SCENE_COUNT; round++) {
        Scene scene = (Scene)(round % SCENE_COUNT);
        TRIAL(trial);
        load_random(&trial, scene, round, 5);
        trial.options.digits = 60;
        trial.options.on_collision = NULL;
        trial_run(&trial, NULL, 0);
        char *before[] = {total(&trial, -1), total(&trial, 0), total(&trial, 1)};
        cr_assert(carom_run_set_stop(trial.run, NULL, 2000, NULL));
        cr_assert_leq(carom_run_advance(trial.run), CAROM_QUIET);
        cr_assert_gt(carom_run_collisions(trial.run), 10);
        SCOPED(carom_number_clear) carom_number energy;
        cr_assert(carom_run_energy(trial.run, &energy));
        cr_expect(within(before[0], energy.decimal, "1e-54"));
        cr_expect(energy.exact && within(before[0], energy.exact, "1e-54"));
        /* Walls take momentum, except along themselves. */
        int conserved = scene == SCENE_OPEN ? 3 : (scene == SCENE_UNEQUAL ? 2 : 1);
        for (int i = 0; i < 3; i++) {
            char *after = total(&trial, i - 1);
            cr_expect(i >= conserved || within(before[i], after, "1e-54"), "scene %d", scene);
            free(after);
            free(before[i]);
        }
    }
}

static int forms_seen;

static void read_back(const carom_number *number) {
    if (!number->exact)
        return;
    SCOPED(carom_number_clear) carom_number again = {0};
    cr_assert(carom_evaluate(&again, number->exact, 40, NULL), "%s", number->exact);
    SCOPED(text_clear) Text bound = {0};
    text_printf(&bound, "abs(%s)*2e-39", number->decimal);
    cr_expect(within(again.decimal, number->decimal, bound.chars), "%s", number->exact);
    cr_expect(same_value(again.exact, number->exact), "%s", number->exact);
    forms_seen++;
}

static void read_back_collision(void *context, const carom_collision *collision) {
    (void)context;
    read_back(&collision->time);
    read_back(&collision->impulse);
    for (int k = 0; k < 2; k++) {
        read_back(&collision->point[k]);
        read_back(&collision->normal[k]);
        read_back(&collision->after[0][k]);
        read_back(&collision->after[1][k]);
    }
}

Test(properties, every_printed_closed_form_reads_back_equal) {
    static const char *const speeds[] = {"3/5",       "cos(2*pi/7)", "cbrt(2)",
                                         "sin(pi/5)", "pi/4",        "sin(1)"};
    for (size_t i = 0; i < COUNT_OF(speeds) + 2; i++) {
        SCOPED(text_clear) Text world = {0};
        if (i < COUNT_OF(speeds))
            text_printf(
                &world,
                "balls: [{position: [2, 2], velocity: [1, %s]}, {position: [5, 4], mass: 2}]\n"
                "walls: [{through: [[0, 0], [0, 1]]}, {through: [[0, 0], [1, 0]]},"
                " {through: [[12, 0], [0, 12]]}]",
                speeds[i]);
        else
            text_add(&world, i % 2 ? "worlds/triangle.yaml" : "worlds/break.yaml");
        TRIAL(trial);
        trial_load(&trial, world.chars);
        trial.options.digits = 40;
        trial.options.exact_size = 1000;
        trial.options.on_collision = read_back_collision;
        forms_seen = 0;
        trial_run(&trial, NULL, 40);
        cr_expect_geq(forms_seen, 5, "%s", world.chars);
    }
}
