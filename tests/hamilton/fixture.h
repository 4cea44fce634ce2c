/* A system and its motion, for tests. */
#ifndef CAROM_TESTS_HAMILTON_FIXTURE_H
#define CAROM_TESTS_HAMILTON_FIXTURE_H

#include "support.h"

/* A precision: bits if it is positive, and minus the proved digits otherwise. */
enum { DOUBLES = 53, LONG_FLOATS = 120, PROVED = -20 };
#define EVERY_ARITHMETIC ((const int[]){DOUBLES, LONG_FLOATS, PROVED})
enum { ARITHMETIC_COUNT = 3 };

typedef struct Trial {
    carom_system *system;
    carom_motion *motion;
} Trial;

#define TRIAL(name) SCOPED(trial_clear) Trial name

/* `world` is YAML, or the path of one of the project's files if it has no colon. NULL if it is
 * refused. */
carom_system *load_system(const char *world, carom_error *error);

carom_motion_options options_for(int precision);
Trial trial_start(const char *world, carom_motion_options options);
Trial trial_run(const char *world, int precision, const char *until);
void trial_clear(Trial *trial);

double trial_value(const Trial *trial, carom_quantity quantity, size_t index);
/* Release it with free. */
char *trial_text(const Trial *trial, carom_quantity quantity, size_t index);

/* Whether an item is within `bound` of a formula. It logs the item if not. */
bool trial_near(const Trial *trial, carom_quantity quantity, size_t index, const char *formula,
                const char *bound);

/* A bound that a short run of numbers near 1 meets at this precision. */
const char *bound_for(int precision);

#endif
