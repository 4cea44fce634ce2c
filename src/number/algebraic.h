/* Roots of polynomials with closed coefficients. A polynomial is its coefficients, from the
 * constant up; the highest is not zero, and the degree is at most MAX_ROOT_DEGREE. */
#ifndef CAROM_NUMBER_ALGEBRAIC_H
#define CAROM_NUMBER_ALGEBRAIC_H

#include "number/exact.h"

enum { MAX_ROOT_DEGREE = 64 };

/* Splits f into the monic gcd(f, f'), which has its repeated roots, and the monic quotient, which
 * has each of its roots once. Each needs room for f. Returns the degree of the first, or -1 if the
 * field's limits don't allow it. */
slong exact_split_repeated(Exact *repeated, Exact *simple, const Exact *f, slong degree,
                           Field *field);

/* The two roots of a quadratic whose leading coefficient is positive, in rising
 * order. Returns the sign of the discriminant, and sets them only if it is not negative. */
Sign exact_quadratic_roots(Exact roots[2], const Exact *f, Field *field);

/* Sets `out` to one of two such roots, and returns true, if it may be in `near` and the other is
 * not. */
bool exact_pick_quadratic_root(Exact *out, const Exact *f, const arb_t near, slong prec,
                               Field *field);

/* Sets `moved` to a quartic f(middle + s) that has no s^3. Returns whether it is proved to have no
 * s either. */
bool exact_center_quartic(Exact *moved, Exact *middle, const Exact *f, Field *field);

/* The root of f that `near` is known to hold. It is written with square roots where a factor of f
 * allows that, and is otherwise a number that can be computed with but not printed. False if, at
 * this precision, `near` can't be shown to hold no other. The result may be lost. */
bool exact_simple_root(Exact *out, const Exact *f, slong degree, const arb_t near, slong prec,
                       Field *field);

/* The same for a monic f of any degree above 2 that is known to be irreducible. */
bool exact_name_root(Exact *out, const Exact *f, slong degree, const arb_t near, slong prec);

/* Sets `roots`, which has room for `degree`, to the distinct real ones in rising order. Returns
 * their count, or -1 past the field's limits. With fractions as coefficients, any degree will do.
 */
slong exact_real_roots(Exact *roots, const Exact *f, slong degree, Field *field);

#endif
