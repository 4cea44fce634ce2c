#include "collide/lookout.h"

#include "base/tournament.h"
#include "collide/track.h"

/* Past any of these, leases take over. The first also bounds the roundings in a track. */
enum { MOST_CROSSINGS = 1 << 12, MOST_RANGE = 8, MOST_IN_SIGHT = 400, MOST_IMAGES = 1 << 20 };

/* Times the width of a room: how far the fastest ball may have flown, so that the rounding of a
 * time moves none by more than 1/32 of a pad. */
static const double MOST_TRAVEL = 0x1p28;
static const double LAST_TIME = 0x1p200;
static const double MOST_SPEED = 0x1p200;

enum { MOST_SUITORS = 2 };

/* A ball's alarm is the earliest of four times. */
typedef struct Watch {
    double soonest;  /* its track touches that of `partner` */
    double others;   /* it touches no other track that it has seen before this */
    double crossing; /* it leaves its room */
    double expiry;   /* it may have strayed too far from the flight */
    Site partner;
    int64_t sighted;            /* the state's `changes` when the partner was seen */
    Approx began;               /* the flight */
    Image laps;                 /* that have been taken off its track */
    Site suitors[MOST_SUITORS]; /* the pairs of it that have come to be predicted, on this flight */
    uint8_t suitor_count;       /* one too many if there have been more */
    Spot spot;
    int16_t crossings;
    int8_t axis, step; /* of the next */
} Watch;

struct Lookout {
    Schedule *schedule;
    Rooms rooms;
    Track *tracks;
    Watch *watches;
    double (*pulls)[MAX_DIMENSION]; /* the balls' accelerations; NULL without gravity */
    double gravity[MAX_DIMENSION];
    Tournament alarms;
    uint32_t *listed;
    double present;   /* every ball is within 2 pads of its room, from now until its alarm */
    double top_speed; /* no track has been faster, or will be before its alarm */
    double expiry;
};

/* A look round from one ball. Tracks that touch by `until` are predicted at once. */
typedef enum Occasion { ON_BOUNCE, ON_CROSSING, ON_RECHECK } Occasion;

typedef struct Look {
    uint32_t ball;
    Occasion occasion;
    double from, until;
    Spent spent;
} Look;

#define FOR_ITS_SPACE(lookout, function, ...)                                             \
    ((lookout)->pulls                                                                     \
         ? function(__VA_ARGS__, (Space){(lookout)->rooms.dimension, (lookout)->gravity}) \
         : ((lookout)->rooms.dimension == 2                                               \
                ? function(__VA_ARGS__, (Space){2, NULL})                                 \
                : function(__VA_ARGS__, (Space){MAX_DIMENSION, NULL})))

static double lesser(double a, double b) {
    return b < a ? b : a;
}

Lookout *lookout_new(Schedule *schedule) {
    const carom_world *world = schedule->state->world;
    Rooms rooms;
    if (!rooms_init(&rooms, world, schedule->state->filter))
        return NULL;
    size_t count = world->ball_count;
    Lookout *lookout = memory_new(1, sizeof *lookout);
    *lookout = (Lookout){schedule,
                         rooms,
                         memory_new_aligned(count, sizeof(Track)),
                         memory_new(count, sizeof(Watch)),
                         world->has_gravity ? memory_new(count, sizeof *lookout->pulls) : NULL,
                         .alarms = tournament_new(count),
                         .listed = memory_new(count + 1, sizeof(uint32_t)),
                         .expiry = LAST_TIME};
    for (int k = 0; k < world->dimension; k++)
        lookout->gravity[k] = approx_from_exact(&world->gravity[k]).mid;
    return lookout;
}

void lookout_free(Lookout *lookout) {
    if (!lookout)
        return;
    rooms_clear(&lookout->rooms);
    free(lookout->tracks);
    free(lookout->watches);
    free(lookout->pulls);
    free(lookout->alarms.nodes);
    free(lookout->listed);
    free(lookout);
}

double lookout_alarm(const Lookout *lookout) {
    return lesser(tournament_time(&lookout->alarms), lookout->expiry);
}

double lookout_present(const Lookout *lookout) {
    return lookout->present;
}

