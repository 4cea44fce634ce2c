/* Extended XYZ: a count, a line of key=value pairs, and a row for each particle. */
#include "world/trace_reader.h"

#include "base/c_locale.h"

#include <string.h>

enum { MAX_WIDTH = 1000, LATTICE_ENTRIES = 9 };

/* The values of the keys that matter, or NULL. They point into the present line. */
typedef struct Comment {
    char *properties, *lattice, *origin, *periodic;
    char *clock[2]; /* by role: the time and the step */
} Comment;

static void take_pair(Comment *comment, const char *key, char *value) {
    int rank = 0;
    TraceRole role = trace_role_of(&rank, key);
    if (role == TRACE_TIME || role == TRACE_STEP) {
        char *end = value + strcspn(value, ",;");
        while (*end == ',' && c_isdigit(end[1]))
            end += 1 + strcspn(end + 1, ",;");
        *end = '\0';
        comment->clock[role] = value;
    } else if (is_word(key, "properties")) {
        comment->properties = value;
    } else if (is_word(key, "lattice")) {
        comment->lattice = value;
    } else if (is_word(key, "origin")) {
        comment->origin = value;
    } else if (is_word(key, "pbc")) {
        comment->periodic = value;
    }
}

/* Words that are no pair are passed over, as the line may be a plain comment. */
static Comment split_comment(char *at) {
    Comment comment = {0};
    while (*(at += strspn(at, " \t"))) {
        char *key = at;
        char *key_end = at += strcspn(at, " \t=");
        at += strspn(at, " \t");
        if (*at != '=')
            continue;
        *key_end = '\0';
        at += 1 + strspn(at + 1, " \t");
        bool quoted = *at == '"';
        char *value = at += quoted;
        at += strcspn(at, quoted ? "\"" : " \t");
        if (*at)
            *at++ = '\0';
        take_pair(&comment, key, value);
    }
    return comment;
}

/* A property of two or three columns, such as pos, gives the names pos_x, pos_y and pos_z. */
static void add_names(Fields *names, const char *property, size_t width) {
    for (size_t k = 0; k < width; k++) {
        Text name = {0};
        text_add(&name, property);
        if (width > MAX_DIMENSION)
            text_printf(&name, "_%zu", k + 1);
        else if (width > 1)
            text_printf(&name, "_%c", "xyz"[k]);
        LIST_PUSH(*names, text_take(&name));
    }
}

static bool read_properties(Trace *trace, char *properties, carom_error *error) {
    char plain[] = "species:S:1:pos:R:3";
    const Fields *parts = &trace->fields;
    bool sound =
        fields_split(&trace->fields, properties ? properties : plain, ':') && parts->count % 3 == 0;
    Fields names = {0};
    for (size_t i = 0; sound && i < parts->count; i += 3) {
        size_t width = strtoul(parts->items[i + 2], NULL, 10);
        sound = width >= 1 && width <= MAX_WIDTH;
        add_names(&names, parts->items[i], sound ? width : 0);
    }
    sound = sound ? trace_set_columns(trace, names.items, names.count, error)
                  : trace_fail(trace, trace->lines.number, error,
                               "'Properties' must be name:type:width, such as pos:R:3, for each");
    for (size_t i = 0; i < names.count; i++)
        free(names.items[i]);
    free(names.items);
    return sound;
}

static bool split_into(Trace *trace, char *value, size_t count) {
    return value && fields_split(&trace->fields, value, ' ') && trace->fields.count == count;
}

/* Only a lattice along the axes is a box. */
static void read_box(Trace *trace, const Comment *comment) {
    bool flagged = split_into(trace, comment->periodic, MAX_DIMENSION);
    for (int k = 0; k < MAX_DIMENSION; k++)
        trace->frame.periodic[k] =
            flagged ? strchr("Tt1", *trace->fields.items[k]) != NULL : comment->lattice != NULL;
    if (!split_into(trace, comment->lattice, LATTICE_ENTRIES))
        return;
    for (size_t i = 0; i < LATTICE_ENTRIES; i++) {
        TraceNumber entry;
        if (!trace_parse_number(&entry, trace->fields.items[i]) || (i % 4 != 0 && entry.value != 0))
            return;
    }
    for (int k = 0; k < MAX_DIMENSION; k++)
        trace_note(trace, NOTE_HIGH + k, trace->fields.items[4 * (size_t)k]);
    trace->frame.high_from_low = split_into(trace, comment->origin, MAX_DIMENSION);
    for (int k = 0; k < MAX_DIMENSION; k++)
        trace_note(trace, NOTE_LOW + k, trace->frame.high_from_low ? trace->fields.items[k] : "0");
}

/* Carom percent-encodes the spaces and quotes of an id in the column `ball`. */
static void decode_ids(Trace *trace) {
    int column = trace->layout.roles[TRACE_ID];
    if (column == TRACE_ABSENT || !is_word(trace->layout.names[column], "ball"))
        return;
    for (size_t i = (size_t)column; i < trace->starts.count; i += trace->layout.count) {
        char *out = trace->pool.chars + trace->starts.items[i];
        for (const char *in = out; *in; in++) {
            bool coded = *in == '%' && strspn(in + 1, "0123456789ABCDEF") >= 2;
            *out = *in;
            if (coded)
                *out = (char)strtol((char[]){in[1], in[2], '\0'}, NULL, 16);
            out++;
            in += coded ? 2 : 0;
        }
        *out = '\0';
    }
}

bool trace_read_xyz(Trace *trace, carom_error *error) {
    size_t count = 0;
    if (!trace_parse_count(&count, trace))
        return trace_fail(trace, trace->lines.number, error,
                          "a frame must begin with its number of rows");
    if (!trace_need_line(trace, error))
        return false;
    if (!trace->lines.terminated)
        return trace_fail(trace, trace->lines.number, error, "the last line is cut off");
    Comment comment = split_comment(trace->lines.text.chars);
    char counted[24];
    c_snprintf(counted, sizeof counted, "%lld", (long long)trace->frames);
    const char *step = comment.clock[TRACE_STEP] ? comment.clock[TRACE_STEP] : counted;
    trace->frame.line = trace->lines.number;
    trace->frame.in_steps = !comment.clock[TRACE_TIME];
    trace_note(trace, NOTE_TIME, trace->frame.in_steps ? step : comment.clock[TRACE_TIME]);
    read_box(trace, &comment);
    if (!read_properties(trace, comment.properties, error) || !trace_add_rows(trace, count, error))
        return false;
    decode_ids(trace);
    return true;
}
