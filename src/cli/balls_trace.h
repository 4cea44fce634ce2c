/* The trace of a world of balls: its state at each sampled time, as CSV or extended XYZ. */
#ifndef CAROM_CLI_BALLS_TRACE_H
#define CAROM_CLI_BALLS_TRACE_H

#include "run.h"

#include <stdio.h>

/* All zero is one that was not asked for. */
typedef struct BallsTrace {
    const carom_world *world;
    Record *record;
    FILE *file;
    struct Xyz *xyz; /* NULL for CSV */
} BallsTrace;

/* Whether --trace-format, or else the file's ending, asks for extended XYZ. */
bool trace_is_xyz(const RunArguments *arguments);

/* The record has been opened. */
void balls_trace_begin(BallsTrace *trace, const carom_world *world, Record *record,
                       const RunArguments *arguments);
void balls_trace_clear(BallsTrace *trace);

/* Writes the state at the run's clock. */
void balls_trace_sample(BallsTrace *trace, carom_run *run);

#endif
