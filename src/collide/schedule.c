#include "collide/schedule.h"

#include "base/heap.h"
#include "collide/leases.h"
#include "collide/surround.h"

static bool precedes(const void *a, const void *b, void *context) {
    (void)context;
    return ((const Prediction *)a)->early < ((const Prediction *)b)->early;
}

#define BY_EARLIEST ((HeapOrder){sizeof(Prediction), precedes, NULL})

static void sweep_out_stale(Schedule *schedule) {
    size_t count = schedule->heap.count;
    schedule->heap.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (schedule_is_valid(schedule, &schedule->heap.items[i])) {
            schedule->heap.items[schedule->heap.count++] = schedule->heap.items[i];
            heap_sift_up(schedule->heap.items, schedule->heap.count, BY_EARLIEST);
        }
    }
    schedule->sweep_at = 2 * schedule->heap.count + 32;
}

void schedule_push(Schedule *schedule, Prediction prediction) {
    if (schedule->heap.count >= schedule->sweep_at)
        sweep_out_stale(schedule);
    LIST_PUSH(schedule->heap, prediction);
    heap_sift_up(schedule->heap.items, schedule->heap.count, BY_EARLIEST);
}

void schedule_push_lasting(Schedule *schedule, Contact pair, const Exact *time) {
    Approx when = approx_from_exact(time);
    schedule_push(schedule,
                  (Prediction){fmax(schedule->floor, approx_lower(when)), approx_upper(when), pair,
                               PREDICTION_LASTING, (uint32_t)schedule->times.count,
                               schedule->state->changes});
    LIST_PUSH(schedule->times, exact_array_new(1));
    exact_set(schedule->times.items[schedule->times.count - 1], time);
}

void schedule_push_open(Schedule *schedule, Contact contact, PredictionKind kind, Side side) {
    schedule_push(schedule, (Prediction){schedule->floor, INFINITY, contact, kind, side,
                                         schedule->state->changes});
}

Instant schedule_instant(const Schedule *schedule, const Prediction *prediction) {
    if (prediction->kind == PREDICTION_LASTING)
        return instant_given(schedule->times.items[prediction->which]);
    Approx when = approx_between(prediction->early, prediction->late);
    if (prediction->late == INFINITY)
        when.mid = prediction->early; /* only as an origin: the radius is infinite */
    return (Instant){.kind = INSTANT_MEETING,
                     .when = when,
                     .contact = prediction->contact,
                     .side = (Side)prediction->which};
}

/* An alarm of the sentry comes out as a lease. */
bool schedule_pop(Schedule *schedule, double horizon, Prediction *out) {
    double alarm = schedule->sentry ? sentry_alarm(schedule->sentry) : INFINITY;
    while (schedule->heap.count > 0 && schedule->heap.items[0].early <= horizon &&
           !(schedule->sentry && alarm <= schedule->heap.items[0].early)) {
        *out = schedule->heap.items[0];
        heap_remove_first(schedule->heap.items, schedule->heap.count--, BY_EARLIEST);
        if (schedule_is_valid(schedule, out))
            return true;
    }
    *out = (Prediction){alarm, alarm, .kind = PREDICTION_LEASE};
    return schedule->sentry && alarm <= horizon;
}

void schedule_renew(Schedule *schedule, const Prediction *lease) {
    if (!schedule->sentry)
        leases_renew(schedule, lease);
    else if (!sentry_ring(schedule->sentry))
        leases_take_over(schedule, NULL);
}

static void predict_balls(Schedule *schedule, const Indices *balls, Spent spent) {
    for (size_t i = 0; i < balls->count; i++) {
        Lease *lease = &schedule->leases[balls->items[i]];
        *lease = (Lease){schedule->state->changes, lease->stride, .deadline = INFINITY};
    }
    if (!schedule->sentry)
        leases_grant(schedule, balls, spent);
    else if (!sentry_follow(schedule->sentry, balls, spent))
        leases_take_over(schedule, &spent);
}

void schedule_update(Schedule *schedule, const Indices *bounced, const Contact *spent,
                     size_t spent_count) {
    predict_balls(schedule, schedule->all_pairs ? &schedule->all : bounced,
                  (Spent){spent, spent_count});
}

void schedule_restart(Schedule *schedule) {
    Approx now = schedule->state->now.when;
    schedule->floor = fmax(0, approx_lower(now));
    schedule->latest = now.rad == 0 ? now.mid : approx_upper(now);
    predict_balls(schedule, &schedule->all, (Spent){0});
}

bool schedule_is_lone(const Schedule *schedule, Contact contact, Approx when) {
    return !contact_is_wall(schedule->state->world, contact) &&
           schedule_is_clear_of_walls(schedule, contact.ball) &&
           schedule_is_clear_of_walls(schedule, contact.other) &&
           sentry_is_lone(schedule->sentry, contact, when);
}

const Sites *schedule_near(Schedule *schedule, uint32_t ball, Approx when, double margin) {
    if (!schedule->atlas && !schedule->sentry)
        return &schedule->found;
    Box box = filter_sweep(schedule->state->filter, ball, when, margin);
    schedule->found.count = 0;
    if (!(schedule->sentry ? sentry_search(schedule->sentry, ball, &box, when, &schedule->found)
                           : atlas_search(schedule->atlas, &box, &schedule->found)))
        surround_halt_far(schedule->state, ball);
    return &schedule->found;
}

void schedule_init(Schedule *schedule, State *state, bool all_pairs) {
    size_t count = state->world->ball_count;
    *schedule = (Schedule){
        .state = state, .leases = memory_new(count, sizeof(Lease)), .all_pairs = all_pairs};
    for (uint32_t ball = 0; ball < count; ball++)
        LIST_PUSH(schedule->all, ball);
    schedule->sentry = all_pairs ? NULL : sentry_new(schedule);
    if (!schedule->sentry)
        leases_init(schedule);
    schedule_restart(schedule);
}

void schedule_clear(Schedule *schedule) {
    for (size_t i = 0; i < schedule->times.count; i++)
        exact_array_free(schedule->times.items[i], 1);
    free(schedule->times.items);
    sentry_free(schedule->sentry);
    atlas_free(schedule->atlas);
    free(schedule->all.items);
    free(schedule->found.items);
    free(schedule->leases);
    free(schedule->heap.items);
}
