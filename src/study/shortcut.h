/* Runs of the random law with no engine. All runs of a world are alike up to its first choice. From
 * there a fork makes the law's own draws, and if nothing collides after that impact, the run is
 * over.
 */
#ifndef CAROM_STUDY_SHORTCUT_H
#define CAROM_STUDY_SHORTCUT_H

#include "study/aftermath.h"
#include "study/portrait.h"

/* It must stay at its address. All zero is one that never applies. Threads may share one. */
typedef struct Shortcut {
    Branch branch; /* up to the first choice, or to the end if there is none */
    bool usable;
    Budget budget;
    Fork fork;
    Aftermath aftermath;
    DrawKey key; /* at the fork */
} Shortcut;

void shortcut_init(Shortcut *shortcut, const Course *course);
void shortcut_clear(Shortcut *shortcut);

/* Whether the world has no choice before its stop, so that every run is the same. */
static inline bool shortcut_is_whole(const Shortcut *shortcut) {
    return shortcut->branch.run && !shortcut->branch.paused;
}

/* Makes the run with this seed, in a new sequel, which must be cleared either way. False if it
 * takes the engine. */
bool shortcut_run(Sequel *sequel, const Shortcut *shortcut, uint64_t seed);

/* Of a run that it has made. */
void shortcut_portray(Portrait *out, Sequel *sequel, Namer *namer);

#endif
