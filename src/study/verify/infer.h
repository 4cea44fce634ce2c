/* Velocities for a trace that has none. They start as the world's, go through the tubes, and are
 * measured afresh from each stretch of free flight. */
#ifndef CAROM_STUDY_VERIFY_INFER_H
#define CAROM_STUDY_VERIFY_INFER_H

#include "study/verify/interval.h"

/* The energy is checked between samples at which every velocity is well known. */
typedef struct Inference {
    Stamp stamp; /* of the last such sample */
    double energy;
    double slack;   /* its error, and what the collisions since may add to that */
    int64_t faults; /* that had been found by then */
    bool *blurred;  /* each ball: whether it has been in a knot since */
    bool *pending;  /* and has not been measured after that */
} Inference;

void inference_init(Inference *inference, const Stage *stage);
void inference_clear(Inference *inference);

/* Gives velocities to the end of an interval that has been concluded. `earlier` is the sample
 * before its start, or NULL. */
void infer_velocities(Inference *inference, Interval *interval, const Snapshot *earlier);

#endif
