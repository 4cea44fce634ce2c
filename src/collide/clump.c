#include "collide/clump.h"

static bool share_a_clump(const State *state, Contact pair) {
    const Clump *a = &state->clumps[pair.ball];
    const Clump *b = &state->clumps[pair.other];
    return a->impact != 0 && a->impact == b->impact && a->first == b->first;
}

/* Every two particles of a clump are a contact, so one pass finds its first and each one's rank. */
void clumps_note(State *state, const Touching *touches, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < contact_balls(state->world, touches[i].contact); side++) {
            uint32_t ball = contact_side(touches[i].contact, side);
            state->clumps[ball] = (Clump){.first = ball, .axis = -1};
        }
    }
    for (size_t i = 0; i < count; i++) {
        Contact pair = touches[i].contact;
        int axis = touches[i].axis;
        for (int side = 0; side < 2 && contact_is_of_particles(state->world, pair); side++) {
            Clump *clump = &state->clumps[contact_side(pair, side)];
            clump->impact = state->stats.impacts;
            clump->reversals = state->reversals;
            clump->first = FLINT_MIN(clump->first, pair.ball);
            clump->axis = clump->axis < 0 || clump->axis == abs(axis) ? abs(axis) : 0;
            clump->rank += side ? axis > 0 : axis < 0;
        }
    }
}

bool clump_has_parted(const State *state, Contact pair) {
    return share_a_clump(state, pair) &&
           (state->reversals - state->clumps[pair.ball].reversals) % 2 == 0;
}

int clump_axis(const State *state, Contact pair) {
    const Clump *a = &state->clumps[pair.ball];
    const Clump *b = &state->clumps[pair.other];
    if (!share_a_clump(state, pair) || a->axis != b->axis)
        return 0;
    return a->rank < b->rank ? a->axis : -a->axis;
}
