/* The constructors of the graph. Each rule looks one level deep, so building is linear in size. */
#include "hamilton/symbolic/graph.h"

static bool is_constant(const Graph *graph, Expr e) {
    return graph_at(graph, e).op == OP_CONSTANT;
}

static bool is_rational(const Graph *graph, Expr e) {
    return is_constant(graph, e) && exact_is_rational(graph_value(graph, e));
}

static bool is_negative(const Graph *graph, Expr rational) {
    return fmpq_sgn(&graph_value(graph, rational)->rational) < 0;
}

Scaled graph_split(const Graph *graph, Expr e) {
    Vertex vertex = graph_at(graph, e);
    if (is_rational(graph, e))
        return (Scaled){e, EXPR_ONE};
    if (vertex.op == OP_MUL && is_rational(graph, vertex.left))
        return (Scaled){vertex.left, vertex.right};
    return (Scaled){EXPR_ONE, e};
}

static Expr scale(Graph *graph, Expr factor, Expr e) {
    if (factor == EXPR_ONE)
        return e;
    if (is_constant(graph, e))
        return graph_fold(graph, FORMULA_MUL, factor, e);
    Scaled inner = graph_split(graph, e);
    Expr product = graph_fold(graph, FORMULA_MUL, factor, inner.factor);
    if (product == EXPR_ZERO || product == EXPR_ONE)
        return product == EXPR_ONE ? inner.core : EXPR_ZERO;
    return graph_intern(graph, OP_MUL, FORMULA_MUL, product, inner.core);
}

Expr graph_neg(Graph *graph, Expr a) {
    return scale(graph, EXPR_MINUS_ONE, a);
}

/* The factor that a sum gives up, so that x - y, y - x and 2x - 2y share one vertex. Any other
 * factor stays, since dividing by it would bring in coefficients that floats must round. */
static Expr common_factor(Graph *graph, Scaled first, Scaled second) {
    if (first.factor == second.factor || first.factor == graph_neg(graph, second.factor))
        return first.factor;
    return is_negative(graph, first.factor) ? EXPR_MINUS_ONE : EXPR_ONE;
}

Expr graph_add(Graph *graph, Expr a, Expr b) {
    if (a == EXPR_ZERO || b == EXPR_ZERO)
        return a == EXPR_ZERO ? b : a;
    if (is_constant(graph, a) && is_constant(graph, b))
        return graph_fold(graph, FORMULA_ADD, a, b);
    Scaled x = graph_split(graph, a);
    Scaled y = graph_split(graph, b);
    if (x.core == y.core)
        return scale(graph, graph_fold(graph, FORMULA_ADD, x.factor, y.factor), x.core);
    bool swap = is_constant(graph, a) || (!is_constant(graph, b) && y.core < x.core);
    Expr common = swap ? common_factor(graph, y, x) : common_factor(graph, x, y);
    Expr inverse = graph_fold(graph, FORMULA_DIV, EXPR_ONE, common);
    Expr first = scale(graph, inverse, swap ? b : a);
    Expr second = scale(graph, inverse, swap ? a : b);
    return scale(graph, common, graph_intern(graph, OP_ADD, FORMULA_ADD, first, second));
}

Expr graph_sub(Graph *graph, Expr a, Expr b) {
    return graph_add(graph, a, graph_neg(graph, b));
}

typedef struct Power {
    Expr base;
    slong exponent;
} Power;

static Power as_whole_power(const Graph *graph, Expr e) {
    Vertex vertex = graph_at(graph, e);
    slong exponent = 0;
    if (vertex.op == OP_POW && graph_is_integer(graph, vertex.right, &exponent))
        return (Power){vertex.left, exponent};
    return (Power){e, 1};
}

/* Powers are computed by squaring. The exponent of one factor, on the way to 1 or -1. */
static slong first_exponent(slong n) {
    if (n % 2 == 0)
        return n / 2;
    return n > 0 ? n - 1 : n + 1;
}

