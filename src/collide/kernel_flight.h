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

/* How long the walls have moved for, by a moment. */
static inline Real wall_time(Layer *layer, Moment moment) {
    Arith *A = &layer->arith;
    Real time = add(A, time_since(A, moment, 0), load(&layer->shift));
    return (layer->backing ? sub : add)(A, load(&layer->lead), time);
}

static inline Vector vector_zero(Layer *layer) {
    Vector zero = {.dimension = layer->dimension};
    for (int k = 0; k < layer->dimension; k++)
        zero.at[k] = from_double(&layer->arith, 0);
    return zero;
}

static inline Vector vector_from_exact(Layer *layer, const Exact *values) {
    Vector vector = {.dimension = layer->dimension};
    for (int k = 0; k < layer->dimension; k++)
        vector.at[k] = from_exact(&layer->arith, &values[k]);
    return vector;
}

static inline Vector wall_velocity(Layer *layer, Contact contact) {
    const Cell *velocity = surface_of(layer, contact)->velocity;
    if (!velocity)
        return vector_zero(layer);
    Vector u = vector_load(velocity, layer->dimension);
    return layer->backing ? vector_neg(&layer->arith, u) : u;
}

/* An image of a point. */
static inline Vector shifted(Layer *layer, Vector x, Image image) {
    Arith *A = &layer->arith;
    for (int k = 0; image != 0 && k < layer->dimension; k++) {
        int64_t laps = image_laps(layer->dimension, image, k);
        if (laps != 0)
            x.at[k] =
                add(A, x.at[k], mul(A, from_double(A, (double)laps), load(&layer->period[k])));
    }
    return x;
}

/* The centre of the other side of a round contact. */
static inline Vector center_of(Layer *layer, Contact contact, Moment moment) {
    if (!contact_is_wall(layer->world, contact))
        return shifted(layer, position_of(layer, contact.other, moment), contact.image);
    const Surface *surface = surface_of(layer, contact);
    Vector center = shifted(layer, vector_load(surface->vector, layer->dimension), contact.image);
    if (!surface->velocity)
        return center;
    return vector_addmul(&layer->arith, center, wall_time(layer, moment),
                         vector_load(surface->velocity, layer->dimension));
}

/* Whether the two sides of a round contact differ in acceleration. If not, each sees the other fly
 * straight. */
static inline bool is_curved(const Layer *layer, Contact pair) {
    if (!layer->falls)
        return false;
    return contact_is_wall(layer->world, pair)
               ? layer->falls[pair.ball].accelerates
               : layer->falls[pair.ball].kind != layer->falls[pair.other].kind;
}

/* These three are of the other side, relative to the ball. This one needs a curved contact. */
static inline Vector relative_acceleration(Layer *layer, Contact pair) {
    if (contact_is_wall(layer->world, pair))
        return vector_neg(&layer->arith, acceleration_of(layer, pair.ball));
    return vector_sub(&layer->arith, acceleration_of(layer, pair.other),
                      acceleration_of(layer, pair.ball));
}

static inline Vector relative_velocity(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    if (contact_is_wall(layer->world, pair))
        return vector_sub(A, wall_velocity(layer, pair), velocity_at(layer, pair.ball, moment));
    if (!layer->falls)
        return vector_sub(A, velocity_of(layer, pair.other), velocity_of(layer, pair.ball));
    Moment origin = moment_at(A, moment.epoch);
    Vector dv = vector_sub(A, velocity_at(layer, pair.other, origin),
                           velocity_at(layer, pair.ball, origin));
    return is_curved(layer, pair)
               ? vector_addmul(A, dv, moment.delay, relative_acceleration(layer, pair))
               : dv;
}

/* For a round contact. Closed forms cancel the fall that the two share before the time enters, as
 * that may be lost. Enclosures do the same, so that its error counts once. */
static inline Vector separation(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    bool shared =
        REAL_IS_EXACT ? layer->falls != NULL : REAL_IS_ENCLOSURE && !is_zero(moment.delay);
    Moment origin = shared ? moment_at(A, moment.epoch) : moment;
    Vector dx =
        vector_sub(A, center_of(layer, pair, origin), position_of(layer, pair.ball, origin));
    if (!shared)
        return dx;
    Moment midway = {moment.epoch, layer->falls ? half(A, moment.delay) : moment.delay};
    return vector_addmul(A, dx, moment.delay, relative_velocity(layer, pair, midway));
}

