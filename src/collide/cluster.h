/* What the geometry of an impact's contacts implies, whatever the law. */
#ifndef CAROM_COLLIDE_CLUSTER_H
#define CAROM_COLLIDE_CLUSTER_H

#include "collide/impact.h"
#include "number/cone.h"

/* Whether the impact has walls that oppose each other, without which it can't jam. */
bool cluster_is_confined(const Impact *impact);

/* Whether every contact has a closed form for its normal. If not, a jam may go unseen. */
bool cluster_has_normals(const Impact *impact);

/* Whether a non-negative combination of the contacts' normals is proved to vanish on every ball,
 * while the walls and paddles close in along it. Some contact then always will be closing. */
bool cluster_is_crushed(const Impact *impact);

/* Whether the impact is crushed, or a non-negative combination of the normals that includes this
 * one is proved to vanish. If this one is closing, then one of them always will be. */
Verdict cluster_is_wedged(const Impact *impact, const Member *member);

/* Whether every order of bounces is proved to give the same velocities. */
bool cluster_ignores_order(const Impact *impact);

#endif
