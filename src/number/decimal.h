/* From enclosures and closed forms to the digits that users see. */
#ifndef CAROM_NUMBER_DECIMAL_H
#define CAROM_NUMBER_DECIMAL_H

#include <carom/common.h>

#include "number/exact.h"

/* The relative accuracy, in bits, that proves `digits` significant digits. */
slong decimal_bits(int digits);

/* The absolute accuracy, in bits, at which a value that may be zero prints as "0e-60". */
slong decimal_zero_bits(int digits);

/* A finite float rounded to nearest at `digits` significant digits. Release it with free. */
char *decimal_format(const mpfr_t x, int digits);

/* Sets `out`, with no closed form, and returns true if the enclosure proves `digits` digits, or
 * holds zero and is narrow enough to print as "0e-60". Otherwise `out` is untouched. */
bool decimal_from_enclosure(carom_number *out, const arb_t x, int digits);

/* Sets `out`, with the closed form unless its size is above `max_size`. False if x is not closed.
 */
bool decimal_from_exact(carom_number *out, const Exact *x, int digits, size_t max_size);

/* Divides a `decimal` that was printed here by a positive closed form, and rounds it to `dropped`
 * fewer digits than it had. `out` gets no closed form. */
bool decimal_divide(carom_number *out, const char *decimal, const Exact *divisor, int dropped);

#endif
