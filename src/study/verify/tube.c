#include "study/verify/tube.h"

enum { MAX_ADVANCES = 60, MAX_PARTINGS = 8 };

/* In a lane the balls keep the order that they start in. A fault may have swapped them, which shows
 * once they are further past each other than a late contact explains. */
static Vec lane_normal(const Stage *stage, Contact pair, const Approach *approach, int lane) {
    const Sample *start = stage->start.balls;
    double shift = shapes_shift(&stage->shapes, pair.image).at[lane];
    double side = start[pair.other].x.at[lane] + shift < start[pair.ball].x.at[lane] ? -1 : 1;
    const Tube *apart = &approach->apart;
    double lag = (stage->allow.step + stage->allow.time) * (fabs(apart->v.at[lane]) + apart->ev);
    double excusable = approach->reach + stage->allow.position + apart->ex + 2 * lag;
    Vec normal = VEC_ZERO;
    normal.at[lane] = side * apart->x.at[lane] < -excusable ? -side : side;
    return normal;
}

/* The engine rounds the numbers that place a wall, and may move it by adding up its steps. */
Tube tube_of_wall(const Stage *stage, Contact contact, const Stamp *stamp, double sense) {
    const Shape *shape = stage_shape(stage, contact);
    Tube tube = {.ex = allowance_roundoff(&stage->allow, 0) * shape->size};
    if (!shape->piece->moves)
        return tube;
    double speed = vec_length(shape->velocity);
    tube.x = vec_scale(stamp->time, shape->velocity);
    tube.v = vec_scale(sense, shape->velocity);
    tube.ev = allowance_roundoff(&stage->allow, 0) * speed;
    tube.ex += speed * stamp->blur + allowance_roundoff(&stage->allow, stamp->time) *
                                         (fabs(shape->scalar) + shape->size + speed * stamp->time);
    return tube;
}

static void meet_shape(Approach *approach, const Stage *stage, Contact contact) {
    const Shape *shape = stage_shape(stage, contact);
    double side = contact_is_behind(stage->world, contact) ? -1 : 1;
    approach->shape = shape;
    approach->radius = shape->piece->kind == PIECE_POCKET ? 0 : approach->radius;
    approach->reach = approach->radius + side * shape->scalar;
    approach->flat = piece_is_flat(shape->piece);
    approach->hollow = piece_is_hollow(shape->piece);
    if (approach->flat)
        approach->normal = vec_scale(-side, shape->vector);
    else
        approach->apart.x = vec_addmul(approach->apart.x, 1, shape->vector);
}

Approach approach_between(const Stage *stage, Contact contact, const Tube *ball, const Tube *other,
                          double time, int lane) {
    Tube first = tube_at(ball, time);
    Tube second = tube_at(other, time);
    Approach approach = {.apart = {time, vec_sub(second.x, first.x), vec_sub(second.v, first.v),
                                   vec_sub(second.a, first.a), first.ex + second.ex,
                                   first.ev + second.ev},
                         .radius = stage->radius[contact.ball]};
    if (contact.image != 0) {
        Vec shift = shapes_shift(&stage->shapes, contact.image);
        approach.apart.x = vec_addmul(approach.apart.x, 1, shift);
        approach.apart.ex += allowance_roundoff(&stage->allow, 0) * vec_length(shift);
        lane = lane != NO_LANE && vec_is_along(shift, lane) ? lane : NO_LANE;
    }
    if (stage_is_piece(stage, contact)) {
        meet_shape(&approach, stage, contact);
        return approach;
    }
    approach.reach = approach.radius + stage->radius[contact.other];
    approach.flat = lane != NO_LANE;
    if (approach.flat)
        approach.normal = lane_normal(stage, contact, &approach, lane);
    return approach;
}

Approach approach_in(const Stage *stage, Contact contact, const Snapshot *snapshot, int lane) {
    Tube ball = tube_of_sample(stage, &snapshot->balls[contact.ball], 0);
    Tube other = stage_is_piece(stage, contact)
                     ? tube_of_wall(stage, contact, &snapshot->stamp, 1)
                     : tube_of_sample(stage, &snapshot->balls[contact.other], 0);
    return approach_between(stage, contact, &ball, &other, 0, lane);
}

/* An error ex in the separation turns a round contact's normal by a chord of at most
 * 2 ex/distance, and so changes the rate by that share of the relative speed. */
