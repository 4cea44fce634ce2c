#include "base/unicode.h"

#include <carom/text.h>

#include "base/memory.h"

#include <string.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

Character character_at(const char *text) {
    ucs4_t code = (unsigned char)*text;
    int length = code < 0x80 ? code != 0 : u8_strmbtouc(&code, (const uint8_t *)text);
    return length < 0 ? (Character){STRAY_BYTE, 1} : (Character){code, (size_t)length};
}

bool character_is_control(uint32_t code) {
    if (code < 0xa0)
        return code < 0x20 || code >= 0x7f;
    return code == 0x2028 || code == 0x2029 || uc_is_property_bidi_control(code);
}

bool character_is_odd_space(uint32_t code) {
    return code >= 0x80 && uc_is_general_category_withtable(code, UC_CATEGORY_MASK_Zs);
}

/* The soft hyphen, the space and the joiner of no width, the marks of direction and of byte order.
 */
bool character_is_invisible(uint32_t code) {
    return code == 0xad || code == 0x200b || code == 0x2060 || code == 0x200e || code == 0x200f ||
           code == 0xfeff;
}

bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

bool is_utf8(const char *text) {
    return !u8_check((const uint8_t *)text, strlen(text));
}

char *copy_trimmed_name(const char *text) {
    const char *start = NULL;
    const char *end = NULL;
    for (Character c; (c = character_at(text)).length; text += c.length) {
        if (c.code == ' ' || c.code == '\t' || character_is_odd_space(c.code) ||
            character_is_invisible(c.code))
            continue;
        start = start ? start : text;
        end = text + c.length;
    }
    return start ? memory_copy_text(start, (size_t)(end - start)) : memory_copy_string("");
}

static const char *plain_form(uint32_t code) {
    if (code == U'‘' || code == U'’' || code == U'′')
        return "'";
    if (code == U'“' || code == U'”')
        return "\"";
    if (code == 0xb5)
        return "\u03bc";
    if (character_is_invisible(code))
        return "";
    return character_is_odd_space(code) ? " " : NULL;
}

char *name_canonical(const char *name) {
    Text plain = {0};
    for (Character c; (c = character_at(name)).length; name += c.length) {
        const char *form = plain_form(c.code);
        text_add_bytes(&plain, form ? form : name, form ? strlen(form) : c.length);
    }
    if (!is_utf8(text_string(&plain)))
        return text_take(&plain);
    size_t length = 0;
    uint8_t *composed = u8_normalize(UNINORM_NFC, (const uint8_t *)text_string(&plain),
                                     plain.length + 1, NULL, &length);
    if (!composed)
        abort();
    text_clear(&plain);
    return (char *)composed;
}

bool same_name(const char *a, const char *b) {
    if (strcmp(a, b) == 0)
        return true;
    if (is_ascii(a) && is_ascii(b))
        return false;
    char *first = name_canonical(a);
    char *second = name_canonical(b);
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

void text_add_printable(Text *text, const char *string) {
    for (Character c; (c = character_at(string)).length; string += c.length) {
        if (c.code == '\n' || c.code == '\t')
            text_add(text, c.code == '\n' ? "\\n" : "\\t");
        else if (c.code != STRAY_BYTE && !character_is_control(c.code))
            text_add_bytes(text, string, c.length);
        else if (c.length == 1)
            text_printf(text, "\\x%02x", (unsigned char)*string);
        else
            text_printf(text, "\\u%04x", c.code);
    }
}

size_t text_add_unescaped(Text *text, const char *escape) {
    if (escape[0] != '\\' || !escape[1] || !strchr("ntxu", escape[1]))
        return 0;
    size_t digits = escape[1] == 'x' ? 2 : (escape[1] == 'u' ? 4 : 0);
    char number[5] = "";
    memcpy(number, escape + 2, strnlen(escape + 2, digits));
    ucs4_t code = digits ? (ucs4_t)strtoul(number, NULL, 16) : (escape[1] == 'n' ? '\n' : '\t');
    if (strspn(number, "0123456789abcdef") < digits || code == 0 || !character_is_control(code))
        return 0;
    uint8_t bytes[4];
    text_add_bytes(text, (const char *)bytes, (size_t)u8_uctomb(bytes, code, sizeof bytes));
    return 2 + digits;
}

char *carom_text_printable(const char *text) {
    Text shown = {0};
    text_add_printable(&shown, text);
    return text_take(&shown);
}

/* Apostrophes are passed over, so that a guard can be told from one that the text began with. Some
 * spreadsheets take the full-width signs as well. */
static bool begins_formula(const char *text) {
    Character c = character_at(text);
    while (c.code == ' ' || c.code == '\'' || c.code == '"' || character_is_odd_space(c.code) ||
           character_is_invisible(c.code))
        c = character_at(text += c.length);
    uint32_t code = c.code > 0xff00 && c.code < 0xff5f ? c.code - 0xff00 + ' ' : c.code;
    return code == '=' || code == '+' || code == '-' || code == '@';
}

static bool has_odd_space(const char *text) {
    for (Character c; (c = character_at(text)).length; text += c.length)
        if (character_is_odd_space(c.code))
            return true;
    return false;
}

/* Where lists are parted by semicolons, a spreadsheet begins a cell after each, quoted or not. */
char *carom_text_csv_field(const char *text) {
    SCOPED(text_clear) Text shown = {0};
    text_add_printable(&shown, text);
    const char *start = text_string(&shown);
    bool quoted = begins_formula(start) || strpbrk(start, ",;\" ") || has_odd_space(start);
    Text field = {0};
    text_add(&field, quoted ? "\"" : "");
    for (const char *at = start; *at; at++) {
        if ((at == start || at[-1] == ';') && begins_formula(at))
            text_add(&field, "'");
        text_add(&field, *at == '"' ? "\"" : "");
        text_add_bytes(&field, at, 1);
    }
    text_add(&field, quoted ? "\"" : "");
    return text_take(&field);
}

void csv_unguard(char *field) {
    char *out = field;
    bool starts_cell = true;
    for (const char *in = field; *in; in++) {
        in += starts_cell && *in == '\'' && begins_formula(in);
        starts_cell = *in == ';';
        *out++ = *in;
    }
    *out = '\0';
}
