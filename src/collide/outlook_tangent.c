/* A quartic gap with a repeated root, in closed form. */
#include "collide/outlook_parts.h"
#include "number/algebraic.h"

/* (t - touch)^2*(t - first)*(t - second), times a positive number. */
typedef struct Tangent {
    Exact f[5], repeated[5], simple[5];
    Exact touch;
    Exact crossings[2];
    int zeros; /* how many real roots a square has */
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

/* Positive if the quartic has that form with first < second, and negative if those two are not
 * real. Any other with a repeated root is a square, and gives zero; its real roots are then the
 * crossings. */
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
    exact_div(&tangent->touch, &tangent->repeated[degree - 1], &EXACT_SMALL(-degree), &field);
    tangent->zeros = degree == 3 ? 1 : (spread == SIGN_POSITIVE ? 2 : 0);
    if (degree == 3)
        exact_set(&tangent->crossings[0], &tangent->touch);
    if (degree == 3 || spread != SIGN_ZERO)
        return SIGN_ZERO;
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

/* Where the touch lies among the crossings, and whether the quartic is negative just after it. */
typedef struct Layout {
    Sign order; /* of the crossing at which the gap falls, less the touch */
    bool dips;
} Layout;

static bool lay_out(Layout *layout, State *state, const Tangent *tangent, bool hollow) {
    Sign orders[2];
    for (int i = 0; i < 2; i++)
        if (!order_of(&orders[i], state, &tangent->crossings[i], &tangent->touch))
            return false;
    *layout = (Layout){orders[hollow], orders[0] != SIGN_POSITIVE && orders[1] == SIGN_POSITIVE};
    return true;
}

/* A particle that touches a wall from the far side only grazes it. */
static Search settle_touch(Schedule *schedule, Contact contact, const Exact *time, bool enters) {
    State *state = schedule->state;
    Sign ahead = SIGN_UNKNOWN;
    if (!enters && world_is_particle(state->world, contact.ball) &&
        contact_is_two_sided(state->world, contact))
        return SEARCH_NONE;
    if (!order_of(&ahead, state, time, NULL))
        return SEARCH_HALTED;
    Instant touch = instant_given(time);
    return ahead == SIGN_NEGATIVE ? SEARCH_NONE : outlook_press(schedule, contact, &touch);
}

/* The quartic is negative only between its crossings. So the gap falls at the first of them, or in
 * a hollow at the second, and that is a collision unless it is the touch too. The touch lasts if
 * the gap is negative just after it. */
Search outlook_settle_tangent(Prediction *prediction, Schedule *schedule, Start start,
                              const Question *doubt) {
    State *state = schedule->state;
    Contact contact = prediction->contact;
    bool hollow = contact_is_hollow(state->world, contact);
    SCOPED(tangent_clear) Tangent tangent = {0};
    Sign crossing = factor_tangent(&tangent, state, contact);
    if (crossing == SIGN_UNKNOWN)
        return outlook_give_up(state, doubt);
    for (int i = 0; hollow && i < tangent.zeros; i++)
        if (settle_touch(schedule, contact, &tangent.crossings[i], false) == SEARCH_HALTED)
            return SEARCH_HALTED;
    if (crossing == SIGN_ZERO)
        return SEARCH_NONE;
    if (crossing == SIGN_NEGATIVE)
        return hollow ? settle_touch(schedule, contact, &tangent.touch, false) : SEARCH_NONE;
    Layout layout;
    Sign ahead = SIGN_UNKNOWN;
    if (!lay_out(&layout, state, &tangent, hollow) ||
        !order_of(&ahead, state, &tangent.crossings[hollow], NULL) ||
        (layout.dips != hollow && settle_touch(schedule, contact, &tangent.touch,
                                               layout.order == SIGN_ZERO) == SEARCH_HALTED))
        return SEARCH_HALTED;
    if (ahead == SIGN_NEGATIVE || (ahead == SIGN_ZERO && start == START_PAST) ||
        layout.order == SIGN_ZERO)
        return SEARCH_NONE;
    prediction->which = (layout.order == SIGN_NEGATIVE) != hollow ? SIDE_LEFT : SIDE_RIGHT;
    Instant meeting = instant_given(&tangent.crossings[hollow]);
    meeting.contact = contact;
    return outlook_within(state, &meeting);
}
