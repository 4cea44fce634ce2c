/* What happens at one instant of a proved run: impacts, switches and crossings. Every decision is a
 * sign, taken from what is known by construction, from a closed form, or from an enclosure. */
#include "hamilton/proof/attempt.h"

#include "hamilton/taylor/impulse.h"

static const Event *event_at(const Attempt *run, size_t event) {
    return &run->system->events.items[event];
}

static bool announce(Attempt *run, size_t event, int direction) {
    const carom_motion_options *options = &run->engine->setup->options;
    if (!options->on_event || ++run->events <= run->terms->announced)
        return true;
    carom_number *numbers = memory_new(run->count, sizeof *numbers);
    size_t proved = 0;
    while (proved < run->count && prove_number(&numbers[proved], &run->deficit, &run->state[proved],
                                               &run->leg.anchor[proved], options->digits))
        proved++;
    if (proved == run->count) {
        run->terms->announced++;
        engine_announce(run->engine, event, direction, numbers);
        return true;
    }
    while (proved > 0)
        carom_number_clear(&numbers[--proved]);
    free(numbers);
    return attempt_halt(run, HALT_COARSE, CAROM_LIMIT, "an event's digits need too much precision");
}

static bool evaluate(Attempt *run) {
    tighten(run->state, run->leg.anchor, run->count, run->terms->prec);
    if (attempt_evaluate(run, &run->series, run->state))
        return true;
    if (!run->series.solver.plan.redundant)
        return attempt_halt(run, HALT_DOUBT, CAROM_SINGULAR, "the equations are singular there");
    return attempt_halt(
        run, HALT_BLOCKED, CAROM_UNDECIDED,
        "the constraints are redundant, or nearly so, which no enclosure can prove; "
        "leave out those that follow from the others");
}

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

