/* The numbers of a trace. They are read here, and not by strtod, because the way in which they are
 * written tells how they were rounded, and because the locale must play no part. */
#include "base/c_locale.h"
#include "base/flint.h"
#include "base/text.h"
#include "world/trace.h"

#include <math.h>
#include <string.h>

enum { KEPT_DIGITS = 19, TABLED_POWERS = 28, MAX_EXPONENT = 99999, DOUBLE_DIGITS = 17 };

/* C, Python, Java, .NET and the older Microsoft libraries, without the sign. */
static bool parse_special(double *out, const char *text) {
    bool infinite = is_word(text, "inf") || is_word(text, "infinity") ||
                    !strcmp(text, "\xe2\x88\x9e") || begins_with_word(text, "1.#INF");
    *out = infinite ? INFINITY : NAN;
    return infinite || is_word(text, "nan") || begins_with_word(text, "nan(") ||
           begins_with_word(text, "1.#");
}

static bool parse_hexadecimal(TraceNumber *out, const char *text) {
    char *end = NULL;
    out->value = c_strtod(text, &end);
    if (isnormal(out->value)) {
        out->digits = DOUBLE_DIGITS;
        out->decimals = DOUBLE_DIGITS - 1 - (int)floor(log10(out->value));
    }
    return !*end;
}

static double scale_by_ten(uint64_t mantissa, int exponent) {
    static const long double powers[TABLED_POWERS] = {
        1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    if (mantissa == 0)
        return 0;
    int size = abs(exponent);
    long double power = size < TABLED_POWERS ? powers[size] : powl(10, size);
    return (double)(exponent < 0 ? (long double)mantissa / power : (long double)mantissa * power);
}

/* Fortran writes D for E. */
static bool parse_exponent(int *out, const char *text) {
    *out = 0;
    if (!*text)
        return true;
    if (!strchr("eEdD", *text++))
        return false;
    int sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    if (!*text)
        return false;
    for (; c_isdigit(*text); text++)
        *out = FLINT_MIN(10 * *out + (*text - '0'), MAX_EXPONENT);
    *out *= sign;
    return !*text;
}

static bool parse_decimal(TraceNumber *out, const char *text) {
    uint64_t mantissa = 0;
    bool pointed = false;
    bool any = false;
    for (; c_isdigit(*text) || (*text == '.' && !pointed); text++) {
        if (*text == '.') {
            pointed = true;
            continue;
        }
        any = true;
        out->last_digit = *text - '0';
        out->decimals += pointed;
        out->digits += out->digits > 0 || out->last_digit > 0;
        if (out->digits <= KEPT_DIGITS)
            mantissa = 10 * mantissa + (uint64_t)out->last_digit;
    }
    int exponent = 0;
    if (!any || !parse_exponent(&exponent, text))
        return false;
    out->decimals -= exponent;
    out->value = scale_by_ten(mantissa, FLINT_MAX(out->digits - KEPT_DIGITS, 0) - out->decimals);
    return true;
}

/* What follows the sign, which may be the typographic minus. */
static const char *skip_sign(bool *negative, const char *text) {
    bool typographic = text[0] == '\xe2' && text[1] == '\x88' && text[2] == '\x92';
    *negative = *text == '-' || typographic;
    return text + (typographic ? 3 : *negative || *text == '+');
}

static bool is_hexadecimal(const char *text) {
    return text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
}

bool trace_parse_number(TraceNumber *out, const char *text) {
    bool negative = false;
    text = skip_sign(&negative, text);
    *out = (TraceNumber){0};
    if (!(is_hexadecimal(text) ? parse_hexadecimal : parse_decimal)(out, text)) {
        *out = (TraceNumber){0};
        if (!parse_special(&out->value, text))
            return false;
    }
    out->value = negative ? -out->value : out->value;
    return true;
}

bool trace_read_number(TraceNumber *out, const Trace *trace, const TraceFrame *frame, size_t row,
                       int column, carom_error *error) {
    const char *text = trace_cell(frame, row, column);
    if (trace_parse_number(out, text))
        return true;
    const char *name = trace_layout(trace)->names[column];
    if (frame->unterminated && row + 1 == frame->row_count &&
        (size_t)column + 1 == frame->column_count)
        return trace_fail(trace, frame->lines[row], error, "the last line is cut off in '%.40s'",
                          name);
    if (!*text)
        return trace_fail(trace, frame->lines[row], error, "'%.40s' is empty", name);
    return trace_fail(trace, frame->lines[row], error, "'%.40s' is not a number: '%.60s'", name,
                      text);
}

char *trace_number_formula(const char *text) {
    bool negative = false;
    text = skip_sign(&negative, text);
    Text formula = {0};
    text_add(&formula, negative ? "-" : "");
    if (is_hexadecimal(text)) {
        int exponent = 0;
        double mantissa = ldexp(frexp(c_strtod(text, NULL), &exponent), 53);
        text_printf(&formula, "%.0f*2^(%d)", mantissa, exponent - 53);
        return text_take(&formula);
    }
    for (; *text; text++)
        text_add_bytes(&formula, *text == 'd' || *text == 'D' ? "e" : text, 1);
    return text_take(&formula);
}
