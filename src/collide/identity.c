#include "collide/identity.h"

enum { STAND_IN_BITS = 256 };

void place_clear(Place *place) {
    for (int k = 0; k < MAX_DIMENSION; k++)
        exact_clear(&place->at[k]);
}

void identity_close_normal(State *state, Contact contact, size_t touch) {
    if (contact_is_flat(state->world, contact) ||
        !(forms_has_formal(state->forms, contact.ball) ||
          (!contact_is_wall(state->world, contact) &&
           forms_has_formal(state->forms, contact.other))))
        return;
    Approx rough[MAX_DIMENSION];
    for (int k = 0; k < state->world->dimension; k++)
        rough[k] = filter_answer(
            state->filter, &(Question){ASK_SEPARATION, &state->now, .contact = contact, .axis = k});
    state->stats.by_identity += forms_close_normal(state->forms, touch, rough);
}

/* The answer's form, or else a new stand-in. */
static void name_answer(Exact *out, State *state, const Question *question) {
    forms_answer(out, state->forms, question);
    if (!exact_is_lost(out))
        return;
    arb_t enclosure;
    arb_init(enclosure);
    enclosures_answer(enclosure, state->enclosures, question, STAND_IN_BITS);
    exact_stand_in(out, ++state->serial, enclosure);
    arb_clear(enclosure);
}

void identity_name_time(State *state) {
    EXACT_LOCAL(time);
    name_answer(&time, state, &(Question){ASK_TIME, .at = &state->now});
    forms_adopt_time(state->forms, &time);
}

/* The largest coordinate is the square root of what the others leave. */
void identity_name_normal(State *state, Contact contact, size_t touch) {
    const carom_world *world = state->world;
    if (contact_is_of_particles(world, contact))
        return;
    Question normal = {ASK_NORMAL, &state->now, .contact = contact, .touch = touch};
    SCOPED(place_clear) Place apart = {0};
    Approx largest = {0, 0};
    int main_axis = 0;
    bool lost = false;
    for (int k = 0; k < world->dimension && !contact_is_flat(world, contact); k++) {
        normal.axis = k;
        forms_answer(&apart.at[k], state->forms, &normal);
        lost = lost || exact_is_lost(&apart.at[k]);
        Approx rough = filter_answer(
            state->filter, &(Question){ASK_SEPARATION, &state->now, .contact = contact, .axis = k});
        main_axis = fabs(rough.mid) > fabs(largest.mid) ? k : main_axis;
        largest = main_axis == k ? rough : largest;
    }
    if (!lost || approx_sign(largest) == SIGN_UNKNOWN)
        return;
    SCOPED(exact_clear) Exact rest = EXACT_SMALL(1);
    EXACT_LOCAL(term);
    for (normal.axis = 0; normal.axis < world->dimension; normal.axis++) {
        if (normal.axis == main_axis)
            continue;
        name_answer(&apart.at[normal.axis], state, &normal);
        exact_mul(&term, &apart.at[normal.axis], &apart.at[normal.axis], forms_field(state->forms));
        exact_sub(&rest, &rest, &term, forms_field(state->forms));
    }
    Field *field = forms_field(state->forms);
    exact_sqrt(&rest, &rest, field);
    (largest.mid < 0 ? exact_neg : exact_set)(&apart.at[main_axis], &rest);
    contact_reach(&term, world, contact, field);
    for (int k = 0; k < world->dimension; k++)
        exact_mul(&apart.at[k], &apart.at[k], &term, field);
    forms_adopt_separation(state->forms, touch, apart.at);
}

void identity_locate(Place *place, State *state, uint32_t ball) {
    for (int k = 0; k < state->world->dimension; k++)
        name_answer(
            &place->at[k], state,
            &(Question){ASK_POSITION, &state->now, .contact = contact_alone(ball), .axis = k});
}

/* The line is written through the ball's place, which keeps all that was known of that. */
void identity_name_flight(State *state, uint32_t ball, const Place *place) {
    if (!state->deep[ball])
        return;
    SCOPED(flight_clear) Flight named = {0};
    EXACT_LOCAL(time);
    forms_answer(&time, state->forms, &(Question){ASK_TIME, .at = &state->now});
    EXACT_LOCAL(gain);
    for (int k = 0; k < state->world->dimension; k++) {
        name_answer(
            &named.v[k], state,
            &(Question){ASK_VELOCITY, &state->now, .contact = contact_alone(ball), .axis = k});
        Field *field = forms_field(state->forms);
        exact_mul(&gain, &forms_a(state->forms, ball)[k], &time, field);
        exact_sub(&named.v[k], &named.v[k], &gain, field);
        if (!exact_is_lost(&forms_x(state->forms, ball)[k]))
            continue;
        exact_div(&gain, &gain, &EXACT_SMALL(2), field);
        exact_add(&named.x[k], &named.v[k], &gain, field);
        exact_mul(&named.x[k], &named.x[k], &time, field);
        exact_sub(&named.x[k], &place->at[k], &named.x[k], field);
    }
    for (int k = 0; state->world->has_spin && k < world_spin_axes(state->world); k++)
        name_answer(&named.w[k], state,
                    &(Question){ASK_SPIN, &state->now, .contact = contact_alone(ball), .axis = k});
    forms_adopt_ball(state->forms, ball, &named);
}
