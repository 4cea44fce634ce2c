#include "collide/clump.h"
#include "collide/describe.h"
#include "collide/gatherer.h"
#include "collide/ladder.h"
#include "collide/surround.h"

/* The axis along which a round contact's normal lies, if the closed forms show one; see event_at.
 * Only particles depend on it, so for no others is a case split to find it. */
static int find_axis(State *state, Contact contact, const Instant *at) {
    if (contact_is_flat(state->world, contact) ||
        (!state->world->has_particles && filter_is_oblique(state->filter, contact, at->when)))
        return 0;
    Question question = {ASK_SEPARATION, at, .contact = contact};
    Sign signs[MAX_DIMENSION];
    int apart = 0;
    for (question.axis = 0; question.axis < state->world->dimension; question.axis++) {
        signs[question.axis] = approx_sign(filter_answer(state->filter, &question));
        apart += signs[question.axis] != SIGN_UNKNOWN;
    }
    int axis = 0;
    EXACT_LOCAL(form);
    for (question.axis = 0; apart < 2 && question.axis < state->world->dimension; question.axis++) {
        Sign sign = signs[question.axis];
        if (sign == SIGN_UNKNOWN && state->plain.bits) {
            sign = ladder_glance(state, &question);
        } else if (sign == SIGN_UNKNOWN) {
            forms_answer(&form, state->forms, &question);
            sign = (state->world->has_particles ? exact_sign
                                                : exact_peek)(&form, forms_field(state->forms));
        }
        if (sign == SIGN_UNKNOWN || (sign != SIGN_ZERO && axis != 0))
            return 0;
        axis += (int)sign * (question.axis + 1);
    }
    return axis;
}

Gathering gather_halt_singular(const Gatherer *gatherer, const char *cause) {
    State *state = gatherer->impact->state;
    SCOPED(text_clear) Text time = {0};
    describe_time(&time, state, gatherer->at);
    state_stop_at(state, gatherer->at);
    state_halt(state, CAROM_SINGULAR, "at %s, %s", text_string(&time), cause);
    return GATHER_HALTED;
}

/* Two particles that move together have no line of approach, and keep the one that they last had.
 */
static bool recall_axis(int *axis, const Gatherer *gatherer, Contact pair) {
    State *state = gatherer->impact->state;
    Sign speed = SIGN_UNKNOWN;
    if (!ladder_decide(&speed, state, &(Question){ASK_SPEED, gatherer->at, .contact = pair}))
        return false;
    if (speed == SIGN_POSITIVE || (*axis = clump_axis(state, pair)) != 0)
        return true;
    SCOPED(text_clear) Text text = {0};
    describe_contact(&text, state, pair);
    text_add(&text, ", which move together, are struck at ");
    describe_time(&text, state, gatherer->at);
    return state_halt(state, CAROM_SINGULAR,
                      "the particles %s, and their sides are known only along an axis",
                      text_string(&text));
}

Gathering gather_enlist(const Gatherer *gatherer, Contact contact) {
    Impact *impact = gatherer->impact;
    int axis = find_axis(impact->state, contact, gatherer->at);
    if (axis == 0 && impact->touches.count > 0 &&
        contact_is_of_particles(impact->state->world, contact) &&
        !recall_axis(&axis, gatherer, contact))
        return GATHER_HALTED;
    LIST_PUSH(impact->touches, (Touching){contact, axis});
    uint32_t objects[] = {contact.ball, contact.other};
    for (int side = 0; side < 2 && objects[side] < impact->state->world->ball_count; side++) {
        if (impact->records[objects[side]].gathered != impact->searches)
            LIST_PUSH(impact->balls, objects[side]);
        impact->records[objects[side]].gathered = impact->searches;
    }
    return GATHERED;
}

/* A bound on every speed until twice the impact's time, which is past any window around it. */
static void speed_near(mag_t out, const Gatherer *gatherer) {
    const Impact *impact = gatherer->impact;
    mag_zero(out);
    if (!mag_is_zero(impact->top_gain)) {
        mag_set_d(out, 2 * approx_upper(gatherer->at->when));
        mag_mul(out, out, impact->top_gain);
    }
    mag_add(out, out, impact->top_speed);
}

/* Within a window w, a ball strays from its present flight by at most 2*V*w, whatever hits it, for
 * the top speed V. So objects that are more than 4*V*w apart can't touch in that window. */
static bool stands_clear(const Gatherer *gatherer, const Question *clearance) {
    State *state = gatherer->impact->state;
    arb_t distance;
    mag_t margin;
    mag_t speed;
    arb_init(distance);
    mag_init(margin);
    mag_init(speed);
    EXACT_LOCAL(form);
    ladder_enclose(distance, &form, state, clearance, gatherer->front->bits);
    front_window(margin, gatherer->front);
    speed_near(speed, gatherer);
    mag_mul(margin, margin, speed);
    mag_mul_2exp_si(margin, margin, 2);
    arb_add_error_mag(distance, margin);
    bool clear = arb_is_positive(distance);
    mag_clear(speed);
    mag_clear(margin);
    arb_clear(distance);
    return clear;
}

