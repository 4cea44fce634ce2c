/* The values of the unknown that a plot shows. */
#include "draw/plot/cases.h"

#include <string.h>

/* A trend is plain once this share is left of a curve's way to its limit. The range grows by steps
 * until then, but not so far that the boundaries are lost in a corner. */
static const double WAY_LEFT = 1.0 / 6, GROWTH = 1.25, MOST_GROWTH = 40;
/* Values that are this close, for their size, give no scale. */
static const double SAME = 1e-9;
static const double LARGEST = 1e200;

/* The first or the last case. */
static const Interval *outermost(const carom_cases *cases, int side) {
    const Interval *interval =
        &cases->intervals.items[side == LOW ? 0 : cases->intervals.count - 1];
    while (interval->head->kind == LEAF_OUTSIDE)
        interval += side == LOW ? 1 : -1;
    return interval;
}

/* A bare number is in SI, whatever the unknown is. */
static bool read_end(CasePlot *plot, const char *formula, int side) {
    carom_error *error = plot->plotter.error;
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    if (!scope_evaluate_text(&plot->range[side], &scope, formula, error))
        return error_prefix(error, "the end of the range '%.200s'", formula);
    return !plot->log || approx_from_exact(&plot->range[side]).mid > 0 ||
           error_set(error,
                     "a log axis can't reach '%.200s', which is not positive, or too small to draw",
                     formula);
}

/* Leaves it lost if it is for the plot to choose. */
static bool fix_end(CasePlot *plot, const char *formula, int side) {
    const Root *end = interval_end(outermost(plot->cases, side), side);
    if (formula)
        return read_end(plot, formula, side);
    if (end && (!plot->log || end->rough.mid > 0))
        exact_set(&plot->range[side], &end->value);
    else if (end && side == HIGH)
        return error_set(plot->plotter.error, "a log axis needs positive values, and %s",
                         plot->cases->summary.domain.text);
    return true;
}

/* The ends that are fixed, and the boundaries within them. */
static Extent find_landmarks(const CasePlot *plot) {
    double ends[2] = {plot->log ? DBL_MIN : -INFINITY, INFINITY};
    Extent landmarks = {0};
    for (int side = LOW; side <= HIGH; side++)
        if (!exact_is_lost(&plot->range[side]))
            extent_add(&landmarks, ends[side] = approx_from_exact(&plot->range[side]).mid);
    for (size_t i = 1; i < plot->cases->intervals.count; i++) {
        double place = plot->cases->intervals.items[i].from->rough.mid;
        if (place >= ends[LOW] && place <= ends[HIGH])
            extent_add(&landmarks, place);
    }
    if (landmarks.count == 0)
        extent_add(&landmarks, plot->log ? 1 : 0);
    return landmarks;
}

/* The way out along a case that has no end. */
typedef struct Tail {
    const Leaf *head;
    double start, step; /* which is negative towards the left */
} Tail;

static double read_tail(CasePlot *plot, const Pen *pen, const Tail *tail, double steps) {
    EXACT_LOCAL(point);
    exact_set_double(&point, tail->start + steps * tail->step);
    return case_plot_read(plot, pen, tail->head, &point).y;
}

static char *name_limit(const CasePlot *plot, const char *sign) {
    Text name = {0};
    text_printf(&name, "limit as %s → %s∞", plot->cases->algebra->names[0], sign);
    return text_take(&name);
}

/* Curves with one limit share a rule, whichever way they go. */
static void add_asymptote(CasePlot *plot, const Pen *pen, double limit, bool leftward) {
    Subplot *panel = &plot->plotter.chart.panels.items[pen->panel];
    if (limit <= 0 && panel->styles[UPWARD].log)
        return;
    char *name = name_limit(plot, leftward ? "−" : "");
    size_t i = 0;
    while (i < panel->rules.count && panel->rules.items[i].value != limit)
        i++;
    if (i == panel->rules.count) {
        subplot_add_rule(panel, UPWARD, limit, name, RULE_DOTTED);
    } else if (strcmp(panel->rules.items[i].name, name) != 0) {
        free(panel->rules.items[i].name);
        panel->rules.items[i].name = name_limit(plot, "±");
    }
    free(name);
}

