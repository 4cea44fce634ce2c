#include "study/team.h"

#include <time.h>

/* How often an owner that waits calls the progress callback. */
enum { BEAT_NANOSECONDS = 50000000, SECOND_NANOSECONDS = 1000000000 };

void team_init(Team *team, int threads, Pulse *pulse) {
    *team = (Team){.size = (size_t)threads_wanted(threads), .pulse = pulse};
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->added, NULL);
    pthread_cond_init(&team->finished, NULL);
}

void team_clear(Team *team) {
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->added);
    pthread_mutex_unlock(&team->lock);
    crew_join(&team->crew);
    pthread_cond_destroy(&team->finished);
    pthread_cond_destroy(&team->added);
    pthread_mutex_destroy(&team->lock);
}

/* For the owner. */
static void heed_pulse(Team *team) {
    if (team->pulse && !pulse_beat(team->pulse))
        team->stopped = true;
}

static bool hand_beat(void *context, IGNORED double share) {
    const Hand *hand = context;
    if (hand->number == 0)
        heed_pulse(hand->queue->team);
    return !hand->queue->team->stopped && !hand->queue->closed;
}

/* Called with the lock, which it lets go of meanwhile. */
static void do_next(Queue *queue, size_t number) {
    Team *team = queue->team;
    size_t place = queue->begun++ % queue->window;
    queue->running++;
    pthread_mutex_unlock(&team->lock);
    Hand hand = {queue, number, {.on_progress = hand_beat, .context = &hand}};
    queue->job(queue->context, place, &hand);
    pthread_mutex_lock(&team->lock);
    queue->running--;
    queue->done[place] = true;
    if (number > 0)
        pthread_cond_signal(&team->finished);
}

static void serve(void *context) {
    Team *team = context;
    pthread_mutex_lock(&team->lock);
    size_t number = ++team->hands;
    while (!team->closing) {
        Queue *queue = team->queues;
        while (queue && queue->begun == queue->added)
            queue = queue->next;
        if (queue)
            do_next(queue, number);
        else
            pthread_cond_wait(&team->added, &team->lock);
    }
    pthread_mutex_unlock(&team->lock);
}

/* Called with the lock, which it lets go of meanwhile. */
static void await_a_job(Team *team) {
    struct timespec due;
    clock_gettime(CLOCK_REALTIME, &due);
    due.tv_nsec += BEAT_NANOSECONDS;
    due.tv_sec += due.tv_nsec / SECOND_NANOSECONDS;
    due.tv_nsec %= SECOND_NANOSECONDS;
    if (pthread_cond_timedwait(&team->finished, &team->lock, &due) == 0)
        return;
    pthread_mutex_unlock(&team->lock);
    heed_pulse(team);
    pthread_mutex_lock(&team->lock);
}

void queue_open(Queue *queue, Team *team, size_t window, Job *job, void *context) {
    *queue = (Queue){team, job, context, window, .done = memory_new(window, sizeof(bool))};
    pthread_mutex_lock(&team->lock);
    queue->next = team->queues;
    team->queues = queue;
    pthread_mutex_unlock(&team->lock);
}

void queue_close(Queue *queue) {
    Team *team = queue->team;
    pthread_mutex_lock(&team->lock);
    team->queues = queue->next;
    queue->closed = true;
    while (queue->running > 0)
        await_a_job(team);
    pthread_mutex_unlock(&team->lock);
    free(queue->done);
}

void queue_add(Queue *queue, size_t count) {
    Team *team = queue->team;
    pthread_mutex_lock(&team->lock);
    queue->added += count;
    bool shared = queue->added - queue->taken > 1;
    if (shared)
        (count > 1 ? pthread_cond_broadcast : pthread_cond_signal)(&team->added);
    pthread_mutex_unlock(&team->lock);
    if (shared && !team->started) {
        team->started = true;
        crew_start(&team->crew, team->size - 1, serve, team);
    }
}

size_t queue_take(Queue *queue) {
    Team *team = queue->team;
    size_t place = queue->taken++ % queue->window;
    pthread_mutex_lock(&team->lock);
    while (!queue->done[place]) {
        if (queue->begun < queue->added)
            do_next(queue, 0);
        else
            await_a_job(team);
    }
    queue->done[place] = false;
    pthread_mutex_unlock(&team->lock);
    return place;
}

void team_do(Team *team, size_t count, Job *job, void *context) {
    Queue queue;
    queue_open(&queue, team, count, job, context);
    queue_add(&queue, count);
    while (!queue_is_empty(&queue))
        queue_take(&queue);
    queue_close(&queue);
}
