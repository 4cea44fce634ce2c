/* What the parsers of formulas and of units share: the symbols, and the making of trees. */
#ifndef CAROM_FORMULA_PARSER_H
#define CAROM_FORMULA_PARSER_H

#include "base/memory.h"
#include "formula/formula.h"

#include <string.h>

typedef struct Parser {
    const char *at;
    const char *after_space; /* the end of the latest run of spaces */
    int nesting;
    carom_error *error;
} Parser;

/* The ways to type or paste each symbol, separated by '|'. */
#define SPACE " |\t|\r|\n|\u00a0|\u2009|\u202f"
#define PLUS "+"
#define MINUS "-|−|–"
#define TIMES "*|×|·|⋅"
#define OVER "/|÷|∕"
#define POWER "^|**"
#define PRIME "'|′|’"
#define OTHER_SYMBOLS "√|°|¹|²|³|⁻"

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

static inline const char *after_spaces(const char *text) {
    for (size_t length = 0; *text && (length = match(text, SPACE));)
        text += length;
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

/* Letters of any script: every character beyond ASCII that is not one of the symbols. */
static inline bool is_letter(const char *text) {
    if ((unsigned char)*text < 0x80)
        return *text == '_' || ((*text | 0x20) >= 'a' && (*text | 0x20) <= 'z');
    return !match(text, SPACE) && !match(text, MINUS) && !match(text, TIMES) &&
           !match(text, OVER) && !match(text, PRIME) && !match(text, OTHER_SYMBOLS);
}

static inline size_t name_length(const char *text) {
    size_t length = 0;
    while (is_letter(text + length) || (length > 0 && is_digit(text[length])))
        length++;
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
