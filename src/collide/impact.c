#include "collide/impact.h"

#include "collide/describe.h"

#include "collide/ladder.h"

enum {
    MOST_NAMED = 16,
    NAMED_BOUNCES = 64 /* for each contact; a longer impact goes on with no new stand-ins */
};

/* All the energy in the lightest ball: m*v^2 <= 2*E, and E never rises. */
static void bound_speed(mag_t out, State *state) {
    arb_t value;
    mag_t mass;
    mag_t lightest;
    arb_init(value);
    mag_init(mass);
    mag_init(lightest);
    mag_inf(lightest);
    for (size_t i = 0; i < state->world->ball_count; i++) {
        exact_enclose_tightly(value, &state->world->balls[i].mass, MAG_BITS);
        arb_get_mag_lower(mass, value);
        mag_min(lightest, lightest, mass);
    }
    enclosures_answer(value, state->enclosures, &(Question){.quantity = ASK_ENERGY}, MAG_BITS);
    arb_get_mag(out, value);
    mag_mul_2exp_si(out, out, 1);
    mag_div(out, out, lightest);
    mag_sqrt(out, out);
    mag_clear(lightest);
    mag_clear(mass);
    arb_clear(value);
}

void impact_init(Impact *impact, State *state) {
    *impact = (Impact){.state = state,
                       .records = memory_new(state->world->ball_count, sizeof(BallRecord))};
    mag_init(impact->top_speed);
    bound_speed(impact->top_speed, state);
}

void impact_clear(Impact *impact) {
    mag_clear(impact->top_speed);
    for (size_t i = 0; i < impact->places.count; i++)
        place_clear(&impact->places.items[i]);
    free(impact->places.items);
    free(impact->numbers.items);
    free(impact->contacts.items);
    free(impact->basis.touches.items);
    free(impact->step.items);
    free(impact->touches.items);
    free(impact->records);
    free(impact->bounced.items);
    free(impact->balls.items);
    free(impact->members.items);
}

/* The axis along which two touching balls lie, if the closed forms show one; see event_at. */
static int find_axis(State *state, Contact contact, const Instant *at) {
    if (contact_is_wall(state->world, contact))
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
        if (sign == SIGN_UNKNOWN) {
            forms_answer(&form, state->forms, &question);
            sign = exact_sign(&form, forms_field(state->forms));
        }
        if (sign == SIGN_UNKNOWN || (sign != SIGN_ZERO && axis != 0))
            return 0;
        axis += (int)sign * (question.axis + 1);
    }
    return axis;
}

typedef struct Gatherer {
    Impact *impact;
    Front *front;
    const Instant *at;
    double slack; /* the margin of stands_clear, from the filter's bounds; 0 if not blurred */
    Question *doubt;
} Gatherer;

static void enlist(const Gatherer *gatherer, Contact contact) {
    Impact *impact = gatherer->impact;
    LIST_PUSH(impact->touches,
              (Touching){contact, find_axis(impact->state, contact, gatherer->at)});
    uint32_t objects[] = {contact.ball, contact.other};
    for (int side = 0; side < 2 && objects[side] < impact->state->world->ball_count; side++) {
        if (impact->records[objects[side]].gathered != impact->searches)
            LIST_PUSH(impact->balls, objects[side]);
        impact->records[objects[side]].gathered = impact->searches;
    }
}

/* Within a window w, a ball strays from its present line by at most 2*V*w, whatever hits it, for
 * the top speed V. So objects that are more than 4*V*w apart can't touch in that window. */
static bool stands_clear(const Gatherer *gatherer, const Question *clearance) {
    State *state = gatherer->impact->state;
    arb_t distance;
    mag_t margin;
    arb_init(distance);
    mag_init(margin);
    EXACT_LOCAL(form);
    ladder_enclose(distance, &form, state, clearance, gatherer->front->bits);
    front_window(margin, gatherer->front);
    mag_mul(margin, margin, gatherer->impact->top_speed);
    mag_mul_2exp_si(margin, margin, 2);
    arb_add_error_mag(distance, margin);
    bool clear = arb_is_positive(distance);
    mag_clear(margin);
    arb_clear(distance);
    return clear;
}

/* On a blurred front a pair may have collided just before, so that its gap is zero now only because
 * its old lines are leaving their overlap. */
