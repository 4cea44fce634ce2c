/* Elastic bounces at one contact. Include one of number/real_*.h first.
 *
 * A bounce maps lines of flight to lines of flight. Each of the three forms below is the same law,
 * in the shape that loses the fewest bits and keeps the most closed forms. */
#ifndef CAROM_COLLIDE_KERNEL_BOUNCE_H
#define CAROM_COLLIDE_KERNEL_BOUNCE_H

#include "collide/history.h"
#include "collide/kernel_flight.h"

/* Restates the flights of a contact's balls from another epoch. */
static inline void rebase(Layer *layer, Contact pair, double epoch) {
    for (int side = 0; side < contact_balls(layer->world, pair) && !REAL_IS_EXACT; side++) {
        uint32_t ball = contact_side(pair, side);
        Body *body = &layer->bodies[ball];
        if (body->epoch != epoch)
            vector_store(body->x, position_of(layer, ball, moment_at(&layer->arith, epoch)));
        body->epoch = epoch;
    }
}

static inline Vector mirrored(Arith *A, const Plane *plane, Vector x) {
    Vector image = x;
    for (int k = 0; k < x.dimension; k++)
        image.at[k] = copy(A, dot(A, vector_load(plane->mirror[k], x.dimension), x));
    return image;
}

/* The new line is the mirror image of the old. A wall across an axis changes one coordinate. */
static inline void bounce_off_wall(Layer *layer, Contact contact) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[contact.ball];
    const Plane *plane = plane_of(layer, contact);
    int k = sole_axis(wall_normal(layer, contact));
    if (k >= 0) {
        Real level = mul(A, load(&plane->normal[k]), wall_level(layer, contact));
        store(&body->x[k], sub(A, twice(A, level), load(&body->x[k])));
        store(&body->v[k], neg(A, load(&body->v[k])));
        return;
    }
    vector_store(body->x,
                 vector_addmul(A, mirrored(A, plane, vector_load(body->x, layer->dimension)),
                               twice(A, wall_level(layer, contact)), wall_normal(layer, contact)));
    vector_store(body->v, mirrored(A, plane, velocity_of(layer, contact.ball)));
}

/* The one-dimensional law, with a = (m1 - m2)/(m1 + m2), for two values that would be equal but
 * for `offset`. Equal masses have a = 0, and simply trade. */
static inline void exchange(Arith *A, Cell *first, Cell *second, Real a, Real offset) {
    Real one = from_double(A, 1);
    Real u1 = load(first);
    Real u2 = load(second);
    Real w1 = copy(A, add(A, mul(A, a, u1), mul(A, sub(A, one, a), sub(A, u2, offset))));
    Real w2 = copy(A, sub(A, mul(A, add(A, one, a), add(A, u1, offset)), mul(A, a, u2)));
    store(first, w1);
    store(second, w2);
}

/* Along the normal, positions obey the same linear law as velocities. The rest is untouched. */
static inline void bounce_along_axis(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Body *first = &layer->bodies[touch->contact.ball];
    Body *second = &layer->bodies[touch->contact.other];
    rebase(layer, touch->contact, first->epoch > second->epoch ? first->epoch : second->epoch);
    Real m1 = load(&first->mass);
    Real m2 = load(&second->mass);
    int k = axis_of(touch);
    Real a = over(A, sub(A, m1, m2), add(A, m1, m2));
    exchange(A, &first->v[k], &second->v[k], a, from_double(A, 0));
    exchange(A, &first->x[k], &second->x[k], a, axial_reach(layer, touch));
}

/* A velocity that changes by dv at a delay s after the epoch moves the line by -dv*s. */
static inline void deflect(Layer *layer, uint32_t ball, Real weight, Vector kick, Vector shift) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    vector_store(body->v, vector_addmul(A, velocity_of(layer, ball), weight, kick));
    vector_store(body->x, vector_addmul(A, vector_load(body->x, layer->dimension), weight, shift));
}

/* -s times the rate, for the delay s of the touch. Written this way it needs no form for s. */
static inline Real lead_of(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Vector at_epoch = separation(layer, touch->contact, moment_at(A, 0));
    return sub(A, dot(A, vector_load(touch->apart, layer->dimension), at_epoch),
               square(A, reach_of(layer, touch->contact)));
}

static inline void bounce_obliquely(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Contact pair = touch->contact;
    rebase(layer, pair, layer->now.epoch);
    Real m1 = load(&layer->bodies[pair.ball].mass);
    Real m2 = load(&layer->bodies[pair.other].mass);
    Vector dx = vector_load(touch->apart, layer->dimension);
    Real scale = mul(A, square(A, reach_of(layer, pair)), add(A, m1, m2));
    Real rate = dot(A, dx, relative_velocity(layer, pair));
    Vector kick = vector_scale(A, copy(A, over(A, twice(A, rate), scale)), dx);
    Vector shift =
        REAL_IS_EXACT
            ? vector_scale(A, copy(A, over(A, twice(A, lead_of(layer, touch)), scale)), dx)
            : vector_scale(A, neg(A, load(&layer->now.delay)), kick);
    deflect(layer, pair.ball, m2, kick, shift);
    deflect(layer, pair.other, neg(A, m1), kick, shift);
}

static inline bool is_oblique(const Layer *layer, const Touch *touch) {
    return touch->axis == 0 && !contact_is_wall(layer->world, touch->contact);
}

#endif
