#include "collide/outlook.h"

#include "collide/clump.h"
#include "collide/describe.h"
#include "collide/ladder.h"
#include "collide/plain.h"
#include "number/algebraic.h"

enum { FIRST_SCAN_BITS = 64 };

static Search give_up(State *state, const Question *question) {
    ladder_give_up(state, question);
    return SEARCH_HALTED;
}

bool outlook_halt_resting(State *state, Contact pair) {
    SCOPED(text_clear) Text text = {0};
    describe_contact(&text, state, pair);
    text_add(&text, " press on each other from ");
    describe_time(&text, state, &state->now);
    return state_halt(state, CAROM_RESTING,
                      "%s: a ball can rest on a flat wall, but not on another ball",
                      text_string(&text));
}

/* After impacts were taken out of their true order, the latest may be earlier than the start of
 * these balls' flights, by less than can be seen. What holds at its time then proves nothing. */
static bool may_be_early(const Schedule *schedule, Contact contact, bool reordered) {
    int64_t changed = schedule->leases[contact.ball].changed;
    if (!contact_is_wall(schedule->state->world, contact))
        changed = FLINT_MAX(changed, schedule->leases[contact.other].changed);
    return reordered && changed != schedule->state->changes;
}

/* Whether the contact is closing still at a time that is after every impact so far. */
static bool closes_later(const Schedule *schedule, Contact contact) {
    EXACT_LOCAL(time);
    Instant after = {.kind = INSTANT_GIVEN, .when = {schedule->latest, 0}, .time = &time};
    if (!isfinite(schedule->latest))
        return false;
    exact_set_double(&time, schedule->latest);
    return ladder_climb(schedule->state, &(Question){ASK_RATE, &after, .contact = contact}) ==
           SIGN_NEGATIVE;
}

/* Two particles on a line through each other, with a rate of zero, are at one point or move
 * together. In the first case they collide now, unless they have just done so. */
static Search settle_level_particles(State *state, Contact pair) {
    Sign speed = SIGN_ZERO;
    if (!clump_has_parted(state, pair) &&
        !ladder_decide(&speed, state, &(Question){ASK_SPEED, &state->now, .contact = pair}))
        return SEARCH_HALTED;
    return speed == SIGN_POSITIVE ? SEARCH_FOUND : SEARCH_NONE;
}

/* Where the rate never falls, a contact collides if it is closing and its course cuts deeper than a
 * graze. Either "no" settles it, so the dear rungs are tried only when the cheap ones give neither.
 * For particles, a course of zero is a hit. */
static Search settle_approach(Contact contact, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    bool particles = contact_is_of_particles(state->world, contact);
    bool steady = contact_is_wall(state->world, contact) && state_pull(state, contact) == SIGN_ZERO;
    Question rate = {ASK_RATE, &state->now, .contact = contact};
    Question course = {ASK_COURSE, &state->now, .contact = contact};
    Sign closing = SIGN_UNKNOWN;
    Sign cutting = steady ? SIGN_POSITIVE : SIGN_UNKNOWN;
    Sign (*const efforts[])(State *, const Question *) = {ladder_glance, ladder_climb};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        if (closing == SIGN_UNKNOWN)
            closing = efforts[i](state, &rate);
        if (closing == SIGN_POSITIVE || (closing == SIGN_ZERO && !particles))
            return SEARCH_NONE;
        if (cutting == SIGN_UNKNOWN)
            cutting = efforts[i](state, &course);
        if (cutting == SIGN_NEGATIVE || (cutting == SIGN_ZERO && !particles))
            return SEARCH_NONE;
    }
    if (closing == SIGN_UNKNOWN || cutting == SIGN_UNKNOWN)
        return give_up(state, closing == SIGN_UNKNOWN ? &rate : &course);
    if (closing == SIGN_ZERO)
        return settle_level_particles(state, contact);
    if (!steady && may_be_early(schedule, contact, reordered) && !closes_later(schedule, contact))
        return give_up(state, &rate);
    return SEARCH_FOUND;
}

/* Looks for the first descent of the gap in enclosures, from now on, where the gap is not negative.
 * Raises the prediction's earliest time. Plain floats look for an overlap beyond their rounding,
 * which a graze never has. */
