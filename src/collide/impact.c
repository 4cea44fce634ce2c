#include "collide/impact.h"

#include "collide/clump.h"
#include "collide/describe.h"
#include "collide/ladder.h"
#include "collide/shield.h"
#include "collide/surround.h"

enum {

    NAMED_BOUNCES = 64 /* for each contact; a longer impact goes on with no new stand-ins */
};

void impact_init(Impact *impact, State *state) {
    *impact = (Impact){.state = state,
                       .records = memory_new(state->world->ball_count, sizeof(BallRecord))};
    mag_init(impact->top_speed);
    mag_init(impact->top_gain);
}

void impact_clear(Impact *impact) {
    mag_clear(impact->top_speed);
    mag_clear(impact->top_gain);
    for (size_t i = 0; i < impact->places.count; i++)
        place_clear(&impact->places.items[i]);
    free(impact->places.items);
    free(impact->numbers.items);
    free(impact->contacts.items);
    free(impact->near.items);
    free(impact->found.items);
    free(impact->seams.items);
    free(impact->parted.items);
    free(impact->basis.touches.items);
    free(impact->step.items);
    free(impact->touches.items);
    free(impact->records);
    free(impact->bounced.items);
    free(impact->balls.items);
    free(impact->idle.items);
    free(impact->members.items);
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

bool impact_open(Impact *impact, const Instant *meeting) {
    State *state = impact->state;
    state_open(state, impact->touches.items, impact->touches.count, meeting);
    impact->members.count = impact->bounced.count = 0;
    impact->bounces = 0;
    impact->any_order = false;
    for (size_t i = impact->hides_first; i < impact->touches.count; i++) {
        Contact contact = impact->touches.items[i].contact;
        bool held = i > 0 && surround_holds(state, contact);
        Motion motion = held ? MOTION_NOT_CLOSING : MOTION_UNASKED;
        LIST_PUSH(impact->members,
                  (Member){contact, i, i == 0 ? MOTION_CLOSING : motion, .level = held});
        identity_close_normal(state, contact, i);
    }
    if (state->clumps && impact->parted.count == 0)
        clumps_note(state, impact->touches.items, impact->touches.count);
    if (impact->members.count <= 1)
        return true;
    qsort(impact->members.items, impact->members.count, sizeof(Member), by_contact);
    if (state->enclosures)
        name_deep_values(impact);
    return !state->clumps || shield_hide(impact);
}

void impact_note_change(Impact *impact, uint32_t ball) {
    BallRecord *record = &impact->records[ball];
    if (record->bounced != impact->state->stats.impacts)
        LIST_PUSH(impact->bounced, ball);
    record->bounced = impact->state->stats.impacts;
}

void impact_note_bounce(Impact *impact, uint32_t ball) {
    if (world_is_paddle(impact->state->world, ball))
        return;
    impact_note_change(impact, ball);
    impact->records[ball].collisions++;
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

bool impact_basis_has(const Impact *impact, const Member *member) {
    for (size_t i = 0; i < impact->basis.touches.count; i++)
        if (impact->basis.touches.items[i] == member->touch)
            return true;
    return false;
}

/* The balls of the step, each once. */
static void list_participants(Impact *impact) {
    Indices *balls = &impact->numbers;
    balls->count = 0;
    impact->searches++;
    for (size_t i = 0; i < impact->step.count; i++) {
        Contact contact = impact->step.items[i]->contact;
        for (int side = 0; side < contact_balls(impact->state->world, contact); side++) {
            BallRecord *record = &impact->records[contact_side(contact, side)];
            if (record->gathered != impact->searches)
                LIST_PUSH(*balls, contact_side(contact, side));
            record->gathered = impact->searches;
        }
    }
}

/* No contact of the step is closing afterwards. A lone one's rate u < 0 becomes -e*u. Where there
 * are several, it becomes 2*w - u, with w >= 0. Damping scales both of a contact's balls alike. */
void impact_bounce(Impact *impact) {
    State *state = impact->state;
    impact->contacts.count = impact->numbers.count = 0;
    for (size_t i = 0; i < impact->step.count; i++) {
        if (impact->step.count == 1 || impact_basis_has(impact, impact->step.items[i])) {
            LIST_PUSH(impact->contacts, impact->step.items[i]->contact);
            LIST_PUSH(impact->numbers, (uint32_t)impact->step.items[i]->touch);
        }
    }
    state_step(state, impact->contacts.items, impact->numbers.items, impact->contacts.count);
    state->collisions += impact->blending ? 0 : (int64_t)impact->step.count;
    impact->bounces += (int64_t)impact->step.count;
    bool named = impact->members.count > 1 && state->enclosures &&
                 impact->bounces < NAMED_BOUNCES * (int64_t)impact->members.count;
    list_participants(impact);
    for (size_t i = 0; i < impact->numbers.count; i++) {
        uint32_t ball = impact->numbers.items[i];
        if (state->world->is_damped && !world_is_paddle(state->world, ball))
            state_damp(state, ball);
        impact_note_bounce(impact, ball);
        if (named)
            identity_name_flight(state, ball, &impact->places.items[impact->records[ball].place]);
    }
    for (size_t i = 0; i < impact->step.count; i++) {
        Member *member = impact->step.items[i];
        bool plastic = !impact->blending && contact_is_plastic(state->world, member->contact);
        member_learn(member, plastic ? SIGN_ZERO : SIGN_POSITIVE);
        member->struck = true;
    }
}

void impact_describe(Text *out, const Impact *impact) {
    Indices objects = {0};
    for (size_t i = 0; i < impact->members.count; i++) {
        LIST_PUSH(objects, impact->members.items[i].contact.ball);
        LIST_PUSH(objects, contact_object(impact->state->world, impact->members.items[i].contact));
    }
    text_add(out, "at ");
    describe_time(out, impact->state, &impact->state->now);
    describe_objects(out, impact->state, &objects);
    free(objects.items);
}
