#include "hamilton/symbolic/graph.h"

#include "base/hash.h"
#include "formula/apply.h"
#include "formula/scope.h"

#include <string.h>

enum { LARGEST_INTEGER = 1 << 20, FIRST_SLOT_COUNT = 256 };

/* With its slots. */
enum { VERTEX_BYTES = 100 };

/* How a vertex was made. A constant that is not rational is known by the fold that gave it, and a
 * rational one by a hash of its value. */
typedef struct Key {
    uint32_t operation; /* 0 in an empty slot */
    Expr left;
    Expr right;
} Key;

struct GraphSlot {
    Key key;
    Expr vertex;
};

static Key key_of(Op op, FormulaKind function, Expr left, Expr right) {
    return (Key){1 + (uint32_t)op + ((uint32_t)function << 8), left, right};
}

/* The slot that holds `key`, and the value `rational` if that is given, or else an empty one. */
static struct GraphSlot *find_slot(const Graph *graph, Key key, const fmpq *rational) {
    size_t mask = graph->slot_count - 1;
    size_t at = hash_mix(hash_mix(key.operation, key.left), key.right) & mask;
    for (;; at = (at + 1) & mask) {
        struct GraphSlot *slot = &graph->slots[at];
        if (!slot->key.operation)
            return slot;
        if (memcmp(&slot->key, &key, sizeof key) != 0)
            continue;
        if (!rational || fmpq_equal(rational, &graph_value(graph, slot->vertex)->rational))
            return slot;
    }
}

static void place(Graph *graph, struct GraphSlot slot) {
    size_t mask = graph->slot_count - 1;
    size_t at = hash_mix(hash_mix(slot.key.operation, slot.key.left), slot.key.right) & mask;
    while (graph->slots[at].key.operation)
        at = (at + 1) & mask;
    graph->slots[at] = slot;
}

static Expr remember(Graph *graph, Key key, Expr vertex) {
    if (2 * ++graph->slots_used > graph->slot_count) {
        struct GraphSlot *old = graph->slots;
        size_t old_count = graph->slot_count;
        graph->slot_count *= 2;
        graph->slots = memory_new(graph->slot_count, sizeof *old);
        for (size_t i = 0; i < old_count; i++) {
            if (old[i].key.operation)
                place(graph, old[i]);
        }
        free(old);
    }
    place(graph, (struct GraphSlot){key, vertex});
    return vertex;
}

static Expr fail(Graph *graph, const char *cause) {
    if (!graph->failed)
        error_set(&graph->error, "%s", cause);
    graph->failed = true;
    return EXPR_ZERO;
}

/* Once memory has run out, the graph takes no more. */
static bool pay(Graph *graph, size_t bytes) {
    carom_error error;
    if (!graph->full && !meter_charge(&graph->meter, bytes, &error)) {
        graph->full = true;
        fail(graph, error.message);
    }
    return !graph->full;
}

static Expr add_vertex(Graph *graph, Key key, Vertex vertex) {
    if (graph->vertices.count >= GRAPH_MAX_VERTICES)
        return fail(graph, "the system is too large: its equations need over 3,000,000 operations");
    if (!pay(graph, VERTEX_BYTES + LIST_GROWTH(graph->vertices)))
        return EXPR_ZERO;
    LIST_PUSH(graph->vertices, vertex);
    return remember(graph, key, (Expr)(graph->vertices.count - 1));
}

static Expr add_constant(Graph *graph, Key key, const Exact *value) {
    if (!pay(graph, exact_bytes(value)))
        return EXPR_ZERO;
    LIST_PUSH(graph->constants, EXACT_ZERO);
    Expr index = (Expr)(graph->constants.count - 1);
    exact_set(&graph->constants.items[index], value);
    return add_vertex(graph, key, (Vertex){.op = OP_CONSTANT, .left = index});
}

void graph_init(Graph *graph) {
    *graph = (Graph){.slot_count = FIRST_SLOT_COUNT, .field = field_for_input()};
    graph->slots = memory_new(graph->slot_count, sizeof *graph->slots);
    graph_ratio(graph, 0, 1);
    graph_ratio(graph, 1, 1);
    graph_ratio(graph, -1, 1);
}

void graph_init_copy(Graph *graph, const Graph *source) {
    *graph = (Graph){.slot_count = source->slot_count,
                     .slots_used = source->slots_used,
                     .visit = source->visit,
                     .field = field_for_input()};
    graph->slots = memory_new(graph->slot_count, sizeof *graph->slots);
    memcpy(graph->slots, source->slots, graph->slot_count * sizeof *graph->slots);
    for (size_t i = 0; i < source->vertices.count; i++)
        LIST_PUSH(graph->vertices, source->vertices.items[i]);
    for (size_t i = 0; i < source->constants.count; i++) {
        LIST_PUSH(graph->constants, EXACT_ZERO);
        exact_set(&graph->constants.items[i], &source->constants.items[i]);
    }
}

void graph_clear(Graph *graph) {
    exact_array_free(graph->constants.items, graph->constants.count);
    free(graph->vertices.items);
    free(graph->slots);
    free(graph->jumps.items);
    field_clear(&graph->field);
}

bool graph_check(Graph *graph, carom_error *error) {
    if (!graph->failed)
        return true;
    graph->failed = false;
    return error_set(error, "%s", graph->error.message);
}