static Descent scan(Prediction *prediction, State *state, slong bits) {
    arb_ptr f = _arb_vec_init(8);
    arb_ptr now = f + 5;
    arb_ptr from = f + 6;
    arb_ptr bound = f + 7;
    Question question = {ASK_TAYLOR, &state->now, .contact = prediction->contact};
    for (; question.axis <= 4; question.axis++)
        state_enclose(f + question.axis, state, &question, bits);
    if (state->plain.bits) {
        arb_set_d(bound, plain_noise(state, &(Question){ASK_GAP, &state->now,
                                                        .contact = question.contact}));
        arb_add(f, f, bound, ARF_PREC_EXACT);
        bits = 2 * (slong)state->plain.bits;
    }
    question.quantity = ASK_TIME;
    state_enclose(now, state, &question, bits);
    arb_set_d(bound, prediction->early);
    arb_sub(bound, bound, now, bits);
    if (arb_is_positive(bound))
        arb_get_lbound_arf(arb_midref(from), bound, bits);
    Side side = SIDE_LEFT;
    Descent descent = quartic_first_descent(&side, from, f, bits + FIRST_SCAN_BITS);
    arb_add(bound, now, from, bits);
    prediction->early = fmax(prediction->early, approx_lower(approx_from_arb(bound)));
    prediction->which = side;
    if (descent == DESCENT_FOUND)
        ladder_note_depth(state, from);
    state->stats.by_enclosure += descent != DESCENT_UNKNOWN;
    _arb_vec_clear(f, 8);
    return descent;
}

static Descent scan_up_to(Prediction *prediction, State *state, slong from, slong to) {
    Descent descent = DESCENT_UNKNOWN;
    for (slong bits = from; descent == DESCENT_UNKNOWN && bits < 4 * to; bits *= 4)
        if (state_refine(state, FLINT_MIN(bits, to), false))
            descent = scan(prediction, state, FLINT_MIN(bits, to));
    return descent;
}

/* A gap (t - touch)^2*(t - first)*(t - second), times a positive number. */
typedef struct Tangent {
    Exact f[5], repeated[5], simple[5];
    Exact touch;
    Exact crossings[2];
} Tangent;

static void tangent_clear(Tangent *tangent) {
    for (int k = 0; k <= 4; k++) {
        exact_clear(&tangent->f[k]);
        exact_clear(&tangent->repeated[k]);
        exact_clear(&tangent->simple[k]);
    }
    exact_clear(&tangent->touch);
    exact_clear(&tangent->crossings[0]);
    exact_clear(&tangent->crossings[1]);
}

/* Positive if the gap has that form with first < second. Other gaps with a repeated root are
 * squares or have no more real roots, and never change sign. */
static Sign factor_tangent(Tangent *tangent, State *state, Contact pair) {
    Instant start = instant_given(&EXACT_ZERO);
    for (int k = 0; k <= 4; k++) {
        forms_answer(&tangent->f[k], state->forms,
                     &(Question){ASK_TAYLOR, &start, .contact = pair, .axis = k});
        if (!exact_is_closed(&tangent->f[k]))
            return SIGN_UNKNOWN;
    }
    SCOPED(field_clear) Field field = field_for_input();
    field.learning = false;
    slong degree = exact_split_repeated(tangent->repeated, tangent->simple, tangent->f, 4, &field);
    Sign spread = degree == 2 ? exact_quadratic_roots(tangent->crossings, tangent->repeated, &field)
                              : SIGN_ZERO;
    if (degree < 1 || spread == SIGN_UNKNOWN)
        return SIGN_UNKNOWN;
    if (degree == 3 || spread != SIGN_ZERO)
        return SIGN_ZERO;
    exact_div(&tangent->touch, &tangent->repeated[degree - 1], &EXACT_SMALL(-degree), &field);
    EXACT_LOCAL(term);
    for (int pass = 0; pass < 2; pass++) {
        for (int k = 3; k >= pass; k--) {
            exact_mul(&term, &tangent->touch, &tangent->f[k + 1], &field);
            exact_add(&tangent->f[k], &tangent->f[k], &term, &field);
        }
    }
    return exact_quadratic_roots(tangent->crossings, &tangent->f[2], &field);
}

/* The sign of a - b, where either may be the present. */
static bool order_of(Sign *sign, State *state, const Exact *a, const Exact *b) {
    Instant first = instant_given(a);
    Instant second = b ? instant_given(b) : state->now;
    return ladder_decide(sign, state, &(Question){ASK_DELAY, &first, .since = &second});
}

/* The gap is negative only between its crossings. If the first is still to come, it is a collision,
 * unless it is the touch too: the balls then enter each other with a rate of zero. If it is past,
 * the gap can be zero between them only at the touch, which is then now, and is lasting. */
