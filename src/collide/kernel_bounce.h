/* Bounces at one contact. Include one of number/real_*.h first.
 *
 * A bounce turns the contact's rate u into -e*u, and so maps flights to flights. Each of the three
 * forms below is that law, in the shape that loses the fewest bits and keeps the most closed forms.
 *
 * On straight lines, positions along the normal obey the same linear law as velocities. If the
 * clearance has a second derivative a, and the touch comes s after the epoch, that law still holds,
 * with the wall or the other ball taken to be a*s^2/2 further off, and a*s slower. */
#ifndef CAROM_COLLIDE_KERNEL_BOUNCE_H
#define CAROM_COLLIDE_KERNEL_BOUNCE_H

#include "collide/kernel_meeting.h"

/* Restates the flights of a contact's balls from another epoch. */
static inline void rebase(Layer *layer, Contact pair, double epoch) {
    for (int side = 0; side < contact_balls(layer->world, pair) && !REAL_IS_EXACT; side++) {
        uint32_t ball = contact_side(pair, side);
        Body *body = &layer->bodies[ball];
        if (body->epoch == epoch)
            continue;
        Moment moment = moment_at(&layer->arith, epoch);
        vector_store(body->x, position_of(layer, ball, moment));
        if (layer->falls)
            vector_store(body->v, velocity_at(layer, ball, moment));
        body->epoch = epoch;
    }
}

/* For one that is not UNLIMITED. */
static inline Real coefficient_in(Arith *A, const Cells *values, Coefficient named) {
    Real first = load(&values->items[named.first]);
    Real second = load(&values->items[named.second]);
    if (named.combine == COMBINE_PRODUCT)
        return mul(A, first, second);
    return named.combine == COMBINE_MEAN && named.first != named.second
               ? half(A, add(A, first, second))
               : first;
}

static inline Real restitution_at(Layer *layer, Contact contact) {
    if (layer->restitutions.count == 1 && layer->world->restitutions.combine != COMBINE_PRODUCT)
        return load(&layer->restitutions.items[0]);
    return coefficient_in(&layer->arith, &layer->restitutions,
                          contact_restitution(layer->world, contact));
}

/* 1 over a ball's mass. */
static inline Real mobility_of(Layer *layer, uint32_t ball) {
    Arith *A = &layer->arith;
    return world_is_paddle(layer->world, ball)
               ? from_double(A, 0)
               : over(A, from_double(A, 1), load(layer->bodies[ball].mass));
}

/* Two numbers in the ratio of a contact's masses. */
typedef struct Masses {
    Real first, second;
} Masses;

static inline Masses masses_of(Layer *layer, Contact contact) {
    Arith *A = &layer->arith;
    bool first = contact_side_is_fixed(layer->world, contact, 0);
    if (first || contact_side_is_fixed(layer->world, contact, 1))
        return (Masses){from_double(A, first), from_double(A, !first)};
    return (Masses){load(layer->bodies[contact.ball].mass),
                    load(layer->bodies[contact.other].mass)};
}

/* The law of one bounce. */
typedef struct Rebound {
    bool elastic;
    Real e;
} Rebound;

static inline Rebound rebound_at(Layer *layer, Contact contact) {
    const Coefficients *table = &layer->world->restitutions;
    if (layer->blending || coefficients_are_one(table) || contact_is_elastic(layer->world, contact))
        return (Rebound){true, from_double(&layer->arith, 1)};
    return (Rebound){false, restitution_at(layer, contact)};
}

/* (1 + e)*x */
static inline Real rebounded(Arith *A, Rebound law, Real x) {
    return law.elastic ? twice(A, x) : mul(A, add(A, from_double(A, 1), law.e), x);
}

/* What x becomes when its difference from `level` is multiplied by -e. */
static inline Real reflected(Arith *A, Rebound law, Real x, Real level) {
    return sub(A, rebounded(A, law, level), law.elastic ? x : mul(A, law.e, x));
}

/* The same for the part of a vector across a wall. */
static inline Vector mirrored(Arith *A, Rebound law, const Surface *plane, Vector x, Real level) {
    Vector image = x;
    for (int k = 0; k < x.dimension; k++) {
        Real elastic =
            dot(A, vector_load(plane->mirror + (size_t)k * (size_t)x.dimension, x.dimension), x);
        image.at[k] =
            copy(A, law.elastic ? elastic
                                : half(A, add(A, rebounded(A, law, elastic),
                                              mul(A, sub(A, from_double(A, 1), law.e), x.at[k]))));
    }
    return vector_addmul(A, image, rebounded(A, law, level),
                         vector_load(plane->vector, x.dimension));
}

