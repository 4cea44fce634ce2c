#include "collide/rubbing.h"

#include "collide/ladder.h"
#include "number/linear.h"

static Question about(const Instant *hop, Rubbing asked) {
    return (Question){ASK_RUBBING, hop, .contact = hop->contact, .axis = (int)asked};
}

static bool is_not_negative(State *state, const Instant *hop, Rubbing asked) {
    Question question = about(hop, asked);
    Sign sign = ladder_glance(state, &question);
    return sign == SIGN_POSITIVE || sign == SIGN_ZERO;
}

/* With no cap, the slip dies away unless the wall is perfectly rough. */
static bool holds(State *state, const Instant *hop) {
    const carom_world *world = state->world;
    if (contact_has_cap(world, hop->contact))
        return is_not_negative(state, hop, RUBBING_HOLDS_NOW) &&
               is_not_negative(state, hop, RUBBING_DECAYS) &&
               is_not_negative(state, hop, RUBBING_HOLDS_ON);
    return !coefficient_is_one(&world->tangentials,
                               contact_coefficient(&world->tangentials, world, hop->contact));
}

/* In space, a slip keeps its direction only on a level wall. */
static bool slides(State *state, const Instant *hop) {
    const carom_world *world = state->world;
    Question margin = about(hop, RUBBING_SLIDES);
    return contact_has_cap(world, hop->contact) &&
           (world->dimension == 2 ||
            exact_are_parallel(world->gravity, contact_piece(world, hop->contact)->vector,
                               (size_t)world->dimension, forms_field(state->forms))) &&
           ladder_glance(state, &margin) == SIGN_POSITIVE;
}

bool rubbing_find(Rubbed *out, State *state, const Instant *hop) {
    Question question = about(hop, RUBBING_SLIP);
    *out = (Rubbed){GRIP_NONE, 0};
    if (!contact_is_rough(state->world, hop->contact) ||
        ladder_glance(state, &question) == SIGN_ZERO)
        return true;
    if (state->world->is_damped)
        return false;
    out->grip = holds(state, hop) ? GRIP_HOLDS : (slides(state, hop) ? GRIP_SLIDES : GRIP_NONE);
    if (out->grip == GRIP_NONE)
        return false;
    question = about(hop, out->grip == GRIP_HOLDS ? RUBBING_SWAY_HELD : RUBBING_SWAY_SLIDING);
    arb_t sway;
    arb_init(sway);
    state_enclose(sway, state, &question, MAG_BITS);
    out->sway = approx_upper(approx_from_arb(sway));
    arb_clear(sway);
    return isfinite(out->sway);
}
