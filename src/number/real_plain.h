/* What the plain arithmetics leave to Arb, and round afterwards (see real.h). */
#ifndef CAROM_NUMBER_REAL_PLAIN_H
#define CAROM_NUMBER_REAL_PLAIN_H

enum { PLAIN_GUARD_BITS = 64 };

static inline Real from_exact(Arith *A, const Exact *x) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, A->prec + PLAIN_GUARD_BITS);
    Real value = from_arb(A, enclosure);
    arb_clear(enclosure);
    return value;
}

static inline Real descent(Arith *A, const Real *f, Side side) {
    arb_ptr values = _arb_vec_init(6);
    for (int k = 0; k <= 4; k++)
        to_arb(values + k, f[k]);
    quartic_enclose_descent(values + 5, values, side, 2 * A->prec + PLAIN_GUARD_BITS);
    Real value = from_arb(A, values + 5);
    _arb_vec_clear(values, 6);
    return value;
}

#include "number/real.h"

#endif
