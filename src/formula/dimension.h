/* Physical dimensions: products of rational powers of the seven SI base units. */
#ifndef CAROM_FORMULA_DIMENSION_H
#define CAROM_FORMULA_DIMENSION_H

#include "base/flint.h"
#include "base/text.h"

/* A small fraction in lowest terms. All zero is 0, and {n} is the whole number n. */
typedef struct Ratio {
    int16_t above;
    int16_t below_less_one;
} Ratio;

#define RATIO(n) ((Ratio){.above = (n)})

/* Both are false, with `out` untouched, if the result has a part above 32,767. */
bool ratio_set_fmpq(Ratio *out, const fmpq *q);
bool ratio_add_product(Ratio *out, Ratio a, Ratio b);
/* For a nonzero ratio. */
Ratio ratio_inverse(Ratio ratio);

typedef enum BaseUnit {
    BASE_MASS,
    BASE_LENGTH,
    BASE_TIME,
    BASE_CURRENT,
    BASE_TEMPERATURE,
    BASE_AMOUNT,
    BASE_LUMINOSITY,
    BASE_COUNT
} BaseUnit;

/* All zero is that of a pure number, which an angle is too. */
typedef struct Dimension {
    Ratio of[BASE_COUNT];
} Dimension;

/* An initialiser, from the whole powers of kg, m, s and A. */
// clang-format off
#define POWERS(kg, m, s, A) {{{.above = (kg)}, {.above = (m)}, {.above = (s)}, {.above = (A)}}}
// clang-format on

extern const Dimension DIMENSION_PURE, DIMENSION_MASS, DIMENSION_LENGTH, DIMENSION_TIME,
    DIMENSION_RATE, DIMENSION_SPEED, DIMENSION_ACCELERATION, DIMENSION_ENERGY, DIMENSION_INERTIA;

bool dimension_equal(const Dimension *a, const Dimension *b);
bool dimension_is_pure(const Dimension *dimension);

/* Multiplies `out` by a power of `factor`. */
bool dimension_multiply(Dimension *out, const Dimension *factor, Ratio power, carom_error *error);
/* Reports a power that is too large for a Ratio. */
bool dimension_overflow(carom_error *error);

/* Writes a product of the `bases`, such as "kg*m^2/s", which reads back as a unit. The SI base
 * unit stands in for any that is NULL, or for all. A pure number's is "". */
void dimension_write_product(Text *text, const Dimension *dimension, const char *const *bases);
/* The SI unit that has a name of its own, such as "J"; or NULL. */
const char *dimension_named_unit(const Dimension *dimension);
/* Writes that, or else the product of SI base units. */
void dimension_write(Text *text, const Dimension *dimension);
/* For messages: "a speed (m/s)". */
void dimension_describe(Text *text, const Dimension *dimension);

/* Reports "needs a length (m), and got a time (s)". */
bool dimension_mismatch(carom_error *error, const Dimension *needed, const Dimension *got);

#endif
