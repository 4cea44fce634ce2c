/* Parabolas and spheres: known ends, and what must hold for any world. */
#include "box.h"
#include "story.h"

#include "world/world.h"

Test(gravity, a_dropped_stack_throws_its_top_ball) {
    static const Story stories[] = {
        {GROUND "balls: [{position: [0, 2], mass: 100}, {position: [0, 4]}]", "1",
         .balls = {"0, 1, 0, 194/101", "0, 3, 0, 598/101"}},
        /* Masses 6, 2 and 1 stop the lower two dead. */
        {GROUND "balls: [{position: [0, 2], mass: 6}, {position: [0, 4], mass: 2},"
                " {position: [0, 6], mass: 1}]",
         "1", .balls = {"0, 1, 0, 0", "0, 3, 0, 0", "0, 5, 0, 6"}, .status = CAROM_RESTING},
    };
    EXPECT_STORIES(stories);
}

/* At t = 1 + s the gap is (u^2 - 4)*s^2 + s^4, if `low` is 0. */
#define FLY_OVER(u, low)                        \
    GROUND "balls: [{id: a, position: [0, 1]}," \
           " {id: b, position: [-" u ", 2 - " low "], velocity: [" u ", 2]}]"
#define CEILING(low)                                                              \
    FALLING "walls: [{id: top, through: [[0, 2 - " low "], [1, 2 - " low "]]}]\n" \
            "balls: [{id: a, position: [0, 0], velocity: [0, 2]}]"

Test(gravity, a_graze_is_a_repeated_root_and_no_collision) {
    static const Story stories[] = {
        {FLY_OVER("3", "0"), "2", {"0, 1, 0, 0", "3, 2, 3, -2"}, .contacts = ""},
        {FLY_OVER("2", "0"), "2", {"0, 1, 0, 0", "2, 2, 2, -2"}, .contacts = ""},
        {FLY_OVER("sqrt(5)", "0"), "2", .contacts = ""},
        {FLY_OVER("3", "-1e-80"), "2", .contacts = ""},
        {CEILING("0"), "2", {"0, 0, 0, -2"}, .contacts = ""},
        {CEILING("1e-80"), "1 - 1e-40", {"0, 1 - 1e-80, 0, -2e-40"}, .contacts = "a-top "},
    };
    EXPECT_STORIES(stories);
    TRIAL(trial);
    trial_load(&trial, FLY_OVER("3", "1e-80"));
    trial_run(&trial, "2", 1);
    cr_expect_str_eq(text_string(&trial.contacts), "a-b a-floor a-b ");
}

Test(gravity, recycling_and_the_grid_give_the_events_of_all_pairs) {
    for (size_t i = 0; i < BOX_KINDS; i++) {
        TRIAL(fast);
        TRIAL(plain);
        box_load(&fast, box_kind(i), i, 25);
        box_load(&plain, box_kind(i), i, 25);
        plain.options.all_pairs = true;
        fast.options.digits = plain.options.digits = 21;
        trial_run(&fast, NULL, 150);
        trial_run(&plain, NULL, 150);
        cr_expect_eq(fast.status, CAROM_DONE, "%s", carom_run_reason(fast.run));
        expect_same_run(&fast, &plain);
    }
}

static void expect_same_events(const Trial *a, const Trial *b) {
    SCOPED(carom_number_clear) carom_number first = {0};
    SCOPED(carom_number_clear) carom_number second = {0};
    cr_assert(carom_run_time(a->run, &first) && carom_run_time(b->run, &second));
    cr_expect(a->status <= CAROM_QUIET && b->status == a->status, "%s", carom_run_reason(b->run));
    cr_expect_gt(carom_run_collisions(a->run), 10);
    cr_expect_str_eq(text_string(&a->contacts), text_string(&b->contacts));
    cr_expect(within(first.decimal, second.decimal, "1e-15"));
}

/* `first` is 0 for the position and 1 for the velocity. */
static void expect_tilted(const Trial *flat, const Trial *tilted, size_t ball, int first) {
    SCOPED(carom_number_clear) carom_number x = trial_coordinate(flat, ball, 2 * first);
    SCOPED(carom_number_clear) carom_number y = trial_coordinate(flat, ball, 2 * first + 1);
    for (int k = 0; k < 3; k++) {
        SCOPED(carom_number_clear) carom_number z = trial_coordinate(tilted, ball, 3 * first + k);
        SCOPED(text_clear) Text image = {0};
        text_printf(&image, "(%s)*(%ld)/3 + (%s)*(%ld)/3", x.decimal, TILTED_AXES[0][k], y.decimal,
                    TILTED_AXES[1][k]);
        cr_expect(within(image.chars, z.decimal, "1e-17"));
    }
}

Test(gravity, a_flat_world_in_a_tilted_plane_has_the_same_events) {
    for (size_t i = 0; i < BOX_KINDS; i += 2) {
        TRIAL(flat);
        TRIAL(tilted);
        BoxKind kind = box_kind(i);
        box_load(&flat, kind, 20 + i, 6);
        kind.frame = FRAME_TILTED;
        box_load(&tilted, kind, 20 + i, 6);
        trial_run(&flat, NULL, 100);
        trial_run(&tilted, NULL, 100);
        expect_same_events(&flat, &tilted);
        for (size_t k = 0; k < 2 * flat.world->ball_count; k++)
            expect_tilted(&flat, &tilted, k / 2, (int)(k % 2));
    }
}

static void note_time(void *context, const carom_collision *collision) {
    text_printf(&((Trial *)context)->contacts, "%zu-%zu at %.12s ", collision->between[0],
                collision->between[1], collision->time.decimal);
}

