#include "collide/report.h"

#include "collide/ladder.h"

static carom_number zero_number(void) {
    return (carom_number){memory_copy_string("0"), memory_copy_string("0"), 0};
}

static void read_velocities(carom_number (*out)[3], State *state, int digits, Contact contact) {
    for (int side = 0; side < 2; side++) {
        uint32_t object = contact_side(contact, side);
        for (int k = 0; k < state->world->dimension; k++) {
            Question velocity = {ASK_VELOCITY, &state->now, .contact = {object, object}, .axis = k};
            if (object < state->world->ball_count)
                ladder_number(&out[side][k], state, &velocity, digits);
            else
                out[side][k] = zero_number();
        }
    }
}

/* All of a collision but its number, its impulse and its result. */
static void read_touch(carom_collision *collision, State *state, Question touch, int digits) {
    collision->impact = state->stats.impacts;
    collision->between[0] = touch.contact.ball;
    collision->between[1] = touch.contact.other;
    touch.quantity = ASK_TIME;
    ladder_number(&collision->time, state, &touch, digits);
    for (touch.axis = 0; touch.axis < state->world->dimension; touch.axis++) {
        touch.quantity = ASK_POINT;
        ladder_number(&collision->point[touch.axis], state, &touch, digits);
        touch.quantity = ASK_NORMAL;
        ladder_number(&collision->normal[touch.axis], state, &touch, digits);
    }
    read_velocities(collision->before, state, digits, touch.contact);
}

static void collision_clear(carom_collision *collision) {
    carom_number_clear(&collision->time);
    carom_number_clear(&collision->impulse);
    for (int k = 0; k < MAX_DIMENSION; k++) {
        carom_number_clear(&collision->point[k]);
        carom_number_clear(&collision->normal[k]);
        for (int side = 0; side < 2; side++) {
            carom_number_clear(&collision->before[side][k]);
            carom_number_clear(&collision->after[side][k]);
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
        read_touch(&report->items[i], impact->state, impulse, options->digits);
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
        read_velocities(collision->after, state, options->digits, member->contact);
        options->on_collision(options->context, collision);
    }
    report_clear(report);
}

void report_limit(State *state, Contact first, const carom_run_options *options) {
    if (!options->on_collision)
        return;
    SCOPED(collision_clear)
    carom_collision limit = {
        .number = state->collisions, .is_limit = true, .impulse = zero_number()};

    read_touch(&limit, state, (Question){.at = &state->now, .contact = first}, options->digits);
    read_velocities(limit.after, state, options->digits, first);
    options->on_collision(options->context, &limit);
}
