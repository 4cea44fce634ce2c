/* Sampling, against exploration and against the engine. */
#include "scene.h"

#include <math.h>

static carom_sampling *sample(const Study *study, const carom_sample_options *options) {
    carom_error error;
    carom_sampling *sampling = carom_sampling_new(study->document, options, &error);
    cr_assert(sampling && carom_sampling_draw(sampling, &error), "%s", error.message);
    cr_assert_eq(carom_sampling_finish(sampling)->status, CAROM_DONE);
    return sampling;
}

static carom_sample_options options_for(const char *until, int64_t runs) {
    carom_sample_options options = carom_sample_default_options();
    options.until = until;
    options.runs = runs;
    return options;
}

/* Each frequency must be within five standard deviations of the exact probability. */
static void expect_listed(const char *world, const char *until, int64_t runs) {
    STUDY(study);
    study_load(&study, world);
    study_explore(&study, until);
    carom_sample_options options = options_for(until, runs);
    carom_sampling *sampling = sample(&study, &options);
    bool *seen = memory_new(study.summary->count, sizeof *seen);
    int64_t total = 0;
    carom_frequency frequency;
    for (size_t i = 0; carom_sampling_frequency(sampling, i, &frequency); i++) {
        SCOPED(carom_outcome_clear) carom_outcome drawn;
        SCOPED(carom_outcome_clear) carom_outcome listed;
        cr_assert(carom_sampling_outcome(sampling, i, &drawn));
        size_t rank = rank_of_state(&study, drawn.run);
        cr_assert(carom_exploration_outcome(study.found, rank, &listed), "%s", world);
        cr_expect(!seen[rank]);
        seen[rank] = true;
        double p = listed.probability.value;
        cr_expect_leq(fabs((double)frequency.estimate.count - p * (double)runs),
                      5 * sqrt(p * (1 - p) * (double)runs) + 1);
        total += frequency.estimate.count;
    }
    cr_expect_eq(total, runs);
    free(seen);
    carom_sampling_free(sampling);
}

Test(sample, finds_only_what_explore_lists_and_as_often) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        long masses[CLUSTER_BALLS];
        char *world = random_cluster(seed, masses);
        expect_listed(world, "1/100", 300);
        free(world);
    }
    expect_listed("worlds/break-6.yaml", "44", 2000);
    expect_listed("worlds/break-3.yaml", "1000", 12);
    expect_listed("worlds/cradle.yaml", "10", 1000000000);
    expect_listed(PINCH "restitution: 1/2\ngravity: [1, -2]", "2", 300);
    expect_listed(PINCH "energy_kept: 1/4", "2", 300);
    expect_listed(PINCH HOPPING, "8", 100);
}

static void expect_same_without_shortcut(const char *world, const char *until, int64_t runs) {
    STUDY(study);
    study_load(&study, world);
    carom_sample_options options = options_for(until, runs);
    carom_sampling *quick = sample(&study, &options);
    options.no_shortcut = true;
    carom_sampling *slow = sample(&study, &options);
    cr_assert_eq(carom_sampling_finish(quick)->distinct, carom_sampling_finish(slow)->distinct);
    carom_tally a;
    carom_tally b;
    for (size_t i = 0; carom_sampling_tally(quick, i, &a) && carom_sampling_tally(slow, i, &b);
         i++) {
        cr_expect(a.run == b.run && a.count == b.count);
        for (size_t k = 0; k < 2 * carom_world_ball_count(study.world); k++)
            cr_expect_float_eq(a.ends[k], b.ends[k], 1e-12);
    }
    carom_sampling_free(quick);
    carom_sampling_free(slow);
}

/* At the later stops, some outcomes have collided again and some have not. */
Test(sample, the_shortcut_makes_the_runs_that_the_engine_does) {
    expect_same_without_shortcut("worlds/break.yaml", "44", 20);
    expect_same_without_shortcut("worlds/break-6.yaml", "70", 60);
    expect_same_without_shortcut("worlds/break-6.yaml", "80", 60);
    expect_same_without_shortcut("worlds/rejoin.yaml", "6", 20);
}

