/* Spins, and the law of a rough bounce that no tube has gone through. */
#include "study/verify/grip.h"
#include "study/verify/interval.h"

/* Friction is judged sharply while a spin is known to this share of the speeds at its contact. */
static const double SHARP_SPIN = 0.01;

Spin interval_last_spin(const Interval *interval, uint32_t ball) {
    const Allowance *allow = &interval->stage->allow;
    Spin spin = interval->to->balls[ball].spin;
    if (interval->stage->spins)
        spin.error += allow->velocity * fmax(1, interval->stage->radius[ball]) +
                      allowance_roundoff(allow, interval->course.span) * vec_length(spin.rim);
    return spin;
}

bool interval_spins_as(const Interval *interval, uint32_t ball, Spin due) {
    Spin seen = interval_last_spin(interval, ball);
    return !interval->stage->spins || !(vec_distance(seen.rim, due.rim) > seen.error + due.error);
}

/* Whether a side of a group's only bounce ends with this velocity and spin. */
static bool ends_as(const Interval *interval, uint32_t ball, const Tube *tube, Spin spin) {
    Tube anywhere = *tube;
    anywhere.ex = INFINITY;
    return interval_arrives_in(interval, ball, &anywhere) &&
           interval_spins_as(interval, ball, spin);
}

/* A lone meeting is one bounce, or none. */
static bool has_either_outcome(const Interval *interval, const Meeting *meeting) {
    Rebound rebound;
    if (!meeting_rebound(&rebound, &interval->forward, meeting))
        return true;
    bool missed = true;
    bool bounced = true;
    for (int side = 0; side < stage_sides(interval->stage, meeting->contact); side++) {
        uint32_t ball = contact_side(meeting->contact, side);
        missed = missed && ends_as(interval, ball, &meeting->before[side], meeting->spins[side]);
        bounced = bounced && ends_as(interval, ball, &rebound.tubes[side], rebound.spins[side]);
    }
    return missed || bounced;
}

Flaw check_grip(const Interval *interval) {
    const Group *group = &interval->group;
    for (size_t i = 0; interval->stage->world->is_rough && i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        if (meeting->kind == MEETING_LONE && stage_is_rough(interval->stage, meeting->contact) &&
            !has_either_outcome(interval, meeting))
            return (Flaw){FLAW_GRIP, meeting, 0};
    }
    return NO_FLAW;
}

bool group_has_blurred_spin(const Interval *interval) {
    for (size_t i = 0; interval->stage->world->is_rough && i < interval->group.meetings.count;
         i++) {
        const Meeting *meeting = group_meeting(interval, i);
        double error = meeting->spins[0].error + meeting->spins[1].error;
        if (stage_is_rough(interval->stage, meeting->contact) &&
            (meeting->kind == MEETING_LOOSE || error > SHARP_SPIN * meeting->speed))
            return true;
    }
    return false;
}

/* The rough meeting of a ball that has no other in the interval, or NULL. */
static const Meeting *sole_scrape(const Interval *interval, uint32_t ball) {
    const Envelope *envelope = &interval->forward;
    uint32_t index = envelope->runners[ball].meetings;
    const Meeting *meeting = index == NO_INDEX ? NULL : &envelope->meetings.items[index];
    return meeting && meeting->next[meeting->contact.ball != ball] == NO_INDEX &&
                   stage_is_rough(interval->stage, meeting->contact) && meeting->cone < 0.5
               ? meeting
               : NULL;
}

/* A ball's change of velocity but for gravity, as the `v` and `ev` of a tube. */
static Tube kick_on(const Interval *interval, uint32_t ball) {
    const Sample *first = &interval->from->balls[ball];
    Tube kick = interval_arrival(interval, ball);
    kick.v = vec_sub(kick.v, vec_addmul(first->v, kick.from, interval->stage->gravity));
    kick.ev += first->ev;
    return kick;
}

/* A ball's spin before its only bounce: as it was carried, or as the bounce shows it. */
static Spin spin_before(const Interval *interval, uint32_t ball, const Meeting *meeting) {
    const Stage *stage = interval->stage;
    Spin carried = interval->from->balls[ball].spin;
    if (meeting->kind != MEETING_BOUNCE || stage->dimension > 2)
        return carried;
    int side = meeting->contact.ball != ball;
    Tube apart = meeting_approach(&interval->forward, meeting, meeting->at).apart;
    double fall = vec_length(apart.a) * (meeting->late - meeting->early + stage->allow.step);
    Scrape scrape = {meeting->contact, meeting->normal, meeting->cone, apart.v,
                     .ev = apart.ev + fall};
    Tube kick = kick_on(interval, ball);
    double mass = stage->mass[ball];
    Spin shown =
        scrape_infer(stage, &scrape, vec_scale(side ? mass : -mass, kick.v), mass * kick.ev);
    shown.rim = vec_sub(shown.rim, meeting->spins[!side].rim);
    shown.error += meeting->spins[!side].error;
    return shown.error < carried.error ? shown : carried;
}

/* An impulse that changes the ball's velocity by k changes the speed of its rim by n x k over its
 * inertia, with the normal n towards what it strikes. So errors add up, and do not multiply. */
static Spin spin_from_kick(const Interval *interval, uint32_t ball, const Meeting *meeting) {
    double inertia = interval->stage->inertia[ball];
    Spin before = spin_before(interval, ball, meeting);
    Tube kick = kick_on(interval, ball);
    Vec normal = vec_scale(meeting->contact.ball == ball ? 1 : -1, meeting->normal);
    double error = kick.ev + 2 * meeting->cone * vec_length(kick.v);
    return (Spin){vec_addmul(before.rim, 1 / inertia, vec_cross(normal, kick.v)),
                  before.error + error / inertia};
}

void spins_carry(Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        Spin *spin = &interval->to->balls[ball].spin;
        *spin = envelope_has(envelope, ball) ? envelope->runners[ball].spin
                                             : (Spin){.error = ANY_SPEED};
        const Meeting *meeting = envelope_has(envelope, ball) ? sole_scrape(interval, ball) : NULL;
        if (!meeting || meeting->kind > MEETING_LONE || stage->radius[ball] == 0 ||
            stage->speed_kept < 1 || interval->positions_only)
            continue;
        Spin measured = spin_from_kick(interval, ball, meeting);
        *spin = measured.error < spin->error ? measured : *spin;
    }
}
