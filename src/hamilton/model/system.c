#include "hamilton/model/reader.h"

static void clear_events(Event *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(events[i].name);
        free(events[i].place);
    }
    free(events);
}

static void reader_clear(Reader *reader) {
    free(reader->statement.masses.items);
    free(reader->statement.forces.items);
    clear_events(reader->statement.events.items, reader->statement.events.count);
    free(reader->statement.mass_nodes.items);
    free(reader->statement.start.items);
    free(reader->statement.drawn_lengths.items);
    free(reader->statement.drawn_formulas.items);
    free(reader->symbols.items);
    names_clear(&reader->generated);
    names_clear(&reader->index);
}

carom_system *carom_system_new(const carom_document *document, carom_error *error) {
    carom_system *system = memory_new(1, sizeof *system);
    scope_init(&system->constants);
    graph_init(&system->graph);
    SCOPED(reader_clear)
    Reader reader = {
        .document = document, .system = system, .graph = &system->graph, .error = error};
    if (read_statement(&reader) && read_start(&reader) && derive_equations(&reader) &&
        read_sketch(&reader) && (!system->constants.has_units || infer_dimensions(&reader)))
        return system;
    carom_system_free(system);
    return NULL;
}

void carom_system_free(carom_system *system) {
    if (!system)
        return;
    sketch_clear(&system->sketch);
    tape_clear(&system->motion);
    tape_clear(&system->report);
    tape_clear(&system->conversion);
    for (size_t quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        for (size_t i = 0; i < system->columns[quantity].count; i++) {
            free(system->columns[quantity].items[i].name);
            free(system->columns[quantity].items[i].unit);
        }
        free(system->columns[quantity].items);
    }
    for (size_t j = 0; j < system->constraints.count; j++) {
        free(system->constraints.items[j].text);
        free(system->constraints.items[j].place);
    }
    free(system->constraints.items);
    clear_events(system->events.items, system->events.count);
    if (system->start)
        exact_array_free(system->start, system_state_count(system));
    exact_clear(&system->restitution);
    free(system->slopes.items);
    free(system->inertia.items);
    free(system->residuals.items);
    free(system->flow.items);
    free(system->variables.items);
    graph_clear(&system->graph);
    scope_clear(&system->constants);
    free(system->start_place);
    free(system->until);
    free(system->title);
    free(system);
}

size_t carom_system_count(const carom_system *system, carom_quantity quantity) {
    return (size_t)quantity < QUANTITY_COUNT ? system->columns[quantity].count : 0;
}

const char *carom_system_item_name(const carom_system *system, carom_quantity quantity,
                                   size_t index) {
    if (index >= carom_system_count(system, quantity))
        return NULL;
    return system->columns[quantity].items[index].name;
}

bool carom_system_has_units(const carom_system *system) {
    return system->constants.has_units;
}

const char *carom_system_item_unit(const carom_system *system, carom_quantity quantity,
                                   size_t index) {
    if (index >= carom_system_count(system, quantity))
        return NULL;
    return system->columns[quantity].items[index].unit;
}

carom_quantity carom_system_state_partner(const carom_system *system) {
    return system->hamiltonian ? CAROM_MOMENTA : CAROM_RATES;
}

const char *carom_system_name(const carom_system *system) {
    return system->title;
}

const char *carom_system_until(const carom_system *system) {
    return system->until;
}

const char *system_state_name(const carom_system *system, size_t index) {
    if (index < system->size)
        return carom_system_item_name(system, CAROM_COORDINATES, index);
    return carom_system_item_name(system, carom_system_state_partner(system), index - system->size);
}

Problem system_problem(const carom_system *system) {
    return (Problem){.state_count = system_state_count(system),
                     .state = system->variables.items,
                     .flow = system->flow.items,
                     .unknown_count = system_unknown_count(system),
                     .constraint_count = system->constraints.count,
                     .unknowns = system->variables.items + system_state_count(system),
                     .residuals = system->residuals.items};
}
