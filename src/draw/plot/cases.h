/* A plot of the cases of a world with one unknown. The range is cut into stretches, one for each
 * case, and every pen is drawn along each on its own. */
#ifndef CAROM_DRAW_PLOT_CASES_H
#define CAROM_DRAW_PLOT_CASES_H

#include "draw/plot/plotter.h"
#include "draw/plot/stretch.h"

typedef struct CasePlot {
    const carom_cases *cases;
    Plotter plotter;
    Exact range[2];
    bool log;                /* the stretches are walked in equal ratios */
    LIST(Stretch) stretches; /* that make up the range, in rising order */
} CasePlot;

/* Fills the plotter's chart. It must be cleared either way, and there must be intervals. */
bool case_plot_init(CasePlot *plot, const carom_cases *cases, const carom_plot_options *options,
                    Pace pace, carom_error *error);
void case_plot_clear(CasePlot *plot);

/* source_cases.c */

/* It borrows the cases, and the document and the units of the options. */
Source *source_of_cases(const carom_cases *cases, const carom_plot_options *options);
/* From now on the unknown hides none of the source's own names. Returns the name that it then has.
 */
const char *source_rename_unknown(Source *source);
/* Makes a point of a case the present moment. With no head, only the unknown can be read. */
void source_seek(Source *source, const Leaf *head, const Exact *point);
bool probe_is_of_unknown_alone(const Probe *probe);

/* cases_range.c */

/* Sets the range and the stretches, once there are pens. Where the domain goes on for ever, it adds
 * a rule at each limit that a curve tends to. */
bool case_plot_choose_range(CasePlot *plot, const carom_plot_options *options);

/* cases_trace.c */

/* Powers of two: a limit is read at these two removes, as shares of a case or multiples of it. */
enum { NEAR_POWER = 100, NEARER_POWER = 200 };

/* What a value tends to, given those two readings. It is infinite if they do not settle. */
double limit_of(double near, double nearer);
/* Both are NaN if it is of a ball that is in a pocket. */
Dot case_plot_read(CasePlot *plot, const Pen *pen, const Leaf *head, const Exact *point);
/* Draws every curve. False if the pace stopped it. */
bool case_plot_trace(CasePlot *plot, Pace pace);

/* cases_boundaries.c */

/* Adds the rules between the cases, and the shades where there is no result. */
void case_plot_add_boundaries(CasePlot *plot);
/* Adds a formula or a condition in the signs of print: "2*sqrt(5)" is "2√5". */
void text_add_typeset(Text *out, const char *formula);

#endif
