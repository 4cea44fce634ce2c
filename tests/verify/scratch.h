/* Files that last as long as one test. */
#ifndef CAROM_TESTS_VERIFY_SCRATCH_H
#define CAROM_TESTS_VERIFY_SCRATCH_H

#include "support.h"

typedef struct Scratch {
    char path[32];
} Scratch;

Scratch scratch_of_bytes(const char *bytes, size_t length);
Scratch scratch_of(const char *text);
void scratch_remove(Scratch *scratch);

#define SCRATCH(name) SCOPED(scratch_remove) Scratch name

#endif
