#include "collide/schedule.h"

#include "base/heap.h"

enum {
    FEWEST_FOR_GRID = 12, /* with fewer balls, testing every pair is faster */
    /* A lease lengthens while its box meets few others, and shortens when it meets many. */
    FEW_NEIGHBOURS = 4,
    MANY_NEIGHBOURS = 10,
    /* After this many leases with no bounce it lengthens regardless, so that a flight that meets
     * nothing ends on a lease of all space. */
    LONG_FLIGHT = 32
};

static const double UNBOUNDED_STRIDE = 0x1p20; /* times the extent */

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

bool schedule_pop(Schedule *schedule, double horizon, Prediction *out) {
    while (schedule->heap.count > 0 && schedule->heap.items[0].early <= horizon) {
        *out = schedule->heap.items[0];
        heap_remove_first(schedule->heap.items, schedule->heap.count--, BY_EARLIEST);
        if (schedule_is_valid(schedule, out))
            return true;
    }
    return false;
}

typedef struct Spent {
    const Contact *contacts;
    size_t count;
} Spent;

static void predict(Schedule *schedule, Contact contact, Spent spent) {
    State *state = schedule->state;
    if (spent.count == 1 && contact_compare(spent.contacts[0], contact) == 0) {
        state->stats.by_construction++;
        return;
    }
    Forecast forecast = filter_forecast(state->filter, contact, state_pull(state, contact),
                                        schedule->floor, fmax(schedule->floor, schedule->latest));
    state->stats.predictions_made++;
    state->stats.by_filter += forecast.outlook != OUTLOOK_POSSIBLE;
    if (forecast.outlook == OUTLOOK_NEVER)
        return;
    if (spent.count > 1 &&
        bsearch(&contact, spent.contacts, spent.count, sizeof contact, by_contact)) {
        state->stats.by_construction++;
        return;
    }
    bool certain = forecast.outlook == OUTLOOK_CERTAIN;
    bool wall = contact_is_wall(state->world, contact);
    Lease *lease = &schedule->leases[contact.ball];
    /* What can't happen before a ball is sure to have turned would only go stale. */
    if (!schedule->all_pairs &&
        (forecast.early > lease->deadline ||
         (!wall && forecast.early > schedule->leases[contact.other].deadline)))
        return;
    if (wall && certain && forecast.late < lease->deadline)
        lease->deadline = forecast.late;
    schedule_push(schedule, (Prediction){forecast.early, forecast.late, contact,
                                         certain ? PREDICTION_CERTAIN : PREDICTION_POSSIBLE,
                                         SIDE_LEFT, state->changes});
}

/* Two particles with different accelerations meet only where one of them hits a wall that holds the
 * other, and that impact finds them. */
static void predict_pair(Schedule *schedule, uint32_t a, uint32_t b, Spent spent) {
    const State *state = schedule->state;
    Contact pair = contact_of(a, b);
    if (a == b || (filter_is_resting(state->filter, a) && filter_is_resting(state->filter, b)) ||
        contact_is_walled_off(state->world, pair) ||
        (contact_is_of_particles(state->world, pair) && state_is_curved(state, pair)))
        return;
    predict(schedule, pair, spent);
}

/* The box covers the flight from the floor to the lease's end. A ball at rest needs no end. */
static void grant_lease(Schedule *schedule, uint32_t ball, double start) {
    Filter *filter = schedule->state->filter;
    double stride = schedule->leases[ball].stride;
    double end = start + fmax(filter_travel_time(filter, ball, start, stride), start * 0x1p-40);
    Approx when = {0, 0};
    if (!filter_is_resting(filter, ball)) {
        bool bounded = stride < UNBOUNDED_STRIDE * schedule->extent && isfinite(end);
        when = bounded ? approx_between(schedule->floor, end) : APPROX_UNKNOWN;
        if (bounded)
            schedule_push(
                schedule,
                (Prediction){
                    end, end, {ball, ball}, PREDICTION_LEASE, 0, schedule->state->changes});
    }
    Box box = filter_sweep(filter, ball, when, 0);
    grid_place(schedule->grid, ball, &box);
}

/* A particle counts as a small part of its share of the room. */
static double size_of(const Schedule *schedule, uint32_t ball) {
    const carom_world *world = schedule->state->world;
    return world_is_particle(world, ball) ? schedule->extent / (double)world->ball_count
                                          : filter_radius(schedule->state->filter, ball);
}

