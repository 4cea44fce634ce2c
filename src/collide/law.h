/* The sequential laws: which closing contact of an impact bounces next. */
#ifndef CAROM_COLLIDE_LAW_H
#define CAROM_COLLIDE_LAW_H

#include "collide/order.h"

/* Sees each bounce before it happens. There are
 * `closing` closing contacts, and `prescribed` says that the order chose. False if it halts the
 * run. */
typedef bool Steering(void *context, Impact *impact, const Member *next, size_t closing,
                      bool prescribed);

typedef struct Law {
    carom_law kind;
    uint64_t seed;
    Order order;
    Steering *steer; /* or NULL */
    void *context;
} Law;

/* A draw depends on the seed and on the impact's own balls, and not on a shared stream, so neither
 * the precision nor the order of separate impacts can shift it. The total of their collisions rises
 * with each bounce, so no two draws have one key. */
typedef struct DrawKey {
    uint32_t lowest;     /* the impact's first ball */
    uint64_t collisions; /* of that ball */
    uint64_t total;      /* of all the impact's balls */
} DrawKey;

DrawKey law_draw_key(const Impact *impact);
/* Which of `count` closing contacts the random law bounces, from 0. */
uint64_t law_draw(uint64_t seed, DrawKey key, uint64_t count);

/* On failure it must still be cleared. */
bool law_init(Law *law, const carom_world *world, const carom_run_options *options,
              carom_error *error);
void law_clear(Law *law);

/* Sets `next` to the contact to bounce, or to NULL if none is closing. False if the run halts. */
bool law_choose(Member **next, Impact *impact, Law *law);

/* Whether, as far as a glance shows, some contact other than this one may be closing too. */
bool law_had_a_choice(Impact *impact, const Member *chosen);

#endif
