/* The step is a linear complementarity problem: impulses p >= 0 at the closing contacts, that leave
 * rates w = u + G*p >= 0, with p*w = 0. Those bring the contacts to rest, and twice them is the
 * bounce. The velocities that result are unique, being a projection onto a convex cone.
 *
 * The solver asks only for signs, so it works in any arithmetic. It keeps a basis of contacts with
 * w = 0, and moves the first contact that has p < 0 or w < 0 out of it or into it. G may be
 * singular, but the basis stays independent: the velocities are then orthogonal to its normals, so
 * a normal that depends on them has w = 0, and never enters. This is the least-index criss-cross
 * method, which ends for every positive semidefinite G (Klafszky and Terlaky). */
#include "collide/joint.h"

#include "collide/ladder.h"

static void flip(Impact *impact, uint32_t touch) {
    Indices *basis = &impact->basis.touches;
    size_t place = 0;
    while (place < basis->count && basis->items[place] != touch)
        place++;
    if (place == basis->count)
        LIST_PUSH(*basis, touch);
    else
        basis->items[place] = basis->items[--basis->count];
    impact->basis.serial = ++impact->state->serial;
}

/* Sets `violated` to the first contact whose impulse or rate is negative, or to NULL. */
static bool find_violated(const Member **violated, Impact *impact) {
    *violated = NULL;
    for (size_t i = 0; i < impact->step.count && !*violated; i++) {
        Question slack = impact_question(impact, impact->step.items[i], ASK_JOINT_SLACK, 0);
        Sign sign = SIGN_UNKNOWN;
        slack.basis = &impact->basis;
        if (!ladder_decide(&sign, impact->state, &slack))
            return false;
        *violated = sign == SIGN_NEGATIVE ? impact->step.items[i] : NULL;
    }
    return true;
}

static bool solve(Impact *impact, const Member *violated) {
    while (violated) {
        flip(impact, (uint32_t)violated->touch);
        if (!find_violated(&violated, impact) || !state_report_progress(impact->state))
            return false;
    }
    return true;
}

bool joint_choose(Impact *impact) {
    impact->step.count = impact->basis.touches.count = 0;
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        if (!impact_find_motion(impact, member))
            return false;
        if (member->motion == MOTION_CLOSING)
            LIST_PUSH(impact->step, member);
    }
    return solve(impact, impact->step.count > 1 ? impact->step.items[0] : NULL);
}

bool joint_choose_plastic(Impact *impact) {
    const Member *closing = NULL;
    impact->step.count = impact->basis.touches.count = 0;
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        if (!impact_find_motion(impact, member))
            return false;
        closing = !closing && member->motion == MOTION_CLOSING ? member : closing;
        LIST_PUSH(impact->step, member);
    }
    return solve(impact, closing);
}
