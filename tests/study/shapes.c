/* Studies of worlds with shapes, pockets, paddles, periodic boxes and spin, against every order of
 * collisions taken through the engine with no merging, and told apart by their digits. */
#include "scene.h"

#include "study/portrait.h"

#include <math.h>

enum { MOST_ENDS = 256, MOST_RUNS = 3000, SEEDS = 60, NUMBERS = 7, MOST_BALLS = 6 };

/* For each ball: its position, velocity and spin, its pocket, and when it entered that. */
typedef struct End {
    double numbers[MOST_BALLS][NUMBERS];
    double chance;
} End;

typedef struct Tree {
    const carom_world *world;
    carom_run_options options;
    End ends[MOST_ENDS];
    size_t count, runs;
    double stopped; /* the chance of not reaching the stop */
} Tree;

static End end_of(const carom_world *world, carom_run *run) {
    End end = {0};
    for (size_t ball = 0; ball < carom_world_ball_count(world); ball++) {
        carom_number numbers[NUMBERS] = {0};
        for (int k = 0; k < 2; k++) {
            carom_run_position(run, ball, k, &numbers[k]);
            carom_run_velocity(run, ball, k, &numbers[2 + k]);
        }
        carom_run_spin(run, ball, 0, &numbers[4]);
        if ((numbers[5].value = (double)carom_run_pocket(run, ball)) != 0)
            carom_run_pocketed_at(run, ball, &numbers[6]);
        for (int i = 0; i < NUMBERS; i++) {
            end.numbers[ball][i] = numbers[i].value;
            carom_number_clear(&numbers[i]);
        }
    }
    return end;
}

static bool are_alike(const End *a, const End *b) {
    for (int i = 0; i < MOST_BALLS * NUMBERS; i++)
        if (fabs(a->numbers[i / NUMBERS][i % NUMBERS] - b->numbers[i / NUMBERS][i % NUMBERS]) >
            1e-12)
            return false;
    return true;
}

static size_t place_of(const Tree *tree, const End *end) {
    size_t place = 0;
    while (place < tree->count && !are_alike(&tree->ends[place], end))
        place++;
    return place;
}

/* `made` has the collisions of the impacts with a choice, which end at `kept`, and of the open one.
 */
typedef struct Probe {
    Contacts made, choices;
    size_t kept;
    bool chosen;
} Probe;

static bool stop_at_choice(void *context, Impact *impact, const Member *next, size_t closing,
                           bool prescribed) {
    Probe *probe = context;
    if (impact->bounces == 0)
        probe->made.count = probe->kept;
    probe->chosen = (probe->chosen && impact->bounces > 0) || closing > 1;
    if (closing == 1 || prescribed) {
        LIST_PUSH(probe->made, next->contact);
        probe->kept = probe->chosen ? probe->made.count : probe->kept;
        return true;
    }
    for (size_t i = 0; i < impact->members.count; i++)
        if (impact->members.items[i].motion == MOTION_CLOSING)
            LIST_PUSH(probe->choices, impact->members.items[i].contact);
    return state_halt(impact->state, CAROM_LIMIT, "a choice");
}

static void try_all(Tree *tree, const Contacts *path, double chance) {
    if (++tree->runs > MOST_RUNS)
        return;
    carom_run *run = carom_run_new(tree->world, &tree->options, NULL);
    Law *law = &run_engine(run)->law;
    Probe probe = {0};
    law->steer = stop_at_choice;
    law->context = &probe;
    law->order.literal = true;
    for (size_t i = 0; i < path->count; i++)
        LIST_PUSH(law->order.entries, path->items[i]);
    carom_status status = carom_run_advance(run);
    cr_assert_neq(status, CAROM_REFUSED);
    if (status == CAROM_DONE) {
        End end = end_of(tree->world, run);
        size_t place = place_of(tree, &end);
        cr_assert_lt(place, MOST_ENDS);
        if (place == tree->count)
            tree->ends[tree->count++] = end;
        tree->ends[place].chance += chance;
    } else if (probe.choices.count == 0) {
        tree->stopped += chance;
    }
    carom_run_free(run);
    for (size_t i = 0; i < probe.choices.count; i++) {
        LIST_PUSH(probe.made, probe.choices.items[i]);
        try_all(tree, &probe.made, chance / (double)probe.choices.count);
        probe.made.count--;
    }
    free(probe.choices.items);
    free(probe.made.items);
}

