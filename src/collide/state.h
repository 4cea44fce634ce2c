/* The exact state of a run. A base in closed form and the history since then define it; the three
 * layers are views of it, which this file keeps in step and precise enough. */
#ifndef CAROM_COLLIDE_STATE_H
#define CAROM_COLLIDE_STATE_H

#include <carom/run.h>

#include "base/text.h"
#include "collide/enclosures.h"
#include "collide/floats.h"
#include "collide/footprint.h"
#include "collide/leeway.h"
#include "collide/retrace.h"
#include "collide/symmetry.h"
#include "world/scenery.h"

/* How far a run has come, or is to go. */
typedef struct Milestone {
    double collisions;
    double time;
} Milestone;

/* How far a saved run had got, and so what its callbacks had been told. All zero is nothing. */
typedef struct Progress {
    int64_t collisions;
    int64_t impacts; /* that were over, with landings and limits */
    int64_t assumed;
    double early, late; /* bounds on its clock */
    size_t samples;
    double sampled; /* about the time of the last */
} Progress;

/* A particle's place among those that were at one point with it; see clump.h. */
typedef struct Clump {
    int64_t impact; /* 0 if it was alone in its latest */
    size_t reversals;
    uint32_t first; /* of the clump */
    uint32_t rank;  /* how many were on its lower side */
    int axis;       /* k + 1 if they were all along axis k from it, and otherwise 0 */
} Clump;

/* The walls with two sides that a particle was on when its flight began, each with the side that it
 * left by. */
typedef struct Brink {
    int64_t stamp; /* the state's `changes` then */
    Contacts walls;
} Brink;

/* Balls that were crushed, and the axes along which their velocities then have no limit. */
typedef struct Crush {
    Indices balls;
    bool axes[MAX_DIMENSION];
} Crush;

/* What is left of a collapse that has no formula for its limit. */
typedef struct Blur {
    slong bits; /* no number that a run prints is further than 2^-bits from its limit; 0 for none */
    Indices balls;
    bool lasts; /* it takes time */
} Blur;

/* A run in plain floats has no enclosures, no history, and closed forms that are all lost. */
typedef struct Plain {
    int bits; /* 0 for a proved run */
    const FloatsKind *kind;
    Floats *floats;
} Plain;

