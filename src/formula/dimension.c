#include "formula/dimension.h"

#include "base/memory.h"

#include <string.h>

const Dimension DIMENSION_PURE = POWERS(0, 0, 0, 0);
const Dimension DIMENSION_MASS = POWERS(1, 0, 0, 0);
const Dimension DIMENSION_LENGTH = POWERS(0, 1, 0, 0);
const Dimension DIMENSION_TIME = POWERS(0, 0, 1, 0);
const Dimension DIMENSION_RATE = POWERS(0, 0, -1, 0);
const Dimension DIMENSION_SPEED = POWERS(0, 1, -1, 0);
const Dimension DIMENSION_ACCELERATION = POWERS(0, 1, -2, 0);
const Dimension DIMENSION_ENERGY = POWERS(1, 2, -2, 0);
const Dimension DIMENSION_INERTIA = POWERS(1, 2, 0, 0);

static const char *const base_units[BASE_COUNT] = {"kg", "m", "s", "A", "K", "mol", "cd"};

typedef struct Kind {
    const char *name;
    const char *unit; /* NULL if it is written in base units */
    Dimension dimension;
} Kind;

static const Kind kinds[] = {
    {"a mass", NULL, POWERS(1, 0, 0, 0)},
    {"a length", NULL, POWERS(0, 1, 0, 0)},
    {"a time", NULL, POWERS(0, 0, 1, 0)},
    {"an area", NULL, POWERS(0, 2, 0, 0)},
    {"a volume", NULL, POWERS(0, 3, 0, 0)},
    {"a frequency or an angular speed", NULL, POWERS(0, 0, -1, 0)},
    {"a speed", NULL, POWERS(0, 1, -1, 0)},
    {"an acceleration", NULL, POWERS(0, 1, -2, 0)},
    {"a momentum", NULL, POWERS(1, 1, -1, 0)},
    {"an angular momentum", NULL, POWERS(1, 2, -1, 0)},
    {"a moment of inertia", NULL, POWERS(1, 2, 0, 0)},
    {"a force", "N", POWERS(1, 1, -2, 0)},
    {"an energy or a torque", "J", POWERS(1, 2, -2, 0)},
    {"a power", "W", POWERS(1, 2, -3, 0)},
    {"a pressure", "Pa", POWERS(1, -1, -2, 0)},
    {"a current", NULL, POWERS(0, 0, 0, 1)},
    {"a charge", "C", POWERS(0, 0, 1, 1)},
};

static slong below_of(Ratio ratio) {
    return ratio.below_less_one + 1;
}

/* For a positive `below`. */
static bool ratio_set(Ratio *out, slong above, slong below) {
    slong common = (slong)n_gcd((ulong)FLINT_ABS(above), (ulong)below);
    above /= common;
    below /= common;
    if (FLINT_ABS(above) > INT16_MAX || below > INT16_MAX)
        return false;
    *out = (Ratio){(int16_t)above, (int16_t)(below - 1)};
    return true;
}

bool ratio_set_fmpq(Ratio *out, const fmpq *q) {
    return fmpz_bits(&q->num) < 16 && fmpz_bits(&q->den) < 16 &&
           ratio_set(out, fmpz_get_si(&q->num), fmpz_get_si(&q->den));
}

bool ratio_add_product(Ratio *out, Ratio a, Ratio b) {
    if (a.above == 0)
        return true;
    slong below = below_of(a) * below_of(b);
    return ratio_set(out, out->above * below + below_of(*out) * a.above * b.above,
                     below_of(*out) * below);
}

Ratio ratio_inverse(Ratio ratio) {
    return (Ratio){(int16_t)(ratio.above < 0 ? -below_of(ratio) : below_of(ratio)),
                   (int16_t)(FLINT_ABS(ratio.above) - 1)};
}

bool dimension_equal(const Dimension *a, const Dimension *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool dimension_is_pure(const Dimension *dimension) {
    return dimension_equal(dimension, &DIMENSION_PURE);
}

bool dimension_overflow(carom_error *error) {
    return error_set(error, "the power of a unit is past the limit of %d, above or below the bar",
                     INT16_MAX);
}

bool dimension_multiply(Dimension *out, const Dimension *factor, Ratio power, carom_error *error) {
    for (int base = 0; base < BASE_COUNT; base++)
        if (!ratio_add_product(&out->of[base], factor->of[base], power))
            return dimension_overflow(error);
    return true;
}

/* Writes the size of the power, whatever its sign. */
static void write_power(Text *text, const char *unit, Ratio power) {
    int above = FLINT_ABS(power.above);
    text_printf(text, strpbrk(unit, "*/^ ") ? "(%s)" : "%s", unit);
    if (below_of(power) > 1)
        text_printf(text, "^(%d/%d)", above, (int)below_of(power));
    else if (above > 1)
        text_printf(text, "^%d", above);
}

void dimension_write_product(Text *text, const Dimension *dimension, const char *const *bases) {
    size_t start = text->length;
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int base = 0; base < BASE_COUNT; base++) {
            if (dimension->of[base].above * sign <= 0)
                continue;
            if (text->length > start)
                text_add(text, sign > 0 ? "*" : "/");
            else if (sign < 0)
                text_add(text, "1/");
            write_power(text, bases && bases[base] ? bases[base] : base_units[base],
                        dimension->of[base]);
        }
    }
}

static const Kind *kind_of(const Dimension *dimension) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (dimension_equal(dimension, &kinds[i].dimension))
            return &kinds[i];
    return NULL;
}

const char *dimension_named_unit(const Dimension *dimension) {
    const Kind *kind = kind_of(dimension);
    return kind ? kind->unit : NULL;
}

void dimension_write(Text *text, const Dimension *dimension) {
    if (dimension_named_unit(dimension))
        text_add(text, dimension_named_unit(dimension));
    else
        dimension_write_product(text, dimension, NULL);
}

void dimension_describe(Text *text, const Dimension *dimension) {
    if (dimension_is_pure(dimension)) {
        text_add(text, "a pure number");
        return;
    }
    const Kind *kind = kind_of(dimension);
    text_printf(text, kind ? "%s (" : "%s in ", kind ? kind->name : "a quantity");
    dimension_write(text, dimension);
    text_add(text, kind ? ")" : "");
}

bool dimension_mismatch(carom_error *error, const Dimension *needed, const Dimension *got) {
    SCOPED(text_clear) Text message = {0};
    dimension_describe(&message, needed);
    text_add(&message, ", and got ");
    dimension_describe(&message, got);
    return error_set(error, "needs %s", text_string(&message));
}
