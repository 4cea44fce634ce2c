/* The last rung of the ladder: the full closed form of a question's causal past, within a budget.
 */
#ifndef CAROM_COLLIDE_FULL_FORM_H
#define CAROM_COLLIDE_FULL_FORM_H

#include "collide/state.h"

Sign full_form_sign(State *state, const Question *question);

#endif
