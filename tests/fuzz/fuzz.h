/* The targets of the fuzzers. Each gives any bytes to one reader, and uses what it accepts. A fault
 * is a crash, a sanitizer's report, or a promise that is broken. */
#ifndef CAROM_TESTS_FUZZ_H
#define CAROM_TESTS_FUZZ_H

#include <carom/carom.h>

#include "base/memory.h"

#include <stdio.h>

void fuzz_formula(const char *bytes, size_t length);
void fuzz_world(const char *bytes, size_t length);
void fuzz_trace(const char *bytes, size_t length);
void fuzz_save(const char *bytes, size_t length);

/* Aborts with the promise and what was seen, unless it is kept. */
void fuzz_require(bool kept, const char *promise, const char *seen);

/* A refusal must say why, with no control character. */
void fuzz_check_refusal(const carom_error *error);

/* A callback for progress that stops the work once the int at `context` has counted down. */
bool fuzz_count_down(void *context, double share);

/* The bytes in a file that has no name, for a reader that takes a path. */
typedef struct Nameless {
    FILE *file;
    char path[32];
} Nameless;

Nameless nameless_new(const char *bytes, size_t length);
void nameless_clear(Nameless *nameless);

#endif
