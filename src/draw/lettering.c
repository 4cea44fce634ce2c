#include "draw/lettering.h"

#include "base/memory.h"

#include <string.h>

/* The length of the printable character that starts here, or 0 if none does. */
static size_t printable_length(const unsigned char *bytes) {
    static const uint32_t least[] = {0, 0x20, 0xa0, 0x800, 0x10000};
    unsigned first = bytes[0];
    size_t length = first < 0x80 ? 1 : 2 + (size_t)(first >= 0xe0) + (size_t)(first >= 0xf0);
    if (first == 0x7f || (first & 0xc0) == 0x80 || first >= 0xf8)
        return 0;
    uint32_t code = length == 1 ? first : first & 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
    return code < least[length] || code > 0x10ffff || surrogate || noncharacter ? 0 : length;
}

void lettering_add(Text *out, const char *text) {
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        if (length)
            text_add_bytes(out, text, length);
        else
            text_add(out, strchr("\t\n\r", *text) ? " " : "\xef\xbf\xbd");
        text += length ? length : 1;
    }
}

void lettering_add_markup(Text *out, const char *text) {
    SCOPED(text_clear) Text plain = {0};
    lettering_add(&plain, text);
    for (const char *c = text_string(&plain); *c; c++) {
        if (strchr("<>&\"'", *c))
            text_printf(out, "&#%d;", *c);
        else
            text_add_bytes(out, c, 1);
    }
}
