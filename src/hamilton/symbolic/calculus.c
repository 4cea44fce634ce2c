#include "hamilton/symbolic/calculus.h"

static Expr square(Graph *graph, Expr a) {
    return graph_mul(graph, a, a);
}

/* These rules are also the Taylor recurrences: see sweep.c. */
static Expr function_partial(Graph *graph, Expr e, bool second) {
    Vertex vertex = graph_at(graph, e);
    Expr a = vertex.left;
    switch (vertex.function) {
    case FORMULA_CBRT:
        return graph_mul(graph, graph_ratio(graph, 1, 3), graph_inv(graph, square(graph, e)));
    case FORMULA_SIN:
        return graph_apply(graph, FORMULA_COS, a, EXPR_ZERO);
    case FORMULA_COS:
        return graph_neg(graph, graph_apply(graph, FORMULA_SIN, a, EXPR_ZERO));
    case FORMULA_TAN:
        return graph_add(graph, EXPR_ONE, square(graph, e));
    case FORMULA_ASIN:
    case FORMULA_ACOS: {
        Expr cosine_squared = graph_sub(graph, EXPR_ONE, square(graph, a));
        Expr slope = graph_pow(graph, cosine_squared, graph_ratio(graph, -1, 2));
        return vertex.function == FORMULA_ASIN ? slope : graph_neg(graph, slope);
    }
    case FORMULA_ATAN:
        return graph_inv(graph, graph_add(graph, EXPR_ONE, square(graph, a)));
    case FORMULA_ATAN2: {
        Expr norm = graph_add(graph, square(graph, a), square(graph, vertex.right));
        return graph_mul(graph, second ? graph_neg(graph, a) : vertex.right,
                         graph_inv(graph, norm));
    }
    case FORMULA_SINH:
        return graph_apply(graph, FORMULA_COSH, a, EXPR_ZERO);
    case FORMULA_COSH:
        return graph_apply(graph, FORMULA_SINH, a, EXPR_ZERO);
    case FORMULA_TANH:
        return graph_sub(graph, EXPR_ONE, square(graph, e));
    case FORMULA_LOG:
        return graph_inv(graph, a);
    default: /* FORMULA_EXP */
        return e;
    }
}

Expr graph_partial(Graph *graph, Expr e, bool second) {
    Vertex vertex = graph_at(graph, e);
    switch (vertex.op) {
    case OP_ADD:
        return EXPR_ONE;
    case OP_MUL:
        return second ? vertex.left : vertex.right;
    case OP_POW:
        return graph_mul(graph, vertex.right,
                         graph_pow(graph, vertex.left, graph_sub(graph, vertex.right, EXPR_ONE)));
    default:
        return function_partial(graph, e, second);
    }
}

static Expr memo(const Graph *graph, Expr e) {
    return graph_at(graph, e).memo;
}

static void set_memo(Graph *graph, Expr e, Expr value) {
    graph->vertices.items[e].memo = value;
}

static Expr chain(Graph *graph, Expr e, bool second, Expr factor) {
    if (factor == EXPR_ZERO)
        return EXPR_ZERO;
    return graph_mul(graph, graph_partial(graph, e, second), factor);
}

void graph_derive(Graph *graph, Expr *out, const Expr *roots, size_t count, const Expr *tangents) {
    Exprs parts = graph_reach(graph, roots, count, USES_STATE | USES_UNKNOWN);
    for (size_t i = 0; i < parts.count; i++) {
        Expr e = parts.items[i];
        Vertex vertex = graph_at(graph, e);
        if (vertex.op == OP_VARIABLE) {
            set_memo(graph, e, tangents[vertex.left]);
            continue;
        }
        Expr first = chain(graph, e, false, memo(graph, vertex.left));
        Expr second = chain(graph, e, true, memo(graph, vertex.right));
        set_memo(graph, e, graph_add(graph, first, second));
    }
    for (size_t i = 0; i < count; i++)
        out[i] = memo(graph, roots[i]);
    free(parts.items);
}

static void add_to_memo(Graph *graph, Expr e, Expr term) {
    set_memo(graph, e, graph_add(graph, memo(graph, e), term));
}

/* Reverse mode. Returns the variables that were reached; each one's derivative is its memo. */
static Exprs sweep_back(Graph *graph, const Expr *roots, const Expr *weights, size_t count,
                        unsigned mask) {
    Exprs parts = graph_reach(graph, roots, count, mask);
    Exprs variables = {0};
    for (size_t i = 0; i < count; i++)
        add_to_memo(graph, roots[i], weights[i]);
    for (size_t i = parts.count; i-- > 0;) {
        Expr e = parts.items[i];
        Vertex vertex = graph_at(graph, e);
        if (vertex.op == OP_VARIABLE) {
            LIST_PUSH(variables, e);
            continue;
        }
        if (graph_at(graph, vertex.left).varies & mask)
            add_to_memo(graph, vertex.left, chain(graph, e, false, vertex.memo));
        if (graph_at(graph, vertex.right).varies & mask)
            add_to_memo(graph, vertex.right, chain(graph, e, true, vertex.memo));
    }
    free(parts.items);
    return variables;
}

void graph_pull_back(Graph *graph, Expr *out, const Expr *roots, const Expr *weights, size_t count,
                     unsigned mask) {
    Exprs variables = sweep_back(graph, roots, weights, count, mask);
    for (size_t i = 0; i < variables.count; i++) {
        Vertex variable = graph_at(graph, variables.items[i]);
        out[variable.left] = graph_add(graph, out[variable.left], variable.memo);
    }
    free(variables.items);
}

void graph_gradient(Graph *graph, Entries *out, size_t row, Expr root, unsigned mask,
                    size_t first) {
    const Expr one = EXPR_ONE;
    Exprs variables = sweep_back(graph, &root, &one, 1, mask);
    for (size_t i = variables.count; i-- > 0;) {
        Vertex variable = graph_at(graph, variables.items[i]);
        if (variable.memo != EXPR_ZERO)
            LIST_PUSH(*out, (Entry){(uint32_t)row, variable.left - (uint32_t)first, variable.memo});
    }
    free(variables.items);
}

static Expr substituted(const Graph *graph, Expr e) {
    return graph_at(graph, e).uses ? memo(graph, e) : e;
}

Expr graph_substitute(Graph *graph, Expr root, const Expr *values) {
    Exprs parts = graph_reach(graph, &root, 1, USES_ANY);
    for (size_t i = 0; i < parts.count; i++) {
        Vertex vertex = graph_at(graph, parts.items[i]);
        if (vertex.op == OP_VARIABLE) {
            set_memo(graph, parts.items[i], values[vertex.left]);
            continue;
        }
        Expr left = substituted(graph, vertex.left);
        Expr right = substituted(graph, vertex.right);
        bool same = left == vertex.left && right == vertex.right;
        set_memo(graph, parts.items[i],
                 same ? parts.items[i] : graph_rebuild(graph, vertex, left, right));
    }
    free(parts.items);
    return substituted(graph, root);
}
