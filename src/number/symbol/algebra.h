/* Numbers that depend on unknowns. docs/cases-method.md has the proofs.
 *
 * An algebra holds every such number that has been computed, each once, and remembers the result of
 * every operation. So a computation that is done again for another region costs next to nothing up
 * to the point where the two part. Nothing is freed before the algebra is. */
#ifndef CAROM_NUMBER_SYMBOL_ALGEBRA_H
#define CAROM_NUMBER_SYMBOL_ALGEBRA_H

#include "number/symbol/region.h"

#include <flint/fmpz_mpoly.h>

/* A constant that square roots can't write, such as pi, is one more variable, with a known value.
 */
enum { MAX_UNKNOWNS = 16, MAX_CONSTANTS = 6, MAX_VARIABLES = MAX_UNKNOWNS + MAX_CONSTANTS };

/* Why a value was lost. From then on all are, until a region is entered. */
typedef enum Shortfall {
    SHORTFALL_NONE,
    SHORTFALL_SIZE,
    SHORTFALL_WORK,
    SHORTFALL_CONSTANTS /* there are too many, or a tie among them can't be proved */
} Shortfall;

/* An operation, by a number of its own, and the serials of its operands. */
typedef struct MemoKey {
    uint32_t parts[4];
} MemoKey;

typedef enum Operation {
    MEMO_POLYNOMIAL = 1,
    MEMO_NUMBER,
    MEMO_FRACTION,
    MEMO_SURD,
    MEMO_SUM,
    MEMO_PRODUCT,
    MEMO_RESULTANT
} Operation;

struct Algebra {
    fmpz_mpoly_ctx_t ring; /* the unknowns, and then the constants */
    int unknown_count, constant_count;
    char *names[MAX_VARIABLES];
    Exact constants[MAX_CONSTANTS];
    Polynomial *relations[MAX_CONSTANTS]; /* in each constant alone, and zero at it; or NULL */
    Polynomial *variables[MAX_VARIABLES];
    Field field; /* for what has no unknown in it; see algebra_field */

    LIST(Polynomial *) polynomials;
    LIST(struct Symbol *) symbols;
    struct Memo *memos;
    size_t memo_count, memo_room;

    size_t max_size;      /* of one number, in about characters */
    double max_factoring; /* the most work that one polynomial's factors may be expected to take */
    double work;          /* what is left of the budget, in about nanoseconds */
    double room;          /* and in bytes */
    Shortfall shortfall;
    bool (*poll)(
        void *context); /* called now and then, or NULL; if it says no, the work is spent */
    void *context;
    double polled_at;

    Region here;      /* signs are those of all its points */
    Regions others;   /* the parts that have been split off it */
    uint64_t serial;  /* the last that was given to a visit, a version or a point */
    uint64_t visit;   /* new whenever a region is entered */
    uint64_t version; /* and whenever `here` is narrowed */
};

/* The budgets are left for the caller to set. */
Algebra *algebra_new(const char *const *names, int unknown_count);
/* No closed form that it made may be left. */
void algebra_free(Algebra *algebra);

/* Its field, with a fresh budget. */
Field *algebra_field(Algebra *algebra);

/* Notes the first shortfall, and returns NULL. */
void *algebra_fall_short(Algebra *algebra, Shortfall shortfall);

/* Takes this much from the budget. False if that or anything else has fallen short. */
bool algebra_spend(Algebra *algebra, double work);

static inline bool algebra_is_spent(const Algebra *algebra) {
    return algebra->work < 0 || algebra->room < 0;
}

/* The variable that stands for a generator, in closed form, or -1 if there are too many. */
int algebra_constant(Algebra *algebra, const Exact *value);

/* What was remembered under this key, or NULL. */
void *algebra_recall(const Algebra *algebra, MemoKey key);
/* Returns `value`, which is not remembered if it is NULL. */
void *algebra_remember(Algebra *algebra, MemoKey key, void *value);

#endif
