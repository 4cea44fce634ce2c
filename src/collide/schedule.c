#include "collide/schedule.h"

#include "base/heap.h"
#include "collide/predict.h"
#include "collide/surround.h"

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

bool schedule_pop(Schedule *schedule, double horizon, Prediction *out) {
    while (schedule->heap.count > 0 && schedule->heap.items[0].early <= horizon) {
        *out = schedule->heap.items[0];
        heap_remove_first(schedule->heap.items, schedule->heap.count--, BY_EARLIEST);
        if (schedule_is_valid(schedule, out))
            return true;
    }
    return false;
}

static bool is_idle(const Schedule *schedule, uint32_t ball) {
    const State *state = schedule->state;
    return !state->world->has_moving_walls && filter_is_resting(state->filter, ball);
}

/* The box covers the flight from the floor to the lease's end, and that span is returned. A ball at
 * rest needs no end, unless walls may come round to it. */
static Approx grant_lease(Schedule *schedule, uint32_t ball, double start) {
    State *state = schedule->state;
    double stride = schedule->leases[ball].stride;
    double length =
        fmin(filter_travel_time(state->filter, ball, start, stride), schedule->longest_lease);
    double end = start + fmax(length, start * 0x1p-40);
    Approx when = {0, 0};
    bool resting = filter_is_resting(state->filter, ball);
    if (!resting || state->scenery.roaming.count > 0) {
        bool bounded = stride < UNBOUNDED_STRIDE * schedule->extent && isfinite(end);
        when = bounded ? approx_between(schedule->floor, end) : APPROX_UNKNOWN;
        if (bounded)
            schedule_push(schedule, (Prediction){end, end, contact_alone(ball), PREDICTION_LEASE, 0,
                                                 state->changes});
    }
    Box box = filter_sweep(state->filter, ball, resting ? (Approx){0, 0} : when, 0);
    if (!atlas_place(schedule->atlas, ball, &box))
        surround_halt_far(state, ball);
    return when;
}

/* A particle counts as a small part of its share of the room. */
static double size_of(const Schedule *schedule, uint32_t ball) {
    const carom_world *world = schedule->state->world;
    return world_is_particle(world, ball)
               ? schedule->extent /
                     (double)(world->ball_count + world->pieces.count - world->plane_count)
               : filter_radius(schedule->state->filter, ball);
}

/* Predicts for the walls that a ball's new lease brings near, and returns how many are near. `old`
 * is the box of the lease before it on the same flight, or NULL. */
static size_t predict_scenery(Schedule *schedule, uint32_t ball, Approx when, const Box *old,
                              Spent spent) {
    State *state = schedule->state;
    const Scenery *scenery = &state->scenery;
    Sites *found = &schedule->found;
    if (!scenery->atlas && scenery->roaming.count == 0)
        return 0;
    found->count = 0;
    if (!scenery_search(scenery, atlas_box(schedule->atlas, ball),
                        filter_wall_time(state->filter, when), found))
        surround_halt_far(state, ball);
    for (size_t i = 0; i < found->count; i++)
        if (!old || state->world->pieces.items[found->items[i].item].moves ||
            !atlas_surely_meets(scenery->atlas, found->items[i], old))
            predict_wall(schedule, ball, found->items[i], spent);
    return found->count;
}

/* The balls whose boxes meet this ball's. */
static const Sites *neighbours(Schedule *schedule, uint32_t ball) {
    if (!schedule->atlas)
        return &schedule->found;
    schedule->found.count = 0;
    if (!atlas_search(schedule->atlas, atlas_box(schedule->atlas, ball), &schedule->found))
        surround_halt_far(schedule->state, ball);
    Lease *lease = &schedule->leases[ball];
    size_t count = schedule->found.count + lease->walls_near;
    if (lease->renewals > LONG_FLIGHT || (lease->renewals > 0 && count <= FEW_NEIGHBOURS + 1))
        lease->stride = fmin(2 * lease->stride, schedule->longest_stride);
    else if (count > MANY_NEIGHBOURS + 1)
        lease->stride = fmax(lease->stride * MANY_NEIGHBOURS / (double)(count - 1),
                             size_of(schedule, ball) / 8);
    return &schedule->found;
}

void schedule_renew(Schedule *schedule, const Prediction *lease) {
    uint32_t ball = lease->contact.ball;
    Box old = *atlas_box(schedule->atlas, ball);
    schedule->leases[ball].renewals++;
    Approx when = grant_lease(schedule, ball, lease->early);
    schedule->leases[ball].walls_near =
        (uint32_t)predict_scenery(schedule, ball, when, &old, (Spent){0});
    const Sites *found = neighbours(schedule, ball);
    for (size_t i = 0; i < found->count; i++)
        if (!atlas_surely_meets(schedule->atlas, found->items[i], &old))
            predict_pair(schedule, ball, found->items[i], (Spent){0});
}

