/* The part of one case that lies in the range of a plot. */
#ifndef CAROM_DRAW_PLOT_STRETCH_H
#define CAROM_DRAW_PLOT_STRETCH_H

#include "study/cases/cases.h"

enum { LOW, HIGH };

typedef struct StretchEnd {
    Root place;       /* borrowed */
    bool is_boundary; /* the case ends here, and not just the range */
    bool included;
    double when; /* its share of the range */
    arb_t enclosure;
} StretchEnd;

typedef struct Stretch {
    const Leaf *head;
    StretchEnd ends[2];
    bool is_point, log;
    arb_t length; /* if `log` is set, the logarithm of the ratio of the ends */
    slong guard;  /* the bits in which the ends agree */
} Stretch;

static inline const Root *interval_end(const Interval *interval, int side) {
    return side == LOW ? interval->from : interval->to;
}

/* False, with nothing to clear, if the two have no point in common. The range must outlive it, and
 * be positive if `log` is set. */
bool stretch_init(Stretch *stretch, Algebra *algebra, const Interval *interval,
                  const Exact range[2], bool log);
void stretch_clear(Stretch *stretch);

/* A fraction at about this share of the way in from one end, however short the stretch is. The
 * share is from 2^-200 to 1/2. */
void stretch_locate(Exact *out, const Stretch *stretch, int side, double share);

#endif
