/* When balls meet each other and walls. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_MEETING_H
#define CAROM_COLLIDE_KERNEL_MEETING_H

#include "collide/kernel_flight.h"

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
 * way along the course has cancelled, so that closed forms stay smaller. For particles, that
 * form also tells a near miss from a hit with twice as many bits. */
static inline Real discriminant(Arith *A, Approach q, bool by_lagrange) {
    if (!REAL_IS_EXACT && !by_lagrange)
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

/* The larger root, in the same two forms. */
static inline Real second_root(Arith *A, Approach q, Real radical) {
    if (!REAL_IS_EXACT && sign_of(A, q.b) == SIGN_POSITIVE)
        return neg(A, over(A, q.c, add(A, q.b, radical)));
    return over(A, sub(A, radical, q.b), q.a);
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

/* The square of the rate at which a ball meets a wall, under gravity, if it does. */
static inline Real wall_course(Arith *A, Real clearance, Real rate, Real pull) {
    return sub(A, square(A, rate), twice(A, mul(A, pull, clearance)));
}

/* The square of the distance of a curved contact, less that of its reach, from a moment on. */
static inline Quartic gap_curve(Layer *layer, Contact pair, Moment moment) {
    Arith *A = &layer->arith;
    Vector dx = separation(layer, pair, moment);
    Vector dv = relative_velocity(layer, pair, moment);
    Vector da = relative_acceleration(layer, pair);
    return (Quartic){{sub(A, dot(A, dx, dx), square(A, reach_of(layer, pair))),
                      twice(A, dot(A, dx, dv)), add(A, dot(A, dv, dv), dot(A, dx, da)),
                      dot(A, dv, da), half(A, half(A, dot(A, da, da)))}};
}

/* The gap can close only if the coordinates that never change leave room for it. */
static inline Real curved_course(Layer *layer, Contact pair, Vector dx, Vector dv) {
    Arith *A = &layer->arith;
    Vector da = relative_acceleration(layer, pair);
    Real room = square(A, reach_of(layer, pair));
    for (int k = 0; k < layer->dimension; k++)
        if (is_zero(dv.at[k]) && is_zero(da.at[k]))
            room = sub(A, room, square(A, dx.at[k]));
    return room;
}

static inline Real course(Layer *layer, Contact contact, Moment moment) {
    Arith *A = &layer->arith;
    if (contact_is_flat(layer->world, contact))
        return wall_course(A, wall_clearance(layer, contact, moment),
                           wall_rate(layer, contact, moment), wall_pull(layer, contact));
    Vector dx = separation(layer, contact, moment);
    Vector dv = relative_velocity(layer, contact, moment);
    if (is_curved(layer, contact))
        return curved_course(layer, contact, dx, dv);
    int axis = sole_axis(dv);
    if (axis >= 0)
        return lane_width(A, dx, axis, reach_of(layer, contact));
    return discriminant(A, approach_of(A, dx, dv, reach_of(layer, contact)),
                        contact_is_of_particles(layer->world, contact));
}

/* The one root of h + u*s + pull*s^2/2 at which it falls. The forms are those of first_root. */
static inline Real wall_delay(Layer *layer, Contact contact, Moment origin) {
    Arith *A = &layer->arith;
    Real h = wall_clearance(layer, contact, origin);
    Real u = wall_rate(layer, contact, origin);
    Real pull = layer->falls ? wall_pull(layer, contact) : from_double(A, 0);
    if (!layer->falls || sign_of(A, pull) == SIGN_ZERO)
        return neg(A, over(A, h, u));
    Real speed = root(A, wall_course(A, h, u, pull));
    if (!REAL_IS_EXACT && sign_of(A, u) == SIGN_NEGATIVE)
        return over(A, twice(A, h), sub(A, speed, u));
    return neg(A, over(A, add(A, u, speed), pull));
}

/* A hollow is met where the distance rises through the reach: at a descent, with time turned round.
 */
static inline Real curved_delay(Layer *layer, Contact contact, Side side, Moment origin) {
    Arith *A = &layer->arith;
    Quartic f = gap_curve(layer, contact, origin);
    f.c[1] = by_bend(layer, contact, f.c[1]);
    f.c[3] = by_bend(layer, contact, f.c[3]);
    return by_bend(layer, contact, descent(A, f.c, side));
}

/* From `epoch` to the touch of a contact that is on course to collide. */
static inline Real meeting_delay(Layer *layer, Contact contact, Side side, double epoch) {
    Arith *A = &layer->arith;
    Moment origin = moment_at(A, epoch);
    if (contact_is_flat(layer->world, contact))
        return wall_delay(layer, contact, origin);
    if (is_curved(layer, contact))
        return curved_delay(layer, contact, side, origin);
    Vector dx = separation(layer, contact, origin);
    Vector dv = relative_velocity(layer, contact, origin);
    int axis = sole_axis(dv);
    if (contact_is_of_particles(layer->world, contact))
        return axis >= 0 ? lane_delay(A, dx, dv, axis, from_double(A, 0))
                         : neg(A, over(A, dot(A, dx, dv), dot(A, dv, dv)));
    Sign heading = axis >= 0 ? sign_of(A, dv.at[axis]) : SIGN_UNKNOWN;
    if (heading != SIGN_UNKNOWN) {
        Real apart =
            by_bend(layer, contact, root(A, lane_width(A, dx, axis, reach_of(layer, contact))));
        return lane_delay(A, dx, dv, axis, heading == SIGN_POSITIVE ? neg(A, apart) : apart);
    }
    Approach q = approach_of(A, dx, dv, reach_of(layer, contact));
    Real radical = root(A, discriminant(A, q, false));
    return contact_is_hollow(layer->world, contact) ? second_root(A, q, radical)
                                                    : first_root(A, q, radical);
}

/* Rounding can leave a contact overlapping, so that its meeting is past or has no time at all. It
 * is then taken now. */
static inline Real no_sooner_than_now(Layer *layer, Real delay, double epoch) {
    Arith *A = &layer->arith;
    Real present = time_since(A, (Moment){layer->now.epoch, load(&layer->now.delay)}, epoch);
    return sign_of(A, sub(A, delay, present)) == SIGN_POSITIVE ? delay : copy(A, present);
}

static inline Moment meeting_moment(Layer *layer, Contact contact, Side side, double near) {
    if (REAL_IS_PLAIN)
        return (Moment){near,
                        no_sooner_than_now(layer, meeting_delay(layer, contact, side, near), near)};
    if (!REAL_IS_EXACT)
        return (Moment){near, meeting_delay(layer, contact, side, near)};
    if (!layer->meeting.known || contact_compare(layer->met, contact) != 0 ||
        layer->met_side != side)
        store(&layer->meeting.delay, meeting_delay(layer, contact, side, 0));
    layer->meeting.known = true;
    layer->met = contact;
    layer->met_side = side;
    return (Moment){0, copy(&layer->arith, load(&layer->meeting.delay))};
}

/* For a touch with an axis: that axis, and the separation along it. */
static inline int axis_of(const Touch *touch) {
    return abs(touch->axis) - 1;
}

static inline Real axial_reach(Layer *layer, const Touch *touch) {
    Real reach = by_bend(layer, touch->contact, reach_of(layer, touch->contact));
    return touch->axis < 0 ? neg(&layer->arith, reach) : reach;
}

/* Unless it is timed, a bounce on a flat wall or along an axis needs no time, so a lone one records
 * none. Its gap is linear in time, before the bounce and after it, and its one root is the time. */
static inline Moment present_moment(Layer *layer) {
    Arith *A = &layer->arith;
    if (layer->now.known)
        return (Moment){layer->now.epoch, load(&layer->now.delay)};
    const Touch *touch = &layer->touches.items[0];
    Moment origin = moment_at(A, layer->bodies[touch->contact.ball].epoch);
    if (contact_is_wall(layer->world, touch->contact))
        return (Moment){origin.epoch, wall_delay(layer, touch->contact, origin)};
    return (Moment){origin.epoch, lane_delay(A, separation(layer, touch->contact, origin),
                                             relative_velocity(layer, touch->contact, origin),
                                             axis_of(touch), axial_reach(layer, touch))};
}

/* The present, for velocities. They depend on it only under gravity, and it is then known. */
static inline Moment impact_moment(const Layer *layer) {
    return (Moment){layer->now.epoch, load(&layer->now.delay)};
}

/* 4*I^3 - J^2, for the two invariants of a quartic. It is 27 times the discriminant. */
static inline Real quartic_tangency(Arith *A, const Real *c) {
    Real outer = mul(A, c[0], c[4]);
    Real inner = mul(A, c[1], c[3]);
    Real middle = square(A, c[2]);
    Real i = add(A, middle, mul(A, from_double(A, 3), sub(A, twice(A, twice(A, outer)), inner)));
    Real mixed = add(A, mul(A, c[4], square(A, c[1])), mul(A, c[0], square(A, c[3])));
    Real j = sub(A, mul(A, from_double(A, 9), add(A, mul(A, from_double(A, 8), outer), inner)),
                 twice(A, middle));
    j = sub(A, mul(A, c[2], j), mul(A, from_double(A, 27), mixed));
    return sub(A, mul(A, twice(A, i), twice(A, square(A, i))), square(A, j));
}

static inline Real answer_about_curve(Layer *layer, const Question *question, Moment moment) {
    Arith *A = &layer->arith;
    Quartic f = gap_curve(layer, question->contact, moment);
    if (question->quantity == ASK_TAYLOR)
        return f.c[question->axis];
    if (question->quantity == ASK_RETURN)
        return sub(A, square(A, f.c[3]), mul(A, twice(A, f.c[2]), twice(A, f.c[4])));
    return quartic_tangency(A, f.c);
}

/* Answers the questions that are about flight alone, from ASK_CLEARANCE to ASK_SPEED. */
static inline Real answer_about_contact(Layer *layer, const Question *question, Moment moment) {
    Arith *A = &layer->arith;
    Contact contact = question->contact;
    if (question->quantity == ASK_COURSE)
        return course(layer, contact, moment_at(A, moment.epoch));
    if (contact_is_flat(layer->world, contact))
        return question->quantity == ASK_RATE ? wall_rate(layer, contact, moment)
                                              : wall_clearance(layer, contact, moment);
    if (question->quantity == ASK_SEPARATION)
        return bearing(layer, contact, moment).at[question->axis];
    if (question->quantity == ASK_DRIFT || question->quantity == ASK_SPEED) {
        Vector dv = relative_velocity(layer, contact, moment);
        return question->quantity == ASK_DRIFT ? dv.at[question->axis] : dot(A, dv, dv);
    }
    Vector dx = separation(layer, contact, moment);
    if (question->quantity == ASK_RATE)
        return by_bend(layer, contact, dot(A, dx, relative_velocity(layer, contact, moment)));
    Real reach = reach_of(layer, contact);
    return by_bend(layer, contact,
                   question->quantity == ASK_CLEARANCE ? sub(A, root(A, dot(A, dx, dx)), reach)
                                                       : sub(A, dot(A, dx, dx), square(A, reach)));
}

#endif