bool graph_is_integer(const Graph *graph, Expr e, slong *value) {
    const Exact *exact = graph_value(graph, e);
    if (!exact || !exact_is_rational(exact) || !fmpz_is_one(fmpq_denref(&exact->rational)))
        return false;
    const fmpz *whole = fmpq_numref(&exact->rational);
    if (fmpz_cmp_si(whole, LARGEST_INTEGER) > 0 || fmpz_cmp_si(whole, -LARGEST_INTEGER) < 0)
        return false;
    *value = fmpz_get_si(whole);
    return true;
}

Sign graph_sign(Graph *graph, Expr constant) {
    int64_t work = graph->field.work;
    Sign sign = exact_sign(graph_value(graph, constant), &graph->field);
    graph->field.work = work;
    return sign;
}

Expr graph_fraction(Graph *graph, const fmpq_t value) {
    const ulong prime = 4294967291U;
    Key key = key_of(OP_CONSTANT, FORMULA_NUMBER, (Expr)fmpz_fdiv_ui(fmpq_numref(value), prime),
                     (Expr)fmpz_fdiv_ui(fmpq_denref(value), prime));
    const struct GraphSlot *slot = find_slot(graph, key, value);
    if (slot->key.operation)
        return slot->vertex;
    EXACT_LOCAL(exact);
    exact_set_fmpq(&exact, value);
    return add_constant(graph, key, &exact);
}

Expr graph_ratio(Graph *graph, slong numerator, ulong denominator) {
    EXACT_LOCAL(value);
    fmpq_set_si(&value.rational, numerator, denominator);
    return graph_fraction(graph, &value.rational);
}

Expr graph_pi(Graph *graph) {
    Key key = key_of(OP_CONSTANT, FORMULA_NAME, 0, 0);
    const struct GraphSlot *slot = find_slot(graph, key, NULL);
    if (slot->key.operation)
        return slot->vertex;
    EXACT_LOCAL(pi);
    exact_pi(&pi);
    return add_constant(graph, key, &pi);
}

Expr graph_variable(Graph *graph, size_t number, unsigned uses) {
    Vertex vertex = {
        .op = OP_VARIABLE, .uses = (uint8_t)uses, .varies = (uint8_t)uses, .left = (Expr)number};
    return add_vertex(graph, key_of(OP_VARIABLE, FORMULA_NAME, vertex.left, 0), vertex);
}

Expr graph_intern(Graph *graph, Op op, FormulaKind function, Expr left, Expr right) {
    Key key = key_of(op, function, left, right);
    const struct GraphSlot *slot = find_slot(graph, key, NULL);
    if (slot->key.operation)
        return slot->vertex;
    Vertex a = graph_at(graph, left);
    Vertex b = graph_at(graph, right);
    Vertex vertex = {.op = (uint8_t)op,
                     .function = (uint8_t)function,
                     .uses = a.uses | b.uses,
                     .varies = a.varies | b.varies,
                     .left = left,
                     .right = right};
    if (op == OP_STEP || op == OP_GATE) {
        vertex.uses |= USES_BRANCH;
        vertex.varies = 0;
    }
    return add_vertex(graph, key, vertex);
}

Expr graph_fold(Graph *graph, FormulaKind kind, Expr a, Expr b) {
    Key key = key_of(OP_CONSTANT, kind, a, b);
    const struct GraphSlot *slot = find_slot(graph, key, NULL);
    if (slot->key.operation)
        return slot->vertex;
    if (graph->failed)
        return EXPR_ZERO;
    /* Each fold has the whole budget: a large system is not a hard one. */
    int64_t work = graph->field.work;
    EXACT_LOCAL(value);
    graph->failed = !formula_apply(&value, kind, graph_value(graph, a), graph_value(graph, b),
                                   &graph->field, &graph->error);
    graph->field.work = work;
    if (graph->failed)
        return EXPR_ZERO;
    if (exact_is_rational(&value))
        return remember(graph, key, graph_fraction(graph, &value.rational));
    return add_constant(graph, key, &value);
}

static void visit(Graph *graph, Exprs *found, Expr e, unsigned mask) {
    Vertex *vertex = &graph->vertices.items[e];
    unsigned dependence = mask & USES_BRANCH ? vertex->uses : vertex->varies;
    if (vertex->visit == graph->visit)
        return;
    vertex->visit = graph->visit;
    vertex->memo = EXPR_ZERO;
    if (dependence & mask)
        LIST_PUSH(*found, e);
}

static int compare_exprs(const void *a, const void *b) {
    Expr x = *(const Expr *)a;
    Expr y = *(const Expr *)b;
    return (x > y) - (x < y);
}

Exprs graph_reach(Graph *graph, const Expr *roots, size_t count, unsigned mask) {
    Exprs found = {0};
    graph->visit++;
    for (size_t i = 0; i < count; i++)
        visit(graph, &found, roots[i], mask);
    for (size_t next = 0; next < found.count; next++) {
        Vertex vertex = graph_at(graph, found.items[next]);
        if (vertex.op == OP_VARIABLE)
            continue;
        visit(graph, &found, vertex.left, mask);
        visit(graph, &found, vertex.right, mask);
    }
    if (found.count > 1)
        qsort(found.items, found.count, sizeof(Expr), compare_exprs);
    return found;
}