/* On a blurred front a pair may have collided just before, so that its gap is zero now only because
 * its old lines are leaving their overlap. Particles have no overlap to leave. */
static bool may_be_overdue(const Gatherer *gatherer, Contact contact) {
    return gatherer->front->blurred && front_holds(gatherer->front, contact) &&
           !contact_is_of_particles(gatherer->impact->state->world, contact) &&
           ladder_climb(gatherer->impact->state,
                        &(Question){ASK_RATE, gatherer->at, .contact = contact}) != SIGN_NEGATIVE;
}

Gathering gather_gap(bool *touches, const Gatherer *gatherer, Contact contact) {
    State *state = gatherer->impact->state;
    bool sided = contact_is_two_sided(state->world, contact);
    Question clearance = {ASK_CLEARANCE, gatherer->at, .contact = contact};
    Approx rough = filter_answer(state->filter, &clearance);
    *touches = false;
    if (approx_lower(rough) > gatherer->slack ||
        (sided && (approx_sign(rough) != SIGN_UNKNOWN ||
                   filter_along(state->filter, contact, gatherer->at->when) == ALONG_BEYOND))) {
        state->stats.by_filter++;
        return GATHERED;
    }
    *gatherer->doubt = (Question){ASK_GAP, gatherer->at, .contact = contact};
    Sign gap = SIGN_UNKNOWN;
    if (!ladder_decide(&gap, state, gatherer->doubt))
        return GATHER_HALTED;
    *touches = gap == SIGN_ZERO || (gap == SIGN_NEGATIVE && state->plain.bits && !sided);
    if (*touches ? may_be_overdue(gatherer, contact)
                 : !sided && (gap == SIGN_NEGATIVE ||
                              (gatherer->front->blurred && !stands_clear(gatherer, &clearance))))
        return GATHER_TOO_CLOSE;
    return GATHERED;
}

/* A passage may follow an impact of its ball at the same instant. Two particles that parted there
 * are still at one point, and their line of approach would point the wrong way. On straight lines
 * they are together at no other time. */
static bool have_just_parted(bool *parted, const Gatherer *gatherer, Contact pair) {
    State *state = gatherer->impact->state;
    Sign sign = SIGN_UNKNOWN;
    *parted = false;
    if (contact_is_solid(state->world, gatherer->at->contact) ||
        !contact_is_of_particles(state->world, pair) || !clump_has_parted(state, pair))
        return true;
    bool curved = state_is_curved(state, pair);
    if (!ladder_decide(&sign, state,
                       &(Question){curved ? ASK_DELAY : ASK_SPEED, gatherer->at,
                                   curved ? &state->now : NULL, .contact = pair}))
        return false;
    *parted = (sign == SIGN_ZERO) == curved;
    return true;
}

static Gathering consider(const Gatherer *gatherer, Contact pair) {
    State *state = gatherer->impact->state;
    if (contact_compare(pair, gatherer->at->contact) == 0) {
        state->stats.by_construction++;
        return GATHERED;
    }
    bool touches = false;
    Gathering result =
        state_may_meet(state, pair) ? gather_gap(&touches, gatherer, pair) : GATHERED;
    bool parted = false;
    if (result != GATHERED || !touches)
        return result;
    if (!have_just_parted(&parted, gatherer, pair))
        return GATHER_HALTED;
    if (parted)
        LIST_PUSH(gatherer->impact->parted, pair);
    return parted ? GATHERED : gather_enlist(gatherer, pair);
}

/* A paddle passes nothing on, so it joins no impacts. */
static Gathering expand(const Gatherer *gatherer, uint32_t ball) {
    Impact *impact = gatherer->impact;
    if (world_is_paddle(impact->state->world, ball))
        return GATHERED;
    const Sites *near =
        schedule_near(gatherer->front->schedule, ball, gatherer->at->when, gatherer->slack);
    impact->records[ball].expanded = impact->searches;
    Gathering result = impact->state->halt == CAROM_DONE ? GATHERED : GATHER_HALTED;
    for (size_t i = 0; result == GATHERED && i < near->count; i++) {
        const Site *site = &near->items[i];
        if (impact->records[site->item].expanded != impact->searches)
            result = consider(gatherer, contact_across(ball, site->item, site->image));
    }
    return result == GATHERED ? gather_walls(gatherer, ball) : result;
}

/* The touches, and then the idle contacts. */
static Contact gathered_at(const Impact *impact, size_t index) {
    size_t touches = impact->touches.count;
    return index < touches ? impact->touches.items[index].contact
                           : impact->idle.items[index - touches].contact;
}

