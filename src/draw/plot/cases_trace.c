/* Drawing one pen along one case after another.
 *
 * A case is walked by the turn of a half circle over it, which crowds the samples at its ends, and
 * makes a square root that vanishes there smooth. A step that is bent is halved. One that stays
 * steep however short it gets holds a jump or a pole. */
#include "draw/plot/cases.h"

enum { LEAST_STEPS = 6, STEPS_IN_RANGE = 200, HALVINGS = 20, SPARE_SAMPLES = 4000 };

/* As shares of a curve's spread in its case. */
static const double BENT = 0.002, STEEP = 0.02, FAR_OUT = 4;
/* The axes need not hold what is this near a pole, as a share of the range or else of the case. */
static const double POLE_IN_RANGE = 0.04, POLE_IN_CASE = 0.2;
/* Values that are this close, for their size, are the same. */
static const double SAME = 1e-9;

static const double ROOM_FOR_MARKS = 0.08;

typedef struct Sample {
    double turn; /* from 0 to 1 */
    Dot dot;
} Sample;

typedef struct Tracer {
    CasePlot *plot;
    const Pen *pen;
    Subplot *panel;
    Curve *curve;
    Extent *tame; /* for each axis of the panel: all that is not near a pole */
    bool *has_pole;

    /* Of the present case. */
    const Stretch *stretch;
    double middles[2], spreads[2];
    size_t spare;
    LIST(Sample) samples;
    LIST(double) poles; /* as shares of the case */
} Tracer;

double limit_of(double near, double nearer) {
    if (near == 0 || !isfinite(nearer) || fabs(nearer - near) <= 1e-6 * fabs(nearer))
        return nearer;
    return fabs(nearer) < 1e-3 * fabs(near) ? 0 : (nearer - near) * INFINITY;
}

Dot case_plot_read(CasePlot *plot, const Pen *pen, const Leaf *head, const Exact *point) {
    Source *source = plot->plotter.source;
    source_seek(source, head, point);
    if (!probe_gather(pen->across, source, pen->ball) ||
        !probe_gather(pen->upward, source, pen->ball))
        return (Dot){NAN, NAN, 0};
    return (Dot){probe_evaluate(pen->across), probe_evaluate(pen->upward), 0};
}

static double share_at(double turn) {
    return pow(sin(M_PI_2 * turn), 2);
}

static double width_of(const Stretch *stretch) {
    return stretch->ends[HIGH].when - stretch->ends[LOW].when;
}

static Dot read_inside(const Tracer *tracer, int side, double share) {
    EXACT_LOCAL(point);
    stretch_locate(&point, tracer->stretch, side, share);
    return case_plot_read(tracer->plot, tracer->pen, tracer->stretch->head, &point);
}

/* At an end it is the limit, as the formulas may have no value there. */
static Sample sample_at(const Tracer *tracer, double turn) {
    const Stretch *stretch = tracer->stretch;
    int side = turn <= 0.5 ? LOW : HIGH;
    double share = share_at(side == LOW ? turn : 1 - turn);
    Dot dot;
    if (stretch->is_point) {
        dot = case_plot_read(tracer->plot, tracer->pen, stretch->head,
                             &stretch->ends[LOW].place.value);
    } else if (share > 0) {
        dot = read_inside(tracer, side, share);
    } else {
        Dot near = read_inside(tracer, side, ldexp(1, -NEAR_POWER));
        Dot nearer = read_inside(tracer, side, ldexp(1, -NEARER_POWER));
        dot = (Dot){limit_of(near.x, nearer.x), limit_of(near.y, nearer.y), 0};
    }
    dot.when = fmin(stretch->ends[LOW].when + share_at(turn) * width_of(stretch), 1);
    return (Sample){turn, dot};
}

static double value_on(Dot dot, int axis) {
    return axis == ACROSS ? dot.x : dot.y;
}

/* In proportion to its place along the axis. */
static double height_of(const Tracer *tracer, Sample sample, int axis) {
    double value = value_on(sample.dot, axis);
    return tracer->panel->styles[axis].log ? log(value) : value;
}

