#include "collide/identity.h"

enum { STAND_IN_BITS = 256 };

/* Leaves `out` lost if the answer has a form already. */
static void name_answer(Exact *out, State *state, const Question *question, const Exact *form) {
    exact_clear(out);
    if (!exact_is_lost(form))
        return;
    arb_t enclosure;
    arb_init(enclosure);
    enclosures_answer(enclosure, state->enclosures, question, STAND_IN_BITS);
    exact_stand_in(out, ++state->serial, enclosure);
    arb_clear(enclosure);
}

void identity_name_time(State *state) {
    EXACT_LOCAL(form);
    EXACT_LOCAL(named);
    Question question = {ASK_TIME, .at = &state->now};
    forms_answer(&form, state->forms, &question);
    name_answer(&named, state, &question, &form);
    forms_adopt_time(state->forms, &named);
}

/* The stand-in is for the ball's position now, and its line is written from there. That keeps the
 * relation that a ball which stops stays where it is. */
void identity_name_ball(State *state, uint32_t ball) {
    if (!state->deep[ball])
        return;
    Field *field = forms_field(state->forms);
    SCOPED(flight_clear) Flight named = {0};
    EXACT_LOCAL(travel);
    for (int k = 0; k < state->world->dimension; k++) {
        Question question = {ASK_VELOCITY, &state->now, .contact = {ball, ball}, .axis = k};
        const Exact *v = &forms_v(state->forms, ball)[k];
        name_answer(&named.v[k], state, &question, v);
        question.quantity = ASK_POSITION;
        name_answer(&named.x[k], state, &question, &forms_x(state->forms, ball)[k]);
        question.quantity = ASK_TIME;
        forms_answer(&travel, state->forms, &question);
        exact_mul(&travel, &travel, exact_is_lost(v) ? &named.v[k] : v, field);
        exact_sub(&named.x[k], &named.x[k], &travel, field);
    }
    forms_adopt_ball(state->forms, ball, named.x, named.v);
}
