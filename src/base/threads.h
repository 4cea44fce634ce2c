/* Threads that help the calling one. */
#ifndef CAROM_BASE_THREADS_H
#define CAROM_BASE_THREADS_H

#include "base/error.h"
#include "base/memory.h"

#include <pthread.h>

/* Whether an option is from 0 to CAROM_MAX_THREADS. */
bool threads_check(int asked, carom_error *error);

/* `asked`, or for 0 the number of processors that the process may use. It is from 1 to
 * CAROM_MAX_THREADS. */
int threads_wanted(int asked);

/* threads_wanted, but no more than fit in half of a memory budget if each takes that many bytes. */
int threads_within(int asked, size_t budget, double bytes);

/* Threads that all run one function. It must not move until it is joined. All zero is a crew of
 * none. */
typedef struct Crew {
    LIST(pthread_t) threads;
    void (*work)(void *context);
    void *context;
} Crew;

/* Starts up to `count` threads, and returns how many the system gave, which may be none. Signals
 * are left to the program's own threads, and each frees FLINT's caches as it ends. */
size_t crew_start(Crew *crew, size_t count, void (*work)(void *context), void *context);

/* Waits until `work` has returned in each, and leaves a crew of none. */
void crew_join(Crew *crew);

#endif
