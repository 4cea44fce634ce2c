/* Hops: a ball's bounces on one flat wall that gravity draws it to, with nothing else between them.
 * If they lose speed there are infinitely many in a finite time, and the ball then slides along the
 * wall.
 *
 * The first are computed one by one. The rest are summed at once, when it is proved that nothing
 * else happens before their limit. docs/proofs.md has the argument. */
#ifndef CAROM_COLLIDE_HOP_H
#define CAROM_COLLIDE_HOP_H

#include "collide/impact.h"

typedef struct Streak {
    Contact wall; /* its `other` is 0 if the ball is not hopping */
    uint32_t count;
    uint32_t due;  /* the count at which summing is next tried; 0 until they are small or many */
    bool extra;    /* its latest hop was ripe, and might have been summed */
    double shrink; /* of the speed, so far */
    /* The earliest of its flights that had closed forms. Later ones grow, and land where it does.
     */
    Flight early;
} Streak;

typedef struct Hops {
    Streak *streaks; /* NULL in a world that has none */
    size_t count;
    bool symmetric; /* the law */
    bool eager;     /* hops are ripe from the first */
} Hops;

void hops_init(Hops *hops, const carom_world *world, carom_law law);
void hops_clear(Hops *hops);

/* Call after each step, and then when the impact has been closed. */
void hops_note_step(Hops *hops, const Impact *impact, bool blended);
void hops_note_close(Hops *hops, Impact *impact);

/* If they are eager, and a collision at this contact would be a hop, makes it ripe. */
void hops_hasten(Hops *hops, const State *state, Contact contact);

/* Ends a ball's streak. */
void hops_forget(Hops *hops, uint32_t ball);

/* Whether a collision at this contact would be a hop that need not be computed. */
static inline bool hops_are_ripe(const Hops *hops, Contact contact) {
    return hops->streaks && contact_compare(hops->streaks[contact.ball].wall, contact) == 0 &&
           hops->streaks[contact.ball].due > 0;
}

#endif
