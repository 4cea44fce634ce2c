/* The threads of a study. The one that owns a team hands out jobs, works on them too, and alone
 * calls the progress callback.
 *
 * No result may depend on the number of threads. So a job reads only what stands still while it
 * may run, and writes only what is its own; and the owner takes the results in the jobs' order. */
#ifndef CAROM_STUDY_TEAM_H
#define CAROM_STUDY_TEAM_H

#include "base/threads.h"
#include "study/pulse.h"

#include <stdatomic.h>

/* It must stay at its address. */
typedef struct Team {
    size_t size;  /* with the owner */
    Pulse *pulse; /* or NULL */
    atomic_bool stopped;
    Crew crew; /* started when there are first two jobs to do */
    bool started;

    pthread_mutex_t lock; /* of what follows, and of the queues */
    pthread_cond_t added, finished;
    struct Queue *queues; /* the latest first */
    size_t hands;
    bool closing;
} Team;

/* The thread that does a job. */
typedef struct Hand {
    struct Queue *queue;
    size_t number; /* below the team's size; the owner's is 0 */
    Pulse pulse;   /* which stops if the team's does, or the result is no longer wanted */
} Hand;

typedef void Job(void *context, size_t index, Hand *hand);

/* `threads` is as threads_wanted takes it. */
void team_init(Team *team, int threads, Pulse *pulse);
void team_clear(Team *team);

/* Does the jobs from 0 to `count` - 1, all of them. */
void team_do(Team *team, size_t count, Job *job, void *context);

/* As qsort, for an order in which no two items are equal. */
void team_sort(Team *team, void *items, size_t count, size_t size,
               int (*compare)(const void *, const void *));

/* A part of `count` items, of which each job has `each`. */
typedef struct Stretch {
    size_t from, to;
} Stretch;

static inline size_t stretch_count(size_t count, size_t each) {
    return (count + each - 1) / each;
}

static inline Stretch stretch_at(size_t index, size_t count, size_t each) {
    size_t from = index * each;
    return (Stretch){from, count - from < each ? count : from + each};
}

/* Jobs that are done ahead of the owner, which meanwhile takes the results of earlier ones. Each
 * is given a place below `window` as its index, and taken <= begun <= added <= taken + window. */
typedef struct Queue {
    Team *team;
    Job *job;
    void *context;
    size_t window;
    size_t taken, begun, added, running;
    bool *done; /* for each place */
    atomic_bool closed;
    struct Queue *next;
} Queue;

/* Queues are closed in the reverse of the order in which they were opened. */
void queue_open(Queue *queue, Team *team, size_t window, Job *job, void *context);

/* Jobs that have not begun are dropped, and the others are stopped and waited for. */
void queue_close(Queue *queue);

static inline bool queue_is_empty(const Queue *queue) {
    return queue->taken == queue->added;
}

static inline bool queue_is_full(const Queue *queue) {
    return queue->added == queue->taken + queue->window;
}

/* The place of the next job, which the owner fills in before it adds the job. */
static inline size_t queue_next(const Queue *queue) {
    return queue->added % queue->window;
}

void queue_add(Queue *queue, size_t count);

/* Waits for the oldest job, and returns its place. */
size_t queue_take(Queue *queue);

#endif