Gap approach_gap(const Approach *approach, double time) {
    Tube now = approach->apart;
    if (time != now.from)
        now = tube_at(&now, time);
    Gap gap = {.ex = now.ex, .ev = now.ev, .normal = approach->normal, .velocity = now.v};
    gap.distance = vec_dot(gap.normal, now.x);
    if (!approach->flat) {
        gap.distance = vec_length(now.x);
        gap.normal = vec_scale(approach->hollow ? -1 : 1, vec_direction(now.x));
        gap.ev += 2 * vec_length(now.v) * (now.ex < gap.distance ? now.ex / gap.distance : 1);
    }
    gap.gap = (approach->hollow ? -gap.distance : gap.distance) - approach->reach;
    gap.rate = vec_dot(gap.normal, now.v);
    return gap;
}

/* The least positive root of c + b*s + a*s^2/2, for a positive c, or infinity. */
static double first_zero(double a, double b, double c) {
    double discriminant = b * b - 2 * a * c;
    if (discriminant < 0 || (b >= 0 && a >= 0))
        return INFINITY;
    return b < 0 ? 2 * c / (sqrt(discriminant) - b) : -(b + sqrt(discriminant)) / a;
}

/* A move by m takes a distance d to at most d + n.m + m^2/2d, and to at most d + |m|. Both are used
 * only for as long as it takes to cross the hollow, which bounds the speed. */
static double hollow_delay(const Approach *approach, const Gap *gap, Doubt doubt, double room) {
    const Tube *apart = &approach->apart;
    double width = 4 * fabs(approach->reach) + room;
    double pull = vec_length(apart->a);
    double longest = first_zero(-pull, -vec_length(gap->velocity), width);
    double speed = vec_length(gap->velocity) + (pull > 0 ? pull * longest / 2 : 0);
    double bend = speed * speed / fmax(gap->distance, DBL_EPSILON * width);
    return fmin(longest, fmax(first_zero(vec_dot(gap->normal, apart->a) - bend,
                                         gap->rate - doubt * apart->ev, room),
                              room / (speed + apart->ev)));
}

/* A distance is never less than its part along the present normal, which is a quadratic in time. So
 * no step passes the first touch, and near it the steps are Newton's. */
double approach_first_touch(const Approach *approach, Doubt doubt, double from, double to) {
    double time = from;
    for (int i = 0; i < MAX_ADVANCES && time <= to; i++) {
        Gap gap = approach_gap(approach, time);
        double room = gap.gap - doubt * gap.ex;
        if (!(room > 4 * DBL_EPSILON * fabs(approach->reach)))
            return time;
        double next =
            time + (approach->hollow ? hollow_delay(approach, &gap, doubt, room)
                                     : first_zero(vec_dot(gap.normal, approach->apart.a),
                                                  gap.rate - doubt * approach->apart.ev, room));
        if (approach->flat || next == time)
            return next <= to ? next : INFINITY;
        time = next;
    }
    return time <= to && doubt != SURELY ? time : INFINITY;
}

/* Turning only adds to the rate of a convex contact. A hollow one parts while x.v is negative, and
 * that rises at v^2 + x.a while the distance falls. */
double approach_pull(const Approach *approach, const Gap *gap, double span) {
    const Tube *apart = &approach->apart;
    if (approach->flat)
        return -vec_dot(approach->normal, apart->a);
    double pull = vec_length(apart->a);
    if (!approach->hollow)
        return pull;
    double speed = vec_length(gap->velocity) + apart->ev;
    speed += pull * fmin(span, (gap->distance + gap->ex) / speed);
    return (speed * speed + pull * (gap->distance + gap->ex)) /
           fmax(gap->distance - gap->ex, DBL_MIN);
}

/* A contact that is surely parting stays so until the pull has used up its rate. */
double approach_first_chance(const Approach *approach, double lenience, double from, double to) {
    double time = approach_first_touch(approach, POSSIBLY, from, to);
    for (int i = 0; i < MAX_PARTINGS && time <= to; i++) {
        Gap gap = approach_gap(approach, time);
        double parting = gap.rate - gap.ev - lenience;
        if (!(parting > 0))
            break;
        double pull = approach_pull(approach, &gap, to - time);
        time = pull > 0 ? approach_first_touch(approach, POSSIBLY, time + parting / pull, to)
                        : INFINITY;
    }
    return time;
}
