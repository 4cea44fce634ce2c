#include "base/error.h"

#include "base/c_locale.h"
#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(2, 0) static void append(carom_error *error, const char *format, va_list arguments) {
    char raw[sizeof error->message];
    c_vsnprintf(raw, sizeof raw, format, arguments);
    Text shown = {0};
    text_add_printable(&shown, raw);
    size_t used = strlen(error->message);
    c_snprintf(error->message + used, sizeof error->message - used, "%s", text_string(&shown));
    text_clear(&shown);
}

bool error_set(carom_error *error, const char *format, ...) {
    if (!error)
        return false;
    error->code = CAROM_ERROR_INPUT;
    error->message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_interrupted(carom_error *error) {
    if (error)
        *error = (carom_error){CAROM_ERROR_INTERRUPTED, "it was interrupted"};
    return false;
}

bool error_prefix(carom_error *error, const char *format, ...) {
    if (!error)
        return false;
    carom_error inner = *error;
    error->message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
    return error_append(error, ": %s", inner.message);
}

bool error_append(carom_error *error, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
    return false;
}
