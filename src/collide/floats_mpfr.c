#include "number/real_mpfr.h"

#define FLOATS_INLINING
#define FLOATS_KIND FLOATS_IN_MPFR
#include "collide/floats_body.h"

/* A double is taken as it is, and so may have more bits than the rest. */
static inline void cell_transfer(Porter *porter, const Arith *A, Cell *cell) {
    transfer_mpfr(&porter->transfer, cell, FLINT_MAX(A->prec, DBL_MANT_DIG));
}