/* Builds the lower powers first, so that they are older. The depth is at most twice log2 |n|. */
static Expr whole_power(Graph *graph, Expr base, slong n) {
    if (n == 0 || n == 1)
        return n == 0 ? EXPR_ONE : base;
    if (n != -1)
        whole_power(graph, base, first_exponent(n));
    return graph_intern(graph, OP_POW, FORMULA_POW, base, graph_ratio(graph, n, 1));
}

bool graph_factors(Graph *graph, Expr e, Expr *left, Expr *right) {
    Vertex vertex = graph_at(graph, e);
    if (vertex.op == OP_MUL) {
        *left = vertex.left;
        *right = vertex.right;
        return true;
    }
    Power power = as_whole_power(graph, e);
    if (power.exponent == 1 || power.exponent == -1)
        return false;
    slong first = first_exponent(power.exponent);
    *left = whole_power(graph, power.base, first);
    *right = whole_power(graph, power.base, power.exponent - first);
    return true;
}

bool *graph_needed(Graph *graph, const Exprs *roots) {
    bool *needed = memory_new(graph->vertices.count, sizeof *needed);
    for (size_t i = 0; i < roots->count; i++)
        needed[roots->items[i]] = true;
    for (Expr e = (Expr)graph->vertices.count; e-- > 0;) {
        Vertex vertex = graph_at(graph, e);
        if (!needed[e] || vertex.op == OP_CONSTANT || vertex.op == OP_VARIABLE)
            continue;
        graph_factors(graph, e, &vertex.left, &vertex.right);
        needed[vertex.left] = needed[vertex.right] = true;
    }
    return needed;
}

static bool is_branch(const Graph *graph, Expr e) {
    return graph_at(graph, e).op == OP_STEP || graph_at(graph, e).op == OP_GATE;
}

static Expr multiply_cores(Graph *graph, Expr a, Expr b) {
    if (a == EXPR_ONE || b == EXPR_ONE)
        return a == EXPR_ONE ? b : a;
    Power x = as_whole_power(graph, a);
    Power y = as_whole_power(graph, b);
    if (x.base == y.base)
        return graph_pow(graph, x.base, graph_ratio(graph, x.exponent + y.exponent, 1));
    return graph_intern(graph, OP_MUL, FORMULA_MUL, a < b ? a : b, a < b ? b : a);
}

Expr graph_mul(Graph *graph, Expr a, Expr b) {
    if (a == EXPR_ZERO || b == EXPR_ZERO)
        return EXPR_ZERO;
    if (a == EXPR_ONE || b == EXPR_ONE)
        return a == EXPR_ONE ? b : a;
    if (is_constant(graph, a) && is_constant(graph, b))
        return graph_fold(graph, FORMULA_MUL, a, b);
    Scaled x = graph_split(graph, a);
    Scaled y = graph_split(graph, b);
    Expr factor = graph_fold(graph, FORMULA_MUL, x.factor, y.factor);
    return scale(graph, factor, multiply_cores(graph, x.core, y.core));
}

Expr graph_inv(Graph *graph, Expr a) {
    return graph_pow(graph, a, EXPR_MINUS_ONE);
}

/* Whether its form alone shows that it is nowhere negative. It looks at `budget` vertices at most.
 */
static bool is_never_negative(Graph *graph, Expr e, int *budget) {
    Vertex vertex = graph_at(graph, e);
    slong n = 0;
    if (--*budget < 0)
        return false;
    switch (vertex.op) {
    case OP_CONSTANT:
        return graph_sign(graph, e) == SIGN_POSITIVE;
    case OP_ADD:
    case OP_MUL:
        return is_never_negative(graph, vertex.left, budget) &&
               is_never_negative(graph, vertex.right, budget);
    case OP_POW:
        return !graph_is_integer(graph, vertex.right, &n) || n % 2 == 0 ||
               is_never_negative(graph, vertex.left, budget);
    case OP_CALL:
        return vertex.function == FORMULA_EXP || vertex.function == FORMULA_COSH;
    default:
        return false;
    }
}

