/* The ladder's stand-in for a run in plain floats: every question has one rung. */
#ifndef CAROM_COLLIDE_PLAIN_H
#define CAROM_COLLIDE_PLAIN_H

#include "collide/state.h"

/* Zero if the answer is within its rounding of zero. Unknown only after an overflow. */
Sign plain_sign(State *state, const Question *question);

/* How far rounding may have moved the answer, for a question that the filter takes. */
double plain_noise(State *state, const Question *question);

/* The time of an instant, as narrowly as a double holds it. */
Approx plain_time(State *state, const Instant *instant);

/* False, with the run halted, if time has run so long that speeds too small for the filter would
 * show. */
bool plain_check_range(State *state);

/* Whether a contact that is parting at this instant, and that gravity bends, is too slow to open by
 * more than its rounding. Such hops would go on for ever, driven by rounding alone. */
bool plain_is_faint(State *state, Contact contact, const Instant *at);

/* False, with `out` zeroed, after an overflow. */
bool plain_number(carom_number *out, State *state, const Question *question, int digits);

#endif
