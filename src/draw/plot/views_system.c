/* The ready-made panels for a continuous system. */
#include "draw/plot/plotter.h"
#include "hamilton/model/system.h"

#include <string.h>

/* Lines, with the text that was made for them. */
typedef struct Lines {
    LIST(Formulas) all;
    LIST(char *) texts;
} Lines;

static void lines_clear(Lines *lines) {
    for (size_t i = 0; i < lines->texts.count; i++)
        free(lines->texts.items[i]);
    free(lines->texts.items);
    free(lines->all.items);
}

static const char *lines_keep(Lines *lines, Text *text) {
    LIST_PUSH(lines->texts, text_take(text));
    return lines->texts.items[lines->texts.count - 1];
}

static const Columns *columns_of(const Plotter *plotter, carom_quantity quantity) {
    return &plotter->source->subject->system->columns[quantity];
}

/* Whether a column is the first of its dimension. Each of those begins a panel. */
static bool leads(const Columns *columns, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (dimension_equal(&columns->items[i].dimension, &columns->items[index].dimension))
            return false;
    return true;
}

typedef Formulas (*LineFn)(Lines *lines, const Plotter *plotter, size_t index);

/* A line for each item of a quantity. The labels serve a panel that has several. */
static bool add_each(Plotter *plotter, carom_quantity quantity, LineFn line_of, Request request) {
    const Columns *columns = columns_of(plotter, quantity);
    for (size_t first = 0; first < columns->count; first++) {
        if (!leads(columns, first))
            continue;
        SCOPED(lines_clear) Lines lines = {0};
        for (size_t i = first; i < columns->count; i++) {
            if (dimension_equal(&columns->items[i].dimension, &columns->items[first].dimension)) {
                Formulas line = line_of(&lines, plotter, i);
                LIST_PUSH(lines.all, line);
            }
        }
        Request panel = request;
        panel.lines = lines.all.items;
        panel.count = lines.all.count;
        if (panel.count == 1 && quantity == CAROM_COORDINATES)
            panel.labels[ACROSS] = panel.labels[UPWARD] = NULL;
        if (!plotter_add(plotter, panel))
            return false;
    }
    return true;
}

static Formulas coordinate_line(Lines *lines IGNORED, const Plotter *plotter, size_t index) {
    return (Formulas){.upward = columns_of(plotter, CAROM_COORDINATES)->items[index].name};
}

static bool add_coordinates(Plotter *plotter) {
    return add_each(plotter, CAROM_COORDINATES, coordinate_line,
                    (Request){.labels[UPWARD] = "coordinates"});
}

static carom_quantity partner_of(const Plotter *plotter) {
    return carom_system_state_partner(plotter->source->subject->system);
}

static Formulas phase_line(Lines *lines IGNORED, const Plotter *plotter, size_t index) {
    const Columns *coordinates = columns_of(plotter, CAROM_COORDINATES);
    const char *name = coordinates->items[index].name;
    return (Formulas){name, columns_of(plotter, partner_of(plotter))->items[index].name,
                      coordinates->count > 1 ? name : NULL};
}

static bool add_phase(Plotter *plotter) {
    const char *partner = partner_of(plotter) == CAROM_RATES ? "rate" : "momentum";
    return add_each(plotter, CAROM_COORDINATES, phase_line,
                    (Request){.labels = {"coordinate", partner}});
}

static Formulas residual_line(Lines *lines, const Plotter *plotter, size_t index) {
    const char *name = columns_of(plotter, CAROM_RESIDUALS)->items[index].name;
    Text formula = {0};
    text_printf(&formula, "abs(%s)", name);
    return (Formulas){.upward = lines_keep(lines, &formula), .name = name};
}

static bool add_residuals(Plotter *plotter) {
    if (columns_of(plotter, CAROM_RESIDUALS)->count == 0)
        return error_set(plotter->error, "this system has no constraints, so it has no residuals");
    return add_each(plotter, CAROM_RESIDUALS, residual_line,
                    (Request){.labels[UPWARD] = "size of residual", .log[UPWARD] = true});
}

static bool add_energy(Plotter *plotter) {
    return plotter_add_one(plotter, "energy_drift", "energy drift");
}

/* Each name that begins with x, and its like that begins with y. */
static void find_points(Lines *lines, const Columns *columns) {
    for (const Column *x = columns->items; x < LIST_END(*columns); x++) {
        for (size_t i = 0; *x->name == 'x' && i < columns->count; i++) {
            const Column *y = &columns->items[i];
            if (*y->name != 'y' || strcmp(x->name + 1, y->name + 1) != 0 ||
                !dimension_equal(&x->dimension, &y->dimension) ||
                !dimension_equal(&x->dimension, &columns->items[0].dimension))
                continue;
            Text name = {0};
            text_printf(&name, "(%s, %s)", x->name, y->name);
            const char *kept = lines_keep(lines, &name);
            LIST_PUSH(lines->all, (Formulas){x->name, y->name, x->name[1] ? kept : NULL});
        }
    }
}

static bool add_paths_if(Plotter *plotter, bool required) {
    SCOPED(lines_clear) Lines lines = {0};
    find_points(&lines, columns_of(plotter, CAROM_CARTESIAN));
    if (lines.all.count == 0)
        find_points(&lines, columns_of(plotter, CAROM_COORDINATES));
    if (lines.all.count == 0)
        return !required || error_set(plotter->error, "paths need positions that are named in "
                                                      "pairs, such as x and y, or x1 and y1");
    Subplot *panel =
        plotter_add(plotter, (Request){lines.all.items, lines.all.count, .labels = {"x", "y"}});
    if (panel)
        panel->square = true;
    return panel;
}

static bool add_paths(Plotter *plotter) {
    return add_paths_if(plotter, true);
}

/* Where forces do work or impacts lose energy, its change is no error. */
static bool add_usual(Plotter *plotter) {
    const carom_system *system = plotter->source->subject->system;
    bool kept = system->conservative && exact_is_rational(&system->restitution) &&
                fmpq_is_one(&system->restitution.rational);
    return add_paths_if(plotter, false) && add_coordinates(plotter) &&
           (kept ? add_energy(plotter)
                 : plotter_add_one(plotter, carom_system_item_name(system, CAROM_ENERGY, 0),
                                   NULL) != NULL) &&
           (system->constraints.count == 0 || add_residuals(plotter));
}

const View VIEWS_OF_SYSTEMS[] = {
    {"coordinates", add_coordinates}, {"paths", add_paths},         {"phase", add_phase},
    {"energy", add_energy},           {"residuals", add_residuals}, {NULL, add_usual}};