/* How many steps show the trend of one curve. */
static double follow_trend(CasePlot *plot, const Pen *pen, const Tail *tail) {
    double limit = limit_of(read_tail(plot, pen, tail, ldexp(1, NEAR_POWER)),
                            read_tail(plot, pen, tail, ldexp(1, NEARER_POWER)));
    double way = fabs(read_tail(plot, pen, tail, 1.0 / 4) - limit);
    double steps = 1;
    while (isfinite(limit) && steps < MOST_GROWTH) {
        double left = fabs(read_tail(plot, pen, tail, steps) - limit);
        way = fmax(way, left);
        if (!(left > fmax(WAY_LEFT * way, SAME * fabs(limit))))
            break;
        steps *= GROWTH;
    }
    if (isfinite(limit) && way > SAME * fabs(limit))
        add_asymptote(plot, pen, limit, tail->step < 0);
    return steps;
}

static double choose_end(CasePlot *plot, const Extent *landmarks, int side) {
    if (plot->log && side == LOW)
        return pow(10, floor(log10(landmarks->low) - (landmarks->low < landmarks->high ? 1 : 2)));
    double size = fmax(fabs(landmarks->low), fabs(landmarks->high));
    double span = landmarks->high - landmarks->low;
    double step = span > SAME * size ? span / 2 : size > 0 ? size : 2;
    Tail tail = {outermost(plot->cases, side)->head, side == LOW ? landmarks->low : landmarks->high,
                 side == LOW ? -step : step};
    double steps = 1;
    for (size_t i = 0; tail.head->kind == LEAF_RESULT && i < plot->plotter.pens.count; i++)
        steps = fmax(steps, follow_trend(plot, &plot->plotter.pens.items[i], &tail));
    double end = tail.start + steps * tail.step;
    return plot->log ? pow(10, ceil(log10(end) + 0.5)) : end;
}

static bool is_drawable(const Exact *x) {
    Approx rough = approx_from_exact(x);
    return exact_is_lost(x) || fabs(rough.mid) + rough.rad < LARGEST;
}

static bool check_sizes(const CasePlot *plot, const Extent *landmarks) {
    return (is_drawable(&plot->range[LOW]) && is_drawable(&plot->range[HIGH]) &&
            fmax(-landmarks->low, landmarks->high) < LARGEST) ||
           error_set(plot->plotter.error, "the range is too large to draw; give a smaller one");
}

/* The 0 of a range that begins at M > 0 needs no shade of its own. */
static bool is_open_edge(const Stretch *stretch) {
    return stretch->head->kind == LEAF_OUTSIDE && stretch->is_point &&
           !(stretch->ends[LOW].is_boundary && stretch->ends[HIGH].is_boundary);
}

static bool cut_range(CasePlot *plot) {
    const carom_cases *cases = plot->cases;
    bool meets = false;
    for (size_t i = 0; i < cases->intervals.count; i++) {
        Stretch stretch;
        if (!stretch_init(&stretch, cases->algebra, &cases->intervals.items[i], plot->range,
                          plot->log))
            continue;
        meets = meets || stretch.head->kind != LEAF_OUTSIDE;
        if (is_open_edge(&stretch))
            stretch_clear(&stretch);
        else
            LIST_PUSH(plot->stretches, stretch);
    }
    return meets || error_set(plot->plotter.error, "no case lies in the range; they are for %s",
                              cases->summary.domain.text);
}

bool case_plot_choose_range(CasePlot *plot, const carom_plot_options *options) {
    Exact *range = plot->range;
    plot->log = options->log_x && plot->plotter.probes.items[ACROSS]->sweeps;
    if (!fix_end(plot, options->from, LOW) || !fix_end(plot, options->to, HIGH))
        return false;
    Extent landmarks = find_landmarks(plot);
    if (!check_sizes(plot, &landmarks))
        return false;
    if (options->from && options->to &&
        exact_compare(&range[LOW], &range[HIGH], algebra_field(plot->cases->algebra)) !=
            SIGN_NEGATIVE)
        return error_set(plot->plotter.error,
                         "the range must rise, and '%.100s' is not below '%.100s'", options->from,
                         options->to);
    for (int side = LOW; side <= HIGH; side++)
        if (exact_is_lost(&range[side]))
            exact_set_double(&range[side], choose_end(plot, &landmarks, side));
    return cut_range(plot);
}
