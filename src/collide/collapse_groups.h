/* The groups of balls in a collapse, and the proofs that nothing else disturbs them before its
 * limit. */
#ifndef CAROM_COLLIDE_COLLAPSE_GROUPS_H
#define CAROM_COLLIDE_COLLAPSE_GROUPS_H

#include "collide/collapse.h"

/* A pattern is sought among ever more of the latest bounces, from the first depth to the last. */
enum { MOST_GROUPS = 8, FIRST_DEPTH = 8, LAST_DEPTH = 4 * LONGEST_PERIOD, CRUSH_DEPTH = 256 };

/* Balls that are proved to collapse if nothing else meets them. */
typedef struct Group {
    Pattern pattern;
    mag_t sway;
    const CollapseMap *map; /* if its proof has one */
} Group;

/* Which proof they had. The first two give a map to the limit, and the others bounds on it. */
typedef enum Argument { BY_RECURRENCE, BY_CRUSHING, BY_TURNING, BY_SETTLING } Argument;

/* Those that collapse together. The first is that of the latest bounce. */
typedef struct Groups {
    Group items[MOST_GROUPS];
    size_t count;
    Argument argument;
    bool promising; /* a proof has held, though its bounds may be too wide as yet */
} Groups;

void groups_clear(Groups *groups);

/* Frees a map, which may be NULL, and those after it. */
void collapse_maps_free(CollapseMap *map);

/* Whether each group is proved to meet nothing else before the horizon. */
bool groups_stay_clear(Collapse *collapse, const Groups *groups, double horizon);

/* SEARCH_FOUND if neither the limit nor any collision of other balls comes before `end`. Balls that
 * collapse at that very time are added to the groups. */
Search groups_come_first(Collapse *collapse, Groups *groups, const Instant *end,
                         const Instant *limit);

/* In an impact, the law must never turn to a contact outside the pattern. Under `ordered` it does
 * not reach those that come after all of the pattern's. */
bool groups_keep_the_law(Collapse *collapse, const Groups *groups);

#endif