/* The unknown itself neither bends nor jumps. */
static int first_axis(const Tracer *tracer) {
    return tracer->pen->across->sweeps ? UPWARD : ACROSS;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* It leaves out the highest and the lowest sixth, so that a pole does not set it. */
static void measure_spread(Tracer *tracer, const Sample *samples, size_t count, int axis) {
    double *heights = memory_new(count, sizeof *heights);
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(height_of(tracer, samples[i], axis)))
            heights[known++] = height_of(tracer, samples[i], axis);
    qsort(heights, known, sizeof *heights, by_size);
    tracer->middles[axis] = heights[known / 2];
    tracer->spreads[axis] = fmax(heights[known ? known - 1 - known / 6 : 0] - heights[known / 6],
                                 SAME * fabs(heights[known / 2]));
    free(heights);
}

/* Narrow cases, and what is far out, need less care. */
static bool is_bent(const Tracer *tracer, Sample from, Sample middle, Sample to) {
    for (int axis = first_axis(tracer); axis <= UPWARD; axis++) {
        double a = height_of(tracer, from, axis);
        double m = height_of(tracer, middle, axis);
        double b = height_of(tracer, to, axis);
        double spread = tracer->spreads[axis];
        double scale = fmax(spread / sqrt(fmax(width_of(tracer->stretch), 0.01)),
                            10 * (fabs(m - tracer->middles[axis]) - spread));
        if (!isfinite(a) != !isfinite(m) || !isfinite(b) != !isfinite(m) ||
            fabs(a / 2 + b / 2 - m) > BENT * scale)
            return true;
    }
    return false;
}

/* For a step that can't be halved again. */
static void break_if_steep(Tracer *tracer, Sample from, Sample to) {
    for (int axis = first_axis(tracer); axis <= UPWARD; axis++) {
        double a = height_of(tracer, from, axis) - tracer->middles[axis];
        double b = height_of(tracer, to, axis) - tracer->middles[axis];
        if (fabs(a - b) <= STEEP * tracer->spreads[axis] || (!isfinite(a) && !isfinite(b)))
            continue;
        LIST_PUSH(tracer->samples, (Sample){from.turn, {NAN, NAN, from.dot.when}});
        if (fmax(fabs(a), fabs(b)) > FAR_OUT * tracer->spreads[axis]) {
            LIST_PUSH(tracer->poles, share_at(from.turn));
            tracer->has_pole[axis] = true;
        }
    }
}

/* Adds the samples that lie between two. */
static void refine(Tracer *tracer, Sample from, Sample to, int halvings) {
    if (halvings == HALVINGS) {
        break_if_steep(tracer, from, to);
        return;
    }
    Sample middle = sample_at(tracer, (from.turn + to.turn) / 2);
    bool bent = tracer->spare > 0 && is_bent(tracer, from, middle, to);
    tracer->spare -= bent;
    if (bent)
        refine(tracer, from, middle, halvings + 1);
    LIST_PUSH(tracer->samples, middle);
    if (bent)
        refine(tracer, middle, to, halvings + 1);
}

static void take_samples(Tracer *tracer) {
    size_t steps = tracer->stretch->is_point
                       ? 0
                       : LEAST_STEPS + (size_t)(STEPS_IN_RANGE * width_of(tracer->stretch));
    Sample *even = memory_new(steps + 1, sizeof *even);
    for (size_t i = 0; i <= steps; i++)
        even[i] = sample_at(tracer, i ? (double)i / (double)steps : 0);
    for (int axis = ACROSS; axis <= UPWARD; axis++)
        measure_spread(tracer, even, steps + 1, axis);
    tracer->samples.count = tracer->poles.count = 0;
    tracer->spare = SPARE_SAMPLES;
    for (size_t i = 0; i <= steps; i++) {
        if (i > 0)
            refine(tracer, even[i - 1], even[i], 0);
        LIST_PUSH(tracer->samples, even[i]);
    }
    free(even);
}

static bool is_near_a_pole(const Tracer *tracer, Sample sample) {
    double reach = fmin(POLE_IN_RANGE / width_of(tracer->stretch), POLE_IN_CASE);
    for (size_t i = 0; i < tracer->poles.count; i++)
        if (fabs(share_at(sample.turn) - tracer->poles.items[i]) < reach)
            return true;
    return false;
}

