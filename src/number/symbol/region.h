/* Regions of the unknowns' values. A question about a sign that differs within the present region
 * narrows that to a part in which it does not, and sets the rest aside. So whatever is computed
 * holds in the region as it is at the end, and that and the rest make up the one it started as. */
#ifndef CAROM_NUMBER_SYMBOL_REGION_H
#define CAROM_NUMBER_SYMBOL_REGION_H

#include "number/exact.h"

typedef struct Algebra Algebra;
typedef struct Polynomial Polynomial;

/* A set of signs. */
typedef unsigned Signs;
enum { IS_NEGATIVE = 1, IS_ZERO = 2, IS_POSITIVE = 4, ANY_SIGN = 7 };

static inline Signs signs_of(Sign sign) {
    return sign == SIGN_UNKNOWN ? ANY_SIGN : 1U << (sign + 1);
}

typedef struct Condition {
    Polynomial *atom;
    Signs signs;
} Condition;

typedef LIST(Condition) Conditions;

/* Adds a condition, or narrows the one that there is on its atom. */
void conditions_narrow(Conditions *conditions, Condition condition);
/* The signs that they leave an atom. */
Signs conditions_signs(const Conditions *conditions, const Polynomial *atom);
Conditions conditions_copy(const Conditions *conditions);
void conditions_clear(Conditions *conditions);
/* Whether they are proved to hold at a point. */
bool conditions_hold_at(Algebra *algebra, const Conditions *conditions, const Exact *point);

/* All zero is the whole space, with no sample. */
typedef struct Region {
    Conditions conditions; /* that define it, one for each atom, in the order of their coming */
    Conditions implied;    /* that are proved to follow */
    Exact *sample;         /* a point of it; or NULL if none is known, and it may be empty */
    size_t dimension;      /* of the sample */
} Region;

typedef LIST(Region) Regions;

Region region_copy(const Region *region);
void region_clear(Region *region);
void regions_clear(Regions *regions);

/* Makes this the present region, and takes it over. Any shortfall is forgotten. */
void region_enter(Algebra *algebra, Region region);
/* Hands over the present region. */
Region region_leave(Algebra *algebra);

/* The sign of an atom, if the present region is already known to have just one. */
Sign region_recall(const Algebra *algebra, const Polynomial *atom);
/* The same, if that can be proved. */
Sign region_peek(Algebra *algebra, Polynomial *atom);
/* These two may narrow the region. Their answers count only if nothing has fallen short. */
bool region_vanishes(Algebra *algebra, Polynomial *atom);
Sign region_sign(Algebra *algebra, Polynomial *atom);

/* Whether a test passes in every part of a region. The present one is lost. */
bool region_passes(Algebra *algebra, const Region *region, bool (*test)(void *context),
                   void *context);

#endif
