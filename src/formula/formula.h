/* Formulas as trees. Numbers in them are exact: no value passes through a double. */
#ifndef CAROM_FORMULA_FORMULA_H
#define CAROM_FORMULA_FORMULA_H

#include "base/error.h"
#include "base/flint.h"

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

typedef struct Formula {
    FormulaKind kind;
    int depth;
    struct Formula *left;  /* the first or only operand */
    struct Formula *right; /* the second operand, or NULL */
    char *name;            /* for FORMULA_NAME */
    fmpq number;           /* for FORMULA_NUMBER; never negative */
} Formula;

Formula *formula_parse(const char *text, carom_error *error);
void formula_free(Formula *formula);

/* "sqrt" for FORMULA_SQRT, and so on. NULL for what is not a function. */
const char *formula_function_name(FormulaKind kind);

/* Whether the whole of `text` is a name, with no primes. */
bool formula_is_name(const char *text);

#endif
