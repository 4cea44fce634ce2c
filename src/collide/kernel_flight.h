/* Free flight: where balls are, and when they meet. Include one of number/real_*.h first. */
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

static inline Vector velocity_of(const Layer *layer, uint32_t ball) {
    return vector_load(layer->bodies[ball].v, layer->dimension);
}

static inline Vector position_of(Layer *layer, uint32_t ball, Moment moment) {
    Arith *A = &layer->arith;
    const Body *body = &layer->bodies[ball];
    return vector_addmul(A, vector_load(body->x, layer->dimension),
                         time_since(A, moment, body->epoch), velocity_of(layer, ball));
}

/* Of two balls: the second relative to the first. */
static inline Vector separation(Layer *layer, Contact pair, Moment moment) {
    return vector_sub(&layer->arith, position_of(layer, pair.other, moment),
                      position_of(layer, pair.ball, moment));
}

static inline Vector relative_velocity(Layer *layer, Contact pair) {
    return vector_sub(&layer->arith, velocity_of(layer, pair.other), velocity_of(layer, pair.ball));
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

static inline Real wall_rate(Layer *layer, Contact contact) {
    return by_side(
        layer, contact,
        dot(&layer->arith, wall_normal(layer, contact), velocity_of(layer, contact.ball)));
}

/* Two balls touch at the delays s for which a*s^2 + 2*b*s + c = 0. */
typedef struct Approach {
    Vector dx, dv;
    Real reach;
    Real a, b, c; /* closed forms have no use for c, and leave it out */
} Approach;

static inline Approach approach_of(Arith *A, Vector dx, Vector dv, Real reach) {
    return (Approach){dx,
                      dv,
                      reach,
                      dot(A, dv, dv),
                      dot(A, dx, dv),
                      REAL_IS_EXACT ? reach : sub(A, dot(A, dx, dx), square(A, reach))};
}

/* b^2 - a*c. By Lagrange's identity it is also a*reach^2 less the square of dx x dv, in which the
 * way along the course has cancelled, so that closed forms stay smaller. */
static inline Real discriminant(Arith *A, Approach q) {
    if (!REAL_IS_EXACT)
        return sub(A, square(A, q.b), mul(A, q.a, q.c));
    Real d = mul(A, q.a, square(A, q.reach));
    for (int i = 0; i < q.dx.dimension; i++)
        for (int j = 0; j < i; j++)
            d = sub(A, d, square(A, wedge(A, q.dx, q.dv, i, j)));
    return d;
}

/* The smaller root. The first form has no cancellation, and the second a simpler closed form. */
static inline Real first_root(Arith *A, Approach q, Real radical) {
    if (!REAL_IS_EXACT && sign_of(A, q.b) == SIGN_NEGATIVE)
        return over(A, q.c, sub(A, radical, q.b));
    return neg(A, over(A, add(A, q.b, radical), q.a));
}

/* For relative motion along one axis: the square of their separation along it when they touch.
 * The coordinates along the axis don't enter, so it keeps its closed form after they lose theirs.
 */
static inline Real lane_width(Arith *A, Vector dx, int axis, Real reach) {
    dx.at[axis] = from_double(A, 0);
    return sub(A, square(A, reach), dot(A, dx, dx));
}

/* The delay until their separation along an axis is `apart`. */
static inline Real lane_delay(Arith *A, Vector dx, Vector dv, int axis, Real apart) {
    return over(A, sub(A, apart, dx.at[axis]), dv.at[axis]);
}

static inline Real course(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    Vector dx = separation(layer, pair, moment);
    Vector dv = relative_velocity(layer, pair);
    int axis = sole_axis(dv);
    if (axis >= 0)
        return lane_width(A, dx, axis, reach_of(layer, pair));
    return discriminant(A, approach_of(A, dx, dv, reach_of(layer, pair)));
}

/* From `epoch` to the first touch of a contact that is on course to collide. */
static inline Real meeting_delay(Layer *layer, Contact contact, double epoch) {
    Arith *A = &layer->arith;
    if (contact_is_wall(layer->world, contact))
        return neg(A, over(A, wall_clearance(layer, contact, moment_at(A, epoch)),
                           wall_rate(layer, contact)));
    Vector dx = separation(layer, contact, moment_at(A, epoch));
    Vector dv = relative_velocity(layer, contact);
    int axis = sole_axis(dv);
    Sign heading = axis >= 0 ? sign_of(A, dv.at[axis]) : SIGN_UNKNOWN;
    if (heading != SIGN_UNKNOWN) {
        Real apart = root(A, lane_width(A, dx, axis, reach_of(layer, contact)));
        return lane_delay(A, dx, dv, axis, heading == SIGN_POSITIVE ? neg(A, apart) : apart);
    }
    Approach q = approach_of(A, dx, dv, reach_of(layer, contact));
    return first_root(A, q, root(A, discriminant(A, q)));
}

static inline Moment meeting_moment(Layer *layer, Contact contact, double near) {
    if (!REAL_IS_EXACT)
        return (Moment){near, meeting_delay(layer, contact, near)};
    if (!layer->meeting.known || contact_compare(layer->met, contact) != 0)
        store(&layer->meeting.delay, meeting_delay(layer, contact, 0));
    layer->meeting.known = true;
    layer->met = contact;
    return (Moment){0, copy(&layer->arith, load(&layer->meeting.delay))};
}

/* For a touch with an axis: that axis, and the balls' separation along it. */
static inline int axis_of(const Touch *touch) {
    return abs(touch->axis) - 1;
}

static inline Real axial_reach(Layer *layer, const Touch *touch) {
    Real reach = reach_of(layer, touch->contact);
    return touch->axis < 0 ? neg(&layer->arith, reach) : reach;
}

/* A bounce on a wall or along an axis needs no time, so a lone one records none. Its gap is linear
 * in time, before the bounce and after it, and its one root is the time. */
static inline Moment present_moment(Layer *layer) {
    Arith *A = &layer->arith;
    if (layer->now.known)
        return (Moment){layer->now.epoch, load(&layer->now.delay)};
    const Touch *touch = &layer->touches.items[0];
    double epoch = layer->bodies[touch->contact.ball].epoch;
    if (contact_is_wall(layer->world, touch->contact))
        return (Moment){epoch, meeting_delay(layer, touch->contact, epoch)};
    return (Moment){epoch, lane_delay(A, separation(layer, touch->contact, moment_at(A, epoch)),
                                      relative_velocity(layer, touch->contact), axis_of(touch),
                                      axial_reach(layer, touch))};
}

/* Answers the questions that are about flight alone, from ASK_CLEARANCE to ASK_SEPARATION. */
static inline Real answer_about_contact(Layer *layer, const Question *question, Moment moment) {
    Arith *A = &layer->arith;
    Contact contact = question->contact;
    if (contact_is_wall(layer->world, contact))
        return question->quantity == ASK_RATE ? wall_rate(layer, contact)
                                              : wall_clearance(layer, contact, moment);
    if (question->quantity == ASK_COURSE)
        return course(layer, contact, moment_at(A, moment.epoch));
    Vector dx = separation(layer, contact, moment);
    if (question->quantity == ASK_SEPARATION)
        return dx.at[question->axis];
    if (question->quantity == ASK_RATE)
        return dot(A, dx, relative_velocity(layer, contact));
    if (question->quantity == ASK_CLEARANCE)
        return sub(A, root(A, dot(A, dx, dx)), reach_of(layer, contact));
    return sub(A, dot(A, dx, dx), square(A, reach_of(layer, contact)));
}

#endif
