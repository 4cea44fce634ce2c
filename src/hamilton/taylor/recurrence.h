/* For each expression whose series is needed, its coefficient of order k as a weighted sum. */
#ifndef CAROM_HAMILTON_RECURRENCE_H
#define CAROM_HAMILTON_RECURRENCE_H

#include "hamilton/taylor/tape.h"

/* An inner sum, as in Product. */
typedef struct InnerSum {
    Expr left;
    Expr right;
    bool weighted;
} InnerSum;

/* `weight`, at order 0, times an operand's coefficient of order k or an inner sum. */
typedef struct Part {
    Expr weight;
    uint32_t source; /* an expression, or an index of `sums` */
    bool is_sum;
} Part;

typedef struct Recurrence {
    bool needed;
    bool kept;        /* its coefficients are wanted for themselves, not only inside others */
    uint32_t readers; /* the recurrences that have it as an operand */
    size_t part_count;
    Part parts[4];
} Recurrence;

typedef struct Recurrences {
    Graph *graph;
    LIST(Recurrence) of; /* by expression */
    LIST(InnerSum) sums;
    LIST(Guard) guards; /* each `value` is an expression */
    Exprs pending;
} Recurrences;

void recurrences_init(Recurrences *all, Graph *graph, const Problem *problem);
void recurrences_clear(Recurrences *all);

#endif
