/* How far a run has got, and where that leaves the samples and the stop of one that goes on. */
#ifndef CAROM_COLLIDE_PROGRESS_H
#define CAROM_COLLIDE_PROGRESS_H

#include "base/transfer.h"
#include "collide/run.h"

/* Whether it has stopped in a state from which nothing can go on. */
static inline bool run_has_halted(const carom_run *run) {
    carom_status halt = run->engine.state.halt;
    return halt != CAROM_DONE && halt != CAROM_INTERRUPTED && !run->engine.suspended;
}

Progress progress_of(carom_run *run);

/* The same, or how far the run that it goes on from had got, if that is further. */
Progress progress_told(carom_run *run);

/* The encoding is durable. */
void progress_transfer(Progress *progress, Transfer *transfer);

/* How many of these samples a run that had got so far has taken, or is proved to have passed. */
size_t progress_samples(const Progress *progress, Stops *stops);

/* For a run that has just been restored to that point: moves its next sample out of the past. */
void progress_skip_samples(const Progress *progress, carom_run *run);

/* A run's stop. Its time may be lost, and its count -1. */
typedef struct Aim {
    Exact until;
    int64_t events;
} Aim;

/* Whether a run with these stops is proved to get at least as far as one did that had this aim. */
bool progress_is_on_the_way(const Progress *progress, const Aim *aim, Stops *stops);

#endif