bool lookout_began_near(const Lookout *lookout, Contact pair) {
    const Lease *leases = lookout->schedule->leases;
    uint32_t later =
        leases[pair.ball].changed > leases[pair.other].changed ? pair.ball : pair.other;
    Instant start = {.when = lookout->watches[later].began};
    Approx clearance = filter_answer(lookout->schedule->state->filter,
                                     &(Question){ASK_CLEARANCE, &start, .contact = pair});
    return approx_upper(clearance) < lookout->rooms.pad;
}

static Space own_space(const Lookout *lookout, uint32_t ball) {
    return (Space){lookout->rooms.dimension, lookout->pulls ? lookout->pulls[ball] : NULL};
}

static Site site_of(const Lookout *lookout, uint32_t ball, uint32_t other, Spot laps) {
    Image image = lookout->watches[ball].laps - lookout->watches[other].laps;
    for (int k = 0; k < lookout->rooms.dimension; k++)
        image += image_along(lookout->rooms.dimension, k, laps.at[k]);
    return (Site){other, image};
}

static void note_suitor(Watch *watch, Site site) {
    for (size_t i = 0; i < watch->suitor_count && i < MOST_SUITORS; i++)
        if (watch->suitors[i].item == site.item && watch->suitors[i].image == site.image)
            return;
    if (watch->suitor_count < MOST_SUITORS)
        watch->suitors[watch->suitor_count] = site;
    if (watch->suitor_count <= MOST_SUITORS)
        watch->suitor_count++;
}

static void note_suitors(Lookout *lookout, uint32_t ball, Site site) {
    note_suitor(&lookout->watches[ball], site);
    note_suitor(&lookout->watches[site.item], (Site){ball, -site.image});
}

/* Of two balls that bounce together, the first predicts the pair. A track of infinite radius is
 * predicted whenever it comes into sight, and so needs no second look. */
static void predict_now(Lookout *lookout, const Look *look, Site site) {
    Schedule *schedule = lookout->schedule;
    bool needed =
        look->occasion == ON_BOUNCE
            ? site.item > look->ball ||
                  schedule->leases[site.item].changed != schedule->leases[look->ball].changed
            : !(look->occasion == ON_RECHECK &&
                isinf(lookout->tracks[look->ball].radius + lookout->tracks[site.item].radius)) &&
                  !lookout_began_near(lookout, contact_across(look->ball, site.item, site.image));
    note_suitors(lookout, look->ball, site);
    if (needed)
        predict_pair(schedule, look->ball, site, look->spent);
}

static void sight(Lookout *lookout, const Look *look, uint32_t other, Spot laps, double time) {
    Watch *watch = &lookout->watches[look->ball];
    if (time <= look->until) {
        predict_now(lookout, look, site_of(lookout, look->ball, other, laps));
    } else if (time < watch->soonest) {
        watch->others = lesser(watch->others, watch->soonest);
        watch->soonest = time;
        watch->partner = site_of(lookout, look->ball, other, laps);
        watch->sighted = lookout->schedule->state->changes;
    } else {
        watch->others = lesser(watch->others, time);
    }
}

/* The first pass has no branch, and leaves few for the second. */
TRACK_INLINE void scan_in(Lookout *lookout, const Look *look, Spot from, Spot to, Space space) {
    const Track *tracks = lookout->tracks;
    uint32_t *listed = lookout->listed;
    Track here = track_at(&tracks[look->ball], look->from, space);
    for (Walk walk = rooms_walk(&lookout->rooms, from, to); walk_on(&walk);) {
        Track own = here;
        for (int k = 0; k < space.dimension; k++)
            own.x[k] -= walk.laps.at[k] * lookout->rooms.period[k];
        size_t count = rooms_list(listed, &lookout->rooms, &walk);
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t other = listed[i];
            listed[kept] = other;
            kept +=
                course_may_touch(track_course(&own, &tracks[other], space)) & (other != look->ball);
        }
        for (size_t i = 0; i < kept; i++)
            sight(lookout, look, listed[i], walk.laps,
                  look->from + course_delay(track_course(&own, &tracks[listed[i]], space)));
        if (count > MOST_IN_SIGHT)
            lookout->expiry = lesser(lookout->expiry, look->until);
    }
}

static void scan(Lookout *lookout, const Look *look, Spot from, Spot to) {
    FOR_ITS_SPACE(lookout, scan_in, lookout, look, from, to);
}

static Spot spot_beside(const Lookout *lookout, uint32_t ball, int32_t step) {
    Spot spot = {{0}};
    for (int k = 0; k < lookout->rooms.dimension; k++)
        spot.at[k] = rooms_clamp(&lookout->rooms, k, lookout->watches[ball].spot.at[k]) + step;
    return spot;
}

