#include "draw/lettering.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <string.h>

static bool is_drawable(uint32_t code) {
    bool noncharacter = (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
    return code != STRAY_BYTE && !noncharacter && !character_is_control(code);
}

void lettering_add(Text *out, const char *text) {
    for (Character c; (c = character_at(text)).length; text += c.length) {
        if (is_drawable(c.code))
            text_add_bytes(out, text, c.length);
        else
            text_add(out, strchr("\t\n\r", *text) ? " " : "\ufffd");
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
