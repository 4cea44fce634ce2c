/* A prediction that may be the next collision, and the proofs that one is before another. */
#ifndef CAROM_COLLIDE_CANDIDATE_H
#define CAROM_COLLIDE_CANDIDATE_H

#include "collide/schedule.h"

/* Once the front holds two, each has its time in finer forms. Comparisons use nothing else, so they
 * work for a candidate that has gone stale. */
typedef struct Candidate {
    Prediction prediction;
    bool timed;
    Exact form;
    arb_t enclosure;
} Candidate;

/* The bits count from the time that a ball takes to fly its own length, however late it is. */
void candidate_time(Candidate *candidate, const Schedule *schedule, slong bits);
void candidate_clear(Candidate *candidate);

static inline bool candidate_is_lasting(const Candidate *candidate) {
    return candidate->prediction.kind == PREDICTION_LASTING;
}

/* A pair may be predicted twice. But one contact may also have a collision and a lasting touch
 * ahead of it, or two lasting touches. */
static inline bool prediction_repeats(const Prediction *a, const Prediction *b) {
    return contact_compare(a->contact, b->contact) == 0 && a->which == b->which &&
           (a->kind == PREDICTION_LASTING) == (b->kind == PREDICTION_LASTING);
}

/* The sign of a's time less b's, which both have been given. */
Sign candidate_compare(const Candidate *a, const Candidate *b, Schedule *schedule);

void candidate_transfer(Candidate *candidate, Schedule *schedule, Porter *porter);

#endif