/* A ball that a face holds is watched for its coming to an end of it. */
static void predict_walls(Schedule *schedule, uint32_t ball, Approx when, Spent spent) {
    const State *state = schedule->state;
    const Stance *stance = state->stances[ball];
    const Sites *everywhere = &state->scenery.everywhere;
    for (size_t i = 0; i < 2 * stance->walls.count; i++) {
        Contact held = stance_wall(stance, ball, i / 2);
        if (contact_has_edges(state->world, held))
            predict_contact(schedule, contact_edge(state->world, held, i % 2), spent);
    }
    for (size_t i = 0; i < everywhere->count; i++)
        predict_wall(schedule, ball, everywhere->items[i], spent);
    schedule->leases[ball].walls_near =
        (uint32_t)predict_scenery(schedule, ball, when, NULL, spent);
}

static void predict_balls(Schedule *schedule, const Indices *balls, Spent spent) {
    const State *state = schedule->state;
    int64_t stamp = state->changes;
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        Lease *lease = &schedule->leases[ball];
        *lease =
            (Lease){stamp, fmin(lease->stride, fmin(schedule->extent, schedule->longest_stride)),
                    .deadline = INFINITY};
        if (state_is_pocketed(state, ball))
            continue;
        Approx when =
            schedule->atlas ? grant_lease(schedule, ball, schedule->floor) : APPROX_UNKNOWN;
        if (!is_idle(schedule, ball))
            predict_walls(schedule, ball, when, spent);
    }
    for (size_t i = 0; i < balls->count && state->halt != CAROM_LIMIT; i++) {
        uint32_t ball = balls->items[i];
        if (state_is_pocketed(state, ball))
            continue;
        const Sites *found = neighbours(schedule, ball);
        for (const Site *site = found->items; site < found->items + found->count; site++)
            if (site->item > ball || schedule->leases[site->item].changed != stamp)
                predict_pair(schedule, ball, *site, spent);
    }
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

const Sites *schedule_near(Schedule *schedule, uint32_t ball, Approx when, double margin) {
    if (schedule->atlas) {
        Box box = filter_sweep(schedule->state->filter, ball, when, margin);
        schedule->found.count = 0;
        if (!atlas_search(schedule->atlas, &box, &schedule->found))
            surround_halt_far(schedule->state, ball);
    }
    return &schedule->found;
}

static double extent_of(const State *state) {
    Box all = filter_sweep(state->filter, 0, (Approx){0, 0}, 0);
    double extent = state->scenery.extent;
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

/* In a periodic box, neither a ball nor a wall goes more than a period on one lease. */
static void limit_leases(Schedule *schedule) {
    const State *state = schedule->state;
    const carom_world *world = state->world;
    for (int k = 0; k < world->dimension; k++) {
        double period = world->rough_period[k].mid;
        if (exact_is_zero(&world->period[k]))
            continue;
        schedule->extent = fmax(schedule->extent, period);
        schedule->longest_stride = fmin(schedule->longest_stride, period);
        for (size_t i = 0; i < state->scenery.roaming.count; i++) {
            const Wall *wall =
                &world->walls[world->pieces.items[state->scenery.roaming.items[i]].wall];
            schedule->longest_lease = fmin(
                schedule->longest_lease, period / fabs(approx_from_exact(&wall->velocity[k]).mid));
        }
    }
}

void schedule_init(Schedule *schedule, State *state, bool all_pairs) {
    const carom_world *world = state->world;
    size_t count = world->ball_count;
    *schedule = (Schedule){.state = state,
                           .leases = memory_new(count, sizeof(Lease)),
                           .extent = extent_of(state),
                           .longest_stride = INFINITY,
                           .longest_lease = INFINITY,
                           .all_pairs = all_pairs};
    limit_leases(schedule);
    for (uint32_t ball = 0; ball < count; ball++) {
        LIST_PUSH(schedule->all, ball);
        LIST_PUSH(schedule->found, (Site){ball, 0});
        schedule->leases[ball].stride = size_of(schedule, ball);
    }
    if (world->is_periodic || state->scenery.atlas ||
        (!all_pairs && !world->has_unknowns && count >= FEWEST_FOR_GRID))
        schedule->atlas = atlas_new(world, count);
    schedule_restart(schedule);
}

void schedule_clear(Schedule *schedule) {
    for (size_t i = 0; i < schedule->times.count; i++)
        exact_array_free(schedule->times.items[i], 1);
    free(schedule->times.items);
    atlas_free(schedule->atlas);
    free(schedule->all.items);
    free(schedule->found.items);
    free(schedule->leases);
    free(schedule->heap.items);
}
