/* Equal rooms that fill the box of a gas, each with a list of the balls in it. Two balls that touch
 * are in one room, or in two that are adjacent. */
#ifndef CAROM_COLLIDE_ROOMS_H
#define CAROM_COLLIDE_ROOMS_H

#include "collide/filter.h"

enum { MOST_ROOMS_ACROSS = 1 << 14 };

/* A room, by its number along each axis. Along an open axis the numbers go on past the outer rooms,
 * which hold all that is beyond them. */
typedef struct Spot {
    int32_t at[MAX_DIMENSION];
} Spot;

typedef struct Rooms {
    int dimension;
    int32_t counts[MAX_DIMENSION];
    double origin[MAX_DIMENSION], width[MAX_DIMENSION];
    double period[MAX_DIMENSION];                                     /* 0 along an open axis */
    double rooms_in_unit[MAX_DIMENSION], laps_in_unit[MAX_DIMENSION]; /* 1 over those two */
    double least_width;
    double pad;    /* every width is 8 of these more than the largest diameter */
    double radius; /* the largest */
    uint32_t *firsts, *nexts;
    uint32_t *homes; /* each ball's room */
    bool *walled;    /* whether a ball within 4 pads of a room may touch a wall */
} Rooms;

/* False, with nothing to clear, unless the world is a gas: many balls of like sizes, with no walls
 * but planes at rest, in a box that those or its periods close. */
bool rooms_init(Rooms *rooms, const carom_world *world, Filter *filter);
void rooms_clear(Rooms *rooms);

static inline int32_t rooms_clamp(const Rooms *rooms, int axis, int32_t at) {
    return at < 0 ? 0 : (at < rooms->counts[axis] ? at : rooms->counts[axis] - 1);
}

/* Every ball starts in the first room. */
void rooms_move(Rooms *rooms, uint32_t ball, Spot spot);

/* Asks the cache for the rooms round a ball's own, in its plane. */
static inline void rooms_prefetch(const Rooms *rooms, uint32_t ball) {
    size_t across = (size_t)rooms->counts[0];
    size_t home = rooms->homes[ball];
    size_t row = home / across % (size_t)rooms->counts[1];
    __builtin_prefetch(&rooms->firsts[row > 0 ? home - across : home]);
    __builtin_prefetch(&rooms->firsts[home]);
    __builtin_prefetch(&rooms->firsts[row + 1 < (size_t)rooms->counts[1] ? home + across : home]);
    __builtin_prefetch(&rooms->walled[home]);
}

/* For snapshots. The first lists every ball, room by room. After the second, each must enter. */
void rooms_list_all(uint32_t *balls, const Rooms *rooms);
void rooms_empty(Rooms *rooms);
void rooms_enter(Rooms *rooms, uint32_t ball, Spot spot);

static inline bool rooms_is_walled(const Rooms *rooms, uint32_t ball) {
    return rooms->walled[rooms->homes[ball]];
}

/* The rooms from one corner to another, both included, in blocks that each lie in one image. */
typedef struct Walk {
    Spot from, to;
    Spot first_laps, last_laps;
    Spot laps;   /* of the present block */
    Image image; /* the same */
    int dimension;
    bool begun, straddles;
} Walk;

static inline int32_t rooms_laps(const Rooms *rooms, int axis, int32_t at) {
    int32_t count = rooms->counts[axis];
    if (rooms->period[axis] == 0 || (at >= 0 && at < count))
        return 0;
    return at < 0 ? -1 - (-1 - at) / count : at / count;
}

static inline Walk rooms_walk(const Rooms *rooms, Spot from, Spot to) {
    Walk walk = {from, to, .dimension = rooms->dimension};
    for (int k = 0; k < MAX_DIMENSION; k++)
        walk.straddles |= (from.at[k] < 0) | (to.at[k] >= rooms->counts[k]);
    for (int k = 0; walk.straddles && k < rooms->dimension; k++) {
        walk.laps.at[k] = walk.first_laps.at[k] = rooms_laps(rooms, k, from.at[k]);
        walk.last_laps.at[k] = rooms_laps(rooms, k, to.at[k]);
        walk.image += image_along(walk.dimension, k, walk.laps.at[k]);
    }
    return walk;
}

/* Moves on to the next block, if there is one. */
static inline bool walk_on(Walk *walk) {
    if (!walk->begun)
        return walk->begun = true;
    for (int k = 0; walk->straddles && k < walk->dimension; k++) {
        bool more = walk->laps.at[k] < walk->last_laps.at[k];
        int32_t step = more ? 1 : walk->first_laps.at[k] - walk->laps.at[k];
        walk->laps.at[k] += step;
        walk->image += image_along(walk->dimension, k, step);
        if (more)
            return true;
    }
    return false;
}

/* Lists the balls in the present block. `balls` has room for one more than there are. */
size_t rooms_list(uint32_t *balls, const Rooms *rooms, const Walk *walk);

#endif
