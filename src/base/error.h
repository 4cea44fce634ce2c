/* Filling in a carom_error. Every function accepts NULL for it, and returns false. */
#ifndef CAROM_BASE_ERROR_H
#define CAROM_BASE_ERROR_H

#include <carom/common.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Reports bad input. */
bool error_set(carom_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports that a callback asked to stop. */
bool error_interrupted(carom_error *error);

/* Puts a place and ": " before the message that is already there. */
bool error_prefix(carom_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds to the end of the message. */
bool error_append(carom_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
