/* The motion of a continuous system from its start at time 0: in doubles, in floats of any length,
 * or with proved digits. One thread uses a motion at a time.
 *
 * Times are formulas, which may use the constants under `let`, and units if the system has them.
 * Two that can be neither told apart nor proved equal are refused. Results between steps come from
 * each step's polynomial, so asking for them does not change the steps. */
#ifndef CAROM_MOTION_H
#define CAROM_MOTION_H

#include <carom/system.h>

CAROM_BEGIN

typedef struct carom_motion carom_motion;

/* The most digits that a motion can prove. */
#define CAROM_MAX_MOTION_DIGITS 1000

typedef enum carom_motion_event_kind {
    CAROM_MOTION_IMPACT,  /* one bounce at one barrier */
    CAROM_MOTION_CROSSING /* a watched formula changed sign */
} carom_motion_event_kind;

/* Valid during the callback only. */
typedef struct carom_motion_event {
    carom_motion_event_kind kind;
    const char *name; /* of the barrier or the watch */
    int direction;    /* of a crossing: 1 if the formula rises with time, and -1 if it falls */
    carom_number time;
    /* The coordinates and then their partners (carom_system_state_partner), after the event. */
    const carom_number *state;
} carom_motion_event;

typedef struct carom_motion_options {
    size_t size; /* see "Options" in common.h */

    int bits;            /* of unproved floats; 53, the default, is hardware doubles */
    int digits;          /* if not 0, prove this many significant digits instead */
    bool project_start;  /* move a start that breaks the constraints onto them */
    const char *stop_at; /* a watch whose first crossing ends the motion, or NULL */
    /* Called once for each event, in order, or NULL. */
    void (*on_event)(void *context, const carom_motion_event *event);
    carom_progress_fn on_progress; /* or NULL */
    void *context;                 /* for every callback */
    /* The budget, in bytes; or 0, the default, for carom_default_memory. A proof that would outgrow
     * it stops with CAROM_LIMIT, and a motion that can't start within it is refused. */
    size_t memory;
} carom_motion_options;

CAROM_API void carom_motion_options_init(carom_motion_options *options, size_t size);
static inline carom_motion_options carom_motion_default_options(void) {
    carom_motion_options options;
    carom_motion_options_init(&options, sizeof options);
    return options;
}

/* Fails if the start breaks a constraint or a barrier, or the equations are singular there. The
 * system must outlive the motion. */
CAROM_API carom_motion *carom_motion_new(const carom_system *system,
                                         const carom_motion_options *options, carom_error *error);

/* Accepts NULL. */
CAROM_API void carom_motion_free(carom_motion *motion);

/* Moves to a time, after any impacts at it, or as far as it can: see carom_motion_status. Negative
 * times lie in the past. A time nearer to 0 than the present one, or on its other side, is reached
 * afresh from the start. False only if `time` is refused. */
CAROM_API bool carom_motion_advance(carom_motion *motion, const char *time, carom_error *error);

/* Takes one step of the integrator's own choosing, onwards from 0. */
CAROM_API carom_status carom_motion_step(carom_motion *motion);

/* Called at each time of a list, to read the motion there. Return false to stop. */
typedef bool (*carom_motion_sample_fn)(void *context, carom_motion *motion);

/* Advances to each of `times` in turn, and then to `until` unless that is NULL. They must lead away
 * from 0 in one direction. It fails before it moves, if at all. */
CAROM_API bool carom_motion_evolve(carom_motion *motion, const char *const *times, size_t count,
                                   const char *until, carom_motion_sample_fn sample,
                                   carom_error *error);

/* The same for every multiple of the positive `interval` from 0 to `until`. */
CAROM_API bool carom_motion_evolve_every(carom_motion *motion, const char *interval,
                                         const char *until, carom_motion_sample_fn sample,
                                         carom_error *error);

/* How the latest move ended. */
CAROM_API carom_status carom_motion_status(const carom_motion *motion);

/* Why it stopped short of the time asked for, as a clause, or "" if it did not. A stop at
 * `stop_at` has a reason and the status CAROM_DONE. Valid until the next move. */
CAROM_API const char *carom_motion_reason(const carom_motion *motion);

/* One item of a quantity at the present time. Release it with carom_number_clear. Proving it may
 * take a new run at higher precision. False if it has no value here or could not be proved. */
CAROM_API bool carom_motion_read(carom_motion *motion, carom_quantity quantity, size_t index,
                                 carom_number *out);

/* All of a quantity as doubles, with NaN wherever carom_motion_read would fail. */
CAROM_API void carom_motion_values(carom_motion *motion, carom_quantity quantity, double *out);

typedef struct carom_motion_stats {
    uint64_t steps;          /* in all, with those of runs at too low a precision */
    uint64_t impacts;        /* up to the present time */
    uint64_t reruns;         /* from the start, at higher precision */
    int64_t bits;            /* the working precision */
    int64_t order;           /* of the Taylor series */
    double start_shift;      /* the most that project_start moved a coordinate */
    double start_rate_shift; /* and a rate or momentum */
} carom_motion_stats;

/* Valid until the next move. */
CAROM_API const carom_motion_stats *carom_motion_get_stats(const carom_motion *motion);

CAROM_END

#endif
