/* What the parsers of formulas and of units share: the symbols, and the making of trees. */
#ifndef CAROM_FORMULA_PARSER_H
#define CAROM_FORMULA_PARSER_H

#include "base/memory.h"
#include "base/unicode.h"
#include "formula/formula.h"

#include <string.h>

typedef struct Parser {
    const char *at;
    const char *after_space; /* the end of the latest run of spaces */
    int nesting;
    size_t length; /* of the text, and of the zeros that its exponents so far stand for */
    carom_error *error;
} Parser;

/* The ways to type or paste each symbol, separated by '|'. */
#define PLUS "+"
#define MINUS "-|−|–|\u2010|\u2011|\u2012"
#define TIMES "*|×|·|⋅|∙|∗"
#define OVER "/|÷|∕|⁄"
#define POWER "^|**"
#define PRIME "'|′|’"
#define DEGREE "°|º|˚"

/* The length of the spelling that `text` starts with, or 0. */
static inline size_t match(const char *text, const char *spellings) {
    while (*spellings) {
        size_t length = 1;
        while (spellings[length] && spellings[length] != '|')
            length++;
        if (*text == *spellings && strncmp(text, spellings, length) == 0)
            return length;
        spellings += length + (spellings[length] == '|');
    }
    return 0;
}

/* pasted.c */

/* Beyond ASCII: the bytes of a space, and of a character of a name, or 0. */
size_t odd_space_length(const char *text);
size_t foreign_letter_length(const char *text, bool first);

/* Each reads its form if that comes next: a power such as "⁻³", and a fraction such as "¾". */
bool read_superscript(slong *power, Parser *parser);
bool read_fraction_sign(fmpq *fraction, Parser *parser);

/* Names the character at `text` in the message, if it is easily taken for another or can't be seen.
 */
void explain_character(carom_error *error, const char *text);

static inline const char *after_spaces(const char *text) {
    for (size_t length = 1; length; text += length)
        length = *text & 0x80 ? odd_space_length(text)
                              : *text == ' ' || *text == '\t' || *text == '\r' || *text == '\n';
    return text;
}

static inline void skip_spaces(Parser *parser) {
    const char *next = after_spaces(parser->at);
    if (next != parser->at)
        parser->at = parser->after_space = next;
}

static inline bool accept(Parser *parser, const char *spellings) {
    skip_spaces(parser);
    size_t length = match(parser->at, spellings);
    parser->at += length;
    return length > 0;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline size_t letter_length(const char *text, bool first) {
    if (*text & 0x80)
        return foreign_letter_length(text, first);
    return *text == '_' || ((*text | 0x20) >= 'a' && (*text | 0x20) <= 'z') ||
           (!first && is_digit(*text));
}

static inline bool is_letter(const char *text) {
    return letter_length(text, true) > 0;
}

static inline size_t name_length(const char *text) {
    size_t length = 0;
    for (size_t more = 0; (more = letter_length(text + length, length == 0));)
        length += more;
    return length;
}

/* parse.c */

Formula *parser_number(slong n);
/* Takes over its operands. A NULL operand has failed, and so does the whole. */
Formula *parser_binary(Parser *parser, FormulaKind kind, Formula *left, Formula *right);
/* Reports what should have come next, and returns NULL. */
Formula *parser_expected(const Parser *parser, const char *what);
/* Adds a level to `nesting`, unless that is past the limit. */
bool parser_descend(Parser *parser);
Formula *parse_number(Parser *parser);

/* parse_unit.c */

/* Whether a unit comes next, given that a value has just ended. */
bool unit_follows(Parser *parser);
/* Takes over `value`, which was written from `value_text` on, and multiplies it by that unit. */
Formula *parse_unit(Parser *parser, Formula *value, const char *value_text);
/* If the word at `word` may be a slip for a unit, adds that to the message. */
void explain_unit(carom_error *error, const char *word);

#endif