static void scan_round(Lookout *lookout, const Look *look, int32_t range) {
    Watch *watch = &lookout->watches[look->ball];
    watch->soonest = watch->others = INFINITY;
    scan(lookout, look, spot_beside(lookout, look->ball, -range),
         spot_beside(lookout, look->ball, range));
}

/* The sum of the coordinates' sizes is above the length, and the speed is convex in time. */
static void note_speed(Lookout *lookout, uint32_t ball, double time) {
    Track track = track_at(&lookout->tracks[ball], time, own_space(lookout, ball));
    double speed = fabs(track.v[0]) + fabs(track.v[1]) + fabs(track.v[2]);
    if (speed <= lookout->top_speed)
        return;
    lookout->top_speed = speed < MOST_SPEED ? speed : INFINITY;
    lookout->expiry =
        lesser(lookout->expiry, MOST_TRAVEL * lookout->rooms.least_width / lookout->top_speed);
}

/* A track leaves its room once it is a pad outside, so that it can't go to and fro at one time. */
TRACK_INLINE void find_crossing_in(Lookout *lookout, uint32_t ball, Space space) {
    const Rooms *rooms = &lookout->rooms;
    Watch *watch = &lookout->watches[ball];
    if (space.gravity)
        space.gravity = lookout->pulls[ball];
    Track track = track_at(&lookout->tracks[ball], lookout->present, space);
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
    watch->axis = (int8_t)(way / 2);
    watch->step = (int8_t)(2 * (way % 2) - 1);
    watch->crossing = lookout->present + (least > 0 ? least : 0);
    if (space.gravity && isfinite(least))
        note_speed(lookout, ball, watch->crossing);
}

static void find_crossing(Lookout *lookout, uint32_t ball) {
    FOR_ITS_SPACE(lookout, find_crossing_in, lookout, ball);
}

static void set_alarm(Lookout *lookout, uint32_t ball) {
    const Watch *watch = &lookout->watches[ball];
    tournament_set(
        &lookout->alarms, ball,
        lesser(lesser(watch->soonest, watch->others), lesser(watch->crossing, watch->expiry)));
}

static void watch_walls(Lookout *lookout, uint32_t ball, bool regardless, Spent spent) {
    const Rooms *rooms = &lookout->rooms;
    if (regardless || rooms->walled[rooms_number(rooms, lookout->watches[ball].spot)])
        predict_everywhere(lookout->schedule, ball, spent);
}

static bool cross(Lookout *lookout, uint32_t ball) {
    Rooms *rooms = &lookout->rooms;
    Watch *watch = &lookout->watches[ball];
    int k = (unsigned char)watch->axis;
    if (++watch->crossings > MOST_CROSSINGS)
        return false;
    size_t before = rooms_number(rooms, watch->spot);
    int32_t laps = rooms_laps(rooms, k, watch->spot.at[k] += watch->step);
    watch->spot.at[k] -= laps * rooms->counts[k];
    watch->laps += image_along(rooms->dimension, k, laps);
    lookout->tracks[ball].x[k] -= laps * rooms->period[k];
    rooms_move(rooms, ball, before, rooms_number(rooms, watch->spot));
    Spot from = spot_beside(lookout, ball, -1);
    Spot to = spot_beside(lookout, ball, 1);
    from.at[k] = to.at[k] = watch->step > 0 ? to.at[k] : from.at[k];
    if (rooms->period[k] != 0 || from.at[k] == rooms_clamp(rooms, k, from.at[k]))
        scan(lookout, &(Look){ball, ON_CROSSING, lookout->present, lookout->present, {0}}, from,
             to);
    watch_walls(lookout, ball, false, (Spent){0});
    find_crossing(lookout, ball);
    return true;
}

bool lookout_ring(Lookout *lookout) {
    double time = tournament_time(&lookout->alarms);
    if (lookout->expiry <= time)
        return false;
    uint32_t ball = tournament_winner(&lookout->alarms);
    Watch *watch = &lookout->watches[ball];
    lookout->present = time;
    if (watch->expiry <= time)
        return false;
    if (watch->soonest <= time) {
        watch->soonest = INFINITY;
        if (lookout->schedule->leases[watch->partner.item].changed <= watch->sighted) {
            note_suitors(lookout, ball, watch->partner);
            predict_sighted(lookout->schedule, ball, watch->partner, watch->sighted);
        }
    } else if (watch->others <= time) {
        scan_round(lookout, &(Look){ball, ON_RECHECK, time, time, {0}}, 1);
    } else if (!cross(lookout, ball)) {
        return false;
    }
    set_alarm(lookout, ball);
    return true;
}

