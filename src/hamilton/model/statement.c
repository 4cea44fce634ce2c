/* Reads what a document states about a system, all but its start. */
#include "hamilton/model/reader.h"

#include "base/text.h"

#include <string.h>

enum { CONFIGURATION = USES_POSITION | USES_TIME };

static const Node *section(const Reader *reader, const char *key) {
    return node_get(reader->document->root, key);
}

static bool fail_at(const Reader *reader, const Node *node, const char *message) {
    return document_fail(reader->document, node, reader->error, "%s", message);
}

static bool expect(const Reader *reader, const Node *node, NodeKind kind, const char *what) {
    if (node && kind == NODE_LIST)
        return document_expect_formulas(reader->document, node, what, reader->error);
    return !node || document_expect(reader->document, node, kind, what, reader->error);
}

static bool check_shapes(const Reader *reader) {
    static const char *const keys[] = {
        "name",        "coordinates", "let",     "cartesian",   "masses", "potential",
        "lagrangian",  "hamiltonian", "momenta", "constraints", "forces", "barriers",
        "restitution", "watch",       "start",   "until",       "draw",   NULL};
    return document_check_keys(reader->document, reader->document->root, keys,
                               "a continuous system", reader->error) &&
           expect(reader, section(reader, "name"), NODE_SCALAR, "'name'") &&
           expect(reader, section(reader, "coordinates"), NODE_LIST, "'coordinates'") &&
           expect(reader, section(reader, "momenta"), NODE_LIST, "'momenta'") &&
           expect(reader, section(reader, "constraints"), NODE_LIST, "'constraints'") &&
           expect(reader, section(reader, "barriers"), NODE_LIST, "'barriers'") &&
           expect(reader, section(reader, "let"), NODE_MAP, "'let'") &&
           expect(reader, section(reader, "cartesian"), NODE_MAP, "'cartesian'") &&
           expect(reader, section(reader, "forces"), NODE_MAP, "'forces'") &&
           expect(reader, section(reader, "watch"), NODE_MAP, "'watch'") &&
           expect(reader, section(reader, "start"), NODE_MAP, "'start'");
}

static size_t count_of(const Node *node) {
    return node ? node->count : 0;
}

static bool check_formulation(const Reader *reader) {
    const Node *root = reader->document->root;
    const Node *lagrangian = section(reader, "lagrangian");
    const Node *hamiltonian = section(reader, "hamiltonian");
    const Node *masses = section(reader, "masses");
    const Node *potential = section(reader, "potential");
    const Node *momenta = section(reader, "momenta");
    const Node *coordinates = section(reader, "coordinates");
    const Node *constraints = section(reader, "constraints");
    if (count_of(coordinates) == 0)
        return fail_at(reader, coordinates ? coordinates : root,
                       "'coordinates' must name at least one coordinate");
    if (FLINT_MAX(coordinates->count, count_of(constraints)) > CAROM_MAX_COORDINATES)
        return document_fail(reader->document, coordinates, reader->error,
                             "the limit is %d coordinates, and as many constraints",
                             CAROM_MAX_COORDINATES);
    if (!!lagrangian + !!hamiltonian + !!masses != 1)
        return fail_at(reader, root,
                       "state the system in exactly one way: 'cartesian' with 'masses', "
                       "or 'lagrangian', or 'hamiltonian' with 'momenta'");
    if (masses && count_of(section(reader, "cartesian")) == 0)
        return fail_at(reader, masses, "'masses' needs the positions under 'cartesian'");
    if (potential && !masses)
        return fail_at(reader, potential,
                       "'potential' goes with 'masses'; a Lagrangian or Hamiltonian includes it");
    if (momenta && !hamiltonian)
        return fail_at(reader, momenta, "'momenta' goes with 'hamiltonian'");
    if (hamiltonian && count_of(momenta) != coordinates->count)
        return fail_at(reader, momenta ? momenta : hamiltonian,
                       "'momenta' must name one momentum for each coordinate");
    return true;
}

static void add_column(carom_system *system, carom_quantity quantity, const char *name,
                       Expr value) {
    LIST_PUSH(system->columns[quantity],
              (Column){.name = memory_copy_string(name), .value = value});
}

static void make_variables(carom_system *system, size_t constraint_count) {
    size_t n = system->size;
    for (size_t i = 0; i < 3 * n + 1 + constraint_count; i++) {
        unsigned uses = i < n ? USES_POSITION : USES_MOTION;
        if (i >= 2 * n)
            uses = i == 2 * n ? USES_TIME : USES_UNKNOWN;
        LIST_PUSH(system->variables, graph_variable(&system->graph, i, uses));
    }
    for (size_t i = 0; i < 2 * n; i++)
        LIST_PUSH(system->flow, system->variables.items[i < n ? n + i : n + 1 + i]);
    LIST_PUSH(system->flow, EXPR_ONE);
}

