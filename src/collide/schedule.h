/* Predictions of collisions, in doubles, in the order of their earliest possible times.
 *
 * A prediction stays valid until one of its balls bounces. Which contacts are predicted, and when,
 * is up to the sentry in a gas (sentry.h), and to leases in any other world (leases.h). */
#ifndef CAROM_COLLIDE_SCHEDULE_H
#define CAROM_COLLIDE_SCHEDULE_H

#include "collide/state.h"

typedef enum PredictionKind {
    PREDICTION_LEASE,    /* the end of the lease of contact.ball */
    PREDICTION_POSSIBLE, /* a collision, no sooner than `early`, if any */
    PREDICTION_CERTAIN,  /* a collision from `early` to `late` */
    PREDICTION_SHARP,    /* the same, with bounds from a finer form than the filter */
    PREDICTION_LASTING   /* two objects come to press on each other, from `early` to `late` */
} PredictionKind;

typedef struct Prediction {
    double early, late;
    Contact contact;
    PredictionKind kind;
    uint32_t which; /* the Side of a collision, or the number of a lasting contact's time */
    int64_t stamp;  /* the state's `changes` when it was made */
} Prediction;

typedef LIST(Prediction) Predictions;

typedef enum Search { SEARCH_FOUND, SEARCH_NONE, SEARCH_HALTED } Search;

typedef struct Lease {
    int64_t changed;     /* the state's `changes` when the ball's flight began */
    double stride;       /* how far the ball may fly on one lease */
    double deadline;     /* a wall will have turned it by then */
    int16_t renewals;    /* since it last bounced, up to a limit */
    bool walled;         /* the walls that are everywhere have been predicted */
    uint32_t walls_near; /* how many its box meets */
} Lease;

typedef struct Schedule {
    State *state;
    Predictions heap;
    size_t sweep_at;     /* the size at which stale predictions are cleared out */
    LIST(Exact *) times; /* of lasting contacts */
    Lease *leases;
    struct Sentry *sentry; /* or NULL, and then there are leases */
    Atlas *atlas;          /* of the leases; NULL if every contact is a candidate */
    double extent;         /* of the balls and walls at the start */
    double longest_stride, longest_lease;
    bool all_pairs;
    Indices all; /* the balls */
    Sites found;
    double floor;  /* no collision that is still to come is earlier */
    double latest; /* no impact so far was later */
} Schedule;

void schedule_init(Schedule *schedule, State *state, bool all_pairs);
void schedule_clear(Schedule *schedule);

static inline bool schedule_is_valid(const Schedule *schedule, const Prediction *prediction) {
    Contact contact = prediction->contact;
    return schedule->leases[contact.ball].changed <= prediction->stamp &&
           (contact_is_wall(schedule->state->world, contact) ||
            schedule->leases[contact.other].changed <= prediction->stamp);
}

void schedule_push(Schedule *schedule, Prediction prediction);

/* Predicts a lasting contact, at a time in closed form. */
void schedule_push_lasting(Schedule *schedule, Contact pair, const Exact *time);

/* The time of a prediction that is certain. */
Instant schedule_instant(const Schedule *schedule, const Prediction *prediction);

/* Takes the first valid prediction, if it may be as early as `horizon`. */
bool schedule_pop(Schedule *schedule, double horizon, Prediction *out);

/* Predicts a meeting that is sure to come, or that may, at some time from now on. */
void schedule_push_open(Schedule *schedule, Contact contact, PredictionKind kind, Side side);

void schedule_renew(Schedule *schedule, const Prediction *lease);

/* Predicts afresh for the balls that have just bounced. `spent` are contacts, in their order, that
 * touch now and need no prediction: most such can't collide on these flights. */
void schedule_update(Schedule *schedule, const Indices *bounced, const Contact *spent,
                     size_t spent_count);

/* Predicts afresh for every ball, from the present, which is no earlier than any impact so far. */
void schedule_restart(Schedule *schedule);

/* Whether a ball is known to touch no wall, at any time that schedule_near could be asked about. */
static inline bool schedule_is_clear_of_walls(const Schedule *schedule, uint32_t ball) {
    return schedule->sentry && !schedule->leases[ball].walled;
}

/* Whether it is quickly proved that a contact's balls touch nothing else at such a time. */
bool schedule_is_lone(const Schedule *schedule, Contact contact, Approx when);

/* The balls that may be within `margin` of this one at a time in `when`, which every lease must
 * cover. The list may include the ball and its images, and lasts until the next call on the
 * schedule. */
const Sites *schedule_near(Schedule *schedule, uint32_t ball, Approx when, double margin);

/* Reading needs a new run's schedule, and its state to have been read. */
void schedule_transfer(Schedule *schedule, Porter *porter);
void prediction_transfer(Prediction *prediction, const Schedule *schedule, Porter *porter);

#endif
