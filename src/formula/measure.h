/* The dimensions of formulas, checked and inferred.
 *
 * A dimension is a vector of powers, so each rule (terms of a sum agree, the argument of sin is
 * pure) is a linear equation. They are solved as they are met, by elimination. */
#ifndef CAROM_FORMULA_MEASURE_H
#define CAROM_FORMULA_MEASURE_H

#include "formula/formula.h"
#include "number/exact.h"

enum { MEASURE_MAX_FACTORS = 4 };

/* `known` times powers of dimensions that are still to be found. All zero is a pure number's. */
typedef struct Measure {
    Dimension known;
    bool any; /* it is a bare 0 or a multiple of one, which fits every dimension */
    uint8_t count;
    struct OpenFactor {
        uint32_t unknown;
        Ratio power;
    } factors[MEASURE_MAX_FACTORS];
} Measure;

typedef struct Gauge {
    void *context;
    bool (*measure_name)(void *context, Measure *out, const char *name);
    /* Leaves `out` lost if the formula is not a constant. */
    void (*evaluate)(void *context, Exact *out, const Formula *formula);
    Measure *unknowns; /* what each is found to be; measure_unknown of itself until then */
    carom_error *error;
} Gauge;

static inline Measure measure_known(const Dimension *dimension) {
    return (Measure){.known = *dimension};
}

static inline Measure measure_unknown(size_t index) {
    return (Measure){.count = 1, .factors = {{(uint32_t)index, {.above = 1}}}};
}

/* Whether it is known to be that of a pure number other than a bare 0. */
static inline bool measure_is_pure(const Measure *measure) {
    return !measure->any && measure->count == 0 && dimension_is_pure(&measure->known);
}

bool measure_formula(Measure *out, const Gauge *gauge, const Formula *formula);

/* Multiplies `out` by a power of `factor`. */
bool measure_multiply(Measure *out, const Gauge *gauge, const Measure *factor, Ratio power);

/* Puts in what has been found of its unknowns. */
bool measure_update(Measure *measure, const Gauge *gauge);

/* Requires that the two be equal, and learns from that. */
bool measure_require(const Gauge *gauge, const Measure *needed, const Measure *got);

#endif
