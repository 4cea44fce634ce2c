#include "progress.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30 };

static const double FIRST_DRAWN_AFTER = 0.3;
static const double REDRAWN_AFTER = 0.1;
static const double SAME_REQUEST_WITHIN = 0.1;

static volatile sig_atomic_t interrupted;
static struct {
    bool wanted;
    bool showing;
    double began;
    double due;
} bar;

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* One request may come as two signals, as when `timeout` sends one to the process and one to its
 * group. So only a later signal ends the program. */
static void on_signal(int number) {
    static double first;
    if (!interrupted) {
        first = seconds();
        interrupted = 1;
    } else if (seconds() - first > SAME_REQUEST_WITHIN) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

void progress_begin(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigaction hangup;
    sigfillset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    bar.wanted = isatty(STDERR_FILENO);
    bar.began = seconds();
    bar.due = bar.began + FIRST_DRAWN_AFTER;
}

bool progress_report(void *context, double share) {
    (void)context;
    if (bar.wanted && seconds() >= bar.due) {
        share = share > 1 ? 1 : (share > 0 ? share : 0);
        int filled = (int)(share * BAR_WIDTH);
        (void)fprintf(stderr, "\r\033[K[%-*.*s] %3d%%  %.0f s", BAR_WIDTH, filled,
                      "##############################", (int)(100 * share), seconds() - bar.began);
        bar.showing = true;
        bar.due = seconds() + REDRAWN_AFTER;
    }
    return !interrupted;
}

void progress_erase(void) {
    if (bar.showing)
        (void)fputs("\r\033[K", stderr);
    bar.showing = false;
}
