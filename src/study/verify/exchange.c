/* The law of a single bounce, which stays sharp however uncertain its time is. */
#include "study/verify/interval.h"

/* A group's only bounce: the relative velocity that it met and the one that it left. Of balls that
 * slide on one floor, only the parts along the floor are taken. */
typedef struct Exchange {
    Approach free; /* with no bounce, at the middle of the times that it can have had */
    Vec seen;      /* taken back to that time */
    double error;
    double fall; /* how far the time can change the velocity that it met */
} Exchange;

static bool find_floor(Vec *floor, const Interval *interval, const Meeting *meeting) {
    const Envelope *envelope = &interval->forward;
    uint32_t walls[2] = {NO_INDEX, NO_INDEX};
    int sides = stage_sides(interval->stage, meeting->contact);
    *floor = VEC_ZERO;
    for (int side = 0; side < sides; side++) {
        const Runner *runner = &envelope->runners[contact_side(meeting->contact, side)];
        if (runner->floor == NO_INDEX)
            continue;
        const Meeting *slide = &envelope->meetings.items[runner->floor];
        walls[side] = slide->contact.other;
        *floor = slide->normal;
    }
    return sides == 1 || walls[0] == walls[1];
}

static bool find_exchange(Exchange *exchange, const Interval *interval, const Meeting *meeting) {
    const Stage *stage = interval->stage;
    double span = interval->course.span;
    double early = fmax(0, meeting->early - stage->allow.step);
    double late = fmin(span, meeting->late + stage->allow.step);
    Vec floor;
    if (!find_floor(&floor, interval, meeting))
        return false;
    Approach free = approach_in(stage, meeting->contact, interval->from, interval->course.lane);
    exchange->error = free.apart.ev + 2 * group_velocity_slack(interval);
    Vec seen = stage_is_wall(stage, meeting->contact) ? meeting->before[1].v : VEC_ZERO;
    if (stage->speed_kept < 1 && vec_largest(seen) > 0)
        return false;
    for (int side = 0; side < stage_sides(stage, meeting->contact); side++) {
        Tube arrival = interval_arrival(interval, contact_side(meeting->contact, side));
        seen = vec_addmul(seen, side ? 1 : -1, arrival.v);
        exchange->error += arrival.ev;
    }
    /* Hops tilt a normal out of the floor, and so bring their own speed into the bounce. */
    if (vec_largest(floor) > 0) {
        const Tube *before = meeting->before;
        double tilt = fabs(vec_dot(meeting->normal, floor));
        tilt += free.flat ? 0
                          : (tube_at(&before[0], late).ex + tube_at(&before[1], late).ex) /
                                fabs(free.reach);
        exchange->error += 2 * tilt * (before[0].ev + before[1].ev + tilt * meeting->speed);
    }
    free.apart.v = vec_across(free.apart.v, floor);
    free.apart.a = vec_across(free.apart.a, floor);
    free.apart = tube_at(&free.apart, (early + late) / 2);
    exchange->free = free;
    exchange->seen = vec_addmul(vec_across(seen, floor), free.apart.from - span, free.apart.a);
    exchange->fall = vec_length(free.apart.a) * (fabs(late - early) / 2 + interval->course.blur);
    return true;
}

/* A ball's change of momentum, but for gravity and its floor. `error` is raised by its bound. */
static Vec impulse_on(double *error, const Interval *interval, uint32_t ball) {
    const Envelope *envelope = &interval->forward;
    const Sample *first = &interval->from->balls[ball];
    Tube last = interval_arrival(interval, ball);
    Vec kick = vec_sub(last.v, vec_addmul(first->v, last.from, interval->stage->gravity));
    if (envelope->runners[ball].floor != NO_INDEX)
        kick = vec_across(kick, envelope->meetings.items[envelope->runners[ball].floor].normal);
    *error += interval->stage->mass[ball] * (first->ev + last.ev);
    return vec_scale(interval->stage->mass[ball], kick);
}

