/* A tape run on enclosures in doubles (real_rough.h), for callers that work in Arb. */
#ifndef CAROM_HAMILTON_ROUGH_H
#define CAROM_HAMILTON_ROUGH_H

#include "hamilton/model/system.h"
#include "hamilton/taylor/pivots.h"

/* Past this order, the terms of a step are too small for doubles. */
enum { ROUGH_MAX_ORDER = 300 };

typedef struct Rough Rough;

/* If it `inverts`, it solves as solver_use_inverse describes. */
Rough *rough_new(const Tape *tape, size_t max_order, bool inverts);
void rough_free(Rough *rough);

void rough_set_branches(Rough *rough, const carom_system *system, const bool *branches);

/* As series_evaluate and series_expand. False unless K is regular and all values are finite. */
bool rough_expand(Rough *rough, arb_srcptr state, size_t order, const arb_t unit);

/* The parts of a Series in Arb that has been expanded to `order`, with `row` the last. */
typedef struct Handover {
    size_t order;
    arb_srcptr weights;
    arb_srcptr cells;
    arb_srcptr inverse;
    const Plan *plan;
    arb_srcptr left;
    arb_srcptr right;
    arb_srcptr row;
} Handover;

/* Takes that series on to `order`. */
void rough_continue(Rough *rough, const Handover *handover, size_t order, const arb_t unit);

/* The state and the unknowns. */
void rough_get_inputs(arb_ptr out, const Rough *rough);
void rough_get_row(arb_ptr out, const Rough *rough, size_t order);

/* Each column's polynomial up to `order` at s, or, if `absolute`, that of its terms' sizes. */
void rough_sum(arb_ptr out, const Rough *rough, size_t order, const arb_t s, bool absolute);

#endif