/* x, or -x in a hollow, whose clearance grows as the centres draw together. */
static inline Real by_bend(Layer *layer, Contact contact, Real x) {
    return contact_is_hollow(layer->world, contact) ? neg(&layer->arith, x) : x;
}

/* A positive multiple of the normal of a round contact that touches. Two particles are at one
 * point, and their normal is the line of their approach. */
static inline Vector bearing(Layer *layer, Contact pair, Moment moment) {
    if (contact_is_of_particles(layer->world, pair))
        return relative_velocity(layer, (Contact){pair.other, pair.ball, 0}, moment);
    Vector dx = separation(layer, pair, moment);
    return contact_is_hollow(layer->world, pair) ? vector_neg(&layer->arith, dx) : dx;
}

/* The wall's radius, or its offset along its normal, for the centre of a ball that touches it. */
static inline Real wall_reach(Layer *layer, Contact contact) {
    Real own = load(&surface_of(layer, contact)->scalar);
    if (!piece_is_solid(contact_piece(layer->world, contact)))
        return own;
    return add(&layer->arith, own,
               by_side(layer, contact, load(layer->bodies[contact.ball].radius)));
}

/* The distance between the centres of a round contact that touches. */
static inline Real reach_of(Layer *layer, Contact pair) {
    if (contact_is_wall(layer->world, pair))
        return wall_reach(layer, pair);
    return add(&layer->arith, load(layer->bodies[pair.ball].radius),
               load(layer->bodies[pair.other].radius));
}

/* The rest are for flat walls. */

static inline Vector wall_normal(const Layer *layer, Contact contact) {
    return vector_load(surface_of(layer, contact)->vector, layer->dimension);
}

/* Along its normal. */
static inline Real wall_speed(Layer *layer, Contact contact) {
    if (!surface_of(layer, contact)->velocity)
        return from_double(&layer->arith, 0);
    return dot(&layer->arith, wall_normal(layer, contact), wall_velocity(layer, contact));
}

/* normal.x for a ball that touches the wall. */
static inline Real wall_level(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    const Cell *velocity = surface_of(layer, contact)->velocity;
    Vector normal = wall_normal(layer, contact);
    Real level = wall_reach(layer, contact);
    if (contact.image != 0)
        level = add(A, level, dot(A, normal, shifted(layer, vector_zero(layer), contact.image)));
    if (!velocity)
        return level;
    return add(
        A, level,
        mul(A, dot(A, normal, vector_load(velocity, layer->dimension)), wall_time(layer, moment)));
}

static inline Real wall_clearance(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    Real level = dot(A, wall_normal(layer, contact), position_of(layer, contact.ball, moment));
    return by_side(layer, contact, sub(A, level, wall_level(layer, contact, moment)));
}

/* The clearance's second derivative. Only for a world with gravity. */
static inline Real wall_pull(Layer *layer, Contact contact) {
    return by_side(
        layer, contact,
        dot(&layer->arith, wall_normal(layer, contact), acceleration_of(layer, contact.ball)));
}

static inline Real wall_rate(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    Real rate = dot(A, wall_normal(layer, contact), velocity_of(layer, contact.ball));
    if (surface_of(layer, contact)->velocity)
        rate = sub(A, rate, wall_speed(layer, contact));
    rate = by_side(layer, contact, rate);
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
    Real targets[] = {wall_level(layer, contact, moment_at(A, body->epoch)),
                      wall_speed(layer, contact), from_double(A, 0)};
    for (int i = 0; i < 3 && parts[i]; i++) {
        Vector part = vector_load(parts[i], layer->dimension);
        if (axis >= 0)
            store(&parts[i][axis], mul(A, normal.at[axis], targets[i]));
        else
            vector_store(
                parts[i],
                vector_addmul(A, part, copy(A, sub(A, targets[i], dot(A, normal, part))), normal));
    }
}

#endif
