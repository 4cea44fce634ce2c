/* The sum of a ball's hops on a flat wall. Include one of number/real_*.h first.
 * docs/limits-of-bounces.md derives the series. */
#ifndef CAROM_COLLIDE_KERNEL_HOP_H
#define CAROM_COLLIDE_KERNEL_HOP_H

#include "collide/kernel_spin.h"

/* The share of its speed that a ball keeps across a wall. */
static inline Real hop_ratio(Layer *layer, Contact contact) {
    return layer->world->is_damped ? load(&layer->speed_kept) : restitution_at(layer, contact);
}

/* How long the hop after a bounce at this moment lasts. */
static inline Real hop_after(Layer *layer, Contact contact, Moment bounce) {
    Arith *A = &layer->arith;
    return over(A, twice(A, mul(A, hop_ratio(layer, contact), wall_rate(layer, contact, bounce))),
                wall_pull(layer, contact));
}

/* Each hop lasts e times as long as the one before. */
static inline Moment landing_moment(Layer *layer, Contact contact, Moment bounce) {
    Arith *A = &layer->arith;
    Real rest = over(A, hop_after(layer, contact, bounce),
                     sub(A, from_double(A, 1), hop_ratio(layer, contact)));
    return (Moment){bounce.epoch, add(A, bounce.delay, rest)};
}

/* Under `energy_kept` F, the speed along the wall dies away too. From a bounce with the velocity v
 * along it, and a first hop of length h, the ball goes on by e*v*h/(1 - F) + a*h^2*(1 + F)/(2*(1 -
 * F)^2) and sets off from rest there. Its flight has been flattened. */
static inline void stop_dead(Layer *layer, uint32_t ball, Real hop, Moment bounce, Real end) {
    Arith *A = &layer->arith;
    Real e = load(&layer->speed_kept);
    Real one = from_double(A, 1);
    Real stretch = over(A, hop, sub(A, one, square(A, e)));
    Real sag = add(A, mul(A, square(A, stretch), add(A, one, square(A, e))), square(A, end));
    Vector x = vector_addmul(A, position_of(layer, ball, bounce), mul(A, e, stretch),
                             velocity_at(layer, ball, bounce));
    vector_store(layer->bodies[ball].x,
                 vector_addmul(A, x, half(A, sag), acceleration_of(layer, ball)));
    vector_store(layer->bodies[ball].v, vector_scale(A, neg(A, end), acceleration_of(layer, ball)));
}

/* The hops on a rough wall, from a bounce on. Vectors are of space. */
typedef struct Scuff {
    Vector normal;
    Vector slip, gain; /* at that bounce, and its rate of change in flight */
    Real e, beta, mobility;
    Real hop, left; /* how long the first hop lasts, and all of them */
    Real cap;       /* the most that the bounce can change the slip by, if there is a limit */
} Scuff;

static inline Scuff scuff_of(Layer *layer, Contact contact, Moment bounce) {
    Arith *A = &layer->arith;
    Real one = from_double(A, 1);
    Scuff scuff = {in_space(A, vector_scale(A, by_side(layer, contact, neg(A, one)),
                                            wall_normal(layer, contact))),
                   .e = restitution_at(layer, contact),
                   .beta = tangential_at(layer, contact),
                   .mobility = slip_mobility(layer, contact),
                   .hop = hop_after(layer, contact, bounce),
                   .cap = one};
    scuff.slip = slip_of(layer, contact, scuff.normal, bounce);
    scuff.gain =
        cross(A, cross(A, scuff.normal, in_space(A, relative_acceleration(layer, contact))),
              scuff.normal);
    scuff.left = over(A, scuff.hop, sub(A, one, scuff.e));
    if (contact_has_cap(layer->world, contact)) {
        Real impulse = mul(A, mul(A, add(A, one, scuff.e), load(layer->bodies[contact.ball].mass)),
                           neg(A, wall_rate(layer, contact, bounce)));
        scuff.cap = mul(A, mul(A, friction_at(layer, contact), scuff.mobility), impulse);
    }
    return scuff;
}

