/* Carom's numbers as FLINT's. This is the only header that needs FLINT, and carom.h leaves it out.
 * A program that includes it links with the FLINT that the library was built with.
 *
 *     carom_run_velocity(run, ball, 0, &number);
 *     carom_number_get_arb(enclosure, &number, 256, &error);
 *     carom_number_get_qqbar(algebraic, &number, &error);
 */
#ifndef CAROM_FLINT_H
#define CAROM_FLINT_H

#include <carom/common.h>

#include <flint/flint.h>
#if __FLINT_VERSION >= 3
#include <flint/arb.h>
#include <flint/qqbar.h>
#else
#include <arb.h>
#include <calcium/qqbar.h>
#endif

CAROM_BEGIN

/* The most bits that can be asked for, and the highest degree of an algebraic number. */
#define CAROM_MAX_ARB_BITS 1000000
#define CAROM_MAX_QQBAR_DEGREE 32

/* An enclosure of the number: to `prec` bits if it has a closed form, and otherwise as narrow as
 * its digits make it. It holds the true value whenever those are proved, which they are not in a
 * run in plain floats. `out` has been initialised, and is left alone on failure. */
CAROM_API bool carom_number_get_arb(arb_t out, const carom_number *number, slong prec,
                                    carom_error *error);

/* The number itself. It fails unless the closed form is made of fractions, roots, and the sines and
 * cosines of fractions of pi; and it may fail past the limit on the degree. */
CAROM_API bool carom_number_get_qqbar(qqbar_t out, const carom_number *number, carom_error *error);

CAROM_END

#endif
