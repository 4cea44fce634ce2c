/* The series of floats longer than doubles, for callers that work in MPFR.
 *
 * They are the midpoints of a tapered series (taper.h), since Arb sums products several times
 * faster than MPFR can. */
#ifndef CAROM_HAMILTON_LONG_SERIES_H
#define CAROM_HAMILTON_LONG_SERIES_H

#include "hamilton/taylor/pivots.h"

typedef struct LongSeries LongSeries;

/* The parts of a Series in MPFR that has been evaluated. */
typedef struct LongParts {
    mpfr_srcptr values;
    mpfr_srcptr cells;
    const Plan *plan;
    mpfr_ptr coefficients;
    mpfr_ptr guards;
} LongParts;

LongSeries *long_series_new(const Tape *tape, size_t order, slong prec);
void long_series_free(LongSeries *series);

/* Sets the coefficients and the guards, as taper_sketch does. */
void long_series_sketch(LongSeries *series, const LongParts *parts, mpfr_srcptr unit);

/* Then makes the coefficients as accurate as taper_plan describes. */
void long_series_refine(LongSeries *series, mpfr_ptr coefficients, const double *tolerances,
                        double length);

#endif
