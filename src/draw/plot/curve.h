/* One series of a chart: points that are joined in order. */
#ifndef CAROM_DRAW_PLOT_CURVE_H
#define CAROM_DRAW_PLOT_CURVE_H

#include "base/memory.h"
#include "draw/palette.h"

#include <stdbool.h>

/* A jump is two of these with one x. One that has no place on the axes breaks the line. */
typedef struct Dot {
    double x, y;
    double when; /* in a film, from 0 at the start to 1 at the end */
} Dot;

typedef LIST(Dot) Dots;

/* An end of a line, or a point on its own. It is open if the curve only tends to it. */
typedef struct Mark {
    Dot dot;
    bool open;
} Mark;

/* Whether x never turns back, and if so on which kind of axis it is drawn. */
typedef enum Sweeping { SWEEP_NONE, SWEEP_LINEAR, SWEEP_LOG } Sweeping;

typedef struct Curve {
    char *name; /* for the legend, or NULL */
    Colour colour;
    double breadth; /* if positive, a band reaches this far above and below the line */
    Sweeping sweep;
    bool backdrop;  /* the axes need not hold it, and it is cut off at them */
    bool cut_short; /* what it is of was gone before the end */
    bool marked;    /* it has no marks but those that are listed */
    Dots dots;
    LIST(Mark) marks;
    size_t crowd; /* the count at which the dots are next thinned, or 0 at first */
} Curve;

/* A curve that sweeps is thinned as it grows, so its memory is bounded. */
void curve_add(Curve *curve, Dot dot);
void curve_clear(Curve *curve);

/* Cuts the range of x into `slices`, and keeps of each only the first, lowest, highest and last
 * dot. In a slice no wider than a pixel, those ink just what all of them would (Jugel and others,
 * "M4", 2014). No dot is moved. */
void dots_thin(Dots *dots, Sweeping sweep, double slices);

/* For dots in pixels: drops those that lie within `tolerance` of the line that is left. */
void dots_straighten(Dots *dots, double tolerance);

/* The pixels of a picture that lines have crossed, row by row. */
typedef struct Inked {
    bool *pixels;
    int width, height;
} Inked;

/* For dots in pixels: drops each step that crosses only pixels which are inked, and inks the rest.
 * So about no more steps are left, of any number of lines, than there are pixels. */
void dots_drop_retraced(Dots *dots, Inked *inked);

#endif
