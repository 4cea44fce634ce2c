/* The program of order 0. */
#include "hamilton/taylor/tape.h"

static void add_all(Exprs *roots, const Expr *more, size_t count) {
    for (size_t i = 0; more && i < count; i++)
        LIST_PUSH(*roots, more[i]);
}

static Exprs collect_roots(const Tape *tape, const Problem *problem) {
    Exprs roots = {0};
    add_all(&roots, problem->flow, problem->state_count);
    add_all(&roots, problem->residuals, problem->unknown_count);
    add_all(&roots, problem->tracked, problem->tracked_count);
    add_all(&roots, problem->valued, problem->valued_count);
    add_all(&roots, tape->sweep.weights.items, tape->sweep.weights.count);
    for (size_t i = 0; i < tape->matrix.count; i++)
        LIST_PUSH(roots, tape->matrix.items[i].value);
    for (size_t i = 0; i < tape->coupling.count; i++)
        LIST_PUSH(roots, tape->coupling.items[i].value);
    for (size_t i = 0; i < tape->sweep.guards.count; i++)
        LIST_PUSH(roots, tape->sweep.guards.items[i].value);
    return roots;
}

static bool is_operation(Vertex vertex) {
    return vertex.op == OP_ADD || vertex.op == OP_MUL || vertex.op == OP_POW ||
           vertex.op == OP_CALL;
}

/* The operation of a vertex, with expressions in place of slots. */
static Instruction operation_of(Graph *graph, Expr e, Expr half) {
    Vertex vertex = graph_at(graph, e);
    Instruction operation = {vertex.function, e, vertex.left, vertex.right};
    if (graph_factors(graph, e, &operation.a, &operation.b))
        operation.kind = FORMULA_MUL;
    else if (vertex.op == OP_POW && vertex.right == EXPR_MINUS_ONE)
        operation.kind = FORMULA_DIV;
    else if (vertex.op == OP_POW && vertex.right == half)
        operation.kind = FORMULA_SQRT;
    return operation;
}

static void assign_slots(Tape *tape, const Graph *graph, const Problem *problem,
                         const bool *needed) {
    tape->slot_of = memory_new(graph->vertices.count, sizeof *tape->slot_of);
    for (size_t i = 0; i < problem->state_count; i++)
        tape->slot_of[problem->state[i]] = (Slot)tape->slot_count++;
    for (size_t i = 0; i < problem->unknown_count; i++)
        tape->slot_of[problem->unknowns[i]] = (Slot)tape->slot_count++;
    for (Expr e = 0; e < graph->vertices.count; e++) {
        Op op = graph_at(graph, e).op;
        if (op == OP_VARIABLE || !(needed[e] || op == OP_STEP || op == OP_GATE))
            continue;
        tape->slot_of[e] = (Slot)tape->slot_count++;
        if (op == OP_CONSTANT) {
            Constant constant = {tape->slot_of[e], EXACT_ZERO};
            exact_set(&constant.value, graph_value(graph, e));
            LIST_PUSH(tape->constants, constant);
        }
    }
}

static void emit(Tape *tape, Graph *graph, const bool *needed, Expr half, bool late) {
    for (Expr e = 0; e < graph->vertices.count; e++) {
        Vertex vertex = graph_at(graph, e);
        if (!needed[e] || !is_operation(vertex) || ((vertex.varies & USES_UNKNOWN) != 0) != late)
            continue;
        Instruction operation = operation_of(graph, e, half);
        LIST_PUSH(tape->instructions,
                  (Instruction){operation.kind, tape->slot_of[e], tape->slot_of[operation.a],
                                tape->slot_of[operation.b]});
    }
}

static Slots slots_of(const Tape *tape, const Expr *exprs, size_t count) {
    Slots slots = {0};
    for (size_t i = 0; exprs && i < count; i++)
        LIST_PUSH(slots, tape->slot_of[exprs[i]]);
    return slots;
}

static void link_outputs(Tape *tape, const Problem *problem) {
    tape->residuals = slots_of(tape, problem->residuals, problem->unknown_count);
    tape->flow = slots_of(tape, problem->flow, problem->state_count);
    tape->tracked = slots_of(tape, problem->tracked, problem->tracked_count);
    tape->weights = slots_of(tape, tape->sweep.weights.items, tape->sweep.weights.count);
    for (size_t i = 0; i < tape->sweep.guards.count; i++) {
        Guard *guard = &tape->sweep.guards.items[i];
        guard->value = tape->slot_of[guard->value];
    }
}

static void find_matrix(Tape *tape, Graph *graph, const Problem *problem) {
    tape->block = problem->block ? problem->block : problem->unknown_count;
    Entries all = {0};
    for (size_t i = 0; i < problem->unknown_count; i++) {
        graph_gradient(graph, &all, i, problem->residuals[i], USES_UNKNOWN,
                       graph_at(graph, problem->unknowns[0]).left);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].row < tape->block)
            LIST_PUSH(tape->matrix, all.items[i]);
        else if (all.items[i].column < tape->block)
            LIST_PUSH(tape->coupling, all.items[i]);
    }
    free(all.items);
}

void tape_init(Tape *tape, Graph *graph, const Problem *problem) {
    *tape = (Tape){.state_count = problem->state_count,
                   .unknown_count = problem->unknown_count,
                   .constraint_count = problem->constraint_count};
    find_matrix(tape, graph, problem);
    if (problem->flow)
        sweep_init(&tape->sweep, graph, problem, &tape->matrix);
    Expr half = graph_ratio(graph, 1, 2);
    if (graph->failed)
        return;
    Exprs roots = collect_roots(tape, problem);
    bool *needed = graph_needed(graph, &roots);
    assign_slots(tape, graph, problem, needed);
    emit(tape, graph, needed, half, false);
    tape->early_count = tape->instructions.count;
    emit(tape, graph, needed, half, true);
    link_outputs(tape, problem);
    free(needed);
    free(roots.items);
}

void tape_clear(Tape *tape) {
    for (size_t i = 0; i < tape->constants.count; i++)
        exact_clear(&tape->constants.items[i].value);
    free(tape->constants.items);
    free(tape->slot_of);
    free(tape->instructions.items);
    free(tape->matrix.items);
    free(tape->coupling.items);
    free(tape->residuals.items);
    free(tape->flow.items);
    free(tape->tracked.items);
    free(tape->weights.items);
    sweep_clear(&tape->sweep);
    *tape = (Tape){0};
}
