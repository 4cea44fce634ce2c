/* Where a trace left the right path. The balls are followed forwards from the earlier sample and
 * backwards from the later one. Both paths are right up to the fault, so a leg of one meets a leg
 * of the other there, and how they meet tells its kind. */
#ifndef CAROM_STUDY_VERIFY_DEPARTURE_H
#define CAROM_STUDY_VERIFY_DEPARTURE_H

#include "study/verify/interval.h"

typedef enum Junction {
    JUNCTION_NONE,   /* the legs have nothing to do with each other */
    JUNCTION_SAME,   /* they are one flight */
    JUNCTION_OFFSET, /* they are parallel */
    JUNCTION_KINK    /* they cross */
} Junction;

typedef struct Departure {
    Junction junction;
    uint32_t ball;
    const Meeting *due; /* that should have ended the forward leg, or NULL */
    double time;        /* of the kink, or else of the end of the forward leg */
    double blur;        /* how far off that may be */
    Tube before, after; /* the two legs, at that time */
} Departure;

/* Gathers the present group and other stray balls, the near ones first, into `suspects`, and
 * follows them back. */
void departure_prepare(Interval *interval);

/* Of one of the suspects. */
Departure departure_of(const Interval *interval, uint32_t ball);

/* Whether a ball is outside its tube. */
bool is_stray(const Interval *interval, uint32_t ball);

/* Whether it ends with the velocity of its last flight that is known to be free. */
bool has_right_velocity(const Interval *interval, uint32_t ball);

#endif
