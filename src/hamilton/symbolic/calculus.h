/* Exact derivatives of the graph, and substitution. Steps and gates count as constants. */
#ifndef CAROM_HAMILTON_CALCULUS_H
#define CAROM_HAMILTON_CALCULUS_H

#include "hamilton/symbolic/graph.h"

/* One entry of a sparse matrix. */
typedef struct Entry {
    uint32_t row;
    uint32_t column;
    Expr value;
} Entry;

typedef LIST(Entry) Entries;

/* The derivative of one vertex by its first operand, or by its second. */
Expr graph_partial(Graph *graph, Expr e, bool second);

/* The derivatives of `roots` when the variable numbered i moves at the rate `tangents[i]`. */
void graph_derive(Graph *graph, Expr *out, const Expr *roots, size_t count, const Expr *tangents);

/* Adds the sum over k of weights[k] * d roots[k] / d x to `out[i]`, for each variable x numbered i
 * whose kind is in `mask`. The weights are not differentiated. */
void graph_pull_back(Graph *graph, Expr *out, const Expr *roots, const Expr *weights, size_t count,
                     unsigned mask);

/* Appends, as one row, the derivatives of `root` that are not zero. A column is a variable's number
 * less `first`. */
void graph_gradient(Graph *graph, Entries *out, size_t row, Expr root, unsigned mask, size_t first);

/* `root` with the variable numbered i replaced by `values[i]`. */
Expr graph_substitute(Graph *graph, Expr root, const Expr *values);

#endif