static bool define_variables(Reader *reader, const char *key, carom_quantity quantity) {
    carom_system *system = reader->system;
    const Node *list = section(reader, key);
    for (size_t i = 0; i < count_of(list); i++) {
        bool momentum = quantity == CAROM_MOMENTA;
        Expr variable = system->variables.items[momentum ? system->size + i : i];
        if (!reader_define(reader, list->items[i], momentum ? "a momentum" : "a coordinate", NULL,
                           variable))
            return false;
        add_column(system, quantity, list->items[i]->text, variable);
    }
    return true;
}

static bool define_formulas(Reader *reader, const char *key, const char *role) {
    const Node *map = section(reader, key);
    for (size_t i = 0; i < count_of(map); i++) {
        size_t index = 0;
        const char *name = node_key(map, i)->text;
        /* A coordinate may serve as a Cartesian position under its own name. */
        bool itself =
            strcmp(name, node_value(map, i)->text) == 0 && names_find(&reader->index, name, &index);
        if (!itself && !reader_define(reader, node_key(map, i), role, node_value(map, i), 0))
            return false;
    }
    return true;
}

static void name_rates(carom_system *system) {
    for (size_t i = 0; i < system->size; i++) {
        SCOPED(text_clear) Text name = {0};
        text_printf(&name, "%s'", system->columns[CAROM_COORDINATES].items[i].name);
        add_column(system, CAROM_RATES, text_string(&name), system->flow.items[i]);
    }
}

/* A Hamiltonian comes first, since it says what the rates are. */
static bool read_names(Reader *reader) {
    carom_system *system = reader->system;
    if (!define_variables(reader, "coordinates", CAROM_COORDINATES) ||
        !define_variables(reader, "momenta", CAROM_MOMENTA) ||
        !define_formulas(reader, "let", "a name under 'let'") ||
        !define_formulas(reader, "cartesian", "a Cartesian position"))
        return false;
    if (system->hamiltonian) {
        if (!reader_formula(reader, &reader->statement.function, section(reader, "hamiltonian"),
                            "the Hamiltonian", USES_STATE))
            return false;
        derive_rates(system, reader->statement.function);
    }
    name_rates(system);
    for (size_t i = 0; i < reader->symbols.count; i++) {
        Symbol *symbol = &reader->symbols.items[i];
        if (!reader_resolve(reader, symbol))
            return false;
        if (!graph_value(reader->graph, symbol->value))
            continue;
        Scope *constants = &system->constants;
        scope_define(constants, symbol->name, NULL, reader->document->name);
        exact_set(&constants->definitions.items[constants->definitions.count - 1].value,
                  graph_value(reader->graph, symbol->value));
    }
    return true;
}

static bool read_cartesian(Reader *reader) {
    const Node *map = section(reader, "cartesian");
    for (size_t i = 0; i < count_of(map); i++) {
        Expr position = EXPR_ZERO;
        if (!reader_formula(reader, &position, node_value(map, i), "a Cartesian position",
                            CONFIGURATION))
            return false;
        add_column(reader->system, CAROM_CARTESIAN, node_key(map, i)->text, position);
    }
    return true;
}

/* For each of `columns`, the value in `map` under its name, or NULL. Release it with free. */
static const Node **match_names(const Reader *reader, const Node *map, const Columns *columns,
                                const char *complaint) {
    SCOPED(names_clear) Names index = {0};
    for (size_t i = 0; i < columns->count; i++)
        names_put(&index, columns->items[i].name, i);
    const Node **values = memory_new(columns->count, sizeof(const Node *));
    for (size_t i = 0; i < count_of(map); i++) {
        size_t column = 0;
        if (!names_find(&index, node_key(map, i)->text, &column)) {
            document_fail(reader->document, node_key(map, i), reader->error, "'%s' %s",
                          node_key(map, i)->text, complaint);
            free(values);
            return NULL;
        }
        values[column] = node_value(map, i);
    }
    return values;
}

/* A mass that varies goes into the Lagrangian, where its own derivatives are taken too. */
static bool read_mass(Reader *reader, const Node *node, const Column *position) {
    Graph *graph = reader->graph;
    Statement *statement = &reader->statement;
    Expr mass = EXPR_ZERO;
    if (!node)
        return document_fail(reader->document, section(reader, "masses"), reader->error,
                             "'masses' has no mass for '%s'", position->name);
    if (!reader_formula(reader, &mass, node, "a mass", CONFIGURATION))
        return false;
    bool constant = graph_value(graph, mass) != NULL;
    if (constant && graph_sign(graph, mass) == SIGN_NEGATIVE)
        return document_fail(reader->document, node, reader->error, "the mass of '%s' is negative",
                             position->name);
    LIST_PUSH(statement->mass_nodes, node);
    LIST_PUSH(statement->masses, constant ? mass : EXPR_ZERO);
    if (!constant) {
        Expr speed = derive_in_time(reader->system, position->value);
        Expr twice = graph_mul(graph, mass, graph_mul(graph, speed, speed));
        statement->function = graph_add(graph, statement->function,
                                        graph_mul(graph, graph_ratio(graph, 1, 2), twice));
    }
    return true;
}

