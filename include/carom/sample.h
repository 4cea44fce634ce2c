/* Many runs of one world under the random law, and what they show. For worlds with too many
 * outcomes to list, or whose start is known only roughly.
 *
 *     carom_sampling *sampling = carom_sampling_new(document, &options, &error);
 *     carom_sampling_draw(sampling, &error);
 *     const carom_sample_summary *summary = carom_sampling_finish(sampling);
 *
 * Run k depends only on the seed and k. So shards may be drawn anywhere: a sampling that is given
 * all their tallies finishes with just the results of one that drew every run itself. One thread at
 * a time may use a sampling. */
#ifndef CAROM_SAMPLE_H
#define CAROM_SAMPLE_H

#include <carom/explore.h>

CAROM_BEGIN

typedef struct carom_sampling carom_sampling;

#define CAROM_MAX_RUNS 1000000000000

typedef struct carom_sample_options {
    size_t size; /* see "Options" in common.h */

    /* Where every run stops, as in carom_run_options. */
    const char *until;
    int64_t events;
    int digits;

    int64_t runs; /* numbered from 1; default 1000 */
    uint64_t seed;
    int64_t shard, shards; /* draw only the runs shard, shard + shards, ...; default 1 and 1 */

    /* Each is "NAME=uniform(a, b)", for a name under `let`. A start that is not a sound world, as
     * when balls overlap, is drawn again as a whole. */
    const char *const *vary;
    size_t vary_count;
    const char *jitter; /* each coordinate of each position moves by up to this; or NULL */

    /* Outcomes are not compared exactly, but grouped by their pockets, and on a grid of this step
     * by their velocities and the speeds that their spins give their rims. The default, NULL,
     * stands for 1e-6 if there is `vary` or `jitter`, and else for no grid. */
    const char *resolution;
    /* Takes every run through the engine: slow, and a check on the shortcut through the first
     * impact.
     */
    bool no_shortcut;

    int threads; /* as in carom_explore_options */

    void *context;
    carom_progress_fn on_progress; /* or NULL */

    /* The budget, in bytes; or 0, the default, for carom_default_memory. Each run has it, and so do
     * the tallies: once they fill it, no more runs are made, and the status is CAROM_LIMIT. */
    size_t memory;
} carom_sample_options;

CAROM_API void carom_sample_options_init(carom_sample_options *options, size_t size);
static inline carom_sample_options carom_sample_default_options(void) {
    carom_sample_options options;
    carom_sample_options_init(&options, sizeof options);
    return options;
}

/* Neither the document nor the options need outlive it. */
CAROM_API carom_sampling *carom_sampling_new(const carom_document *document,
                                             const carom_sample_options *options,
                                             carom_error *error);
CAROM_API void carom_sampling_free(carom_sampling *sampling);

/* The world, with nothing varied. */
CAROM_API const carom_world *carom_sampling_world(const carom_sampling *sampling);

/* Makes the shard's runs, until the callback asks to stop; call it once. False if a run found no
 * sound start. */
CAROM_API bool carom_sampling_draw(carom_sampling *sampling, carom_error *error);

/* Runs that are proved to end alike, or that all stopped early with one status. */
typedef struct carom_tally {
    int64_t run; /* the first of them */
    int64_t count;
    int64_t redrawn;       /* starts that were thrown away */
    carom_status status;   /* CAROM_DONE if they reached the stop */
    double fingerprint[2]; /* a value and its error bound */
    /* Every ball's velocity; then, in a world with spin or with `vary`, every ball's spin; then, in
     * one with pockets, every ball's as carom_run_pocket has it. */
    const double *ends;
} carom_tally;

/* How many `ends` a tally has. */
CAROM_API size_t carom_sampling_tally_width(const carom_sampling *sampling);

/* False past the last. The ends last until the sampling changes. */
CAROM_API bool carom_sampling_tally(const carom_sampling *sampling, size_t index, carom_tally *out);

/* Takes in a tally of a sampling with the same document and options, but for the shard. */
CAROM_API bool carom_sampling_add(carom_sampling *sampling, const carom_tally *tally,
                                  carom_error *error);

/* A share of the runs, with Wilson's 95% confidence interval. */
typedef struct carom_estimate {
    int64_t count;
    double frequency, low, high;
} carom_estimate;

typedef struct carom_sample_summary {
    carom_status status; /* CAROM_DONE if every run reached the stop, and `distinct` is proved */
    const char *reason;  /* for any other status; or "" */
    int64_t runs;        /* that were made */
    int64_t redrawn;
    double resolution; /* 0 if outcomes are compared exactly */
    size_t distinct;
    size_t doubtful;                            /* as in carom_explore_summary */
    carom_estimate once;                        /* the runs whose outcome no other run had */
    carom_estimate stopped[CAROM_STATUS_SLOTS]; /* the runs that stopped early, by status */
} carom_sample_summary;

/* Nothing may be drawn or added after this, and what follows needs it. The summary lasts as long as
 * the sampling. */
CAROM_API const carom_sample_summary *carom_sampling_finish(carom_sampling *sampling);

typedef struct carom_frequency {
    carom_estimate estimate;
    int64_t run;   /* the first with this outcome */
    uint64_t seed; /* that the random law had in it */
} carom_frequency;

/* Outcomes are ranked from 0, commonest first. False past the last. */
CAROM_API bool carom_sampling_frequency(const carom_sampling *sampling, size_t rank,
                                        carom_frequency *out);

/* Makes that first run again. The outcome has no probability. Clear it before the next call, and
 * before the sampling is freed. */
CAROM_API bool carom_sampling_outcome(carom_sampling *sampling, size_t rank, carom_outcome *out);

enum { CAROM_SPEED_BINS = 20, CAROM_DIRECTION_BINS = 24 };

/* How a ball ends, over the runs that reached the stop. These are statistics in doubles. One that
 * is pocketed counts with the velocity at which it entered. */
typedef struct carom_spread {
    double mean, mean_low, mean_high; /* of its speed, with the normal 95% confidence interval */
    double deviation, least, median, most;
    double speed_step; /* bin i is from i to i + 1 steps; the same for all balls */
    carom_estimate speeds[CAROM_SPEED_BINS];
    carom_estimate at_rest; /* slower than 1e-12 of the greatest speed of any ball */
    /* Of the others, counter-clockwise from the x axis: bin i is centred on 15*i degrees. */
    carom_estimate directions[CAROM_DIRECTION_BINS];
} carom_spread;

/* False if there is no such ball, or it is a paddle, or no run reached the stop. */
CAROM_API bool carom_sampling_spread(const carom_sampling *sampling, size_t ball,
                                     carom_spread *out);

/* How often a ball ends in a pocket, which is numbered as in carom_world_id, or for 0 in any; among
 * the runs that reached the stop. */
CAROM_API carom_estimate carom_sampling_pocketed(const carom_sampling *sampling, size_t ball,
                                                 size_t pocket);

CAROM_END

#endif
