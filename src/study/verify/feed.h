/* A trace as a stream of frames of doubles, each with a bound on its rounding. It reads a little
 * ahead at the start, to learn how the numbers are written. */
#ifndef CAROM_STUDY_VERIFY_FEED_H
#define CAROM_STUDY_VERIFY_FEED_H

#include <carom/system.h>

#include "study/verify/inquiry.h"
#include "study/verify/rounding.h"

enum { OF_POSITION, OF_VELOCITY, OF_TIME, OF_SPIN, NUMBER_KINDS };

typedef struct FeedColumn {
    int column;
    int kind;
} FeedColumn;

/* A frame has a slot for each ball, or one for a continuous system. */
typedef struct Reading {
    Stamp stamp;
    double *values; /* for each slot, the columns in order */
    int64_t *lines; /* of each slot, or 0 if the frame has no row for it */
    double low[MAX_DIMENSION], size[MAX_DIMENSION]; /* of the box, if positions are scaled */
    /* The value that ends the file with no line end after it, or NULL. */
    const double *unterminated;
    double last_place; /* what a unit in its last digit is worth; infinite if it may lack an
                          exponent */
} Reading;

typedef struct Feed {
    /* The caller sets these after feed_open. `place` gives the slot of each row. */
    LIST(FeedColumn) columns;
    size_t slot_count;
    bool (*place)(void *context, Indices *slots, const TraceFrame *frame, carom_error *error);
    void *context;

    Inquiry *inquiry;
    Trace *trace;
    Indices slots;
    LIST(Reading) queue;
    size_t filled, taken;
    double dt;
    Habit habits[NUMBER_KINDS];
    Rounding roundings[NUMBER_KINDS];
    int64_t frames;
    bool in_steps;
    double last_time, last_span; /* as the trace counts */
    bool uneven;                 /* the spans between frames have differed */
    double handed_time;
} Feed;

/* It must be closed either way. */
bool feed_open(Feed *feed, Inquiry *inquiry, carom_error *error);
void feed_close(Feed *feed);

/* Sets the columns and the slot for a continuous system: its coordinates, and their partners if the
 * trace has those. */
bool feed_system(Feed *feed, const carom_system *system, carom_error *error);

/* Sets `reading`, which lasts until the next call, or sets it to NULL at the end. */
bool feed_next(const Reading **reading, Feed *feed, carom_error *error);

/* How far the value in one of the columns may be off. */
double feed_error(const Feed *feed, size_t column, double value);

/* Reports the last line as cut off, and returns false. */
bool feed_refuse_cut(const Feed *feed, const Reading *reading, carom_error *error);

/* Notes any rounding that is coarser than the tolerance, and records where the trace ended. */
void feed_conclude(const Feed *feed, const Stamp *last);

#endif
