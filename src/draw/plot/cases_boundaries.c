/* Where one case gives way to the next, and where there is no result. */
#include "draw/plot/cases.h"

#include "base/c_locale.h"

#include <string.h>

/* Of a few boundaries, those with no short form are labelled with their digits. */
enum { LONGEST_LABEL = 24, FEW_STRETCHES = 7 };

void text_add_typeset(Text *out, const char *formula) {
    static const char *const signs[][2] = {{"*sqrt(", "√("}, {"sqrt(", "√("}, {"<=", "≤"},
                                           {">=", "≥"},      {"!=", "≠"},     {"-", "−"},
                                           {"*", "·"}};
    while (*formula) {
        size_t i = 0;
        while (i < COUNT_OF(signs) && strncmp(formula, signs[i][0], strlen(signs[i][0])) != 0)
            i++;
        if (i == COUNT_OF(signs)) {
            text_add_bytes(out, formula++, 1);
            continue;
        }
        formula += strlen(signs[i][0]);
        size_t digits = strspn(formula, "0123456789");
        if (strchr(signs[i][0], '(') && formula[digits] == ')') {
            text_printf(out, "√%.*s", (int)digits, formula);
            formula += digits + 1;
        } else {
            text_add(out, signs[i][1]);
        }
    }
}

/* NULL if it is to have none. */
static char *label_of(const CasePlot *plot, const Root *root, bool named) {
    Algebra *algebra = plot->cases->algebra;
    SCOPED(text_clear) Text plain = {0};
    EXACT_LOCAL(value);
    char *form = root_in_radicals(&value, algebra, root) ? exact_format(&value, SIZE_MAX) : NULL;
    text_add(&plain, named ? algebra->names[0] : "");
    if (form && strlen(form) <= LONGEST_LABEL)
        text_printf(&plain, "%s%s", named ? " = " : "", form);
    else if (plot->stretches.count <= FEW_STRETCHES)
        text_printf(&plain, "%s≈ %.5g", named ? " " : "", root->rough.mid);
    else
        plain.length = 0;
    free(form);
    Text label = {0};
    if (plain.length > 0)
        text_add_typeset(&label, text_string(&plain));
    return label.length > 0 ? text_take(&label) : NULL;
}

static double place_across(CasePlot *plot, const Exact *value) {
    Probe *across = plot->plotter.probes.items[ACROSS];
    source_seek(plot->plotter.source, NULL, value);
    probe_gather(across, plot->plotter.source, 0);
    return probe_evaluate(across);
}

/* Only the first panel has the words. */
static void add_rule(CasePlot *plot, const Root *root) {
    Chart *chart = &plot->plotter.chart;
    double place = place_across(plot, &root->value);
    for (size_t i = 0; i < chart->panels.count; i++) {
        Rule *rule = subplot_add_rule(&chart->panels.items[i], ACROSS, place,
                                      i == 0 ? "case boundary" : "", RULE_BOUNDARY);
        if (i == 0)
            rule->label = label_of(plot, root, !plot->plotter.probes.items[ACROSS]->sweeps);
    }
}

/* A refusal names its file and lines, which mean nothing in a picture. */
static char *without_places(const char *reason) {
    const char *colon = strstr(reason, ": ");
    if (colon && colon > reason && c_isdigit(colon[-1]))
        reason = colon + 2;
    const char *line = strstr(reason, " (line ");
    return memory_copy_text(reason, line ? (size_t)(line - reason) : strlen(reason));
}

static void add_shade(CasePlot *plot, const Stretch *stretch) {
    static const struct {
        ShadeStyle style;
        const char *name;
    } kinds[] = {[LEAF_EXCLUDED] = {SHADE_GREY, "excluded"},
                 [LEAF_REMAINING] = {SHADE_ALARM, "not finished"},
                 [LEAF_OUTSIDE] = {SHADE_FAINT, "outside the assumptions"}};
    Chart *chart = &plot->plotter.chart;
    LeafKind kind = stretch->head->kind;
    char *note = without_places(kind == LEAF_OUTSIDE ? "" : stretch->head->reason);
    for (size_t i = 0; i < chart->panels.count; i++)
        subplot_add_shade(&chart->panels.items[i], stretch->ends[LOW].place.rough.mid,
                          stretch->ends[HIGH].place.rough.mid, kinds[kind].style,
                          i == 0 ? kinds[kind].name : "", i == 0 ? note : "");
    free(note);
}

/* A panel of the count alone would otherwise be blank there. */
static void shade_endless(Chart *chart, const Stretch *stretch) {
    for (size_t i = 0; stretch->head->collisions < 0 && i < chart->panels.count; i++)
        if (chart->panels.items[i].styles[UPWARD].whole)
            subplot_add_shade(&chart->panels.items[i], stretch->ends[LOW].place.rough.mid,
                              stretch->ends[HIGH].place.rough.mid, SHADE_CLEAR, "",
                              "infinitely many");
}

/* With a formula of the state across, a boundary has no one place; and with any formula but the
 * unknown, a stretch need not lie between its ends. */
void case_plot_add_boundaries(CasePlot *plot) {
    const Probe *across = plot->plotter.probes.items[ACROSS];
    const Stretch *stretches = plot->stretches.items;
    Chart *chart = &plot->plotter.chart;
    if (!probe_is_of_unknown_alone(across))
        return;
    for (size_t i = 0; i < plot->stretches.count; i++) {
        if (i > 0 && (i == 1 || !stretches[i - 1].is_point))
            add_rule(plot, &stretches[i].ends[LOW].place);
        if (across->sweeps && stretches[i].head->kind != LEAF_RESULT)
            add_shade(plot, &stretches[i]);
        else if (across->sweeps)
            shade_endless(chart, &stretches[i]);
    }
    for (Subplot *panel = chart->panels.items; panel < LIST_END(chart->panels); panel++) {
        panel->aside = false;
        panel->styles[ACROSS].margin = 0.015;
        for (int side = LOW; across->sweeps && side <= HIGH; side++)
            extent_add(&panel->windows[ACROSS], place_across(plot, &plot->range[side]));
    }
}
