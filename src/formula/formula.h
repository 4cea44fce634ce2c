/* Formulas as trees. Numbers in them are exact: no value passes through a double. */
#ifndef CAROM_FORMULA_FORMULA_H
#define CAROM_FORMULA_FORMULA_H

#include "base/names.h"
#include "formula/dimension.h"

typedef enum FormulaKind {
    FORMULA_NUMBER,
    FORMULA_NAME, /* "pi" is a name too, and a rate keeps its primes: "x'" */
    FORMULA_NEG,
    FORMULA_ADD,
    FORMULA_SUB,
    FORMULA_MUL,
    FORMULA_DIV,
    FORMULA_POW,
    FORMULA_SQRT,
    FORMULA_CBRT,
    FORMULA_ABS,
    FORMULA_MIN, /* of two; min(a, b, c) is read as min(min(a, b), c) */
    FORMULA_MAX,
    FORMULA_SIN,
    FORMULA_COS,
    FORMULA_TAN,
    FORMULA_ASIN,
    FORMULA_ACOS,
    FORMULA_ATAN,
    FORMULA_ATAN2,
    FORMULA_SINH,
    FORMULA_COSH,
    FORMULA_TANH,
    FORMULA_EXP,
    FORMULA_LOG
} FormulaKind;

/* No tree is deeper than this, so code may recurse over one. */
enum { FORMULA_MAX_DEPTH = 2000 };

typedef struct Unit {
    Dimension dimension;
    char *bare;  /* as it was written; NULL if it was in square brackets */
    char *value; /* what a bare one follows, for messages */
} Unit;

/* A value with a unit is a product, so whatever ignores `unit` gets the value in SI. */
typedef struct Formula {
    FormulaKind kind;
    int depth;
    struct Formula *left;  /* the first or only operand */
    struct Formula *right; /* the second operand, or NULL */
    char *name;            /* for FORMULA_NAME */
    fmpq number;           /* for FORMULA_NUMBER; never negative */
    Unit *unit;            /* for a FORMULA_MUL whose `right` is the size of a unit; or NULL */
} Formula;

Formula *formula_parse(const char *text, carom_error *error);
/* A unit alone, such as "km/h", as the formula "1 [km/h]". */
Formula *formula_parse_unit(const char *text, carom_error *error);
void formula_free(Formula *formula);
/* About the memory that it takes. */
size_t formula_bytes(const Formula *formula);

/* Refuses a node whose unit is outside square brackets and has a name that is also in `defined`. */
bool formula_check_unit(const Formula *formula, const Names *defined, carom_error *error);

/* If a name that is not defined may have been meant as a unit, adds that to the message. */
void formula_explain_name(carom_error *error, const char *name);

/* "sqrt" for FORMULA_SQRT, and so on. NULL for what is not a function. */
const char *formula_function_name(FormulaKind kind);

/* Whether the whole of `text` is a name, with no primes. */
bool formula_is_name(const char *text);

#endif
