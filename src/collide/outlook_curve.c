/* The gap of a round contact that gravity bends is a quartic. Enclosures find where it falls
 * through zero, unless it has a repeated root. */
#include "collide/outlook_parts.h"
#include "collide/plain.h"

enum { FIRST_SCAN_BITS = 64 };
static const double MOMENT = 0x1p-30; /* of the present time */

typedef struct Hunt {
    Prediction *prediction;
    State *state;
    Start start;  /* what is known of the gap now */
    bool brink;   /* that is because a particle has just left the far side */
    bool resumed; /* a descent beyond the edges has been passed, and lies before `resume` */
    arb_t resume;
    DescentSearch search; /* in delays from now */
    double late;          /* the descent that was found is no later */
} Hunt;

static void hunt_clear(Hunt *hunt) {
    arb_clear(hunt->resume);
    arb_clear(hunt->search.from);
    arb_clear(hunt->search.beyond);
}

static void choose_start(Hunt *hunt, const arb_t now, slong bits) {
    DescentSearch *search = &hunt->search;
    search->start = hunt->resumed ? START_PAST : hunt->start;
    arb_set_d(search->from, hunt->prediction->early);
    arb_sub(search->from, search->from, now, bits);
    if (hunt->resumed || hunt->brink || !arb_is_positive(search->from)) {
        arb_set(search->from, hunt->resume);
        return;
    }
    arb_get_lbound_arf(arb_midref(search->from), search->from, bits);
    mag_zero(arb_radref(search->from));
    if (contact_is_two_sided(hunt->state->world, hunt->prediction->contact))
        search->start = START_UNSURE;
}

/* Raises the prediction's earliest time. Plain floats look for an overlap beyond their rounding,
 * which a graze never has. */
static Descent scan(Hunt *hunt, slong bits) {
    State *state = hunt->state;
    Prediction *prediction = hunt->prediction;
    arb_ptr f = _arb_vec_init(7);
    arb_ptr now = f + 5;
    arb_ptr bound = f + 6;
    Question question = {ASK_TAYLOR, &state->now, .contact = prediction->contact};
    for (; question.axis <= 4; question.axis++)
        state_enclose(f + question.axis, state, &question, bits);
    if (state->plain.bits) {
        arb_set_d(bound, plain_noise(state, &(Question){ASK_GAP, &state->now,
                                                        .contact = question.contact}));
        (hunt->search.rising != hunt->brink ? arb_sub : arb_add)(f, f, bound, ARF_PREC_EXACT);
    }
    bits = state->plain.bits ? 2 * (slong)state->plain.bits : bits;
    question.quantity = ASK_TIME;
    state_enclose(now, state, &question, bits);
    choose_start(hunt, now, bits);
    Descent descent = quartic_first_descent(&hunt->search, f, bits + FIRST_SCAN_BITS);
    arb_add(bound, now, hunt->search.from, bits);
    prediction->early = fmax(prediction->early, approx_lower(approx_from_arb(bound)));
    prediction->which = hunt->search.side;
    arb_add(bound, now, hunt->search.beyond, bits);
    hunt->late = approx_upper(approx_from_arb(bound));
    if (descent == DESCENT_FOUND)
        ladder_note_depth(state, hunt->search.from);
    state->stats.by_enclosure += descent != DESCENT_UNKNOWN;
    _arb_vec_clear(f, 7);
    return descent;
}

static Descent scan_up_to(Hunt *hunt, slong from, slong to) {
    Descent descent = DESCENT_UNKNOWN;
    for (slong bits = from; descent == DESCENT_UNKNOWN && bits < 4 * to; bits *= 4)
        if (state_refine(hunt->state, FLINT_MIN(bits, to), false))
            descent = scan(hunt, FLINT_MIN(bits, to));
    return descent;
}

/* If the ball stays beyond the edges for a moment, the search may start after that. */
static bool skip_a_moment(Hunt *hunt) {
    State *state = hunt->state;
    double after = approx_upper(state->now.when) * (1 + MOMENT);
    Approx moment = approx_between(approx_lower(state->now.when), after);
    if (!(state->now.when.mid > 0) ||
        filter_along(state->filter, hunt->prediction->contact, moment) != ALONG_BEYOND)
        return false;
    hunt->prediction->early = fmax(hunt->prediction->early, after);
    return true;
}

/* A gap that is rising needs no sign. Any other on a wall with two sides does; and if it is zero,
 * it matters whether a particle has just left the far side. */