/* Whether this contact, on its own, accounts for every change of momentum in the group. */
static bool explains_all(const Interval *interval, const Meeting *meeting) {
    Contact contact = meeting->contact;
    Vec total = VEC_ZERO;
    double total_error = 0;
    for (size_t i = 0; i < interval->group.balls.count; i++) {
        uint32_t ball = interval->group.balls.items[i];
        double error = 0;
        Vec impulse = impulse_on(&error, interval, ball);
        if ((vec_length(impulse) > error) != (ball == contact.ball || ball == contact.other))
            return false;
        total = vec_addmul(total, 1, impulse);
        total_error += error;
    }
    if (stage_is_wall(interval->stage, contact))
        total = vec_across(total, meeting->normal);
    return vec_length(total) <= total_error;
}

/* Whether something could send the contact's sides together a second time. */
static bool may_repeat(const Interval *interval, const Meeting *meeting) {
    const Stage *stage = interval->stage;
    Approach approach = approach_in(stage, meeting->contact, interval->from, NO_LANE);
    double pull =
        stage_is_wall(stage, meeting->contact) ? vec_dot(stage->gravity, meeting->normal) : 0;
    double rebound = -approach_gap(&approach, 0).rate * stage_restitution(stage, meeting->contact);
    if (pull > 0 && rebound <= pull * (interval->course.span + 2 * stage->allow.step))
        return true;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *other = group_meeting(interval, i);
        if (stage_is_wall(stage, other->contact) && other != meeting &&
            vec_dot(other->normal, meeting->normal) - other->cone <
                (stage_is_wall(stage, meeting->contact) ? -0.01 : -0.99))
            return true;
        bool beside = stage_is_wall(stage, other->contact) &&
                      stage_is_wall(stage, meeting->contact) &&
                      vec_dot(other->normal, meeting->normal) + other->cone > 0.99;
        if (stage_is_rough(stage, other->contact) ||
            (beside && (!stage_are_alike(stage, other->contact, meeting->contact) ||
                        vec_distance(other->before[1].v, meeting->before[1].v) > 0)))
            return true;
    }
    return false;
}

/* A stepper's knots take in many contacts that never close. Within a few steps, impulses at those
 * can't cancel at every ball unless they wedge one. */
static const Meeting *find_active(const Interval *interval) {
    const Stage *stage = interval->stage;
    if (!(interval->course.span < FEW_STEPS * stage->allow.step) || stage->speed_kept < 1)
        return NULL;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        bool aimed =
            stage_is_wall(stage, meeting->contact) ? meeting->cone == 0 : meeting->cone < 1;
        if (meeting->kind == MEETING_LOOSE && aimed && explains_all(interval, meeting))
            return may_repeat(interval, meeting) ? NULL : meeting;
    }
    return NULL;
}

/* The normal is taken from the impulse that is seen, so a late contact does not blur the law. */
Flaw check_law(const Interval *interval) {
    const Meeting *meeting = group_sole_bounce(interval);
    double kept = interval->stage->speed_kept;
    Exchange exchange;
    if (interval->positions_only)
        return NO_FLAW;
    meeting = meeting ? meeting : find_active(interval);
    if (!meeting || kept == 0 || stage_is_rough(interval->stage, meeting->contact) ||
        !find_exchange(&exchange, interval, meeting))
        return NO_FLAW;
    const Approach *free = &exchange.free;
    if (vec_distance(exchange.seen, free->apart.v) <= exchange.error)
        return NO_FLAW;
    double error = (exchange.error + (1 - kept) * exchange.fall) / kept;
    Vec kick = vec_sub(vec_scale(1 / kept, exchange.seen), free->apart.v);
    bool flat = free->flat && !meeting->joint;
    Vec normal = flat ? free->normal : vec_direction(kick);
    double closing = -vec_dot(normal, free->apart.v);
    double turn = flat ? 0 : 2 * error / vec_length(kick) * vec_length(free->apart.v);
    double restitution = stage_restitution(interval->stage, meeting->contact);
    double off = fabs(vec_dot(kick, normal) - (1 + restitution) * closing);
    if (off <= error + (1 + restitution) * (error + turn + exchange.fall))
        return NO_FLAW;
    return (Flaw){FLAW_LAW, meeting, vec_dot(kick, normal) / closing - 1};
}