Test(gravity, without_walls_it_changes_no_time) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        Trial trials[2] = {0};
        for (long i = 0; i < 2; i++) {
            BoxKind kind = {.gravity = {7 * i, -98 * i, 3 * i},
                            .keys = seed / 2 ? "restitution: 0.8" : NULL,
                            .frame = seed % 2 ? FRAME_SPACE : FRAME_FLAT,
                            .open = true};
            box_load(&trials[i], kind, seed, 16);
            trials[i].options.on_collision = note_time;
            trial_run(&trials[i], NULL, 1000);
        }
        cr_expect_eq(trials[0].status, CAROM_QUIET);
        expect_same_events(&trials[0], &trials[1]);
        trial_clear(&trials[0]);
        trial_clear(&trials[1]);
    }
}

/* The sum of m*(v^2/2 - g.x), from the state's doubles. */
static double energy_of(const Trial *trial) {
    const carom_world *world = trial->world;
    double sum = 0;
    for (size_t ball = 0; ball < world->ball_count; ball++) {
        for (int k = 0; k < world->dimension; k++) {
            SCOPED(carom_number_clear) carom_number x = trial_coordinate(trial, ball, k);
            SCOPED(carom_number_clear)
            carom_number v = trial_coordinate(trial, ball, world->dimension + k);
            sum += fmpq_get_d(&world->balls[ball].mass.rational) *
                   (v.value * v.value / 2 - fmpq_get_d(&world->gravity[k].rational) * x.value);
        }
    }
    return sum;
}

Test(gravity, energy_is_conserved_by_elastic_bounces_and_never_rises) {
    for (size_t i = 0; i < BOX_KINDS; i++) {
        TRIAL(trial);
        box_load(&trial, box_kind(i), 40 + i, 5);
        trial_run(&trial, NULL, 0);
        double start = energy_of(&trial);
        double energy = start;
        while (carom_run_collisions(trial.run) < 60) {
            cr_assert(
                carom_run_set_stop(trial.run, NULL, carom_run_collisions(trial.run) + 1, NULL));
            cr_assert_eq(carom_run_advance(trial.run), CAROM_DONE);
            double before = energy;
            energy = energy_of(&trial);
            SCOPED(carom_number_clear) carom_number reported = {0};
            cr_assert(carom_run_energy(trial.run, &reported));
            cr_assert_float_eq(reported.value, energy, 1e-12);
            cr_assert_leq(energy, before + 1e-12);
        }
        cr_expect_eq(energy > start - 1e-12, !box_kind(i).keys, "kind %zu", i);
    }
}

Test(gravity, a_reversed_run_returns_exactly_to_its_start) {
    static const char *const times[] = {"30"};
    for (size_t i = 0; i < BOX_KINDS; i++) {
        if (box_kind(i).keys || box_kind(i).grounded)
            continue;
        TRIAL(start);
        TRIAL(trial);
        box_load(&start, box_kind(i), i, 6);
        box_load(&trial, box_kind(i), i, 6);
        trial.options.reverse_at = times;
        trial.options.reverse_count = 1;
        trial_run(&start, "0", -1);
        trial_run(&trial, "60", -1);
        cr_assert_eq(trial.status, CAROM_DONE, "kind %zu: %s", i, carom_run_reason(trial.run));
        cr_expect_gt(carom_run_collisions(trial.run), 30);
        size_t axes = (size_t)start.world->dimension;
        for (size_t n = 0; n < 2 * axes * start.world->ball_count; n++) {
            int k = (int)(n % (2 * axes));
            SCOPED(carom_number_clear) carom_number a = trial_coordinate(&start, n / axes / 2, k);
            SCOPED(carom_number_clear) carom_number b = trial_coordinate(&trial, n / axes / 2, k);
            SCOPED(text_clear) Text back = {0};
            text_printf(&back, "%s(%s)", k < (int)axes ? "" : "-", a.exact);
            cr_expect(b.exact && same_value(back.chars, b.exact), "kind %zu: %s", i, b.decimal);
        }
    }
}

/* Turning a cube about its diagonal takes each ball to the next, so every meeting is of all three.
 */
Test(gravity, symmetry_proves_ties_among_spheres) {
    TRIAL(trial);
    trial_load(&trial, "law: symmetric\ngravity: [-1/9, -1/9, -1/9]\nballs:\n"
                       "- {position: [2, 3, 5], velocity: [1, 2/7, -3/5]}\n"
                       "- {position: [3, 5, 2], velocity: [2/7, -3/5, 1]}\n"
                       "- {position: [5, 2, 3], velocity: [-3/5, 1, 2/7]}\n"
                       "walls:\n"
                       "- through: [[0, 0, 0], [0, 1, 0], [0, 0, 1]]\n"
                       "- through: [[0, 0, 0], [1, 0, 0], [0, 0, 1]]\n"
                       "- through: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]\n"
                       "- through: [[7, 0, 0], [7, 1, 0], [7, 0, 1]]\n"
                       "- through: [[0, 7, 0], [1, 7, 0], [0, 7, 1]]\n"
                       "- through: [[0, 0, 7], [1, 0, 7], [0, 1, 7]]\n");
    trial_run(&trial, "60", -1);
    cr_assert_eq(trial.status, CAROM_DONE, "%s", carom_run_reason(trial.run));
    cr_expect_gt(carom_run_get_stats(trial.run)->by_symmetry, 0);
    for (int k = 0; k < 6; k++) {
        SCOPED(carom_number_clear) carom_number a = trial_coordinate(&trial, 1, k);
        SCOPED(carom_number_clear)
        carom_number b = trial_coordinate(&trial, 0, k / 3 * 3 + (k + 1) % 3);
        cr_expect(within(a.decimal, b.decimal, "1e-18"));
    }
}
