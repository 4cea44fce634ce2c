/* The C library's calls that depend on the locale, as they are in the "C" locale. A host program
 * may have chosen one with a decimal comma, or in which 'I' is not the capital of 'i'. */
#ifndef CAROM_BASE_C_LOCALE_H
#define CAROM_BASE_C_LOCALE_H

#include "base/error.h"

#include <stdarg.h>

/* These two never cut a character of UTF-8 at the end of `out`. */
int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
int c_snprintf(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

double c_strtod(const char *text, char **end);

static inline bool c_isdigit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool c_isalpha(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline char c_toupper(char c) {
    return (char)(c_isalpha(c) ? c & ~0x20 : c);
}

/* Whether `text` is the fixed word, or begins with it, in any letter case. */
bool is_word(const char *text, const char *word);
bool begins_with_word(const char *text, const char *word);

#endif
