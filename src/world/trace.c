/* What does not depend on a trace's format: its columns, its frames and the order of its times. */
#include "world/trace_reader.h"

#include "base/c_locale.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_ROWS = 1 << 24, NAME_SIZE = 24 };

bool trace_fail(const Trace *trace, int64_t line, carom_error *error, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return error_set(error, "%s:%lld: %s", trace->layout.file, (long long)line, cause);
}

/* The names of each role, the best first, in lower case and without punctuation. */
static const char *const role_names[TRACE_ROLE_COUNT] = {
    [TRACE_TIME] = " time t seconds simtime ",
    [TRACE_STEP] = " step timestep tick frame ",
    [TRACE_ID] = " ball ballid id name body bodyid particle particleid atom label ",
    [TRACE_X] = " xu x posx positionx xpos xsu xs ",
    [TRACE_Y] = " yu y posy positiony ypos ysu ys ",
    [TRACE_Z] = " zu z posz positionz zpos zsu zs ",
    [TRACE_VX] = " vx velx velox velocityx velocitiesx xvel ",
    [TRACE_VY] = " vy vely veloy velocityy velocitiesy yvel ",
    [TRACE_VZ] = " vz velz veloz velocityz velocitiesz zvel ",
    [TRACE_PX] = " momentax momentumx ",
    [TRACE_PY] = " momentay momentumy ",
    [TRACE_PZ] = " momentaz momentumz ",
    [TRACE_WX] = " wx spinx omegax angularvelocityx angvelx ",
    [TRACE_WY] = " wy spiny omegay angularvelocityy angvely ",
    [TRACE_WZ] = " wz spinz omegaz angularvelocityz angvelz spin omega angularvelocity angvel ",
    [TRACE_RADIUS] = " radius radii ",
    [TRACE_DIAMETER] = " diameter ",
    [TRACE_MASS] = " mass masses "};

/* A unit in brackets, as in "x (m)", is no part of the name. */
TraceRole trace_role_of(int *rank, const char *name) {
    char key[NAME_SIZE + 3] = " ";
    size_t length = 1;
    for (; *name && !strchr("([", *name) && length <= NAME_SIZE; name++)
        if (!strchr(" \t_.-", *name))
            key[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name + 32 : *name);
    key[length] = ' ';
    TraceRole role = 0;
    for (; role < TRACE_ROLE_COUNT; role++) {
        const char *found = strstr(role_names[role], key);
        if (found) {
            *rank = (int)(found - role_names[role]);
            break;
        }
    }
    return role;
}

static bool assign_roles(Trace *trace, carom_error *error) {
    TraceLayout *layout = &trace->layout;
    int ranks[TRACE_ROLE_COUNT] = {0};
    for (size_t i = 0; i < layout->count; i++) {
        int rank = 0;
        TraceRole role = trace_role_of(&rank, layout->names[i]);
        if (role == TRACE_ROLE_COUNT)
            continue;
        int holder = layout->roles[role];
        if (holder != TRACE_ABSENT && strcmp(layout->names[holder], layout->names[i]) == 0)
            return trace_fail(trace, layout->line, error, "two columns are called '%.40s'",
                              layout->names[i]);
        if (holder != TRACE_ABSENT && rank == ranks[role])
            layout->rival = (int)i;
        if (holder == TRACE_ABSENT || rank < ranks[role]) {
            layout->roles[role] = (int)i;
            ranks[role] = rank;
        }
    }
    int x = layout->roles[TRACE_X];
    layout->scaled = layout->format == TRACE_LAMMPS && x != TRACE_ABSENT &&
                     begins_with_word(layout->names[x], "xs");
    return true;
}

bool trace_check_roles(const Trace *trace, carom_error *error) {
    const TraceLayout *layout = &trace->layout;
    if (!layout->rival)
        return true;
    int rank = 0;
    const char *rival = layout->names[layout->rival];
    return trace_fail(trace, layout->line, error,
                      "the columns '%.40s' and '%.40s' mean the same; remove or rename one",
                      layout->names[layout->roles[trace_role_of(&rank, rival)]], rival);
}

bool trace_has_other_unit(const Trace *trace, int column) {
    const char *open = column == TRACE_ABSENT ? NULL : strpbrk(trace->layout.names[column], "([");
    if (!open)
        return false;
    SCOPED(text_clear) Text one = {0};
    text_printf(&one, "1 [%.*s]", (int)strcspn(open + 1, ")]"), open + 1);
    SCOPED(carom_number_clear) carom_number size = {0};
    return carom_evaluate(&size, one.chars, 20, NULL) && size.value != 1;
}