/* Whether (x^a)^n is x^(a*n) everywhere. It is not if that gives a negative x a value, as writing x
 * for sqrt(x)^2 would. */
static bool powers_merge(Graph *graph, Vertex inner, Expr exponent) {
    slong n = 0;
    int budget = 256;
    return graph_is_integer(graph, inner.right, &n) ||
           !graph_is_integer(graph, graph_mul(graph, inner.right, exponent), &n) ||
           is_never_negative(graph, inner.left, &budget);
}

static Expr integer_power(Graph *graph, Expr base, Expr exponent, slong n) {
    Scaled scaled = graph_split(graph, base);
    Vertex core = graph_at(graph, scaled.core);
    Expr factor = graph_fold(graph, FORMULA_POW, scaled.factor, exponent);
    if (n > 0 && is_branch(graph, scaled.core))
        return scale(graph, factor, scaled.core);
    if (core.op != OP_POW || !powers_merge(graph, core, exponent))
        return scale(graph, factor, whole_power(graph, scaled.core, n));
    return scale(graph, factor,
                 graph_pow(graph, core.left, graph_mul(graph, core.right, exponent)));
}

/* A power of an expression as it stands. The exponent is a constant. */
static Expr constant_power(Graph *graph, Expr base, Expr exponent) {
    slong n = 0;
    if (is_constant(graph, base) && exponent == EXPR_MINUS_ONE)
        return graph_fold(graph, FORMULA_DIV, EXPR_ONE, base);
    if (is_constant(graph, base))
        return graph_fold(graph, FORMULA_POW, base, exponent);
    if (graph_is_integer(graph, exponent, &n))
        return integer_power(graph, base, exponent, n);
    return graph_intern(graph, OP_POW, FORMULA_POW, base, exponent);
}

Expr graph_pow(Graph *graph, Expr base, Expr exponent) {
    if (is_constant(graph, exponent))
        return constant_power(graph, base, exponent);
    Expr logarithm = graph_apply(graph, FORMULA_LOG, base, EXPR_ZERO);
    return graph_apply(graph, FORMULA_EXP, graph_mul(graph, exponent, logarithm), EXPR_ZERO);
}

static Expr branch(Graph *graph, Op op, Expr e) {
    if (is_constant(graph, e)) {
        /* At zero both sides of a step agree, and a gate is shut. */
        Sign sign = graph_sign(graph, e);
        return sign == SIGN_POSITIVE || (op == OP_STEP && sign != SIGN_NEGATIVE) ? EXPR_ONE
                                                                                 : EXPR_ZERO;
    }
    if (op == OP_GATE)
        return graph_intern(graph, op, FORMULA_MAX, e, EXPR_ZERO);
    Scaled scaled = graph_split(graph, e);
    Expr step = graph_intern(graph, op, FORMULA_MAX, scaled.core, EXPR_ZERO);
    return is_negative(graph, scaled.factor) ? graph_sub(graph, EXPR_ONE, step) : step;
}

/* `a` where `which` is 1 and `b` where it is 0, with no rounding in either case. */
static Expr choose(Graph *graph, Expr which, Expr a, Expr b) {
    return graph_add(graph, graph_mul(graph, which, a),
                     graph_mul(graph, graph_sub(graph, EXPR_ONE, which), b));
}

/* A base such as max(0, d) can rest at zero, where a fractional power has no series. Behind a
 * shut gate the base is replaced by 1, and the power by 0. */
