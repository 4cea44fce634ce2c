#include "draw/plot/plotter.h"

#include "base/unicode.h"

#include <string.h>

enum { MOST_PANELS = 24 };

static size_t count_balls(const Plotter *plotter) {
    return plotter->source->ids.count;
}

static bool choose_ball(Plotter *plotter, const char *id) {
    Nearest nearest = {.word = id};
    for (uint32_t ball = 0; ball < count_balls(plotter); ball++) {
        const char *known = plotter->source->ids.items[ball];
        if (same_name(known, id)) {
            LIST_PUSH(plotter->balls, ball);
            return true;
        }
        nearest_offer(&nearest, known);
    }
    error_set(plotter->error, "there is no ball '%.100s'", id);
    return nearest_is_close(&nearest) &&
           error_append(plotter->error, "; did you mean '%.100s'?", nearest.best);
}

bool plotter_init(Plotter *plotter, const carom_subject *subject, const carom_plot_options *options,
                  carom_error *error) {
    Source *source = subject->world ? source_of_balls(subject) : source_of_system(subject);
    return plotter_init_from(plotter, source, options, error);
}

bool plotter_init_from(Plotter *plotter, Source *source, const carom_plot_options *options,
                       carom_error *error) {
    *plotter = (Plotter){source, .error = error};
    plotter->pens_of = memory_new(count_balls(plotter), sizeof(Indices));
    for (size_t i = 0; i < options->ball_count; i++)
        if (!choose_ball(plotter, options->balls[i]))
            return false;
    for (uint32_t ball = 0; options->ball_count == 0 && ball < count_balls(plotter); ball++)
        LIST_PUSH(plotter->balls, ball);
    return true;
}

void plotter_clear(Plotter *plotter) {
    for (size_t i = 0; i < plotter->probes.count; i++)
        probe_free(plotter->probes.items[i]);
    for (size_t ball = 0; ball < count_balls(plotter); ball++)
        free(plotter->pens_of[ball].items);
    for (size_t i = 0; i < plotter->pens.count; i++)
        pen_clear(&plotter->pens.items[i]);
    free(plotter->pens_of);
    free(plotter->other_pens.items);
    free(plotter->probes.items);
    free(plotter->pens.items);
    free(plotter->balls.items);
    chart_clear(&plotter->chart);
    plotter->source->release(plotter->source);
}

static const char *formula_on(const Plotter *plotter, const Formulas *line, int axis) {
    const carom_system *system = plotter->source->subject->system;
    if (axis == UPWARD || line->across)
        return axis == UPWARD ? line->upward : line->across;
    return system ? carom_system_item_name(system, CAROM_TIME, 0) : "time";
}

static bool share_a_unit(const Probe *a, const Probe *b) {
    return a->loose || b->loose ? a->scale == b->scale
                                : dimension_equal(&a->dimension, &b->dimension);
}

/* Appends them to the plotter's, across and upward by turns. */
static bool make_probes(Plotter *plotter, const Request *request) {
    size_t first = plotter->probes.count;
    for (size_t i = 0; i < 2 * request->count; i++) {
        int axis = (int)(i % 2);
        const char *formula = formula_on(plotter, &request->lines[i / 2], axis);
        Probe *probe = probe_new(plotter->source, formula, plotter->error);
        if (!probe)
            return false;
        LIST_PUSH(plotter->probes, probe);
        if (!share_a_unit(probe, plotter->probes.items[first + i % 2]))
            return error_set(plotter->error,
                             "'%.100s' and '%.100s' have different units, so each needs a panel of "
                             "its own",
                             formula_on(plotter, request->lines, axis), formula);
    }
    return true;
}

static void write_label(Text *label, const Plotter *plotter, const Request *request, int axis,
                        const Probe *probe) {
    if (request->labels[axis])
        text_add(label, request->labels[axis]);
    for (size_t i = 0; !request->labels[axis] && i < (axis == UPWARD ? request->count : 1); i++)
        text_printf(label, "%s%s", i ? ", " : "", formula_on(plotter, &request->lines[i], axis));
    if (*probe->unit)
        text_printf(label, " (%s)", probe->unit);
}

static void add_pen(Plotter *plotter, Subplot *panel, Pen pen, const char *name) {
    Sweeping sweep = panel->styles[ACROSS].log ? SWEEP_LOG : SWEEP_LINEAR;
    pen.panel = plotter->chart.panels.count - 1;
    pen.curve = panel->curves.count;
    subplot_add_curve(panel, name, pen.across->sweeps ? sweep : SWEEP_NONE);
    bool own = pen.ball != EACH_BALL && pen.across->own_ball_only && pen.upward->own_ball_only;
    Indices *list = own ? &plotter->pens_of[pen.ball] : &plotter->other_pens;
    LIST_PUSH(*list, (uint32_t)plotter->pens.count);
    LIST_PUSH(plotter->pens, pen);
}

