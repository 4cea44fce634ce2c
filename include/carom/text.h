/* Users' text on its way in and out. Release each result with carom_free. */
#ifndef CAROM_TEXT_H
#define CAROM_TEXT_H

#include <carom/common.h>

CAROM_BEGIN

/* The bytes of a file in UTF-8, UTF-16 or UTF-32, as UTF-8 with no byte order mark and with "\n"
 * for each line end. NULL if they are none of those. `name` is the file's, for the message. */
CAROM_API char *carom_text_decode(const char *bytes, size_t length, const char *name,
                                  carom_error *error);

/* Any bytes as one line of valid UTF-8 that is safe on a terminal. Control characters, those of
 * writing direction and stray bytes are spelled out, as in \n, \x1b and \u202e. Ids and names come
 * from the library as they were written; the messages of errors have been through this already. */
CAROM_API char *carom_text_printable(const char *text);

/* The printable text as one field of CSV, in quotes if it needs them. An apostrophe goes before
 * whatever a spreadsheet could take for a formula. The readers of traces undo all this. */
CAROM_API char *carom_text_csv_field(const char *text);

CAROM_END

#endif