static bool find_start(Hunt *hunt) {
    State *state = hunt->state;
    Contact contact = hunt->prediction->contact;
    Question question = {ASK_GAP, &state->now, .contact = contact};
    bool past = surround_is_past_brink(state, contact);
    hunt->start = START_PAST;
    hunt->brink = past && (state->brinks[contact.ball].stamp == state->changes ||
                           (state->plain.bits && ladder_glance(state, &question) == SIGN_ZERO));
    if (hunt->brink)
        return true;
    hunt->start = START_UNSURE;
    Sign gap = approx_sign(filter_answer(state->filter, &question));
    if (gap == SIGN_UNKNOWN &&
        (skip_a_moment(hunt) ||
         ladder_glance(state, &(Question){ASK_RATE, &state->now, .contact = contact}) ==
             SIGN_POSITIVE))
        return true;
    if (gap == SIGN_UNKNOWN && !ladder_decide(&gap, state, &question))
        return false;
    hunt->start = gap == SIGN_NEGATIVE ? START_PAST : START_CLEAR;
    return !past || gap != SIGN_ZERO || ladder_give_up(state, &question);
}

/* Sets `descent`, or leaves it unknown if the gap is proved to have a repeated root. */
static bool find_descent(Descent *descent, Hunt *hunt, const Question *tangency) {
    State *state = hunt->state;
    slong first = FIRST_SCAN_BITS + 2 * state->depth;
    *descent = scan_up_to(hunt, first, first);
    if (*descent != DESCENT_UNKNOWN || state->plain.bits) {
        *descent = *descent == DESCENT_NONE ? DESCENT_NONE : DESCENT_FOUND;
        return true;
    }
    Sign sign =
        ladder_glance(state, &(Question){ASK_COURSE, tangency->at, .contact = tangency->contact});
    if (!hunt->search.rising && (sign == SIGN_ZERO || sign == SIGN_NEGATIVE)) {
        *descent = DESCENT_NONE;
        return true;
    }
    sign = forms_sign(state->forms, tangency);
    if (sign != SIGN_ZERO)
        *descent = scan_up_to(hunt, 4 * first, ladder_patience(state));
    if (*descent == DESCENT_UNKNOWN && !ladder_decide(&sign, state, tangency))
        return false;
    if (*descent == DESCENT_UNKNOWN && sign != SIGN_ZERO)
        *descent = scan_up_to(hunt, 4 * ladder_patience(state), ladder_ceiling(state));
    return *descent != DESCENT_UNKNOWN || sign == SIGN_ZERO || ladder_give_up(state, tangency);
}

/* In plain floats: whether the descent was that of a gap which only rose to its rounding. The
 * search has then stopped just after the touch. */
static bool is_a_touch(const Hunt *hunt, const Instant *found) {
    State *state = hunt->state;
    Contact contact = hunt->prediction->contact;
    if (!state->plain.bits || !hunt->search.rising || hunt->start != START_PAST || hunt->brink)
        return false;
    Approx gap = filter_answer(state->filter, &(Question){ASK_GAP, found, .contact = contact});
    double noise = plain_noise(state, &(Question){ASK_GAP, &state->now, .contact = contact});
    return fabs(gap.mid) < gap.rad + noise && plain_is_faint(state, contact, found);
}

/* It has two descents at most. */
Search outlook_settle_curve(Prediction *prediction, Schedule *schedule, bool reordered) {
    State *state = schedule->state;
    Contact contact = prediction->contact;
    Instant start = instant_given(&EXACT_ZERO);
    Question tangency = {ASK_TANGENCY, &start, .contact = contact};
    bool early = !state->plain.bits && outlook_may_be_early(schedule, contact, reordered);
    SCOPED(hunt_clear)
    Hunt hunt = {prediction, state, START_CLEAR,
                 .search.rising = contact_is_hollow(state->world, contact)};
    if (contact_is_two_sided(state->world, contact) && !find_start(&hunt))
        return SEARCH_HALTED;
    if (state->world->has_unknowns)
        return outlook_settle_even(prediction, schedule, hunt.start, &tangency);
    Search search = SEARCH_NONE;
    for (int pass = 0; pass < 2 && search == SEARCH_NONE; pass++) {
        Descent descent = DESCENT_UNKNOWN;
        if (!find_descent(&descent, &hunt, &tangency))
            return SEARCH_HALTED;
        if (descent == DESCENT_NONE)
            return SEARCH_NONE;
        if (early && (descent == DESCENT_UNKNOWN || !(prediction->early > schedule->latest)))
            return outlook_give_up(state, &tangency);
        if (descent == DESCENT_UNKNOWN)
            return outlook_settle_tangent(prediction, schedule, hunt.start, &tangency);
        Instant meeting = {INSTANT_MEETING, approx_between(prediction->early, hunt.late), contact,
                           (Side)prediction->which, NULL};
        EXACT_LOCAL(time);
        exact_set_double(&time, state->plain.bits ? prediction->early : 0);
        Instant found = instant_given(&time);
        if (!is_a_touch(&hunt, &found))
            search = outlook_within(state, &meeting);
        else if (!world_is_particle(state->world, contact.ball))
            search = outlook_press(schedule, contact, &found);
        hunt.resumed = true;
        arb_set(hunt.resume, hunt.search.beyond);
    }
    return search;
}
