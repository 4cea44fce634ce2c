#include "collide/patience.h"

#include "collide/describe.h"
#include "collide/ladder.h"

/* The budget of a ball for which time has stopped moving visibly: so many bounces; or, once they
 * are dying away, so much work, which is some seconds, and a few times what the run took to get
 * there. */
enum {
    MOST_STALLED = 5000000,
    DYING_BOUNCES = 64,
    DYING_BITS = 64,
    DYING_PRECISION = 2048,
    TIMES_THE_RUN = 8,
    TIMES_IF_CONVERGING = 64
};
static const double STALL_WORK = 1e9;
static const double SLOW = 0x1p-8; /* of the present time */

bool patience_is_spent(const State *state, const Rhythm *rhythm, bool converging) {
    double times = converging ? TIMES_IF_CONVERGING : 1;
    return rhythm->stalled >= MOST_STALLED || ladder_is_too_deep(state) ||
           (rhythm->stalled >= DYING_BOUNCES &&
            (state->depth >= DYING_BITS || state->stats.precision >= DYING_PRECISION) &&
            state_work(state) > times * STALL_WORK + TIMES_THE_RUN * rhythm->work_before);
}

/* Elastic balls that are crushed speed up without bound, and the clock slows only as the count
 * grows. So their budget starts once they have sped up greatly, whenever time gains less than SLOW.
 */
static bool is_racing_in_vain(Race *race, const Impact *latest) {
    State *state = latest->state;
    double now = state->now.when.mid;
    if (!latest->sped_up || now - race->time > SLOW * now)
        *race = (Race){now, state_work(state), state->collisions};
    return (state_work(state) > STALL_WORK + TIMES_THE_RUN * race->work ||
            state->collisions > MOST_STALLED + TIMES_THE_RUN * race->collisions) &&
           !state_is_asked_within(state, DBL_MAX);
}

static bool halt_racing(State *state, Contact latest) {
    SCOPED(text_clear) Text text = {0};
    describe_contact(&text, state, latest);
    text_add(&text, " at ");
    describe_time(&text, state, &state->now);
    return state_halt(
        state, state->plain.bits ? CAROM_JAMMED : CAROM_LIMIT,
        "the walls are closing in, and the collisions come ever faster, the latest between %s; "
        "they %s",
        text_string(&text),
        state->plain.bits
            ? "are taken to end in a jam"
            : "can't be proved to end or to accumulate within the budget, which --events lifts");
}

bool patience_watch_race(Race *race, const Impact *latest) {
    return !latest->state->world->is_driven || !is_racing_in_vain(race, latest) ||
           halt_racing(latest->state, latest->touches.items[0].contact);
}
