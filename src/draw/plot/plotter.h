/* Fills a chart from a run: each curve is a pair of formulas, read at every moment. */
#ifndef CAROM_DRAW_PLOT_PLOTTER_H
#define CAROM_DRAW_PLOT_PLOTTER_H

#include "draw/plot/chart.h"
#include "draw/plot/pen.h"

typedef struct Plotter {
    Source *source;
    Chart chart;
    Indices balls; /* that get curves */
    LIST(Probe *) probes;
    LIST(Pen) pens;
    Indices *pens_of;   /* by ball: those that only its own impacts move */
    Indices other_pens; /* and the rest */
    carom_error *error;
} Plotter;

/* One curve, or one for each ball if a formula is of each. */
typedef struct Formulas {
    const char *across; /* NULL for the time */
    const char *upward;
    const char *name; /* for the legend; NULL for the upward formula */
} Formulas;

typedef struct Request {
    const Formulas *lines;
    size_t count;
    const char *labels[2]; /* without their units; NULL for the formulas */
    bool log[2];
} Request;

/* It must be cleared either way. */
bool plotter_init(Plotter *plotter, const carom_subject *subject, const carom_plot_options *options,
                  carom_error *error);
/* The same, for a source that it takes over. */
bool plotter_init_from(Plotter *plotter, Source *source, const carom_plot_options *options,
                       carom_error *error);
void plotter_clear(Plotter *plotter);

/* Adds a panel of at least one line. NULL, with the plotter's error set, if a formula is bad. */
Subplot *plotter_add(Plotter *plotter, Request request);

/* Adds the panels of formulas that the options have. `across` serves if they have no `x`. */
bool plotter_add_panels(Plotter *plotter, const carom_plot_options *options, const char *across);

/* The same as plotter_add, for one formula against the time. */
Subplot *plotter_add_one(Plotter *plotter, const char *formula, const char *label);

/* Adds a grey line to the latest panel, for what is not a ball. False as for plotter_add. */
bool plotter_add_guide(Plotter *plotter, Formulas line);

bool plotter_run(Plotter *plotter, Pace pace);

/* A ready-made set of panels. */
typedef struct View {
    const char *name;
    bool (*add)(Plotter *plotter);
} View;

/* Each list ends with a view that has no name, and adds those that suit the world. */
extern const View VIEWS_OF_BALLS[], VIEWS_OF_SYSTEMS[];

#endif
