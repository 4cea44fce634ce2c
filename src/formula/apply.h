/* The operators and functions of formulas on closed forms, with their domains checked. */
#ifndef CAROM_FORMULA_APPLY_H
#define CAROM_FORMULA_APPLY_H

#include "formula/formula.h"
#include "number/exact.h"

/* `kind` is neither a number nor a name, and `b` is ignored where it takes one operand. On success
 * the result is not lost. */
bool formula_apply(Exact *out, FormulaKind kind, const Exact *a, const Exact *b, Field *field,
                   carom_error *error);

#endif
