/* Exploration, against a search with no merging, against the engine, and against theory. */
#include "scene.h"

#include <math.h>
#include <string.h>

enum { SEEDS = 9 };

/* Masses 1/5, 1 and 5, of which the outer two reach the middle one together at t = 1. */
#define ROW(y, x)                                                                            \
    "- {position: [-" x ", " y "], velocity: [1, 0], mass: 1/5}\n- {position: [0, " y "]}\n" \
    "- {position: [" x ", " y "], velocity: [-1, 0], mass: 5}\n"

static void expect_probabilities(const Study *study, size_t count, const char *each) {
    cr_assert_eq(study->summary->status, CAROM_DONE, "%s", study->summary->reason);
    cr_assert_eq(study->summary->count, count, "%zu", study->summary->count);
    for (size_t rank = 0; rank < count; rank++) {
        SCOPED(carom_outcome_clear) carom_outcome outcome;
        carom_exploration_outcome(study->found, rank, &outcome);
        cr_expect_str_eq(outcome.probability.exact, each);
    }
}

/* Adds the sum of m*v^power along one axis to a formula. */
static void add_moment(Text *sum, carom_run *run, const long *masses, int axis, int power) {
    for (size_t ball = 0; ball < CLUSTER_BALLS; ball++) {
        SCOPED(carom_number_clear) carom_number v;
        carom_run_velocity(run, ball, axis, &v);
        cr_assert_not_null(v.exact);
        text_printf(sum, " + %ld*(%s)^%d", masses[ball], v.exact, power);
    }
}

static void expect_conserved(const Study *study, carom_run *end, const long *masses) {
    carom_run_options options = carom_run_default_options(study->world);
    carom_run *start = carom_run_new(study->world, &options, NULL);
    for (int law = 0; law < 3; law++) {
        Text sums[2] = {{0}};
        for (int i = 0; i < 2; i++) {
            text_add(&sums[i], "0");
            for (int axis = 0; axis < 2; axis++)
                if (law == 2 || law == axis)
                    add_moment(&sums[i], i ? end : start, masses, axis, law == 2 ? 2 : 1);
        }
        cr_expect(same_value(text_string(&sums[0]), text_string(&sums[1])));
        text_clear(&sums[0]);
        text_clear(&sums[1]);
    }
    carom_run_free(start);
}

static void expect_replay(const Study *study, const carom_outcome *outcome, const char *until) {
    carom_run_options options = carom_run_default_options(study->world);
    options.until = until;
    options.order = outcome->order;
    carom_run *run = carom_run_new(study->world, &options, NULL);
    cr_assert_eq(carom_run_advance(run), CAROM_DONE);
    cr_expect_eq(carom_run_order_left(run), 0);
    char *states[] = {state_text(study->world, run), state_text(study->world, outcome->run)};
    cr_expect_str_eq(states[0], states[1]);
    free(states[0]);
    free(states[1]);
    carom_run_free(run);
}

Test(explore, outcomes_sum_to_one_conserve_and_replay) {
    size_t most = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        long masses[CLUSTER_BALLS];
        char *world = random_cluster(seed, masses);
        STUDY(study);
        study_load(&study, world);
        study_explore(&study, "1/100");
        cr_expect_eq(study.summary->status, CAROM_DONE);
        cr_expect_str_eq(study.summary->unexplored.exact, "0");
        expect_whole(&study);
        carom_outcome outcome;
        for (size_t rank = 0; carom_exploration_outcome(study.found, rank, &outcome); rank++) {
            expect_conserved(&study, outcome.run, masses);
            expect_replay(&study, &outcome, "1/100");
            carom_outcome_clear(&outcome);
        }
        most = study.summary->count > most ? study.summary->count : most;
        free(world);
    }
    cr_expect_geq(most, 5, "the worlds have too few outcomes to show anything");
}

/* The rack of 6 in doubles, by every order one at a time. Its x and y/sqrt(3) are short binary
 * fractions, so nothing is rounded but the chances. */
enum { RACK = 7, MOST_ENDS = 64 };

typedef struct Rack {
    double v[RACK][2];
} Rack;

typedef struct Ends {
    size_t count;
    Rack racks[MOST_ENDS];
    double chances[MOST_ENDS];
} Ends;

