/* Parts of messages, in the world's own names. Each adds to `out`. */
#ifndef CAROM_COLLIDE_DESCRIBE_H
#define CAROM_COLLIDE_DESCRIBE_H

#include "collide/state.h"

/* "'a' and 'b'" */
void describe_contact(Text *out, const State *state, Contact contact);

/* "t = 175/4" */
void describe_time(Text *out, State *state, const Instant *instant);

/* What the sign of the question decides, to follow "whether". */
void describe_question(Text *out, State *state, const Question *question);

/* Adds " among 'a', 'b' and 'c'", naming each of the objects once. Sorts them. */
void describe_objects(Text *out, const State *state, Indices *objects);

#endif
