/* Following a continuous system from any state, in doubles. */
#ifndef CAROM_STUDY_VERIFY_RESTART_H
#define CAROM_STUDY_VERIFY_RESTART_H

#include "hamilton/engine.h"

typedef struct Restart {
    const carom_system *system;
    size_t size; /* of a state: the coordinates, and then their partners */
    Setup setup;
    Engine *engine;
    bool branched;
    const char *barrier; /* of the first impact since the start, or NULL */
    struct Probe *probe;
} Restart;

void restart_init(Restart *restart, const carom_system *system);
void restart_clear(Restart *restart);

/* Starts afresh. If `projected`, the state is first moved onto the constraints. */
void restart_begin(Restart *restart, const double *state, double time, bool projected);

/* Goes on to a time that is not behind it, and reads the state. False if it can't get there. */
bool restart_advance(double *state, Restart *restart, double time);

double restart_energy(const Restart *restart);

/* The barrier that the latest start is behind, given how far off each part of its state may
 * be; or NULL if it need be behind none. */
const char *restart_breach(const Restart *restart, const double *errors);

#endif
