/* The units in which results are shown, and conversion to them. */
#ifndef CAROM_FORMULA_UNITS_H
#define CAROM_FORMULA_UNITS_H

#include <carom/units.h>

#include "formula/scope.h"

/* A number with d + 2 proved digits is off by less than 10^-(d + 1) of itself, whatever its unit.
 * That is a tenth of a unit in the last of d digits, and rounding to them adds at most half a unit.
 */
enum { GUARD_DIGITS = 2 };

/* The size in SI and the dimension of a unit such as "km/h". "" is that of a pure number. */
bool unit_evaluate(Exact *size, Dimension *dimension, Scope *scope, const char *unit,
                   carom_error *error);

/* Whether the unit shown for `dimension` has a size other than 1. `units` may be NULL. */
bool units_change(const carom_units *units, const Dimension *dimension);

/* Converts a number in place from SI. It has GUARD_DIGITS more digits than it is to end with.
 * False, with the number zeroed, if it is out of range. */
bool units_convert(carom_number *number, const carom_units *units, const Dimension *dimension);

#endif