static bool bounce(Attempt *run, size_t index) {
    const carom_system *system = run->system;
    const Event *barrier = event_at(run, index);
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
    return evaluate(run) && announce(run, index, 0);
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

static bool resolve_impact(Attempt *run) {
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

/* The sign that an event has just after the state: that of its first coefficient that is not 0,
 * whose order goes to `order`. */
static Sign leading_sign(Attempt *run, size_t event, int *order) {
    for (*order = run->zeros[event]; *order <= LEG_ORDER; ++*order) {
        size_t k = (size_t)*order;
        Sign sign = sign_of_enclosure(series_row(&run->series, k) + run->count + event);
        if (sign == SIGN_UNKNOWN)
            sign = leg_sign(&run->leg, event, k);
        if (sign != SIGN_ZERO)
            return sign;
    }
    return run->leg.degrees[run->count + event] <= LEG_DEGREE ? SIGN_ZERO : SIGN_UNKNOWN;
}

/* Expands for the present branches. Sets `wrong` to the first that the motion contradicts. */
static bool check_branches(Attempt *run, size_t *wrong) {
    if (!evaluate(run))
        return false;
    arb_set_si(run->unit, run->engine->direction);
    series_expand(&run->series, LEG_ORDER, run->unit);
    leg_analyse(&run->leg, run->branches, run->zeros);
    for (*wrong = 0; *wrong < run->system->events.count; ++*wrong) {
        if (!event_has_branch(event_at(run, *wrong)))
            break;
        int order = 0;
        Sign sign = leading_sign(run, *wrong, &order);
        if (sign == SIGN_UNKNOWN)
            return attempt_doubt(run, *wrong, "is about to be positive");
        if (sign != SIGN_ZERO && (sign == SIGN_POSITIVE) != run->branches[*wrong])
            return true;
    }
    *wrong = NO_EVENT;
    return true;
}

static bool settle_branches(Attempt *run) {
    size_t turned = NO_EVENT;
    for (size_t turns = 0; turns <= 4 * run->system->events.count; turns++) {
        size_t wrong = NO_EVENT;
        if (!check_branches(run, &wrong))
            return false;
        if (wrong == NO_EVENT)
            return true;
        if (wrong == turned)
            return attempt_halt(run, HALT_PROVED, CAROM_RESTING,
                                "the motion sticks at a switch of abs, min or max");
        if (event_at(run, wrong)->kind == EVENT_GATE)
            return attempt_halt(run, HALT_BLOCKED, CAROM_UNDECIDED,
                                "a fractional power has no Taylor series where its base is zero; "
                                "floats can pass such a point");
        if (event_at(run, wrong)->may_corner && !arb_is_zero(&run->state[run->count - 1]))
            return attempt_halt(
                run, HALT_BLOCKED, CAROM_UNDECIDED,
                "the path may have a corner: a momentum or a constraint depends on a "
                "switch of abs, min or max");
        run->branches[wrong] = !run->branches[wrong];
        /* Another branch has other forces, and so other rates of change. */
        for (size_t e = 0; e < run->system->events.count; e++)
            run->zeros[e] =
                FLINT_MIN(run->zeros[e], event_at(run, e)->kind == EVENT_BARRIER ? 2 : 1);
        turned = wrong;
    }
    return attempt_halt(run, HALT_BLOCKED, CAROM_UNDECIDED, "the switches do not settle");
}

static bool halt_resting(Attempt *run, size_t barrier, const char *how) {
    run->halt = HALT_PROVED;
    return engine_stop(run->engine, CAROM_RESTING, "barrier '%s' %s", event_at(run, barrier)->name,
                       how);
}

/* Watches have the last indices, so all else is in place by the time that one is announced. */
static bool follow(Attempt *run, size_t event) {
    Track *track = &run->tracks[event];
    int order = 0;
    Sign sign = leading_sign(run, event, &order);
    if (sign == SIGN_UNKNOWN)
        return attempt_doubt(run, event, "is about to be positive");
    if (event_at(run, event)->kind == EVENT_BARRIER && sign == SIGN_NEGATIVE)
        return halt_resting(run, event, "is pressed shut");
    run->zeros[event] = order;
    track->side = sign;
    track->closed = leg_find_root(&track->root, &run->leg, event);
    if (!track->closed)
        exact_clear(&track->root);
    bool crossed = order > 0 && sign != SIGN_ZERO && sign == -track->last_side;
    track->last_side = sign == SIGN_ZERO ? track->last_side : sign;
    if (event_at(run, event)->kind != EVENT_WATCH || !crossed)
        return true;
    if (!announce(run, event, sign * run->engine->direction))
        return false;
    if (event != run->engine->setup->stop_event)
        return true;
    run->halt = HALT_PROVED;
    return engine_stop(run->engine, CAROM_DONE, "'%s' crosses zero", event_at(run, event)->name);
}

/* A root that can't be ordered against the others is left to the search by enclosures. */
static void find_closed_root(Attempt *run) {
    exact_clear(&run->closed_root);
    for (size_t e = 0; e < run->system->events.count; e++) {
        Track *track = &run->tracks[e];
        if (exact_is_lost(&track->root))
            continue;
        Sign order = exact_is_lost(&run->closed_root)
                         ? SIGN_NEGATIVE
                         : exact_compare(&track->root, &run->closed_root, &run->leg.field);
        if (order == SIGN_NEGATIVE)
            exact_set(&run->closed_root, &track->root);
        if (order == SIGN_UNKNOWN) {
            track->closed = false;
            exact_clear(&track->root);
        }
    }
}

static bool stop_at_limit(Attempt *run, size_t barrier, const Exact *target) {
    REAL_LOCAL(ahead, 0);
    for (size_t i = 0; i < run->count; i++)
        exact_clear(&run->leg.anchor[i]);
    if (target) {
        exact_enclose_tightly(&ahead, target, run->terms->prec);
        arb_sub(&ahead, &ahead, &run->state[run->count - 1], run->terms->prec);
        if (!arb_is_positive(&ahead))
            return attempt_doubt(run, barrier, "comes to rest before the time asked for");
    }
    return halt_resting(run, barrier, "comes to rest, as its impacts accumulate");
}

bool pass_instant(Attempt *run, const Exact *target) {
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (run->zeros[e] > 0)
            leg_solve_event(&run->leg, run->branches, e);
    }
    if (!evaluate(run) || !resolve_impact(run) || !settle_branches(run))
        return false;
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (run->tracks[e].active && !follow(run, e))
            return false;
    }
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (event_at(run, e)->kind == EVENT_BARRIER && run->zeros[e] == 1 && enclose_limit(run, e))
            return stop_at_limit(run, e, target);
    }
    find_closed_root(run);
    arb_zero(run->elapsed);
    return true;
}
