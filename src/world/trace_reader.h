/* What the readers of the three trace formats share. */
#ifndef CAROM_WORLD_TRACE_READER_H
#define CAROM_WORLD_TRACE_READER_H

#include "base/quota.h"
#include "world/trace.h"
#include "world/trace_lines.h"

/* The places in `pool` of a frame's own texts. */
enum { NOTE_TIME, NOTE_LOW, NOTE_HIGH = NOTE_LOW + MAX_DIMENSION, NOTE_COUNT = 7 };

enum { MARK_POINT, MARK_COMMA, MARK_COUNT };

/* The first number of some kind. The line is 0 until there is one. */
typedef struct Sighting {
    int64_t line;
    char text[32];
} Sighting;

struct Trace {
    char *path;
    Lines lines; /* stands at the first line that no frame has taken */
    Fields fields;
    TraceLayout layout;

    char separator;              /* of a table */
    bool split;                  /* `fields` hold the table's next row */
    Sighting proofs[MARK_COUNT]; /* that this is the decimal mark */
    Sighting doubts[MARK_COUNT]; /* in which it may part thousands */

    TraceFrame frame;
    bool unread; /* trace_next has yet to hand it over */
    int64_t frames;
    double time;
    Text pool;                /* the frame's texts, each ended by a zero byte */
    size_t notes[NOTE_COUNT]; /* one past where each starts, or 0 */
    LIST(size_t) starts;      /* of its cells */
    LIST(const char *) cells;
    LIST(int64_t) rows;
    Meter meter;
};

/* Each reads the frame that begins at the present line. */
bool trace_read_table(Trace *trace, carom_error *error);
bool trace_read_xyz(Trace *trace, carom_error *error);
bool trace_read_lammps(Trace *trace, carom_error *error);

/* The role of a column of this name, or TRACE_ROLE_COUNT. A lower rank is a better claim to it. */
TraceRole trace_role_of(int *rank, const char *name);

/* Takes these as the columns, which the present line names. After the first frame, checks that they
 * are unchanged. */
bool trace_set_columns(Trace *trace, char *const *names, size_t count, carom_error *error);

/* Rewrites a number, in place, with a decimal point, a plain minus and no separators of thousands.
 */
void trace_mend_number(Trace *trace, char *field);
/* The same for each of `fields` that may be used as a number. */
void trace_mend_row(Trace *trace);
/* Refuses a number that was taken for a decimal, if it may have been thousands. */
bool trace_check_marks(const Trace *trace, carom_error *error);

void trace_note(Trace *trace, int note, const char *text);

/* Adds the present line, which has been split into `fields`, to the frame. */
bool trace_add_row(Trace *trace, carom_error *error);

/* Adds the `count` lines after the present one, and moves past them. */
bool trace_add_rows(Trace *trace, size_t count, carom_error *error);

/* Reads the present line as a count of rows. */
bool trace_parse_count(size_t *out, const Trace *trace);

/* Moves to a next line that the frame needs. */
bool trace_need_line(Trace *trace, carom_error *error);

#endif
