/* A study's progress callback. The share is the study's own, whatever run is under way. */
#ifndef CAROM_STUDY_PULSE_H
#define CAROM_STUDY_PULSE_H

#include <carom/common.h>

typedef struct Pulse {
    carom_progress_fn on_progress; /* or NULL */
    void *context;
    double share;
    bool stopped;
} Pulse;

/* False once the callback has asked to stop. */
static inline bool pulse_beat(Pulse *pulse) {
    pulse->stopped =
        pulse->stopped || (pulse->on_progress && !pulse->on_progress(pulse->context, pulse->share));
    return !pulse->stopped;
}

#endif
