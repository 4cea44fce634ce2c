/* Worlds with simultaneous impacts, and explorations of them through the public API. */
#ifndef CAROM_TESTS_SCENE_H
#define CAROM_TESTS_SCENE_H

#include "support.h"

typedef struct Study {
    carom_document *document;
    carom_world *world;
    carom_explore_options options;
    carom_exploration *found;
    const carom_explore_summary *summary;
} Study;

#define STUDY(name) SCOPED(study_clear) Study name = {0}

/* `world` is YAML, or the path of one of the project's files. Options may then be changed. */
void study_load(Study *study, const char *world);
void study_explore(Study *study, const char *until);
void study_clear(Study *study);

/* The state of a run to 20 digits, as one string. Release it with free. */
char *state_text(const carom_world *world, carom_run *run);

/* The rank of the outcome that has this run's state, or the count if there is none. */
size_t rank_of_state(const Study *study, carom_run *run);

/* Expects the outcomes, the jams and the unexplored to have probabilities that sum to exactly 1. */
void expect_whole(const Study *study);

/* Two balls reach a third together, at t = 1. */
#define PINCH                                                            \
    "balls: [{position: [-3, 2], velocity: [1, 0]}, {position: [0, 2]}," \
    " {position: [4, 2], velocity: [-2, 0]}]\n"
/* With these, all three land at that time too, and hop until t = 3. */
#define HOPPING "restitution: 1/2\ngravity: [0, -2]\nwalls: [{through: [[0, 0], [1, 0]]}]\n"

/* Unequal balls that touch in a row or on a triangular lattice, with several contacts closing at
 * t = 0. The masses are put in `masses`. Release it with free. */
enum { CLUSTER_BALLS = 4 };
char *random_cluster(uint64_t seed, long *masses);

#endif
