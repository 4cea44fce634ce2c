/* Putting a question to the cheapest form that can answer it. */
#ifndef CAROM_COLLIDE_LADDER_H
#define CAROM_COLLIDE_LADDER_H

#include "collide/state.h"

/* A proved sign, from the filter, the closed forms and the enclosures as they stand. */
Sign ladder_glance(State *state, const Question *question);

/* A proved sign, by any rung; or an assumed zero, if the run allows those. */
Sign ladder_climb(State *state, const Question *question);

/* Halts the run as undecided, naming what ladder_climb could not tell. Returns false. */
bool ladder_give_up(State *state, const Question *question);

/* ladder_climb, and ladder_give_up if that fails. */
bool ladder_decide(Sign *sign, State *state, const Question *question);

/* The accuracy, in bits, at which what enclosures still can't tell from zero is likely a true tie.
 */
slong ladder_patience(const State *state);

/* Notes a value that is not zero. As inelastic bounces die away, such values grow ever smaller, and
 * the ladder's accuracies follow them down. */
void ladder_note_depth(State *state, const arb_t value);

/* Whether they have followed them as far as they will. */
bool ladder_is_too_deep(const State *state);

/* The accuracy, in bits, past which enclosures are not refined in search of a sign. */
slong ladder_ceiling(const State *state);

/* An enclosure that aims at `bits` of relative accuracy, and whatever form the answer has. */
void ladder_enclose(arb_t out, Exact *form, State *state, const Question *question, slong bits);

/* The answer, to about a double's precision. */
Approx ladder_approx(State *state, const Question *question);

/* Sets the laps of a position or a point so that it lies in the periodic box. One that is too near
 * a side for its place to be told is put on the lower side. */
void ladder_wrap(State *state, Question *question);

/* A crushed ball has no velocity in the limit, and so the totals have none. */
bool ladder_is_undefined(const State *state, const Question *question);

/* The answer to `digits` proved digits. False, with `out` zeroed, past the limit on precision. */
bool ladder_number(carom_number *out, State *state, const Question *question, int digits);

/* Counts and shows a decision that was taken without proof. */
void ladder_assume(State *state, const char *message);

#endif
