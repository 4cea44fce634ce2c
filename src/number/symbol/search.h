/* The search for a point at which some conditions hold. */
#ifndef CAROM_NUMBER_SYMBOL_SEARCH_H
#define CAROM_NUMBER_SYMBOL_SEARCH_H

#include "number/symbol/polynomial.h"

typedef enum Finding {
    FINDING_NOTHING, /* within the budget */
    FINDING_POINT,
    FINDING_EMPTY /* there is proved to be none */
} Finding;

/* `point` has room for each unknown. It is given fractions where the search has the choice. */
Finding search_point(Exact *point, Algebra *algebra, const Conditions *conditions);

#endif
