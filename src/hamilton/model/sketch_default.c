/* The bobs of a system that names none. */
#include "hamilton/model/reader.h"

#include <string.h>

static void add_bob(Sketch *sketch, const char *name, Spot spot) {
    LIST_PUSH(sketch->bobs, (Bob){.name = memory_copy_string(name), .colour = -1});
    LIST_PUSH(sketch->spots, spot);
}

static int axis_of(char letter) {
    const char *letters = "xyzXYZ";
    const char *found = strchr(letters, letter);
    return found ? (int)(found - letters) % MAX_DIMENSION : -1;
}

/* "x1" and "moon_y" are axis 0 of "1" and axis 1 of "moon". The axis is -1 for other names. */
static char *split_name(int *axis, const char *name, bool leading) {
    size_t length = strlen(name) - 1;
    *axis = axis_of(name[leading ? 0 : length]);
    name += leading;
    if (length > 0 && name[leading ? 0 : length - 1] == '_') {
        name += leading;
        length--;
    }
    return length > 0 ? memory_copy_text(name, length) : memory_copy_string("bob");
}

static bool axes_lead(const Columns *positions) {
    long lead = 0;
    for (size_t i = 0; i < positions->count; i++) {
        const char *name = positions->items[i].name;
        lead += (axis_of(name[0]) >= 0) - (axis_of(name[strlen(name) - 1]) >= 0);
    }
    return lead >= 0;
}

/* A plane of x and z is drawn as that of x and y. */
static void settle_dimension(Sketch *sketch, const bool *used) {
    sketch->dimension = used[0] && used[1] && used[2] ? 3 : 2;
    for (size_t i = 0; used[2] && sketch->dimension == 2 && i < sketch->spots.count; i++) {
        Expr *at = sketch->spots.items[i].at;
        sketch->spots.items[i] = (Spot){{used[0] ? at[0] : at[1], at[2]}};
    }
}

static void group_by_name(Sketch *sketch, const Columns *positions, const Exprs *masses) {
    SCOPED(names_clear) Names index = {0};
    bool leading = axes_lead(positions);
    bool used[MAX_DIMENSION] = {false};
    for (size_t i = 0; i < positions->count; i++) {
        int axis = 0;
        char *name = split_name(&axis, positions->items[i].name, leading);
        size_t bob = sketch->bobs.count;
        if (axis >= 0 && !names_find(&index, name, &bob)) {
            add_bob(sketch, name, (Spot){0});
            names_put(&index, sketch->bobs.items[bob].name, bob);
        }
        free(name);
        if (axis < 0)
            continue;
        used[axis] = true;
        sketch->spots.items[bob].at[axis] = positions->items[i].value;
        sketch->bobs.items[bob].mass = i < masses->count ? masses->items[i] : EXPR_ZERO;
    }
    settle_dimension(sketch, used);
}

/* Up to three values make one point, and more stand side by side, as the heights of a string do. */
static void plot_values(Sketch *sketch, Graph *graph, const Columns *values) {
    if (values->count > MAX_DIMENSION) {
        for (size_t i = 0; i < values->count; i++)
            add_bob(sketch, values->items[i].name,
                    (Spot){{graph_ratio(graph, (slong)i, 1), values->items[i].value}});
        return;
    }
    Spot spot = {0};
    for (size_t i = 0; i < values->count; i++)
        spot.at[i] = values->items[i].value;
    add_bob(sketch, "bob", spot);
    sketch->dimension = values->count == MAX_DIMENSION ? 3 : 2;
}

void sketch_default_bobs(Reader *reader) {
    carom_system *system = reader->system;
    Sketch *sketch = &system->sketch;
    const Columns *positions = &system->columns[CAROM_CARTESIAN];
    const Columns *coordinates = &system->columns[CAROM_COORDINATES];
    if (positions->count == 0 && system->size == 1) {
        add_bob(sketch, "bob", (Spot){{system->variables.items[0], system->variables.items[1]}});
        return;
    }
    group_by_name(sketch, positions->count ? positions : coordinates, &reader->statement.masses);
    if (sketch->bobs.count == 0)
        plot_values(sketch, reader->graph, positions->count ? positions : coordinates);
}

void sketch_clear(Sketch *sketch) {
    for (size_t i = 0; i < sketch->bobs.count; i++)
        free(sketch->bobs.items[i].name);
    free(sketch->bobs.items);
    free(sketch->spots.items);
    free(sketch->ties.items);
    free(sketch->corners.items);
    free(sketch->outlines.items);
}
