/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/threads.h"

#include <carom/common.h>

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* As much as a main thread usually has. Some systems give other threads far less. */
enum { STACK_BYTES = 8 << 20 };

/* The addresses that a thread sets aside: its stack, and the heap that glibc gives it. */
enum { RESERVED_BYTES = STACK_BYTES + (64 << 20) };

static long usable_processors(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

bool threads_check(int asked, carom_error *error) {
    return (asked >= 0 && asked <= CAROM_MAX_THREADS) ||
           error_set(error, "the threads must number from 1 to %d", CAROM_MAX_THREADS);
}

int threads_wanted(int asked) {
    long count = asked ? asked : usable_processors();
    return count < 1 ? 1 : count > CAROM_MAX_THREADS ? CAROM_MAX_THREADS : (int)count;
}

int threads_within(int asked, size_t budget, double bytes) {
    double most = (double)budget / 2 / bytes;
    int count = threads_wanted(asked);
    return count <= most ? count : most < 1 ? 1 : (int)most;
}

static void *serve(void *context) {
    const Crew *crew = context;
    crew->work(crew->context);
    carom_thread_cleanup();
    return NULL;
}

/* A fault belongs to the thread that makes it, and what a blocked one does is undefined. */
static sigset_t outside_signals(void) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t set;
    sigfillset(&set);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&set, faults[i]);
    return set;
}

/* Under a limit on addresses, threads take at most a quarter of them. */
static size_t afforded(size_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 4 / RESERVED_BYTES < count)
        return limit.rlim_cur / 4 / RESERVED_BYTES;
    return count;
}

size_t crew_start(Crew *crew, size_t count, void (*work)(void *context), void *context) {
    *crew = (Crew){.work = work, .context = context};
    count = afforded(count);
    pthread_attr_t attributes;
    if (count == 0 || pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* A new thread inherits the mask. */
    sigset_t blocked = outside_signals();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    pthread_t thread;
    while (crew->threads.count < count && pthread_create(&thread, &attributes, serve, crew) == 0)
        LIST_PUSH(crew->threads, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return crew->threads.count;
}

void crew_join(Crew *crew) {
    for (size_t i = 0; i < crew->threads.count; i++)
        pthread_join(crew->threads.items[i], NULL);
    free(crew->threads.items);
    *crew = (Crew){0};
}
