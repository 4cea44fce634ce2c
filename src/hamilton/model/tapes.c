#include "hamilton/model/tapes.h"

#include <string.h>

void add_columns(Exprs *list, const carom_system *system, carom_quantity first,
                 carom_quantity last) {
    for (carom_quantity quantity = first; quantity <= last; quantity++) {
        for (size_t i = 0; i < system->columns[quantity].count; i++)
            LIST_PUSH(*list, system->columns[quantity].items[i].value);
    }
}

static void add_entries(Exprs *list, const Entries *entries) {
    for (size_t i = 0; i < entries->count; i++)
        LIST_PUSH(*list, entries->items[i].value);
}

void add_constraint_values(Exprs *list, const carom_system *system) {
    for (size_t j = 0; j < system->constraints.count; j++) {
        LIST_PUSH(*list, system->constraints.items[j].value);
        LIST_PUSH(*list, system->constraints.items[j].rate);
    }
}

static void add_projection_values(Exprs *list, const carom_system *system) {
    add_constraint_values(list, system);
    if (system->hamiltonian && system->constraints.count > 0)
        add_entries(list, &system->inertia);
}

static void make_tape(Tape *tape, Graph *graph, Problem problem, Exprs *valued) {
    problem.valued = valued->items;
    problem.valued_count = valued->count;
    tape_init(tape, graph, &problem);
    free(valued->items);
}

void make_motion_tape(Tape *tape, Graph *graph, const carom_system *system, const Expr *residuals) {
    Exprs tracked = {0};
    Exprs valued = {0};
    bool corners = false;
    for (size_t i = 0; i < system->events.count; i++) {
        LIST_PUSH(tracked, system->events.items[i].value);
        LIST_PUSH(valued, system->events.items[i].rate);
        corners = corners || system->events.items[i].may_corner;
    }
    add_entries(&valued, &system->slopes);
    add_projection_values(&valued, system);
    if (corners)
        add_columns(&valued, system, CAROM_MOMENTA, CAROM_MOMENTA);
    Problem problem = system_problem(system);
    problem.residuals = residuals;
    problem.tracked = tracked.items;
    problem.tracked_count = tracked.count;
    make_tape(tape, graph, problem, &valued);
    free(tracked.items);
}

void make_value_tapes(carom_system *system) {
    Problem problem = system_problem(system);
    problem.flow = NULL;
    Problem unsolved = {.state_count = problem.state_count, .state = problem.state};
    Exprs reported = {0};
    add_columns(&reported, system, CAROM_RATES, CAROM_RESIDUALS);
    add_projection_values(&reported, system);
    make_tape(&system->report, &system->graph, system->constraints.count ? problem : unsolved,
              &reported);
    Exprs converted = {0};
    add_columns(&converted, system, CAROM_RATES, CAROM_CARTESIAN);
    add_entries(&converted, &system->inertia);
    for (size_t i = 0; i < system->events.count; i++) {
        LIST_PUSH(converted, system->events.items[i].value);
        LIST_PUSH(converted, system->events.items[i].rate);
    }
    make_tape(&system->conversion, &system->graph, unsolved, &converted);
}

Expr *collect_residuals(Graph *graph, const carom_system *system) {
    size_t first = system_state_count(system);
    size_t count = system_unknown_count(system);
    Expr *values = memory_new(first + count, sizeof *values);
    memcpy(values, system->variables.items, first * sizeof *values);
    Expr *residuals = memory_new(count, sizeof *residuals);
    for (size_t i = 0; i < count; i++)
        residuals[i] = graph_substitute(graph, system->residuals.items[i], values);
    free(values);
    for (size_t i = 0; i < system->motion.matrix.count; i++) {
        Entry entry = system->motion.matrix.items[i];
        Expr term = graph_mul(graph, entry.value, system->variables.items[first + entry.column]);
        residuals[entry.row] = graph_add(graph, residuals[entry.row], term);
    }
    return residuals;
}
