/* Comparing the times that a user names. Each comparison has the whole budget of the scope. */
#ifndef CAROM_FORMULA_TIMES_H
#define CAROM_FORMULA_TIMES_H

#include "formula/scope.h"

/* The sign of a - b. */
Sign times_compare(const Exact *a, const Exact *b, Scope *scope);

/* The greatest k with k*step <= end, or INT64_MAX if that is past 2^52, for a positive step and an
 * end that is not negative. Fails if some multiple can be neither told from the end nor proved
 * equal to it. */
bool times_count_steps(int64_t *out, const Exact *step, const Exact *end, Scope *scope,
                       carom_error *error);

/* Refuses a trace of too many samples. */
bool times_check_count(int64_t steps, carom_error *error);

#endif
