/* One order's sweeps and solve as a single list of weighted sums, in bundles of four that don't
 * depend on each other. Each sum has a place of its own, and a bundle's places are adjacent. */
#ifndef CAROM_HAMILTON_LINEUP_H
#define CAROM_HAMILTON_LINEUP_H

#include "hamilton/taylor/pivots.h"

/* Where a weight comes from. */
typedef struct Origin {
    enum { FROM_NOWHERE, FROM_ONE, FROM_VALUE, FROM_PIVOT, FROM_LINK } kind; /* a link is negated */
    Slot slot; /* among the values, or the solver's cells */
} Origin;

/* The places start as the sweep's slots do, up to its last inner sum. */
typedef struct Lineup {
    LIST(uint32_t) lengths; /* the terms of each bundle's sums, with padding */
    Slots sources;          /* places, by bundle, term and lane */
    LIST(Origin) origins;   /* the same */
    Slot first_place;       /* of the bundles; a multiple of four */
    Slot *places;           /* by the sweep's slot, where it is at the end of the order */
} Lineup;

void lineup_init(Lineup *lineup, const Tape *tape, const Plan *plan);
void lineup_clear(Lineup *lineup);

#endif
