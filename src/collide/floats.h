/* The state in plain floats, for a run that proves nothing. It takes the place of the enclosures
 * and the closed forms. The filter shadows it, with radii that stand for its rounding, and what the
 * filter then can't tell from zero is taken as zero. docs/floats.md describes the effect. */
#ifndef CAROM_COLLIDE_FLOATS_H
#define CAROM_COLLIDE_FLOATS_H

#include "collide/filter.h"
#include "collide/history.h"

typedef struct Floats Floats;

/* The layer, in one arithmetic. */
typedef struct FloatsKind {
    /* Borrows the script. */
    Floats *(*make)(const carom_world *world, const Script *script, Flights start, int bits);
    void (*release)(Floats *floats);
    void (*apply)(Floats *floats, Event event);
    void (*answer)(arb_t out, Floats *floats, const Question *question);
    double (*estimate)(Floats *floats, const Question *question);
    void (*shadow)(Shadow *out, const Floats *floats, uint32_t ball);
    /* The whole layer, and the flights alone. Reading needs a new one. */
    void (*transfer)(Floats *floats, Porter *porter);
    void (*transfer_flights)(Floats *floats, Porter *porter);
} FloatsKind;

extern const FloatsKind FLOATS_IN_DOUBLES;
extern const FloatsKind FLOATS_IN_MPFR;

/* A coordinate's radius in the filter is 2^-(N - FLOAT_SLACK_BITS) of its vector's size, for N bits
 * up to 53. With more, the filter's doubles are scaled down to match. */
enum { FLOAT_SLACK_BITS = 6 };

#endif
