/* One attempt to prove a motion, from the start and at one precision. docs/continuous-method.md
 * states the theorems.
 *
 * The state always encloses the true one. Time is part of it, so after an event the state is that
 * at the event's true time, which itself is only enclosed. */
#ifndef CAROM_HAMILTON_ATTEMPT_H
#define CAROM_HAMILTON_ATTEMPT_H

#include "hamilton/taylor/real_arb.h"

#include "hamilton/engine.h"
#include "hamilton/proof/leg.h"
#include "hamilton/taylor/taper.h"

/* Enough for boxes, which are wide. */
enum { ROUGH_BITS = 62 };

/* Why a run does not go on. The engine has the status and the reason. */
typedef enum Halt {
    HALT_NONE,
    HALT_PROVED,  /* the motion stops at the state; an interruption counts as this too */
    HALT_SHORT,   /* the state has become too wide */
    HALT_COARSE,  /* an event's digits need `deficit` more bits */
    HALT_DOUBT,   /* more precision might decide it */
    HALT_BLOCKED, /* no precision would */
} Halt;

/* What the attempts at one proof share. */
typedef struct Terms {
    Tape tape; /* of the collected residuals */
    slong prec;
    slong wanted;        /* the accuracy below which a run gives up */
    struct Frame *frame; /* or NULL for plain enclosures */
    uint64_t announced;  /* events that the caller has been given */
} Terms;

/* What a run knows about one event. */
typedef struct Track {
    bool active; /* a watch that nobody asked about is not followed */
    int side;    /* its sign on this leg, or 0 if it is zero all along */
    int last_side;
    bool closed; /* its zeros are known in closed form */
    Exact root;  /* then the first of them, or lost */
} Track;

/* The bits that a run had lost by some time. */
typedef struct Loss {
    double time;
    double bits;
} Loss;

typedef struct Attempt {
    Engine *engine;
    Terms *terms;
    const carom_system *system;
    size_t count; /* of the state */
    slong deficit;
    uint64_t events; /* so far, of those that the caller is given */
    Halt halt;
    bool begun;
    Loss losses[2]; /* when the count of steps was last a power of two, and the time before that */
    uint64_t steps;

    bool exact_rates;   /* at the start, every constraint's rate is exactly 0 */
    bool *exact_values; /* and whether each one's value is */
    arb_ptr exertion;   /* holds the integral of each multiplier over any part of the run */

    arb_ptr state;
    bool *branches;
    double floors[2]; /* log2 of the scale of the coordinates, and of their partners */

    Leg leg;
    Track *tracks;
    int *zeros;        /* by event: its leading coefficients that are known to be 0 */
    arb_t elapsed;     /* since the leg's anchor; exact */
    Exact closed_root; /* the first among the tracks, or lost */
    size_t closed_event;

    /* The planned step. The rows of `series` below `order` hold the Taylor coefficients at the
     * state, and row `order` holds the next one over all of `box`. */
    bool planned;
    bool sharp;     /* those rows are more than a sketch */
    bool rough_box; /* doubles have the range for its box */
    int stalled;    /* steps in a row that were too short for the clock */
    Series series;
    Series box;
    Taper taper;
    size_t order;
    double *tolerances; /* log2 of the truncation error that each column may have */
    slong stride;       /* time moves by the unit, which is +-2^stride, as s goes from 0 to 1 */
    arb_t unit;
    arb_t length;
    double caution; /* log2 of the share of the ideal step that boxes allow */
    size_t trigger; /* the event at `length`, or NO_EVENT */
    size_t doubted; /* an event that can't be followed past `length`, or NO_EVENT */

    arb_ptr now; /* the state that the caller sees */
    Exact *now_forms;
} Attempt;

static inline const Event *event_at(const Attempt *run, size_t event) {
    return &run->system->events.items[event];
}

/* attempt.c */

Attempt *attempt_new(Engine *engine, Terms *terms);
void attempt_free(Attempt *run);

/* Sets `now` to the state at `target`, or else sets `halt`, and `now` to where it got. */
void attempt_advance(Attempt *run, const Exact *target);

/* A time late in the next step. False if the run halts before one. */
bool attempt_next_time(Exact *time, Attempt *run);

/* Sets `halt` and the engine's reason, and returns false. */
bool attempt_halt(Attempt *run, Halt halt, carom_status status, const char *reason);
bool attempt_doubt(Attempt *run, size_t event, const char *what);

/* Sets a series to a state and to the run's branches, and evaluates. True if all is finite. */
bool attempt_evaluate(const Attempt *run, Series *series, arb_srcptr state);

/* Replaces enclosures by those of closed forms, where there are any. */
void tighten(arb_ptr state, const Exact *forms, size_t count, slong prec);

/* Proves digits of a form, or else of an enclosure. Otherwise `deficit` is the bits it lacks. */
bool prove_number(carom_number *out, slong *deficit, const arb_t x, const Exact *form, int digits);

/* enclose.c */

/* log2 of a bound on |x|, and minus infinity for 0. It guides choices and proves nothing. */
double log2_size(const arb_t x);

/* The order of a step, which is higher if doubles can take its last terms. */
size_t order_for(slong prec, bool roughly);

/* Gives the planned step's rows all the accuracy that the state has. */
void sharpen_series(Attempt *run);

/* The planned step's polynomials at s. */
void sum_state(arb_ptr out, const Attempt *run, const arb_t s);

/* Plans a step as far as the series goes, with no regard to events. Its rows are a sketch. */
bool enclose_step(Attempt *run);

/* search.c: ends the planned step at its first event. */
void cut_at_first_event(Attempt *run);

/* instant.c: with `zeros` set for the events that are zero at the state, does all that happens
 * there, and begins the next leg. */
bool pass_instant(Attempt *run, const Exact *target);

/* Evaluates `series` at the state, tightened by the anchor's forms. */
bool evaluate_instant(Attempt *run);

/* Gives the caller an event at the state, unless an earlier attempt has. */
bool announce_event(Attempt *run, size_t event, int direction);

/* impact.c: bounces until no barrier that touches is closing. */
bool resolve_contacts(Attempt *run);

/* accumulate.c: if the bounces at a barrier, which has just opened, are proved to accumulate within
 * the accuracy wanted, widens the state to hold their limit. */
bool enclose_limit(Attempt *run, size_t barrier);

#endif
