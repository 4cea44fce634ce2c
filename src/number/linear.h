/* Linear algebra in closed forms. Matrices are square, and stored by rows. */
#ifndef CAROM_NUMBER_LINEAR_H
#define CAROM_NUMBER_LINEAR_H

#include "number/exact.h"

void exact_dot(Exact *out, const Exact *a, const Exact *b, size_t count, Field *field);

/* Whether one vector is proved to be a multiple of the other. */
bool exact_are_parallel(const Exact *a, const Exact *b, size_t count, Field *field);

/* target -= factor*source */
void exact_submul(Exact *target, const Exact *factor, const Exact *source, size_t count,
                  Field *field);

/* Multiplies each of `count` vectors by the matrix, in place. */
void exact_transform(Exact *vectors, size_t count, const Exact *matrix, size_t size, Field *field);

/* For a symmetric matrix. False unless it is proved positive definite. */
bool exact_invert_definite(Exact *out, const Exact *matrix, size_t size, Field *field);

/* The monic polynomial p of least degree for which p(matrix) takes each of the vectors to zero,
 * from the constant up. It needs room for size + 1. Returns the degree, or -1 past the field's
 * limits. */
slong exact_annihilator(Exact *out, const Exact *matrix, size_t size, const Exact *vectors,
                        size_t count, Field *field);

#endif
