/* Expressions as formulas for people: multiplied out, with like terms collected. */
#ifndef CAROM_HAMILTON_PRINT_H
#define CAROM_HAMILTON_PRINT_H

#include "base/text.h"
#include "hamilton/symbolic/graph.h"

typedef struct Printer Printer;

/* Prepares to print `roots`. `names` has a name for each variable. Long parts get names of their
 * own, which are `prefix` and a number, so the text stays linear in the size of the graph. */
Printer *printer_new(Graph *graph, const Exprs *roots, char *const *names, const char *prefix);
void printer_free(Printer *printer);

/* Adds one of the roots to `out`, in brackets if it is a sum and `as_factor` is set. */
void printer_add(Printer *printer, Text *out, Expr e, bool as_factor);

/* Whether one of the roots comes to 0. */
bool printer_is_zero(Printer *printer, Expr e);

/* A line "  name = formula" for each part that was named. */
const char *printer_definitions(const Printer *printer);

#endif
