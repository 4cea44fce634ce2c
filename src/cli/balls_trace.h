/* The trace of a world of balls: its state at each sampled time. */
#ifndef CAROM_CLI_BALLS_TRACE_H
#define CAROM_CLI_BALLS_TRACE_H

#include "run.h"

#include <stdio.h>

/* Start with {.world = world}. */
typedef struct BallsTrace {
    const carom_world *world;
    FILE *file; /* NULL if no trace was asked for */
    size_t samples;
} BallsTrace;

/* Opens the file of --trace, if there is one. Says why if it fails. */
bool balls_trace_open(BallsTrace *trace, const RunArguments *arguments);

/* Writes the state at the run's clock. */
void balls_trace_sample(BallsTrace *trace, carom_run *run);

#endif
