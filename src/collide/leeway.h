/* Where a run stops can change what it does shortly before: which hops it sums, when it proves a
 * collapse, and how hard it compares times. The leeway is the set of stops with which it would have
 * done all that it has. A run that goes on from a snapshot to one of those equals an unbroken one.
 */
#ifndef CAROM_COLLIDE_LEEWAY_H
#define CAROM_COLLIDE_LEEWAY_H

#include <math.h>
#include <stdbool.h>

/* The counts of collisions that are above the first, and at most the second. */
typedef struct Counts {
    double above, most;
} Counts;

typedef struct Leeway {
    Counts goal;  /* for the run's count, which is infinite if it has none */
    Counts asked; /* the same, where a default is none */
    bool timed;   /* the stop must be at the same time */
} Leeway;

#define LEEWAY_FULL ((Leeway){{-1, INFINITY}, {-1, INFINITY}, false})

/* Whether the count is at most `bound`. From now on it is one of those with the same answer. */
static inline bool counts_are_within(Counts *counts, double count, double bound) {
    if (count <= bound)
        counts->most = fmin(counts->most, bound);
    else
        counts->above = fmax(counts->above, bound);
    return count <= bound;
}

static inline bool counts_have(Counts counts, double count) {
    return count > counts.above && count <= counts.most;
}

/* Whether it rules out some later stop. */
static inline bool leeway_is_narrow(const Leeway *leeway) {
    return leeway->timed || isfinite(leeway->goal.most) || isfinite(leeway->asked.most);
}

#endif
