/* Named formulas, and the exact values of formulas that use them. */
#ifndef CAROM_FORMULA_SCOPE_H
#define CAROM_FORMULA_SCOPE_H

#include "base/quota.h"
#include "formula/measure.h"

typedef struct Definition {
    char *name;
    char *place; /* where it was written, such as "world.yaml:3" */
    Formula *formula;
    Exact value; /* lost until it has been evaluated */
    Measure measure;
    bool open; /* its evaluation is under way */
} Definition;

typedef struct Scope {
    LIST(Definition) definitions; /* in the order of definition */
    Names index;
    Field field;
    Meter meter;         /* of the values, and of what a reader makes of them */
    int depth;           /* of the evaluation under way */
    const char *culprit; /* the place of the definition in which the last evaluation failed */
    bool has_units;      /* some quantity of the world has a dimension, so all must have theirs */
    /* While a file is read: the first that has, and the complaint at the first that lacks it. */
    char *first_with_units;
    char *first_without;
} Scope;

void scope_init(Scope *scope);
void scope_clear(Scope *scope);
/* Initialises `out` with the values of `scope`, all of which have been evaluated. */
void scope_copy_values(Scope *out, const Scope *scope);

/* About the memory that a value takes, or more if it shares its parts. */
static inline size_t exact_bytes(const Exact *x) {
    return sizeof *x + (x->poly ? 4 * exact_size(x) : exact_size(x) / 2);
}

/* Takes over `formula`. Definitions may come in any order; the name must be new. */
void scope_define(Scope *scope, const char *name, Formula *formula, const char *place);
const Definition *scope_find(const Scope *scope, const char *name);

/* Values are in SI, and each formula must agree with itself in its dimensions.
 * The message names the cause, and the name whose definition holds it, but no place. */
bool scope_evaluate(Exact *out, Scope *scope, const Formula *formula, carom_error *error);
bool scope_evaluate_text(Exact *out, Scope *scope, const char *text, carom_error *error);

/* The same, with the dimension. */
bool scope_measure(Exact *out, Measure *measure, Scope *scope, const Formula *formula,
                   carom_error *error);
bool scope_measure_text(Exact *out, Measure *measure, Scope *scope, const char *text,
                        carom_error *error);

/* An option of a run, which must have the dimension `needed` if the world has units, and none if it
 * has not. A time may be bare all the same, and is then in seconds, as it is in JSON and traces. */
bool scope_read_option(Exact *out, Scope *scope, const char *text, const Dimension *needed,
                       carom_error *error);

/* Evaluates every definition. The message starts with the place of the one that fails. */
bool scope_evaluate_all(Scope *scope, carom_error *error);

#endif