static void note_end(Ends *ends, const Rack *rack, double chance) {
    size_t end = 0;
    for (int same = 0; end < ends->count; end++, same = 0) {
        for (int i = 0; i < 2 * RACK; i++)
            same += ends->racks[end].v[i / 2][i % 2] == rack->v[i / 2][i % 2];
        if (same == 2 * RACK)
            break;
    }
    cr_assert_lt(end, MOST_ENDS);
    ends->count += end == ends->count;
    ends->racks[end] = *rack;
    ends->chances[end] += chance;
}

/* A velocity (x, y) stands for (x, y*sqrt(3)). */
static void try_all_orders(Ends *ends, const Rack *rack, double chance) {
    static const struct {
        int i, j;
        double n[2];
    } contacts[] = {{0, 1, {1, 0}},  {1, 2, {1, 1}},  {1, 3, {1, -1}}, {2, 3, {0, -1}},
                    {2, 4, {1, 1}},  {2, 5, {1, -1}}, {3, 5, {1, 1}},  {3, 6, {1, -1}},
                    {4, 5, {0, -1}}, {5, 6, {0, -1}}};
    Rack next[COUNT_OF(contacts)];
    size_t closing = 0;
    for (size_t c = 0; c < COUNT_OF(contacts); c++) {
        /* The direction is (n0, n1/sqrt(3)), and so (n0, n1/3) in the velocities' terms. */
        const double *n = contacts[c].n;
        const double *a = rack->v[contacts[c].i];
        const double *b = rack->v[contacts[c].j];
        double rate = n[0] * (b[0] - a[0]) + n[1] * (b[1] - a[1]);
        if (rate >= 0)
            continue;
        next[closing] = *rack;
        for (int k = 0; k < 2; k++) {
            double kick = rate * n[k] * (k ? 1 : 3) / (3 * n[0] * n[0] + n[1] * n[1]);
            next[closing].v[contacts[c].i][k] += kick;
            next[closing].v[contacts[c].j][k] -= kick;
        }
        closing++;
    }
    for (size_t i = 0; i < closing; i++)
        try_all_orders(ends, &next[i], chance / (double)closing);
    if (closing == 0)
        note_end(ends, rack, chance);
}

static double chance_of(const Ends *ends, carom_run *run) {
    Rack rack;
    for (size_t i = 0; i < 2 * (size_t)RACK; i++) {
        SCOPED(carom_number_clear) carom_number v;
        carom_run_velocity(run, i / 2, (int)(i % 2), &v);
        rack.v[i / 2][i % 2] = v.value / (i % 2 ? sqrt(3) : 1);
    }
    for (size_t end = 0; end < ends->count; end++) {
        double distance = 0;
        for (int i = 0; i < 2 * RACK; i++)
            distance += fabs(ends->racks[end].v[i / 2][i % 2] - rack.v[i / 2][i % 2]);
        if (distance < 1e-12)
            return ends->chances[end];
    }
    return -1;
}

Test(explore, the_rack_of_6_agrees_with_trying_every_order) {
    Ends ends = {0};
    try_all_orders(&ends, &(Rack){{{1, 0}}}, 1);
    STUDY(study);
    study_load(&study, "worlds/break-6.yaml");
    study_explore(&study, NULL);
    cr_assert_eq(study.summary->count, ends.count);
    double previous = 1;
    for (size_t rank = 0; rank < ends.count; rank++) {
        SCOPED(carom_outcome_clear) carom_outcome outcome;
        carom_exploration_outcome(study.found, rank, &outcome);
        cr_expect_float_eq(outcome.probability.value, chance_of(&ends, outcome.run), 1e-12);
        cr_expect_leq(outcome.probability.value, previous);
        previous = outcome.probability.value;
        size_t image = 0;
        size_t back = 0;
        cr_assert(carom_exploration_mirror(study.found, rank, &image));
        cr_expect(carom_exploration_mirror(study.found, image, &back) && back == rank);
    }
    for (size_t ball = 0; ball < RACK; ball++)
        cr_expect_eq(carom_exploration_is_constant(study.found, ball), ball == 0);
}

