/* Free flight: where balls are, and how their gaps change. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_FLIGHT_H
#define CAROM_COLLIDE_KERNEL_FLIGHT_H

#include "collide/kernel_layer.h"

/* The time epoch + delay. */
typedef struct Moment {
    double epoch;
    Real delay;
} Moment;

static inline Moment moment_at(Arith *A, double epoch) {
    return (Moment){epoch, from_double(A, 0)};
}

static inline Real time_since(Arith *A, Moment moment, double epoch) {
    if (moment.epoch == epoch)
        return moment.delay;
    return add(A, sub(A, from_double(A, moment.epoch), from_double(A, epoch)), moment.delay);
}

/* At the ball's own epoch. */
static inline Vector velocity_of(const Layer *layer, uint32_t ball) {
    return vector_load(layer->bodies[ball].v, layer->dimension);
}

/* Only for a world with gravity. */
static inline Vector acceleration_of(const Layer *layer, uint32_t ball) {
    assert(layer->falls);
    return vector_load(layer->falls[ball].a, layer->dimension);
}

static inline Vector velocity_at(Layer *layer, uint32_t ball, Moment moment) {
    Arith *A = &layer->arith;
    if (!layer->falls)
        return velocity_of(layer, ball);
    return vector_addmul(A, velocity_of(layer, ball),
                         time_since(A, moment, layer->bodies[ball].epoch),
                         acceleration_of(layer, ball));
}

static inline Vector position_of(Layer *layer, uint32_t ball, Moment moment) {
    Arith *A = &layer->arith;
    const Body *body = &layer->bodies[ball];
    Real s = time_since(A, moment, body->epoch);
    Vector mean = velocity_of(layer, ball);
    if (layer->falls)
        mean = vector_addmul(A, mean, half(A, s), acceleration_of(layer, ball));
    return vector_addmul(A, vector_load(body->x, layer->dimension), s, mean);
}

/* Whether two balls' accelerations differ. If not, each sees the other fly straight. */
static inline bool is_curved(const Layer *layer, Contact pair) {
    return layer->falls && layer->falls[pair.ball].kind != layer->falls[pair.other].kind;
}

/* These three are of two balls: the second relative to the first. This one needs a curved pair. */
static inline Vector relative_acceleration(Layer *layer, Contact pair) {
    return vector_sub(&layer->arith, acceleration_of(layer, pair.other),
                      acceleration_of(layer, pair.ball));
}

static inline Vector relative_velocity(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    if (!layer->falls)
        return vector_sub(A, velocity_of(layer, pair.other), velocity_of(layer, pair.ball));
    Moment origin = moment_at(A, moment.epoch);
    Vector dv = vector_sub(A, velocity_at(layer, pair.other, origin),
                           velocity_at(layer, pair.ball, origin));
    return is_curved(layer, pair)
               ? vector_addmul(A, dv, moment.delay, relative_acceleration(layer, pair))
               : dv;
}

/* Closed forms cancel the fall that the two share before the time enters, as that may be lost. */
static inline Vector separation(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    bool shared = REAL_IS_EXACT && layer->falls;
    Moment origin = shared ? moment_at(A, moment.epoch) : moment;
    Vector dx = vector_sub(A, position_of(layer, pair.other, origin),
                           position_of(layer, pair.ball, origin));
    if (!shared)
        return dx;
    Moment midway = {moment.epoch, half(A, moment.delay)};
    return vector_addmul(A, dx, moment.delay, relative_velocity(layer, pair, midway));
}

/* A positive multiple of the normal of two balls that touch. Two particles are at one point, and
 * their normal is the line of their approach. */
static inline Vector bearing(Layer *layer, Contact pair, Moment moment) {
    if (!contact_is_of_particles(layer->world, pair))
        return separation(layer, pair, moment);
    return relative_velocity(layer, (Contact){pair.other, pair.ball}, moment);
}

/* The distance between their centres when they touch. */
static inline Real reach_of(Layer *layer, Contact pair) {
    return add(&layer->arith, load(&layer->bodies[pair.ball].radius),
               load(&layer->bodies[pair.other].radius));
}

static inline Vector wall_normal(const Layer *layer, Contact contact) {
    return vector_load(plane_of(layer, contact)->normal, layer->dimension);
}

/* normal.x for a ball that touches the wall. */
static inline Real wall_level(Layer *layer, Contact contact) {
    return add(&layer->arith, load(&plane_of(layer, contact)->offset),
               by_side(layer, contact, load(&layer->bodies[contact.ball].radius)));
}

static inline Real wall_clearance(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    Real level = dot(A, wall_normal(layer, contact), position_of(layer, contact.ball, moment));
    return by_side(layer, contact, sub(A, level, wall_level(layer, contact)));
}

/* The clearance's second derivative. Only for a world with gravity. */
static inline Real wall_pull(Layer *layer, Contact contact) {
    return by_side(
        layer, contact,
        dot(&layer->arith, wall_normal(layer, contact), acceleration_of(layer, contact.ball)));
}

static inline Real wall_rate(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    Real rate = by_side(layer, contact,
                        dot(A, wall_normal(layer, contact), velocity_of(layer, contact.ball)));
    if (!layer->falls)
        return rate;
    Real s = time_since(A, moment, layer->bodies[contact.ball].epoch);
    return add(A, rate, mul(A, wall_pull(layer, contact), s));
}

/* Takes from a flight all its motion across a wall, so that the ball slides along it. */
static inline void flatten(Layer *layer, Contact contact) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[contact.ball];
    Vector normal = wall_normal(layer, contact);
    int axis = sole_axis(normal);
    Cell *parts[] = {body->x, body->v, layer->falls ? layer->falls[contact.ball].a : NULL};
    for (int i = 0; i < 3 && parts[i]; i++) {
        Real target = i == 0 ? wall_level(layer, contact) : from_double(A, 0);
        Vector part = vector_load(parts[i], layer->dimension);
        if (axis >= 0)
            store(&parts[i][axis], mul(A, normal.at[axis], target));
        else
            vector_store(
                parts[i],
                vector_addmul(A, part, copy(A, sub(A, target, dot(A, normal, part))), normal));
    }
}

#endif