static bool may_be_overdue(const Gatherer *gatherer, Contact contact) {
    return gatherer->front->blurred && front_holds(gatherer->front, contact) &&
           ladder_climb(gatherer->impact->state,
                        &(Question){ASK_RATE, gatherer->at, .contact = contact}) != SIGN_NEGATIVE;
}

static Gathering consider(const Gatherer *gatherer, Contact contact) {
    State *state = gatherer->impact->state;
    if (contact_compare(contact, gatherer->at->contact) == 0) {
        state->stats.by_construction++;
        return GATHERED;
    }
    Question clearance = {ASK_CLEARANCE, gatherer->at, .contact = contact};
    if (approx_lower(filter_answer(state->filter, &clearance)) > gatherer->slack) {
        state->stats.by_filter++;
        return GATHERED;
    }
    *gatherer->doubt = (Question){ASK_GAP, gatherer->at, .contact = contact};
    Sign gap = SIGN_UNKNOWN;
    if (!ladder_decide(&gap, state, gatherer->doubt))
        return GATHER_HALTED;
    if (gap == SIGN_NEGATIVE || (gap == SIGN_ZERO && may_be_overdue(gatherer, contact)) ||
        (gap == SIGN_POSITIVE && gatherer->front->blurred && !stands_clear(gatherer, &clearance)))
        return GATHER_TOO_CLOSE;
    if (gap == SIGN_ZERO)
        enlist(gatherer, contact);
    return GATHERED;
}

static Gathering expand(const Gatherer *gatherer, uint32_t ball) {
    Impact *impact = gatherer->impact;
    const carom_world *world = impact->state->world;
    const Indices *near =
        schedule_near(gatherer->front->schedule, ball, gatherer->at->when, gatherer->slack);
    impact->records[ball].expanded = impact->searches;
    Gathering result = GATHERED;
    for (size_t i = 0; result == GATHERED && i < near->count; i++)
        if (impact->records[near->items[i]].expanded != impact->searches)
            result = consider(gatherer, contact_of(ball, near->items[i]));
    for (size_t wall = 0; result == GATHERED && wall < world->wall_count; wall++)
        result = consider(gatherer, (Contact){ball, (uint32_t)(world->ball_count + wall)});
    return result;
}

static int by_contact(const void *a, const void *b) {
    return contact_compare(((const Member *)a)->contact, ((const Member *)b)->contact);
}

static void name_deep_values(Impact *impact) {
    identity_name_time(impact->state);
    bool walled = false;
    for (size_t i = 0; i < impact->touches.count; i++)
        walled = walled || contact_is_wall(impact->state->world, impact->touches.items[i].contact);
    for (size_t i = 0; walled && i < impact->touches.count; i++)
        identity_name_normal(impact->state, impact->touches.items[i].contact, i);
    while (impact->places.count < impact->balls.count)
        LIST_PUSH(impact->places, (Place){0});
    for (size_t i = 0; i < impact->balls.count; i++) {
        impact->records[impact->balls.items[i]].place = i;
        identity_locate(&impact->places.items[i], impact->state, impact->balls.items[i]);
        identity_name_flight(impact->state, impact->balls.items[i], &impact->places.items[i]);
    }
}

static void open_impact(Impact *impact, const Instant *at) {
    state_open(impact->state, impact->touches.items, impact->touches.count, at->when);
    impact->members.count = impact->bounced.count = 0;
    impact->bounces = 0;
    impact->any_order = false;
    for (size_t i = 0; i < impact->touches.count; i++)
        LIST_PUSH(impact->members,
                  (Member){impact->touches.items[i].contact, i,
                           i == 0 ? MOTION_CLOSING : MOTION_UNASKED, false, false});
    for (size_t i = 0; i < impact->touches.count; i++)
        identity_close_normal(impact->state, impact->touches.items[i].contact, i);
    if (impact->members.count == 1)
        return;
    qsort(impact->members.items, impact->members.count, sizeof(Member), by_contact);
    name_deep_values(impact);
}

Gathering impact_gather(Impact *impact, Front *front, const Instant *next, Question *doubt) {
    Gatherer gatherer = {impact, front, next, 0, doubt};
    if (front->blurred) {
        Approx window = approx_sub(next->when, (Approx){front->schedule->floor, 0});
        gatherer.slack =
            approx_upper(approx_mul(window, (Approx){4 * mag_get_d(impact->top_speed), 0}));
    }
    impact->searches++;
    impact->touches.count = impact->balls.count = 0;
    enlist(&gatherer, next->contact);
    for (size_t i = 0; i < impact->balls.count; i++) {
        Gathering result = expand(&gatherer, impact->balls.items[i]);
        if (result != GATHERED)
            return result;
    }
    front_commit(front);
    open_impact(impact, next);
    return GATHERED;
}

