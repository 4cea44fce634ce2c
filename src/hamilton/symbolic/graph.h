/* Expressions as one shared graph, in which equal parts are the same vertex.
 *
 * Operands are older than their users, so ascending order is an order of evaluation and no pass
 * needs to recurse. The constructors simplify as they build, and fold constants exactly. */
#ifndef CAROM_HAMILTON_GRAPH_H
#define CAROM_HAMILTON_GRAPH_H

#include "base/quota.h"
#include "formula/formula.h"
#include "number/exact.h"

typedef uint32_t Expr;
typedef LIST(Expr) Exprs;

enum { EXPR_ZERO, EXPR_ONE, EXPR_MINUS_ONE };
enum { GRAPH_MAX_VERTICES = 3000000 };

typedef enum Op {
    OP_CONSTANT, /* `left` indexes the graph's constants */
    OP_VARIABLE, /* `left` is the variable's number */
    OP_STEP,     /* 1 where the operand is positive and 0 where it is negative */
    OP_GATE,     /* the same, guarding a fractional power, which has no series at zero */
    OP_ADD,
    OP_MUL, /* a rational factor is always `left`, and is outermost */
    OP_POW, /* `right` is a constant */
    OP_CALL /* a smooth function of `left`, or atan2 of both */
} Op;

/* What an expression can depend on. */
enum {
    USES_POSITION = 1,
    USES_MOTION = 2, /* rates, or momenta */
    USES_TIME = 4,
    USES_UNKNOWN = 8, /* accelerations and multipliers */
    USES_BRANCH = 16,
    USES_STATE = USES_POSITION | USES_MOTION | USES_TIME,
    USES_ANY = 31
};

typedef struct Vertex {
    uint8_t op;
    uint8_t function; /* a FormulaKind, for OP_CALL */
    uint8_t uses;
    uint8_t varies; /* `uses`, while every step and gate is held at its value */
    Expr left;
    Expr right;     /* EXPR_ZERO if there is no second operand */
    uint32_t visit; /* the last traversal that came here */
    Expr memo;      /* scratch for that traversal's pass */
} Vertex;

typedef struct Graph {
    LIST(Vertex) vertices;
    LIST(Exact) constants;
    struct GraphSlot *slots;
    size_t slot_count;
    size_t slots_used;
    uint32_t visit;
    Field field;
    Meter meter;
    bool full;
    Exprs jumps; /* signs that a division has left without the factor that made them continuous */
    /* A constructor that fails returns EXPR_ZERO and leaves the first cause here. */
    bool failed;
    carom_error error;
} Graph;

void graph_init(Graph *graph);
void graph_init_copy(Graph *graph, const Graph *source);
void graph_clear(Graph *graph);

/* Hands over a pending failure. True if there is none. */
bool graph_check(Graph *graph, carom_error *error);

/* A copy, since building moves the vertices. */
static inline Vertex graph_at(const Graph *graph, Expr e) {
    return graph->vertices.items[e];
}

/* The value of a constant, valid until the graph grows. NULL for anything else. */
static inline const Exact *graph_value(const Graph *graph, Expr e) {
    Vertex vertex = graph_at(graph, e);
    return vertex.op == OP_CONSTANT ? &graph->constants.items[vertex.left] : NULL;
}

/* Whether it is a whole number of moderate size. */
bool graph_is_integer(const Graph *graph, Expr e, slong *value);
/* The proved sign of a constant. */
Sign graph_sign(Graph *graph, Expr constant);

Expr graph_fraction(Graph *graph, const fmpq_t value);
Expr graph_ratio(Graph *graph, slong numerator, ulong denominator);
Expr graph_pi(Graph *graph);
Expr graph_variable(Graph *graph, size_t number, unsigned uses);

/* The vertex as it stands, with no simplification. */
Expr graph_intern(Graph *graph, Op op, FormulaKind function, Expr left, Expr right);
/* An operator or function of constants. */
Expr graph_fold(Graph *graph, FormulaKind kind, Expr a, Expr b);

/* What `roots` are made of, in ascending order, as far as it varies with something in `mask`.
 * With USES_BRANCH in the mask, the walk also enters steps and gates. Clears the memos. */
Exprs graph_reach(Graph *graph, const Expr *roots, size_t count, unsigned mask);

/* algebra.c: the simplifying constructors. */

/* An expression as a rational factor times the rest. */
typedef struct Scaled {
    Expr factor;
    Expr core;
} Scaled;

Scaled graph_split(const Graph *graph, Expr e);
Expr graph_neg(Graph *graph, Expr a);
Expr graph_add(Graph *graph, Expr a, Expr b);
Expr graph_sub(Graph *graph, Expr a, Expr b);
Expr graph_mul(Graph *graph, Expr a, Expr b);
Expr graph_inv(Graph *graph, Expr a);
Expr graph_pow(Graph *graph, Expr base, Expr exponent);

/* Any operator or function of formulas. `abs`, `min` and `max` are written out with steps. */
Expr graph_apply(Graph *graph, FormulaKind kind, Expr a, Expr b);

/* The operation of `vertex` on other operands. */
Expr graph_rebuild(Graph *graph, Vertex vertex, Expr left, Expr right);

/* The two factors of a product or of a whole power other than -1. Both are older than `e`. */
bool graph_factors(Graph *graph, Expr e, Expr *left, Expr *right);

/* By expression: whether it is needed to compute `roots`, with whole powers taken by their factors.
 * Release it with free. */
bool *graph_needed(Graph *graph, const Exprs *roots);

#endif
