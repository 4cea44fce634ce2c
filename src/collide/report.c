#include "collide/report.h"

#include "collide/ladder.h"
#include "number/decimal.h"

static carom_number zero_number(void) {
    return (carom_number){memory_copy_string("0"), memory_copy_string("0"), 0};
}

/* A wall's is a constant of the world. */
static void read_wall_velocity(carom_number *out, State *state, int digits, const Exact *velocity) {
    EXACT_LOCAL(value);
    (state->reversals % 2 ? exact_neg : exact_set)(&value, velocity);
    if (exact_is_zero(&value))
        *out = zero_number();
    else
        decimal_from_exact(out, &value, digits, state->keep);
}

static void read_motions(carom_number (*velocities)[3], carom_number (*spins)[3], State *state,
                         int digits, Contact contact) {
    const carom_world *world = state->world;
    for (int side = 0; side < 2; side++) {
        bool wall = side == contact_balls(world, contact);
        Question question = {ASK_VELOCITY, &state->now,
                             .contact = contact_alone(contact_side(contact, side))};
        for (question.axis = 0; question.axis < world->dimension; question.axis++) {
            if (wall)
                read_wall_velocity(&velocities[side][question.axis], state, digits,
                                   &contact_fixed_velocity(world, contact, side)[question.axis]);
            else
                ladder_number(&velocities[side][question.axis], state, &question, digits);
        }
        question.quantity = ASK_SPIN;
        for (question.axis = 0; world->has_spin && question.axis < world_spin_axes(world);
             question.axis++) {
            if (wall)
                spins[side][question.axis] = zero_number();
            else
                ladder_number(&spins[side][question.axis], state, &question, digits);
        }
    }
}

static void read_result(carom_collision *collision, State *state, int digits, Contact contact) {
    read_motions(collision->after, collision->spin_after, state, digits, contact);
}

/* All of a collision but its number, its impulses and its result. */
static void read_touch(carom_collision *collision, State *state, Question touch,
                       const carom_run_options *options) {
    int digits = options->digits;
    collision->impact = state->stats.impacts;
    collision->between[0] = touch.contact.ball;
    collision->between[1] = contact_object(state->world, touch.contact);
    touch.quantity = ASK_TIME;
    ladder_number(&collision->time, state, &touch, digits);
    for (touch.axis = 0; touch.axis < state->world->dimension; touch.axis++) {
        Question point = touch;
        point.quantity = ASK_POINT;
        if (!options->unwrapped)
            ladder_wrap(state, &point);
        ladder_number(&collision->point[touch.axis], state, &point, digits);
        touch.quantity = ASK_NORMAL;
        ladder_number(&collision->normal[touch.axis], state, &touch, digits);
    }
    read_motions(collision->before, collision->spin_before, state, digits, touch.contact);
}

/* `touch` is NULL if there is no bounce. */
static void read_grip(carom_collision *collision, State *state, const Question *touch, int digits) {
    for (int k = 0; state->world->has_spin && k < state->world->dimension; k++) {
        if (touch && contact_is_rough(state->world, touch->contact))
            ladder_number(
                &collision->tangential_impulse[k], state,
                &(Question){ASK_GRIP, touch->at, NULL, touch->contact, touch->touch, .axis = k},
                digits);
        else
            collision->tangential_impulse[k] = zero_number();
    }
}

static void collision_clear(carom_collision *collision) {
    carom_number_clear(&collision->time);
    carom_number_clear(&collision->impulse);
    for (int k = 0; k < MAX_DIMENSION; k++) {
        carom_number_clear(&collision->point[k]);
        carom_number_clear(&collision->normal[k]);
        carom_number_clear(&collision->tangential_impulse[k]);
        for (int side = 0; side < 2; side++) {
            carom_number_clear(&collision->before[side][k]);
            carom_number_clear(&collision->after[side][k]);
            carom_number_clear(&collision->spin_before[side][k]);
            carom_number_clear(&collision->spin_after[side][k]);
        }
    }
}

void report_clear(Report *report) {
    for (size_t i = 0; i < report->count; i++)
        collision_clear(&report->items[i]);
    free(report->items);
    *report = (Report){0};
}

void report_before(Report *report, Impact *impact, const carom_run_options *options) {
    for (size_t i = 0; i < impact->step.count; i++) {
        Question impulse = impact_question(impact, impact->step.items[i], ASK_IMPULSE, 0);
        LIST_PUSH(*report, (carom_collision){0});
        read_touch(&report->items[i], impact->state, impulse, options);
        read_grip(&report->items[i], impact->state, &impulse, options->digits);
        impulse.basis = impact->step.count > 1 ? &impact->basis : NULL;
        if (!impact->blending)
            ladder_number(&report->items[i].impulse, impact->state, &impulse, options->digits);
    }
}

void report_after(Report *report, Impact *impact, const carom_run_options *options, bool blended) {
    State *state = impact->state;
    for (size_t i = 0; i < impact->step.count; i++) {
        const Member *member = impact->step.items[i];
        carom_collision *collision =
            &report->items[blended ? (size_t)(member - impact->members.items) : i];
        Question impulse = impact_question(impact, member, ASK_BLENDED, 0);
        collision->number = state->collisions - (int64_t)(impact->step.count - 1 - i);
        if (blended)
            ladder_number(&collision->impulse, state, &impulse, options->digits);
        read_result(collision, state, options->digits, member->contact);
        options->on_collision(options->context, collision);
    }
    report_clear(report);
}

/* Something with no impulse, at the first contact of the latest impact. */
static void report_event(carom_collision event, State *state, Contact first,
                         const carom_run_options *options, carom_collision_fn callback) {
    if (!callback || state_has_told_latest(state))
        return;
    event.number = state->collisions;
    event.impulse = zero_number();
    read_touch(&event, state, (Question){.at = &state->now, .contact = first}, options);
    read_grip(&event, state, NULL, options->digits);
    read_result(&event, state, options->digits, first);
    callback(options->context, &event);
    collision_clear(&event);
}

void report_limit(State *state, Contact first, const carom_run_options *options) {
    report_event((carom_collision){.is_limit = true}, state, first, options, options->on_collision);
}

void report_passage(State *state, Contact first, const carom_run_options *options) {
    bool pocket = contact_piece(state->world, first)->kind == PIECE_POCKET;
    report_event((carom_collision){.is_pocket = pocket}, state, first, options,
                 pocket ? options->on_collision : options->on_edge);
}
