/* Equations of motion, flattened to a program that any arithmetic can run.
 *
 * The state y obeys y' = flow(y, z), where the unknowns z solve residuals(y, z) = 0. The residuals
 * are linear in z, with the matrix K(y). The Taylor coefficients of order 0 are the values of
 * ordinary operations. At each order k above that, the coefficient of every expression is linear in
 * the other coefficients of order k and in some "inner sums" of products of lower orders, with
 * weights that are values of order 0. So an order takes
 *
 *   1. all the inner sums, which don't depend on each other;
 *   2. a sweep of weighted sums, with z left out, that ends in the right-hand side for z;
 *   3. a solve with the factors of K, which are the same at every order;
 *   4. a second sweep over whatever needs z. */
#ifndef CAROM_HAMILTON_TAPE_H
#define CAROM_HAMILTON_TAPE_H

#include "hamilton/symbolic/calculus.h"

/* For the inner loops that run a tape. */
#define HOT __attribute__((always_inline)) static inline

typedef uint32_t Slot;

/* The unknowns are numbered consecutively in the graph. Those of constraints come last. */
typedef struct Problem {
    size_t state_count;
    const Expr *state;
    const Expr *flow; /* NULL if only values are wanted, and no series */
    size_t unknown_count;
    size_t constraint_count;
    /* If it is not 0, only this many unknowns are the system's. Each further block of as many holds
     * their tangents, whose residuals have the same K and also depend on the first block. */
    size_t block;
    const Expr *unknowns;
    const Expr *residuals;
    size_t tracked_count; /* expressions whose series are wanted */
    const Expr *tracked;
    size_t valued_count; /* expressions whose values are wanted */
    const Expr *valued;
} Problem;

/* One operation of order 0. FORMULA_DIV is the reciprocal of `a`. */
typedef struct Instruction {
    FormulaKind kind;
    Slot out;
    Slot a;
    Slot b;
} Instruction;

typedef struct Constant {
    Slot slot;
    Exact value;
} Constant;

/* The sum over 0 < j < k of left[j] right[k - j], or, if it is weighted, of j/k times that. */
typedef struct Product {
    Slot left;
    Slot right;
} Product;

enum { MAX_ROW_TERMS = 16 };

/* A weighted sum, over a range of the sweep's `sources` and `weights`. */
typedef struct Row {
    Slot out;
    uint32_t first;
    uint32_t end;
} Row;

/* An expression that must change by little in one step: see stepper.h. */
typedef struct Guard {
    Slot value;
    Slot term;
    bool exponent; /* of an exponential; otherwise it is a denominator */
} Guard;

typedef LIST(Slot) Slots;

/* Inner sums come in whole groups of this many, for vector instructions. */
enum { PRODUCT_LANES = 4 };

/* The program for each order above 0. Its slots hold the coefficients of one order: the state, the
 * unknowns, their right-hand sides, a zero, the inner sums, and the other rows. */
typedef struct Sweep {
    size_t slot_count;
    Slot first_sum;
    LIST(Product) products;
    size_t plain_count; /* the products after these are weighted */
    size_t used_count;  /* and those after these are padding */
    LIST(Row) rows;
    size_t early_count; /* the rows after these follow the solve */
    Slots sources;
    Exprs weights;
    bool divides; /* K is diagonal, and the rows give the unknowns with no solve */
    Slots flow;
    Slots tracked;
    LIST(Guard) guards;
} Sweep;

/* The values of order 0 start with the state and the unknowns. Steps and gates are inputs too. */
typedef struct Tape {
    size_t state_count;
    size_t unknown_count;
    size_t constraint_count;
    size_t slot_count;
    Slot *slot_of; /* by expression, for all that the problem names */
    LIST(Constant) constants;
    LIST(Instruction) instructions;
    size_t early_count; /* the instructions after these need the unknowns */
    size_t block;       /* the size of K */
    Entries matrix;     /* K */
    Entries coupling;   /* d tangents' residuals / d first block */
    Slots residuals;
    Slots flow;
    Slots tracked;
    Slots weights;
    Sweep sweep;
} Tape;

/* Adds to the graph, which may fail as a result. The tape does not refer to it afterwards. */
void tape_init(Tape *tape, Graph *graph, const Problem *problem);
void tape_clear(Tape *tape);

/* The guards' `value`s are left as expressions. */
void sweep_init(Sweep *sweep, Graph *graph, const Problem *problem, const Entries *matrix);
void sweep_clear(Sweep *sweep);

#endif