static void expect_same_stepwise(const char *world, const char *until, int64_t events) {
    STUDY(whole);
    STUDY(stepwise);
    study_load(&whole, world);
    study_load(&stepwise, world);
    whole.options.events = stepwise.options.events = events;
    stepwise.options.stepwise_up_to = SIZE_MAX;
    study_explore(&whole, until);
    study_explore(&stepwise, until);
    cr_assert_eq(whole.summary->status, stepwise.summary->status, "%s", world);
    cr_assert_eq(whole.summary->count, stepwise.summary->count, "%s", world);
    cr_expect_str_eq(whole.summary->jammed.exact, stepwise.summary->jammed.exact);
    for (size_t rank = 0; rank < whole.summary->count; rank++) {
        SCOPED(carom_outcome_clear) carom_outcome ours;
        SCOPED(carom_outcome_clear) carom_outcome theirs;
        carom_exploration_outcome(whole.found, rank, &ours);
        cr_assert(
            carom_exploration_outcome(stepwise.found, rank_of_state(&stepwise, ours.run), &theirs));
        cr_expect_str_eq(ours.probability.exact, theirs.probability.exact);
    }
}

Test(explore, a_cascade_agrees_with_the_engine_taken_one_choice_at_a_time) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        long masses[CLUSTER_BALLS];
        char *world = random_cluster(seed, masses);
        expect_same_stepwise(world, seed % 2 ? "3" : "1/100", -1);
        free(world);
    }
    expect_same_stepwise("worlds/break-6.yaml", NULL, 9);
    expect_same_stepwise(
        "walls: [{through: [[4, 0], [4, 1]]}]\nballs:\n"
        "- {position: [-1, 0], velocity: [2, 0], mass: 2}\n"
        "- {position: [1, 0], velocity: [1, 0]}\n- {position: [3, 0], velocity: [1/2, 0]}\n",
        "1", -1);
}

Test(explore, later_impacts_multiply) {
    STUDY(study);
    study_load(&study,
               "balls:\n" ROW("0", "3") ROW("10", "5") ROW("20", "5") "- {position: [0, 30]}\n");
    study_explore(&study, "1/2");
    expect_probabilities(&study, 1, "1");
    study_explore(&study, "2");
    expect_probabilities(&study, 2, "1/2");
    cr_expect(carom_exploration_is_constant(study.found, 3) &&
              !carom_exploration_is_constant(study.found, 0));
    study_explore(&study, "3");
    expect_probabilities(&study, 8, "1/8");
    cr_expect(carom_exploration_is_constant(study.found, 9) &&
              !carom_exploration_is_constant(study.found, 3));
}

/* Back at the corner, each of the two outcomes retraces its own order with a chance of 1/2. */
Test(explore, outcomes_that_part_can_merge_later) {
    STUDY(study);
    study_load(&study, "worlds/rejoin.yaml");
    study_explore(&study, "2");
    expect_probabilities(&study, 2, "1/2");
    study_explore(&study, NULL);
    size_t ways = 0;
    for (size_t junction = 0; junction < study.summary->junctions; junction++)
        for (size_t way = 0; way < carom_exploration_junction(study.found, junction).way_count;
             way++)
            ways += carom_exploration_way(study.found, junction, way).end == CAROM_WAY_OUTCOME;
    cr_expect_eq(ways, 4);
    cr_expect_eq(study.summary->count, 3);
    SCOPED(carom_outcome_clear) carom_outcome outcome;
    carom_exploration_outcome(study.found, 0, &outcome);
    cr_expect_str_eq(outcome.probability.exact, "1/2");
    SCOPED(carom_number_clear) carom_number speed;
    carom_run_velocity(outcome.run, 0, 0, &speed);
    cr_expect_str_eq(speed.exact, "1");
}

Test(explore, outcomes_with_no_closed_form_are_told_apart_and_mirrored) {
    STUDY(study);
    study_load(&study, "worlds/break-3.yaml");
    study_explore(&study, "2000");
    expect_probabilities(&study, 2, "1/2");
    size_t image = 0;
    cr_expect(carom_exploration_mirror(study.found, 0, &image) && image == 1);
    SCOPED(carom_outcome_clear) carom_outcome outcome;
    SCOPED(carom_number_clear) carom_number x;
    carom_exploration_outcome(study.found, 0, &outcome);
    carom_run_position(outcome.run, 0, 0, &x);
    cr_expect_null(x.exact);
}

/* A ball is squeezed against a wall until the fractions of its heavy partner are too long to keep,
 * and that one then drives the cue ball into a rack of 3. */
static const char *const LATE_BREAK =
    "walls: [{through: [[-40, 0], [-40, 1]]}]\nballs:\n"
    "- {position: [-35, 0]}\n- {position: [-30, 0], velocity: [-1, 0], mass: 5003}\n"
    "- {position: [-20, 0]}\n- {position: [0, 0]}\n"
    "- {position: [sqrt(3), 1]}\n- {position: [sqrt(3), -1]}\n";

