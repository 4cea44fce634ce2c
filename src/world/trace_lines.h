/* A text file as a stream of lines, with any system's line ends. Each comes as UTF-8, with plain
 * spaces and no invisible characters. One that is not Unicode is taken for Windows-1252, which is
 * what Excel writes in the West. */
#ifndef CAROM_WORLD_TRACE_LINES_H
#define CAROM_WORLD_TRACE_LINES_H

#include "base/memory.h"
#include "base/text.h"

#include <iconv.h>
#include <stdio.h>

typedef struct Lines {
    const char *name; /* in messages */
    FILE *file;
    double size, taken; /* in bytes; the size is 0 if it is not known */
    bool wide;
    iconv_t decoder; /* if it is wide */
    char *raw;       /* bytes that wait to be decoded */
    size_t raw_count;
    char *chunk;
    size_t at, end;
    bool after_return;
    bool foreign; /* the present line has a byte beyond ASCII */

    Text text;       /* the present line, without its end */
    int64_t number;  /* of that line, from 1 */
    int64_t legacy;  /* the first that was taken for Windows-1252, or 0 */
    int64_t idle;    /* lines since a reader last set this to 0, on finding data */
    bool terminated; /* it had a line end */
    bool ended;      /* there is no present line */
} Lines;

/* It borrows `path`, and must be closed either way. */
bool lines_open(Lines *lines, const char *path, carom_error *error);
void lines_close(Lines *lines);

/* Moves to the next line, or sets `ended`. */
bool lines_next(Lines *lines, carom_error *error);
bool lines_is_blank(const Lines *lines);
/* Moves on for as long as the present line is blank. */
bool lines_skip_blanks(Lines *lines, carom_error *error);

typedef LIST(char *) Fields;

/* Cuts a line into fields, in place, and takes off their quotes and spaces. The separator ' '
 * stands for any run of blanks. False if a quote is left open. */
bool fields_split(Fields *fields, char *line, char separator);

#endif
