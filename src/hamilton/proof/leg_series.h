/* The inside of a leg, for the files that compute in closed forms. */
#ifndef CAROM_HAMILTON_LEG_SERIES_H
#define CAROM_HAMILTON_LEG_SERIES_H

#include "hamilton/taylor/real_exact.h"

#include "hamilton/proof/leg.h"
#include "hamilton/taylor/series.h"

struct LegSeries {
    Series series;
};

/* Sets the series to the anchor and the branches, with a fresh budget. */
Series *leg_load(Leg *leg, const bool *branches);

#endif