/* The caps shrink by e at each bounce, and a grip holds while the slip is within cap/(1 + beta).
 * The slip is then e^k*p + (-beta)^k*(slip - p) at the kth, with p = gain*hop/(e + beta). The ball
 * slides for good if all the caps and all that gravity can do leave it more slip than that. */
static inline Real rubbing(Layer *layer, Contact contact, Moment bounce, Rubbing asked) {
    Arith *A = &layer->arith;
    Scuff s = scuff_of(layer, contact, bounce);
    if (asked == RUBBING_SLIP)
        return add(A, dot(A, s.slip, s.slip), dot(A, s.gain, s.gain));
    Real one = from_double(A, 1);
    Real slip = length_across(layer, s.normal, s.slip);
    Real gain = length_across(layer, s.normal, s.gain);
    Real held = over(A, s.cap, add(A, one, s.beta));
    if (asked == RUBBING_HOLDS_NOW)
        return sub(A, held, slip);
    if (asked == RUBBING_DECAYS)
        return sub(A, s.e, magnitude(A, s.beta));
    if (asked == RUBBING_HOLDS_ON) {
        Real sum = add(A, s.e, s.beta);
        Vector rest = vector_addmul(A, vector_scale(A, sum, s.slip), neg(A, s.hop), s.gain);
        return sub(A, mul(A, sum, held),
                   add(A, mul(A, gain, s.hop), length_across(layer, s.normal, rest)));
    }
    if (asked == RUBBING_SLIDES)
        return sub(A, sub(A, slip, held),
                   add(A, over(A, s.cap, sub(A, one, s.e)), mul(A, gain, s.left)));
    if (asked == RUBBING_SWAY_SLIDING)
        return slip;
    return over(A, twice(A, add(A, slip, mul(A, gain, s.left))), sub(A, one, magnitude(A, s.beta)));
}

/* Gives a ball all of the tangential impulses at once. Each also moves it by its size times the
 * time that is then left, which shrinks by e at each bounce. */
static inline void rub_out(Layer *layer, Contact contact, Grip grip, Moment bounce, Real end) {
    Arith *A = &layer->arith;
    Scuff s = scuff_of(layer, contact, bounce);
    Real one = from_double(A, 1);
    Real both = sub(A, one, square(A, s.e));
    Vector change = vector_addmul(A, s.slip, s.left, s.gain);
    Vector weighed =
        vector_scale(A, over(A, add(A, one, s.beta), add(A, one, mul(A, s.beta, s.e))),
                     vector_addmul(A, s.slip, over(A, mul(A, s.e, s.hop), both), s.gain));
    if (grip == GRIP_SLIDES) {
        Real share = over(A, s.cap, length_across(layer, s.normal, s.slip));
        change = vector_scale(A, over(A, share, sub(A, one, s.e)), s.slip);
        weighed = vector_scale(A, over(A, share, both), s.slip);
    }
    Real scale = neg(A, over(A, one, s.mobility));
    Vector shift = vector_addmul(A, vector_scale(A, s.left, weighed), neg(A, end), change);
    rub(layer, contact, s.normal, vector_scale(A, scale, change), vector_scale(A, scale, shift));
}

/* Turns a ball's flight into the slide that it ends in, and returns the delay of the limit. The
 * next bounce is measured from the ball's epoch. */
static inline Real land(Layer *layer, Contact contact, Grip grip, Moment bounce) {
    Arith *A = &layer->arith;
    Real hop = copy(A, hop_after(layer, contact, bounce));
    Real end = copy(A, landing_moment(layer, contact, bounce).delay);
    size_t used = A->used;
    if (grip != GRIP_NONE)
        rub_out(layer, contact, grip, bounce, end);
    A->used = used;
    flatten(layer, contact);
    if (layer->world->is_damped)
        stop_dead(layer, contact.ball, hop, bounce, end);
    return end;
}

#endif
