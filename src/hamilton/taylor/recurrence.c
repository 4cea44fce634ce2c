/* Write x_k for the coefficient of order k > 0, S(a, b) for the plain inner sum and W(a, b) for the
 * weighted one. Comparing coefficients in each identity on the left gives the rule on the right.
 *
 *   u = a b            u_k = S(a, b) + b_0 a_k + a_0 b_k
 *   u a = 1            u_k = -u_0 S(a, u) - u_0^2 a_k
 *   a u' = c u a'      u_k = (c W(a, u) - W(u, a) + c u_0 a_k) / a_0       for u = a^c
 *   u' = g a'          u_k = W(a, g) + g_0 a_k                             for u = f(a), g = f'(a)
 *
 * The inner sums use only lower orders, so g may depend on u. */
#include "hamilton/taylor/recurrence.h"

static bool varies(const Recurrences *all, Expr e) {
    return graph_at(all->graph, e).varies != 0;
}

static Recurrence *need(Recurrences *all, Expr e) {
    while (all->of.count <= e)
        LIST_PUSH(all->of, (Recurrence){0});
    Recurrence *recurrence = &all->of.items[e];
    if (!recurrence->needed && varies(all, e)) {
        recurrence->needed = true;
        LIST_PUSH(all->pending, e);
    }
    return recurrence;
}

static void keep(Recurrences *all, const Expr *exprs, size_t count) {
    for (size_t i = 0; i < count; i++)
        need(all, exprs[i])->kept = true;
}

static void add_part(Recurrences *all, Expr e, Part part) {
    Recurrence *recurrence = &all->of.items[e];
    recurrence->parts[recurrence->part_count++] = part;
}

static void add_operand(Recurrences *all, Expr e, Expr weight, Expr operand) {
    if (!varies(all, operand))
        return;
    need(all, operand)->readers++;
    add_part(all, e, (Part){weight, operand, false});
}

static void add_sum(Recurrences *all, Expr e, Expr weight, InnerSum sum) {
    if (!varies(all, sum.left) || !varies(all, sum.right))
        return;
    Scaled left = graph_split(all->graph, sum.left);
    Scaled right = graph_split(all->graph, sum.right);
    keep(all, (const Expr[]){left.core, right.core}, 2);
    weight = graph_mul(all->graph, weight, graph_mul(all->graph, left.factor, right.factor));
    add_part(all, e, (Part){weight, (uint32_t)all->sums.count, true});
    LIST_PUSH(all->sums, (InnerSum){left.core, right.core, sum.weighted});
}

static void add_guard(Recurrences *all, Expr e, bool exponent) {
    keep(all, &e, 1);
    LIST_PUSH(all->guards, (Guard){.value = e, .exponent = exponent});
}

static void expand_power(Recurrences *all, Expr e) {
    Graph *graph = all->graph;
    Expr a = graph_at(graph, e).left;
    Expr c = graph_at(graph, e).right;
    if (graph_sign(graph, c) == SIGN_NEGATIVE && !(graph_at(graph, a).uses & USES_BRANCH))
        add_guard(all, a, false);
    if (c == EXPR_MINUS_ONE) {
        add_sum(all, e, graph_neg(graph, e), (InnerSum){a, e, false});
        add_operand(all, e, graph_neg(graph, graph_mul(graph, e, e)), a);
        return;
    }
    Expr inverse = graph_inv(graph, a);
    Expr ratio = graph_mul(graph, c, inverse);
    add_sum(all, e, ratio, (InnerSum){a, e, true});
    add_sum(all, e, graph_neg(graph, inverse), (InnerSum){e, a, true});
    add_operand(all, e, graph_mul(graph, ratio, e), a);
}

static void expand_call(Recurrences *all, Expr e) {
    Vertex vertex = graph_at(all->graph, e);
    if (vertex.function == FORMULA_EXP || vertex.function == FORMULA_TANH ||
        vertex.function == FORMULA_COSH)
        add_guard(all, vertex.left, true);
    for (int second = 0; second < 2; second++) {
        Expr operand = second ? vertex.right : vertex.left;
        if (!varies(all, operand))
            continue;
        Expr slope = graph_partial(all->graph, e, second);
        add_sum(all, e, EXPR_ONE, (InnerSum){operand, slope, true});
        add_operand(all, e, slope, operand);
    }
}

static void expand(Recurrences *all, Expr e) {
    Vertex vertex = graph_at(all->graph, e);
    Expr a = EXPR_ZERO;
    Expr b = EXPR_ZERO;
    if (vertex.op == OP_ADD) {
        add_operand(all, e, EXPR_ONE, vertex.left);
        add_operand(all, e, EXPR_ONE, vertex.right);
    } else if (graph_factors(all->graph, e, &a, &b)) {
        add_sum(all, e, EXPR_ONE, (InnerSum){a, b, false});
        add_operand(all, e, a == b ? graph_add(all->graph, a, a) : b, a);
        if (a != b)
            add_operand(all, e, a, b);
    } else if (vertex.op == OP_POW) {
        expand_power(all, e);
    } else if (vertex.op == OP_CALL) {
        expand_call(all, e);
    }
}

void recurrences_init(Recurrences *all, Graph *graph, const Problem *problem) {
    *all = (Recurrences){.graph = graph};
    keep(all, problem->state, problem->state_count);
    keep(all, problem->unknowns, problem->unknown_count);
    keep(all, problem->flow, problem->state_count);
    keep(all, problem->tracked, problem->tracked_count);
    for (size_t i = 0; i < problem->unknown_count; i++)
        need(all, problem->residuals[i])->readers++;
    while (all->pending.count > 0 && !graph->failed)
        expand(all, all->pending.items[--all->pending.count]);
}

void recurrences_clear(Recurrences *all) {
    free(all->of.items);
    free(all->sums.items);
    free(all->guards.items);
    free(all->pending.items);
}
