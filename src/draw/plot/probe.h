/* A formula in a source's names, worked out in doubles at each moment. */
#ifndef CAROM_DRAW_PLOT_PROBE_H
#define CAROM_DRAW_PLOT_PROBE_H

#include "draw/plot/source.h"

/* A node of the formula. Its operands come before it. */
typedef struct Term {
    FormulaKind kind;
    size_t left, right;
    double value; /* of a number; for the other kinds, the latest */
    Variable variable;
} Term;

typedef struct Probe {
    LIST(Term) terms;
    char *unit;          /* that its values are in; "" if none is shown */
    double scale;        /* from SI to that */
    Dimension dimension; /* pure in a world without units */
    bool each_ball;      /* it has a value for each ball */
    bool own_ball_only;  /* and that depends on no other ball */
    bool of_all;         /* some variable reads every ball */
    bool wraps;          /* some variable has a period */
    bool loose;          /* it has a loose variable, which leaves its dimension open */
    bool sweeps, whole;  /* as in Variable */
} Probe;

/* A source's own names come before the world's constants. "cue.vx" is read as "vx_cue". */
Probe *probe_new(const Source *source, const char *text, carom_error *error);
void probe_free(Probe *probe);

/* Sets the value of each name from the present moment. False if one is of a ball that is gone. */
bool probe_gather(Probe *probe, Source *source, size_t ball);

/* From the values that the names have. */
double probe_evaluate(Probe *probe);

#endif
