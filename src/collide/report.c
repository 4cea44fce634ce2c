#include "collide/report.h"

#include "collide/ladder.h"

static void read_velocities(carom_number (*out)[3], Impact *impact, int digits, Contact contact) {
    State *state = impact->state;
    uint32_t objects[] = {contact.ball, contact.other};
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < state->world->dimension; k++) {
            Question velocity = {ASK_VELOCITY, .contact = {objects[side], objects[side]},
                                 .axis = k};
            if (objects[side] < state->world->ball_count)
                ladder_number(&out[side][k], state, &velocity, digits);
            else
                out[side][k] = (carom_number){memory_copy_string("0"), memory_copy_string("0"), 0};
        }
    }
}

static void read_touch(carom_number *out, Impact *impact, int digits, const Member *member,
                       Quantity quantity, int count) {
    for (int k = 0; k < count; k++) {
        Question question = impact_question(impact, member, quantity, k);
        question.basis = impact->step.count > 1 ? &impact->basis : NULL;
        ladder_number(&out[k], impact->state, &question, digits);
    }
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

void report_bounce(Impact *impact, const carom_run_options *options) {
    const State *state = impact->state;
    size_t count = impact->step.count;
    int digits = options->digits;
    carom_collision *collisions = memory_new(count, sizeof *collisions);
    for (size_t i = 0; i < count; i++) {
        const Member *member = impact->step.items[i];
        carom_collision *collision = &collisions[i];
        collision->number = state->collisions + 1 + (int64_t)i;
        collision->impact = state->stats.impacts;
        collision->between[0] = member->contact.ball;
        collision->between[1] = member->contact.other;
        read_touch(&collision->time, impact, digits, member, ASK_TIME, 1);
        read_touch(collision->point, impact, digits, member, ASK_POINT, state->world->dimension);
        read_touch(collision->normal, impact, digits, member, ASK_NORMAL, state->world->dimension);
        read_touch(&collision->impulse, impact, digits, member, ASK_IMPULSE, 1);
        read_velocities(collision->before, impact, digits, member->contact);
    }
    impact_bounce(impact);
    for (size_t i = 0; i < count; i++) {
        read_velocities(collisions[i].after, impact, digits, impact->step.items[i]->contact);
        options->on_collision(options->context, &collisions[i]);
        collision_clear(&collisions[i]);
    }
    free(collisions);
}
