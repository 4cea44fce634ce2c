#include "collide/leases.h"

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

void leases_renew(Schedule *schedule, const Prediction *lease) {
    uint32_t ball = lease->contact.ball;
    Box old = *atlas_box(schedule->atlas, ball);
    Lease *own = &schedule->leases[ball];
    own->renewals = (int16_t)(own->renewals + (own->renewals <= LONG_FLIGHT));
    Approx when = grant_lease(schedule, ball, lease->early);
    own->walls_near = (uint32_t)predict_scenery(schedule, ball, when, &old, (Spent){0});
    const Sites *found = neighbours(schedule, ball);
    for (size_t i = 0; i < found->count; i++)
        if (!atlas_surely_meets(schedule->atlas, found->items[i], &old))
            predict_pair(schedule, ball, found->items[i], (Spent){0});
}

static void predict_walls(Schedule *schedule, uint32_t ball, Approx when, Spent spent) {
    predict_everywhere(schedule, ball, spent);
    if (!predict_is_idle(schedule, ball))
        schedule->leases[ball].walls_near =
            (uint32_t)predict_scenery(schedule, ball, when, NULL, spent);
}

void leases_grant(Schedule *schedule, const Indices *balls, Spent spent) {
    const State *state = schedule->state;
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        Lease *lease = &schedule->leases[ball];
        lease->stride = fmin(lease->stride, fmin(schedule->extent, schedule->longest_stride));
        if (!state_is_pocketed(state, ball))
            predict_walls(schedule, ball,
                          schedule->atlas ? grant_lease(schedule, ball, schedule->floor)
                                          : APPROX_UNKNOWN,
                          spent);
    }
    for (size_t i = 0; i < balls->count && state->halt != CAROM_LIMIT; i++) {
        uint32_t ball = balls->items[i];
        if (state_is_pocketed(state, ball))
            continue;
        const Sites *found = neighbours(schedule, ball);
        for (const Site *site = found->items; site < LIST_END(*found); site++)
            if (site->item > ball || schedule->leases[site->item].changed != state->changes)
                predict_pair(schedule, ball, *site, spent);
    }
}

/* A contact that the sentry has predicted already may be predicted again. */
void leases_take_over(Schedule *schedule, const Spent *spent) {
    const State *state = schedule->state;
    Spent known = spent ? *spent : (Spent){0};
    double start = fmax(schedule->floor, sentry_present(schedule->sentry));
    leases_init(schedule);
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        predict_walls(schedule, ball, grant_lease(schedule, ball, start), known);
    for (uint32_t ball = 0; ball < state->world->ball_count && state->halt != CAROM_LIMIT; ball++) {
        const Sites *found = neighbours(schedule, ball);
        for (const Site *site = found->items; site < LIST_END(*found); site++) {
            bool fresh = spent && (schedule->leases[ball].changed == state->changes ||
                                   schedule->leases[site->item].changed == state->changes);
            if (site->item > ball &&
                (fresh || !sentry_began_near(schedule->sentry,
                                             contact_across(ball, site->item, site->image))))
                predict_pair(schedule, ball, *site, known);
        }
    }
    sentry_free(schedule->sentry);
    schedule->sentry = NULL;
}

static double extent_of(const State *state) {
    Approx now = {state->now.when.mid, 0};
    Box all = filter_sweep(state->filter, 0, now, 0);
    double extent = state->scenery.extent;
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        Box box = filter_sweep(state->filter, ball, now, 0);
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

void leases_init(Schedule *schedule) {
    const State *state = schedule->state;
    const carom_world *world = state->world;
    schedule->extent = extent_of(state);
    schedule->longest_stride = schedule->longest_lease = INFINITY;
    limit_leases(schedule);
    schedule->found.count = 0;
    for (uint32_t ball = 0; ball < world->ball_count; ball++) {
        LIST_PUSH(schedule->found, (Site){ball, 0});
        schedule->leases[ball].stride = size_of(schedule, ball);
    }
    if (world->is_periodic || state->scenery.atlas || schedule->sentry ||
        (!schedule->all_pairs && !world->has_unknowns && world->ball_count >= FEWEST_FOR_GRID))
        schedule->atlas = atlas_new(world, world->ball_count);
}
