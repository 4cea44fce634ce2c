/* Numbers as a country writes them: 1,5 and 1.234,5 and 1 234.5. Only 1,234 and 1.234 can be read
 * in two ways, and the other numbers of the file must then show which mark is the decimal one. */
#include "world/trace_reader.h"

#include "base/c_locale.h"
#include "base/unicode.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* What a number's marks are. Either may be 0. */
typedef struct Spelling {
    char decimal, grouping;
    bool doubtful;
} Spelling;

/* The minus signs and the Swiss apostrophe, in place. */
static void retype(char *field) {
    char *out = field;
    for (Character c; (c = character_at(field)).length; field += c.length) {
        if (c.code == U'−' || c.code == U'–' || c.code == U'’') {
            *out++ = c.code == U'’' ? '\'' : '-';
        } else {
            memmove(out, field, c.length);
            out += c.length;
        }
    }
    *out = '\0';
}

static bool is_group(const char *at) {
    return *at && strchr(".,' ", *at) && strspn(at + 1, DIGITS) == 3;
}

/* False if it is no number with marks. */
static bool read_spelling(Spelling *out, const char *at) {
    *out = (Spelling){0};
    at += *at == '-' || *at == '+';
    size_t leading = strspn(at, DIGITS);
    bool may_group = leading >= 1 && leading <= 3 && *at != '0';
    at += leading;
    if (may_group && is_group(at) && (strchr("' ", *at) || (at[4] && strchr(".,", at[4]))))
        for (out->grouping = *at; *at == out->grouping && is_group(at);)
            at += 4;
    if ((*at == '.' || *at == ',') && *at != out->grouping) {
        out->doubtful = may_group && !out->grouping && is_group(at) && !at[4];
        out->decimal = *at;
        size_t places = strspn(++at, DIGITS);
        if (leading + places == 0)
            return false;
        at += places;
    }
    if (*at && strchr("eEdD", *at))
        at += 1 + strspn(at + 1, "+-0123456789");
    return !*at && (out->decimal || out->grouping);
}

static void remember(Sighting *sighting, const Trace *trace, const char *field) {
    if (sighting->line)
        return;
    sighting->line = trace->lines.number;
    c_snprintf(sighting->text, sizeof sighting->text, "%s", field);
}

static bool is_plain(const char *field) {
    for (; *field; field++)
        if (*field & 0x80 || *field == ',' || *field == ' ' || *field == '\'')
            return false;
    return true;
}

void trace_mend_number(Trace *trace, char *field) {
    if (trace->proofs[MARK_POINT].line && !trace->proofs[MARK_COMMA].line && is_plain(field))
        return;
    if (strpbrk(field, DIGITS))
        retype(field);
    Spelling spelling;
    if (!read_spelling(&spelling, field))
        return;
    int mark = spelling.decimal == ',' || spelling.grouping == '.' ? MARK_COMMA : MARK_POINT;
    if (spelling.decimal || strchr(".,", spelling.grouping))
        remember(&(spelling.doubtful ? trace->doubts : trace->proofs)[mark], trace, field);
    char *out = field;
    for (const char *in = field; *in; in++)
        if (*in != spelling.grouping)
            *out++ = (char)(*in == spelling.decimal ? '.' : *in);
    *out = '\0';
}

/* Semicolons part the fields where decimals take a comma. */
static bool is_unsettled(const Trace *trace, int mark) {
    return trace->doubts[mark].line && !trace->proofs[mark].line &&
           (mark == MARK_COMMA) != (trace->separator == ';');
}

bool trace_check_marks(const Trace *trace, carom_error *error) {
    static const char *const names[] = {[MARK_POINT] = "point", [MARK_COMMA] = "comma"};
    for (int mark = 0; mark < MARK_COUNT; mark++) {
        const Sighting *doubt = &trace->doubts[mark];
        const Sighting *rival = trace->proofs[!mark].line ? &trace->proofs[!mark] : NULL;
        if (!doubt->line || (!rival && !(trace->lines.ended && is_unsettled(trace, mark))))
            continue;
        trace_fail(trace, doubt->line, error, "the %s in '%s' may mark decimals or thousands",
                   names[mark], doubt->text);
        if (rival)
            error_append(error, ", as line %lld has '%s'", (long long)rival->line, rival->text);
        else
            error_append(error, ", and no other number tells which");
        return error_append(error,
                            "; save the numbers with no separators of thousands, and with one "
                            "kind of decimal mark and four places or more");
    }
    return true;
}

bool trace_settle_marks(Trace *trace, carom_error *error) {
    const TraceFrame *frame = NULL;
    while (!trace->lines.ended &&
           (is_unsettled(trace, MARK_POINT) || is_unsettled(trace, MARK_COMMA)))
        if (!trace_next(&frame, trace, error))
            return false;
    return true;
}
