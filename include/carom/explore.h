/* Every outcome of a world's simultaneous impacts, with its exact probability under the random law.
 *
 *     carom_explore_options options = carom_explore_default_options();
 *     options.until = "44";
 *     carom_exploration *found = carom_explore(world, &options, &error);
 *     carom_exploration_outcome(found, 0, &likeliest);
 *
 * Two runs have the same outcome if every ball ends on the same line at the same velocity, with
 * the same spin and in the same pocket, if any. Lines that are whole periods apart are one. One
 * thread at a time may use an exploration. */
#ifndef CAROM_EXPLORE_H
#define CAROM_EXPLORE_H

#include <carom/run.h>

CAROM_BEGIN

typedef struct carom_exploration carom_exploration;

typedef struct carom_explore_options {
    size_t size; /* see "Options" in common.h */

    /* Where every run stops, as in carom_run_options. */
    const char *until;
    int64_t events;
    int digits;

    /* The budget, in bytes. 0, the default, stands for carom_default_memory. */
    size_t memory;
    /* An impact with at most this many states is taken one choice at a time by the engine, so that
     * each choice is a junction. That is far slower, and finds the same outcomes. Default 0. */
    size_t stepwise_up_to;

    /* 0, the default, for one on each processor that the process may use. No result depends on
     * it. They end before each call returns, and only the calling thread calls `on_progress`. */
    int threads;

    void *context;
    carom_progress_fn on_progress; /* or NULL */
} carom_explore_options;

CAROM_API void carom_explore_options_init(carom_explore_options *options, size_t size);
static inline carom_explore_options carom_explore_default_options(void) {
    carom_explore_options options;
    carom_explore_options_init(&options, sizeof options);
    return options;
}

/* NULL only for bad options. The world must outlive the result. */
CAROM_API carom_exploration *
carom_explore(const carom_world *world, const carom_explore_options *options, carom_error *error);
CAROM_API void carom_exploration_free(carom_exploration *exploration);

/* All of it lasts as long as the exploration. */
typedef struct carom_explore_summary {
    /* CAROM_DONE if every branch reached the stop and all outcomes are proved distinct. */
    carom_status status;
    const char *reason; /* for any other status; or "" */
    size_t count;       /* the outcomes that were found */
    /* How many of those can be neither told from an earlier one nor proved equal to it. */
    size_t doubtful;
    carom_number jammed; /* the probability of the branches that are proved to jam */
    /* The probability of the branches that were not followed to an end. An outcome's true
     * probability is from the one given to that plus this, and there may be other outcomes. */
    carom_number unexplored;
    int64_t states; /* that were visited within impacts */
    size_t memory;  /* the budget, in bytes */
    size_t junctions;
} carom_explore_summary;

CAROM_API const carom_explore_summary *
carom_exploration_summary(const carom_exploration *exploration);

/* Whether the ball is proved to end the same in every outcome that was found. */
CAROM_API bool carom_exploration_is_constant(const carom_exploration *exploration, size_t ball);

/* Release it with carom_outcome_clear. */
typedef struct carom_outcome {
    carom_number probability;
    char *order;    /* one that leads to it, for carom_run_options */
    carom_run *run; /* that has followed that order to the stop; read the state from it */
} carom_outcome;

/* Outcomes are ranked from 0, likeliest first. False, with `out` zeroed, past the last. */
CAROM_API bool carom_exploration_outcome(carom_exploration *exploration, size_t rank,
                                         carom_outcome *out);
CAROM_API void carom_outcome_clear(carom_outcome *outcome);

/* Finds the outcome that is proved to be the image of this one in a mirror of the world's start. It
 * may be the same one. False if there is none. */
CAROM_API bool carom_exploration_mirror(carom_exploration *exploration, size_t rank, size_t *image);

/* What carom_exploration_list calls. */
typedef struct carom_lister {
    void *context;
    /* On any of the exploration's threads, and on several at once; it must not use the exploration.
     * `image` is the rank of the outcome's mirror image, or NULL. */
    void *(*describe)(void *context, size_t rank, const carom_outcome *outcome,
                      const size_t *image);
    /* On the calling thread, likeliest first. Return false to refuse this one, and stop. */
    bool (*take)(void *context, size_t rank, void *description);
    /* For each description but NULL, whether it was taken or not. */
    void (*release)(void *description);
} carom_lister;

/* The two calls above for the `count` likeliest outcomes, on the exploration's threads. Returns how
 * many were taken. */
CAROM_API size_t carom_exploration_list(carom_exploration *exploration, size_t count,
                                        const carom_lister *lister);

/* The branching is a graph with no cycles. Junction 0 is the start, and each other is a state in
 * which several contacts are closing. Ways lead from them. */
typedef struct carom_junction {
    const char *time; /* for people */
    size_t way_count;
} carom_junction;

typedef enum carom_way_end {
    CAROM_WAY_UNEXPLORED,
    CAROM_WAY_JUNCTION, /* `to` is its number */
    CAROM_WAY_OUTCOME,  /* `to` is its rank */
    CAROM_WAY_STOPPED   /* `to` is the carom_status */
} carom_way_end;

typedef struct carom_way {
    carom_way_end end;
    size_t to;
} carom_way;

/* Each is zeroed for a number that is out of range. */
CAROM_API carom_junction carom_exploration_junction(const carom_exploration *exploration,
                                                    size_t junction);
CAROM_API carom_way carom_exploration_way(carom_exploration *exploration, size_t junction,
                                          size_t way);

/* A way's collisions, to be released with carom_free, and its chance once its junction is reached.
 * NULL, with `chance` zeroed, for a number that is out of range. */
CAROM_API char *carom_exploration_way_order(const carom_exploration *exploration, size_t junction,
                                            size_t way, carom_number *chance);

CAROM_END

#endif
