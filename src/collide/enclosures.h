/* The state in Arb's enclosures, which always hold the true values. */
#ifndef CAROM_COLLIDE_ENCLOSURES_H
#define CAROM_COLLIDE_ENCLOSURES_H

#include "collide/filter.h"
#include "collide/history.h"

typedef struct Enclosures Enclosures;

/* Borrows the script. */
Enclosures *enclosures_new(const carom_world *world, const Script *script, const Flight *start,
                           slong prec);
void enclosures_free(Enclosures *enclosures);

/* Returns about how many products of machine words it took, with the quartics of any answers since
 * the last. */
double enclosures_apply(Enclosures *enclosures, Event event);

/* Measures accuracy against the greatest speed as it is now, and assesses every ball afresh. */
void enclosures_rescale(Enclosures *enclosures);

/* Narrows a ball's coordinates from their closed forms, where they have them. */
void enclosures_pin(Enclosures *enclosures, uint32_t ball, const Exact *x, const Exact *v,
                    const Exact *a);

/* The bits to which a ball is known, against the world's smallest radius and greatest speed. It
 * steers the precision, and no proof rests on it. */
slong enclosures_accuracy(const Enclosures *enclosures, uint32_t ball);

/* The binary exponent of the time in which that speed covers that radius. */
slong enclosures_time_scale(const Enclosures *enclosures);

void enclosures_shadow(Shadow *out, Enclosures *enclosures, uint32_t ball);

/* Spends only what an answer good to about `bits` needs. */
void enclosures_answer(arb_t out, Enclosures *enclosures, const Question *question, slong bits);

#endif
