/* Users' text: its characters, when two names are the same, and how it is safely shown. */
#ifndef CAROM_BASE_UNICODE_H
#define CAROM_BASE_UNICODE_H

#include "base/text.h"

/* Stands for a byte that is no part of a character. */
enum { STRAY_BYTE = 0x110000 };

typedef struct Character {
    uint32_t code;
    size_t length; /* in bytes; 0 at the end of the text */
} Character;

Character character_at(const char *text);

/* One that a terminal acts on: C0, DEL, C1, the breaks of lines, and the controls of direction. */
bool character_is_control(uint32_t code);
/* A space other than the plain one, such as the no-break space. */
bool character_is_odd_space(uint32_t code);
/* One that has no width and no meaning, and comes along with pasted text. */
bool character_is_invisible(uint32_t code);

bool is_ascii(const char *text);
bool is_utf8(const char *text);

/* A copy without the spaces and invisible characters at its ends. Release it with free. */
char *copy_trimmed_name(const char *text);

/* One spelling for all that read alike: composed letters, plain spaces and quotes, mu for micro.
 * Letter case is kept. Release it with free. */
char *name_canonical(const char *name);
bool same_name(const char *a, const char *b);

/* Adds the string as carom_text_printable gives it. */
void text_add_printable(Text *text, const char *string);
/* Adds the control character that `escape` spells out, and returns the length of that, or else 0.
 */
size_t text_add_unescaped(Text *text, const char *escape);

/* Undoes, in place, what carom_text_csv_field does to keep a formula out of a spreadsheet. */
void csv_unguard(char *field);

#endif
