/* Tables with a header: a row for each ball at each time, or one for each time. */
#include "world/trace_reader.h"

#include <string.h>

/* How many lines of titles and comments may stand above the header. */
enum { MAX_PREAMBLE = 200 };

static bool names_time(const Fields *fields) {
    bool timed = false;
    for (size_t i = 0; i < fields->count; i++) {
        int rank = 0;
        TraceRole role = trace_role_of(&rank, fields->items[i]);
        timed = timed || role == TRACE_TIME || role == TRACE_STEP;
    }
    return timed && fields->count > 1;
}

/* Splits a copy of the present line, if it is a header. NumPy writes one as a comment. */
static char split_header(Text *copy, Fields *fields, const char *line) {
    line += strspn(line, "# ");
    for (const char *separator = "\t;,| "; *separator; separator++) {
        copy->length = 0;
        text_add(copy, line);
        if (fields_split(fields, copy->chars, *separator) && names_time(fields))
            return *separator;
    }
    return 0;
}

/* Whether the line holds a number, between the separators of the header above it. */
static bool looks_like_row(Trace *trace) {
    SCOPED(text_clear) Text copy = {0};
    text_add(&copy, text_string(&trace->lines.text));
    TraceNumber number;
    if (!trace->separator || !fields_split(&trace->fields, copy.chars, trace->separator))
        return false;
    for (size_t i = 0; i < trace->fields.count && copy.chars[0] != '#'; i++) {
        trace->fields.items[i][strcspn(trace->fields.items[i], ",")] = '\0';
        if (trace_parse_number(&number, trace->fields.items[i]))
            return trace->fields.count > 1;
    }
    return false;
}

/* The header is the last line above the numbers that names a time. Words that blanks alone separate
 * may be a mere remark, so they don't displace a header with another separator. */
static bool read_header(Trace *trace, carom_error *error) {
    Lines *lines = &trace->lines;
    SCOPED(text_clear) Text header = {0};
    SCOPED(text_clear) Text copy = {0};
    int64_t first = lines->number;
    int64_t line = 0;
    while (!lines->ended && lines->number < first + MAX_PREAMBLE && !looks_like_row(trace)) {
        char separator = split_header(&copy, &trace->fields, text_string(&lines->text));
        if (separator && (separator != ' ' || !line || trace->separator == ' ')) {
            trace->separator = separator;
            line = lines->number;
            header.length = 0;
            text_add(&header, text_string(&lines->text));
        }
        if (!lines_next(lines, error))
            return false;
    }
    if (!line)
        return trace_fail(trace, first, error,
                          "there is no header with a column 'time', such as "
                          "'time,ball,x,y,vx,vy', and it is neither XYZ nor a LAMMPS dump");
    split_header(&copy, &trace->fields, text_string(&header));
    while (!*trace->fields.items[trace->fields.count - 1])
        trace->fields.count--;
    trace->layout.line = line;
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

/* Undoes what spreadsheets do or need: a decimal comma, and an apostrophe that guards an id. */
static void tidy_fields(Trace *trace) {
    for (size_t i = 0; i < trace->fields.count; i++) {
        char *field = trace->fields.items[i];
        if ((int)i == trace->layout.roles[TRACE_ID])
            trace->fields.items[i] += field[0] == '\'' && field[1] && strchr("=+-@", field[1]);
        else if (trace->separator != ',' && !strchr(field, '.') && (field = strchr(field, ',')))
            *field = '.';
    }
}

/* Splits the present line, and sets `split` if it is a row. A line that begins with '#' is one only
 * if it has just the right number of fields, as it does where a spreadsheet has written #N/A. */
static bool split_line(Trace *trace, carom_error *error) {
    char *line = trace->lines.text.chars;
    bool marked = line[0] == '#' || line[0] == '`';
    bool remark = marked && line[1] == ' ';
    bool whole = fields_split(&trace->fields, line, trace->separator);
    if (remark || (marked && (!whole || trace->fields.count != trace->layout.count)))
        return true;
    trace->split = whole && !is_filler(trace);
    return whole ||
           trace_fail(trace, trace->lines.number, error, "the line is cut off inside quotes");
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
