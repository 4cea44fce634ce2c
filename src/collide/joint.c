/* The step is a linear complementarity problem: impulses p >= 0 at the closing contacts, that leave
 * rates w = u + G*p >= 0, with p*w = 0. Those bring the contacts to rest, and twice them is the
 * bounce. The velocities that result are unique, being a projection onto a convex cone.
 *
 * The solver asks only for signs, so it works in any arithmetic. It keeps a basis of contacts with
 * w = 0, and moves the first contact that has p < 0 or w < 0 out of it or into it. G may be
 * singular, but the basis stays independent: the velocities are then orthogonal to its normals, so
 * a normal that depends on them has w = 0, and never enters. Only walls that move can make it
 * negative; it then takes the place of one that it depends on. This is the least-index criss-cross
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

/* Sets `replaced` to the first contact of the basis with a positive share in this one's normal, if
 * that depends on the basis. With none, no impulses would do, and the impact is jammed. */
static bool find_replaced(const Member **replaced, Impact *impact, const Member *entering) {
    State *state = impact->state;
    Question share = impact_question(impact, entering, ASK_JOINT_SHARE, -1);
    Sign sign = SIGN_UNKNOWN;
    share.basis = &impact->basis;
    if (!ladder_decide(&sign, state, &share))
        return false;
    for (size_t i = 0; sign != SIGN_POSITIVE && i < impact->step.count; i++) {
        const Indices *basis = &impact->basis.touches;
        for (share.axis = 0; share.axis < (int)basis->count; share.axis++)
            if (basis->items[share.axis] == impact->step.items[i]->touch &&
                !ladder_decide(&sign, state, &share))
                return false;
        *replaced = impact->step.items[i];
    }
    return sign == SIGN_POSITIVE ||
           state_halt(state, CAROM_JAMMED, "'%s' is caught between walls that close in",
                      carom_world_id(state->world, entering->contact.ball));
}

static bool solve(Impact *impact, const Member *violated) {
    while (violated) {
        const Member *replaced = NULL;
        if (impact->state->world->is_driven && !impact_basis_has(impact, violated) &&
            !find_replaced(&replaced, impact, violated))
            return false;
        if (replaced)
            flip(impact, (uint32_t)replaced->touch);
        if (!replaced || replaced < violated)
            flip(impact, (uint32_t)violated->touch);
        if (!footprint_allows_basis(impact->state, impact->basis.touches.count) ||
            !find_violated(&violated, impact) || !state_report_progress(impact->state))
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
