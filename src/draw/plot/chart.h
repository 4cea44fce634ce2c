/* A chart of plain series, in panels. It knows nothing of where its numbers come from. */
#ifndef CAROM_DRAW_PLOT_CHART_H
#define CAROM_DRAW_PLOT_CHART_H

#include <carom/plot.h>

#include "draw/format.h"
#include "draw/plot/axis.h"
#include "draw/plot/curve.h"

enum { ACROSS, UPWARD };

/* Of a curve that is no ball's, among those that are. It shows on a light ground and on a dark one.
 */
enum { GUIDE_COLOUR = 0x808890 };

typedef enum RuleStyle { RULE_DASHED, RULE_DOTTED, RULE_ALARM, RULE_BOUNDARY } RuleStyle;

/* A line through a panel at one value: a wall, a limit, or the boundary of a case. */
typedef struct Rule {
    int axis; /* ACROSS if `value` is an x */
    double value;
    char *name; /* for the legend, or ""; rules in a row with one name share an entry */
    RuleStyle style;
    char *label; /* to stand above one that is upright, if there is room; or NULL */
} Rule;

typedef enum ShadeStyle {
    SHADE_CLEAR,
    SHADE_FAINT,
    SHADE_GREY,
    SHADE_ALARM,
    SHADE_STYLES
} ShadeStyle;

/* A stretch of x in which there is nothing to draw. */
typedef struct Shade {
    double from, to;
    ShadeStyle style;
    char *name; /* for the legend, which has the first of each style; or "" */
    char *note; /* to be written in it, if there is room; or "" */
} Shade;

typedef struct Subplot {
    char *labels[2];
    AxisStyle styles[2];
    bool aside;  /* it stands in a column to the left of the others */
    bool square; /* a unit is as long on one axis as on the other */
    LIST(Curve) curves;
    LIST(Rule) rules;
    LIST(Shade) shades;
    /* One that is not empty is what its axis holds in place of the curves, which it cuts off. */
    Extent windows[2];
} Subplot;

/* It owns all of its text. All zero is an empty one. Panels that follow each other in a column, and
 * have the same label across, share that axis. */
typedef struct Chart {
    char *title, *subtitle; /* or NULL */
    LIST(Subplot) panels;
} Chart;

/* These copy their text. What they return lasts until the next is added to the same list. */
Subplot *chart_add_subplot(Chart *chart, const char *across, const char *upward);
Curve *subplot_add_curve(Subplot *panel, const char *name, Sweeping sweep);
Rule *subplot_add_rule(Subplot *panel, int axis, double value, const char *name, RuleStyle style);
void subplot_add_shade(Subplot *panel, double from, double to, ShadeStyle style, const char *name,
                       const char *note);

/* Gives each curve a colour of the palette; or, if there are too many for that, a place on a ramp
 * from dark to light. */
void subplot_choose_colours(Subplot *panel);

/* Widens an extent to hold the panel's curves and rules. */
void subplot_extend(Extent *extent, const Subplot *panel, int axis);

void chart_clear(Chart *chart);

/* Checks the options that concern the picture, and that the file can be written. */
bool chart_check(Format *format, const char *path, const carom_plot_options *options,
                 carom_error *error);

/* A still, or a film in which the curves grow. The format is that of chart_check. */
bool chart_write(const Chart *chart, Format format, const char *path,
                 const carom_plot_options *options, carom_error *error);

#endif
