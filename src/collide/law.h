/* The sequential laws: which closing contact of an impact bounces next. */
#ifndef CAROM_COLLIDE_LAW_H
#define CAROM_COLLIDE_LAW_H

#include "collide/impact.h"

typedef struct Law {
    carom_law kind;
    uint64_t seed;
} Law;

/* On failure it must still be cleared. */
bool law_init(Law *law, const carom_world *world, const carom_run_options *options,
              carom_error *error);
void law_clear(Law *law);

/* Sets `next` to the contact to bounce, or to NULL if none is closing. False if the run halts. */
bool law_choose(Member **next, Impact *impact, Law *law);

/* Whether, as far as a glance shows, some contact other than this one may be closing too. */
bool law_had_a_choice(Impact *impact, const Member *chosen);

#endif
