#include "collide/precision.h"

#include "collide/porter.h"
#include "number/decimal.h"

enum {
    DIGIT_GUARD_BITS = 24, /* so that the digits can be printed with no replay */
    LEAST_ACCURACY = 80,   /* enough for the filter's doubles to be as good as they can */
    MOST_KEPT_UP = 512,    /* more digits than this wait until they are asked for */
    MOST_RESERVED = 1200,  /* a question that needs more is taken to be a rare one */
    FIRST_MARGIN_BITS = 128,
    MAX_PRECISION = 1 << 26,
    EVENTS_BETWEEN_POLLS = 64,
    SHORT_HISTORY = 16,        /* events for each ball */
    IMPACTS_BETWEEN_SCALES = 4 /* for each ball */
};

static void receive(void *context, uint32_t ball, const Shadow *shadow, slong accuracy) {
    State *state = context;
    state->accuracy = FLINT_MIN(state->accuracy, accuracy);
    filter_set(state->filter, ball, shadow);
}

static Enclosures *start_from_base(State *state, slong prec) {
    return enclosures_new(state->world, &state->script, state->base, prec, state->threads);
}

static void install(State *state, Enclosures *enclosures, slong prec) {
    state->enclosures = enclosures;
    enclosures_set_recipient(enclosures, (Recipient){receive, state});
    state->accuracy = state->stats.precision = prec;
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        state_follow_forms(state, ball);
}

void precision_start(State *state, int digits) {
    slong bits = decimal_bits(digits) + DIGIT_GUARD_BITS;
    state->least = FLINT_MAX(LEAST_ACCURACY, FLINT_MIN(bits, MOST_KEPT_UP));
    state->reserve = FLINT_MAX(LEAST_ACCURACY, bits);
    slong prec = state->least + FIRST_MARGIN_BITS;
    install(state, start_from_base(state, prec), prec);
}

static bool is_time_to_rescale(const carom_world *world, size_t step) {
    return !world_is_elastic(world) && step % (IMPACTS_BETWEEN_SCALES * world->ball_count) == 0;
}

void precision_follow_cooling(State *state) {
    if (!is_time_to_rescale(state->world, (size_t)state->changes))
        return;
    enclosures_rescale(state->enclosures);
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        state->accuracy = FLINT_MIN(state->accuracy, enclosures_accuracy(state->enclosures, ball));
}

/* The share of the way from a milestone to the goal that has been covered. */
static double share_since(const State *state, Milestone start) {
    double by_count = ((double)state->collisions - start.collisions) /
                      (state->goal.collisions - start.collisions);
    double by_time = (state->now.when.mid - start.time) / (state->goal.time - start.time);
    double share = by_time > by_count || isnan(by_count) ? by_time : by_count;
    return share >= 0 && share < 1 ? share : 1;
}

bool state_report_progress(State *state) {
    return !state->on_progress ||
           state->on_progress(state->context, share_since(state, (Milestone){0, 0})) ||
           state_halt(state, CAROM_INTERRUPTED, "stopped on request");
}

/* Bits are lost at a steady rate, so the loss so far predicts the precision that reaches the goal.
 * The margin is some two standard deviations of that prediction. A precision far above the present
 * one is approached in stages, each a sixth of the next: they cost little, they sharpen the
 * prediction, and they bound the waste if the run ends early. */
static double plan_precision(const State *state, slong bits) {
    const double stage = 6;
    double prec = (double)state->stats.precision;
    if (state->accuracy <= 0)
        return 2 * prec + (double)bits;
    double loss = prec - (double)state->accuracy;
    /* Where bounces are dying away, the clock and the count say nothing of how long that lasts. */
    if (state->depth > FIRST_MARGIN_BITS)
        return 1.5 * loss + (double)(bits + state->depth);
    double share = fmax(share_since(state, state->at_base), 1e-9);
    double to_come = loss * (1 / share - 1) * (1.02 + 3 / sqrt(loss + 1));
    double planned = loss + to_come;
    slong reserve = state->reserve;
    while (planned > 1.5 * stage * fmax(loss, FIRST_MARGIN_BITS)) {
        planned /= stage;
        /* The digits are needed only at the goal. A stage that had them would spend them on going
         * further. */
        reserve = reserve > MOST_RESERVED ? state->least : reserve;
    }
    /* Beside many digits a wider margin costs little, and falling short would cost a whole replay.
     */
    return planned + (double)FLINT_MAX(bits, reserve) + 64 + fmin(to_come / 2, (double)reserve / 8);
}

/* A replay that is stopped needs the old enclosures. A short one is not, and saves their memory. */
static bool replay(State *state, slong prec, bool stoppable) {
    stoppable = stoppable && state->history.count > SHORT_HISTORY * state->world->ball_count;
    if (!stoppable)
        enclosures_free(state->enclosures);
    Enclosures *enclosures = start_from_base(state, prec);

    for (size_t i = 0; i < state->history.count; i++) {
        if (stoppable && i % EVENTS_BETWEEN_POLLS == 0 && !state_report_progress(state)) {
            enclosures_free(enclosures);
            return false;
        }
        state->work += enclosures_apply(enclosures, state->history.items[i]);
        if (is_time_to_rescale(state->world, i))
            enclosures_rescale(enclosures);
    }
    if (stoppable)
        enclosures_free(state->enclosures);
    install(state, enclosures, prec);
    state->stats.replays++;
    state->stats.replayed_collisions += state->collisions - (int64_t)state->at_base.collisions;
    return true;
}

void state_enclose(arb_t out, State *state, const Question *question, slong bits) {
    if (state->plain.bits)
        state->plain.kind->answer(out, state->plain.floats, question);
    else if (state->enclosures)
        enclosures_answer(out, state->enclosures, question, bits);
    else
        arb_zero_pm_inf(out);
}

bool state_refine(State *state, slong bits, bool stoppable) {
    if (state->world->has_unknowns)
        return false;
    state->reserve = FLINT_MAX(state->reserve, FLINT_MIN(bits, MOST_RESERVED));
    while (state->accuracy < bits) {
        double planned = fmin(plan_precision(state, bits), MAX_PRECISION);
        slong prec = (slong)footprint_fit_precision(state, planned, stoppable);
        if (prec <= state->stats.precision || !replay(state, prec, stoppable))
            return false;
    }
    return true;
}

/* The precision decides how much is allocated, so it goes twice: it is among the counters too. */
void precision_transfer(State *state, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    slong prec = state->stats.precision;
    slong reserve = FLINT_MIN(state->reserve, MOST_RESERVED);
    TRANSFER(transfer, prec, LEAST_ACCURACY, MAX_PRECISION);
    TRANSFER(transfer, reserve, 0, MOST_RESERVED);
    TRANSFER(transfer, state->accuracy, INT32_MIN, prec);
    TRANSFER(transfer, state->depth, 0, INT16_MAX);
    if (!transfer_require(
            transfer, prec == state->stats.precision &&
                          (!transfer_is_reading(transfer) || footprint_holds(state, (double)prec))))
        return;
    if (transfer_is_reading(transfer)) {
        state->reserve = FLINT_MAX(state->reserve, reserve);
        enclosures_free(state->enclosures);
        state->enclosures = start_from_base(state, prec);
        enclosures_set_recipient(state->enclosures, (Recipient){receive, state});
    }
    enclosures_transfer(state->enclosures, porter);
}
