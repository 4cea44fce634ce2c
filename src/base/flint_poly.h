/* FLINT's polynomials and matrices, which are slow to compile and which few files need. */
#ifndef CAROM_BASE_FLINT_POLY_H
#define CAROM_BASE_FLINT_POLY_H

#include "base/flint.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>

#if __FLINT_VERSION >= 3
#include <flint/acb_poly.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/arb_mat.h>
#include <flint/arb_poly.h>
#else
#include <acb_poly.h>
#include <arb_fmpz_poly.h>
#include <arb_mat.h>
#include <arb_poly.h>
#endif

#endif
