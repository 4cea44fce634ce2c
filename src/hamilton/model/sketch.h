/* How a system is drawn: its `draw` section, or a default. It has no effect on the motion. */
#ifndef CAROM_HAMILTON_SKETCH_H
#define CAROM_HAMILTON_SKETCH_H

#include "base/space.h"
#include "hamilton/symbolic/graph.h"

typedef struct Spot {
    Expr at[MAX_DIMENSION]; /* those that were not given are zero */
} Spot;

typedef struct Bob {
    char *name;
    Expr radius;    /* a constant; zero leaves it to the painter */
    Expr mass;      /* a constant; zero if it is not known */
    int32_t colour; /* 0xRRGGBB, or -1 */
    bool trailed;
} Bob;

/* A rod or a spring, between two of the spots. */
typedef struct Tie {
    size_t ends[2];
    bool spring;
} Tie;

/* A fixed line: through `count` of the sketch's corners; or, for a curve, the way that one corner
 * goes as a variable runs through a range, with the others at their start. */
typedef struct Outline {
    size_t first, count;
    bool curve;
    size_t variable; /* its place in the state */
    Expr from, to;
} Outline;

typedef struct Sketch {
    int dimension;
    int up;           /* the axis that is drawn upwards */
    bool rods_stated; /* if not, bobs that keep their distance are joined */
    LIST(Bob) bobs;
    LIST(Spot) spots; /* of the bobs, and then of the other ends of ties */
    LIST(Tie) ties;
    LIST(Spot) corners;
    LIST(Outline) outlines;
} Sketch;

void sketch_clear(Sketch *sketch);

#endif
