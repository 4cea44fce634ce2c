/* Room for intermediate values, for the arithmetics whose numbers live in cells (see real.h). */
#ifndef CAROM_NUMBER_REAL_ROOM_H
#define CAROM_NUMBER_REAL_ROOM_H

#include <assert.h>

#define CELLS_ARE_BULKY

/* For one that was allocated. */
static inline void arith_free(Arith **A) {
    arith_clear(*A);
    free(*A);
}

static inline Cell *fresh(Arith *A) {
    assert(A->used < ARITH_CELLS);
    return &A->cells[A->used++];
}

static inline Real copy(Arith *A, Real x) {
    Cell *out = fresh(A);
    store(out, x);
    return out;
}

#endif
