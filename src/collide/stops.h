/* The times that a user names: where a run stops, is sampled and is reversed. */
#ifndef CAROM_COLLIDE_STOPS_H
#define CAROM_COLLIDE_STOPS_H

#include <carom/run.h>

#include "collide/question.h"

typedef struct Stops {
    Scope scope;
    bool by_default; /* nobody asked for `events` */
    Exact until;     /* lost if there is none */
    int64_t events;  /* -1 if there is no such stop */
    Exact every;     /* lost if there is none */
    Exact *at;       /* in rising order */
    size_t at_count;
    Exact *reversals; /* in rising order */
    size_t reversal_count;
    size_t taken;
    Exact sample; /* the next one; lost if none is left before `until` */
} Stops;

/* On failure it must still be cleared. */
bool stops_init(Stops *stops, const carom_world *world, const carom_run_options *options,
                carom_error *error);
void stops_clear(Stops *stops);

/* Evaluates a time to stop at. It must not be negative, and its order with each sample must be
 * proved. `what` names it in the message. */
bool stops_read_time(Exact *out, Stops *stops, const char *formula, const char *what,
                     carom_error *error);

/* `until` may be lost, and `events` -1. */
void stops_move(Stops *stops, const Exact *until, int64_t events);

void stops_pass_sample(Stops *stops);

/* Makes the sample with this number, from 0, the next. */
void stops_seek_sample(Stops *stops, size_t number);

/* The time of a sample, wherever the stop is. It is lost if there are not so many. */
void stops_time_of(Exact *out, Stops *stops, size_t number);

#endif
