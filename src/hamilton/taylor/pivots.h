/* The order in which to eliminate a sparse matrix, found from rough values of its entries.
 *
 * Any arithmetic can then factor the matrix by following the plan, for as long as the multipliers
 * stay small. A plan is only advice: no proof rests on the doubles that chose it. */
#ifndef CAROM_HAMILTON_PIVOTS_H
#define CAROM_HAMILTON_PIVOTS_H

#include "hamilton/taylor/tape.h"

/* The factors live in cells: first the matrix's entries, in their order, and then the fill. */
typedef struct Pivot {
    uint32_t row;
    uint32_t column;
    Slot cell;
    uint32_t lower_end; /* its links run from the previous pivot's ends to these */
    uint32_t upper_end;
} Pivot;

/* Substitution subtracts the cell times component `from` from component `to`. These are rows in the
 * lower factor, and columns in the upper. */
typedef struct Link {
    uint32_t to;
    uint32_t from;
    Slot cell;
} Link;

typedef struct Plan {
    size_t cell_count;
    LIST(Pivot) pivots;
    LIST(Link) lower;
    LIST(Link) upper;
    LIST(double) limits; /* the largest multiplier that each lower link should have */
    Slots updates;       /* for each pivot, lower link and upper link: the cell that they change */
    size_t redundant;    /* constraints that follow from the others, and are left out */
    size_t culprit;      /* after a failure, a column that is not determined */
} Plan;

/* The last `constraints` rows and columns belong to constraints. `epsilon` is the relative error
 * of `values`. False if the matrix is singular even without its redundant constraints. */
bool plan_make(Plan *plan, const Entries *matrix, const double *values, size_t size,
               size_t constraints, double epsilon);
void plan_clear(Plan *plan);

#endif
