/* The series of a small system in doubles, with no tape to interpret at each order.
 *
 * The sweeps and the solve are a linear map that is the same at every order. It takes the state's
 * coefficients and the inner sums to the products' operands, the flow and what is tracked. If it is
 * small, its matrix is formed once a step, and an order is one product with it in registers. */
#ifndef CAROM_HAMILTON_DENSE_H
#define CAROM_HAMILTON_DENSE_H

#include "hamilton/taylor/real_double.h"

#include "hamilton/taylor/series.h"

typedef struct Dense Dense;

/* NULL if the system is too large for it. Release it with free. */
Dense *dense_new(const Series *series);

/* Goes on from the values and from the state's coefficients of order 1, as series_expand does. */
void dense_expand(Dense *dense, const Series *series, size_t order, double unit);

#endif