Test(explore, an_impact_with_no_closed_form_is_taken_one_choice_at_a_time) {
    STUDY(study);
    study_load(&study, LATE_BREAK);
    study_explore(&study, "36");
    expect_probabilities(&study, 2, "1/2");
    cr_expect(carom_exploration_is_constant(study.found, 1));
    SCOPED(carom_outcome_clear) carom_outcome outcome;
    SCOPED(carom_number_clear) carom_number speed;
    carom_exploration_outcome(study.found, 0, &outcome);
    carom_run_velocity(outcome.run, 4, 0, &speed);
    cr_expect(speed.value > 0 && !speed.exact);
}

/* The masses are equal, so both orders end alike, but no proof here can show that. */
Test(explore, equality_that_cannot_be_proved_is_undecided) {
    STUDY(study);
    study_load(&study, "balls:\n- {position: [-2, 0], velocity: [1, 0], mass: log(6)}\n"
                       "- {position: [0, 0], mass: log(2) + log(3)}\n"
                       "- {position: [2, 0], velocity: [-3, 0], mass: log(6)}\n");
    study_explore(&study, "1");
    cr_expect_eq(study.summary->status, CAROM_UNDECIDED);
    cr_expect(study.summary->count == 2 && study.summary->doubtful == 1);
    expect_whole(&study);
}

/* The difference is far below what a fingerprint shows. */
Test(explore, outcomes_that_differ_by_1e_minus_200_are_not_merged) {
    STUDY(study);
    study_load(&study, "balls:\n- {position: [-3, 0], velocity: [1, 0], mass: 1 + 1e-200}\n"
                       "- {position: [0, 0]}\n- {position: [3, 0], velocity: [-1, 0]}\n");
    study_explore(&study, "2");
    expect_probabilities(&study, 2, "1/2");
}

Test(explore, a_jam_has_a_probability_and_is_no_outcome) {
    STUDY(study);
    study_load(&study, "walls: [{through: [[0, 0], [0, 1]]}, {through: [[4, 0], [4, 1]]}]\nballs:\n"
                       "- {position: [1, 0], velocity: [-1, 0]}\n- {position: [3, 0], velocity: "
                       "[1, 0], mass: 2}\n");
    study_explore(&study, "1");
    cr_expect_eq(study.summary->status, CAROM_JAMMED);
    cr_expect_eq(study.summary->count, 0);
    cr_expect_str_eq(study.summary->jammed.exact, "1");
}

Test(explore, past_the_budget_it_gives_true_bounds) {
    STUDY(all);
    STUDY(part);
    study_load(&all, "worlds/break-6.yaml");
    study_load(&part, "worlds/break-6.yaml");
    study_explore(&all, NULL);
    size_t partial = 0;
    for (part.options.memory = 8000; part.options.memory < 40000; part.options.memory += 8000) {
        study_explore(&part, NULL);
        expect_whole(&part);
        cr_expect_eq(part.summary->status == CAROM_LIMIT, part.summary->unexplored.value > 0);
        partial += part.summary->status == CAROM_LIMIT && part.summary->count > 0;
        for (size_t rank = 0; rank < part.summary->count && rank < 3; rank++) {
            SCOPED(carom_outcome_clear) carom_outcome bound;
            SCOPED(carom_outcome_clear) carom_outcome truth;
            carom_exploration_outcome(part.found, rank, &bound);
            cr_assert(carom_exploration_outcome(all.found, rank_of_state(&all, bound.run), &truth));
            cr_expect_leq(bound.probability.value, truth.probability.value);
            cr_expect_leq(truth.probability.value,
                          bound.probability.value + part.summary->unexplored.value + 1e-15);
        }
    }
    cr_expect_gt(partial, 0);
}

static bool count_down(void *context, double share) {
    cr_expect(share >= 0 && share <= 1);
    return --*(int *)context > 0;
}

Test(explore, an_interruption_keeps_the_sum_whole) {
    STUDY(study);
    study_load(&study, "worlds/break-6.yaml");
    for (int calls = 1; calls < 200; calls *= 3) {
        int left = calls;
        study.options.context = &left;
        study.options.on_progress = count_down;
        study_explore(&study, "100");
        cr_expect_eq(study.summary->status, CAROM_INTERRUPTED);
        cr_expect_gt(study.summary->unexplored.value, 0);
        expect_whole(&study);
    }
}
