/* What happens at one instant of a proved run: impacts, switches and crossings. Every decision is a
 * sign, taken from what is known by construction, from a closed form, or from an enclosure. */
#include "hamilton/proof/attempt.h"

bool announce_event(Attempt *run, size_t event, int direction) {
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

bool evaluate_instant(Attempt *run) {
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

static bool expand(Attempt *run) {
    if (!evaluate_instant(run))
        return false;
    arb_set_si(run->unit, run->engine->direction);
    series_expand(&run->series, LEG_ORDER, run->unit);
    leg_analyse(&run->leg, run->branches, run->zeros);
    return true;
}

/* Expands for the present branches. Sets `wrong` to the first that the motion contradicts, but to
 * `turned` only if there is no other. */
static bool check_branches(Attempt *run, size_t *wrong, size_t turned) {
    if (!expand(run))
        return false;
    *wrong = NO_EVENT;
    for (size_t e = 0; e < run->system->events.count && event_has_branch(event_at(run, e)); e++) {
        int order = 0;
        Sign sign = leading_sign(run, e, &order);
        if (sign == SIGN_UNKNOWN)
            return attempt_doubt(run, e, "is about to be positive");
        if (sign == SIGN_ZERO || (sign == SIGN_POSITIVE) == run->branches[e])
            continue;
        *wrong = e;
        if (e != turned)
            break;
    }
    return true;
}

/* Both branches of the switch lead to the other. That proves nothing if a second switch on the
 * rates is at zero too, since its other branch might free the first. */
static bool halt_sticking(Attempt *run, size_t event) {
    for (size_t e = 0; e < run->system->events.count && event_has_branch(event_at(run, e)); e++) {
        Expr value = event_at(run, e)->value;
        if (e != event && (graph_at(&run->system->graph, value).uses & USES_MOTION) &&
            arb_contains_zero(series_value(&run->series, value)))
            return attempt_halt(
                run, HALT_BLOCKED, CAROM_UNDECIDED,
                "the motion may stick, where several switches of abs, min or max meet");
    }
    return attempt_halt(run, HALT_PROVED, CAROM_RESTING,
                        "the motion sticks at a switch of abs, min or max");
}

/* Another branch has other forces. Every event keeps its value, and a barrier its rate unless it
 * has a switch inside it. */
static void turn_branch(Attempt *run, size_t event) {
    run->branches[event] = !run->branches[event];
    for (size_t e = 0; e < run->system->events.count; e++) {
        const Event *other = event_at(run, e);
        bool keeps_rate = other->kind == EVENT_BARRIER &&
                          !(graph_at(&run->system->graph, other->value).uses & USES_BRANCH);
        run->zeros[e] = FLINT_MIN(run->zeros[e], keeps_rate ? 2 : 1);
    }
}

static bool may_turn(Attempt *run, const Event *event) {
    if (event->kind == EVENT_GATE)
        return attempt_halt(run, HALT_BLOCKED, CAROM_UNDECIDED,
                            "a fractional power has no Taylor series where its base is zero; "
                            "floats can pass such a point");
    /* At the start there is no earlier momentum to jump from, and if the switch's rate is zero, the
     * energy is the same on both branches. */
    bool free_start = arb_is_zero(&run->state[run->count - 1]) && !run->system->constraints.count &&
                      arb_is_zero(series_value(&run->series, event->rate));
    return !event->may_corner || free_start ||
           attempt_halt(run, HALT_BLOCKED, CAROM_UNDECIDED,
                        "the path may have a corner: a momentum or a constraint depends on a "
                        "switch of abs, min or max");
}

static bool settle_branches(Attempt *run) {
    size_t turned = NO_EVENT;
    for (size_t turns = 0; turns <= 4 * run->system->events.count; turns++) {
        size_t wrong = NO_EVENT;
        if (!check_branches(run, &wrong, turned))
            return false;
        if (wrong == NO_EVENT)
            return true;
        if (wrong == turned)
            return halt_sticking(run, wrong);
        if (!may_turn(run, event_at(run, wrong)))
            return false;
        turn_branch(run, wrong);
        turned = wrong;
    }
    return attempt_halt(run, HALT_BLOCKED, CAROM_UNDECIDED, "the switches do not settle");
}

/* Where it is the forces that take a switch away from zero, those of its other branch might take it
 * the other way, as on the peak of -|x|. Then there is more than one motion. */
static bool check_unique(Attempt *run, size_t event) {
    int order = 0;
    Sign sign = leading_sign(run, event, &order);
    bool on_rates = graph_at(&run->system->graph, event_at(run, event)->value).uses & USES_MOTION;
    if (order < (on_rates ? 1 : 2))
        return true;
    turn_branch(run, event);
    if (!expand(run))
        return false;
    Sign other = leading_sign(run, event, &order);
    bool forks = other != sign && other == (run->branches[event] ? SIGN_POSITIVE : SIGN_NEGATIVE);
    turn_branch(run, event);
    if (other == SIGN_UNKNOWN)
        return attempt_doubt(run, event, "can leave zero in one way only");
    if (forks)
        return attempt_halt(run, HALT_PROVED, CAROM_SINGULAR,
                            "the motion can leave a switch of abs, min or max in two ways");
    return expand(run);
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
        return order > 1 ? halt_resting(run, event, "is pressed shut")
                         : attempt_doubt(run, event, "has a normal at its corner");
    if (event_at(run, event)->kind == EVENT_GATE && sign == SIGN_NEGATIVE)
        return attempt_halt(run, HALT_PROVED, CAROM_SINGULAR,
                            "the base of a fractional power turns negative");
    run->zeros[event] = order;
    track->side = sign;
    track->closed = leg_find_root(&track->root, &run->leg, event) || sign == SIGN_ZERO;
    if (!track->closed)
        exact_clear(&track->root);
    bool crossed = order > 0 && sign != SIGN_ZERO && sign == -track->last_side;
    track->last_side = sign == SIGN_ZERO ? track->last_side : sign;
    if (event_at(run, event)->kind != EVENT_WATCH || !crossed)
        return true;
    if (!announce_event(run, event, sign * run->engine->direction))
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
        if (order == SIGN_NEGATIVE) {
            exact_set(&run->closed_root, &track->root);
            run->closed_event = e;
        } else if (order == SIGN_UNKNOWN) {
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
    if (!evaluate_instant(run) || !resolve_contacts(run) || !settle_branches(run))
        return false;
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (event_at(run, e)->kind == EVENT_SWITCH && !check_unique(run, e))
            return false;
    }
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
