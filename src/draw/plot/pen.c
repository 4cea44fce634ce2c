#include "draw/plot/pen.h"

#include <math.h>

/* Between two moments. Past this many, the line is only broken. */
enum { MOST_CROSSINGS = 64 };

static void put_dot(const Pen *pen, Curve *curve, double when) {
    curve_add(curve, (Dot){probe_evaluate(pen->across), probe_evaluate(pen->upward), when});
}

static double laps_of(const Stride *stride, double value) {
    double period = stride->term->variable.period;
    return period > 0 && isfinite(value) ? floor(value / period) : 0;
}

static void list_names(Pen *pen, const Probe *probe) {
    for (Term *term = probe->terms.items; term < probe->terms.items + probe->terms.count; term++) {
        Stride stride = {term, .to = term->value};
        stride.laps = laps_of(&stride, term->value);
        if (term->kind == FORMULA_NAME)
            LIST_PUSH(pen->strides, stride);
    }
}

/* The share of the way at which it next crosses a side; above 1 if it does not. */
static double next_crossing(const Stride *stride) {
    double laps = laps_of(stride, stride->to);
    if (laps == stride->laps)
        return 2;
    double side = (stride->laps + (laps > stride->laps)) * stride->term->variable.period;
    return fmax(fmin((side - stride->from) / (stride->to - stride->from), 1), 0);
}

/* Nothing jumps between two moments, so each name is taken to go straight, as the line does. */
static void put_between(const Pen *pen, Curve *curve, double share, double when) {
    for (const Stride *s = pen->strides.items; s < pen->strides.items + pen->strides.count; s++)
        s->term->value = (share < 1 ? s->from + share * (s->to - s->from) : s->to) -
                         s->laps * s->term->variable.period;
    put_dot(pen, curve, pen->when + share * (when - pen->when));
}

/* Draws up to the next crossing, and starts again on the opposite side. False if there is none. */
static bool cross(Pen *pen, Curve *curve, double when, bool skipping) {
    Stride *end = pen->strides.items + pen->strides.count;
    double first = 2;
    for (const Stride *stride = pen->strides.items; stride < end; stride++)
        first = fmin(first, next_crossing(stride));
    if (first > 1)
        return false;
    put_between(pen, curve, first, when);
    curve_add(curve, (Dot){NAN, NAN, pen->when + first * (when - pen->when)});
    for (Stride *stride = pen->strides.items; stride < end; stride++) {
        double laps = laps_of(stride, stride->to);
        if (skipping)
            stride->laps = laps;
        else if (next_crossing(stride) == first)
            stride->laps += laps > stride->laps ? 1 : -1;
    }
    put_between(pen, curve, skipping ? 1 : first, when);
    return true;
}

static void move_wrapped(Pen *pen, Curve *curve, double when) {
    if (pen->strides.count == 0) {
        list_names(pen, pen->across);
        list_names(pen, pen->upward);
    }
    for (Stride *s = pen->strides.items; s < pen->strides.items + pen->strides.count; s++) {
        s->from = s->to;
        s->to = s->term->value;
    }
    for (int crossings = 0; cross(pen, curve, when, crossings == MOST_CROSSINGS);)
        crossings++;
    put_between(pen, curve, 1, when);
    pen->when = when;
}

void pen_move(Pen *pen, Curve *curve, Source *source, double when) {
    if (!probe_gather(pen->across, source, pen->ball) ||
        !probe_gather(pen->upward, source, pen->ball))
        curve->cut_short = true;
    else if (pen->across->wraps || pen->upward->wraps)
        move_wrapped(pen, curve, when);
    else
        put_dot(pen, curve, when);
}

void pen_clear(Pen *pen) {
    free(pen->strides.items);
}
