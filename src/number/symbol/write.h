/* Symbols and conditions as a person would write them. The algebra's budgets must not run out. */
#ifndef CAROM_NUMBER_SYMBOL_WRITE_H
#define CAROM_NUMBER_SYMBOL_WRITE_H

#include "base/text.h"
#include "number/symbol/symbol.h"

/* The first is that of formulas, and the second is for LaTeX's math mode. */
typedef enum Notation { NOTATION_PLAIN, NOTATION_LATEX } Notation;

/* Factored, with signs that suit the present region's sample. What is written is defined wherever
 * the symbol is. */
void symbol_write(Text *out, Symbol *x, Notation notation);

/* Term by term, from the highest degree, but with a positive one first. */
void polynomial_write(Text *out, const Algebra *algebra, const fmpz_mpoly_t terms,
                      Notation notation);

void variable_write(Text *out, const Algebra *algebra, int variable, Notation notation);
void integer_write(Text *out, const fmpz_t n);
void power_write(Text *out, slong exponent, Notation notation);

/* The comparison, with a space on each side, that a left side less a right one has these signs. */
void comparison_write(Text *out, Signs signs, Notation notation);

static inline Signs signs_reversed(Signs signs) {
    return (signs & IS_ZERO) | (signs & IS_NEGATIVE ? IS_POSITIVE : 0) |
           (signs & IS_POSITIVE ? IS_NEGATIVE : 0);
}

/* Any text, for LaTeX's text mode. */
void latex_write_text(Text *out, const char *text);

#endif
