/* The trace and the log of a continuous system. */
#ifndef CAROM_CLI_SYSTEM_FILES_H
#define CAROM_CLI_SYSTEM_FILES_H

#include "run.h"

#include <stdio.h>

/* Start with {.system = system}. */
typedef struct SystemFiles {
    const carom_system *system;
    FILE *trace;
    FILE *log;
    bool *repeats; /* by Cartesian position: it is a coordinate, which has its column already */
    bool started;  /* the trace has its header */
    int64_t events;
} SystemFiles;

/* Each says why if it fails. Close the files either way. */
bool system_files_open(SystemFiles *files, const RunArguments *arguments);
bool system_files_close(SystemFiles *files, const RunArguments *arguments);

bool system_files_use_stdout(const SystemFiles *files);

/* Callbacks of a motion, whose context is the files. */
bool system_files_sample(void *context, carom_motion *motion);
void system_files_log(void *context, const carom_motion_event *event);

#endif
