#include "collide/blend.h"

#include "collide/joint.h"
#include "collide/ladder.h"

static bool find_softest(Blend *blend, const Impact *impact) {
    State *state = impact->state;
    const carom_world *world = state->world;
    SCOPED(exact_clear) Exact least = EXACT_SMALL(1);
    EXACT_LOCAL(e);
    blend->softest = NULL;
    for (size_t i = 0; i < impact->members.count; i++) {
        const Member *member = &impact->members.items[i];
        Field *field = forms_field(state->forms);
        contact_restitution_value(&e, world, member->contact, field);
        Sign order = exact_compare(&e, &least, field);
        if (order == SIGN_UNKNOWN)
            return state_halt(state, CAROM_UNDECIDED,
                              "can't prove which restitution is the least at '%s'",
                              carom_world_id(world, member->contact.ball));
        if (order == SIGN_NEGATIVE) {
            exact_set(&least, &e);
            blend->softest = member;
        }
    }
    blend->plastic = exact_is_zero(&least);
    return true;
}

static bool solve_plastic(Blend *blend, Impact *impact) {
    if (!joint_choose_plastic(impact))
        return false;
    blend->stopped.count = 0;
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        Question question = impact_question(impact, member, ASK_JOINT_SLACK, 0);
        Sign slack = SIGN_UNKNOWN;
        question.basis = &impact->basis;
        if (!ladder_decide(&slack, impact->state, &question))
            return false;
        bool pushed = impact_basis_has(impact, member);
        member->struck = member->motion == MOTION_CLOSING || (pushed && slack == SIGN_POSITIVE);
        LIST_PUSH(blend->stopped, pushed || slack == SIGN_ZERO);
    }
    impact->blending = true;
    state_stick(impact->state, &impact->basis.touches);
    return true;
}

bool blend_begin(Blend *blend, Impact *impact) {
    if (impact->members.count == 1 || coefficients_are_one(&impact->state->world->restitutions))
        return true;
    return find_softest(blend, impact) && (!blend->softest || solve_plastic(blend, impact));
}

bool blend_begin_plastic(Blend *blend, Impact *impact) {
    blend->plastic = true;
    return solve_plastic(blend, impact);
}

/* Neither result leaves a rate negative, so the mixture's is zero just if both of theirs are. */
void blend_end(Blend *blend, Impact *impact) {
    State *state = impact->state;
    state_blend(state, blend->plastic ? impact->touches.count : blend->softest->touch,
                &impact->balls);
    impact->blending = false;
    impact->step.count = 0;
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        bool *level = &blend->stopped.items[i];
        *level = *level && (blend->plastic || member->level);
        if (member->struck)
            LIST_PUSH(impact->step, member);
    }
    for (size_t i = 0; i < impact->balls.count; i++)
        impact_note_bounce(impact, impact->balls.items[i]);
    for (size_t i = 0; i < impact->members.count; i++)
        member_learn(&impact->members.items[i],
                     blend->stopped.items[i] ? SIGN_ZERO : SIGN_POSITIVE);
    state->collisions += (int64_t)impact->step.count;
}
