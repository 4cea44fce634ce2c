/* Lazard's projection: atoms in the earlier unknowns, such that wherever those keep their
 * valuations, the roots of an atom in its last unknown move continuously, and are as many. */
#ifndef CAROM_NUMBER_SYMBOL_PROJECT_H
#define CAROM_NUMBER_SYMBOL_PROJECT_H

#include "number/symbol/stack.h"

typedef struct Projection {
    Algebra *algebra;
    Polynomials *out;
    double floor; /* the algebra's work may go down to this */
    bool whole;   /* nothing was too dear, and left out */
} Projection;

void project_atom(Projection *projection, Polynomial *atom, const Stack *stack);

/* For two atoms of one level, each of which is projected: keeps the order of their roots. */
void project_pair(Projection *projection, Polynomial *a, Polynomial *b);

#endif