/* A flat wall across an axis changes one coordinate. */
static inline void bounce_off_wall(Layer *layer, Contact contact, Rebound law) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[contact.ball];
    Vector normal = wall_normal(layer, contact);
    Real level = wall_level(layer, contact, moment_at(A, body->epoch));
    Real drift = wall_speed(layer, contact);
    if (layer->falls) {
        Real s = load(&layer->now.delay);
        Real gain = mul(A, dot(A, normal, acceleration_of(layer, contact.ball)), s);
        drift = sub(A, drift, gain);
        level = add(A, level, mul(A, gain, half(A, s)));
    }
    int k = sole_axis(normal);
    if (k >= 0) {
        store(&body->x[k], reflected(A, law, load(&body->x[k]), mul(A, normal.at[k], level)));
        store(&body->v[k], reflected(A, law, load(&body->v[k]), mul(A, normal.at[k], drift)));
        return;
    }
    const Surface *plane = surface_of(layer, contact);
    vector_store(body->x, mirrored(A, law, plane, vector_load(body->x, layer->dimension), level));
    vector_store(body->v, mirrored(A, law, plane, velocity_of(layer, contact.ball), drift));
}

/* So does a round one whose normal is along an axis. */
static inline void bounce_head_on(Layer *layer, const Touch *touch, Rebound law) {
    Arith *A = &layer->arith;
    Contact contact = touch->contact;
    Body *body = &layer->bodies[contact.ball];
    int k = axis_of(touch);
    Real level = sub(A, center_of(layer, contact, moment_at(A, body->epoch)).at[k],
                     axial_reach(layer, touch));
    Real drift = wall_velocity(layer, contact).at[k];
    if (layer->falls) {
        Real s = load(&layer->now.delay);
        Real gain = mul(A, acceleration_of(layer, contact.ball).at[k], s);
        drift = sub(A, drift, gain);
        level = add(A, level, mul(A, gain, half(A, s)));
    }
    store(&body->x[k], reflected(A, law, load(&body->x[k]), level));
    store(&body->v[k], reflected(A, law, load(&body->v[k]), drift));
}

/* The one-dimensional law, for two values that would be equal but for `offset`. Each keeps the
 * share (m - e*m')/(m + m') of itself. Equal elastic masses keep nothing, and simply trade. */
static inline void exchange(Arith *A, Cell *first, Cell *second, const Real kept[2], Real offset) {
    Real one = from_double(A, 1);
    Real u1 = load(first);
    Real u2 = load(second);
    Real w1 = add(A, mul(A, kept[0], u1), mul(A, sub(A, one, kept[0]), sub(A, u2, offset)));
    Real w2 = add(A, mul(A, kept[1], u2), mul(A, sub(A, one, kept[1]), add(A, u1, offset)));
    w2 = copy(A, w2);
    store(first, w1);
    store(second, w2);
}

/* The other coordinates are untouched. */
static inline void bounce_along_axis(Layer *layer, const Touch *touch, Rebound law) {
    Arith *A = &layer->arith;
    Body *first = &layer->bodies[touch->contact.ball];
    Body *second = &layer->bodies[touch->contact.other];
    rebase(layer, touch->contact, first->epoch > second->epoch ? first->epoch : second->epoch);
    Masses masses = masses_of(layer, touch->contact);
    Real m1 = masses.first;
    Real m2 = masses.second;
    Real total = add(A, m1, m2);
    Real kept[2] = {over(A, sub(A, m1, law.elastic ? m2 : mul(A, law.e, m2)), total)};
    kept[1] = law.elastic ? neg(A, kept[0]) : over(A, sub(A, m2, mul(A, law.e, m1)), total);
    int k = axis_of(touch);
    Real reach = axial_reach(layer, touch);
    if (touch->contact.image != 0)
        reach = sub(A, reach, shifted(layer, vector_zero(layer), touch->contact.image).at[k]);
    Real drift = from_double(A, 0);
    if (is_curved(layer, touch->contact)) {
        Real s = load(&layer->now.delay);
        drift = neg(A, mul(A, relative_acceleration(layer, touch->contact).at[k], s));
        reach = sub(A, reach, mul(A, drift, half(A, s)));
    }
    exchange(A, &first->v[k], &second->v[k], kept, drift);
    exchange(A, &first->x[k], &second->x[k], kept, reach);
}

