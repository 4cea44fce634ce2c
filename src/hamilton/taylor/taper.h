/* Series in Arb, with each order at no more bits than it needs.
 *
 * Over a step the terms fall steadily, and a small term needs few bits. So a series is expanded
 * twice: as a sketch at 53 bits, from which the caller chooses the step, and then with the bits
 * that the sketch's terms call for. Orders that need no more than 53 run in doubles, if those have
 * the range. Enclosures hold at any precision, so no proof depends on these choices. */
#ifndef CAROM_HAMILTON_TAPER_H
#define CAROM_HAMILTON_TAPER_H

#include "hamilton/taylor/real_arb.h"

#include "hamilton/taylor/rough.h"
#include "hamilton/taylor/series.h"

typedef struct Taper {
    Series *series;
    Rough *rough;
    bool roughly;      /* doubles have the range for the latest sketch */
    slong *bits;       /* by order */
    size_t fine_order; /* above it, doubles suffice */
    size_t last_order; /* and above it, so do the rows of the sketch */
} Taper;

/* After the series has chosen whether to solve by its inverse. */
void taper_init(Taper *taper, Series *series);
void taper_clear(Taper *taper);

/* After series_evaluate: whether doubles have the range for the orders above 0. */
bool taper_fits_doubles(const Taper *taper, const arb_t unit);

/* As series_expand, but only to about 53 bits above order 2. */
void taper_sketch(Taper *taper, size_t order, const arb_t unit);

/* From the sketch, chooses bits that keep each column's rounding below its tolerance, for s up to
 * `length`. The tolerances and the length are given as their log2. */
void taper_plan(Taper *taper, size_t order, const double *tolerances, double length);

/* As series_expand, with those bits. The highest rows stay as sketched, so the state must be that
 * of the sketch, or lie within it. */
void taper_expand(Taper *taper, size_t order, const arb_t unit);

/* series_arb.c: as series_expand, with order k at bits[k], which never rise. Even an unproved
 * series gets radii up to order `measured`. */
void series_expand_tapered(const Series *series, size_t order, const Real *unit, const slong *bits,
                           size_t measured);

#endif
