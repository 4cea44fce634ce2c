#include "collide/support.h"

#include "collide/ladder.h"
#include "collide/outlook.h"
#include "collide/plain.h"
#include "collide/surround.h"

/* Without gravity a stance only records that a contact is level, which an elastic world leaves to
 * the closed forms if its walls are all planes. */
static bool has_stances(const carom_world *world) {
    return world->has_gravity || !world_is_elastic(world) || !world_has_only_planes(world);
}

const Stance *support_find(State *state, uint32_t ball, Contacts *walls) {
    if (walls->count > 1)
        qsort(walls->items, walls->count, sizeof(Contact), by_contact);
    const Stance *stance = stances_find(&state->script.stances, walls);
    if (!stance)
        state_halt(state, CAROM_UNDECIDED,
                   "can't prove which of the walls that '%s' touches hold it",
                   carom_world_id(state->world, ball));
    return stance;
}

/* Sets `rate` if the ball touches the wall, and otherwise makes it unknown. */
static bool find_start_rate(Sign *rate, State *state, Contact contact) {
    Question question = {ASK_GAP, &state->now, .contact = contact};
    Sign gap = approx_sign(filter_answer(state->filter, &question));
    Along along = filter_along(state->filter, contact, state->now.when);
    *rate = SIGN_UNKNOWN;
    if (gap != SIGN_UNKNOWN || along == ALONG_BEYOND)
        return true;
    if (!ladder_decide(&gap, state, &question) ||
        (gap == SIGN_ZERO && !surround_along(&along, state, contact, &state->now)))
        return false;
    question.quantity = ASK_RATE;
    return gap != SIGN_ZERO || along == ALONG_BEYOND || ladder_decide(rate, state, &question);
}

/* A particle is on the face that it moves away from, or else on the one that gravity presses it to.
 */
static bool start_on_wall(Contacts *level, State *state, Contact contact) {
    const carom_world *world = state->world;
    bool two_faced = world_is_particle(world, contact.ball) && contact_is_two_sided(world, contact);
    Sign rate = SIGN_UNKNOWN;
    if (!contact_is_solid(world, contact) || !(two_faced || contact_is_flat(world, contact)))
        return true;
    if (!find_start_rate(&rate, state, contact))
        return false;
    if (two_faced && rate == SIGN_POSITIVE)
        LIST_PUSH(state->brinks[contact.ball].walls, contact);
    bool holds = rate == SIGN_ZERO && (!two_faced || state_pull(state, contact) == SIGN_NEGATIVE);
    for (size_t i = 0; holds && i < level->count; i++)
        holds = surround_kinship(state, level->items[i], contact) == KIN_NONE;
    if (holds)
        LIST_PUSH(*level, contact);
    return true;
}

static bool start_ball(State *state, uint32_t ball, Contacts *near, Contacts *level) {
    const carom_world *world = state->world;
    near->count = level->count = 0;
    if (!surround_find(near, state, ball, state->now.when, 0))
        return false;
    for (size_t i = 0; i < near->count; i++)
        if (!start_on_wall(level, state, near->items[i]))
            return false;
    const Stance *stance = world_is_paddle(world, ball) ? state->script.stances.aloft
                                                        : support_find(state, ball, level);
    if (stance && stance->number > 0 && has_stances(world))
        state_stand(state, ball, stance);
    return stance != NULL;
}

