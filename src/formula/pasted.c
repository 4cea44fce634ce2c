/* The characters beyond ASCII that come with a formula from a paper, a page or a word processor. */
#include "formula/parser.h"

#include <unictype.h>

enum { MAX_SUPERSCRIPT = 100000000 };

size_t odd_space_length(const char *text) {
    Character c = character_at(text);
    return character_is_odd_space(c.code) || character_is_invisible(c.code) ? c.length : 0;
}

static int superscript_digit(uint32_t code) {
    static const uint32_t digits[] = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
    for (int digit = 0; digit < 10; digit++)
        if (digits[digit] == code)
            return digit;
    return -1;
}

/* Letters of any script, and pictographs. After the first: marks, digits, subscripts, and the two
 * joiners that Persian and the Indic scripts spell with. */
size_t foreign_letter_length(const char *text, bool first) {
    Character c = character_at(text);
    if (c.code == STRAY_BYTE || match(text, DEGREE))
        return 0;
    uint32_t kinds = UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_Nl | UC_CATEGORY_MASK_So |
                     (first ? 0 : UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_Nd);
    bool trailing = (c.code >= U'₀' && c.code <= U'₉') || c.code == 0x200c || c.code == 0x200d;
    return uc_is_general_category_withtable(c.code, kinds) || (trailing && !first) ? c.length : 0;
}

bool read_superscript(slong *power, Parser *parser) {
    skip_spaces(parser);
    bool negative = match(parser->at, "⁻");
    const char *at = parser->at + match(parser->at, "⁻|⁺");
    if (!(*at & 0x80) || superscript_digit(character_at(at).code) < 0)
        return false;
    *power = 0;
    for (Character c; superscript_digit((c = character_at(at)).code) >= 0; at += c.length) {
        if (*power > MAX_SUPERSCRIPT)
            return false;
        *power = 10 * *power + superscript_digit(c.code);
    }
    *power = negative ? -*power : *power;
    parser->at = at;
    return true;
}

bool read_fraction_sign(fmpq *fraction, Parser *parser) {
    const char *at = after_spaces(parser->at);
    Character c = character_at(at);
    if (!((c.code >= U'¼' && c.code <= U'¾') || (c.code >= U'⅐' && c.code <= U'⅞')))
        return false;
    uc_fraction_t value = uc_numeric_value(c.code);
    fmpq_set_si(fraction, value.numerator, (ulong)value.denominator);
    parser->at = at + c.length;
    return true;
}

void explain_character(carom_error *error, const char *text) {
    Character c = character_at(text);
    if (c.code == STRAY_BYTE)
        error_append(error, "; this is not UTF-8");
    else if (match(text, "“|”|„|‘|«|»"))
        error_append(error, "; take out the curly quotes, or retype them as plain ones");
    else if (c.code > 0xff00 && c.code < 0xff5f)
        error_append(error, "; retype the full-width '%c'", (int)(c.code - 0xff00 + ' '));
    else if (c.code >= 0x80 && !is_letter(text) && !match(text, "√|∛"))
        error_append(error, "; that character is U+%04X", c.code);
}
