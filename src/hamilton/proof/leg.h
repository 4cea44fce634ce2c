/* What is known in closed form about a leg: the motion from one instant, its anchor, to the next.
 *
 * Enclosures never prove that something is zero, and mechanics is full of zeros: a body at rest, a
 * start on a barrier, an impact at the very time asked for. So the tape also runs on closed forms.
 * Time within a leg is u >= 0, the distance from the anchor in the direction of the run. */
#ifndef CAROM_HAMILTON_LEG_H
#define CAROM_HAMILTON_LEG_H

#include "hamilton/model/system.h"
#include "hamilton/taylor/pivots.h"
#include "number/transfer.h"

/* The highest order at which a coefficient is looked for, and the highest degree that is solved. */
enum { LEG_ORDER = 8, LEG_DEGREE = 2 };

typedef struct Leg {
    const carom_system *system;
    int direction;
    Field field;
    Exact *anchor; /* the state there; lost where it has no known form */
    int *degrees;  /* by column of the series: of its polynomial in u, or above LEG_DEGREE */
    size_t order;  /* up to which the series at the anchor is known */
    Exact *mix;    /* during an impact: see leg_impact.c */
    size_t mix_width;
    struct LegSeries *exact;
} Leg;

/* `plan` is that of an enclosure of K at the anchor, whenever the leg is used. */
void leg_init(Leg *leg, const carom_system *system, const Tape *tape, const Exact *start,
              int direction, const Plan *plan);
void leg_clear(Leg *leg);

/* Computes the values at the anchor, and leg_value gives one. */
void leg_evaluate(Leg *leg, const bool *branches);
const Exact *leg_value(const Leg *leg, Expr e);

/* Finds the polynomials. Event e is known to have zeros[e] leading coefficients of 0. */
void leg_analyse(Leg *leg, const bool *branches, const int *zeros);

/* After leg_analyse: the sign of one coefficient of an event, if its form is known. */
Sign leg_sign(Leg *leg, size_t event, size_t order);

/* The first u > 0 at which an event is zero; lost if there is none. False if the event is not a
 * polynomial with known coefficients. One that is always zero has no such u. */
bool leg_find_root(Exact *u, Leg *leg, size_t event);

/* The state at u, which may be lost. */
void leg_state_at(Exact *state, Leg *leg, const Exact *u);

/* Moves the anchor to u, which may be lost. */
void leg_move(Leg *leg, const Exact *u);

/* Uses the fact that an event is zero at the anchor, if it is linear in its one unknown. */
void leg_solve_event(Leg *leg, const bool *branches, size_t event);

/* What leg_state_at and leg_move need, for a save. */
void leg_transfer(Leg *leg, Transfer *transfer, Lexicon *lexicon);

/* leg_impact.c. An impact keeps the anchor up to date. */
void leg_begin_impact(Leg *leg, const bool *branches);
Sign leg_rate_sign(Leg *leg, const Event *barrier);
void leg_bounce(Leg *leg, const Event *barrier);
void leg_end_impact(Leg *leg);

#endif
