/* A growing string, and the search for what a mistyped word was meant to be. */
#ifndef CAROM_BASE_TEXT_H
#define CAROM_BASE_TEXT_H

#include "base/error.h"

/* All zero is an empty one. */
typedef struct Text {
    char *chars;
    size_t length;
    size_t capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3) __attribute__((nonnull(2)));
void text_clear(Text *text);

/* The string so far, valid until the text changes. */
const char *text_string(const Text *text);

/* Hands the string over, to be released with free, and leaves the text empty. */
char *text_take(Text *text) __attribute__((returns_nonnull));

/* Start with {.word = typed}, offer each known word, and read `best`. */
typedef struct Nearest {
    const char *word;
    const char *best;
    size_t distance; /* edits from `word` to `best`, letter case aside */
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

/* Whether `best` is near enough to be a likely slip of the hand. */
bool nearest_is_close(const Nearest *nearest);

#endif
