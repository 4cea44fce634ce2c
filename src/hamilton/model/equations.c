/* From what is stated to the equations of motion, the events and the tapes. */
#include "hamilton/model/reader.h"

#include "base/c_locale.h"
#include "base/text.h"
#include "hamilton/model/tapes.h"

#include <stdarg.h>
#include <string.h>

static Expr *by_variable(const carom_system *system) {
    return memory_new(system->variables.count, sizeof(Expr));
}

static Expr *gradient_of(carom_system *system, Expr e, unsigned mask) {
    const Expr one = EXPR_ONE;
    Expr *gradient = by_variable(system);
    graph_pull_back(&system->graph, gradient, &e, &one, 1, mask);
    return gradient;
}

static void derive_all(carom_system *system, Expr *out, const Expr *exprs, size_t count) {
    graph_derive(&system->graph, out, exprs, count, system->flow.items);
}

Expr derive_in_time(carom_system *system, Expr e) {
    Expr rate = EXPR_ZERO;
    derive_all(system, &rate, &e, 1);
    return rate;
}

void derive_rates(carom_system *system, Expr hamiltonian) {
    Expr *gradient = gradient_of(system, hamiltonian, USES_MOTION);
    memcpy(system->flow.items, gradient + system->size, system->size * sizeof(Expr));
    free(gradient);
}

