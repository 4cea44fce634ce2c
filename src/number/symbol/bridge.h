/* The operations of closed forms, where an operand is symbolic. */
#ifndef CAROM_NUMBER_SYMBOL_BRIDGE_H
#define CAROM_NUMBER_SYMBOL_BRIDGE_H

#include "number/exact.h"

void symbolic_add(Exact *out, const Exact *a, const Exact *b, bool subtract);
void symbolic_mul(Exact *out, const Exact *a, const Exact *b);
void symbolic_inv(Exact *out, const Exact *x);
void symbolic_sqrt(Exact *out, const Exact *x);
Sign symbolic_sign(const Exact *x);
bool symbolic_vanishes(const Exact *x);

#endif
