/* Structs that cross the API and may grow: each starts with its own size, as its program saw it.
 *
 * A field is only ever added at the end, and never where the struct had padding, since a program
 * built before it may have left anything there. tests/api/promises.py pins what is released. */
#ifndef CAROM_BASE_SIZED_H
#define CAROM_BASE_SIZED_H

#include "base/error.h"

/* Fills a program's struct of `size` bytes from ours. Fields that only the program knows are 0. */
void sized_give(void *theirs, size_t size, const void *ours, size_t our_size);

/* Refuses a program's struct that was never set up, or that sets a field which this library does
 * not have. NULL passes. */
bool sized_check(const void *theirs, size_t our_size, carom_error *error);

/* Checks a program's struct, and copies it over ours, which holds the defaults and keeps its size.
 */
bool sized_take(void *ours, const void *theirs, carom_error *error);

#endif
