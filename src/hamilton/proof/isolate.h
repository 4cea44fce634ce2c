/* The first zero of a function that a Taylor polynomial with its remainder encloses. */
#ifndef CAROM_HAMILTON_ISOLATE_H
#define CAROM_HAMILTON_ISOLATE_H

#include "base/flint.h"

/* For s from 0 to `length`, both the function and its derivative lie in what the polynomial and its
 * derivative give. The first `zeros` coefficients are known to be 0, and the function has the sign
 * `side` just after 0. */
typedef struct Enclosed {
    arb_srcptr terms;
    slong count;
    slong zeros;
    int side;
    arb_srcptr length; /* exact */
    slong prec;
} Enclosed;

typedef enum Isolation {
    ISOLATION_NONE, /* it keeps its sign up to `length` */
    ISOLATION_ROOT, /* `out` holds its first zero, which is simple */
    ISOLATION_STUCK /* it keeps its sign up to `out`, which is exact; past that nothing is proved */
} Isolation;

Isolation isolate_first_root(arb_t out, const Enclosed *function);

#endif
