/* Exact linear programming: is a vector a non-negative combination of others? */
#ifndef CAROM_NUMBER_CONE_H
#define CAROM_NUMBER_CONE_H

#include "number/exact.h"

typedef enum Verdict { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN } Verdict;

/* `table` has `rows` rows of `columns` + 1 entries, and is used up. Answers whether its last
 * column is a non-negative combination of the others. */
Verdict cone_contains(Exact *table, size_t rows, size_t columns, Field *field);

#endif
