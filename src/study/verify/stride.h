/* The local check of a continuous system: one interval, followed from its own first sample. */
#ifndef CAROM_STUDY_VERIFY_STRIDE_H
#define CAROM_STUDY_VERIFY_STRIDE_H

#include "study/verify/inquiry.h"
#include "study/verify/restart.h"

/* A sample. Arrays have the coordinates, and then their partners. */
typedef struct Point {
    Stamp stamp;
    double *values;
    double *errors;
    bool usable; /* the system can be restarted from it */
} Point;

typedef struct Stride {
    Inquiry *inquiry;
    Restart restart;
    size_t size;
    size_t shown; /* how many of those the trace has: all, or the coordinates */
    double *due;  /* where the interval should end */
    double *allowed;
    double *work;
    const char *barrier; /* that it should bounce off, or NULL */
    double energy;       /* that it should end with */
    bool at_impact;      /* the end is too near an impact to tell which comes first */
} Stride;

void stride_init(Stride *stride, Inquiry *inquiry, const carom_system *system, size_t shown);
void stride_clear(Stride *stride);

static inline double stride_tolerance(const Stride *stride, size_t index) {
    const Allowance *allow = &stride->inquiry->allow;
    return 2 * index < stride->size ? allow->position : allow->velocity;
}

/* Sets `due` and `allowed`, or returns false if the system can't be followed. */
bool stride_follow(Stride *stride, const Point *from, const Point *to);

/* Whether one part of the sample is further from what is due than is allowed. */
bool stride_is_off(const Stride *stride, const Point *to, size_t index);
bool stride_is_sound(const Stride *stride, const Point *to);

#endif
