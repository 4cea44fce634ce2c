/* An impact in a proved run, under the ordered law. */
#include "hamilton/proof/attempt.h"

#include "hamilton/taylor/impulse.h"

/* Marks the barriers that touch. */
static bool find_contacts(Attempt *run, bool *any) {
    for (size_t e = 0; e < run->system->events.count; e++) {
        const Event *event = event_at(run, e);
        if (event->kind != EVENT_BARRIER)
            continue;
        if (run->zeros[e] == 0 && !arb_is_positive(series_value(&run->series, event->value))) {
            leg_evaluate(&run->leg, run->branches);
            Sign sign = exact_sign(leg_value(&run->leg, event->value), &run->leg.field);
            if (sign != SIGN_ZERO && sign != SIGN_POSITIVE)
                return attempt_doubt(run, e, "touches");
            run->zeros[e] = sign == SIGN_ZERO;
        }
        *any = *any || run->zeros[e] > 0;
    }
    return true;
}

/* Sets `closing` to the first contact that closes, or to NO_EVENT. */
static bool find_closing(Attempt *run, size_t *closing) {
    for (*closing = 0; *closing < run->system->events.count; ++*closing) {
        const Event *event = event_at(run, *closing);
        if (event->kind != EVENT_BARRIER || run->zeros[*closing] != 1)
            continue;
        Sign sign = sign_of_enclosure(series_value(&run->series, event->rate));
        if (sign == SIGN_UNKNOWN)
            sign = leg_rate_sign(&run->leg, event);
        if (sign == SIGN_UNKNOWN)
            return attempt_doubt(run, *closing, "is closing");
        if (sign == -run->engine->direction)
            return true;
        run->zeros[*closing] += sign == SIGN_ZERO;
    }
    *closing = NO_EVENT;
    return true;
}

/* A bounce keeps the positions, and so the zeros of what depends on them alone. */
static void forget_rates(Attempt *run) {
    for (size_t e = 0; e < run->system->events.count; e++) {
        bool moved = graph_at(&run->system->graph, event_at(run, e)->value).uses & USES_MOTION;
        run->zeros[e] = moved ? 0 : FLINT_MIN(run->zeros[e], 1);
    }
}

/* On a switch, a barrier's rate is that of a branch which the motion may not take. */
static bool may_be_at_corner(const Attempt *run, const Event *barrier) {
    bool bent = graph_at(&run->system->graph, barrier->value).uses & USES_BRANCH;
    for (size_t e = 0; bent && e < run->system->events.count; e++) {
        const Event *event = event_at(run, e);
        if (event->kind == EVENT_SWITCH && event->bends_barrier &&
            arb_contains_zero(series_value(&run->series, event->value)))
            return true;
    }
    return false;
}

static bool bounce(Attempt *run, size_t index) {
    const carom_system *system = run->system;
    const Event *barrier = event_at(run, index);
    if (may_be_at_corner(run, barrier))
        return attempt_doubt(run, index, "has a normal at its corner");
    size_t unknowns = system_unknown_count(system);
    Real *kick = reals_new(unknowns, 0);
    find_kick(kick, &run->series, system, barrier, run->engine->direction);
    bool finite = reals_are_finite(kick, system->size);
    for (size_t i = 0; finite && i < system->size; i++) {
        arb_addmul(&run->state[system->size + i], &kick[i],
                   series_value(&run->series, barrier->rate), run->series.prec);
    }
    reals_free(kick, unknowns);
    if (!finite)
        return attempt_halt(run, HALT_DOUBT, CAROM_SINGULAR, "no finite impulse makes the bounce");
    leg_bounce(&run->leg, barrier);
    forget_rates(run);
    run->zeros[index] += exact_is_zero(&system->restitution);
    run->engine->stats.impacts++;
    return evaluate_instant(run) && announce_event(run, index, 0);
}

static bool bounce_in_order(Attempt *run) {
    for (int bounces = 0; bounces < MAX_BOUNCES; bounces++) {
        size_t closing = NO_EVENT;
        if (!find_closing(run, &closing))
            return false;
        if (closing == NO_EVENT)
            return true;
        if (!bounce(run, closing))
            return false;
    }
    return attempt_halt(run, HALT_BLOCKED, CAROM_LIMIT, "an impact takes too many bounces");
}

bool resolve_contacts(Attempt *run) {
    bool touching = false;
    if (!find_contacts(run, &touching))
        return false;
    if (!touching)
        return true;
    leg_begin_impact(&run->leg, run->branches);
    bool resolved = bounce_in_order(run);
    leg_end_impact(&run->leg);
    return resolved;
}
