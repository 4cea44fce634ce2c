/* What the suites share. */
#ifndef CAROM_TESTS_SUPPORT_H
#define CAROM_TESTS_SUPPORT_H

#include <carom/carom.h>

#include "base/text.h"
#include "number/exact.h"

#include <criterion/criterion.h>
#include <jansson.h>

/* A seeded stream of draws: start with {seed}. */
typedef struct Dice {
    uint64_t seed;
    uint64_t count;
} Dice;

/* Uniform from `least` to `most`, both included. */
long roll(Dice *dice, long least, long most);

/* The value of a formula that must evaluate. */
Exact value_of(const char *formula);

/* Whether two formulas are proved equal. */
bool same_value(const char *a, const char *b);

/* Whether |a - b| <= bound, for three formulas. */
bool within(const char *a, const char *b, const char *bound);

/* The path of a file of the project, such as "worlds/break.yaml". Release it with free. */
char *source_path(const char *relative);

/* A finished run of the program. */
typedef struct Outcome {
    int status;
    char *out;
    char *err;
    json_t *json; /* standard output, if it is one JSON value */
} Outcome;

/* Runs the program in the project's root, with `input` (or NULL) as its standard input. */
#define CAROM(input, ...) run_program((input), (const char *[]){"carom", __VA_ARGS__, NULL})
Outcome run_program(const char *input, const char *const *argv);
void outcome_clear(Outcome *outcome);

#define OUTCOME(name) SCOPED(outcome_clear) Outcome name

/* The value at a path such as "balls/0/velocity/1/exact", which must exist. */
json_t *json_at(json_t *root, const char *path);
/* The same for a string; "null" for null. */
const char *json_text_at(json_t *root, const char *path);

#endif
