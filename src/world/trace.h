/* Trajectories as other programs write them, read one frame at a time: CSV or TSV, extended XYZ,
 * and LAMMPS text dumps. The format is told from the content. Numbers keep their text.
 *
 *     Trace *trace = trace_open(path, &error);
 *     const TraceFrame *frame = NULL;
 *     while (trace_next(&frame, trace, &error) && frame)
 *         x = trace_cell(frame, row, trace_layout(trace)->roles[TRACE_X]);
 */
#ifndef CAROM_WORLD_TRACE_H
#define CAROM_WORLD_TRACE_H

#include "base/error.h"
#include "base/space.h"

typedef enum TraceFormat { TRACE_TABLE, TRACE_XYZ, TRACE_LAMMPS } TraceFormat;

/* What a column can hold. The three axes of a vector are consecutive. */
typedef enum TraceRole {
    TRACE_TIME,
    TRACE_STEP,
    TRACE_ID,
    TRACE_X,
    TRACE_Y,
    TRACE_Z,
    TRACE_VX,
    TRACE_VY,
    TRACE_VZ,
    TRACE_PX, /* momenta, which ASE writes in place of velocities */
    TRACE_PY,
    TRACE_PZ,
    TRACE_WX, /* the spin, which in the plane is about z */
    TRACE_WY,
    TRACE_WZ,
    TRACE_RADIUS,
    TRACE_DIAMETER,
    TRACE_MASS,
    TRACE_ROLE_COUNT
} TraceRole;

enum { TRACE_ABSENT = -1 };

/* The columns, which are the same in every frame. */
typedef struct TraceLayout {
    const char *file; /* its name in messages */
    TraceFormat format;
    int64_t line; /* that names the columns */
    size_t count;
    char **names;
    int roles[TRACE_ROLE_COUNT]; /* the column of each, or TRACE_ABSENT */
    bool scaled;                 /* positions are shares of the frame's box */
    int rival;                   /* a column with as good a claim to a role as its holder, or 0 */
    int64_t legacy_line;         /* the first so far that was read as Windows-1252, or 0 */
} TraceLayout;

/* The rows of one time. It lasts until the next one is read. */
typedef struct TraceFrame {
    int64_t line;     /* that gives its time */
    const char *time; /* a finite number */
    bool in_steps;    /* `time` counts steps or frames, as the file gives no time */
    size_t row_count;
    size_t column_count;
    const int64_t *lines;     /* of each row */
    const char *const *cells; /* row by row; see trace_cell */
    /* The file's box, if it gives one with its sides along the axes, and otherwise NULL. */
    const char *low[MAX_DIMENSION];
    const char *high[MAX_DIMENSION];
    bool high_from_low; /* `high` holds the sides, as for an XYZ file with an Origin */
    bool periodic[MAX_DIMENSION];
    bool last;         /* the file ends with it */
    bool unterminated; /* and with no line end, so that its last number may have been cut short */
} TraceFrame;

typedef struct Trace Trace;

/* Reads as far as the end of the first frame. The path "-" is standard input. */
Trace *trace_open(const char *path, carom_error *error);
/* Accepts NULL. */
void trace_close(Trace *trace);

const TraceLayout *trace_layout(const Trace *trace);

/* Sets `frame`, to NULL after the last one. Times never fall, but one may be repeated. */
bool trace_next(const TraceFrame **frame, Trace *trace, carom_error *error);

/* For a reader that stops early: reads on, if need be, until it is clear that no number so far had
 * a separator of thousands. That ends the present frame. */
bool trace_settle_marks(Trace *trace, carom_error *error);

/* For a trace of balls: refuses two columns that mean the same, such as 'x' and 'X'. */
bool trace_check_roles(const Trace *trace, carom_error *error);

/* Whether a column's name has a unit in brackets that is not SI's own, as in "time (ms)". */
bool trace_has_other_unit(const Trace *trace, int column);

/* The share of the file that has been read, or 0 if its length is not known. */
double trace_progress(const Trace *trace);

/* A field, without quotes or the spaces round it. NULL for the column TRACE_ABSENT. */
static inline const char *trace_cell(const TraceFrame *frame, size_t row, int column) {
    return column == TRACE_ABSENT ? NULL : frame->cells[row * frame->column_count + (size_t)column];
}

/* A number, and how it was written. */
typedef struct TraceNumber {
    double value;   /* to within two roundings; it may be NaN or infinite */
    int digits;     /* significant ones, trailing zeros included; 0 for a zero */
    int decimals;   /* the last digit stands for 10^-decimals */
    int last_digit; /* from 0 to 9 */
} TraceNumber;

/* Reads a decimal or hexadecimal number, or NaN or an infinity as any common library spells it. */
bool trace_parse_number(TraceNumber *out, const char *text);

/* The same for a field. The message names the file, the line and the column. */
bool trace_read_number(TraceNumber *out, const Trace *trace, const TraceFrame *frame, size_t row,
                       int column, carom_error *error);

/* The text of a finite number as a formula of exactly that value. Release it with free. */
char *trace_number_formula(const char *text);

/* Reports "file:line: " and the message, and returns false. */
bool trace_fail(const Trace *trace, int64_t line, carom_error *error, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
