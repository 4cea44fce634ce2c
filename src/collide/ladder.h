/* Putting a question to the cheapest form that can answer it. */
#ifndef CAROM_COLLIDE_LADDER_H
#define CAROM_COLLIDE_LADDER_H

#include "collide/state.h"

/* A proved sign, from the filter, the closed forms and the enclosures as they stand. */
Sign ladder_glance(State *state, const Question *question);

/* A proved sign, at the cost of replays and of a full closed form if need be. */
Sign ladder_climb(State *state, const Question *question);

/* Halts the run as undecided, naming what ladder_climb could not tell. Returns false. */
bool ladder_give_up(State *state, const Question *question);

/* ladder_climb, and ladder_give_up if that fails. */
bool ladder_decide(Sign *sign, State *state, const Question *question);

/* The accuracy, in bits, past which enclosures are not refined in search of a sign. */
slong ladder_ceiling(const State *state);

/* An enclosure that aims at `bits` of relative accuracy, and the closed form or else a lost one. */
void ladder_enclose(arb_t out, Exact *form, State *state, const Question *question, slong bits);

/* The answer to `digits` proved digits. False, with `out` zeroed, past the limit on precision. */
bool ladder_number(carom_number *out, State *state, const Question *question, int digits);

/* Add "'a' and 'b'", and a time as people read it. */
void describe_contact(Text *out, const State *state, Contact contact);
void describe_time(Text *out, State *state, const Instant *instant);

#endif