static Expr written_power(Graph *graph, Expr base, Expr exponent) {
    slong n = 0;
    if (!(graph_at(graph, base).uses & USES_BRANCH) || !is_constant(graph, exponent) ||
        graph_is_integer(graph, exponent, &n) || graph_sign(graph, exponent) != SIGN_POSITIVE)
        return graph_pow(graph, base, exponent);
    Expr gate = branch(graph, OP_GATE, base);
    return graph_mul(graph, gate, graph_pow(graph, choose(graph, gate, base, EXPR_ONE), exponent));
}

/* Takes the sign out of an even or odd function, so that f(x - y) and f(y - x) share a vertex. */
static Expr call(Graph *graph, FormulaKind kind, Expr a, Expr b) {
    bool even = kind == FORMULA_COS || kind == FORMULA_COSH;
    bool odd = kind == FORMULA_SIN || kind == FORMULA_SINH;
    if (!(even || odd) || !is_negative(graph, graph_split(graph, a).factor))
        return graph_intern(graph, OP_CALL, kind, a, b);
    Expr mirrored = graph_intern(graph, OP_CALL, kind, graph_neg(graph, a), b);
    return even ? mirrored : graph_neg(graph, mirrored);
}

/* If `size` is |x|, the sign of x. Otherwise EXPR_ZERO. */
static Expr sign_between(Graph *graph, Expr size, Expr x) {
    Vertex vertex = graph_at(graph, size);
    if (vertex.op != OP_MUL || vertex.left != x)
        return EXPR_ZERO;
    Vertex sign = graph_at(graph, vertex.right);
    if (sign.varies || !(sign.uses & USES_BRANCH))
        return EXPR_ZERO;
    LIST_PUSH(graph->jumps, vertex.right);
    return vertex.right;
}

/* A sign is written x/abs(x) or abs(x)/x, as in dry friction, and must have a value next to 0. */
static Expr divide(Graph *graph, Expr a, Expr b) {
    Scaled above = graph_split(graph, a);
    Scaled below = graph_split(graph, b);
    Expr sign = sign_between(graph, below.core, above.core);
    if (sign != EXPR_ZERO)
        return graph_mul(graph, above.factor,
                         graph_inv(graph, graph_mul(graph, below.factor, sign)));
    sign = sign_between(graph, above.core, below.core);
    if (sign != EXPR_ZERO)
        return graph_mul(graph, graph_mul(graph, above.factor, sign),
                         graph_inv(graph, below.factor));
    return graph_mul(graph, a, graph_inv(graph, b));
}

Expr graph_apply(Graph *graph, FormulaKind kind, Expr a, Expr b) {
    if (is_constant(graph, a) && is_constant(graph, b))
        return graph_fold(graph, kind, a, b);
    switch (kind) {
    case FORMULA_NEG:
        return graph_neg(graph, a);
    case FORMULA_ADD:
        return graph_add(graph, a, b);
    case FORMULA_SUB:
        return graph_sub(graph, a, b);
    case FORMULA_MUL:
        return graph_mul(graph, a, b);
    case FORMULA_DIV:
        return divide(graph, a, b);
    case FORMULA_POW:
        return written_power(graph, a, b);
    case FORMULA_SQRT:
        return written_power(graph, a, graph_ratio(graph, 1, 2));
    case FORMULA_ABS:
        return graph_mul(graph, choose(graph, branch(graph, OP_STEP, a), EXPR_ONE, EXPR_MINUS_ONE),
                         a);
    case FORMULA_MIN:
        return choose(graph, branch(graph, OP_STEP, graph_sub(graph, a, b)), b, a);
    case FORMULA_MAX:
        return choose(graph, branch(graph, OP_STEP, graph_sub(graph, a, b)), a, b);
    default:
        return call(graph, kind, a, b);
    }
}

Expr graph_rebuild(Graph *graph, Vertex vertex, Expr left, Expr right) {
    if (vertex.op == OP_STEP || vertex.op == OP_GATE)
        return branch(graph, vertex.op, left);
    if (vertex.op == OP_POW)
        return graph_pow(graph, left, right);
    return graph_apply(graph, vertex.function, left, right);
}
