#include "study/verify/tube.h"

enum { MAX_ADVANCES = 60, MAX_PARTINGS = 8 };

/* In a lane the balls keep the order that they start in. A fault may have swapped them, which shows
 * once they are further past each other than a late contact explains. */
static Vec lane_normal(const Stage *stage, Contact pair, const Approach *approach, int lane) {
    const Sample *start = stage->start.balls;
    double side = start[pair.other].x.at[lane] < start[pair.ball].x.at[lane] ? -1 : 1;
    const Tube *apart = &approach->apart;
    double lag = (stage->allow.step + stage->allow.time) * (fabs(apart->v.at[lane]) + apart->ev);
    double excusable = approach->reach + stage->allow.position + apart->ex + 2 * lag;
    Vec normal = VEC_ZERO;
    normal.at[lane] = side * apart->x.at[lane] < -excusable ? -side : side;
    return normal;
}

Approach approach_between(const Stage *stage, Contact contact, const Tube *ball, const Tube *other,
                          double time, int lane) {
    bool wall = stage_is_wall(stage, contact);
    Tube first = tube_at(ball, time);
    Tube second = wall ? (Tube){0} : tube_at(other, time);
    Approach approach = {.apart = {time, vec_sub(second.x, first.x), vec_sub(second.v, first.v),
                                   vec_sub(second.a, first.a), first.ex + second.ex,
                                   first.ev + second.ev},
                         .reach = stage->radius[contact.ball],
                         .flat = wall || lane != NO_LANE};
    if (wall) {
        size_t index = contact.other - stage->ball_count;
        double side = world_is_behind(stage->world, contact.ball, index) ? -1 : 1;
        approach.normal = vec_scale(-side, stage->normals[index]);
        approach.reach += side * stage->offsets[index];
        return approach;
    }
    approach.reach += stage->radius[contact.other];
    if (approach.flat)
        approach.normal = lane_normal(stage, contact, &approach, lane);
    return approach;
}

Approach approach_in(const Stage *stage, Contact contact, const Snapshot *snapshot, int lane) {
    Tube ball = tube_of_sample(stage, &snapshot->balls[contact.ball], 0);
    Tube other = stage_is_wall(stage, contact)
                     ? ball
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
    double distance = vec_dot(gap.normal, now.x);
    if (!approach->flat) {
        distance = vec_length(now.x);
        gap.normal = vec_direction(now.x);
        gap.ev += 2 * vec_length(now.v) * (now.ex < distance ? now.ex / distance : 1);
    }
    gap.gap = distance - approach->reach;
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

/* A distance is never less than its part along the present normal, which is a quadratic in time. So
 * no step passes the first touch, and near it the steps are Newton's. */
double approach_first_touch(const Approach *approach, Doubt doubt, double from, double to) {
    double time = from;
    for (int i = 0; i < MAX_ADVANCES && time <= to; i++) {
        Gap gap = approach_gap(approach, time);
        double room = gap.gap - doubt * gap.ex;
        if (!(room > 4 * DBL_EPSILON * fabs(approach->reach)))
            return time;
        double next = time + first_zero(vec_dot(gap.normal, approach->apart.a),
                                        gap.rate - doubt * approach->apart.ev, room);
        if (approach->flat || next == time)
            return next <= to ? next : INFINITY;
        time = next;
    }
    return time <= to && doubt != SURELY ? time : INFINITY;
}

/* A contact that is surely parting stays so until the acceleration has used up its rate. Turning
 * only adds to the rate of a round one. */
double approach_first_chance(const Approach *approach, double lenience, double to) {
    const Tube *apart = &approach->apart;
    double pull = approach->flat ? -vec_dot(approach->normal, apart->a) : vec_length(apart->a);
    double time = approach_first_touch(approach, POSSIBLY, apart->from, to);
    for (int i = 0; i < MAX_PARTINGS && time <= to; i++) {
        Gap gap = approach_gap(approach, time);
        double parting = gap.rate - gap.ev - lenience;
        if (!(parting > 0))
            break;
        time = pull > 0 ? approach_first_touch(approach, POSSIBLY, time + parting / pull, to)
                        : INFINITY;
    }
    return time;
}