/* A pole is no gap for the legend to speak of. */
static void keep_samples(Tracer *tracer) {
    for (size_t i = 0; i < tracer->samples.count; i++) {
        Dot dot = tracer->samples.items[i].dot;
        bool wild = is_near_a_pole(tracer, tracer->samples.items[i]);
        for (int axis = ACROSS; axis <= UPWARD; axis++)
            if (!wild || value_on(dot, axis) == 0)
                extent_add(&tracer->tame[axis], value_on(dot, axis));
        dot.x = wild && isinf(dot.y) ? NAN : dot.x;
        LIST_PUSH(tracer->curve->dots, dot);
    }
    LIST_PUSH(tracer->curve->dots, (Dot){NAN, NAN, tracer->stretch->ends[HIGH].when});
}

static bool is_same(double a, double b) {
    return isfinite(a - b) && fabs(a - b) <= SAME * fmax(fabs(a), fabs(b));
}

/* The cases are continuous up to an end that they include, but a formula of them may be 0/0. */
static bool is_reached(const Tracer *tracer, const Stretch *stretch, const StretchEnd *end) {
    return end->included &&
           isfinite(case_plot_read(tracer->plot, tracer->pen, stretch->head, &end->place.value).y);
}

/* `ends` has two for each stretch. An end has a mark unless the curve goes on from it. */
static void add_marks(const Tracer *tracer, const Dot *ends) {
    const CasePlot *plot = tracer->plot;
    size_t count = 2 * plot->stretches.count;
    for (size_t i = 0; i < count; i++) {
        const Stretch *stretch = &plot->stretches.items[i / 2];
        const StretchEnd *end = &stretch->ends[i % 2];
        size_t next = i % 2 == LOW ? i - 1 : i + 1;
        bool goes_on =
            next < count && is_same(ends[i].x, ends[next].x) && is_same(ends[i].y, ends[next].y);
        if (isfinite(ends[i].x) && isfinite(ends[i].y) &&
            (stretch->is_point ? i % 2 == LOW : end->is_boundary && !goes_on))
            LIST_PUSH(tracer->curve->marks, (Mark){ends[i], !is_reached(tracer, stretch, end)});
    }
}

static bool trace_pen(Tracer *tracer, Pace pace) {
    const CasePlot *plot = tracer->plot;
    Dot *ends = memory_new(2 * plot->stretches.count, sizeof *ends);
    bool going = true;
    for (size_t i = 0; going && i < plot->stretches.count; i++) {
        tracer->stretch = &plot->stretches.items[i];
        ends[2 * i] = ends[2 * i + 1] = (Dot){NAN, NAN, 0};
        if (tracer->stretch->head->kind != LEAF_RESULT)
            continue;
        take_samples(tracer);
        keep_samples(tracer);
        ends[2 * i] = tracer->samples.items[0].dot;
        ends[2 * i + 1] = tracer->samples.items[tracer->samples.count - 1].dot;
        going = pace_report(&pace, tracer->stretch->ends[HIGH].when);
    }
    tracer->curve->marked = true;
    add_marks(tracer, ends);
    free(ends);
    free(tracer->samples.items);
    free(tracer->poles.items);
    return going;
}

static bool trace_panel(CasePlot *plot, size_t index, Pace pace) {
    Subplot *panel = &plot->plotter.chart.panels.items[index];
    size_t count = plot->plotter.pens.count;
    double each = (pace.to - pace.from) / (double)count;
    Extent tame[2] = {0};
    bool has_pole[2] = {0};
    panel->styles[UPWARD].margin = ROOM_FOR_MARKS;
    for (size_t i = 0; i < count; i++) {
        const Pen *pen = &plot->plotter.pens.items[i];
        if (pen->panel != index)
            continue;
        double from = pace.from + (double)i * each;
        Tracer tracer = {
            plot, pen, panel, &panel->curves.items[pen->curve], tame, .has_pole = has_pole};
        if (!trace_pen(&tracer, (Pace){pace.report, pace.context, from, from + each}))
            return false;
    }
    for (int axis = ACROSS; axis <= UPWARD; axis++)
        if (has_pole[axis])
            panel->windows[axis] = tame[axis];
    return true;
}

bool case_plot_trace(CasePlot *plot, Pace pace) {
    for (size_t i = 0; i < plot->plotter.chart.panels.count; i++)
        if (!trace_panel(plot, i, pace))
            return false;
    return true;
}
