/* Runs of worlds of balls through the public API, and random worlds to run. */
#ifndef CAROM_TESTS_TRIAL_H
#define CAROM_TESTS_TRIAL_H

#include "support.h"

typedef struct Trial {
    carom_world *world;
    carom_run_options options;
    carom_run *run;
    carom_status status;
    Text contacts; /* "a-b b-c ", with "| " after each impact but the last */
    int64_t last_impact;
    int notices;
} Trial;

#define TRIAL(name) SCOPED(trial_clear) Trial name = {0}

/* `world` is YAML, or the path of one of the project's files. Options may then be changed. */
void trial_load(Trial *trial, const char *world);
/* Runs to `until` or `events`; NULL and -1 leave them out. */
void trial_run(Trial *trial, const char *until, int64_t events);
void trial_clear(Trial *trial);

/* Coordinates 0 to dimension - 1 are the position; then come the velocity and the spin. */
carom_number trial_coordinate(const Trial *trial, size_t ball, int index);

/* Expects closed forms with these values: all the coordinates of one ball, split by commas. */
void expect_ball(const Trial *trial, size_t ball, const char *coordinates);
void expect_time(const Trial *trial, const char *formula);

/* Expects two runs to have states that agree to 19 digits. */
void expect_same_state(const Trial *a, const Trial *b);
/* And the same collisions. */
void expect_same_run(const Trial *a, const Trial *b);

/* Expects a world with no ties to run as it does in the independent engine of textbook.h. */
void expect_as_the_reference(const char *world, int64_t events);
/* Expects a collapse by t = 10, whose limit that engine is at after so many collisions. */
void expect_collapse_as_the_reference(const char *world, int64_t events);

typedef enum Scene {
    SCENE_BOX,     /* unequal discs in a square */
    SCENE_SLANTED, /* the same in a lopsided triangle */
    SCENE_OPEN,    /* a cloud that falls inwards, with no walls */
    SCENE_UNEQUAL, /* specks around a ball a thousand times their size */
    SCENE_LATTICE, /* equal discs with whole-number velocities along the axes: ties everywhere */
    SCENE_COUNT
} Scene;

/* A world of across*across balls, as YAML. Release it with free. */
char *random_world(Scene scene, uint64_t seed, long across);

#endif
