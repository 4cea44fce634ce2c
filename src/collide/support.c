#include "collide/support.h"

#include "collide/ladder.h"
#include "collide/outlook.h"
#include "collide/plain.h"

/* Without gravity a stance only records that a contact is level, which an elastic world leaves to
 * the closed forms. */
static bool has_stances(const carom_world *world) {
    return world->has_gravity || !world_is_elastic(world);
}

const Stance *support_find(State *state, uint32_t ball, Indices *walls) {
    indices_sort(walls);
    const Stance *stance = stances_find(&state->script.stances, ball, walls);
    if (!stance)
        state_halt(state, CAROM_UNDECIDED,
                   "can't prove which of the walls that '%s' touches hold it",
                   carom_world_id(state->world, ball));
    return stance;
}

static bool starts_level(bool *level, State *state, Contact contact) {
    Question question = {ASK_GAP, &state->now, .contact = contact};
    Sign sign = approx_sign(filter_answer(state->filter, &question));
    if (sign == SIGN_UNKNOWN && !ladder_decide(&sign, state, &question))
        return false;
    question.quantity = ASK_RATE;
    if (sign == SIGN_ZERO && !ladder_decide(&sign, state, &question))
        return false;
    *level = sign == SIGN_ZERO;
    return true;
}

bool support_start(State *state) {
    const carom_world *world = state->world;
    Indices walls = {0};
    bool sound = true;
    for (uint32_t ball = 0; sound && has_stances(world) && ball < world->ball_count; ball++) {
        walls.count = 0;
        for (size_t i = 0; sound && i < world->wall_count; i++) {
            Contact contact = {ball, (uint32_t)(world->ball_count + i)};
            bool level = false;
            sound = starts_level(&level, state, contact);
            if (level)
                LIST_PUSH(walls, contact.other);
        }
        const Stance *stance = sound ? support_find(state, ball, &walls) : NULL;
        if ((sound = stance != NULL) && stance->number > 0)
            state_stand(state, ball, stance);
    }
    state_start(state);
    free(walls.items);
    return sound;
}

/* The members, and then the idle contacts. */
static Member *contact_at(const Impact *impact, size_t index) {
    size_t members = impact->members.count;
    return index < members ? &impact->members.items[index] : &impact->idle.items[index - members];
}

static size_t contact_count(const Impact *impact) {
    return impact->members.count + impact->idle.count;
}

/* Whether gravity may shut a contact, as the ball stands or once it is off its walls. */
static bool may_be_pressed(const State *state, Contact contact) {
    if (!contact_is_wall(state->world, contact))
        return state_is_curved(state, contact);
    const Stance *flying = state->script.stances.all.items[0];
    return state_pull(state, contact) == SIGN_NEGATIVE ||
           stance_pull(flying, state->world, contact.ball, contact.other) == SIGN_NEGATIVE;
}

/* Sets the member's `level`. */
static bool find_level(Impact *impact, Member *member) {
    State *state = impact->state;
    if (!impact_find_motion(impact, member))
        return false;
    if (state->plain.bits && !member->level && may_be_pressed(state, member->contact))
        member->level = plain_is_faint(state, member->contact);
    return true;
}

static bool restand(Impact *impact, uint32_t ball) {
    State *state = impact->state;
    Indices *walls = &impact->numbers;
    walls->count = 0;
    for (size_t i = 0; i < contact_count(impact); i++) {
        Member *member = contact_at(impact, i);
        if (member->contact.ball != ball || !contact_is_wall(state->world, member->contact))
            continue;
        if (!find_level(impact, member))
            return false;
        if (member->level)
            LIST_PUSH(*walls, member->contact.other);
    }
    if (walls->count == 0 && state->stances[ball]->number == 0)
        return true;
    const Stance *stance = support_find(state, ball, walls);
    if (stance && (stance != state->stances[ball] || impact->members.count > 1))
        state_stand(state, ball, stance);
    return stance != NULL;
}

static bool has_bounced(const Impact *impact, Contact pair) {
    return impact->records[pair.ball].bounced == impact->state->stats.impacts ||
           impact->records[pair.other].bounced == impact->state->stats.impacts;
}

/* A contact that is not closing stays apart unless its rate can fall. The schedule predicts those
 * that are parting as it does any other; a level pair's double root would be too much for it. */
static Parting parting_of(Impact *impact, Member *member, bool *spent) {
    State *state = impact->state;
    Contact contact = member->contact;
    *spent = state_pull(state, contact) != SIGN_NEGATIVE;
    if (!state_is_curved(state, contact) || contact_is_of_particles(state->world, contact))
        return PARTING_FOR_GOOD;
    if (!find_level(impact, member))
        return PARTING_HALTED;
    *spent = member->level;
    return member->level ? outlook_of_level_pair(state, contact) : PARTING_FOR_GOOD;
}

static bool predict_afresh(Impact *impact, Schedule *schedule, Contact *lasting) {
    State *state = impact->state;
    impact->contacts.count = 0;
    for (size_t i = 0; i < contact_count(impact); i++) {
        Contact contact = contact_at(impact, i)->contact;
        bool spent = true;
        Parting parting = state->world->has_gravity
                              ? parting_of(impact, contact_at(impact, i), &spent)
                              : PARTING_FOR_GOOD;
        if (parting == PARTING_HALTED)
            return false;
        if (parting == PARTING_NEVER && lasting->other == 0)
            *lasting = contact;
        if (parting == PARTING_TO_RETURN && (has_bounced(impact, contact) || schedule->all_pairs))
            schedule_push(schedule, (Prediction){schedule->floor, INFINITY, contact,
                                                 PREDICTION_CERTAIN, SIDE_RIGHT, state->changes});
        if (spent)
            LIST_PUSH(impact->contacts, contact);
    }
    if (impact->idle.count > 0 && impact->contacts.count > 1)
        qsort(impact->contacts.items, impact->contacts.count, sizeof(Contact), by_contact);
    schedule_update(schedule, &impact->bounced, impact->contacts.items, impact->contacts.count);
    return true;
}

bool support_close(Impact *impact, Schedule *schedule, Contact *lasting) {
    State *state = impact->state;
    for (size_t i = 0; has_stances(state->world) && i < impact->bounced.count; i++)
        if (!restand(impact, impact->bounced.items[i]))
            return false;
    impact->contacts.count = 0;
    for (size_t i = 0; i < impact->members.count; i++)
        LIST_PUSH(impact->contacts, impact->members.items[i].contact);
    state_close(state, impact->contacts.items, impact->contacts.count, impact->any_order);
    for (size_t i = 0; state->retrace && i < impact->members.count; i++)
        if (impact->members.items[i].level)
            retrace_note_level(state->retrace, impact->members.items[i].contact);
    return predict_afresh(impact, schedule, lasting);
}