/* Takes whole periods off a coordinate, and returns its room. */
static bool fold(Approx *x, Watch *watch, const Lookout *lookout, int axis) {
    const Rooms *rooms = &lookout->rooms;
    if (rooms->period[axis] != 0) {
        double laps = x->mid / rooms->period[axis];
        if (!(fabs(laps) < (double)(image_most_laps(rooms->dimension) - MOST_CROSSINGS - 1)))
            return false;
        int64_t whole = (int64_t)laps - (laps < 0);
        watch->laps += image_along(rooms->dimension, axis, whole);
        *x = approx_sub(*x, approx_mul((Approx){(double)whole, 0},
                                       lookout->schedule->state->world->rough_period[axis]));
    }
    double at = (x->mid - rooms->origin[axis]) / rooms->width[axis];
    if (!(at > -MOST_CROSSINGS && at < rooms->counts[axis] + MOST_CROSSINGS))
        return false;
    watch->spot.at[axis] = (int32_t)at - (at < 0);
    if (rooms->period[axis] != 0)
        watch->spot.at[axis] = rooms_clamp(rooms, axis, watch->spot.at[axis]);
    return true;
}

/* The errors of the position, the velocity and the acceleration may each move the track by 1/8 of a
 * pad, within `span` of the present and until it expires. */
static bool lay_track(Lookout *lookout, uint32_t ball, double span) {
    const State *state = lookout->schedule->state;
    Rooms *rooms = &lookout->rooms;
    Watch *watch = &lookout->watches[ball];
    Track *track = &lookout->tracks[ball];
    Glimpse glimpse = filter_glimpse(state->filter, ball, lookout->present);
    size_t before = rooms_number(rooms, watch->spot);
    double errors[3] = {0};
    watch->laps = 0;
    for (int k = 0; k < rooms->dimension; k++) {
        if (!fold(&glimpse.x[k], watch, lookout, k))
            return false;
        track->x[k] = glimpse.x[k].mid;
        track->v[k] = glimpse.v[k].mid;
        errors[0] += glimpse.x[k].rad;
        errors[1] += glimpse.v[k].rad;
        errors[2] += glimpse.a[k].rad;
        if (lookout->pulls)
            lookout->pulls[ball][k] = glimpse.a[k].mid;
    }
    rooms_move(rooms, ball, before, rooms_number(rooms, watch->spot));
    bool falls_freely = !lookout->pulls || state->stances[ball]->fall == 0;
    track->time = lookout->present;
    track->radius = falls_freely ? filter_radius(state->filter, ball) + rooms->pad : INFINITY;
    double allowed = rooms->pad / 8;
    double life = allowed / errors[1];
    if (lookout->pulls) {
        life = lesser(life, sqrt(allowed / errors[2]));
        note_speed(lookout, ball, lookout->present - span);
    }
    note_speed(lookout, ball, lookout->present + span);
    watch->expiry = lookout->present + life;
    watch->crossings = 0;
    watch->suitor_count = 0;
    return errors[0] <= allowed && span < life;
}

/* Alarms may have rung ahead of the impact. Tracks that touch in between are within 2*V*span of
 * touching at the present, for the top speed V, and so the look goes that much further. */
bool lookout_follow(Lookout *lookout, const Indices *balls, Spent spent) {
    const Schedule *schedule = lookout->schedule;
    if (balls->count == lookout->alarms.count)
        lookout->present = schedule->floor;
    else if (lookout->present < schedule->floor)
        lookout->present = lesser(schedule->floor, tournament_time(&lookout->alarms));
    double from = lesser(schedule->floor, lookout->present);
    double until = schedule->latest > lookout->present ? schedule->latest : lookout->present;
    for (size_t i = 0; i < balls->count; i++)
        lookout->watches[balls->items[i]].began = schedule->state->now.when;
    for (size_t i = 0; i < balls->count; i++)
        if (!lay_track(lookout, balls->items[i], until - from))
            return false;
    double drift = 2 * lookout->top_speed * (until - from);
    if (!(drift < (MOST_RANGE - 1) * lookout->rooms.least_width && until < lookout->expiry))
        return false;
    int32_t range =
        drift < lookout->rooms.pad ? 1 : 2 + (int32_t)(drift / lookout->rooms.least_width);
    for (size_t i = 0; i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        watch_walls(lookout, ball, range > 1, spent);
        scan_round(lookout, &(Look){ball, ON_BOUNCE, from, until, spent}, range);
        find_crossing(lookout, ball);
        set_alarm(lookout, ball);
    }
    return true;
}

