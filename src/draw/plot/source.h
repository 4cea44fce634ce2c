/* A run as a plot sees it: named values, at a sequence of moments. */
#ifndef CAROM_DRAW_PLOT_SOURCE_H
#define CAROM_DRAW_PLOT_SOURCE_H

#include "draw/survey.h"
#include "formula/scope.h"

/* Stands for whichever ball a curve is of. */
#define EACH_BALL SIZE_MAX

typedef struct Variable {
    int kind; /* the source's own */
    size_t index;
    Dimension dimension;
    double period; /* if positive, it is shown from 0 up to this, and runs on past that when read */
    bool sweeps;   /* it never turns back */
    bool whole;    /* it is a count */
    bool bare;     /* it is shown with no unit, whatever the world has */
    bool loose;    /* it is in SI, and fits any dimension, as an unknown does */
    bool of_a_ball; /* and `index` is that ball, or EACH_BALL */
    bool of_all;    /* reading it reads every ball */
} Variable;

typedef struct Moment {
    double when; /* from 0 at the start to 1 at the end */
    /* Where values are about to jump, or just have: the balls that take part. NULL stands for all.
     */
    const Indices *balls;
    bool hurried; /* there are too many such moments to read every ball at each */
} Moment;

typedef void (*MomentFn)(void *context, const Moment *moment);

typedef struct Source Source;

struct Source {
    const carom_subject *subject;
    const Scope *constants;
    const char *title;
    double noise; /* the share of a value that may be the plot's own rounding, and not the run's */
    LIST(const char *) ids; /* of the balls */

    /* Set before `follow`: no moment is shown before the one time, or, if that is 0 and `may_skip`
     * is set, long before anything happens. */
    double from;
    bool may_skip;

    bool (*find)(Variable *out, const Source *source, const char *name);
    void (*list_names)(Text *out, const Source *source);
    /* In SI, during a moment. NaN if it has no value. */
    double (*read)(Source *source, const Variable *variable, size_t ball);
    /* Whether a ball has left the table by the present moment. NULL where there are none. */
    bool (*is_gone)(const Source *source, size_t ball);
    /* Makes the run, and shows its moments in order. It fails only on bad input. NULL for
     * cases, which are read in any order. */
    bool (*follow)(Source *source, MomentFn show, void *context, Pace pace, carom_error *error);
    void (*release)(Source *source);

    /* What `follow` found. */
    carom_ending ending;
    Text summary; /* "200 collisions, proved" */
};

/* Evaluates a time in the world's constants. */
bool source_read_time(double *out, const Source *source, const char *formula, carom_error *error);

/* Appends the formula of a time, to samples that have room for it. */
void samples_add(Samples *samples, double time);

/* Fails if the run ends before `from`. */
bool source_check_end(const Source *source, double end, carom_error *error);

/* The subject must outlive them. */
Source *source_of_balls(const carom_subject *subject);
Source *source_of_system(const carom_subject *subject);

#endif
