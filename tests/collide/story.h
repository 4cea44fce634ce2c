/* Worlds whose ends were worked out by hand. */
#ifndef CAROM_TESTS_STORY_H
#define CAROM_TESTS_STORY_H

#include "trial.h"

/* A ball that falls 1 to the floor takes a time of 1, and arrives at a speed of 2. */
#define FLOOR "{id: floor, through: [[0, 0], [1, 0]]}"
#define FALLING "gravity: [0, -2]\n"
#define GROUND FALLING "walls: [" FLOOR "]\n"

/* What is NULL is not checked. */
typedef struct Story {
    const char *world;
    const char *until;    /* NULL runs for as long as there are collisions */
    const char *balls[4]; /* as for expect_ball */
    const char *contacts; /* as in a Trial */
    carom_status status;
    const char *time;
    const char *reason; /* a part of it */
} Story;

#define EXPECT_STORIES(stories) expect_stories(stories, COUNT_OF(stories))
void expect_stories(const Story *stories, size_t count);

#endif
