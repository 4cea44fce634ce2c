/* A user's text, made safe to show. */
#ifndef CAROM_DRAW_LETTERING_H
#define CAROM_DRAW_LETTERING_H

#include "base/text.h"

/* Appends valid UTF-8 on one line. White space becomes a space, and any other control character,
 * noncharacter or stray byte becomes U+FFFD. */
void lettering_add(Text *out, const char *text);

/* The same, as XML or HTML that shows just that, in an element or in a quoted attribute. */
void lettering_add_markup(Text *out, const char *text);

#endif
