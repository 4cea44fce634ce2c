/* Large inputs, and what is expected of them. */
#ifndef CAROM_TESTS_LIMITS_TEXTS_H
#define CAROM_TESTS_LIMITS_TEXTS_H

#include "support.h"

#define TWO_BALLS "balls: [{position: [0, 0], velocity: [1, 0]}, {position: [5, 1]}]\n"

#define TEXT(name) SCOPED(text_clear) Text name

/* `head`, then `count` of `piece`, and then `tail`. A '#' in the piece is its number, from 1. */
Text repeated(const char *head, const char *piece, size_t count, const char *tail);

/* Uses up the outcome, which must have this exit status and say this on standard error. */
void expect_ending(Outcome outcome, int status, const char *words);

#endif