bool trace_set_columns(Trace *trace, char *const *names, size_t count, carom_error *error) {
    TraceLayout *layout = &trace->layout;
    if (layout->names) {
        bool same = count == layout->count;
        for (size_t i = 0; same && i < count; i++)
            same = strcmp(names[i], layout->names[i]) == 0;
        return same ||
               trace_fail(trace, trace->lines.number, error,
                          "the columns are not those of line %lld", (long long)layout->line);
    }
    layout->line = layout->line ? layout->line : trace->lines.number;
    layout->count = count;
    layout->names = memory_new(count, sizeof *layout->names);
    for (size_t i = 0; i < count; i++)
        layout->names[i] = memory_copy_string(names[i]);
    return assign_roles(trace, error);
}

static size_t keep(Trace *trace, const char *text) {
    size_t start = trace->pool.length;
    text_add_bytes(&trace->pool, text, strlen(text) + 1);
    return start;
}

void trace_note(Trace *trace, int note, const char *text) {
    trace->notes[note] = keep(trace, text) + 1;
    trace_mend_number(trace, trace->pool.chars + trace->notes[note] - 1);
}

/* A table that is not plainly one of balls may be a continuous system's, with any names. */
void trace_mend_row(Trace *trace) {
    const int *roles = trace->layout.roles;
    const Fields *fields = &trace->fields;
    if ((roles[TRACE_ID] == TRACE_ABSENT || roles[TRACE_Y] == TRACE_ABSENT) &&
        trace->layout.format == TRACE_TABLE) {
        for (size_t i = 0; i < fields->count; i++)
            if ((int)i != roles[TRACE_ID])
                trace_mend_number(trace, fields->items[i]);
        return;
    }
    for (int role = 0; role < TRACE_ROLE_COUNT; role++)
        if (role != TRACE_ID && roles[role] != TRACE_ABSENT && (size_t)roles[role] < fields->count)
            trace_mend_number(trace, fields->items[roles[role]]);
}

/* For the row in `fields`. A list that it may fill is charged for its next doubling. */
static bool make_room(Trace *trace, carom_error *error) {
    size_t cells = trace->fields.count;
    size_t length = trace->lines.text.length + 1;
    size_t bytes = length + cells * sizeof(size_t) + LIST_GROWTH(trace->rows);
    if (trace->starts.count + cells > trace->starts.capacity)
        bytes += trace->starts.count * sizeof(size_t);
    if (trace->pool.length + length >= trace->pool.capacity)
        bytes += trace->pool.length;
    return meter_charge(&trace->meter, bytes, error) ||
           error_prefix(error, "%s:%lld: the frame", trace->layout.file,
                        (long long)trace->lines.number);
}

bool trace_add_row(Trace *trace, carom_error *error) {
    const Fields *fields = &trace->fields;
    size_t wanted = trace->layout.count;
    size_t count = fields->count;
    int64_t line = trace->lines.number;
    while (count > wanted && !*fields->items[count - 1])
        count--;
    if (count != wanted)
        return trace_fail(trace, line, error, "%s %zu field%s, and line %lld names %zu%s",
                          count < wanted ? "the line is cut off: it has" : "the line has", count,
                          count == 1 ? "" : "s", (long long)trace->layout.line, wanted,
                          count > wanted && trace->separator == ','
                              ? "; if decimals take a comma, part the fields with semicolons"
                              : "");
    if (trace->rows.count == MAX_ROWS)
        return trace_fail(trace, line, error, "one frame is past the limit of %d rows", MAX_ROWS);
    if (!make_room(trace, error))
        return false;
    trace->lines.idle = 0;
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(trace->starts, keep(trace, fields->items[i]));
    LIST_PUSH(trace->rows, line);
    trace->frame.unterminated = !trace->lines.terminated;
    return true;
}

bool trace_need_line(Trace *trace, carom_error *error) {
    return lines_next(&trace->lines, error) &&
           (!trace->lines.ended || trace_fail(trace, trace->lines.number, error,
                                              "the file is cut off in the middle of a frame"));
}

bool trace_add_rows(Trace *trace, size_t count, carom_error *error) {
    for (size_t i = 0; i < count; i++) {
        do {
            if (!trace_need_line(trace, error))
                return false;
        } while (lines_is_blank(&trace->lines));
        if (!fields_split(&trace->fields, trace->lines.text.chars, ' '))
            return trace_fail(trace, trace->lines.number, error, "a quote is left open");
        trace_mend_row(trace);
        if (!trace_add_row(trace, error))
            return false;
    }
    return lines_next(&trace->lines, error) && lines_skip_blanks(&trace->lines, error);
}

