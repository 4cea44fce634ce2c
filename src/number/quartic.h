/* Quartics with a positive leading coefficient, and their descents: the simple roots at which they
 * fall through zero.
 *
 * Let i be the first inflection, or the zero of the third derivative if there is none. Left of i
 * the quartic is convex. Right of it the slope falls and then rises. So it falls on at most one
 * interval on each side, and a descent is named by its side. If it is falling at i, the two
 * intervals are one, and either name will do. */
#ifndef CAROM_NUMBER_QUARTIC_H
#define CAROM_NUMBER_QUARTIC_H

#include "number/exact.h"

typedef enum Side { SIDE_LEFT, SIDE_RIGHT } Side;

/* In all of these, `f` is the five coefficients, from the constant up. */

/* Encloses a descent that exists. The result is not finite if the precision does not isolate it. It
 * is found fastest near 0. */
void quartic_enclose_descent(arb_t out, arb_srcptr f, Side side, slong prec);

/* Its closed form, which may be lost. */
void quartic_descent(Exact *out, const Exact *f, Side side, Field *field);

/* These two need no enclosures, and so take symbolic forms, but only for a quartic that is even
 * about some point. The first returns how many descents it has, from the left, or else one of
 * these. */
enum { QUARTIC_UNEVEN = -1, QUARTIC_REPEATS = -2 };
int quartic_even_descents(const Exact *f, Field *field);
void quartic_even_descent(Exact *out, const Exact *f, Side side, Field *field);

typedef enum Descent { DESCENT_NONE, DESCENT_FOUND, DESCENT_UNKNOWN } Descent;

/* What is known of a polynomial at the point where a search starts. */
typedef enum Start {
    START_CLEAR, /* it is not negative, and a root there counts */
    START_PAST,  /* it is not positive, and a root there does not */
    START_UNSURE
} Start;

/* A search for the first descent from the exact point `from` on. If `rising`, it is for the first
 * descent of -f, which is named as that of f(-s), and `start` is about -f. */
typedef struct DescentSearch {
    bool rising;
    Start start;
    arb_t from;   /* is moved up to a bound on it */
    arb_t beyond; /* is set to an exact point after it, from which to search for the next */
    Side side;
} DescentSearch;

Descent quartic_first_descent(DescentSearch *search, arb_srcptr f, slong prec);

#endif
