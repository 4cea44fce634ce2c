/* The exact state of a run. A base in closed form and the history since then define it; the three
 * layers are views of it, which this file keeps in step and precise enough. */
#ifndef CAROM_COLLIDE_STATE_H
#define CAROM_COLLIDE_STATE_H

#include <carom/run.h>

#include "base/text.h"
#include "collide/enclosures.h"
#include "collide/retrace.h"
#include "collide/symmetry.h"

/* How far a run has come, or is to go. */
typedef struct Milestone {
    double collisions;
    double time;
} Milestone;

typedef struct State {
    const carom_world *world;
    Flight *base; /* the last state in which every coordinate had a closed form */
    History history;

    Filter *filter;
    Enclosures *enclosures;
    Forms *forms;
    size_t keep; /* the largest closed form worth keeping */
    bool *deep;  /* for each ball: whether it has lost a closed form */
    size_t deep_count;

    slong accuracy; /* no ball's is lower */
    slong least;    /* the accuracy that is kept up at all times */
    slong reserve;  /* the accuracy that should be left at the goal */
    Milestone at_base, goal;

    const Exact *reversal_times; /* in rising order */
    size_t reversals;            /* so far */
    Retrace *retrace;            /* NULL if the run has no reversals */
    Symmetry *symmetry;          /* of the base; NULL until it is needed */
    uint64_t serial;             /* the last one given to a stand-in or a basis */
    int assume_ties;
    bool full_form_failed; /* since the base */

    Instant now;
    int64_t changes; /* impacts and reversals */
    int64_t collisions;
    carom_run_stats stats;

    carom_progress_fn on_progress;
    void (*on_notice)(void *context, const char *message);
    void *context;
    carom_status halt; /* why the run can't go on; CAROM_DONE while it can */
    Text reason;
} State;

void state_init(State *state, const carom_world *world, const carom_run_options *options);
void state_clear(State *state);

/* Before the first impact. Borrows the times, which are in rising order. */
void state_plan_reversals(State *state, const Exact *times);

/* A contact of an impact, with its axis as event_at has it. */
typedef struct Touching {
    Contact contact;
    int axis;
} Touching;

/* Begins an impact at the meeting of the first of these contacts, which is at `when`. */
void state_open(State *state, const Touching *touches, size_t count, Approx when);

/* Bounces at these contacts of the open impact, all at once. They are in order, and are a basis. */
void state_step(State *state, const Contact *contacts, const uint32_t *touches, size_t count);

/* Notes that the law made a choice in the open impact that may matter. */
void state_fork(State *state);

/* Ends the open impact, which had these contacts, in order. `any_order` says that it is proved to
 * end the same way in every order of bounces. */
void state_close(State *state, const Contact *contacts, size_t count, bool any_order);

/* Negates every velocity at the next of the reversal times. */
void state_reverse(State *state);

/* What symmetry says of the present flights. No impact may be open. */
const Symmetry *state_symmetry(State *state);

/* Brings the other layers up to date after a ball's closed forms have changed. */
void state_follow_forms(State *state, uint32_t ball);

/* Replays at a higher precision until the accuracy is at least `bits`. False if that is past the
 * limit on precision, or if `stoppable` and the progress callback asks to stop. */
bool state_refine(State *state, slong bits, bool stoppable);

/* Calls the progress callback. False, with the run halted, if it asks to stop. */
bool state_report_progress(State *state);

/* Stops the run, and returns false. */
bool state_halt(State *state, carom_status status, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