static void expect_outcomes(const Study *study, const Tree *tree, const char *world) {
    cr_assert_eq(study->summary->count, tree->count, "%zu, not %zu (%s):\n%s",
                 study->summary->count, tree->count, study->summary->reason, world);
    cr_expect_float_eq(study->summary->jammed.value + study->summary->unexplored.value,
                       tree->stopped, 1e-12, "%s", world);
    carom_outcome outcome;
    for (size_t rank = 0; carom_exploration_outcome(study->found, rank, &outcome); rank++) {
        carom_run_options options = tree->options;
        options.order = outcome.order;
        carom_run *run = carom_run_new(study->world, &options, NULL);
        cr_assert_eq(carom_run_advance(run), CAROM_DONE, "%s\n%s", outcome.order, world);
        End end = end_of(study->world, run);
        End own = end_of(study->world, outcome.run);
        size_t place = place_of(tree, &end);
        cr_assert(place < tree->count && are_alike(&end, &own), "%s\n%s", outcome.order, world);
        cr_expect_float_eq(outcome.probability.value, tree->ends[place].chance, 1e-12, "%s", world);
        carom_run_free(run);
        carom_outcome_clear(&outcome);
    }
}

static carom_sampling *sample_of(const Study *study, const carom_sample_options *options) {
    carom_error error;
    carom_sampling *sampling = carom_sampling_new(study->document, options, &error);
    cr_assert(sampling && carom_sampling_draw(sampling, &error), "%s", error.message);
    carom_sampling_finish(sampling);
    return sampling;
}

static void expect_shortcut_agrees(const Study *study, const char *until, const char *world) {
    carom_sample_options options = carom_sample_default_options();
    options.until = until;
    options.runs = 12;
    carom_sampling *quick = sample_of(study, &options);
    options.no_shortcut = true;
    carom_sampling *slow = sample_of(study, &options);
    carom_tally a, b;
    for (size_t i = 0; carom_sampling_tally(slow, i, &b); i++) {
        cr_assert(carom_sampling_tally(quick, i, &a), "%s", world);
        cr_expect(a.run == b.run && a.count == b.count && a.status == b.status, "%s", world);
        for (size_t k = 0; k < carom_sampling_tally_width(slow); k++)
            cr_expect_float_eq(a.ends[k], b.ends[k], 1e-12, "%s", world);
    }
    cr_expect_leq(carom_sampling_finish(quick)->distinct, study->summary->count, "%s", world);
    carom_sampling_free(quick);
    carom_sampling_free(slow);
}

/* Returns how many outcomes it has, or 0 if its orders are too many to try. */
static size_t check_world(const char *world, const char *until) {
    STUDY(study);
    study_load(&study, world);
    Tree *tree = memory_new(1, sizeof *tree);
    tree->world = study.world;
    tree->options = carom_run_default_options(study.world);
    tree->options.until = until;
    tree->options.law = CAROM_LAW_RANDOM;
    try_all(tree, &(Contacts){0}, 1);
    size_t count = tree->runs > MOST_RUNS ? 0 : tree->count;
    if (tree->runs <= MOST_RUNS) {
        study_explore(&study, until);
        expect_outcomes(&study, tree, world);
        expect_shortcut_agrees(&study, until, world);
    }
    free(tree);
    return count;
}