static bool has_column(const carom_system *system, const char *name) {
    for (size_t quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        for (size_t i = 0; i < system->columns[quantity].count; i++)
            if (strcmp(system->columns[quantity].items[i].name, name) == 0)
                return true;
    return false;
}

/* Scripts look for "time", so it gives way to another column alone, and not to any name. */
static bool is_taken(const Reader *reader, carom_quantity quantity, const char *name) {
    size_t index = 0;
    if (quantity == CAROM_TIME)
        return has_column(reader->system, name);
    return names_find(&reader->index, name, &index) || names_find(&reader->generated, name, &index);
}

/* A column that the user did not name. It gives way to the user's names. */
PRINTF_LIKE(4, 5)
static void add_column(Reader *reader, carom_quantity quantity, Expr value, const char *format,
                       ...) {
    char stem[256];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(stem, sizeof stem, format, arguments);
    va_end(arguments);
    Text name = {0};
    text_add(&name, stem);
    while (is_taken(reader, quantity, text_string(&name)))
        text_add(&name, "_");
    char *chosen = text_take(&name);
    names_put(&reader->generated, chosen, 0);
    LIST_PUSH(reader->system->columns[quantity], (Column){.name = chosen, .value = value});
}

/* p' + dH/dq */
static void hamilton(Reader *reader, Expr *residuals) {
    carom_system *system = reader->system;
    Expr *gradient = gradient_of(system, reader->statement.function, USES_POSITION);
    for (size_t i = 0; i < system->size; i++)
        residuals[i] = graph_add(reader->graph, system->flow.items[system->size + i], gradient[i]);
    free(gradient);
    add_column(reader, CAROM_ENERGY, reader->statement.function, "energy");
}

/* Adds the sum of m x'' dx/dq over the Cartesian positions, and returns the kinetic energy. That is
 * d'Alembert's form of Lagrange's equations, which has no terms that only cancel. */
static Expr add_inertial_forces(Reader *reader, Expr *residuals) {
    carom_system *system = reader->system;
    Graph *graph = reader->graph;
    const Exprs *masses = &reader->statement.masses;
    size_t count = masses->count;
    Expr *positions = memory_new(3 * count, sizeof(Expr));
    Expr *speeds = positions + count;
    Expr *forces = speeds + count;
    for (size_t i = 0; i < count; i++)
        positions[i] = system->columns[CAROM_CARTESIAN].items[i].value;
    derive_all(system, speeds, positions, count);
    derive_all(system, forces, speeds, count);
    Expr twice = EXPR_ZERO;
    for (size_t i = 0; i < count; i++) {
        Expr square = graph_mul(graph, speeds[i], speeds[i]);
        twice = graph_add(graph, twice, graph_mul(graph, masses->items[i], square));
        forces[i] = graph_mul(graph, masses->items[i], forces[i]);
    }
    graph_pull_back(graph, residuals, positions, forces, count, USES_POSITION);
    free(positions);
    return graph_mul(graph, graph_ratio(graph, 1, 2), twice);
}

static void add_momenta_and_energy(Reader *reader, Expr lagrangian) {
    carom_system *system = reader->system;
    Graph *graph = reader->graph;
    Expr *gradient = gradient_of(system, lagrangian, USES_MOTION);
    Expr action = EXPR_ZERO;
    for (size_t i = 0; i < system->size; i++) {
        Expr momentum = gradient[system->size + i];
        add_column(reader, CAROM_MOMENTA, momentum, "p_%s", system_state_name(system, i));
        action = graph_add(graph, action, graph_mul(graph, momentum, system->flow.items[i]));
    }
    add_column(reader, CAROM_ENERGY, graph_sub(graph, action, lagrangian), "energy");
    free(gradient);
}

/* (dL/dq')' - dL/dq. Returns the whole Lagrangian. */
static Expr lagrange(Reader *reader, Expr *residuals) {
    carom_system *system = reader->system;
    Graph *graph = reader->graph;
    Expr stated = reader->statement.function;
    Expr *gradient = gradient_of(system, stated, USES_POSITION | USES_MOTION);
    derive_all(system, residuals, gradient + system->size, system->size);
    for (size_t i = 0; i < system->size; i++)
        residuals[i] = graph_sub(graph, residuals[i], gradient[i]);
    free(gradient);
    Expr lagrangian = graph_add(graph, stated, add_inertial_forces(reader, residuals));
    add_momenta_and_energy(reader, lagrangian);
    return lagrangian;
}

/* Subtracts multiplier times gradient for each constraint g, and appends -g''. */
static void add_constraints(Reader *reader, Expr *residuals) {
    carom_system *system = reader->system;
    Graph *graph = reader->graph;
    size_t count = system->constraints.count;
    const Expr *multipliers = system->variables.items + 3 * system->size + 1;
    Expr *values = memory_new(3 * count, sizeof(Expr));
    Expr *rates = values + count;
    Expr *weights = rates + count;
    for (size_t j = 0; j < count; j++) {
        values[j] = system->constraints.items[j].value;
        weights[j] = graph_neg(graph, multipliers[j]);
    }
    graph_pull_back(graph, residuals, values, weights, count, USES_POSITION);
    derive_all(system, rates, values, count);
    derive_all(system, residuals + system->size, rates, count);
    for (size_t j = 0; j < count; j++) {
        system->constraints.items[j].rate = rates[j];
        residuals[system->size + j] = graph_neg(graph, residuals[system->size + j]);
        add_column(reader, CAROM_RESIDUALS, values[j], "residual_%zu", j + 1);
        add_column(reader, CAROM_MULTIPLIERS, multipliers[j], "multiplier_%zu", j + 1);
    }
    free(values);
}

/* atan2 jumps across its cut, though its derivatives do not. */
static bool has_cut(Graph *graph, Expr e) {
    Exprs parts = graph_reach(graph, &e, 1, USES_STATE);
    bool found = false;
    for (size_t i = 0; i < parts.count; i++) {
        Vertex vertex = graph_at(graph, parts.items[i]);
        found = found || (vertex.op == OP_CALL && vertex.function == FORMULA_ATAN2);
    }
    free(parts.items);
    return found;
}

static bool is_conservative(const Reader *reader, Expr function) {
    const carom_system *system = reader->system;
    const Statement *statement = &reader->statement;
    unsigned uses = graph_at(reader->graph, function).uses;
    for (size_t i = 0; i < system->size; i++) {
        if (statement->forces.items[i] != EXPR_ZERO)
            return false;
    }
    for (size_t j = 0; j < system->constraints.count; j++)
        uses |= graph_at(reader->graph, system->constraints.items[j].value).uses;
    for (size_t i = 0; i < statement->events.count; i++) {
        if (statement->events.items[i].kind == EVENT_BARRIER)
            uses |= graph_at(reader->graph, statement->events.items[i].value).uses;
    }
    return !(uses & USES_TIME) && !has_cut(reader->graph, function);
}

static void derive_residuals(Reader *reader) {
    carom_system *system = reader->system;
    Expr *residuals = by_variable(system);
    Expr function = reader->statement.function;
    if (system->hamiltonian)
        hamilton(reader, residuals);
    else
        function = lagrange(reader, residuals);
    add_constraints(reader, residuals);
    for (size_t i = 0; i < system_unknown_count(system); i++) {
        Expr force = i < system->size ? reader->statement.forces.items[i] : EXPR_ZERO;
        LIST_PUSH(system->residuals, graph_sub(reader->graph, residuals[i], force));
    }
    free(residuals);
    system->conservative = is_conservative(reader, function);
    add_column(reader, CAROM_ENERGY_DRIFT, EXPR_ZERO, "energy_drift");
    add_column(reader, CAROM_LARGEST_RESIDUAL, EXPR_ZERO, "constraint_residual");
    const Columns *partners = &system->columns[system->hamiltonian ? CAROM_RATES : CAROM_MOMENTA];
    for (size_t i = 0; i < system->size; i++) {
        graph_gradient(reader->graph, &system->inertia, i, partners->items[i].value, USES_MOTION,
                       system->size);
    }
}

/* Marks the switches at which a momentum or a constraint's rate might jump. */
static void find_corners(carom_system *system) {
    Exprs roots = {0};
    add_columns(&roots, system, CAROM_MOMENTA, CAROM_MOMENTA);
    add_constraint_values(&roots, system);
    Exprs parts = graph_reach(&system->graph, roots.items, roots.count, USES_BRANCH);
    for (size_t i = 0; i < system->events.count; i++) {
        Event *event = &system->events.items[i];
        event->may_corner = event->kind == EVENT_SWITCH &&
                            graph_at(&system->graph, event->branch).visit == system->graph.visit;
    }
    free(parts.items);
    free(roots.items);
}

static void find_bends(carom_system *system) {
    Exprs roots = {0};
    for (size_t i = 0; i < system->events.count; i++) {
        if (system->events.items[i].kind == EVENT_BARRIER)
            LIST_PUSH(roots, system->events.items[i].value);
    }
    free(graph_reach(&system->graph, roots.items, roots.count, USES_BRANCH).items);
    free(roots.items);
    for (size_t i = 0; i < system->events.count; i++) {
        Event *event = &system->events.items[i];
        event->bends_barrier = event_has_branch(event) &&
                               graph_at(&system->graph, event->branch).visit == system->graph.visit;
    }
}

static void find_switches(carom_system *system, const Statement *statement) {
    Exprs roots = {0};
    add_columns(&roots, system, CAROM_RATES, CAROM_RESIDUALS);
    for (size_t i = 0; i < system->residuals.count; i++)
        LIST_PUSH(roots, system->residuals.items[i]);
    for (size_t i = 0; i < statement->events.count; i++)
        LIST_PUSH(roots, statement->events.items[i].value);
    Exprs parts = graph_reach(&system->graph, roots.items, roots.count, USES_BRANCH);
    for (size_t i = 0; i < parts.count; i++) {
        Vertex vertex = graph_at(&system->graph, parts.items[i]);
        if (vertex.op == OP_STEP || vertex.op == OP_GATE) {
            LIST_PUSH(system->events,
                      (Event){.kind = vertex.op == OP_STEP ? EVENT_SWITCH : EVENT_GATE,
                              .value = vertex.left,
                              .branch = parts.items[i]});
        }
    }
    free(parts.items);
    free(roots.items);
    find_corners(system);
}

static Span add_slopes(carom_system *system, size_t row, Expr e, unsigned mask) {
    size_t first = system->slopes.count;
    graph_gradient(&system->graph, &system->slopes, row, e, mask, 0);
    return (Span){first, system->slopes.count};
}

static void derive_events(carom_system *system, Statement *statement) {
    find_switches(system, statement);
    for (size_t i = 0; i < statement->events.count; i++)
        LIST_PUSH(system->events, statement->events.items[i]);
    statement->events.count = 0;
    find_bends(system);
    for (size_t i = 0; i < system->events.count; i++) {
        Event *event = &system->events.items[i];
        event->surface = graph_split(&system->graph, event->value).core;
        event->slopes = add_slopes(system, i, event->value, USES_STATE);
        if (event->may_corner && !(graph_at(&system->graph, event->value).uses & USES_MOTION))
            event->rate = derive_in_time(system, event->value);
        if (event->kind != EVENT_BARRIER)
            continue;
        event->rate = derive_in_time(system, event->value);
        event->responses = add_slopes(system, i, event->rate, USES_MOTION);
    }
}

/* The law of impact is linear, which is right only if the momenta are linear in the rates. */
static bool check_barriers(const Reader *reader) {
    const carom_system *system = reader->system;
    unsigned uses = 0;
    for (size_t i = 0; i < system->inertia.count; i++)
        uses |= graph_at(reader->graph, system->inertia.items[i].value).uses;
    const Columns *partners = &system->columns[system->hamiltonian ? CAROM_RATES : CAROM_MOMENTA];
    for (size_t i = 0; i < partners->count; i++) {
        Exprs parts = graph_reach(reader->graph, &partners->items[i].value, 1, USES_BRANCH);
        for (size_t j = 0; j < parts.count; j++) {
            Vertex vertex = graph_at(reader->graph, parts.items[j]);
            uses |= vertex.op == OP_STEP || vertex.op == OP_GATE ? vertex.uses : 0;
        }
        free(parts.items);
    }
    for (size_t i = 0; i < system->events.count && (uses & USES_MOTION); i++) {
        if (system->events.items[i].kind == EVENT_BARRIER)
            return error_set(
                reader->error, "%s: barriers need a mass matrix that does not depend on the %s",
                system->events.items[i].place, system->hamiltonian ? "momenta" : "rates");
    }
    return true;
}

/* A jump in the energy or in the geometry would take an infinite force. One in time alone is fine.
 */
static bool check_jumps(const Reader *reader) {
    const carom_system *system = reader->system;
    Graph *graph = reader->graph;
    Exprs roots = {0};
    add_columns(&roots, system, CAROM_ENERGY, CAROM_RESIDUALS);
    for (size_t i = 0; i < reader->statement.masses.count; i++)
        LIST_PUSH(roots, system->columns[CAROM_CARTESIAN].items[i].value);
    for (size_t i = 0; i < system->events.count; i++) {
        if (system->events.items[i].kind == EVENT_BARRIER)
            LIST_PUSH(roots, system->events.items[i].value);
    }
    free(graph_reach(graph, roots.items, roots.count, USES_BRANCH).items);
    free(roots.items);
    for (size_t i = 0; i < graph->jumps.count; i++) {
        Vertex sign = graph_at(graph, graph->jumps.items[i]);
        if (sign.visit == graph->visit && (sign.uses & (USES_POSITION | USES_MOTION)))
            return error_set(reader->error,
                             "%s: a sign such as abs(x)/x jumps, so it can only be part of a force "
                             "or a watch",
                             reader->document->name);
    }
    return true;
}

bool derive_equations(Reader *reader) {
    carom_system *system = reader->system;
    add_column(reader, CAROM_TIME, system->variables.items[system_time_index(system)], "time");
    derive_residuals(reader);
    derive_events(system, &reader->statement);
    if (!check_barriers(reader) || !check_jumps(reader))
        return false;
    make_motion_tape(&system->motion, reader->graph, system, system->residuals.items);
    make_value_tapes(system);
    return graph_check(reader->graph, reader->error) ||
           error_prefix(reader->error, "%s: in the equations of motion", reader->document->name);
}