static Search settle_tangent(Prediction *prediction, Schedule *schedule, const Question *doubt) {
    State *state = schedule->state;
    SCOPED(tangent_clear) Tangent tangent = {0};
    Sign crossing = factor_tangent(&tangent, state, prediction->contact);
    if (crossing == SIGN_UNKNOWN)
        return give_up(state, doubt);
    Sign ahead = SIGN_UNKNOWN;
    Sign order = SIGN_UNKNOWN;
    Sign inside = SIGN_UNKNOWN;
    if (crossing != SIGN_POSITIVE)
        return SEARCH_NONE;
    if (!order_of(&ahead, state, &tangent.crossings[0], NULL) ||
        !order_of(&order, state, &tangent.crossings[0], &tangent.touch) ||
        !order_of(&inside, state, &tangent.crossings[1], NULL))
        return SEARCH_HALTED;
    if (ahead != SIGN_NEGATIVE && order != SIGN_ZERO) {
        prediction->which = order == SIGN_NEGATIVE ? SIDE_LEFT : SIDE_RIGHT;
        return SEARCH_FOUND;
    }
    if (inside == SIGN_POSITIVE)
        schedule_push_lasting(schedule, prediction->contact, &tangent.touch);
    return SEARCH_NONE;
}

/* Enclosures settle a gap with no repeated root, given the precision. Closed forms settle the rest.
 */
static Search settle_curve(Prediction *prediction, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    Contact pair = prediction->contact;
    Instant start = instant_given(&EXACT_ZERO);
    Question tangency = {ASK_TANGENCY, &start, .contact = pair};
    slong first = FIRST_SCAN_BITS + 2 * state->depth;
    Descent descent = scan_up_to(prediction, state, first, first);
    if (state->plain.bits)
        return descent == DESCENT_NONE ? SEARCH_NONE : SEARCH_FOUND;
    Sign sign = SIGN_UNKNOWN;
    if (descent == DESCENT_UNKNOWN) {
        sign = ladder_glance(state, &(Question){ASK_COURSE, &start, .contact = pair});
        if (sign == SIGN_ZERO || sign == SIGN_NEGATIVE)
            return SEARCH_NONE;
        sign = forms_sign(state->forms, &tangency);
    }
    if (descent == DESCENT_UNKNOWN && sign != SIGN_ZERO)
        descent = scan_up_to(prediction, state, 4 * first, ladder_patience(state));
    if (descent == DESCENT_UNKNOWN && !ladder_decide(&sign, state, &tangency))
        return SEARCH_HALTED;
    if (descent == DESCENT_UNKNOWN && sign == SIGN_ZERO)
        return may_be_early(schedule, pair, reordered)
                   ? give_up(state, &tangency)
                   : settle_tangent(prediction, schedule, &tangency);
    if (descent == DESCENT_UNKNOWN)
        descent = scan_up_to(prediction, state, 4 * ladder_patience(state), ladder_ceiling(state));
    if (descent == DESCENT_NONE)
        return SEARCH_NONE;
    if (descent == DESCENT_UNKNOWN ||
        (may_be_early(schedule, pair, reordered) && !(prediction->early > schedule->latest)))
        return give_up(state, &tangency);
    return SEARCH_FOUND;
}

Search outlook_settle(Prediction *prediction, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    if (state->retrace && retrace_proves_graze(state->retrace, prediction->contact)) {
        state->stats.by_retracing++;
        return SEARCH_NONE;
    }
    return state_is_curved(state, prediction->contact)
               ? settle_curve(prediction, schedule, reordered)
               : settle_approach(prediction->contact, schedule, reordered);
}

/* The gap is s^2*(c2 + c3*s + c4*s^2), with c4 > 0. */
Parting outlook_of_level_pair(State *state, Contact pair) {
    Question question = {ASK_COURSE, &state->now, .contact = pair};
    Sign bend = SIGN_UNKNOWN;
    Sign twist = SIGN_UNKNOWN;
    Sign dip = ladder_glance(state, &question);
    if (dip == SIGN_ZERO || dip == SIGN_NEGATIVE)
        return PARTING_FOR_GOOD;
    question = (Question){ASK_TAYLOR, &state->now, .contact = pair, .axis = 2};
    if (!ladder_decide(&bend, state, &question))
        return PARTING_HALTED;
    if (bend == SIGN_NEGATIVE)
        return PARTING_NEVER;
    question.axis = 3;
    if (!ladder_decide(&twist, state, &question))
        return PARTING_HALTED;
    if (twist != SIGN_NEGATIVE || bend == SIGN_ZERO)
        return twist == SIGN_NEGATIVE ? PARTING_NEVER : PARTING_FOR_GOOD;
    question.quantity = ASK_RETURN;
    if (!ladder_decide(&dip, state, &question))
        return PARTING_HALTED;
    return dip == SIGN_POSITIVE ? PARTING_TO_RETURN : PARTING_FOR_GOOD;
}
