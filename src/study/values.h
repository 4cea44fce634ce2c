/* Exact numbers as single words. Two tokens of one table are equal if and only if their numbers
 * are, however those were written, and a token has its number's sign.
 *
 * An even token is a whole multiple of 1/unit, held in the word itself. An odd one names a closed
 * form in a search tree, in which every comparison was proved.
 *
 * Threads share a table by each taking a branch of it, which only reads the table, and keeps what
 * is new to itself. What a branch gives depends on nothing that another does. */
#ifndef CAROM_STUDY_VALUES_H
#define CAROM_STUDY_VALUES_H

#include "number/approx.h"
#include "study/budget.h"

typedef int64_t Token;

/* For a number that has no closed form, or can't be proved equal to or different from another. */
#define NO_TOKEN INT64_MIN

/* Even tokens are smaller than this. */
#define TOKEN_BOUND ((int64_t)1 << 61)

typedef struct Values {
    int64_t unit;
    Field field;
    Budget *budget;
    size_t charged; /* for the closed forms */
    LIST(struct Value) tree;
    uint32_t root;
    struct Memo *memos; /* of recent sums */
    size_t memo_count;

    /* Of a branch. */
    const struct Values *trunk;
    size_t inherited;         /* the nodes of the trunk, which its own are numbered after */
    LIST(struct Memo) learnt; /* every sum that it has worked out */
} Values;

/* `unit` is from 1 to 2^53. */
void values_init(Values *values, const Field *parent, int64_t unit, Budget *budget);
void values_clear(Values *values);

/* The trunk is no branch itself, and must not change while the branch gives tokens. */
void values_branch(Values *branch, const Values *trunk, Budget *budget);

/* Takes a branch's numbers and sums into its trunk. False if one can't be given a token there.
 * All that the branch then serves for is values_translate. */
bool values_adopt(Values *trunk, Values *branch);

/* Turns tokens of an adopted branch into those of its trunk. */
void values_translate(Token *tokens, size_t count, const Values *branch);

/* The table's field, with its budget of work renewed. */
Field *values_field(Values *values);

Token values_token(Values *values, const Exact *x);
void values_exact(Exact *out, const Values *values, Token token);
Approx values_approx(const Values *values, Token token);

/* A number that many others are to be multiplied by. */
typedef struct Factor {
    Token token;
    int64_t numerator, denominator; /* 0 and 0 unless it is a small fraction */
    int shift;                      /* the denominator's base-2 logarithm if whole, or -1 */
} Factor;

Factor values_factor(Values *values, const Exact *x);

Token values_addmul_exactly(Values *values, Token a, Token factor, Token b);

/* a + factor*b, or NO_TOKEN. Machine words are used only where no bit is lost. */
static inline Token values_addmul(Values *values, Token a, const Factor *factor, Token b) {
    if (!((a | b) & 1) && factor->denominator && a != NO_TOKEN && b != NO_TOKEN) {
        int64_t part = factor->shift >= 0 ? b >> factor->shift : b / factor->denominator;
        int64_t sum = 0;
        if (part * factor->denominator == b &&
            !__builtin_mul_overflow(part, factor->numerator, &sum) &&
            !__builtin_add_overflow(sum, a, &sum) && !(sum & 1) && sum > -TOKEN_BOUND &&
            sum < TOKEN_BOUND)
            return sum;
    }
    return values_addmul_exactly(values, a, factor->token, b);
}

#endif