typedef struct State {
    const carom_world *world;
    Flight **base; /* as Flights: the last state in which every coordinate had a closed form */
    History history;

    Filter *filter;
    Enclosures *enclosures; /* NULL in plain floats, and with unknowns; there is then no history */
    Forms *forms;
    Plain plain;
    size_t keep; /* the largest closed form worth keeping */
    bool *deep;  /* for each ball: whether it has lost a closed form */
    size_t deep_count;

    slong accuracy; /* no ball's is lower */
    slong least;    /* the accuracy that is kept up at all times */
    slong reserve;  /* the accuracy that should be left at the goal */
    slong depth; /* how far below the world's scales its decisions have lain, since time last moved
                    visibly */
    Milestone at_base, goal;
    bool counts; /* the goal's count of collisions is one that was asked for */
    Leeway leeway;
    Progress told; /* of the run that this one goes on from, which it may have to catch up with */

    Scenery scenery;
    Survey *survey;
    Sites sites;       /* scratch */
    Brink *brinks;     /* of the balls; NULL if none is a particle, or all walls are planes */
    uint32_t *pockets; /* as a Flight has them; NULL if there are none */

    Script script;
    Clump *clumps;          /* of the balls; NULL if none is a particle */
    const Stance **stances; /* of the balls */
    size_t reversals;       /* so far */
    Retrace *retrace;       /* NULL if the run has no reversals, or can't retrace */
    Symmetry *symmetry;     /* of the base; NULL until it is needed */
    uint64_t serial;        /* the last one given to a stand-in or a basis */
    int threads;
    int assume_ties;
    bool full_form_failed; /* since the base */

    Instant now;
    Exact restored_time; /* what `now` borrows, if a save gave it */
    Blur blur;
    Crush crush;
    double work;     /* in about machine-word products, but for that of `forms` */
    int64_t changes; /* impacts and reversals */
    int64_t collisions;
    int64_t landings; /* each sums infinitely many more */
    carom_run_stats stats;

    Footprint footprint;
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

/* Begins an impact at a meeting, which is that of the first of these contacts. */
void state_open(State *state, const Touching *touches, size_t count, const Instant *meeting);

/* So many balls no longer fit in the nearer caches. */
enum { MORE_THAN_CACHED = 1 << 13 };

/* Asks the cache for the numbers of a ball that may soon collide. */
void state_prefetch(const State *state, uint32_t ball);

/* Bounces at these contacts of the open impact, all at once. They are in order, and are a basis. */
void state_step(State *state, const Contact *contacts, const uint32_t *touches, size_t count);

/* In the open impact: begins a blend, in which this basis stops the contacts; and ends it, with the
 * restitution of one contact, by its number, or with none for the number after the last. `balls`
 * are all that it may change. */
void state_stick(State *state, const Indices *basis);
void state_blend(State *state, size_t softest, const Indices *balls);

/* In the open impact: scales a ball's velocity by the root of `energy_kept`. */
void state_damp(State *state, uint32_t ball);

/* Gives a ball a stance, at the start or in the open impact. */
void state_stand(State *state, uint32_t ball, const Stance *stance);

/* In the open impact: a pocket takes a ball. */
void state_pocket(State *state, Contact contact);

/* Makes the stances so far part of the base. Nothing else may have happened. */
void state_start(State *state);

/* Moves on to the landing of a ball, which then has the stance of `slide`. That and `time` are any
 * closed forms that are known of the result. */
void state_land(State *state, const Instant *landing, Grip grip, const Exact *time,
                const Flight *slide);

/* Moves on to the limit of the script's collapse, which is at `when`. The run can't go on from it.
 */
void state_collapse(State *state, Approx when);

/* Stands for the limit of a collapse from now on. The run can't go on from it. */
void state_blur(State *state, const Indices *balls, slong bits, bool lasts);

/* Moves the clock on to the next meeting, with no impact. The run can't go on from it. */
void state_stop_at(State *state, const Instant *meeting);

/* Moves the clock on to a time up to which nothing collides. Borrows it. */
void state_wait(State *state, const Exact *time);

static inline bool state_is_pocketed(const State *state, uint32_t object) {
    return state->pockets && object < state->world->ball_count && state->pockets[object];
}

static inline bool state_may_meet(const State *state, Contact contact) {
    const carom_world *world = state->world;
    bool plain = !world->has_particles && !world->has_paddles && !contact_is_hollow(world, contact);
    return !state_is_pocketed(state, contact.ball) && !state_is_pocketed(state, contact.other) &&
           (plain || contact_is_possible(world, contact));
}

/* Whether a contact is round, and its two sides differ in acceleration. */
static inline bool state_is_curved(const State *state, Contact contact) {
    if (!state->world->has_gravity || contact_is_flat(state->world, contact))
        return false;
    const Stance *own = state->stances[contact.ball];
    return contact_is_wall(state->world, contact)
               ? own->accelerates
               : own->fall != state->stances[contact.other]->fall;
}

/* stance_pull for a flat wall, and otherwise zero. */
static inline Sign state_pull(const State *state, Contact contact) {
    if (!state->world->has_gravity || !contact_is_flat(state->world, contact))
        return SIGN_ZERO;
    return stance_pull(state->stances[contact.ball], state->world, contact);
}

/* Notes that the law made a choice in the open impact that may matter. */
void state_fork(State *state);

/* Ends the open impact, which had these contacts, in order. `any_order` says that it is proved to
 * end the same way in every order of bounces. */
void state_close(State *state, const Contact *contacts, size_t count, bool any_order);

/* Negates every velocity at the next of the reversal times. */
void state_reverse(State *state);

/* What symmetry says of the present flights. No impact may be open. */
const Symmetry *state_symmetry(State *state);

/* Until the next event, the filter then changes only where it is told to. */
void state_settle(State *state);

/* Brings the other layers up to date after a ball's closed forms have changed. */
void state_follow_forms(State *state, uint32_t ball);

/* An enclosure of the answer as things stand, that spends what about `bits` need. In plain floats,
 * their value. */
void state_enclose(arb_t out, State *state, const Question *question, slong bits);

/* Replays at a higher precision until the accuracy is at least `bits`. False if that is past the
 * limit on precision, or if `stoppable` and the progress callback asks to stop. */
bool state_refine(State *state, slong bits, bool stoppable);

/* A decision may depend on the goal only through the next four, which narrow the leeway. */

/* Whether the run's count of collisions is at most so many further on. */
static inline bool state_ends_within(State *state, double collisions) {
    return counts_are_within(&state->leeway.goal, state->goal.collisions,
                             (double)state->collisions + collisions);
}

/* The same for a count that was asked for. */
static inline bool state_is_asked_within(State *state, double collisions) {
    return counts_are_within(&state->leeway.asked,
                             state->counts ? state->goal.collisions : INFINITY,
                             (double)state->collisions + collisions);
}

enum { WITHIN_REACH = 256 };

/* Whether the count is so near that it is better reached than summed past. */
static inline bool state_is_nearly_counted_out(State *state) {
    return state_ends_within(state, WITHIN_REACH);
}

/* Notes that what the run does is changed by this instant, which may be the stop. */
static inline void state_note_obstacle(State *state, const Instant *instant) {
    state->leeway.timed |= instant->kind == INSTANT_GIVEN && instant->when.mid == state->goal.time;
}

/* The impacts so far, with landings and limits. */
static inline int64_t state_count_impacts(const State *state) {
    return state->stats.impacts + (state->blur.bits > 0);
}

/* Whether the callbacks were told already of the next collision; and of what the latest impact has
 * that is no collision. The clock settles it if the run has summed other hops than it did then. */
static inline bool state_has_told_next(const State *state) {
    return state->collisions < state->told.collisions &&
           !(approx_lower(state->now.when) > state->told.late);
}

static inline bool state_has_told_latest(const State *state) {
    return state_count_impacts(state) <= state->told.impacts &&
           !(approx_lower(state->now.when) > state->told.late);
}

static inline double state_work(const State *state) {
    return state->work + forms_spent(state->forms);
}

/* Calls the progress callback. False, with the run halted, if it asks to stop. */
bool state_report_progress(State *state);

/* Stops the run, and returns false. */
bool state_halt(State *state, carom_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* For a run that has not halted. Reading needs a new one, that has its count of reversals. */
void state_transfer(State *state, Porter *porter);
/* Its encoding is durable. */
void clump_transfer(Clump *clump, Porter *porter);

#endif
