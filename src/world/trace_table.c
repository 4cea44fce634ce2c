/* Tables with a header: a row for each ball at each time, or one for each time. */
#include "world/trace_reader.h"

#include "base/c_locale.h"
#include "base/unicode.h"

#include <string.h>

/* How many lines of titles and comments may stand above the header, and how many one row may fill.
 */
enum { MAX_PREAMBLE = 200, MAX_ROW_LINES = 100, MAX_JOINED = 1 << 16 };

/* A line that may be the header. */
typedef struct Header {
    Text text;
    int64_t line; /* 0 until there is one */
    size_t count;
    size_t clock; /* its column of time */
    char separator;
} Header;

static void header_clear(Header *header) {
    text_clear(&header->text);
}

/* A number of any spelling, or a spreadsheet's error in its place, such as #N/A or #DIV/0!. */
static bool is_value(char *field) {
    TraceNumber number;
    field[strcspn(field, ",")] = '\0';
    return trace_parse_number(&number, field) || (*field == '#' && strpbrk(field + 1, "#/!?"));
}

/* The column of a time or a step, or else the count. "Time step, 0.01" is a remark, not a header.
 */
static size_t find_clock(const Fields *fields) {
    size_t named = 0;
    size_t clock = fields->count;
    for (size_t i = 0; i < fields->count; i++) {
        int rank = 0;
        TraceRole role = trace_role_of(&rank, fields->items[i]);
        if (role == TRACE_TIME || (role == TRACE_STEP && clock == fields->count))
            clock = i;
        named += *fields->items[i] && !strchr("0123456789.-", *fields->items[i]);
    }
    return named > 1 ? clock : fields->count;
}

/* Splits a copy of the line at the first of the separators that makes it a header. NumPy writes one
 * as a comment. */
static char split_header(Text *copy, Fields *fields, const char *line, const char *separators) {
    line += line[0] == '#' && line[1] != ',' && line[1] != ';' ? strspn(line, "# ") : 0;
    for (; *separators; separators++) {
        copy->length = 0;
        text_add(copy, line);
        if (fields_split(fields, copy->chars, *separators) && find_clock(fields) < fields->count)
            return *separators;
    }
    return 0;
}

/* Whether the line has a number under the header's time, or two anywhere. Under words that blanks
 * alone separate, which may be a title, about half must be numbers. */
static bool looks_like_row(Trace *trace, const Header *header) {
    SCOPED(text_clear) Text copy = {0};
    text_add(&copy, text_string(&trace->lines.text));
    Fields *fields = &trace->fields;
    bool marked = copy.chars[0] == '#';
    if (!header->line || (marked && copy.chars[1] == ' '))
        return false;
    bool whole = fields_split(fields, copy.chars, header->separator);
    if (marked && fields->count < header->count)
        return false;
    size_t weight = 0;
    for (size_t i = 0; i < fields->count; i++)
        weight += is_value(fields->items[i]) ? 1U + (i == header->clock) : 0;
    bool mostly = header->separator != ' ' || 2 * weight > fields->count + 1;
    return (weight >= 2 && fields->count > 1 && mostly) || (!whole && header->separator != ' ');
}

/* Excel's way to name the separator. */
static void read_separator(char *separators, const char *line) {
    line += *line == '"';
    if (begins_with_word(line, "sep=") && line[4] && !(line[4] & 0x80) && line[4] != '"')
        c_snprintf(separators, 2, "%c", line[4]);
}

/* The header is the last line above the numbers that names a time. Words that blanks alone separate
 * may be a mere remark, so they don't displace a header with another separator. */
static bool find_header(Header *header, Trace *trace, carom_error *error) {
    Lines *lines = &trace->lines;
    SCOPED(text_clear) Text copy = {0};
    char separators[] = "\t;,| ";
    int64_t first = lines->number;
    read_separator(separators, text_string(&lines->text));
    while (!lines->ended && lines->number < first + MAX_PREAMBLE &&
           !looks_like_row(trace, header)) {
        char separator = split_header(&copy, &trace->fields, lines->text.chars, separators);
        if (separator && (separator != ' ' || !header->line || header->separator == ' ')) {
            header_clear(header);
            *header = (Header){.line = lines->number,
                               .count = trace->fields.count,
                               .clock = find_clock(&trace->fields),
                               .separator = separator};
            text_add(&header->text, lines->text.chars);
        }
        if (!lines_next(lines, error))
            return false;
    }
    return header->line ||
           trace_fail(trace, first, error,
                      "there is no header with a column 'time', such as "
                      "'time,ball,x,y,vx,vy', and it is neither XYZ nor a LAMMPS dump");
}

static bool read_header(Trace *trace, carom_error *error) {
    SCOPED(header_clear) Header header = {0};
    SCOPED(text_clear) Text copy = {0};
    if (!find_header(&header, trace, error))
        return false;
    trace->separator = split_header(&copy, &trace->fields, text_string(&header.text),
                                    (char[]){header.separator, '\0'});
    while (!*trace->fields.items[trace->fields.count - 1])
        trace->fields.count--;
    trace->layout.line = header.line;
    return trace_set_columns(trace, trace->fields.items, trace->fields.count, error);
}

