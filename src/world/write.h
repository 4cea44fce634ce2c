/* Users' text in the files that Carom writes. */
#ifndef CAROM_WORLD_WRITE_H
#define CAROM_WORLD_WRITE_H

#include "base/text.h"

/* Adds UTF-8 text as a string that YAML and JSON both read back. */
void text_add_quoted(Text *text, const char *scalar);

#endif