static void add_pens(Plotter *plotter, Subplot *panel, Probe *const *probes, const Formulas *line,
                     bool alone) {
    const char *name = line->name ? line->name : line->upward;
    Pen pen = {probes[ACROSS], probes[UPWARD], .ball = EACH_BALL};
    if (!pen.across->each_ball && !pen.upward->each_ball) {
        add_pen(plotter, panel, pen, alone && !line->name ? NULL : name);
        return;
    }
    for (size_t i = 0; i < plotter->balls.count; i++) {
        pen.ball = plotter->balls.items[i];
        SCOPED(text_clear) Text text = {0};
        if (!alone)
            text_printf(&text, count_balls(plotter) > 1 ? "%s of " : "%s", name);
        if (count_balls(plotter) > 1)
            text_add(&text, plotter->source->ids.items[pen.ball]);
        add_pen(plotter, panel, pen, text.length ? text_string(&text) : NULL);
    }
}

Subplot *plotter_add(Plotter *plotter, Request request) {
    size_t first = plotter->probes.count;
    if (!make_probes(plotter, &request))
        return NULL;
    Probe *const *probes = plotter->probes.items + first;
    SCOPED(text_clear) Text across = {0};
    SCOPED(text_clear) Text upward = {0};
    write_label(&across, plotter, &request, ACROSS, probes[ACROSS]);
    write_label(&upward, plotter, &request, UPWARD, probes[UPWARD]);
    Subplot *panel = chart_add_subplot(&plotter->chart, text_string(&across), text_string(&upward));
    for (int axis = ACROSS; axis <= UPWARD; axis++) {
        panel->styles[axis].log = request.log[axis];
        panel->styles[axis].whole = probes[axis]->whole && (axis == ACROSS || request.count == 1);
        panel->styles[axis].noise = plotter->source->noise;
    }
    panel->aside = !probes[ACROSS]->sweeps;
    for (size_t i = 0; i < request.count; i++)
        add_pens(plotter, panel, probes + 2 * i, &request.lines[i], request.count == 1);
    subplot_choose_colours(panel);
    return panel;
}

static bool add_formulas(Plotter *plotter, const carom_plot_panel *panel,
                         const carom_plot_options *options, const char *across) {
    if (panel->count == 0)
        return error_set(plotter->error, "a panel needs a formula");
    Formulas *lines = memory_new(panel->count, sizeof *lines);
    for (size_t i = 0; i < panel->count; i++)
        lines[i] = (Formulas){options->x ? options->x : across, .upward = panel->formulas[i]};
    bool sound = plotter_add(
        plotter, (Request){lines, panel->count, .log = {options->log_x, options->log_y}});
    free(lines);
    return sound;
}

bool plotter_add_panels(Plotter *plotter, const carom_plot_options *options, const char *across) {
    if (options->panel_count + options->view_count > MOST_PANELS)
        return error_set(plotter->error, "a plot has room for at most %d panels", MOST_PANELS);
    for (size_t i = 0; i < options->panel_count; i++)
        if (!add_formulas(plotter, &options->panels[i], options, across))
            return false;
    return true;
}

Subplot *plotter_add_one(Plotter *plotter, const char *formula, const char *label) {
    return plotter_add(plotter,
                       (Request){&(Formulas){.upward = formula}, 1, .labels[UPWARD] = label});
}

bool plotter_add_guide(Plotter *plotter, Formulas line) {
    Subplot *panel = &plotter->chart.panels.items[plotter->chart.panels.count - 1];
    if (!make_probes(plotter, &(Request){&line, .count = 1}))
        return false;
    add_pens(plotter, panel, plotter->probes.items + plotter->probes.count - 2, &line, true);
    panel->curves.items[panel->curves.count - 1].colour = GUIDE_COLOUR;
    return true;
}

static void move_pen(Plotter *plotter, Pen *pen, const Moment *moment) {
    if (moment->hurried && (pen->across->of_all || pen->upward->of_all))
        return;
    pen_move(pen, &plotter->chart.panels.items[pen->panel].curves.items[pen->curve],
             plotter->source, moment->when);
}

static void move_pens(Plotter *plotter, const Indices *pens, const Moment *moment) {
    for (size_t i = 0; i < pens->count; i++)
        move_pen(plotter, &plotter->pens.items[pens->items[i]], moment);
}

static void take_moment(void *context, const Moment *moment) {
    Plotter *plotter = context;
    move_pens(plotter, &plotter->other_pens, moment);
    size_t count = moment->balls ? moment->balls->count : count_balls(plotter);
    for (size_t i = 0; i < count; i++)
        move_pens(plotter, &plotter->pens_of[moment->balls ? moment->balls->items[i] : i], moment);
}

bool plotter_run(Plotter *plotter, Pace pace) {
    return plotter->source->follow(plotter->source, take_moment, plotter, pace, plotter->error);
}
