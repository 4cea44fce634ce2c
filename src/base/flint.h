/* The numbers of FLINT 2 with Arb, or of FLINT 3. Only flint_poly.h also knows the difference. */
#ifndef CAROM_BASE_FLINT_H
#define CAROM_BASE_FLINT_H

/* FLINT 3 declares its stdio, GMP and MPFR functions only if these came first. */
#include <stdio.h>

#include <gmp.h>
#include <mpfr.h>

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#include <flint/ulong_extras.h>

#if __FLINT_VERSION >= 3
#include <flint/arb.h>
#else
#include <arb.h>
#endif

#endif
