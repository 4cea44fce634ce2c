/* The adaptive Taylor integrator in floats. It is compiled once for doubles and once for MPFR, each
 * time as one unit made of the *_body.h files here.
 *
 * A step is planned before it is taken: the series, a length, and the first event within it. Times
 * inside the step are then read from its polynomials. */
#ifndef CAROM_HAMILTON_STEPPER_H
#define CAROM_HAMILTON_STEPPER_H

#include "hamilton/engine.h"
#include "hamilton/taylor/series.h"

#include <tgmath.h>

/* In units of an event's rounding noise: how near to zero it counts as zero, and how far past zero
 * it must go to have crossed. A formula that only stays at zero therefore causes nothing. */
enum { TOUCHING = 16, CROSSED = 64 };

/* The rounding noise in an event's first three coefficients. */
typedef struct Noise {
    Size of[3];
} Noise;

typedef struct Crossing {
    size_t event;
    int direction;
    Real at;
} Crossing;

/* A state as an unevaluated sum, so that rounding does not pile up from step to step. */
typedef struct Sum {
    Real *high;
    Real *low;
} Sum;

/* What planning a step has changed, as it was before. A save keeps that. */
typedef struct Unplanned {
    int64_t events;
    int *sides;
    double *basis; /* as in Solver */
    uint64_t plans;
} Unplanned;

typedef struct Stepper {
    Engine engine;
    const carom_system *system;
    Precision prec;
    size_t order;
    size_t count; /* of the state */
    Size epsilon;
    Real start_energy;
    Series series;
    struct LongSeries *long_series; /* what expands it, in MPFR */
    Sum state;                      /* at the start of the step */
    Size *peaks;                    /* the largest that each part of the state has been */
    Size floors[2]; /* the largest peak among coordinates and among partners, up to 1 */
    Size stride;    /* the power of two next to the length of a step */

    Real aim; /* the time that it was last sent to */
    bool has_aim;

    bool planned;
    Unplanned unplanned;
    Real unit; /* time moves by this much as s goes from 0 to 1 */
    Real length;
    Sum next;     /* the state at s = length, where `series` has then been evaluated */
    Real *slopes; /* its derivative by s */
    Noise *noise;
    size_t trigger; /* the event that ends the step, or NO_EVENT */
    bool pressed;   /* it is a barrier that never opened */
    bool balanced;  /* the frictions at rest have been set together since the clock last moved */
    int *sides;     /* by event: the sign that a watch last had, or 0 */
    LIST(Crossing) crossings;
    size_t announced;
    uint64_t stalled;  /* steps in a row that were too short for the clock */
    Real *corrections; /* room for the unknowns, twice */

    Real *now; /* the state that the caller sees, and room for two more */
    Series report;
    bool reported; /* `report` has been evaluated at `now` */
    bool solved;   /* and its multipliers exist */
} Stepper;

/* Each arithmetic defines these. A sketch is a series good enough to choose `length` from, and
 * refining makes it accurate up to there. */
static void begin_series(Stepper *stepper);
static void end_series(Stepper *stepper);
static void sketch_series(Stepper *stepper);
static void refine_series(Stepper *stepper);
/* The change from 0 to s of each part of the state but time, and its slope there. */
static void sum_changes(Real *changes, Real *slopes, const Stepper *stepper, const Real *s);

static inline Size size_of(const Real *x) {
    return fabs(real_get_size(x));
}

static inline Size larger(Size a, Size b) {
    return a > b ? a : b;
}

static inline int real_sign(const Real *x) {
    return (real_get_size(x) > 0) - (real_get_size(x) < 0);
}

static inline bool real_less(const Real *a, const Real *b, Precision prec) {
    REAL_LOCAL(difference, prec);
    real_sub(&difference, a, b, prec);
    return real_sign(&difference) < 0;
}

static inline void real_add_size(Real *out, Size x, Precision prec) {
    REAL_LOCAL(term, prec);
    real_set_size(&term, x);
    real_add(out, out, &term, prec);
}

static inline const Real *coefficient(const Stepper *stepper, size_t order, size_t column) {
    return series_row(&stepper->series, order) + column;
}

/* The size against which the rounding of one part of the state is measured. */
static inline Size scale_of(const Stepper *stepper, size_t index) {
    if (index == stepper->count - 1)
        return size_of(&stepper->series.values[index]);
    return larger(stepper->peaks[index], stepper->floors[index >= stepper->system->size]);
}

#endif
