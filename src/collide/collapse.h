/* Inelastic collapse: infinitely many collisions among a group of balls, in a finite time or within
 * one impact. It is proved where their sequence repeats. docs/proofs.md has the arguments. */
#ifndef CAROM_COLLIDE_COLLAPSE_H
#define CAROM_COLLIDE_COLLAPSE_H

#include "collide/law.h"
#include "collide/pattern.h"

typedef struct Collapse {
    Beats beats;

    CollapseMap *map; /* of the latest try, or NULL */
    size_t crush_due; /* the count of beats at which a crush is next looked for */
    Front *front;
    Impact *impact;
    const Law *law;
    const carom_run_options *options;
} Collapse;

void collapse_clear(Collapse *collapse);

/* Call after each step of an open impact, and after each impact. They return false if the run
 * halts: at the limit of a collapse, which is no later than `limit` if that is given, or because
 * the bounces have come to a standstill in time and the budget for them has run out. */
bool collapse_watch_impact(Collapse *collapse);
bool collapse_watch_run(Collapse *collapse, const Instant *limit);

/* The proofs. Each shows that the pattern goes on for ever, if nothing else meets its balls. */

/* Along fixed normals. Fills in the map, which must be the script's. In a pattern that is instant,
 * the law must leave its other contacts alone. Sets `sway` to a bound on sqrt(m)*|dv|, for a ball
 * of mass m whose velocity is still to change by dv. */
bool collapse_prove_linear(mag_t sway, CollapseMap *map, State *state, const Pattern *pattern,
                           carom_law law);

/* A row between walls or paddles that close in, in any sequence. Fills in the map in the same way.
 * Sets `sway` to a bound on how far a ball gets along the row. */
bool collapse_prove_crush(mag_t sway, CollapseMap *map, State *state, const Pattern *pattern);

/* For those two: sets the contacts and normals of the map. False unless they are proved to stay as
 * they are. */
bool collapse_read_normals(CollapseMap *map, State *state, const Pattern *pattern, Field *field);
/* The couplings of its first `size` contacts. */
void collapse_gram(Exact *out, const CollapseMap *map, size_t size, const carom_world *world,
                   Field *field);

/* Two contacts whose normals turn, or whose gaps gravity bends. Sets bounds on the time that is
 * left, and on how far a velocity is still to change. It succeeds only once they are far too small
 * for the filter to see. */
bool collapse_prove_turning(mag_t time, mag_t sway, State *state, const Pattern *pattern);

/* The same for one round contact, which has just bounced, and is lasting in the limit. */
bool collapse_prove_settling(mag_t time, mag_t sway, State *state, const Pattern *pattern);

#endif
