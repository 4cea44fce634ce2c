/* Units in tables. Throughout, `units` is NULL for a world that has none, and `unit` is the SI unit
 * of the quantity. Text that is returned is to be released with free. */
#ifndef CAROM_CLI_SHOWN_H
#define CAROM_CLI_SHOWN_H

#include <carom/carom.h>

#include "arguments.h"

/* The row of --units in a table of options. */
Option units_option(const char **list);

/* Sets `units` from the value of --units, which may be NULL. Says why and returns false if it
 * can't. Release them with carom_units_free. */
bool read_units(carom_units **units, const char *list, bool world_has_units);

/* "x (in)" */
char *heading_with_unit(const char *name, const carom_units *units, const char *unit);

/* The number as a table shows it. With units, a fraction that a short decimal gives exactly is
 * shown as that: 0.6096, and not 381/625. */
char *value_for_people(const carom_number *number, const carom_units *units);

/* "9/8 in", for a value that has been converted. It takes over `value`. */
char *value_with_unit(char *value, const carom_units *units, const char *unit);

#endif
