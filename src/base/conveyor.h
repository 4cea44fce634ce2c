/* A conveyor of jobs that don't depend on each other. One thread puts them on, and takes them off
 * in the same order. In between, any hand may do one: a helper's, or that thread's own, once it
 * needs the result. So what it sees does not depend on how many helpers there are. */
#ifndef CAROM_BASE_CONVEYOR_H
#define CAROM_BASE_CONVEYOR_H

#include <stddef.h>

enum { CONVEYOR_SLOTS = 32 };

typedef struct Conveyor Conveyor;

/* Hand 0 is the owner's. The job numbered n, from 0, is in slot n % CONVEYOR_SLOTS. */
typedef void (*Chore)(void *context, size_t hand, size_t slot);

Conveyor *conveyor_new(Chore chore, void *context);
/* Jobs that are still on it may or may not be done. */
void conveyor_free(Conveyor *conveyor);

/* Starts up to this many helpers, with the hands from 1 on. Call it once at most. */
void conveyor_hire(Conveyor *conveyor, size_t count);

/* Puts on the job with this number, which is the next. Its slot's last job must have been taken. */
void conveyor_put(Conveyor *conveyor, size_t number);

/* Returns once the job with this number is done. Those before it must have been taken. A job may be
 * taken again, until its slot has another. */
void conveyor_take(Conveyor *conveyor, size_t number);

#endif
