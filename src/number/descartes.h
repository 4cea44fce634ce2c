/* The real roots of a polynomial with whole coefficients, by bisection with Descartes' rule of
 * signs (Collins and Akritas). Arb's own isolation finds the complex roots too, which took five
 * times as long as all the rest of a search for cases. */
#ifndef CAROM_NUMBER_DESCARTES_H
#define CAROM_NUMBER_DESCARTES_H

#include "base/flint_poly.h"

#include <stdbool.h>
#include <stdint.h>

/* For one that is irreducible and not linear, so that no root is a fraction. Sets `roots`, which
 * has room for its degree, to balls that hold one each, and returns their count; or -1 once `work`
 * is spent. */
slong descartes_isolate(arb_ptr roots, const fmpz_poly_t f, int64_t *work);

/* Narrows such a ball to this many bits, relative to its size. False if `work` is spent first. */
bool descartes_refine(arb_t root, const fmpz_poly_t f, slong bits, int64_t *work);

#endif
