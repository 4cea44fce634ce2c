/* The real roots of an atom in its last unknown, with the earlier ones at a point, and its signs
 * between them. */
#ifndef CAROM_NUMBER_SYMBOL_STACK_H
#define CAROM_NUMBER_SYMBOL_STACK_H

#include "number/approx.h"
#include "number/symbol/polynomial.h"

typedef struct Root {
    Exact value;
    Approx rough;
    Polynomial *atom;
} Root;

typedef struct Stack {
    uint64_t over;    /* the serial of the point, or 0 if the atom has no other unknown */
    bool keeps_lead;  /* its leading coefficient is not zero there */
    bool is_void;     /* the constants alone make it zero, and it has no residue */
    LIST(Root) roots; /* in rising order */
    Sign *signs;      /* below each root, and above the last */
} Stack;

/* Lasts until the atom's stack is asked for over a point with another serial. NULL if it is past
 * what closed forms can do.
 *
 * Where the atom vanishes all along the line, the roots are those of Lazard's residue. */
const Stack *stack_over(Algebra *algebra, Polynomial *atom, const Exact *point, uint64_t serial);
void stack_free(Stack *stack);

/* Borrows the value. */
static inline Root root_at(const Exact *value) {
    return (Root){*value, approx_from_exact(value), NULL};
}

/* The sign of a - b. */
Sign root_compare(Algebra *algebra, const Root *a, const Root *b);

/* A simple fraction strictly between two roots that differ. NULL stands for no bound. */
void root_between(Exact *out, const Root *low, const Root *high);

#endif
