/* Reads the start, whose values may use each other in any order. */
#include "hamilton/model/reader.h"

#include "base/text.h"

typedef struct Start {
    Reader *reader;
    size_t count;
    const Node **nodes;
    Expr *formulas;
    Expr *values; /* by variable; the variable itself until it is known */
    Progress *progress;
} Start;

static bool unknown_key(const Start *start, const Node *key) {
    const Reader *reader = start->reader;
    const carom_system *system = reader->system;
    Nearest nearest = {.word = key->text};
    for (size_t i = 0; i < start->count; i++)
        nearest_offer(&nearest, system_state_name(system, i));
    document_fail(reader->document, key, reader->error,
                  "'%s' under 'start' is neither a coordinate nor a %s", key->text,
                  system->hamiltonian ? "momentum" : "rate");
    if (!system->hamiltonian && nearest_is_close(&nearest))
        error_append(reader->error, "; did you mean '%s'?", nearest.best);
    return false;
}

static bool read_formulas(Start *start, const Node *map) {
    Reader *reader = start->reader;
    SCOPED(names_clear) Names index = {0};
    for (size_t i = 0; i < start->count; i++)
        names_put(&index, system_state_name(reader->system, i), i);
    for (size_t i = 0; map && i < map->count; i++) {
        size_t at = 0;
        if (!names_find(&index, node_key(map, i)->text, &at))
            return unknown_key(start, node_key(map, i));
        SCOPED(text_clear) Text what = {0};
        text_printf(&what, "the start of %s", node_key(map, i)->text);
        start->nodes[at] = node_value(map, i);
        if (!reader_formula(reader, &start->formulas[at], start->nodes[at], text_string(&what),
                            USES_STATE))
            return false;
    }
    return true;
}

static bool check_complete(const Start *start, const Node *where) {
    SCOPED(text_clear) Text missing = {0};
    for (size_t i = 0; i < start->count; i++) {
        if (!start->nodes[i])
            text_printf(&missing, "%s%s", missing.length ? ", " : "",
                        system_state_name(start->reader->system, i));
    }
    return missing.length == 0 ||
           document_fail(start->reader->document, where, start->reader->error,
                         "'start' is missing a value for %s", text_string(&missing));
}

/* The recursion is no deeper than the state is long. */
static bool resolve(Start *start, size_t index) {
    Reader *reader = start->reader;
    const char *name = system_state_name(reader->system, index);
    if (start->progress[index] != UNREAD) {
        return start->progress[index] == READ ||
               document_fail(reader->document, start->nodes[index], reader->error,
                             "the start of %s depends on itself", name);
    }
    start->progress[index] = READING;
    Exprs parts = graph_reach(reader->graph, &start->formulas[index], 1, USES_ANY);
    bool done = true;
    for (size_t i = 0; done && i < parts.count; i++) {
        Vertex vertex = graph_at(reader->graph, parts.items[i]);
        if (vertex.op == OP_VARIABLE && vertex.left < start->count)
            done = resolve(start, vertex.left);
    }
    free(parts.items);
    if (!done)
        return false;
    start->values[index] = graph_substitute(reader->graph, start->formulas[index], start->values);
    start->progress[index] = READ;
    if (graph_check(reader->graph, reader->error))
        return true;
    SCOPED(text_clear) Text what = {0};
    text_printf(&what, "the start of %s", name);
    return document_locate(reader->document, start->nodes[index], what.chars, reader->error);
}

bool read_start(Reader *reader) {
    carom_system *system = reader->system;
    const Node *map = node_get(reader->document->root, "start");
    const Node *where = map ? map : reader->document->root;
    size_t count = 2 * system->size;
    Start start = {reader,
                   count,
                   memory_new(count, sizeof(const Node *)),
                   memory_new(count, sizeof(Expr)),
                   memory_new(count + 1, sizeof(Expr)), /* the time is EXPR_ZERO */
                   memory_new(count, sizeof(Progress))};
    system->start_place = reader_place(reader, where);
    system->start = exact_array_new(system_state_count(system));
    bool done = read_formulas(&start, map) && check_complete(&start, where);
    for (size_t i = 0; done && i < count; i++) {
        done = resolve(&start, i);
        LIST_PUSH(reader->statement.start, start.nodes[i]);
        if (done)
            exact_set(&system->start[i], graph_value(reader->graph, start.values[i]));
    }
    free(start.nodes);
    free(start.formulas);
    free(start.values);
    free(start.progress);
    return done;
}
