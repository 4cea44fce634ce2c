/* The series of a system of any size in doubles, by a lineup (lineup.h) whose bundles each run
 * in one vector. */
#ifndef CAROM_HAMILTON_BUNDLES_H
#define CAROM_HAMILTON_BUNDLES_H

#include "hamilton/taylor/real_double.h"

#include "hamilton/taylor/series.h"

typedef struct Bundles Bundles;

/* For the plan that the series' solver has now. */
Bundles *bundles_new(const Series *series);
void bundles_free(Bundles *bundles);

/* Whether they were made for this plan. */
bool bundles_follow(const Bundles *bundles, const Plan *plan);

/* Goes on from the values and from the state's coefficients of order 1, as series_expand does. */
void bundles_expand(Bundles *bundles, const Series *series, size_t order, double unit);

#endif
