/* The tapes of a system whose equations have been derived. */
#ifndef CAROM_HAMILTON_TAPES_H
#define CAROM_HAMILTON_TAPES_H

#include "hamilton/model/system.h"

/* Append the values of some quantities, and of the constraints with their rates. */
void add_columns(Exprs *list, const carom_system *system, carom_quantity first,
                 carom_quantity last);
void add_constraint_values(Exprs *list, const carom_system *system);

/* The tape that an integrator runs. `graph` is the system's, or a copy. */
void make_motion_tape(Tape *tape, Graph *graph, const carom_system *system, const Expr *residuals);

/* Sets `report` and `conversion`. */
void make_value_tapes(carom_system *system);

/* The residuals as K z + r, with the entries of K as expressions of their own. That takes more
 * operations, but what cancels within an entry then does so before it multiplies the radius of an
 * unknown, so enclosures allow far longer steps. Release the array with free. */
Expr *collect_residuals(Graph *graph, const carom_system *system);

#endif
