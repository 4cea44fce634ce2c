/* Answers to questions, in a layer that applies events. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_ANSWER_H
#define CAROM_COLLIDE_KERNEL_ANSWER_H

#include "collide/kernel_event.h"

static inline Moment moment_of(Layer *layer, const Instant *instant) {
    Arith *A = &layer->arith;
    double near = REAL_IS_EXACT ? 0 : origin_near(instant->when);
    if (instant->kind == INSTANT_MEETING)
        return meeting_moment(layer, instant->contact, instant->side, near);
    if (instant->kind == INSTANT_LANDING)
        return landing_moment(layer, instant->contact,
                              meeting_moment(layer, instant->contact, instant->side, near));
    if (instant->kind == INSTANT_COLLAPSE)
        return collapse_moment(layer, near);
    if (instant->kind == INSTANT_NOW)
        return present_moment(layer);
    return (Moment){near, sub(A, sub(A, from_exact(A, instant->time), from_double(A, near)),
                              load(&layer->shift))};
}

/* The length of the contact's direction. */
static inline Real touch_length(Layer *layer, const Touch *touch) {
    if (!is_oblique(layer, touch))
        return from_double(&layer->arith, 1);
    return contact_is_of_particles(layer->world, touch->contact)
               ? root(&layer->arith, apart_squared(layer, touch))
               : reach_of(layer, touch->contact);
}

static inline Vector touch_normal(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    return vector_scale(A, over(A, from_double(A, 1), touch_length(layer, touch)),
                        touch_direction(layer, touch));
}

/* 1 + e times the reduced mass, times the closing speed. */
static inline Real touch_impulse(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Real mass = load(&layer->bodies[touch->contact.ball].mass);
    if (!contact_is_wall(layer->world, touch->contact)) {
        Real other = load(&layer->bodies[touch->contact.other].mass);
        mass = over(A, mul(A, mass, other), add(A, mass, other));
    }
    Real speed = neg(A, touch_rate(layer, touch->contact, touch_normal(layer, touch)));
    return rebounded(A, rebound_at(layer, touch->contact), mul(A, mass, speed));
}

static inline Real joint_impulse(Layer *layer, const Basis *basis, size_t number) {
    Arith *A = &layer->arith;
    if (place_in(basis, number) == basis->touches.count)
        return from_double(A, 0);
    return mul(A, twice(A, joint_slack(layer, basis, number)),
               touch_length(layer, &layer->touches.items[number]));
}

/* A ball that touches a wall across this axis has the wall's coordinate, however deep its past. */
static inline Real coordinate(Layer *layer, uint32_t ball, int axis, const Instant *instant) {
    for (size_t i = 0; instant->kind == INSTANT_NOW && i < layer->touch_count; i++) {
        Contact contact = layer->touches.items[i].contact;
        if (contact.ball == ball && contact_is_wall(layer->world, contact) &&
            sole_axis(wall_normal(layer, contact)) == axis)
            return mul(&layer->arith, wall_normal(layer, contact).at[axis],
                       wall_level(layer, contact));
    }
    return position_of(layer, ball, moment_of(layer, instant)).at[axis];
}

static inline Vector velocity(Layer *layer, uint32_t ball, const Instant *instant) {
    return layer->falls ? velocity_at(layer, ball, moment_of(layer, instant))
                        : velocity_of(layer, ball);
}

/* With its potential, a ball's energy is the same all along its flight: a wall that holds it does
 * no work. So that sum needs no time. */
static inline Real energy(Layer *layer, const Question *question) {
    Arith *A = &layer->arith;
    bool kinetic = question->quantity == ASK_KINETIC;
    Cell *sum = fresh(A);
    store(sum, from_double(A, 0));
    Vector g = {.dimension = layer->dimension};
    for (int k = 0; k < layer->dimension; k++)
        g.at[k] = kinetic ? from_double(A, 0) : from_exact(A, &layer->world->gravity[k]);
    size_t used = A->used;
    for (uint32_t ball = 0; ball < layer->world->ball_count; ball++, A->used = used) {
        const Body *body = &layer->bodies[ball];
        Vector v = kinetic ? velocity(layer, ball, question->at) : velocity_of(layer, ball);
        Real each =
            sub(A, dot(A, v, v), twice(A, dot(A, g, vector_load(body->x, layer->dimension))));
        store(sum, add(A, load(sum), mul(A, load(&body->mass), each)));
    }
    return half(A, load(sum));
}

static inline Real answer_about_touch(Layer *layer, const Question *question) {
    Arith *A = &layer->arith;
    const Touch *touch = &layer->touches.items[question->touch];
    if (question->quantity == ASK_TOUCH_RATE)
        return own_rate(layer, touch);
    if (question->quantity == ASK_JOINT_SLACK)
        return joint_slack(layer, question->basis, question->touch);
    if (question->quantity == ASK_BLENDED)
        return mul(A, load(&touch->given), touch_length(layer, touch));
    if (question->quantity == ASK_IMPULSE)
        return question->basis ? joint_impulse(layer, question->basis, question->touch)
                               : touch_impulse(layer, touch);
    Real normal = touch_normal(layer, touch).at[question->axis];
    if (question->quantity == ASK_NORMAL)
        return normal;
    return add(A, coordinate(layer, touch->contact.ball, question->axis, question->at),
               mul(A, load(&layer->bodies[touch->contact.ball].radius), normal));
}

static inline Real layer_answer(Layer *layer, const Question *question) {
    Arith *A = &layer->arith;
    A->used = 0;
    switch (question->quantity) {
    case ASK_TIME:
        return add(A, time_since(A, moment_of(layer, question->at), 0), load(&layer->shift));
    case ASK_DELAY: {
        Moment since = moment_of(layer, question->since);
        return sub(A, time_since(A, moment_of(layer, question->at), since.epoch), since.delay);
    }
    case ASK_CLEARANCE:
    case ASK_GAP:
    case ASK_RATE:
    case ASK_COURSE:
    case ASK_SEPARATION:
    case ASK_DRIFT:
    case ASK_SPEED:
        return answer_about_contact(layer, question, moment_of(layer, question->at));
    case ASK_TAYLOR:
    case ASK_RETURN:
    case ASK_TANGENCY:
        return answer_about_curve(layer, question, moment_of(layer, question->at));
    case ASK_BLENDED:
    case ASK_TOUCH_RATE:
    case ASK_NORMAL:
    case ASK_POINT:
    case ASK_IMPULSE:
    case ASK_JOINT_SLACK:
        return answer_about_touch(layer, question);
    case ASK_POSITION:
        return coordinate(layer, question->contact.ball, question->axis, question->at);
    case ASK_VELOCITY:
        return velocity(layer, question->contact.ball, question->at).at[question->axis];
    case ASK_COLLAPSE_GAP:
        return closure_at(layer, layer->script->collapse, moment_of(layer, question->at))
            .gap[question->touch];
    case ASK_COLLAPSE_RATE:
        return closure_at(layer, layer->script->collapse, moment_of(layer, question->at))
            .rate[question->touch];
    case ASK_KINETIC:
    case ASK_ENERGY:
        break;
    }
    return energy(layer, question);
}

#endif
