/* What draws one curve: a pair of formulas, read at each moment. */
#ifndef CAROM_DRAW_PLOT_PEN_H
#define CAROM_DRAW_PLOT_PEN_H

#include "draw/plot/curve.h"
#include "draw/plot/probe.h"

/* A name in a pen's formulas, on its way from one moment to the next. */
typedef struct Leg {
    Term *term;
    double from, to;
    double laps; /* the periods that are taken off it */
} Leg;

typedef struct Pen {
    Probe *across, *upward;
    size_t ball; /* or EACH_BALL if it is of none */
    size_t panel, curve;
    LIST(Leg) legs; /* only if a formula wraps, and from the first moment on */
    double when;    /* of the latest moment */
} Pen;

/* Adds the present moment to the pen's curve. The line is broken wherever a position has crossed a
 * side of a periodic box, and it ends where a ball that it is of leaves the table. */
void pen_move(Pen *pen, Curve *curve, Source *source, double when);
void pen_clear(Pen *pen);

#endif
