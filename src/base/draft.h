/* A file that is written whole or not at all. It grows under a hidden name beside its place, and
 * is renamed when it is complete, so a failure spoils no file that was there. */
#ifndef CAROM_BASE_DRAFT_H
#define CAROM_BASE_DRAFT_H

#include "base/error.h"

#include <stdio.h>

/* All zero is one that is not open. */
typedef struct Draft {
    FILE *file;
    char *temporary;  /* the path of `file`, for another program to write to */
    char *target;     /* `path`, with a symbolic link followed */
    const char *path; /* borrowed, for messages */
} Draft;

bool draft_open(Draft *draft, const char *path, carom_error *error);

/* Puts the file in its place, if all of it was written, and then discards the draft. */
bool draft_commit(Draft *draft, carom_error *error);

/* Removes what is not committed. It suits SCOPED. */
void draft_discard(Draft *draft);

/* Whether a draft can be opened: for failing before long work, and not after it. */
bool draft_check(const char *path, carom_error *error);

/* Makes these bytes the whole of a file. */
bool draft_write(const char *path, const void *bytes, size_t length, carom_error *error);

#endif
