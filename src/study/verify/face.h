/* Walls with ends, or with balls on both sides. A ball meets a face only where it is over it:
 * between its edges, and not behind its carrier by more than a late contact explains. Each function
 * here takes any approach, and treats one that is not with such a face as unbounded. */
#ifndef CAROM_STUDY_VERIFY_FACE_H
#define CAROM_STUDY_VERIFY_FACE_H

#include "study/verify/tube.h"

static inline bool approach_is_two_sided(const Approach *approach) {
    return approach->shape && approach->shape->piece->two_sided;
}

/* Whether the ball is between the edges at a time. */
bool face_is_between(const Stage *stage, const Approach *approach, Doubt doubt, double time);

/* The first time from `from` to `to` at which it may not be, or infinity. */
double face_first_exit(const Stage *stage, const Approach *approach, double from, double to);

/* How far behind the carrier a contact that comes `lag` late may leave the centre, up to `to`. */
double face_lateness(const Approach *approach, double lag, double to);

/* As approach_first_chance, for a ball that may be over the face. */
double face_first_chance(const Stage *stage, const Approach *approach, double lenience, double lag,
                         double from, double to);

/* Whether two approaches of one ball are with the two sides of one surface, as of a time. */
bool faces_are_opposed(const Approach *first, const Approach *second, double time);

/* Whether a sample's ball is over the face, with its centre in front. */
bool face_is_faced(const Stage *stage, const Approach *approach, const Gap *gap);

#endif
