/* The front: the collisions that may be the next, in their true order.
 *
 * Nearly always it holds one, which the filter has proved to be the earliest. Where several have
 * times that can't be told apart or proved equal, the front is "blurred", and they are taken in
 * contact order. That is sound only for impacts that can't affect each other, which gather.c then
 * proves. docs/proofs.md has the argument. */
#ifndef CAROM_COLLIDE_FRONT_H
#define CAROM_COLLIDE_FRONT_H

#include "collide/schedule.h"

typedef struct Front {
    Schedule *schedule;
    LIST(struct Candidate *) heap;
    struct Candidate *spare; /* room for the next, or NULL */
    bool blurred;
    bool reordered;         /* an impact near the present was taken while the front was blurred */
    slong usual_bits, bits; /* times that agree to this many are not told apart */
} Front;

void front_init(Front *front, Schedule *schedule, int digits);
void front_clear(Front *front);

/* Finds the next collision that is no later than `limit`, which may be NULL. It stays the next one
 * until one of its balls bounces. If a lasting contact comes first, the run halts there. */
Search front_next(Front *front, const Instant *limit, Instant *next);

/* Notes that the impact of the next collision is being resolved. */
void front_commit(Front *front);

/* Sets `found` to every collision and lasting contact that may come by `horizon` on the present
 * flights, and perhaps some later ones. Every lease then lasts that long. False if the run halts.
 */
bool front_survey(Front *front, double horizon, Predictions *found);

/* Notes that the run has moved on to a time before which nothing is left to collide. `blurred` says
 * that it may be earlier, by less than can be seen, than something that has been carried out. */
void front_pass(Front *front, Approx when, bool blurred);

/* One of the heap, or NULL if it has gone stale. */
const Prediction *front_candidate(const Front *front, size_t index);

/* Whether a collision at this contact is among the candidates. */
bool front_holds(const Front *front, Contact contact);

/* An upper bound on how long before the next collision any other can be. */
void front_window(mag_t out, const Front *front);

/* Orders the front again at a higher precision. False if that is past the ceiling. */
bool front_sharpen(Front *front);

/* Reading needs an empty front, and its schedule to have been read. If its digits are new, the
 * candidates are ordered afresh. */
void front_transfer(Front *front, Porter *porter);

#endif
