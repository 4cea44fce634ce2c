/* Multiple impacts that are over in an instant, which their later sample shows. */
#include "study/verify/interval.h"

/* How many times a knot's uncertainty its strike must be passed by, for each ball, to be late. */
enum { LATE_MARGIN = 4 };

/* The symmetric law may lose twice what a sequence of bounces with its impulses can. */
static const double LOSS_MARGIN = 2.5;

/* Each ball's last flight, traced back to that time, is where it would have been anyway. Then the
 * later impulses, weighted by their delays, cancel at every ball, as only those of a jam can. */
double knot_instant_radius(const Interval *interval, const Knot *knot, double at) {
    const Envelope *envelope = &interval->forward;
    const Meeting *strike = &knot->strike;
    double largest = 0;
    for (uint32_t ball = knot->first; ball != NO_INDEX; ball = envelope->runners[ball].next) {
        const Runner *runner = &envelope->runners[ball];
        Tube arrival = interval_arrival(interval, ball);
        double time = fmax(at, runner->entry.from);
        Tube before = tube_at(&runner->entry, time);
        Tube after = tube_at(&arrival, time);
        arrival.a = runner->entry.a;
        double distance = fmin(vec_distance(before.x, after.x),
                               vec_distance(before.x, tube_at(&arrival, time).x));
        double radius = before.ex + after.ex + runner->tube.ev * (strike->late - strike->early);
        if (!(distance <= radius))
            return INFINITY;
        largest = fmax(largest, radius);
    }
    return largest;
}

/* When the ball that was struck hardest left the flight that it came on. */
static double time_of_kink(const Interval *interval, const Knot *knot) {
    const Runner *runners = interval->forward.runners;
    double time = 0;
    double hardest = 0;
    for (uint32_t ball = knot->first; ball != NO_INDEX; ball = runners[ball].next) {
        Tube after = interval_arrival(interval, ball);
        Tube before = tube_at(&runners[ball].entry, after.from);
        Vec kick = vec_sub(after.v, before.v);
        if (vec_dot(kick, kick) > hardest) {
            hardest = vec_dot(kick, kick);
            time = after.from - vec_dot(vec_sub(after.x, before.x), kick) / hardest;
        }
    }
    return time;
}

/* Whether the whole impact came at one time, when its first two balls were deep in each other. */
static bool is_late(const Interval *interval, const Knot *knot) {
    double time = time_of_kink(interval, knot);
    if (knot->rest.walls > 0 || time <= knot->strike.late || time > interval->course.span)
        return false;
    Approach approach = meeting_approach(&interval->forward, &knot->strike, time);
    Gap gap = approach_gap(&approach, time);
    return -gap.gap - gap.ex > LATE_MARGIN * knot->size * knot_instant_radius(interval, knot, time);
}

/* A point that is beyond all of the group's walls, if they leave room for one. */
static Vec find_origin(const Interval *interval, double time) {
    const Group *group = &interval->group;
    const Runner *runners = interval->forward.runners;
    Vec origin = tube_at(&runners[group->balls.items[0]].entry, time).x;
    Vec outwards = VEC_ZERO;
    double extent = 0;
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        uint32_t ball = meeting->contact.ball;
        extent = fmax(extent, vec_distance(origin, tube_at(&runners[ball].entry, time).x) +
                                  interval->stage->radius[ball]);
        if (stage_is_wall(interval->stage, meeting->contact))
            outwards = vec_addmul(outwards, 1, meeting->normal);
    }
    return vec_addmul(origin, 2 * extent, vec_direction(outwards));
}

/* Whether a contact's impulses are along a line that the virial below knows. */
static bool has_arm(const Stage *stage, Contact contact) {
    return contact.image == 0 && !stage_is_rough(stage, contact) &&
           (!stage_is_wall(stage, contact) ||
            (contact_is_flat(stage->world, contact) && !stage_shape(stage, contact)->piece->moves));
}

/* A bounce with the impulse J loses k J^2 / 2 mu, where k = (1 - e)/(1 + e). So an impact loses at
 * most k/2 (sum of J / sqrt(mu))^2. The impulses need not be unique, but their virial is: the sum
 * of J times its arm, which is the distance between two centres, or from one to the origin across a
 * wall, equals that of each ball's change of momentum times its place. */
static double most_loss(const Interval *interval, double time, double radius) {
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    Vec origin = find_origin(interval, time);
    double virial = 0;
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        Tube after = interval_arrival(interval, ball);
        Tube before = tube_at(&interval->forward.runners[ball].entry, time);
        Vec kick = vec_sub(tube_at(&after, time).v, before.v);
        Vec place = vec_sub(before.x, origin);
        virial += stage->mass[ball] * (vec_dot(kick, place) + vec_length(kick) * radius +
                                       (before.ev + after.ev) * (vec_length(place) + radius));
    }
    double weight = 0;
    double restitution = 1;
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        Approach approach = meeting_approach(&interval->forward, meeting, time);
        double arm = stage_is_wall(stage, meeting->contact)
                         ? vec_dot(meeting->normal, vec_addmul(origin, 1, approach.apart.x))
                         : approach.reach;
        if (meeting->kind != MEETING_LOOSE || arm <= 4 * radius ||
            !has_arm(stage, meeting->contact))
            return INFINITY;
        weight = fmax(weight,
                      1 / (arm - 2 * radius) / sqrt(stage_reduced_mass(stage, meeting->contact)));
        restitution = fmin(restitution, stage_restitution(stage, meeting->contact));
    }
    return LOSS_MARGIN * (1 - restitution) / (1 + restitution) * pow(weight * virial, 2) / 2;
}

Flaw check_instant(const Interval *interval) {
    const Group *group = &interval->group;
    const Envelope *envelope = &interval->forward;
    uint32_t ball = group->balls.items[0];
    if (interval->stage->allow.step > 0 || interval->positions_only ||
        interval->stage->speed_kept < 1 || envelope->runners[ball].knot == NO_INDEX)
        return NO_FLAW;
    const Knot *knot = envelope_knot(envelope, ball);
    if (knot->size < group->balls.count || knot->contacts < 2 || !knot->strike.sure)
        return NO_FLAW;
    double radius = knot_instant_radius(interval, knot, knot->strike.at);
    if (radius == INFINITY)
        return is_late(interval, knot) ? (Flaw){FLAW_PLACES, NULL, 0} : NO_FLAW;
    Balance balance = group_balance(interval);
    return -balance.gain > balance.slack + most_loss(interval, knot->strike.at, radius)
               ? (Flaw){FLAW_ENERGY, NULL, balance.gain}
               : NO_FLAW;
}
