/* Spin and friction. Include one of number/real_*.h first.
 *
 * The slip u is the velocity of the other's surface along the ball's. A tangential impulse J on the
 * other, with -J on the ball, adds M*J to it, where M sums (1 + 1/k)/m over the balls, for their
 * inertias k*m*r^2. It leaves the rate alone. A bounce gives the J that turns u into -beta*u, cut
 * down if need be to mu times the normal impulse. Vectors here are of space. */
#ifndef CAROM_COLLIDE_KERNEL_SPIN_H
#define CAROM_COLLIDE_KERNEL_SPIN_H

#include "collide/kernel_joint.h"

static inline Vector in_space(Arith *A, Vector x) {
    if (x.dimension == 2)
        x.at[x.dimension++] = from_double(A, 0);
    return x;
}

static inline Vector in_world(const Layer *layer, Vector x) {
    x.dimension = layer->dimension;
    return x;
}

/* The axis of space that a coordinate of a spin is about. */
static inline int spin_axis(const Layer *layer, int k) {
    return layer->dimension == 2 ? 2 : k;
}

static inline Vector spin_of(Layer *layer, uint32_t ball) {
    Vector w = in_space(&layer->arith, vector_zero(layer));
    for (int k = 0; layer->spinners && k < world_spin_axes(layer->world); k++)
        w.at[spin_axis(layer, k)] = load(&layer->spinners[ball].w[k]);
    return w;
}

/* The moment of inertia. Only for a world with spin. */
static inline Real moment_of_inertia(Layer *layer, uint32_t ball) {
    Arith *A = &layer->arith;
    const Body *body = &layer->bodies[ball];
    return mul(A, mul(A, load(&layer->spinners[ball].inertia), load(body->mass)),
               square(A, load(body->radius)));
}

/* |x|. A closed form is lost unless its sign is known. */
static inline Real magnitude(Arith *A, Real x) {
    static const Exact lost = {{0, 0}, NULL};
    Sign sign = sign_of(A, x);
    if (sign != SIGN_UNKNOWN)
        return sign == SIGN_NEGATIVE ? neg(A, x) : x;
    return REAL_IS_EXACT ? from_exact(A, &lost) : root(A, square(A, x));
}

/* The length of a vector that is square to the normal. In the plane, that takes no root. */
static inline Real length_across(Layer *layer, Vector normal, Vector x) {
    Arith *A = &layer->arith;
    return layer->dimension == 2 ? magnitude(A, wedge(A, normal, x, 0, 1)) : root(A, dot(A, x, x));
}

/* Cross products leave no trace of what is along the normal, in any arithmetic. */
static inline Vector slip_of(Layer *layer, Contact contact, Vector normal, Moment moment) {
    Arith *A = &layer->arith;
    Vector turn = cross(A, normal, in_space(A, relative_velocity(layer, contact, moment)));
    for (int side = 0; side < contact_balls(layer->world, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        turn =
            vector_addmul(A, turn, neg(A, load(layer->bodies[ball].radius)), spin_of(layer, ball));
    }
    return cross(A, turn, normal);
}

/* M. A particle does not turn. */
static inline Real slip_mobility(Layer *layer, Contact contact) {
    Arith *A = &layer->arith;
    Real sum = from_double(A, 0);
    for (int side = 0; side < contact_balls(layer->world, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Real mobility = mobility_of(layer, ball);
        sum = add(A, sum, mobility);
        if (!world_is_particle(layer->world, ball))
            sum = add(A, sum, over(A, mobility, load(&layer->spinners[ball].inertia)));
    }
    return sum;
}

static inline Real tangential_at(Layer *layer, Contact contact) {
    return coefficient_in(&layer->arith, &layer->tangentials,
                          contact_coefficient(&layer->world->tangentials, layer->world, contact));
}

static inline Real friction_at(Layer *layer, Contact contact) {
    return coefficient_in(&layer->arith, &layer->frictions,
                          contact_coefficient(&layer->world->frictions, layer->world, contact));
}

/* J is continuous where the cap sets in, so no proof is needed of which side of that it is on. */
static inline Vector grip_impulse(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Contact contact = touch->contact;
    Vector normal = in_space(A, touch_normal(layer, touch));
    Real share = over(A, sub(A, from_double(A, -1), tangential_at(layer, contact)),
                      slip_mobility(layer, contact));
    Vector wanted = vector_scale(A, share, slip_of(layer, contact, normal, impact_moment(layer)));
    if (!contact_has_cap(layer->world, contact))
        return wanted;
    Real cap = mul(A, friction_at(layer, contact), touch_impulse(layer, touch));
    Sign room = sign_of(A, sub(A, square(A, cap), dot(A, wanted, wanted)));
    if (room == SIGN_POSITIVE || room == SIGN_ZERO)
        return wanted;
    if (room == SIGN_NEGATIVE && layer->dimension == 2) {
        Sign turn = sign_of(A, wedge(A, normal, wanted, 0, 1));
        Vector along = {3, {neg(A, normal.at[1]), normal.at[0], normal.at[2]}};
        if (turn != SIGN_UNKNOWN)
            return vector_scale(A, turn == SIGN_NEGATIVE ? neg(A, cap) : cap, along);
    }
    Real size = length_across(layer, normal, wanted);
    if (room == SIGN_UNKNOWN)
        size = half(A, add(A, add(A, size, cap), magnitude(A, sub(A, size, cap))));
    return vector_scale(A, over(A, cap, size), wanted);
}

/* Gives a contact's balls a tangential impulse, and moves their flights by `shift` over their
 * masses. */
static inline void rub(Layer *layer, Contact contact, Vector normal, Vector impulse, Vector shift) {
    Arith *A = &layer->arith;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        impulse.at[k] = copy(A, impulse.at[k]);
        shift.at[k] = copy(A, shift.at[k]);
    }
    Vector turn = cross(A, normal, impulse);
    repel(layer, contact, in_world(layer, impulse), in_world(layer, shift));
    for (int side = 0; side < contact_balls(layer->world, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Spinner *spinner = &layer->spinners[ball];
        if (world_is_particle(layer->world, ball))
            continue;
        Real arm = mul(A, load(&spinner->inertia), load(layer->bodies[ball].radius));
        Real weight = over(A, mobility_of(layer, ball), arm);
        for (int k = 0; k < world_spin_axes(layer->world); k++)
            cell_submul(A, &spinner->w[k], weight, turn.at[spin_axis(layer, k)]);
    }
}

/* The tangential half of a bounce. It comes first, while the contact still has its rate. */
static inline void grip(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    rebase(layer, touch->contact, layer->now.epoch);
    Vector impulse = grip_impulse(layer, touch);
    rub(layer, touch->contact, in_space(A, touch_normal(layer, touch)), impulse,
        vector_scale(A, neg(A, load(&layer->now.delay)), impulse));
}

#endif
