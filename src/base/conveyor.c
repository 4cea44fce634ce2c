#include "base/conveyor.h"

#include "base/threads.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

/* A job takes microseconds, and waking a thread takes longer. So a helper spins for about 100 of
 * those before it sleeps. */
enum { SPINS_BEFORE_SLEEP = 4000, SPINS_BEFORE_YIELD = 2000 };

/* On a machine with no processor to spare, helpers do harm: they are stopped with a job in hand, or
 * take the owner's turn and then run out of jobs. So they rest, for many times as long, whenever
 * the owner has waited a millisecond and several jobs' time, or they doze off within a few jobs of
 * being woken. */
static const double MILLISECOND = 1e-3;
enum { JOBS_IN_A_STALL = 4, REST_FOR_STALL = 30, JOBS_BETWEEN_CLOCKS = 64 };

/* Each has a line of the cache to itself. */
typedef struct Counter {
    _Alignas(CACHE_LINE) atomic_size_t value;
} Counter;

struct Conveyor {
    Counter put, claimed, sleepers;
    Counter done[CONVEYOR_SLOTS]; /* one more than the number of the slot's last finished job */
    Chore chore;
    void *context;
    atomic_size_t hands;
    atomic_bool closed, resting;
    Crew crew;
    pthread_mutex_t lock;
    pthread_cond_t woken;
    double rest_until, job_seconds;
    size_t woken_at;
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

Conveyor *conveyor_new(Chore chore, void *context) {
    Conveyor *conveyor = memory_new_aligned(1, sizeof *conveyor);
    conveyor->chore = chore;
    conveyor->context = context;
    pthread_mutex_init(&conveyor->lock, NULL);
    pthread_cond_init(&conveyor->woken, NULL);
    return conveyor;
}

static void wake(Conveyor *conveyor) {
    pthread_mutex_lock(&conveyor->lock);
    atomic_store(&conveyor->sleepers.value, 0);
    pthread_cond_broadcast(&conveyor->woken);
    pthread_mutex_unlock(&conveyor->lock);
}

void conveyor_free(Conveyor *conveyor) {
    atomic_store(&conveyor->closed, true);
    wake(conveyor);
    crew_join(&conveyor->crew);
    pthread_cond_destroy(&conveyor->woken);
    pthread_mutex_destroy(&conveyor->lock);
    free(conveyor);
}

/* Does the oldest job that no hand has, if there is one. `known` is a count of the jobs that have
 * been put on, which spares a look at the true one. */
static bool do_one(Conveyor *conveyor, size_t hand, size_t *known) {
    size_t number = atomic_load_explicit(&conveyor->claimed.value, memory_order_relaxed);
    do {
        if (number >= *known)
            *known = atomic_load_explicit(&conveyor->put.value, memory_order_acquire);
        if (number >= *known)
            return false;
    } while (!atomic_compare_exchange_weak_explicit(&conveyor->claimed.value, &number, number + 1,
                                                    memory_order_relaxed, memory_order_relaxed));
    conveyor->chore(conveyor->context, hand, number % CONVEYOR_SLOTS);
    atomic_store_explicit(&conveyor->done[number % CONVEYOR_SLOTS].value, number + 1,
                          memory_order_release);
    return true;
}

/* A helper may sleep through one job that comes just now. The next wakes it, and the owner never
 * waits for a job that no hand has. */
static void doze(Conveyor *conveyor) {
    pthread_mutex_lock(&conveyor->lock);
    atomic_store(&conveyor->sleepers.value, 1);
    if (!atomic_load(&conveyor->closed))
        pthread_cond_wait(&conveyor->woken, &conveyor->lock);
    pthread_mutex_unlock(&conveyor->lock);
}

static void help(void *context) {
    Conveyor *conveyor = context;
    size_t hand = atomic_fetch_add(&conveyor->hands, 1) + 1;
    size_t known = 0;
    for (int idle = 0; !atomic_load_explicit(&conveyor->closed, memory_order_relaxed);) {
        bool resting = atomic_load_explicit(&conveyor->resting, memory_order_relaxed);
        if (!resting && do_one(conveyor, hand, &known)) {
            idle = 0;
        } else if (!resting && ++idle < SPINS_BEFORE_SLEEP) {
            relax();
        } else {
            doze(conveyor);
            idle = 0;
        }
    }
}

void conveyor_hire(Conveyor *conveyor, size_t count) {
    crew_start(&conveyor->crew, count, help, conveyor);
}

static void rest(Conveyor *conveyor, double wasted) {
    conveyor->rest_until = seconds_now() + REST_FOR_STALL * wasted;
    atomic_store_explicit(&conveyor->resting, true, memory_order_relaxed);
}

void conveyor_put(Conveyor *conveyor, size_t number) {
    atomic_store_explicit(&conveyor->put.value, number + 1, memory_order_release);
    if (!atomic_load_explicit(&conveyor->sleepers.value, memory_order_relaxed))
        return;
    bool resting = atomic_load_explicit(&conveyor->resting, memory_order_relaxed);
    if (!resting &&
        (double)(number - conveyor->woken_at) * conveyor->job_seconds < MILLISECOND / 4) {
        rest(conveyor, MILLISECOND / 4);
    } else if (!resting ||
               (number % JOBS_BETWEEN_CLOCKS == 0 && seconds_now() > conveyor->rest_until)) {
        atomic_store_explicit(&conveyor->resting, false, memory_order_relaxed);
        conveyor->woken_at = number;
        wake(conveyor);
    }
}

static bool is_done(const Conveyor *conveyor, size_t number) {
    return atomic_load_explicit(&conveyor->done[number % CONVEYOR_SLOTS].value,
                                memory_order_acquire) == number + 1;
}

static void wait_long(Conveyor *conveyor, size_t number) {
    double began = seconds_now();
    while (!is_done(conveyor, number))
        sched_yield();
    double waited = seconds_now() - began;
    if (waited > MILLISECOND && waited > JOBS_IN_A_STALL * conveyor->job_seconds)
        rest(conveyor, waited);
}

/* Now and then the owner times a job. */
static bool do_own(Conveyor *conveyor, size_t number, size_t *known) {
    if (number % JOBS_BETWEEN_CLOCKS != 0)
        return do_one(conveyor, 0, known);
    double began = seconds_now();
    bool did = do_one(conveyor, 0, known);
    conveyor->job_seconds = did ? seconds_now() - began : conveyor->job_seconds;
    return did;
}

void conveyor_take(Conveyor *conveyor, size_t number) {
    size_t known = 0;
    for (int spins = 0; !is_done(conveyor, number);) {
        if (do_own(conveyor, number, &known))
            continue;
        if (++spins < SPINS_BEFORE_YIELD)
            relax();
        else
            wait_long(conveyor, number);
    }
}
