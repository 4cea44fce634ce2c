#include "base/encoding.h"

#include <carom/text.h>

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <unistr.h>

/* '?' stands for any byte but zero. */
static bool begins(const char *bytes, size_t length, const char *start, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (i == length || (start[i] == '?' ? !bytes[i] : bytes[i] != start[i]))
            return false;
    return true;
}

Encoding encoding_of(const char *bytes, size_t length) {
    static const char workbook[] = "it is a workbook or an archive, not text; save it as text";
    static const struct {
        const char *start;
        size_t count;
        Encoding encoding;
    } signs[] = {
        {"\xef\xbb\xbf", 3, {NULL, 3, NULL}},
        {"\xff\xfe\0\0", 4, {"UTF-32LE", 4, NULL}},
        {"\0\0\xfe\xff", 4, {"UTF-32BE", 4, NULL}},
        {"\xff\xfe", 2, {"UTF-16LE", 2, NULL}},
        {"\xfe\xff", 2, {"UTF-16BE", 2, NULL}},
        {"?\0?\0", 4, {"UTF-16LE", 0, NULL}},
        {"\0?\0?", 4, {"UTF-16BE", 0, NULL}},
        {"\x1f\x8b", 2, {NULL, 0, "it is compressed; pipe it through zcat, and give '-'"}},
        {"PK\3\4", 4, {NULL, 0, workbook}},
        {"\xd0\xcf\x11\xe0", 4, {NULL, 0, workbook}},
        {"{\\rtf", 5, {NULL, 0, "it is rich text; save it as plain text"}},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (begins(bytes, length, signs[i].start, signs[i].count))
            return signs[i].encoding;
    return (Encoding){0};
}

bool text_add_decoded(Text *text, const char *bytes, size_t length, const char *encoding) {
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1)
        return false;
    char *in = (char *)bytes;
    bool sound = true;
    while (sound && length > 0) {
        char block[4096];
        char *out = block;
        size_t room = sizeof block;
        sound = iconv(decoder, &in, &length, &out, &room) != (size_t)-1 || errno == E2BIG;
        text_add_bytes(text, block, sizeof block - room);
    }
    iconv_close(decoder);
    return sound;
}

/* Makes each line end "\n", up to the first zero byte. Returns the number of the last line. */
static size_t unify_line_ends(Text *text) {
    size_t line = 1;
    char *out = text->chars;
    for (const char *in = text->chars; *in; in++) {
        if (*in == '\r' && in[1] == '\n')
            continue;
        *out = (char)(*in == '\r' ? '\n' : *in);
        line += *out++ == '\n';
    }
    *out = '\0';
    return line;
}

char *carom_text_decode(const char *bytes, size_t length, const char *name, carom_error *error) {
    Encoding encoding = encoding_of(bytes, length);
    if (encoding.refusal) {
        error_set(error, "%s: %s", name, encoding.refusal);
        return NULL;
    }
    bytes += encoding.mark;
    length -= encoding.mark;
    const char *stray =
        encoding.name ? NULL : (const char *)u8_check((const uint8_t *)bytes, length);
    SCOPED(text_clear) Text text = {0};
    text_add_bytes(&text, bytes, encoding.name ? 0 : (stray ? (size_t)(stray - bytes) : length));
    bool sound = encoding.name ? text_add_decoded(&text, bytes, length, encoding.name) : !stray;
    bool has_zero = strlen(text.chars) < text.length;
    size_t line = unify_line_ends(&text);
    if (sound && !has_zero)
        return text_take(&text);
    if (has_zero)
        error_set(error, "%s:%zu: there is a NUL character", name, line);
    else if (stray)
        error_set(error, "%s:%zu: the byte 0x%02X is not UTF-8, and depends on a code page", name,
                  line, (unsigned char)*stray);
    else
        error_set(error, "%s:%zu: the file begins as %s, and this is not", name, line,
                  encoding.name);
    error_append(error, "; save the file as UTF-8 text");
    return NULL;
}