/* Three balls touch in a row or a triangle, with x and y from -1 to 5, in one of these settings. */
static char *random_setting(uint64_t seed) {
    static const char *const settings[] = {
        "walls: [{polygon: [[-4, -5], [9, -4], [8, 6], [-3, 5]]}]\n"
        "pockets: [{center: [7, 0], radius: 1}, {center: [-2, 1], radius: 3/2}]\n",
        "walls: [{circle: {center: [2, 0], radius: 6}}, {segment: [[7, -1], [7, 1]]}]\n",
        "walls: [{arc: {center: [3, 0], radius: 4, from: -1/2*pi, to: 1/2*pi}},"
        " {circle: {center: [-3, 0], radius: 2}}]\n",
        "periodic: [9, 7]\npockets: [{center: [7, 0], radius: 1/2}]\n",
        "walls: [{through: [[-1, 0], [-1, 1]], velocity: [1/2, 0]},"
        " {segment: [[9, -9], [9, 9]], velocity: [-1, 0]}]\n",
        "- {position: [-2, 0], velocity: [3, 0], mass: inf}\n",
        "tangential_restitution: 1\n",
        "periodic: [7, 5]\n",
        "gravity: [0, -1]\nwalls: [{segment: [[-3, -1], [5, -1]]}]\npockets: [{center: [6, -2], "
        "radius: 1}]\n",
        "walls: [{polygon: [[-1, -1], [-1, 7], [9, -1]]}]\npockets: [{center: [-1/2, 0], radius: "
        "1/2}]\n",
        "tangential_restitution: 0\nfriction: 1/4\nperiodic: [8, null]\nwalls: [{through: [[0, "
        "-3], [1, -3]]}]\n",
        "periodic: [10, null]\nwalls: [{circle: {center: [7, 1], radius: 1/2}, velocity: [-1, "
        "0]}]\n",
    };
    Dice dice = {seed, 0};
    Text text = {0};
    const char *const places[] = {"0, 0", "2, 0", roll(&dice, 0, 1) ? "4, 0" : "16/5, 8/5"};
    text_add(&text, "balls:\n");
    for (long i = 0; i < 3; i++) {
        long along = roll(&dice, 0, 1) + 1 - 2 * i;
        long across = roll(&dice, -1, 1);
        long mass = roll(&dice, 1, 3);
        text_printf(&text, "- {position: [%s], velocity: [%ld, %ld], mass: %ld, spin: %ld}\n",
                    places[i], along, across, mass, seed % 5 == 0 ? i : 0);
    }
    text_add(&text, settings[seed % COUNT_OF(settings)]);
    return text_take(&text);
}

Test(study_shapes, random_settings_have_the_outcomes_of_every_order) {
    static const char *const stops[] = {"1/4", "1", "2"};
    size_t forked = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        char *world = random_setting(seed);
        forked += check_world(world, stops[seed / 12 % COUNT_OF(stops)]) > 1;
        free(world);
    }
    cr_expect_geq(forked, SEEDS / 2, "only %zu of the worlds have several outcomes", forked);
}

/* The sides meet at an angle whose cosine is -3/5, so either may turn the ball first. */
#define INNER_CORNER                                               \
    "balls: [{id: a, position: [3/2, 3], velocity: [-1/2, -1]}]\n" \
    "walls: [{id: box, polygon: [[0, 0], [20, 0], [-12, 16]]}]\n"

Test(study_shapes, an_order_says_which_side_of_a_corner) {
    STUDY(study);
    study_load(&study, INNER_CORNER);
    study_explore(&study, "3");
    cr_assert_eq(check_world(INNER_CORNER, "3"), 2);
    SCOPED(carom_outcome_clear) carom_outcome outcome;
    carom_exploration_outcome(study.found, 1, &outcome);
    cr_expect(strncmp(outcome.order, "a:box:2", 7) == 0, "%s", outcome.order);
}

Test(study_shapes, a_pair_may_touch_through_two_images) {
    const char *world = "periodic: [12/5, null]\nballs: [{position: [0, 0], velocity: [0, 1]},"
                        " {position: [6/5, 13/5], mass: 2}]\n";
    cr_expect_eq(check_world(world, "2"), 2);
}

/* The first ball slides along the floor until one with no closed form strikes it. */
Test(study_shapes, flights_are_proved_equal_by_descent_after_a_slide) {
    cr_expect_eq(check_world("balls: [{position: [0, 0], velocity: [1, 0], mass: 3},"
                             " {position: [2, 0], velocity: [-1, 0], mass: 3},"
                             " {position: [16/5, 8/5], velocity: [-3, -1]}]\n"
                             "walls: [{polygon: [[-1, -1], [-1, 7], [9, -1]]}]\n",
                             "4"),
                 3);
}

Test(study_shapes, a_ring_round_the_box_jams) {
    STUDY(study);
    study_load(&study, "periodic: [6, null]\nballs: [{position: [0, 0], velocity: [1, 0]},"
                       " {position: [2, 0]}, {position: [4, 0], velocity: [2, 0]}]\n");
    study_explore(&study, "1");
    cr_expect_str_eq(study.summary->jammed.exact, "1");
}

