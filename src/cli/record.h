/* A log or a trace: a file that grows with a run, and that a resumed run can carry on.
 *
 * A save keeps a mark: how long the file was, and a hash of its two ends. A file that still fits
 * the mark is cut back to it, and so loses just what the resumed run writes again. */
#ifndef CAROM_CLI_RECORD_H
#define CAROM_CLI_RECORD_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* All zero is one that was not asked for. */
typedef struct Record {
    const char *path;
    FILE *file;
    bool regular;
    bool created;   /* by this command */
    bool begun;     /* what the file held past `start` is gone */
    bool continues; /* it follows what the saved run wrote */
    int failure;    /* the errno of cutting it back, or 0 */
    int64_t start;
    int64_t count; /* of the events or samples, with those before the save; the writer's to raise */
} Record;

/* Opens the file, and as yet changes nothing in it. `option` is "log" or "trace". The path and the
 * save's mark may be NULL. Says why and returns false if it can't. */
bool record_open(Record *record, const char *option, const char *path, const json_t *mark);

/* The file, to write to. */
FILE *record_begin(Record *record);

static inline bool record_has_failed(const Record *record) {
    return record->file && (record->failure || ferror(record->file));
}

/* Puts all that was written on the disk, and returns the mark for a save. NULL if that fails. */
json_t *record_mark(Record *record);

/* The mark of a file that a resumed run has not carried on. */
json_t *record_mark_behind(const json_t *mark);

/* A command that was refused before it wrote leaves the file as it was. Says why and returns false
 * if anything failed to be written. */
bool record_close(Record *record, bool refused);

#endif
