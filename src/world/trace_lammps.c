/* LAMMPS text dumps: each frame is a series of items, of which the atoms come last. */
#include "world/trace_reader.h"

#include "base/c_locale.h"

#include <string.h>

/* What follows "ITEM:" and this title on the present line, or NULL if it is another. */
static char *item_called(Trace *trace, const char *title) {
    char *at = trace->lines.text.chars + strspn(trace->lines.text.chars, " \t");
    if (!begins_with_word(at, "ITEM:"))
        return NULL;
    at += strlen("ITEM:");
    for (at += strspn(at, " \t"); *title; title++) {
        size_t length = *title == ' ' ? strspn(at, " \t") : c_toupper(*at) == *title;
        if (length == 0)
            return NULL;
        at += length;
    }
    return strchr(" \t", *at) ? at : NULL;
}

static bool read_values(Trace *trace, size_t count, carom_error *error) {
    return trace_need_line(trace, error) &&
           ((fields_split(&trace->fields, trace->lines.text.chars, ' ') &&
             trace->fields.count >= count) ||
            trace_fail(trace, trace->lines.number, error, "the line is cut off"));
}

/* The time, where the dump has it, stands above the step. */
static bool read_clock(Trace *trace, bool in_steps, carom_error *error) {
    if (!read_values(trace, 1, error))
        return false;
    if (!in_steps || !trace->notes[NOTE_TIME]) {
        trace_note(trace, NOTE_TIME, trace->fields.items[0]);
        trace->frame.line = trace->lines.number;
        trace->frame.in_steps = in_steps;
    }
    return true;
}

/* A tilted box has three more words in its title, and is left out. */
static bool read_box(Trace *trace, char *flags, carom_error *error) {
    bool upright = fields_split(&trace->fields, flags, ' ') && trace->fields.count <= MAX_DIMENSION;
    for (size_t k = 0; upright && k < trace->fields.count; k++)
        trace->frame.periodic[k] = is_word(trace->fields.items[k], "pp");
    for (int k = 0; k < MAX_DIMENSION; k++) {
        if (!read_values(trace, 2, error))
            return false;
        if (upright) {
            trace_note(trace, NOTE_LOW + k, trace->fields.items[0]);
            trace_note(trace, NOTE_HIGH + k, trace->fields.items[1]);
        }
    }
    return true;
}

static bool read_item(size_t *count, Trace *trace, carom_error *error) {
    if (item_called(trace, "TIME") || item_called(trace, "TIMESTEP"))
        return read_clock(trace, !item_called(trace, "TIME"), error);
    if (item_called(trace, "BOX BOUNDS"))
        return read_box(trace, item_called(trace, "BOX BOUNDS"), error);
    if (item_called(trace, "UNITS"))
        return read_values(trace, 1, error);
    if (!item_called(trace, "NUMBER OF ATOMS"))
        return trace_fail(trace, trace->lines.number, error, "%s: '%.60s'",
                          trace->lines.terminated ? "this is no item of a dump of atoms"
                                                  : "the last line is cut off",
                          text_string(&trace->lines.text));
    return trace_need_line(trace, error) &&
           (trace_parse_count(count, trace) ||
            trace_fail(trace, trace->lines.number, error, "this is not a number of atoms"));
}

bool trace_read_lammps(Trace *trace, carom_error *error) {
    size_t count = SIZE_MAX;
    char *names = NULL;
    while (!(names = item_called(trace, "ATOMS")))
        if (!read_item(&count, trace, error) || !trace_need_line(trace, error) ||
            !lines_skip_blanks(&trace->lines, error))
            return false;
    int64_t line = trace->lines.number;
    if (count == SIZE_MAX || !trace->notes[NOTE_TIME])
        return trace_fail(trace, line, error, "the atoms need a TIMESTEP and a NUMBER OF ATOMS");
    if (!trace->lines.terminated || !fields_split(&trace->fields, names, ' '))
        return trace_fail(trace, line, error, "the line is cut off");
    if (!trace_set_columns(trace, trace->fields.items, trace->fields.count, error))
        return false;
    if (trace->layout.scaled && !trace->notes[NOTE_LOW])
        return trace_fail(trace, line, error, "scaled positions need a box along the axes");
    return trace_add_rows(trace, count, error);
}
