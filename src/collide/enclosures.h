/* The state in Arb's enclosures, which always hold the true values. */
#ifndef CAROM_COLLIDE_ENCLOSURES_H
#define CAROM_COLLIDE_ENCLOSURES_H

#include "collide/filter.h"
#include "collide/history.h"

typedef struct Enclosures Enclosures;

/* Borrows the script. No result depends on the number of threads. */
Enclosures *enclosures_new(const carom_world *world, const Script *script, Flights start,
                           slong prec, int threads);
void enclosures_free(Enclosures *enclosures);

/* A lone oblique collision is "relayed": it is worked out while the run goes on, and collected a
 * few collisions later, or when its result is needed. The recipient is then told of each of its
 * balls. */
typedef struct Recipient {
    void (*receive)(void *context, uint32_t ball, const Shadow *shadow, slong accuracy);
    void *context;
} Recipient;

void enclosures_set_recipient(Enclosures *enclosures, Recipient recipient);

/* Whether the latest impact is relayed. */
bool enclosures_are_relaying(const Enclosures *enclosures);

void enclosures_prefetch(const Enclosures *enclosures, uint32_t ball);

/* Collects every collision that is. */
void enclosures_settle(Enclosures *enclosures);

/* Returns about how many products of machine words it took, with the quartics of any answers since
 * the last. */
double enclosures_apply(Enclosures *enclosures, Event event);

/* Measures accuracy against the greatest speed as it is now, and assesses every ball afresh. */
void enclosures_rescale(Enclosures *enclosures);

/* Narrows a ball's coordinates from their closed forms, where they have them. */
void enclosures_pin(Enclosures *enclosures, uint32_t ball, const Exact *x, const Exact *v,
                    const Exact *a);

/* The next call and enclosures_shadow are for a ball that has just been pinned.
 *
 * The bits to which a ball is known, against the world's smallest radius and greatest speed. It
 * steers the precision, and no proof rests on it. */
slong enclosures_accuracy(const Enclosures *enclosures, uint32_t ball);

/* The binary exponent of the time in which that speed covers that radius. */
slong enclosures_time_scale(const Enclosures *enclosures);

void enclosures_shadow(Shadow *out, Enclosures *enclosures, uint32_t ball);

/* Spends only what an answer good to about `bits` needs. */
void enclosures_answer(arb_t out, Enclosures *enclosures, const Question *question, slong bits);

/* Reading needs new enclosures of the same precision. Writing collects nothing that is relayed. */
void enclosures_transfer(Enclosures *enclosures, Porter *porter);

#endif
