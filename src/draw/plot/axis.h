/* An axis of a chart: its range, and round numbers along it. */
#ifndef CAROM_DRAW_PLOT_AXIS_H
#define CAROM_DRAW_PLOT_AXIS_H

#include <stdbool.h>
#include <stddef.h>

/* What an axis has to hold. All zero holds nothing. */
typedef struct Extent {
    size_t count; /* of the values that have a place */
    double low, high;
    double least_positive; /* 0 if there is none */
    bool has_zero;
} Extent;

/* A value that is not finite, or is within a few powers of ten of overflow, has no place. */
void extent_add(Extent *extent, double value);
void extent_join(Extent *extent, const Extent *other);

/* Text with a raised part, as in "10", "-16", "". */
typedef struct Numeral {
    char before[32], raised[8], after[40];
} Numeral;

typedef struct Tick {
    double share;  /* of the way along the axis */
    Numeral label; /* empty for a minor tick */
} Tick;

enum { MAX_TICKS = 96 };

typedef struct Axis {
    bool log;
    /* The ends, less `offset`; on a log axis, their powers of ten. */
    double low, high;
    double offset;
    double zero_room; /* the share at the start of a log axis that is set apart for 0 */
    Numeral key;      /* what turns a label into a value, such as "×10^-12 + 1.5"; or empty */
    Tick ticks[MAX_TICKS];
    size_t tick_count;
} Axis;

typedef struct AxisStyle {
    bool log;      /* it stays linear if no value is positive */
    bool whole;    /* the values are whole numbers */
    double margin; /* at each end of a linear axis, as a share of the range */
    double noise;  /* values closer than this share of their size are one value */
} AxisStyle;

/* With at most about `room` labels. */
void axis_fit(Axis *axis, const Extent *extent, AxisStyle style, double room);

/* The length of a linear axis, in its own units. */
double axis_span(const Axis *axis);

/* Lengthens a linear axis about its middle. */
void axis_stretch(Axis *axis, double span, double room);

/* How far along the axis a value lies, from 0 to 1 within its range. NaN if it has no place. */
double axis_share(const Axis *axis, double value);

#endif
