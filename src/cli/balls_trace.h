/* The trace of a world of balls: its state at each sampled time, as CSV or extended XYZ. */
#ifndef CAROM_CLI_BALLS_TRACE_H
#define CAROM_CLI_BALLS_TRACE_H

#include "run.h"

#include <stdio.h>

/* Start with {.world = world}. */
typedef struct BallsTrace {
    const carom_world *world;
    FILE *file;      /* NULL if no trace was asked for */
    struct Xyz *xyz; /* NULL for CSV */
    size_t samples;
} BallsTrace;

/* Whether --trace-format, or else the file's ending, asks for extended XYZ. */
bool trace_is_xyz(const RunArguments *arguments);

/* Each says why if it fails. Close the trace either way. */
bool balls_trace_open(BallsTrace *trace, const RunArguments *arguments);
bool balls_trace_close(BallsTrace *trace, const RunArguments *arguments);

/* Writes the state at the run's clock. */
void balls_trace_sample(BallsTrace *trace, carom_run *run);

#endif