bool support_start(State *state) {
    Contacts near = {0};
    Contacts level = {0};
    bool sound = true;
    for (uint32_t ball = 0;
         sound && (has_stances(state->world) || state->brinks) && ball < state->world->ball_count;
         ball++)
        sound = start_ball(state, ball, &near, &level);
    state_start(state);
    free(near.items);
    free(level.items);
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

/* Whether gravity or a hollow may shut a contact, as the ball stands or once it is off its walls.
 */
static bool may_be_pressed(const State *state, Contact contact) {
    if (!contact_is_flat(state->world, contact))
        return state_is_curved(state, contact) || contact_is_hollow(state->world, contact);
    const Stance *flying = state->script.stances.all.items[0];
    return state_pull(state, contact) == SIGN_NEGATIVE ||
           stance_pull(flying, state->world, contact) == SIGN_NEGATIVE;
}

/* Sets the member's `level`. */
static bool find_level(Impact *impact, Member *member) {
    State *state = impact->state;
    if (!impact_find_motion(impact, member))
        return false;
    if (state->plain.bits && !member->level && may_be_pressed(state, member->contact))
        member->level = plain_is_faint(state, member->contact, &state->now);
    return true;
}

static bool restand(Impact *impact, uint32_t ball) {
    State *state = impact->state;
    Contacts *walls = &impact->found;
    walls->count = 0;
    if (world_is_paddle(state->world, ball) || state_is_pocketed(state, ball))
        return true;
    for (size_t i = 0; i < contact_count(impact); i++) {
        Member *member = contact_at(impact, i);
        if (member->contact.ball != ball || member->left ||
            !contact_is_flat(state->world, member->contact))
            continue;
        if (!find_level(impact, member))
            return false;
        if (member->level)
            LIST_PUSH(*walls, member->contact);
    }
    if (walls->count == 0 && state->stances[ball]->number == 0)
        return true;
    const Stance *stance = support_find(state, ball, walls);
    if (stance && (stance != state->stances[ball] || impact->members.count > 1))
        state_stand(state, ball, stance);
    return stance != NULL;
}

static bool has_bounced(const Impact *impact, Contact contact) {
    for (int side = 0; side < contact_balls(impact->state->world, contact); side++)
        if (impact->records[contact_side(contact, side)].bounced == impact->state->stats.impacts)
            return true;
    return false;
}

/* A contact that is not closing stays apart unless its rate can fall. The schedule predicts those
 * that are parting as it does any other; a level pair's double root would be too much for it. */
static Parting parting_of(Impact *impact, Member *member, bool *spent) {
    State *state = impact->state;
    Contact contact = member->contact;
    *spent = member->left || state_pull(state, contact) != SIGN_NEGATIVE;
    if (!(state_is_curved(state, contact) || contact_is_hollow(state->world, contact)) ||
        contact_is_of_particles(state->world, contact) || !state_may_meet(state, contact))
        return PARTING_FOR_GOOD;
    if (!find_level(impact, member))
        return PARTING_HALTED;
    *spent = member->level;
    return member->level ? outlook_of_level_pair(state, contact) : PARTING_FOR_GOOD;
}

/* A ball that would press on an arc just as it moves off the end has nothing to press on. */
static bool check_pressing(const Impact *impact, size_t index) {
    State *state = impact->state;
    Contact contact = contact_at(impact, index)->contact;
    Sign heading = SIGN_POSITIVE;
    Along along = ALONG_WITHIN;
    if (index < impact->members.count &&
        !surround_heading(&heading, &along, state, contact, &state->now))
        return false;
    return heading != SIGN_NEGATIVE ||
           state_halt(state, CAROM_UNDECIDED, "can't tell how '%s' leaves the end of '%s'",
                      carom_world_id(state->world, contact.ball),
                      contact_other_id(state->world, contact));
}

/* A particle that leaves the outside of a curve for good never comes to its inside, the next piece.
 */
static bool is_outside_of_two(const State *state, Contact contact) {
    return state->brinks && world_is_particle(state->world, contact.ball) &&
           contact_is_two_sided(state->world, contact) && state_is_curved(state, contact) &&
           !contact_is_hollow(state->world, contact);
}

static void note_brink(State *state, Contact contact) {
    if (world_is_particle(state->world, contact.ball) && contact_is_wall(state->world, contact) &&
        state->brinks[contact.ball].stamp == state->changes)
        LIST_PUSH(state->brinks[contact.ball].walls, contact);
}

static void note_brinks(const Impact *impact) {
    State *state = impact->state;
    for (size_t i = 0; i < impact->bounced.count; i++) {
        state->brinks[impact->bounced.items[i]].walls.count = 0;
        state->brinks[impact->bounced.items[i]].stamp = state->changes;
    }
    for (size_t i = 0; i < contact_count(impact); i++)
        note_brink(state, contact_at(impact, i)->contact);
    for (size_t i = 0; i < impact->seams.count; i++)
        note_brink(state, impact->seams.items[i].contact);
}

static bool predict_afresh(Impact *impact, Schedule *schedule, Contact *lasting) {
    State *state = impact->state;
    bool bends = state->world->has_gravity || !world_has_only_planes(state->world);
    impact->contacts.count = 0;
    for (size_t i = 0; i < contact_count(impact); i++) {
        Contact contact = contact_at(impact, i)->contact;
        bool spent = true;
        Parting parting =
            bends ? parting_of(impact, contact_at(impact, i), &spent) : PARTING_FOR_GOOD;
        if (parting == PARTING_HALTED || (parting == PARTING_NEVER && !check_pressing(impact, i)))
            return false;
        if (parting == PARTING_NEVER && lasting->other == 0)
            *lasting = contact;
        if (parting == PARTING_TO_RETURN && (has_bounced(impact, contact) || schedule->all_pairs) &&
            !outlook_predict_return(schedule, contact))
            return false;
        if (spent)
            LIST_PUSH(impact->contacts, contact);
        if (spent && parting == PARTING_FOR_GOOD && is_outside_of_two(state, contact))
            LIST_PUSH(impact->contacts, (Contact){contact.ball, contact.other + 1, contact.image});
    }
    if ((impact->idle.count > 0 || state->brinks) && impact->contacts.count > 1)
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
    if (state->brinks)
        note_brinks(impact);
    for (size_t i = 0; state->retrace && i < impact->members.count; i++)
        if (impact->members.items[i].level)
            retrace_note_level(state->retrace, impact->members.items[i].contact);
    return predict_afresh(impact, schedule, lasting);
}