/* A particle on one face of a wall is at the very point where another ball touches the other. */
static Gathering check_sides(const Gatherer *gatherer, Contact pair) {
    const Impact *impact = gatherer->impact;
    const carom_world *world = impact->state->world;
    size_t count = impact->touches.count + impact->idle.count;
    if (contact_is_wall(world, pair) ||
        !(world_is_particle(world, pair.ball) || world_is_particle(world, pair.other)))
        return GATHERED;
    for (size_t i = 0; i < count; i++) {
        Contact own = gathered_at(impact, i);
        for (size_t j = 0; own.ball == pair.ball && j < count; j++) {
            Contact other = gathered_at(impact, j);
            other.image += pair.image;
            if (other.ball != pair.other ||
                surround_kinship(impact->state, own, other) != KIN_OPPOSED)
                continue;
            SCOPED(text_clear) Text text = {0};
            describe_contact(&text, impact->state, pair);
            text_printf(&text,
                        " meet at one point from the two sides of '%s', which has no thickness",
                        contact_other_id(world, own));
            return gather_halt_singular(gatherer, text_string(&text));
        }
    }
    return GATHERED;
}

/* Whether a bounce at a contact is known to leave a ball's rate at a wall that holds it zero. */
static bool is_along(const State *state, const Touching *touch, Contact held) {
    const carom_world *world = state->world;
    Contact contact = touch->contact;
    if (!contact_is_solid(world, contact))
        return true;
    if (contact_is_rough(world, contact))
        return false;
    if (contact_is_flat(world, contact))
        return walls_are_square(world, contact, held);
    if (touch->axis)
        return exact_is_zero(&contact_piece(world, held)->vector[abs(touch->axis) - 1]);
    if (contact_is_wall(world, contact))
        return survey_is_abreast(state->survey, contact_face(world, held),
                                 contact_site(world, contact), &world->balls[held.ball].radius);
    return surround_holds(state,
                          (Contact){contact_side(contact, contact.ball == held.ball), held.other,
                                    held.image + (contact.ball == held.ball ? -contact.image
                                                                            : contact.image)}) &&
           surround_are_abreast(state, contact, held);
}

static bool is_disturbed(const Impact *impact, Contact held) {
    for (size_t i = 0; i < impact->touches.count; i++) {
        const Touching *touch = &impact->touches.items[i];
        if ((touch->contact.ball == held.ball || touch->contact.other == held.ball) &&
            !is_along(impact->state, touch, held))
            return true;
    }
    return false;
}

/* A wall that holds a ball joins the impact only if some bounce may push the ball into it or off
 * it, or if the law looks at the restitution of every contact. */
static void enlist_supports(Impact *impact) {
    for (size_t before = 0; before != impact->touches.count;) {
        before = impact->touches.count;
        size_t kept = 0;
        for (size_t i = 0; i < impact->idle.count; i++) {
            Member held = impact->idle.items[i];
            if (impact->enlists_supports || is_disturbed(impact, held.contact))
                LIST_PUSH(impact->touches, (Touching){held.contact, 0});
            else
                impact->idle.items[kept++] = held;
        }
        impact->idle.count = kept;
    }
}

Gathering gather_impact(Impact *impact, Front *front, const Instant *next, Question *doubt) {
    Gatherer gatherer = {impact, front, next, 0, doubt};
    if (front->blurred) {
        mag_t speed;
        mag_init(speed);
        speed_near(speed, &gatherer);
        Approx window = approx_sub(next->when, (Approx){front->schedule->floor, 0});
        gatherer.slack = approx_upper(approx_mul(window, (Approx){4 * mag_get_d(speed), 0}));
        mag_clear(speed);
    }
    impact->searches++;
    impact->touches.count = impact->balls.count = impact->idle.count = impact->seams.count =
        impact->parted.count = 0;
    impact->hides_first = !contact_is_solid(impact->state->world, next->contact);
    impact->onward.other = 0;
    Gathering result = gather_enlist(&gatherer, next->contact);
    bool lone = !front->blurred && schedule_is_lone(front->schedule, next->contact, next->when);
    impact->state->stats.by_construction += lone;
    for (size_t i = 0; !lone && result == GATHERED && i < impact->balls.count; i++)
        result = expand(&gatherer, impact->balls.items[i]);
    for (size_t i = 0; result == GATHERED && impact->state->brinks && i < impact->touches.count;
         i++)
        result = check_sides(&gatherer, impact->touches.items[i].contact);
    if (result != GATHERED)
        return result;
    if (impact->idle.count > 0)
        enlist_supports(impact);
    for (size_t i = 0; i < impact->parted.count; i++)
        LIST_PUSH(impact->idle, (Member){impact->parted.items[i], .motion = MOTION_NOT_CLOSING});
    front_commit(front);
    return impact_open(impact, next) ? GATHERED : GATHER_HALTED;
}