Test(study_shapes, flights_whole_periods_apart_have_one_name) {
    STUDY(study);
    study_load(&study, "periodic: [sqrt(20), 5]\nballs: [{position: [1, 1], velocity: [1, 2]}]\n");
    Budget unlimited = {SIZE_MAX, 0};
    SCOPED(namer_clear) Namer namer;
    namer_init(&namer, study.world, &unlimited);
    SCOPED(flight_clear) Flight first = {0};
    SCOPED(flight_clear) Flight second = {0};
    flight_start(&first, study.world, 0);
    for (slong shift = -10; shift <= 10; shift++) {
        flight_copy(&second, &first);
        exact_sub(&second.x[0], &second.x[0], &study.world->period[0], &study.world->scope.field);
        exact_set_si(&second.x[1], 1 + shift);
        SCOPED(portrait_clear) Portrait a;
        SCOPED(portrait_clear) Portrait b;
        portrait_of_flights(&a, &first, &namer);
        portrait_of_flights(&b, &second, &namer);
        cr_expect_eq(a.names[0] == b.names[0], shift % 5 == 0);
        b.names[0] = 2; /* as if it had no closed form */
        cr_expect_eq(portraits_agree(&a, &b, &namer), shift % 5 == 0 ? VERDICT_YES : VERDICT_NO);
        Approx prints[2];
        for (int i = 0; i < 2; i++) {
            Approx coordinates[4];
            for (int k = 0; k < 4; k++)
                coordinates[k] = approx_from_exact(&(i ? &a : &b)->forms[k]);
            prints[i] = fingerprint_of(coordinates, study.world);
        }
        cr_expect_eq(approx_sign(approx_sub(prints[0], prints[1])) == SIGN_UNKNOWN, shift % 5 == 0);
    }
}

Test(study_shapes, a_mirror_maps_the_pieces_of_walls) {
    STUDY(study);
    study_load(&study, INNER_CORNER "pockets: [{center: [3, 6], radius: 1}]\n");
    study_explore(&study, "3");
    size_t image = 0;
    cr_expect(carom_exploration_mirror(study.found, 0, &image));
    cr_expect_eq(image, 1);
}

/* The particle enters the pocket just if it starts less than 1 off the axis. */
Test(study_shapes, a_sample_counts_pockets_and_leaves_out_paddles) {
    STUDY(study);
    study_load(&study, "balls: [{position: [0, 20], velocity: [50, 0], mass: inf},"
                       " {position: [0, 0], velocity: [1, 0], radius: 0}]\n"
                       "pockets: [{center: [-9, 0], radius: 1}, {center: [9, 0], radius: 1}]\n");
    carom_sample_options options = carom_sample_default_options();
    options.until = "20";
    options.jitter = "4";
    options.runs = 400;
    carom_sampling *sampling = sample_of(&study, &options);
    carom_estimate any = carom_sampling_pocketed(sampling, 1, 0);
    cr_expect_float_eq(any.frequency, 0.25, 0.07);
    cr_expect_eq(carom_sampling_pocketed(sampling, 1, 3).count, any.count);
    cr_expect_eq(carom_sampling_pocketed(sampling, 1, 2).count, 0);
    cr_expect_eq(carom_sampling_finish(sampling)->distinct, 2);
    carom_spread spread;
    cr_expect_not(carom_sampling_spread(sampling, 0, &spread));
    cr_expect(carom_sampling_spread(sampling, 1, &spread));
    cr_expect_float_eq(spread.speed_step * CAROM_SPEED_BINS, 1, 1e-12);
    carom_sampling_free(sampling);
}

/* The particle is in a room of area A, so a share 1 - A/16 of the draws is thrown away. */
Test(study_shapes, a_jitter_takes_no_ball_through_a_finite_wall) {
    static const struct {
        const char *walls;
        double area;
    } rooms[] = {
        {"{polygon: [[-1, -1], [1, -1], [1, 1], [-1, 1]]}", 4},
        {"{circle: {center: [0, 0], radius: 3/2}}", 9 * M_PI / 4},
        {"{arc: {center: [0, -1/2], radius: 3/2, from: 0, to: pi}},"
         " {segment: [[-3/2, -1/2], [3/2, -1/2]]}",
         9 * M_PI / 8},
    };
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "balls: [{position: [0, 0], radius: 0}]\nwalls: [%s]\n",
                    rooms[i].walls);
        STUDY(study);
        study_load(&study, text_string(&world));
        carom_sample_options options = carom_sample_default_options();
        options.jitter = "2";
        options.runs = 300;
        carom_sampling *sampling = sample_of(&study, &options);
        double draws = 300 + (double)carom_sampling_finish(sampling)->redrawn;
        cr_expect_float_eq(300 / draws, rooms[i].area / 16, 0.05, "%s", rooms[i].walls);
        carom_sampling_free(sampling);
    }
}
