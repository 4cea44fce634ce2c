/* From exact values to the floats of other programs, and from those to text. */
#ifndef CAROM_WORLD_ROUNDING_H
#define CAROM_WORLD_ROUNDING_H

#include "base/text.h"
#include "number/exact.h"

/* The nearest double or 32-bit float to a closed form, with ties to even. Infinite past the range.
 */
double nearest_float(const Exact *x, bool float32, Field *field);

/* Adds a JSON number that reads back as this finite double: a short one, of at most 17 digits, or
 * else the one that is exactly its value. */
void text_add_double(Text *text, double x, bool in_full);

#endif
