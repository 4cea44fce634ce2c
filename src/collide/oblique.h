/* A whole oblique collision of two smooth balls with one acceleration, as one operation on
 * enclosures. It is the law of kernel_bounce.h, which it stands in for where it can.
 *
 * The midpoints go through it in fixed point. The radii go through a bound on its derivative, in
 * which errors cancel as they really do, and not once for each time that a formula uses them.
 * docs/speed-method.md derives the bounds. */
#ifndef CAROM_COLLIDE_OBLIQUE_H
#define CAROM_COLLIDE_OBLIQUE_H

#include "number/fixed.h"

typedef struct Mover {
    arb_ptr x, v;
    arb_srcptr a; /* NULL without gravity */
    double epoch;
    arb_srcptr weight; /* (1 + e)*m'/((m + m')*reach^2), where m' is the other's mass */
} Mover;

typedef struct Oblique {
    int dimension;
    Mover movers[2];
    arb_srcptr reach_squared;
    arb_srcptr offset; /* of the second's image; or NULL */
    double clock;      /* near their first touch */
    slong prec;        /* the most that is worth using */
    arb_ptr delay;     /* from the clock to the touch */
    arb_ptr apart;     /* from the first centre to the second, then */
} Oblique;

/* Sets the flights to those after the bounce, from the clock as their epoch. False, with nothing
 * changed, if the collision is nearly a graze, or is otherwise out of its range. */
bool oblique_collide(const Oblique *oblique, Bench *bench);

#endif
