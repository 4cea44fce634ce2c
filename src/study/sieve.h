/* Sorting the ends of many runs into equal outcomes. Fingerprints prove nearly all of them
 * different, and only those that overlap are run again to be compared. */
#ifndef CAROM_STUDY_SIEVE_H
#define CAROM_STUDY_SIEVE_H

#include "study/portrait.h"
#include "study/team.h"

typedef struct Mark {
    double low, high; /* the fingerprint's bounds */
    size_t index;
} Mark;

static inline Mark mark_of(Approx fingerprint, size_t index) {
    return (Mark){approx_lower(fingerprint), approx_upper(fingerprint), index};
}

typedef struct Sieve {
    const carom_world *world;
    void *context;
    /* Called on any of the team's threads. */
    void (*portray)(Portrait *out, void *context, size_t index, Namer *namer, Effort effort);
    /* The outcome of `index` is proved to be that of `leader`, which is less, and may later be
     * merged in its turn. Called on the owner's thread, while nothing is portrayed. */
    void (*merge)(void *context, size_t leader, size_t index);
    /* Whether to merge by names alone. That is an equivalence on runs, so it can be done on any
     * parts in any order, and the whole comes out the same. */
    bool by_names;
    /* Set by sieve_sift: the outcomes that can't be told from an earlier one, nor proved equal to
     * it.
     */
    size_t doubts;
} Sieve;

/* The reason that a study gives for them. */
#define SIEVE_DOUBTS                                                               \
    "%zu of the outcomes can't be told from others, and have no closed form that " \
    "proves them equal; they are counted apart"

/* Leaves the marks sorted by their low ends. */
void sieve_sift(Sieve *sieve, Mark *marks, size_t count, Team *team);

#endif
