#include "collide/filter_layer.h"
#include "collide/kernel_transfer.h"

/* These stand for the layers of every arithmetic. */
TRANSFER_KNOWS(Layer, 504);
TRANSFER_KNOWS(Body, 120);
TRANSFER_KNOWS(Fall, 56);
TRANSFER_KNOWS(Spinner, 64);
TRANSFER_KNOWS(Exit, 24);
TRANSFER_KNOWS(Touch, 104);
TRANSFER_KNOWS(Filter, sizeof(Layer));

static inline void cell_transfer(Porter *porter, IGNORED const Arith *A, Cell *cell) {
    transfer_approx(&porter->transfer, cell);
}

void filter_transfer(Filter *filter, Porter *porter) {
    layer_transfer(&filter->layer, porter);
}
