/* The true motion of a continuous system, in the cheapest arithmetic that can stand for it. */
#ifndef CAROM_STUDY_VERIFY_ORBIT_H
#define CAROM_STUDY_VERIFY_ORBIT_H

#include "study/verify/inquiry.h"
#include "study/verify/restart.h"

/* It runs in doubles for as long as a twin with a nudged start stays close, and from then on in
 * long floats. */
typedef struct Orbit {
    Inquiry *inquiry;
    Restart twins[2];
    bool in_doubles;
    carom_motion *motion;
    double *state; /* at the latest time, with room for the twin's after it */
} Orbit;

/* Fails if the system can't be run. It must be cleared either way. */
bool orbit_init(Orbit *orbit, Inquiry *inquiry, const carom_system *system, carom_error *error);
void orbit_clear(Orbit *orbit);

/* False, with the reason noted, if the motion ends before that time. */
bool orbit_advance(Orbit *orbit, const Stamp *stamp);

#endif
