/* The trace and the log of a continuous system. */
#ifndef CAROM_CLI_SYSTEM_FILES_H
#define CAROM_CLI_SYSTEM_FILES_H

#include "run.h"

#include <stdio.h>

typedef struct SystemFiles {
    const carom_system *system;
    Record *trace, *log;
    bool *repeats; /* by Cartesian position: it is a coordinate, which has its column already */
    bool started;  /* the trace has its header */
} SystemFiles;

void system_files_init(SystemFiles *files, const carom_system *system, Saving *saving);
void system_files_clear(SystemFiles *files);

/* Callbacks of a motion, whose context is the files. */
bool system_files_sample(void *context, carom_motion *motion);
void system_files_log(void *context, const carom_motion_event *event);
bool system_files_progress(void *context, double share);

#endif
