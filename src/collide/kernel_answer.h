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

static inline Real joint_impulse(Layer *layer, const Basis *basis, size_t number) {
    Arith *A = &layer->arith;
    if (place_in(basis, number) == basis->touches.count)
        return from_double(A, 0);
    return mul(A, twice(A, joint_slack(layer, basis, number)),
               touch_length(layer, &layer->touches.items[number]));
}

/* A ball that a pocket has taken is as it was then. */
static inline Moment moment_for(Layer *layer, uint32_t ball, const Instant *instant) {
    Arith *A = &layer->arith;
    if (!is_pocketed(layer, ball))
        return moment_of(layer, instant);
    double epoch = layer->bodies[ball].epoch;
    return (Moment){epoch, sub(A, sub(A, load(&layer->exits[ball].time), load(&layer->shift)),
                               from_double(A, epoch))};
}

/* A ball that touches a wall across this axis has the wall's coordinate, however deep its past. */
static inline Real unwrapped(Layer *layer, uint32_t ball, int axis, const Instant *instant) {
    for (size_t i = 0; instant->kind == INSTANT_NOW && i < layer->touch_count; i++) {
        Contact contact = layer->touches.items[i].contact;
        if (contact.ball == ball && contact_is_flat(layer->world, contact) &&
            sole_axis(wall_normal(layer, contact)) == axis)
            return mul(&layer->arith, wall_normal(layer, contact).at[axis],
                       wall_level(layer, contact, present_moment(layer)));
    }
    return position_of(layer, ball, moment_for(layer, ball, instant)).at[axis];
}

static inline Real coordinate(Layer *layer, uint32_t ball, const Question *question) {
    Arith *A = &layer->arith;
    Real x = unwrapped(layer, ball, question->axis, question->at);
    if (question->laps == 0)
        return x;
    return sub(
        A, x, mul(A, from_double(A, (double)question->laps), load(&layer->period[question->axis])));
}

static inline Vector velocity(Layer *layer, uint32_t ball, const Instant *instant) {
    return layer->falls ? velocity_at(layer, ball, moment_for(layer, ball, instant))
                        : velocity_of(layer, ball);
}

/* Twice a ball's energy. With its potential, that is the same all along its flight, unless a wall
 * that holds it does work. */
static inline Real energy_of(Layer *layer, uint32_t ball, const Question *question,
                             Vector gravity) {
    Arith *A = &layer->arith;
    const Body *body = &layer->bodies[ball];
    Vector v = velocity_of(layer, ball);
    Vector x = vector_load(body->x, layer->dimension);
    if (layer->falls && (question->quantity == ASK_KINETIC || layer->world->has_moving_walls)) {
        Moment moment = moment_of(layer, question->at);
        v = velocity_at(layer, ball, moment);
        x = position_of(layer, ball, moment);
    }
    Real each = mul(A, load(body->mass), sub(A, dot(A, v, v), twice(A, dot(A, gravity, x))));
    if (!layer->spinners)
        return each;
    Vector w = spin_of(layer, ball);
    return add(A, each, mul(A, moment_of_inertia(layer, ball), dot(A, w, w)));
}

/* On a straight line, that too is the same all along. */
static inline Real angular_momentum_of(Layer *layer, uint32_t ball, const Question *question) {
    Arith *A = &layer->arith;
    const Body *body = &layer->bodies[ball];
    int axis = spin_axis(layer, question->axis);
    Moment moment = layer->falls ? moment_of(layer, question->at) : moment_at(A, body->epoch);
    Real each = mul(A, load(body->mass),
                    wedge(A, position_of(layer, ball, moment), velocity_at(layer, ball, moment),
                          (axis + 1) % MAX_DIMENSION, (axis + 2) % MAX_DIMENSION));
    if (!layer->spinners)
        return each;
    return add(A, each, mul(A, moment_of_inertia(layer, ball), spin_of(layer, ball).at[axis]));
}

static inline Real total(Layer *layer, const Question *question) {
    Arith *A = &layer->arith;
    bool angular = question->quantity == ASK_ANGULAR;
    Cell *sum = fresh(A);
    store(sum, from_double(A, 0));
    Vector gravity = question->quantity == ASK_ENERGY
                         ? vector_from_exact(layer, layer->world->gravity)
                         : vector_zero(layer);
    size_t used = A->used;
    for (uint32_t ball = 0; ball < layer->world->ball_count; ball++, A->used = used)
        if (!is_pocketed(layer, ball) && !world_is_paddle(layer->world, ball))
            store(sum, add(A, load(sum),
                           angular ? angular_momentum_of(layer, ball, question)
                                   : energy_of(layer, ball, question, gravity)));
    return angular ? load(sum) : half(A, load(sum));
}

static inline Real answer_about_touch(Layer *layer, const Question *question) {
    Arith *A = &layer->arith;
    const Touch *touch = &layer->touches.items[question->touch];
    if (question->quantity == ASK_TOUCH_RATE)
        return own_rate(layer, touch);
    if (question->quantity == ASK_JOINT_SLACK)
        return joint_slack(layer, question->basis, question->touch);
    if (question->quantity == ASK_JOINT_SHARE)
        return joint_share(layer, question->basis, touch, question->axis);
    if (question->quantity == ASK_GRIP)
        return grip_impulse(layer, touch).at[question->axis];
    if (question->quantity == ASK_BLENDED)
        return mul(A, load(&touch->given), touch_length(layer, touch));
    if (question->quantity == ASK_IMPULSE)
        return question->basis ? joint_impulse(layer, question->basis, question->touch)
                               : touch_impulse(layer, touch);
    Real normal = touch_normal(layer, touch).at[question->axis];
    if (question->quantity == ASK_NORMAL)
        return normal;
    return add(A, coordinate(layer, touch->contact.ball, question),
               contact_is_solid(layer->world, touch->contact)
                   ? mul(A, load(layer->bodies[touch->contact.ball].radius), normal)
                   : from_double(A, 0));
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
    case ASK_RUBBING:
        return rubbing(layer, question->contact, moment_of(layer, question->at),
                       (Rubbing)question->axis);
    case ASK_GRIP:
    case ASK_JOINT_SHARE:
    case ASK_BLENDED:
    case ASK_TOUCH_RATE:
    case ASK_NORMAL:
    case ASK_POINT:
    case ASK_IMPULSE:
    case ASK_JOINT_SLACK:
        return answer_about_touch(layer, question);
    case ASK_POSITION:
        return coordinate(layer, question->contact.ball, question);
    case ASK_VELOCITY:
        return velocity(layer, question->contact.ball, question->at).at[question->axis];
    case ASK_SPIN:
        return spin_of(layer, question->contact.ball).at[spin_axis(layer, question->axis)];
    case ASK_EXIT:
        return load(&layer->exits[question->contact.ball].time);
    case ASK_COLLAPSE_GAP:
        return closure_at(layer, layer->script->collapse, moment_of(layer, question->at))
            .gap[question->touch];
    case ASK_COLLAPSE_RATE:
        return closure_at(layer, layer->script->collapse, moment_of(layer, question->at))
            .rate[question->touch];
    case ASK_ANGULAR:
    case ASK_KINETIC:
    case ASK_ENERGY:
        break;
    }
    return total(layer, question);
}

#endif
