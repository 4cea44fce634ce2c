/* What a ball sees in the rooms around it. */
#include "collide/sentry_parts.h"

/* With more balls than this in sight, rooms no longer pay. */
enum { MOST_IN_SIGHT = 400 };

enum { BATCH = 56 }; /* each has a bit of a mask */

bool sentry_began_near(const Sentry *sentry, Contact pair) {
    const Lease *leases = sentry->schedule->leases;
    uint32_t later =
        leases[pair.ball].changed > leases[pair.other].changed ? pair.ball : pair.other;
    Instant start = {.when = sentry->watches[later].began};
    Approx clearance = filter_answer(sentry->schedule->state->filter,
                                     &(Question){ASK_CLEARANCE, &start, .contact = pair});
    return approx_upper(clearance) < sentry->rooms.pad;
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

static void note_suitors(Sentry *sentry, uint32_t ball, Site site) {
    note_suitor(&sentry->watches[ball], site);
    note_suitor(&sentry->watches[site.item], (Site){ball, -site.image});
}

/* Of two balls that bounce together, the first predicts the pair. A track of infinite radius is
 * predicted whenever it comes into sight, and so needs no second look. */
static void predict_now(Sentry *sentry, const Look *look, Site site) {
    Schedule *schedule = sentry->schedule;
    bool needed =
        look->occasion == ON_BOUNCE
            ? site.item > look->ball ||
                  schedule->leases[site.item].changed != schedule->leases[look->ball].changed
            : !(look->occasion == ON_RECHECK &&
                isinf(sentry->tracks[look->ball].radius + sentry->tracks[site.item].radius)) &&
                  !sentry_began_near(sentry, contact_across(look->ball, site.item, site.image));
    note_suitors(sentry, look->ball, site);
    if (needed)
        predict_pair(schedule, look->ball, site, look->spent);
}

TRACK_INLINE void sight(Sentry *sentry, const Look *look, uint32_t other, const Walk *walk,
                        double time) {
    Watch *watch = &sentry->watches[look->ball];
    if (time <= look->until) {
        predict_now(sentry, look, site_of(sentry, look->ball, other, walk));
    } else if (time < watch->soonest) {
        watch->others = lesser(watch->others, watch->soonest);
        watch->soonest = time;
        watch->partner = site_of(sentry, look->ball, other, walk);
        watch->sighted = sentry->schedule->state->changes;
    } else {
        watch->others = lesser(watch->others, time);
    }
}

/* The first pass has no branch, and leaves few for the second. */
TRACK_INLINE void scan_batch(Sentry *sentry, const Look *look, const Track *own, const Walk *walk,
                             const uint32_t *batch, size_t count, Space space) {
    Courses courses[BATCH / LANE_COUNT];
    LaneBits masks = {0};
    LaneBits bits = {1, 2, 4, 8};
    for (size_t i = 0; i < count; i += LANE_COUNT, bits <<= LANE_COUNT) {
        track_courses(&courses[i / LANE_COUNT], own, sentry->tracks, batch + i, space);
        courses_mark(&masks, &courses[i / LANE_COUNT], &bits);
    }
    uint64_t mask = (uint64_t)(masks[0] | masks[1] | masks[2] | masks[3]);
    for (mask &= (UINT64_C(1) << count) - 1; mask != 0; mask &= mask - 1) {
        size_t i = (size_t)__builtin_ctzll(mask);
        if (batch[i] != look->ball)
            sight(sentry, look, batch[i], walk,
                  look->from + courses_delay(&courses[i / LANE_COUNT], i % LANE_COUNT));
    }
}

/* The lanes past the end of the list get the ball itself. */
TRACK_INLINE void scan_in(Sentry *sentry, const Look *look, const Spot *from, const Spot *to,
                          Space space) {
    uint32_t *listed = sentry->listed;
    Track here = track_at(&sentry->tracks[look->ball], look->from, space);
    for (Walk walk = rooms_walk(&sentry->rooms, *from, *to); walk_on(&walk);) {
        Track own = here;
        for (int k = 0; k < space.dimension; k++)
            own.x[k] -= walk.laps.at[k] * sentry->rooms.period[k];
        size_t count = rooms_list(listed, &sentry->rooms, &walk);
        for (size_t i = 0; i < LANE_COUNT; i++)
            listed[count + i] = look->ball;
        for (size_t first = 0; first < count; first += BATCH)
            scan_batch(sentry, look, &own, &walk, listed + first, FLINT_MIN(count - first, BATCH),
                       space);
        if (count > MOST_IN_SIGHT)
            sentry->expiry = lesser(sentry->expiry, look->until);
    }
}

WIDE static void scan_wide(Sentry *sentry, const Look *look, const Spot *from, const Spot *to) {
    FOR_ITS_SPACE(sentry, scan_in, sentry, look, from, to);
}

static void scan(Sentry *sentry, const Look *look, Spot from, Spot to) {
    if (has_wide_lanes())
        scan_wide(sentry, look, &from, &to);
    else
        FOR_ITS_SPACE(sentry, scan_in, sentry, look, &from, &to);
}

static Spot spot_beside(const Sentry *sentry, uint32_t ball, int32_t step) {
    Spot spot = {{0}};
    for (int k = 0; k < sentry->rooms.dimension; k++)
        spot.at[k] = rooms_clamp(&sentry->rooms, k, sentry->watches[ball].spot.at[k]) + step;
    return spot;
}

void sentry_look_round(Sentry *sentry, const Look *look, int32_t range) {
    Watch *watch = &sentry->watches[look->ball];
    watch->soonest = watch->others = INFINITY;
    scan(sentry, look, spot_beside(sentry, look->ball, -range),
         spot_beside(sentry, look->ball, range));
}

void sentry_look_ahead(Sentry *sentry, uint32_t ball) {
    const Watch *watch = &sentry->watches[ball];
    int k = watch->way / 2;
    Spot from = spot_beside(sentry, ball, -1);
    Spot to = spot_beside(sentry, ball, 1);
    from.at[k] = to.at[k] = watch->way % 2 ? to.at[k] : from.at[k];
    if (sentry->rooms.period[k] != 0 || from.at[k] == rooms_clamp(&sentry->rooms, k, from.at[k]))
        scan(sentry, &(Look){ball, ON_CROSSING, sentry->present, sentry->present, {0}}, from, to);
}

void sentry_hand_over(Sentry *sentry, uint32_t ball) {
    Watch *watch = &sentry->watches[ball];
    watch->soonest = INFINITY;
    if (sentry->schedule->leases[watch->partner.item].changed > watch->sighted)
        return;
    note_suitors(sentry, ball, watch->partner);
    predict_sighted(sentry->schedule, ball, watch->partner, watch->sighted);
}
