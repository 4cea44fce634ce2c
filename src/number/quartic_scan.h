/* The search for the first point at which a quartic falls through zero. Include real_approx.h or
 * real_arb.h first. docs/proofs.md has the argument. */
#ifndef CAROM_NUMBER_QUARTIC_SCAN_H
#define CAROM_NUMBER_QUARTIC_SCAN_H

#include "number/quartic.h"

/* f(at + s), as a polynomial in s. */
static inline Quartic quartic_shift(Arith *A, Quartic f, Real at) {
    for (int i = 0; i < 4; i++)
        for (int k = 3; k >= i; k--)
            f.c[k] = add(A, f.c[k], mul(A, at, f.c[k + 1]));
    return f;
}

static inline Real quartic_value(Arith *A, Quartic f, Real at) {
    Real value = f.c[4];
    for (int k = 3; k >= 0; k--)
        value = add(A, f.c[k], mul(A, at, value));
    return value;
}

static inline Quartic quartic_negated(Arith *A, Quartic f) {
    for (int k = 0; k <= 4; k++)
        f.c[k] = neg(A, f.c[k]);
    return f;
}

/* f', or -f' if `sign` is negative. */
static inline Quartic quartic_slope(Arith *A, Quartic f, Sign sign) {
    for (int k = 0; k < 4; k++)
        f.c[k] = mul(A, from_double(A, (k + 1) * (int)sign), f.c[k + 1]);
    f.c[4] = from_double(A, 0);
    return f;
}

/* On [0, h], c + s*p(s) is at least c + h*min(0, the least of p). */
static inline bool stays_positive(Arith *A, Quartic f, Real h) {
    size_t used = A->used;
    Real least = f.c[4];
    for (int k = 3; k >= 0; k--)
        least = add(A, f.c[k], mul(A, h, negative_part(A, least)));
    bool positive = sign_of(A, least) == SIGN_POSITIVE;
    A->used = used;
    return positive;
}

/* About the exponent of a bound on the roots (Fujiwara's). */
static inline slong quartic_reach(Quartic f) {
    slong reach = exponent_of(f.c[3]) - exponent_of(f.c[4]);
    for (int k = 0; k < 3; k++)
        reach = FLINT_MAX(reach, (exponent_of(f.c[k]) - exponent_of(f.c[4])) / (4 - k));
    return reach + 3;
}

enum { NO_STEP = -(1 << 30), STEP_TRIES = 6 };

/* An exponent n for which f is proved positive on [0, 2^n], or NO_STEP. The first guess is where a
 * term that may be negative grows as large as the constant. */
static inline slong positive_step(Arith *A, Quartic f, slong longest) {
    if (sign_of(A, f.c[0]) != SIGN_POSITIVE)
        return NO_STEP;
    slong step = longest;
    for (int k = 1; k <= 4; k++) {
        slong reach = (exponent_of(f.c[0]) - exponent_of(f.c[k])) / k + 1;
        if (sign_of(A, f.c[k]) != SIGN_POSITIVE && reach < step)
            step = reach;
    }
    for (int i = 0; i < STEP_TRIES; i++, step--)
        if (stays_positive(A, f, power_of_two(A, step)))
            return step;
    return NO_STEP;
}

typedef enum Scan {
    SCAN_CLEAR, /* f never falls through zero */
    SCAN_FALLS, /* it falls from `at` to `end`, and is negative there */
    SCAN_STUCK  /* it does not before `at`, and the arithmetic or the steps give no more */
} Scan;

/* One step from the exact point `at`, over which f is positive or monotonic. Sets `end`, and
 * returns SCAN_CLEAR if f does not fall through zero on the way. */
static inline Scan scan_step(Arith *A, Quartic f, Real at, Cell *end) {
    slong longest = quartic_reach(f);
    Sign heading = sign_of(A, f.c[1]);
    slong clear = positive_step(A, f, longest);
    slong steady = heading == SIGN_NEGATIVE || heading == SIGN_POSITIVE
                       ? positive_step(A, quartic_slope(A, f, heading), longest)
                       : NO_STEP;
    for (int i = 0; i < 2 && steady > clear; i++, steady--) {
        store(end, floor_point(A, add(A, at, power_of_two(A, steady))));
        Sign last = heading == SIGN_POSITIVE
                        ? heading
                        : sign_of(A, quartic_value(A, f, sub(A, load(end), at)));
        if (last == SIGN_POSITIVE || last == SIGN_NEGATIVE)
            return last == SIGN_POSITIVE ? SCAN_CLEAR : SCAN_FALLS;
    }
    if (clear == NO_STEP)
        return SCAN_STUCK;
    store(end, floor_point(A, add(A, at, power_of_two(A, clear))));
    return SCAN_CLEAR;
}

/* The same where f may be negative: a step over which it stays so, or rises, or falls from a value
 * that is not positive. It updates what is known. */
static inline Scan scan_step_below(Arith *A, Quartic f, Real at, Cell *end, Start *start) {
    slong longest = quartic_reach(f);
    Sign heading = sign_of(A, f.c[1]);
    slong steady = heading == SIGN_POSITIVE || (heading == SIGN_NEGATIVE && *start == START_PAST)
                       ? positive_step(A, quartic_slope(A, f, heading), longest)
                       : NO_STEP;
    slong step = FLINT_MAX(steady, positive_step(A, quartic_negated(A, f), longest));
    if (step == NO_STEP)
        return SCAN_STUCK;
    store(end, floor_point(A, add(A, at, power_of_two(A, step))));
    *start = step == steady && heading == SIGN_POSITIVE ? START_UNSURE : START_PAST;
    return SCAN_CLEAR;
}

/* Looks from the exact point `at` onwards, and moves it. `lead` is the sign of the leading
 * coefficient. */
static inline Scan quartic_scan(Arith *A, Quartic f, Sign lead, Start start, Cell *at, Cell *end,
                                slong steps) {
    for (size_t used = A->used; steps > 0; steps--, A->used = used) {
        Quartic here = quartic_shift(A, f, load(at));
        Sign value = start == START_CLEAR ? SIGN_POSITIVE : sign_of(A, here.c[0]);
        if (value == SIGN_POSITIVE || value == SIGN_NEGATIVE)
            start = value == SIGN_POSITIVE ? START_CLEAR : START_PAST;
        if ((lead == SIGN_POSITIVE || start == START_PAST) && sign_of(A, here.c[1]) == lead &&
            sign_of(A, here.c[2]) == lead && sign_of(A, here.c[3]) == lead)
            return SCAN_CLEAR;
        Scan scan = start == START_CLEAR ? scan_step(A, here, load(at), end)
                                         : scan_step_below(A, here, load(at), end, &start);
        if (scan == SCAN_STUCK || sign_of(A, sub(A, load(end), load(at))) != SIGN_POSITIVE)
            return SCAN_STUCK;
        if (scan == SCAN_FALLS)
            return scan;
        store(at, load(end));
    }
    return SCAN_STUCK;
}

#endif
