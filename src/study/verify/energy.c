/* The energy of a group, which is bounded however its collisions went. */
#include "study/verify/interval.h"

/* What the errors in one ball's two samples, and those of its collisions, can do to its energy. */
static double energy_slack(const Interval *interval, uint32_t ball, double slack, Vec frame) {
    const Stage *stage = interval->stage;
    const Sample *sample = &interval->from->balls[ball];
    double span = interval->course.span;
    Tube last = interval_arrival(interval, ball);
    double first_ev = sample->ev + slack;
    double last_ev = last.ev + slack;
    double height = sample->ex + sample->push + last.ex + stage->g * stage->allow.step * span / 2 +
                    vec_length(frame) * interval->course.blur;
    double sum = (vec_distance(sample->v, frame) + first_ev) * first_ev +
                 (vec_distance(last.v, frame) + last_ev) * last_ev + stage->g * height;
    const Spin spins[] = {sample->spin, interval_last_spin(interval, ball)};
    for (size_t i = 0; stage->world->has_spin && i < COUNT_OF(spins); i++) {
        double error = spins[i].error + slack;
        sum += stage->inertia[ball] * (vec_length(spins[i].rim) + error) * error;
    }
    return stage->mass[ball] * sum;
}

/* A push lifts a ball. So, in effect, does a stepper that adds gravity before a bounce. */
static double meeting_energy_slack(const Interval *interval, const Meeting *meeting, double slack,
                                   Vec frame) {
    const Stage *stage = interval->stage;
    double lift = stage->allow.position + meeting->speed * stage->allow.time;
    lift += (stage_is_wall(stage, meeting->contact) ? 3 : 1) * meeting_push(interval, meeting);
    if (meeting->kind == MEETING_SLIDE)
        lift += stage->g * stage->allow.step * (meeting->late - meeting->early);
    double sum = 0;
    for (int side = 0; side < stage_sides(stage, meeting->contact); side++) {
        double speed = meeting->kind == MEETING_BOUNCE
                           ? vec_distance(meeting->before[side].v, frame) +
                                 vec_length(meeting->spins[side].rim)
                           : 0;
        sum +=
            stage->mass[contact_side(meeting->contact, side)] * (stage->g * lift + speed * slack);
    }
    return sum;
}

/* Whatever the law, an impact begins at a contact that is closing at a speed w, and loses at least
 * (1 - e) mu w^2 / 2. Any that is closing when the knot is struck may be that one. */
static double least_loss(const Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    double least = INFINITY;
    double restitution = 0;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        Contact contact = meeting->contact;
        if (meeting->kind != MEETING_LOOSE)
            continue;
        const Meeting *strike = &envelope_knot(envelope, contact.ball)->strike;
        if (!strike->sure || strike->late >= interval->course.span - interval->course.blur)
            return 0;
        Approach approach = meeting_approach(envelope, meeting, strike->at);
        Gap gap = approach_gap(&approach, strike->at);
        double speed = -gap.rate - gap.ev - stage->g * (strike->late - strike->early);
        restitution = fmax(restitution, stage_restitution(stage, contact));
        if (speed > 0 || contact_compare(contact, strike->contact) == 0)
            least = fmin(least, stage_reduced_mass(stage, contact) * pow(fmax(speed, 0), 2) / 2);
    }
    return least < INFINITY && stage->allow.step == 0 ? (1 - restitution) * least : 0;
}

/* Friction that reaches its cap loses energy, whatever the tangential restitution. */
static bool is_elastic(const Stage *stage, Contact contact) {
    return stage_restitution(stage, contact) == 1 &&
           (!stage_is_rough(stage, contact) ||
            (stage_tangential(stage, contact) == 1 && stage_friction(stage, contact) == INFINITY));
}

static double energy_in(const Stage *stage, uint32_t ball, Sample sample, Vec frame, Vec origin) {
    sample.v = vec_sub(sample.v, frame);
    return stage_energy(stage, ball, &sample, origin);
}

/* It is taken in a frame in which the group's walls do no work. */
Balance group_balance(const Interval *interval) {
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    Rest rest = rest_of_world(stage);
    for (size_t i = 0; i < group->meetings.count; i++)
        if (group_meeting(interval, i)->kind != MEETING_SEEN)
            rest_join(&rest, rest_of_meeting(stage, group_meeting(interval, i)));
    Vec frame = rest.velocity;
    double slack = group_velocity_slack(interval) + 2 * rest.error;
    Balance balance = {0, 0,
                       interval->forward.overwhelmed ? world_is_elastic(stage->world)
                                                     : stage->speed_kept == 1,
                       rest.lost};
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        const Sample *first = &interval->from->balls[ball];
        balance.gain += energy_in(stage, ball, interval->to->balls[ball], frame,
                                  vec_addmul(first->x, interval->course.span, frame)) -
                        energy_in(stage, ball, *first, frame, first->x);
        balance.slack += energy_slack(interval, ball, slack, frame);
    }
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        balance.slack += meeting_energy_slack(interval, meeting, slack, frame);
        balance.elastic = balance.elastic && is_elastic(stage, meeting->contact);
    }
    return balance;
}

Flaw check_energy(const Interval *interval) {
    if (interval->positions_only)
        return NO_FLAW;
    Balance balance = group_balance(interval);
    double excess = balance.elastic ? fabs(balance.gain) : balance.gain + least_loss(interval);
    return excess > balance.slack && !balance.driven
               ? (Flaw){FLAW_ENERGY, group_sole_bounce(interval), balance.gain}
               : NO_FLAW;
}
