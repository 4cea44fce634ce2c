/* What is near a ball, as the sentry sees it. */
#include "collide/sentry_parts.h"

enum { MOST_IMAGES = 1 << 20 };

/* A pair that touches before the earliest alarm has come to be predicted, and so each is a suitor
 * of the other. */
TRACK_INLINE bool has_no_other(const Sentry *sentry, uint32_t ball, Site partner, double time,
                               Space space) {
    const Watch *watch = &sentry->watches[ball];
    if (watch->suitor_count > MOST_SUITORS)
        return false;
    for (const Site *site = watch->suitors; site < watch->suitors + watch->suitor_count; site++) {
        if (site->item == partner.item && site->image == partner.image)
            continue;
        Track own = track_at(&sentry->tracks[ball], time, space);
        Image image = site->image - watch->laps + sentry->watches[site->item].laps;
        for (int k = 0; image != 0 && k < space.dimension; k++)
            own.x[k] -= (double)image_laps(space.dimension, image, k) * sentry->rooms.period[k];
        if (!tracks_are_apart(&own, &sentry->tracks[site->item], space))
            return false;
    }
    return true;
}

bool sentry_is_lone(const Sentry *sentry, Contact pair, Approx when) {
    bool lone = sentry->top_speed * when.rad < sentry->rooms.pad / 4;
    for (int side = 0; lone && side < 2; side++)
        lone = FOR_ITS_SPACE(sentry, has_no_other, sentry, contact_side(pair, side),
                             (Site){contact_side(pair, !side), side ? -pair.image : pair.image},
                             when.mid);
    return lone;
}

/* A box in the frame of a ball's track, by its centre and half its sides. */
typedef struct Target {
    double centre[MAX_DIMENSION], half[MAX_DIMENSION];
    double time;
} Target;

TRACK_INLINE void search_in(Sentry *sentry, uint32_t ball, const Target *target, Walk walk,
                            Sites *found, Space space) {
    uint32_t *listed = sentry->listed;
    while (walk_on(&walk)) {
        double centre[MAX_DIMENSION];
        for (int k = 0; k < space.dimension; k++)
            centre[k] = target->centre[k] - walk.laps.at[k] * sentry->rooms.period[k];
        size_t count = rooms_list(listed, &sentry->rooms, &walk);
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            Track track = track_at(&sentry->tracks[listed[i]], target->time, space);
            bool apart = false;
            for (int k = 0; k < space.dimension; k++)
                apart |= fabs(track.x[k] - centre[k]) > target->half[k] + track.radius;
            listed[kept] = listed[i];
            kept += !apart;
        }
        for (size_t i = 0; i < kept; i++)
            LIST_PUSH(*found, site_of(sentry, ball, listed[i], &walk));
    }
}

static int32_t room_at(const Rooms *rooms, int axis, double x) {
    const double most = 0x1p29;
    double at = (x - rooms->origin[axis]) / rooms->width[axis];
    return at > -most ? (at < most ? (int32_t)at - (at < 0) : (int32_t)most) : (int32_t)-most;
}

bool sentry_search(Sentry *sentry, uint32_t ball, const Box *box, Approx when, Sites *found) {
    const Rooms *rooms = &sentry->rooms;
    double sway = sentry->top_speed * when.rad;
    double beyond = rooms->radius + 4 * rooms->pad + sway +
                    sentry->top_speed * fabs(when.mid - sentry->present);
    Target target = {.time = when.mid};
    Spot from = {{0}};
    Spot to = {{0}};
    double images = 1;
    for (int k = 0; k < rooms->dimension; k++) {
        double shift =
            (double)image_laps(rooms->dimension, sentry->watches[ball].laps, k) * rooms->period[k];
        double low = box->low[k] - shift;
        double high = box->high[k] - shift;
        target.centre[k] = low / 2 + high / 2;
        target.half[k] = (high - low) / 2 + sway + rooms->pad;
        from.at[k] = room_at(rooms, k, low - beyond);
        to.at[k] = room_at(rooms, k, isnan(beyond) ? INFINITY : high + beyond);
        if (from.at[k] > to.at[k]) /* only the numbers of a forged save turn a box inside out */
            return false;
        images *= rooms->period[k] != 0 ? 2 + (high - low + 2 * beyond) / rooms->period[k] : 1;
    }
    if (!(images < MOST_IMAGES))
        return false;
    FOR_ITS_SPACE(sentry, search_in, sentry, ball, &target, rooms_walk(rooms, from, to), found);
    return true;
}
