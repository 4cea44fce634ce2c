/* The events of a run, as the JSON that web/format.js describes. */
#ifndef CAROM_DRAW_PAGE_JOURNAL_H
#define CAROM_DRAW_PAGE_JOURNAL_H

#include <carom/draw.h>

#include "base/memory.h"
#include "draw/page/json.h"
#include "formula/units.h"

/* A run is stopped soon after so many, as a browser could not hold a much larger page. */
enum { JOURNAL_MAX_EVENTS = 200000 };

/* All zero is an empty one. */
typedef struct Journal {
    Text events; /* the last is left open, for its writer to add to */
    size_t count;
    const Dimension *clock; /* of the times */
    LIST(char *) forms;     /* the long closed forms, which events refer to by number */
    /* NULL unless some number is to be converted. All must then come with GUARD_DIGITS more. */
    const carom_units *units;
} Journal;

/* How far a run's numbers can be trusted. */
typedef struct Trust {
    int digits;      /* proved; 0 in plain floats */
    int bits;        /* of those floats */
    int64_t assumed; /* ties */
} Trust;

void journal_clear(Journal *journal);

/* Adds `before`, and the label and the scale of the unit in which a dimension is shown. Every one
 * is to be declared like this before the first event. NULL stands for a number that has no unit. */
void journal_declare(Text *json, const char *before, Journal *journal, const carom_units *units,
                     const Dimension *dimension);

/* Begins an event, which stays open until the next. */
void journal_open(Journal *journal, const char *kind, const carom_number *time);

/* Adds `before` and a number in SI to the open event. A zeroed one has no digits. */
void journal_add(Journal *journal, const char *before, const carom_number *number,
                 const Dimension *dimension);

static inline bool journal_has_room(const Journal *journal) {
    return journal->count <= JOURNAL_MAX_EVENTS;
}

/* How the run ended. One that was interrupted for lack of room has reached a limit. */
void journal_end(carom_ending *ending, const Journal *journal, carom_status status,
                 const char *reason);

/* Adds the members `events`, `forms` and `ending` to an open object. */
void journal_write(Text *json, const Journal *journal, const carom_ending *ending, Trust trust);

#endif
