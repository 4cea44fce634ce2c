/* The answer to every question that the engine asks of a number. */
#ifndef CAROM_NUMBER_SIGN_H
#define CAROM_NUMBER_SIGN_H

#include "base/flint.h"

typedef enum Sign { SIGN_NEGATIVE = -1, SIGN_ZERO = 0, SIGN_POSITIVE = 1, SIGN_UNKNOWN = 2 } Sign;

/* The sign that every point of the enclosure has. */
static inline Sign sign_of_enclosure(const arb_t x) {
    if (arb_is_positive(x))
        return SIGN_POSITIVE;
    if (arb_is_negative(x))
        return SIGN_NEGATIVE;
    return arb_is_zero(x) ? SIGN_ZERO : SIGN_UNKNOWN;
}

#endif