/* A pair that touches before the earliest alarm has come to be predicted, and so each is a suitor
 * of the other. */
bool lookout_is_lone(const Lookout *lookout, Contact pair, Approx when) {
    if (!(lookout->top_speed * when.rad < lookout->rooms.pad / 4))
        return false;
    Space space = {lookout->rooms.dimension, lookout->pulls ? lookout->gravity : NULL};
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(pair, side);
        const Watch *watch = &lookout->watches[ball];
        if (watch->suitor_count > MOST_SUITORS)
            return false;
        for (const Site *site = watch->suitors; site < watch->suitors + watch->suitor_count;
             site++) {
            if (contact_compare(contact_across(ball, site->item, site->image), pair) == 0)
                continue;
            Track own = track_at(&lookout->tracks[ball], when.mid, space);
            Image image = site->image - watch->laps + lookout->watches[site->item].laps;
            for (int k = 0; image != 0 && k < space.dimension; k++)
                own.x[k] -=
                    (double)image_laps(space.dimension, image, k) * lookout->rooms.period[k];
            if (!(track_course(&own, &lookout->tracks[site->item], space).c > 0))
                return false;
        }
    }
    return true;
}

/* A box in the frame of a ball's track, by its centre and half its sides. */
typedef struct Target {
    double centre[MAX_DIMENSION], half[MAX_DIMENSION];
    double time;
} Target;

TRACK_INLINE void search_in(Lookout *lookout, uint32_t ball, const Target *target, Walk walk,
                            Sites *found, Space space) {
    uint32_t *listed = lookout->listed;
    while (walk_on(&walk)) {
        double centre[MAX_DIMENSION];
        for (int k = 0; k < space.dimension; k++)
            centre[k] = target->centre[k] - walk.laps.at[k] * lookout->rooms.period[k];
        size_t count = rooms_list(listed, &lookout->rooms, &walk);
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            Track track = track_at(&lookout->tracks[listed[i]], target->time, space);
            bool apart = false;
            for (int k = 0; k < space.dimension; k++)
                apart |= fabs(track.x[k] - centre[k]) > target->half[k] + track.radius;
            listed[kept] = listed[i];
            kept += !apart;
        }
        for (size_t i = 0; i < kept; i++)
            LIST_PUSH(*found, site_of(lookout, ball, listed[i], walk.laps));
    }
}

static int32_t room_at(const Rooms *rooms, int axis, double x) {
    const double most = 0x1p29;
    double at = (x - rooms->origin[axis]) / rooms->width[axis];
    return at > -most ? (at < most ? (int32_t)at - (at < 0) : (int32_t)most) : (int32_t)-most;
}

bool lookout_search(Lookout *lookout, uint32_t ball, const Box *box, Approx when, Sites *found) {
    const Rooms *rooms = &lookout->rooms;
    double sway = lookout->top_speed * when.rad;
    double beyond = rooms->radius + 4 * rooms->pad + sway +
                    lookout->top_speed * fabs(when.mid - lookout->present);
    Target target = {.time = when.mid};
    Spot from = {{0}};
    Spot to = {{0}};
    double images = 1;
    for (int k = 0; k < rooms->dimension; k++) {
        double shift =
            (double)image_laps(rooms->dimension, lookout->watches[ball].laps, k) * rooms->period[k];
        double low = box->low[k] - shift;
        double high = box->high[k] - shift;
        target.centre[k] = low / 2 + high / 2;
        target.half[k] = (high - low) / 2 + sway + rooms->pad;
        from.at[k] = room_at(rooms, k, low - beyond);
        to.at[k] = room_at(rooms, k, isnan(beyond) ? INFINITY : high + beyond);
        images *= rooms->period[k] != 0 ? 2 + (high - low + 2 * beyond) / rooms->period[k] : 1;
    }
    if (!(images < MOST_IMAGES))
        return false;
    FOR_ITS_SPACE(lookout, search_in, lookout, ball, &target, rooms_walk(rooms, from, to), found);
    return true;
}