static bool read_masses(Reader *reader, const Node *masses) {
    const Columns *positions = &reader->system->columns[CAROM_CARTESIAN];
    const Node **named = NULL;
    if (masses->kind == NODE_MAP) {
        named = match_names(reader, masses, positions, "under 'masses' is not under 'cartesian'");
        if (!named)
            return false;
    } else if (masses->kind != NODE_LIST || masses->count != positions->count) {
        return document_fail(reader->document, masses, reader->error,
                             "'masses' must give one mass for each of the %zu Cartesian positions",
                             positions->count);
    }
    bool done = true;
    for (size_t i = 0; done && i < positions->count; i++)
        done = read_mass(reader, named ? named[i] : masses->items[i], &positions->items[i]);
    free(named);
    return done;
}

static bool read_lagrangian(Reader *reader) {
    Expr *function = &reader->statement.function;
    const Node *lagrangian = section(reader, "lagrangian");
    const Node *potential = section(reader, "potential");
    const Node *masses = section(reader, "masses");
    if (lagrangian)
        return reader_formula(reader, function, lagrangian, "the Lagrangian", USES_STATE);
    if (potential) {
        if (!reader_formula(reader, function, potential, "the potential", USES_STATE))
            return false;
        *function = graph_neg(reader->graph, *function);
    }
    return !masses || read_masses(reader, masses);
}

static bool read_forces(Reader *reader) {
    const Columns *coordinates = &reader->system->columns[CAROM_COORDINATES];
    const Node **nodes = match_names(reader, section(reader, "forces"), coordinates,
                                     "under 'forces' is not a coordinate");
    bool done = nodes != NULL;
    for (size_t i = 0; done && i < coordinates->count; i++) {
        Expr force = EXPR_ZERO;
        done = !nodes[i] || reader_formula(reader, &force, nodes[i], "a force", USES_STATE);
        LIST_PUSH(reader->statement.forces, force);
    }
    free(nodes);
    return done;
}

static bool read_constraints(Reader *reader) {
    const Node *list = section(reader, "constraints");
    for (size_t i = 0; i < count_of(list); i++) {
        const Node *node = list->items[i];
        Expr value = EXPR_ZERO;
        if (!reader_formula(reader, &value, node, "a constraint", CONFIGURATION))
            return false;
        LIST_PUSH(reader->system->constraints,
                  (Constraint){memory_copy_string(node->text), reader_place(reader, node), value,
                               EXPR_ZERO});
    }
    return true;
}

static bool read_event(Reader *reader, EventKind kind, const Node *name, const Node *node) {
    Event event = {.kind = kind};
    bool barrier = kind == EVENT_BARRIER;
    if (!reader_formula(reader, &event.value, node, barrier ? "a barrier" : "a watch",
                        barrier ? CONFIGURATION : USES_STATE))
        return false;
    event.name = memory_copy_string(name->text);
    event.place = reader_place(reader, node);
    LIST_PUSH(reader->statement.events, event);
    return true;
}

static bool read_events(Reader *reader) {
    const Node *barriers = section(reader, "barriers");
    const Node *watch = section(reader, "watch");
    bool done = true;
    for (size_t i = 0; done && i < count_of(barriers); i++)
        done = read_event(reader, EVENT_BARRIER, barriers->items[i], barriers->items[i]);
    for (size_t i = 0; done && i < count_of(watch); i++)
        done = read_event(reader, EVENT_WATCH, node_key(watch, i), node_value(watch, i));
    return done;
}

static bool read_settings(Reader *reader) {
    carom_system *system = reader->system;
    Graph *graph = reader->graph;
    const Node *name = section(reader, "name");
    const Node *until = section(reader, "until");
    const Node *restitution = section(reader, "restitution");
    system->title = memory_copy_string(name ? name->text : "");
    system->until = memory_copy_string(until ? until->text : "10");
    Expr value = EXPR_ONE;
    if (until && !reader_formula(reader, &value, until, "'until'", 0))
        return false;
    value = EXPR_ONE;
    if (restitution && !reader_formula(reader, &value, restitution, "the restitution", 0))
        return false;
    if (graph_sign(graph, value) == SIGN_NEGATIVE ||
        graph_sign(graph, graph_sub(graph, EXPR_ONE, value)) == SIGN_NEGATIVE)
        return fail_at(reader, restitution, "the restitution must be from 0 to 1");
    exact_set(&system->restitution, graph_value(graph, value));
    return true;
}

bool read_statement(Reader *reader) {
    if (!check_shapes(reader) || !check_formulation(reader))
        return false;
    carom_system *system = reader->system;
    system->size = count_of(section(reader, "coordinates"));
    system->hamiltonian = section(reader, "hamiltonian") != NULL;
    make_variables(system, count_of(section(reader, "constraints")));
    return read_names(reader) && read_cartesian(reader) && read_lagrangian(reader) &&
           read_forces(reader) && read_constraints(reader) && read_events(reader) &&
           read_settings(reader);
}
