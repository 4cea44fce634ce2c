#include "collide/sentry_parts.h"

/* Times the width of a room: how far the fastest ball may have flown, so that the rounding of a
 * time moves none by more than 1/32 of a pad. */
static const double MOST_TRAVEL = 0x1p28;
static const double LAST_TIME = 0x1p200;
static const double MOST_SPEED = 0x1p200;
/* A look lets even the tracks of held balls fall, and their squared distances must stay finite. */
static const double MOST_GRAVITY = 0x1p100;

static bool has_moderate_gravity(const carom_world *world) {
    for (int k = 0; k < world->dimension; k++)
        if (!(fabs(approx_from_exact(&world->gravity[k]).mid) < MOST_GRAVITY))
            return false;
    return true;
}

Sentry *sentry_new(Schedule *schedule) {
    const carom_world *world = schedule->state->world;
    Rooms rooms;
    if (!has_moderate_gravity(world) || !rooms_init(&rooms, world, schedule->state->filter))
        return NULL;
    size_t count = world->ball_count;
    Sentry *sentry = memory_new(1, sizeof *sentry);
    *sentry = (Sentry){schedule,
                       rooms,
                       memory_new_aligned(count, sizeof(Track)),
                       memory_new(count, sizeof(Watch)),
                       world->has_gravity ? memory_new(count, sizeof *sentry->pulls) : NULL,
                       .alarms = tournament_new(count),
                       .listed = memory_new(count + LANE_COUNT, sizeof(uint32_t)),
                       .expiry = LAST_TIME};
    for (int k = 0; k < world->dimension; k++)
        sentry->gravity[k] = approx_from_exact(&world->gravity[k]).mid;
    return sentry;
}

void sentry_free(Sentry *sentry) {
    if (!sentry)
        return;
    rooms_clear(&sentry->rooms);
    free(sentry->tracks);
    free(sentry->watches);
    free(sentry->pulls);
    tournament_clear(&sentry->alarms);
    free(sentry->listed);
    free(sentry);
}

double sentry_alarm(const Sentry *sentry) {
    return lesser(tournament_time(&sentry->alarms), sentry->expiry);
}

double sentry_present(const Sentry *sentry) {
    return sentry->present;
}

static Space own_space(const Sentry *sentry, uint32_t ball) {
    return (Space){sentry->rooms.dimension, sentry->pulls ? sentry->pulls[ball] : NULL};
}

/* The sum of the coordinates' sizes is above the length, and the speed is convex in time. */
static void note_speed(Sentry *sentry, uint32_t ball, double time) {
    Track track = track_at(&sentry->tracks[ball], time, own_space(sentry, ball));
    double speed = fabs(track.v[0]) + fabs(track.v[1]) + fabs(track.v[2]);
    if (speed <= sentry->top_speed)
        return;
    sentry->top_speed = speed < MOST_SPEED ? speed : INFINITY;
    sentry->expiry =
        lesser(sentry->expiry, MOST_TRAVEL * sentry->rooms.least_width / sentry->top_speed);
}

/* A track leaves its room once it is a pad outside, so that it can't go to and fro at one time. */
TRACK_INLINE void find_crossing_in(Sentry *sentry, uint32_t ball, Space space) {
    const Rooms *rooms = &sentry->rooms;
    Watch *watch = &sentry->watches[ball];
    if (space.gravity)
        space.gravity = sentry->pulls[ball];
    Track track = track_at(&sentry->tracks[ball], sentry->present, space);
    double least = INFINITY;
    int way = 0;
    for (int k = 0; k < space.dimension; k++) {
        double half = rooms->width[k] / 2 + rooms->pad;
        double off = track.x[k] - (rooms->origin[k] + (watch->spot.at[k] + 0.5) * rooms->width[k]);
        bool up = track.v[k] > 0;
        double delay = (half - copysign(1, track.v[k]) * off) / fabs(track.v[k]);
        if (space.gravity) {
            double rise = delay_to_rise(half - off, track.v[k], space.gravity[k]);
            delay = lesser(rise, delay_to_rise(half + off, -track.v[k], -space.gravity[k]));
            up = delay == rise;
        } else if (track.v[k] == 0) {
            continue;
        }
        way ^= (way ^ (2 * k + up)) & -(delay < least);
        least = lesser(least, delay);
    }
    watch->way = (uint8_t)way;
    watch->crossing = sentry->present + (least > 0 ? least : 0);
    if (space.gravity && isfinite(least))
        note_speed(sentry, ball, watch->crossing);
}

