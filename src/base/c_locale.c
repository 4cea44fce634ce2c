#include "base/c_locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

/* Changes this thread's locale alone, and returns the one that it had. */
static locale_t enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        abort();
    return uselocale(plain);
}

static void leave(locale_t before) {
    freelocale(uselocale(before));
}

static void drop_cut_character(char *text, size_t length) {
    size_t start = length - 1;
    while (start > 0 && (text[start] & 0xc0) == 0x80)
        start--;
    if (u8_mblen((const uint8_t *)text + start, length - start) < 0)
        text[start] = '\0';
}

int c_vsnprintf(char *out, size_t size, const char *format, va_list arguments) {
    locale_t before = enter();
    int length = vsnprintf(out, size, format, arguments);
    leave(before);
    if (size > 1 && length > 0 && (size_t)length >= size)
        drop_cut_character(out, size - 1);
    return length;
}

int c_snprintf(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = c_vsnprintf(out, size, format, arguments);
    va_end(arguments);
    return length;
}

double c_strtod(const char *text, char **end) {
    locale_t before = enter();
    double value = strtod(text, end);
    leave(before);
    return value;
}

bool begins_with_word(const char *text, const char *word) {
    for (; *word; text++, word++)
        if (c_toupper(*text) != c_toupper(*word))
            return false;
    return true;
}

bool is_word(const char *text, const char *word) {
    return begins_with_word(text, word) && !text[strlen(word)];
}
