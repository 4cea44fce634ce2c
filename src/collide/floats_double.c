#include "number/real_double.h"

#define FLOATS_INLINING FLATTENED
#define FLOATS_KIND FLOATS_IN_DOUBLES
#include "collide/floats_body.h"

static inline void cell_transfer(Porter *porter, IGNORED const Arith *A, Cell *cell) {
    transfer_double(&porter->transfer, cell);
}