/* A velocity that changes by dv at a delay s after the epoch moves the flight by -dv*s. */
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
               by_bend(layer, touch->contact, square(A, reach_of(layer, touch->contact))));
}

/* The square of the length of `apart`. Plain floats measure it, so that a bounce keeps the energy
 * even if rounding has left the balls a little too near or far. */
static inline Real apart_squared(Layer *layer, const Touch *touch) {
    Vector apart = vector_load(touch->apart, layer->dimension);
    return REAL_IS_PLAIN || contact_is_of_particles(layer->world, touch->contact)
               ? dot(&layer->arith, apart, apart)
               : square(&layer->arith, reach_of(layer, touch->contact));
}

/* The next three are meeting_moment and OPEN, for two balls with one acceleration that are not both
 * particles. They are small enough to be inlined whole, for the arithmetics in which that pays. */

static inline Real oblique_delay(Layer *layer, Contact pair, double epoch, Cell *apart) {
    Arith *A = &layer->arith;
    Moment origin = moment_at(A, epoch);
    Approach q = approach_of(A, separation(layer, pair, origin),
                             relative_velocity(layer, pair, origin), reach_of(layer, pair));
    Real delay = first_root(A, q, root(A, discriminant(A, q, false)));
    delay = REAL_IS_PLAIN ? no_sooner_than_now(layer, delay, epoch) : delay;
    if (apart)
        vector_store(apart, vector_addmul(A, q.dx, delay, q.dv));
    return delay;
}

static inline Touch *lone_touch(Layer *layer, Contact pair) {
    layer->touch_count = 0;
    return new_touch(layer, pair, 0, SIDE_LEFT);
}

static inline void open_obliquely(Layer *layer, Touch *touch) {
    Contact pair = touch->contact;
    rebase(layer, pair, layer->clock);
    store(&layer->now.delay, oblique_delay(layer, pair, layer->clock, touch->apart));
    layer->now.epoch = layer->clock;
    layer->now.known = true;
}

static inline void bounce_obliquely(Layer *layer, const Touch *touch, Rebound law) {
    Arith *A = &layer->arith;
    Contact pair = touch->contact;
    rebase(layer, pair, layer->now.epoch);
    Masses masses = masses_of(layer, pair);
    Vector dx = vector_load(touch->apart, layer->dimension);
    Real scale = mul(A, apart_squared(layer, touch), add(A, masses.first, masses.second));
    Real rate = dot(A, dx, relative_velocity(layer, pair, impact_moment(layer)));
    Vector kick = vector_scale(A, copy(A, over(A, rebounded(A, law, rate), scale)), dx);
    Vector shift =
        REAL_IS_EXACT && !is_curved(layer, pair)
            ? vector_scale(A, copy(A, over(A, rebounded(A, law, lead_of(layer, touch)), scale)), dx)
            : vector_scale(A, neg(A, load(&layer->now.delay)), kick);
    deflect(layer, pair.ball, masses.second, kick, shift);
    if (!contact_is_wall(layer->world, pair))
        deflect(layer, pair.other, neg(A, masses.first), kick, shift);
}

/* Scales the present velocity and the spin by the root of `energy_kept`. */
static inline void damp(Layer *layer, uint32_t ball) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    Real s = load(&layer->now.delay);
    Real kept = load(&layer->speed_kept);
    Real lost = sub(A, from_double(A, 1), kept);
    Vector v = vector_scale(A, kept, velocity_of(layer, ball));
    if (layer->falls)
        v = vector_addmul(A, v, neg(A, mul(A, lost, s)), acceleration_of(layer, ball));
    vector_store(body->x, vector_addmul(A, vector_load(body->x, layer->dimension), mul(A, lost, s),
                                        velocity_at(layer, ball, impact_moment(layer))));
    vector_store(body->v, v);
    for (int k = 0; layer->spinners && k < world_spin_axes(layer->world); k++)
        store(&layer->spinners[ball].w[k], mul(A, kept, load(&layer->spinners[ball].w[k])));
}

static inline bool is_oblique(const Layer *layer, const Touch *touch) {
    return touch->axis == 0 && !contact_is_flat(layer->world, touch->contact);
}

#endif
