#include "draw/plot/pen.h"

#include <math.h>

/* Between two moments. Past this many, the line is only broken. */
enum { MOST_CROSSINGS = 64 };

static void put_dot(const Pen *pen, Curve *curve, double when) {
    curve_add(curve, (Dot){probe_evaluate(pen->across), probe_evaluate(pen->upward), when});
}

static double laps_of(const Leg *leg, double value) {
    double period = leg->term->variable.period;
    return period > 0 && isfinite(value) ? floor(value / period) : 0;
}

static void list_names(Pen *pen, const Probe *probe) {
    for (Term *term = probe->terms.items; term < LIST_END(probe->terms); term++) {
        Leg leg = {term, .to = term->value};
        leg.laps = laps_of(&leg, term->value);
        if (term->kind == FORMULA_NAME)
            LIST_PUSH(pen->legs, leg);
    }
}

/* The share of the way at which it next crosses a side; above 1 if it does not. */
static double next_crossing(const Leg *leg) {
    double laps = laps_of(leg, leg->to);
    if (laps == leg->laps)
        return 2;
    double side = (leg->laps + (laps > leg->laps)) * leg->term->variable.period;
    return fmax(fmin((side - leg->from) / (leg->to - leg->from), 1), 0);
}

/* Nothing jumps between two moments, so each name is taken to go straight, as the line does. */
static void put_between(const Pen *pen, Curve *curve, double share, double when) {
    for (const Leg *leg = pen->legs.items; leg < LIST_END(pen->legs); leg++)
        leg->term->value = (share < 1 ? leg->from + share * (leg->to - leg->from) : leg->to) -
                           leg->laps * leg->term->variable.period;
    put_dot(pen, curve, pen->when + share * (when - pen->when));
}

/* Draws up to the next crossing, and starts again on the opposite side. False if there is none. */
static bool cross(Pen *pen, Curve *curve, double when, bool skipping) {
    Leg *end = LIST_END(pen->legs);
    double first = 2;
    for (const Leg *leg = pen->legs.items; leg < end; leg++)
        first = fmin(first, next_crossing(leg));
    if (first > 1)
        return false;
    put_between(pen, curve, first, when);
    curve_add(curve, (Dot){NAN, NAN, pen->when + first * (when - pen->when)});
    for (Leg *leg = pen->legs.items; leg < end; leg++) {
        double laps = laps_of(leg, leg->to);
        if (skipping)
            leg->laps = laps;
        else if (next_crossing(leg) == first)
            leg->laps += laps > leg->laps ? 1 : -1;
    }
    put_between(pen, curve, skipping ? 1 : first, when);
    return true;
}

static void move_wrapped(Pen *pen, Curve *curve, double when) {
    if (pen->legs.count == 0) {
        list_names(pen, pen->across);
        list_names(pen, pen->upward);
    }
    for (Leg *leg = pen->legs.items; leg < LIST_END(pen->legs); leg++) {
        leg->from = leg->to;
        leg->to = leg->term->value;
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
    free(pen->legs.items);
}