static int clock_column(const Trace *trace) {
    const int *roles = trace->layout.roles;
    return roles[TRACE_TIME] != TRACE_ABSENT ? roles[TRACE_TIME] : roles[TRACE_STEP];
}

/* An empty row of a spreadsheet, or the header again, as in files that were joined. */
static bool is_filler(const Trace *trace) {
    const Fields *fields = &trace->fields;
    size_t clock = (size_t)clock_column(trace);
    if (clock < fields->count && !strcmp(fields->items[clock], trace->layout.names[clock]))
        return true;
    for (size_t i = 0; i < fields->count; i++)
        if (*fields->items[i])
            return false;
    return true;
}

/* Undoes what spreadsheets do or need. */
static void tidy_fields(Trace *trace) {
    int id = trace->layout.roles[TRACE_ID];
    if (id != TRACE_ABSENT && (size_t)id < trace->fields.count)
        csv_unguard(trace->fields.items[id]);
    trace_mend_row(trace);
}

static bool has_open_quote(Trace *trace, const Text *row) {
    SCOPED(text_clear) Text copy = {0};
    text_add(&copy, row->chars);
    return !fields_split(&trace->fields, copy.chars, trace->separator);
}

/* A cell in quotes may have line breaks. This makes the present line the whole row. */
static bool join_lines(Trace *trace, carom_error *error) {
    Lines *lines = &trace->lines;
    if (!strchr(lines->text.chars, '"') || !has_open_quote(trace, &lines->text))
        return true;
    int64_t first = lines->number;
    SCOPED(text_clear) Text row = {0};
    text_add(&row, lines->text.chars);
    do {
        if (!lines_next(lines, error))
            return false;
        if (lines->ended || lines->number - first >= MAX_ROW_LINES || row.length > MAX_JOINED)
            return trace_fail(trace, first, error, "the line is cut off inside quotes");
        text_printf(&row, "\n%s", lines->text.chars);
    } while (has_open_quote(trace, &row));
    lines->text.length = 0;
    text_add(&lines->text, row.chars);
    return true;
}

/* Splits the present line, and sets `split` if it is a row. A line that begins with '#' is one only
 * if it has just the right number of fields, as it does where a spreadsheet has written #N/A. */
static bool split_line(Trace *trace, carom_error *error) {
    const char *line = trace->lines.text.chars;
    bool marked = line[0] == '#' || line[0] == '`';
    bool remark = marked && line[1] == ' ';
    if (!marked && !join_lines(trace, error))
        return false;
    bool whole = fields_split(&trace->fields, trace->lines.text.chars, trace->separator);
    size_t count = trace->fields.count;
    while (count > trace->layout.count && !*trace->fields.items[count - 1])
        count--;
    if (remark || (marked && (!whole || count != trace->layout.count)))
        return true;
    trace->split = !is_filler(trace);
    return true;
}

/* Splits the next row, from the present line on, unless the file ends first. */
static bool find_row(Trace *trace, carom_error *error) {
    while (!trace->split && !trace->lines.ended) {
        if (!split_line(trace, error))
            return false;
        if (trace->split)
            tidy_fields(trace);
        else if (!lines_next(&trace->lines, error))
            return false;
    }
    return true;
}

static const char *first_row_cell(const Trace *trace, int column) {
    return trace->pool.chars + trace->starts.items[column];
}

/* A frame ends where the time changes, or where its first ball comes round again. A row with too
 * few fields is left to be refused. */
static bool continues_frame(const Trace *trace) {
    char *const *fields = trace->fields.items;
    int clock = clock_column(trace);
    int id = trace->layout.roles[TRACE_ID];
    if (trace->fields.count < trace->layout.count)
        return true;
    if (id != TRACE_ABSENT && !strcmp(fields[id], first_row_cell(trace, id)))
        return false;
    TraceNumber first;
    TraceNumber next;
    return !strcmp(fields[clock], first_row_cell(trace, clock)) ||
           (trace_parse_number(&first, first_row_cell(trace, clock)) &&
            trace_parse_number(&next, fields[clock]) && first.value == next.value);
}

bool trace_read_table(Trace *trace, carom_error *error) {
    if (!trace->layout.names && (!read_header(trace, error) || !find_row(trace, error)))
        return false;
    if (trace->lines.ended)
        return trace_fail(trace, trace->layout.line, error, "there are no rows under the header");
    trace->frame.line = trace->lines.number;
    trace->frame.in_steps = trace->layout.roles[TRACE_TIME] == TRACE_ABSENT;
    do {
        trace->split = false;
        if (!trace_add_row(trace, error) || !lines_next(&trace->lines, error) ||
            !find_row(trace, error))
            return false;
    } while (trace->split && continues_frame(trace));
    trace->notes[NOTE_TIME] = trace->starts.items[clock_column(trace)] + 1;
    return true;
}
