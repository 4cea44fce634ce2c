/* About how many bytes a motion takes. Nearly all are Taylor coefficients, whose number is fixed by
 * the equations and the order. */
#ifndef CAROM_HAMILTON_FOOTPRINT_H
#define CAROM_HAMILTON_FOOTPRINT_H

#include "hamilton/taylor/tape.h"

#include <float.h>
#include <math.h>

/* Where products are the cost, it is least at the order whose terms fall by e^2 each. In doubles
 * the sweeps cost more, and that favours fewer and longer steps. */
static inline size_t float_order(slong bits) {
    return bits == DBL_MANT_DIG ? 28 : (size_t)((double)bits * M_LN2 / 2) + 3;
}

double floats_footprint(const Tape *tape, slong bits);
double proof_footprint(const Tape *tape, slong bits);

#endif
