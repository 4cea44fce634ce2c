/* `carom run`: its options, and its two halves. */
#ifndef CAROM_CLI_RUN_H
#define CAROM_CLI_RUN_H

#include <carom/carom.h>

#include "arguments.h"

/* Text is NULL and a count is -1 where the option was not given. */
typedef struct RunArguments {
    const char *world;
    const char *until;
    const char *log;
    const char *trace;
    const char *trace_format;
    const char *every;
    const char *units;
    Strings at; /* the formulas of --at, split at their commas */
    Strings settings;
    int64_t digits;
    bool json;
    bool stats;

    /* Worlds of balls only. */
    int64_t events;
    const char *law;
    int64_t seed;
    const char *order;
    int64_t exact_size;
    Strings reverse_at;
    int64_t assume_ties;

    /* Continuous systems only. */
    int64_t bits;
    const char *stop_at;
    bool project_start;
    bool equations;
} RunArguments;

/* Each returns the exit status. */
int run_balls(const carom_document *document, const RunArguments *arguments);
int run_system(const carom_document *document, const RunArguments *arguments);

#endif