/* The balls whose boxes meet this ball's. */
static const Indices *neighbours(Schedule *schedule, uint32_t ball) {
    if (!schedule->grid)
        return &schedule->found;
    grid_search(schedule->grid, grid_box(schedule->grid, ball), &schedule->found);
    Lease *lease = &schedule->leases[ball];
    size_t count = schedule->found.count - 1;
    if (lease->renewals > LONG_FLIGHT || (lease->renewals > 0 && count <= FEW_NEIGHBOURS))
        lease->stride *= 2;
    else if (count > MANY_NEIGHBOURS)
        lease->stride =
            fmax(lease->stride * MANY_NEIGHBOURS / (double)count, size_of(schedule, ball) / 8);
    return &schedule->found;
}

void schedule_renew(Schedule *schedule, const Prediction *lease) {
    uint32_t ball = lease->contact.ball;
    Box old = *grid_box(schedule->grid, ball);
    schedule->leases[ball].renewals++;
    grant_lease(schedule, ball, lease->early);
    const Indices *found = neighbours(schedule, ball);
    for (size_t i = 0; i < found->count; i++)
        if (!boxes_meet(&old, grid_box(schedule->grid, found->items[i])))
            predict_pair(schedule, ball, found->items[i], (Spent){0});
}

static void predict_balls(Schedule *schedule, const Indices *balls, Spent spent) {
    const carom_world *world = schedule->state->world;
    int64_t stamp = schedule->state->changes;
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        Lease *lease = &schedule->leases[ball];
        *lease = (Lease){stamp, fmin(lease->stride, schedule->extent), INFINITY, 0};
        if (schedule->grid)
            grant_lease(schedule, ball, schedule->floor);
        size_t objects = filter_is_resting(schedule->state->filter, ball)
                             ? 0
                             : world->ball_count + world->wall_count;
        for (uint32_t wall = (uint32_t)world->ball_count; wall < objects; wall++)
            if (!stance_holds(schedule->state->stances[ball], wall))
                predict(schedule, (Contact){ball, wall}, spent);
    }
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        const Indices *found = neighbours(schedule, ball);
        for (size_t j = 0; j < found->count; j++)
            if (found->items[j] > ball || schedule->leases[found->items[j]].changed != stamp)
                predict_pair(schedule, ball, found->items[j], spent);
    }
}

void schedule_update(Schedule *schedule, const Indices *bounced, const Contact *spent,
                     size_t spent_count) {
    predict_balls(schedule, schedule->all_pairs ? &schedule->found : bounced,
                  (Spent){spent, spent_count});
}

void schedule_restart(Schedule *schedule) {
    Indices all = {0};
    for (uint32_t ball = 0; ball < schedule->state->world->ball_count; ball++)
        LIST_PUSH(all, ball);
    Approx now = schedule->state->now.when;
    schedule->floor = fmax(0, approx_lower(now));
    schedule->latest = now.rad == 0 ? now.mid : approx_upper(now);
    predict_balls(schedule, &all, (Spent){0});
    free(all.items);
}

const Indices *schedule_near(Schedule *schedule, uint32_t ball, Approx when, double margin) {
    if (schedule->grid) {
        Box box = filter_sweep(schedule->state->filter, ball, when, margin);
        grid_search(schedule->grid, &box, &schedule->found);
    }
    return &schedule->found;
}

static double extent_of(const State *state) {
    Box all = filter_sweep(state->filter, 0, (Approx){0, 0}, 0);
    double extent = 0;
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        Box box = filter_sweep(state->filter, ball, (Approx){0, 0}, 0);
        for (int k = 0; k < state->world->dimension; k++) {
            all.low[k] = fmin(all.low[k], box.low[k]);
            all.high[k] = fmax(all.high[k], box.high[k]);
            extent = fmax(extent, all.high[k] - all.low[k]);
        }
    }
    return extent;
}

void schedule_init(Schedule *schedule, State *state, bool all_pairs) {
    size_t count = state->world->ball_count;
    *schedule = (Schedule){.state = state,
                           .leases = memory_new(count, sizeof(Lease)),
                           .extent = extent_of(state),
                           .all_pairs = all_pairs};
    for (uint32_t ball = 0; ball < count; ball++) {
        LIST_PUSH(schedule->found, ball);
        schedule->leases[ball].stride = size_of(schedule, ball);
    }
    if (!all_pairs && count >= FEWEST_FOR_GRID)
        schedule->grid = grid_new(count, state->world->dimension);
    schedule_restart(schedule);
}

void schedule_clear(Schedule *schedule) {
    for (size_t i = 0; i < schedule->times.count; i++)
        exact_array_free(schedule->times.items[i], 1);
    free(schedule->times.items);
    grid_free(schedule->grid);
    free(schedule->found.items);
    free(schedule->leases);
    free(schedule->heap.items);
}