static void find_crossing(Sentry *sentry, uint32_t ball) {
    FOR_ITS_SPACE(sentry, find_crossing_in, sentry, ball);
}

/* A large gas would wait for memory at every alarm. So a ball's own data is asked for some thirty
 * alarms ahead, and what that leads to some four ahead. */
static void prefetch_coming(const Sentry *sentry, uint32_t ball) {
    enum { FAR_DEPTH = 5, NEAR_DEPTH = 2 };
    uint32_t far = tournament_coming(&sentry->alarms, ball, FAR_DEPTH);
    memory_prefetch(&sentry->watches[far], sizeof(Watch));
    __builtin_prefetch(&sentry->tracks[far]);
    __builtin_prefetch(&sentry->rooms.homes[far]);
    __builtin_prefetch(&sentry->rooms.nexts[far]);
    tournament_prefetch(&sentry->alarms, far);

    uint32_t near = tournament_coming(&sentry->alarms, ball, NEAR_DEPTH);
    const Watch *watch = &sentry->watches[near];
    rooms_prefetch(&sentry->rooms, near);
    if (!(watch->soonest < watch->crossing))
        return;
    uint32_t pair[] = {near, watch->partner.item};
    for (int side = 0; side < 2; side++) {
        state_prefetch(sentry->schedule->state, pair[side]);
        __builtin_prefetch(&sentry->schedule->leases[pair[side]]);
    }
    memory_prefetch(&sentry->watches[pair[1]], sizeof(Watch));
    __builtin_prefetch(&sentry->tracks[pair[1]]);
    tournament_prefetch(&sentry->alarms, pair[1]);
}

static void set_alarm(Sentry *sentry, uint32_t ball) {
    tournament_set(&sentry->alarms, ball, watch_alarm(&sentry->watches[ball]));
    if (sentry->alarms.count >= MORE_THAN_CACHED)
        prefetch_coming(sentry, ball);
}

static void watch_walls(Sentry *sentry, uint32_t ball, bool regardless, Spent spent) {
    if (regardless || rooms_is_walled(&sentry->rooms, ball))
        predict_everywhere(sentry->schedule, ball, spent);
}

static bool cross(Sentry *sentry, uint32_t ball) {
    Rooms *rooms = &sentry->rooms;
    Watch *watch = &sentry->watches[ball];
    int k = watch->way / 2;
    if (++watch->crossings > MOST_CROSSINGS)
        return false;
    int32_t laps = rooms_laps(rooms, k, watch->spot.at[k] += watch->way % 2 ? 1 : -1);
    watch->spot.at[k] -= laps * rooms->counts[k];
    watch->laps += image_along(rooms->dimension, k, laps);
    sentry->tracks[ball].x[k] -= laps * rooms->period[k];
    rooms_move(rooms, ball, watch->spot);
    sentry_look_ahead(sentry, ball);
    watch_walls(sentry, ball, false, (Spent){0});
    find_crossing(sentry, ball);
    return true;
}

bool sentry_ring(Sentry *sentry) {
    double time = tournament_time(&sentry->alarms);
    if (sentry->expiry <= time)
        return false;
    uint32_t ball = tournament_winner(&sentry->alarms);
    Watch *watch = &sentry->watches[ball];
    sentry->present = time;
    if (watch->expiry <= time)
        return false;
    if (watch->soonest <= time) {
        sentry_hand_over(sentry, ball);
    } else if (watch->others <= time) {
        sentry_look_round(sentry, &(Look){ball, ON_RECHECK, time, time, {0}}, 1);
    } else if (!cross(sentry, ball)) {
        return false;
    }
    set_alarm(sentry, ball);
    return true;
}