Test(sample, a_run_depends_only_on_the_seed_and_its_number) {
    STUDY(study);
    study_load(&study, "worlds/break.yaml");
    double fingerprints[3] = {0};
    for (int i = 0; i < 3; i++) {
        carom_sample_options options = options_for("44", i == 1 ? 50 : 7);
        options.seed = i == 2;
        options.shard = i == 1 ? 2 : 1;
        options.shards = i == 1 ? 5 : 1;
        carom_sampling *sampling = sample(&study, &options);
        carom_tally tally;
        for (size_t k = 0; carom_sampling_tally(sampling, k, &tally); k++)
            fingerprints[i] = tally.run == 7 ? tally.fingerprint[0] : fingerprints[i];
        carom_sampling_free(sampling);
    }
    cr_expect(fingerprints[0] != 0 && fingerprints[0] == fingerprints[1]);
    cr_expect_neq(fingerprints[0], fingerprints[2]);
}

/* The ends of Wilson's interval are the p at which the count is 1.96 standard deviations off. */
Test(sample, intervals_and_spreads_are_those_of_the_counts) {
    STUDY(study);
    study_load(&study, "worlds/break-3.yaml");
    carom_sample_options options = options_for(NULL, 101);
    carom_sampling *sampling = sample(&study, &options);
    carom_frequency first;
    carom_sampling_frequency(sampling, 0, &first);
    double ends[] = {first.estimate.low, first.estimate.high};
    for (int i = 0; i < 2; i++)
        cr_expect_float_eq((first.estimate.frequency - ends[i]) /
                               sqrt(ends[i] * (1 - ends[i]) / 101),
                           i ? -1.959964 : 1.959964, 1e-6);
    /* 'b2' leaves at 30 degrees, at sqrt(3)/2 or at half of that. */
    carom_spread spread;
    cr_assert(carom_sampling_spread(sampling, 2, &spread));
    int64_t fast = spread.speeds[CAROM_SPEED_BINS - 1].count;
    cr_expect(fast == first.estimate.count || fast == 101 - first.estimate.count);
    cr_expect_eq(spread.speeds[CAROM_SPEED_BINS / 2].count, 101 - fast);
    cr_expect_float_eq(spread.mean, sqrt(3) / 4 * (double)(101 + fast) / 101, 1e-12);
    cr_expect_float_eq(spread.deviation, sqrt(3.0 / 16 * (double)(fast * (101 - fast)) / 101 / 100),
                       1e-12);
    cr_expect_eq(spread.directions[2].count, 101);
    carom_sampling_free(sampling);
}

/* The ball that is nearer is struck first, and that is 'up' for three quarters of the range. */
Test(sample, a_varied_gap_weights_the_outcomes) {
    STUDY(study);
    study_load(&study, "let: {gap: 0}\nballs:\n- {position: [-3, 0], velocity: [1, 0]}\n"
                       "- {id: up, position: [sqrt(3), 1]}\n- {position: [sqrt(3) + gap, -1]}\n");
    carom_sample_options options = options_for("4", 200);
    options.vary = (const char *[]){"gap = uniform(-1e-30, max(3e-30, 0))"};
    options.vary_count = 1;
    carom_sampling *sampling = sample(&study, &options);
    carom_spread up;
    carom_sampling_spread(sampling, 1, &up);
    cr_expect_eq(carom_sampling_finish(sampling)->distinct, 2);
    cr_expect_float_eq(up.speeds[CAROM_SPEED_BINS - 1].frequency, 0.75, 0.12);
    carom_sampling_free(sampling);
}

/* Two balls that touch along x overlap in half of the draws, so each run throws away one on
 * average.
 */
Test(sample, starts_that_overlap_are_drawn_again) {
    STUDY(study);
    study_load(&study, "balls: [{position: [0, 0]}, {position: [2, 0]}]");
    carom_sample_options options = options_for("1", 400);
    options.jitter = "1e-9";
    carom_sampling *sampling = sample(&study, &options);
    cr_expect_float_eq((double)carom_sampling_finish(sampling)->redrawn, 400, 5 * sqrt(2 * 400));
    SCOPED(carom_number_clear) carom_number x;
    carom_outcome outcome;
    carom_sampling_outcome(sampling, 0, &outcome);
    carom_run_position(outcome.run, 0, 0, &x);
    cr_expect(x.value != 0 && within(x.exact, "0", "1e-9"));
    carom_outcome_clear(&outcome);
    carom_sampling_free(sampling);
}