static void note_bounce(Impact *impact, uint32_t ball) {
    BallRecord *record = &impact->records[ball];
    if (record->bounced != impact->state->stats.impacts)
        LIST_PUSH(impact->bounced, ball);
    record->bounced = impact->state->stats.impacts;
    record->collisions++;
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        if (member->contact.ball == ball || member->contact.other == ball)
            member->motion = MOTION_UNASKED;
    }
}

bool impact_find_motion(Impact *impact, Member *member) {
    if (member->motion != MOTION_UNASKED)
        return true;
    Question question = impact_question(impact, member, ASK_TOUCH_RATE, 0);
    Sign rate = SIGN_UNKNOWN;
    if (!ladder_decide(&rate, impact->state, &question))
        return false;
    member_learn(member, rate);
    return true;
}

static bool takes_impulse(const Impact *impact, const Member *member) {
    for (size_t i = 0; i < impact->basis.touches.count; i++)
        if (impact->basis.touches.items[i] == member->touch)
            return true;
    return impact->step.count == 1;
}

/* Every contact of the step is parting afterwards: its rate u < 0 becomes 2*w - u, with w >= 0. */
void impact_bounce(Impact *impact) {
    State *state = impact->state;
    impact->contacts.count = impact->numbers.count = 0;
    for (size_t i = 0; i < impact->step.count; i++) {
        if (takes_impulse(impact, impact->step.items[i])) {
            LIST_PUSH(impact->contacts, impact->step.items[i]->contact);
            LIST_PUSH(impact->numbers, (uint32_t)impact->step.items[i]->touch);
        }
    }
    state_step(state, impact->contacts.items, impact->numbers.items, impact->contacts.count);
    state->collisions += (int64_t)impact->step.count;
    impact->bounces += (int64_t)impact->step.count;
    bool named = impact->members.count > 1 &&
                 impact->bounces < NAMED_BOUNCES * (int64_t)impact->members.count;
    for (size_t i = 0; i < impact->step.count; i++) {
        Contact contact = impact->step.items[i]->contact;
        for (int side = 0; side < contact_balls(state->world, contact); side++) {
            uint32_t ball = contact_side(contact, side);
            note_bounce(impact, ball);
            if (named)
                identity_name_flight(state, ball,
                                     &impact->places.items[impact->records[ball].place]);
        }
    }
    for (size_t i = 0; i < impact->step.count; i++)
        member_learn(impact->step.items[i], SIGN_POSITIVE);
}

void impact_close(Impact *impact, Schedule *schedule) {
    impact->contacts.count = 0;
    for (size_t i = 0; i < impact->members.count; i++)
        LIST_PUSH(impact->contacts, impact->members.items[i].contact);
    state_close(impact->state, impact->contacts.items, impact->contacts.count, impact->any_order);
    for (size_t i = 0; impact->state->retrace && i < impact->members.count; i++)
        if (impact->members.items[i].level)
            retrace_note_level(impact->state->retrace, impact->members.items[i].contact);
    schedule_update(schedule, &impact->bounced, impact->contacts.items, impact->contacts.count);
}

static int by_index(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

void impact_describe(Text *out, const Impact *impact) {
    Indices objects = {0};
    for (size_t i = 0; i < impact->members.count; i++) {
        LIST_PUSH(objects, impact->members.items[i].contact.ball);
        LIST_PUSH(objects, impact->members.items[i].contact.other);
    }
    if (objects.count > 0)
        qsort(objects.items, objects.count, sizeof(uint32_t), by_index);
    size_t count = 0;
    for (size_t i = 0; i < objects.count; i++)
        if (count == 0 || objects.items[i] != objects.items[count - 1])
            objects.items[count++] = objects.items[i];
    text_add(out, "at ");
    describe_time(out, impact->state, &impact->state->now);
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        text_printf(out, "%s'%s'", i == 0 ? " among " : (i + 1 == count ? " and " : ", "),
                    carom_world_id(impact->state->world, objects.items[i]));
    if (count > MOST_NAMED)
        text_printf(out, " and %zu more", count - MOST_NAMED);
    free(objects.items);
}