/* Takes whole periods off a coordinate, and returns its room. */
static bool fold(Approx *x, Watch *watch, const Sentry *sentry, int axis) {
    const Rooms *rooms = &sentry->rooms;
    if (rooms->period[axis] != 0) {
        double laps = x->mid * rooms->laps_in_unit[axis];
        if (!(fabs(laps) < (double)(image_most_laps(rooms->dimension) - MOST_CROSSINGS - 1)))
            return false;
        int64_t whole = (int64_t)laps - (laps < 0);
        watch->laps += image_along(rooms->dimension, axis, whole);
        if (whole != 0)
            *x = approx_sub(*x, approx_mul((Approx){(double)whole, 0},
                                           sentry->schedule->state->world->rough_period[axis]));
    }
    double at = (x->mid - rooms->origin[axis]) * rooms->rooms_in_unit[axis];
    if (!(at > -MOST_CROSSINGS && at < rooms->counts[axis] + MOST_CROSSINGS))
        return false;
    watch->spot.at[axis] = (int32_t)at - (at < 0);
    if (rooms->period[axis] != 0)
        watch->spot.at[axis] = rooms_clamp(rooms, axis, watch->spot.at[axis]);
    return true;
}

/* The errors of the position, the velocity and the acceleration may each move the track by 1/8 of a
 * pad, within `span` of the present and until it expires. */
static bool lay_track(Sentry *sentry, uint32_t ball, double span) {
    const State *state = sentry->schedule->state;
    Rooms *rooms = &sentry->rooms;
    Watch *watch = &sentry->watches[ball];
    Track *track = &sentry->tracks[ball];
    Glimpse glimpse = filter_glimpse(state->filter, ball, sentry->present);
    double errors[3] = {0};
    watch->laps = 0;
    for (int k = 0; k < rooms->dimension; k++) {
        if (!fold(&glimpse.x[k], watch, sentry, k))
            return false;
        track->x[k] = glimpse.x[k].mid;
        track->v[k] = glimpse.v[k].mid;
        errors[0] += glimpse.x[k].rad;
        errors[1] += glimpse.v[k].rad;
        errors[2] += glimpse.a[k].rad;
        if (sentry->pulls)
            sentry->pulls[ball][k] = glimpse.a[k].mid;
    }
    rooms_move(rooms, ball, watch->spot);
    bool falls_freely = !sentry->pulls || state->stances[ball]->fall == 0;
    track->time = sentry->present;
    track->radius = falls_freely ? filter_radius(state->filter, ball) + rooms->pad : INFINITY;
    double allowed = rooms->pad / 8;
    double life = allowed / errors[1];
    if (sentry->pulls) {
        life = lesser(life, sqrt(allowed / errors[2]));
        note_speed(sentry, ball, sentry->present - span);
    }
    note_speed(sentry, ball, sentry->present + span);
    watch->expiry = sentry->present + life;
    watch->crossings = 0;
    watch->suitor_count = 0;
    return errors[0] <= allowed && span < life;
}

/* Alarms may have rung ahead of the impact. Tracks that touch in between are within 2*V*span of
 * touching at the present, for the top speed V, and so the look goes that much further. */
bool sentry_follow(Sentry *sentry, const Indices *balls, Spent spent) {
    const Schedule *schedule = sentry->schedule;
    if (balls->count == sentry->alarms.count)
        sentry->present = schedule->floor;
    else if (sentry->present < schedule->floor)
        sentry->present = lesser(schedule->floor, tournament_time(&sentry->alarms));
    double from = lesser(schedule->floor, sentry->present);
    double until = schedule->latest > sentry->present ? schedule->latest : sentry->present;
    for (size_t i = 0; i < balls->count; i++)
        sentry->watches[balls->items[i]].began = schedule->state->now.when;
    for (size_t i = 0; i < balls->count; i++)
        if (!lay_track(sentry, balls->items[i], until - from))
            return false;
    double drift = 2 * sentry->top_speed * (until - from);
    if (!(drift < (MOST_RANGE - 1) * sentry->rooms.least_width && until < sentry->expiry))
        return false;
    int32_t range =
        drift < sentry->rooms.pad ? 1 : 2 + (int32_t)(drift / sentry->rooms.least_width);
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        watch_walls(sentry, ball, range > 1, spent);
        sentry_look_round(sentry, &(Look){ball, ON_BOUNCE, from, until, spent}, range);
        find_crossing(sentry, ball);
        set_alarm(sentry, ball);
    }
    return true;
}
