/* The inside of a sampling: sample.c sets it up, runs.c makes the runs, tally.c sorts them into
 * outcomes, and statistics.c describes them. */
#ifndef CAROM_STUDY_SAMPLING_H
#define CAROM_STUDY_SAMPLING_H

#include "study/perturb.h"
#include "study/sample_course.h"
#include "study/shortcut.h"
#include "study/team.h"

/* The statistics are in doubles, in which sums of squares of speeds must not overflow. */
#define MOST_SPEED 1e140

/* An outcome, by the first of its tallies. */
typedef struct Group {
    size_t tally;
    int64_t count;
} Group;

struct carom_sampling {
    carom_sample_options options; /* without its strings */
    carom_world *world;
    double resolution; /* 0 if outcomes are compared exactly */
    char *until;
    Course course;
    Perturber perturber;
    Shortcut shortcut;
    Pulse pulse;

    LIST(carom_tally) tallies;   /* each owns its ends */
    size_t consolidated;         /* how many there were after equal ones were last merged */
    int64_t made;                /* the runs of its shard, from the first, that they hold */
    void (*hook)(void *context); /* see sampling_set_hook */
    void *hook_context;

    bool full; /* the budget holds no more */

    bool finished;
    LIST(Group) groups; /* commonest first */
    double top_speed;
    carom_spread *spreads; /* for each ball, or NULL */
    carom_sample_summary summary;
    Text reason;
    carom_world *drawn; /* the start of the latest run, if starts are drawn */
};

/* How many runs its shard has. */
static inline int64_t sampling_due(const carom_sampling *sampling) {
    const carom_sample_options *options = &sampling->options;
    return (options->runs - options->shard + options->shards) / options->shards;
}

static inline size_t velocity_count(const carom_sampling *sampling) {
    return sampling->world->ball_count * (size_t)sampling->world->dimension;
}

/* Where the pockets begin among a tally's ends. The spins are between. A start that is
 * varied may have some, though the world has none. */
static inline size_t motion_count(const carom_sampling *sampling) {
    const carom_world *world = sampling->world;
    return velocity_count(sampling) + (world->has_spin || sampling->perturber.variations.count > 0
                                           ? world->ball_count * (size_t)world_spin_axes(world)
                                           : 0);
}

/* The seed of the random law in a run. It has 53 bits, so that every reader of JSON keeps it. */
uint64_t sampling_seed(const carom_sampling *sampling, int64_t run);

/* As sampling_course, for any thread that has its own perturber. A start that is drawn replaces
 * `drawn`. */
bool sampling_course_with(Course *course, int64_t *redrawn, carom_world **drawn,
                          Perturber *perturber, const carom_sampling *sampling, int64_t run,
                          carom_error *error);

/* Whether a tally from outside is within range. */
bool sampling_admits(const carom_sampling *sampling, const carom_tally *tally);

/* Adds a tally, and takes over its ends. It may leave the sampling full. */
void sampling_record(carom_sampling *sampling, carom_tally tally, Team *team);

/* About what one takes, with its share of the work of sorting them into outcomes. */
double sampling_tally_bytes(const carom_sampling *sampling);

/* Merges the tallies that have equal names, which changes no result. */
void sampling_consolidate(carom_sampling *sampling, Team *team);

/* Once the groups and the top speed are known. */
void sampling_find_spreads(carom_sampling *sampling, Team *team);

carom_estimate estimate_of(int64_t count, int64_t runs);
double speed_of(const carom_sampling *sampling, const carom_tally *tally, size_t ball);

#endif