bool trace_parse_count(size_t *out, const Trace *trace) {
    const char *text = text_string(&trace->lines.text);
    text += strspn(text, " \t");
    size_t digits = strspn(text, "0123456789");
    *out = strtoul(text, NULL, 10);
    return digits > 0 && !text[digits + strspn(text + digits, " \t")];
}

static const char *note_of(const Trace *trace, int note) {
    return trace->notes[note] ? trace->pool.chars + trace->notes[note] - 1 : NULL;
}

static bool finish_frame(Trace *trace, carom_error *error) {
    TraceFrame *frame = &trace->frame;
    size_t growth = trace->starts.count > trace->cells.capacity ? trace->starts.count : 0;
    if (!meter_charge(&trace->meter, 2 * growth * sizeof(char *), error))
        return error_prefix(error, "%s:%lld: the frame", trace->layout.file,
                            (long long)frame->line);
    for (size_t i = 0; i < trace->starts.count; i++)
        LIST_PUSH(trace->cells, trace->pool.chars + trace->starts.items[i]);
    frame->cells = trace->cells.items;
    frame->lines = trace->rows.items;
    frame->row_count = trace->rows.count;
    frame->column_count = trace->layout.count;
    frame->time = note_of(trace, NOTE_TIME);
    frame->last = trace->lines.ended;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        frame->low[k] = note_of(trace, NOTE_LOW + k);
        frame->high[k] = note_of(trace, NOTE_HIGH + k);
    }
    trace->layout.legacy_line = trace->lines.legacy;
    if (!trace_check_marks(trace, error))
        return false;
    TraceNumber time;
    if (!trace_parse_number(&time, frame->time) || !isfinite(time.value))
        return trace_fail(trace, frame->line, error, "the time is not a number: '%.60s'",
                          frame->time);
    if (trace->frames++ > 0 && time.value < trace->time)
        return trace_fail(trace, frame->line, error, "time runs backwards, from %.15g to %.60s",
                          trace->time, frame->time);
    trace->time = time.value;
    return true;
}

static bool read_frame(Trace *trace, carom_error *error) {
    static bool (*const readers[])(Trace *, carom_error *) = {[TRACE_TABLE] = trace_read_table,
                                                              [TRACE_XYZ] = trace_read_xyz,
                                                              [TRACE_LAMMPS] = trace_read_lammps};
    trace->frame = (TraceFrame){0};
    trace->pool.length = trace->starts.count = trace->cells.count = trace->rows.count = 0;
    memset(trace->notes, 0, sizeof trace->notes);
    trace->unread = !trace->lines.ended;
    return !trace->unread ||
           (readers[trace->layout.format](trace, error) && finish_frame(trace, error));
}

static bool begin(Trace *trace, carom_error *error) {
    Lines *lines = &trace->lines;
    if (!lines_open(lines, trace->path, error) || !lines_next(lines, error) ||
        !lines_skip_blanks(lines, error))
        return false;
    trace->layout.file = lines->name;
    if (lines->ended)
        return error_set(error, "%s: the trace is empty", lines->name);
    size_t count = 0;
    if (trace_parse_count(&count, trace))
        trace->layout.format = TRACE_XYZ;
    else if (begins_with_word(lines->text.chars + strspn(lines->text.chars, " \t"), "ITEM:"))
        trace->layout.format = TRACE_LAMMPS;
    return read_frame(trace, error);
}

Trace *trace_open(const char *path, carom_error *error) {
    Trace *trace = memory_new(1, sizeof *trace);
    trace->path = memory_copy_string(path);
    for (int role = 0; role < TRACE_ROLE_COUNT; role++)
        trace->layout.roles[role] = TRACE_ABSENT;
    if (begin(trace, error))
        return trace;
    trace_close(trace);
    return NULL;
}

void trace_close(Trace *trace) {
    if (!trace)
        return;
    lines_close(&trace->lines);
    for (size_t i = 0; i < trace->layout.count; i++)
        free(trace->layout.names[i]);
    free(trace->layout.names);
    free(trace->fields.items);
    free(trace->starts.items);
    free(trace->cells.items);
    free(trace->rows.items);
    text_clear(&trace->pool);
    free(trace->path);
    free(trace);
}

const TraceLayout *trace_layout(const Trace *trace) {
    return &trace->layout;
}

bool trace_next(const TraceFrame **frame, Trace *trace, carom_error *error) {
    *frame = NULL;
    if (!trace->unread && !read_frame(trace, error))
        return false;
    *frame = trace->unread ? &trace->frame : NULL;
    trace->unread = false;
    return true;
}

double trace_progress(const Trace *trace) {
    return trace->lines.size > 0 ? fmin(trace->lines.taken / trace->lines.size, 1) : 0;
}
