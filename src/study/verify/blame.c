/* Which kind of fault explains a flaw. That there is a fault has been settled; this only names it,
 * so its thresholds can't accuse a correct engine. */
#include "study/verify/charge.h"
#include "study/verify/departure.h"

/* How nearly two vectors or speeds must agree to be called the same, as a share of their size. */
static const double ALIKE = 0.02;
/* A change in velocity of this share of the speed is a bounce, unless it is spread over the span.
 */
static const double ABRUPT = 0.25;

static Vec kick_of(const Departure *departure) {
    return vec_sub(departure->after.v, departure->before.v);
}

static bool are_alike(Vec a, Vec b, double error) {
    return vec_distance(a, b) <= ALIKE * vec_length(a) + error;
}

/* Whether the kink is the bounce that was due: with the normal of its own time, or the right one.
 */
static bool is_due_bounce(const Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    const Meeting *due = departure->due;
    if (due->kind == MEETING_LOOSE)
        return false;
    Approach approach = approach_between(stage, due->contact, &due->before[0], &due->before[1],
                                         departure->time, interval->course.lane);
    Gap gap = approach_gap(&approach, departure->time);
    double share = (1 + stage_restitution(stage, due->contact)) *
                   stage_reduced_mass(stage, due->contact) / stage->mass[departure->ball];
    share = departure->ball == due->contact.ball ? share : -share;
    const Vec normals[] = {gap.normal, due->normal};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        Vec v =
            vec_addmul(departure->before.v, share * vec_dot(normals[i], gap.velocity), normals[i]);
        Vec kick = vec_sub(vec_scale(stage->speed_kept, v), departure->before.v);
        if (are_alike(kick, kick_of(departure), departure->before.ev + departure->after.ev))
            return true;
    }
    return false;
}

/* Another suspect that was deflected at the same time the opposite way, or NO_INDEX. */
static uint32_t find_partner(const Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    Vec impulse = vec_scale(stage->mass[departure->ball], kick_of(departure));
    for (size_t i = 0; i < interval->suspects.balls.count; i++) {
        uint32_t ball = interval->suspects.balls.items[i];
        if (ball == departure->ball || !is_stray(interval, ball))
            continue;
        Departure other = departure_of(interval, ball);
        if (other.junction == JUNCTION_KINK &&
            fabs(other.time - departure->time) <= other.blur + departure->blur &&
            are_alike(impulse, vec_scale(-stage->mass[ball], kick_of(&other)), 0))
            return ball;
    }
    return NO_INDEX;
}

/* A wrong force, drag included, acts all the while: its kink is in the middle, or at a step. */
static bool is_abrupt(const Interval *interval, const Departure *departure) {
    double span = interval->course.span;
    double before = vec_length(departure->before.v);
    double after = vec_length(departure->after.v);
    double kick = vec_length(kick_of(departure));
    if (fabs(before - after) <= ALIKE * kick && kick > ALIKE * before)
        return true;
    bool central = fabs(departure->time - span / 2) <= ALIKE * span;
    double force = 2 * interval->stage->g * span;
    return kick > ABRUPT * fmax(before, after) &&
           (!central || vec_dot(departure->before.v, departure->after.v) < 0) && kick > force;
}

static void charge_kink(Charge *charge, const Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    const Meeting *due = departure->due;
    const char *id = carom_world_id(stage->world, departure->ball);
    double time = interval->course.clock + departure->time;
    bool timely = due && departure->time >= due->early - departure->blur &&
                  departure->time <= due->late + departure->blur;
    uint32_t partner = find_partner(interval, departure);
    if (due && (timely || is_due_bounce(interval, departure) || departure->time > due->late)) {
        charge->kind = timely ? CAROM_FAULT_WRONG_IMPULSE : CAROM_FAULT_WRONG_TIME;
        charge_add_contact(charge, due->contact);
        stage_name(&charge->what, stage, due->contact);
        if (timely)
            text_printf(&charge->what,
                        " collide at t = %.9g, and leave with the wrong velocities: ", time);
        else
            text_printf(&charge->what, " should have collided at t = %.9g, and did at t = %.9g: ",
                        interval->course.clock + due->at, time);
    } else if (partner != NO_INDEX) {
        charge->kind = CAROM_FAULT_FALSE_COLLISION;
        charge_add_contact(charge, contact_of(departure->ball, partner));
        stage_name(&charge->what, stage, contact_of(departure->ball, partner));
        text_printf(&charge->what, " bounce off each other at t = %.9g without touching: ", time);
    } else if (is_abrupt(interval, departure)) {
        charge->kind = CAROM_FAULT_FALSE_COLLISION;
        text_printf(&charge->what, "'%s' bounces at t = %.9g, when it touches nothing: ", id, time);
    } else {
        charge->kind = CAROM_FAULT_DRIFT;
        text_add(&charge->what, "In free flight, ");
    }
    charge_describe_stray(charge, interval, departure->ball);
}

/* The earliest among the suspects: what comes later may only follow from it. */
static Departure first_departure(const Interval *interval) {
    Departure first = {.ball = interval->suspects.balls.items[0]};
    double earliest = INFINITY;
    for (size_t i = 0; i < interval->suspects.balls.count; i++) {
        uint32_t ball = interval->suspects.balls.items[i];
        if (!is_stray(interval, ball) || interval->marks[ball].blamed)
            continue;
        Departure departure = departure_of(interval, ball);
        double time = departure.due ? fmin(departure.time, departure.due->at) : departure.time;
        if (departure.junction == JUNCTION_OFFSET)
            time = -interval->course.span;
        if (departure.junction == JUNCTION_NONE)
            time = 2 * interval->course.span + 1;
        if (time < earliest) {
            earliest = time;
            first = departure;
        }
    }
    return first;
}

/* The group's first overlap that is too deep, or else its first possible collision; or NULL. */
static const Meeting *first_meeting(const Interval *interval, bool seen) {
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        if (meeting->kind != MEETING_SLIDE && (meeting->kind == MEETING_SEEN) == seen)
            return meeting;
    }
    return NULL;
}

static bool has_right_velocity(const Interval *interval, uint32_t ball) {
    Tube seen = interval_arrival(interval, ball);
    Tube due = tube_at(runner_last_flight(&interval->forward.runners[ball]), seen.from);
    return !interval->positions_only && vec_distance(seen.v, due.v) <= seen.ev + due.ev;
}

/* Marks the balls that the fault can have disturbed: those linked to it, forwards or backwards. */
static void blame_followers(Interval *interval, uint32_t ball) {
    if (ball >= interval->stage->ball_count || interval->marks[ball].blamed)
        return;
    interval->marks[ball].blamed = true;
    const Envelope *envelopes[] = {&interval->forward, &interval->backward};
    if (!envelope_has(envelopes[1], ball))
        return;
    for (size_t e = 0; e < COUNT_OF(envelopes); e++) {
        for (uint32_t i = envelopes[e]->runners[ball].meetings; i != NO_INDEX;) {
            const Meeting *meeting = &envelopes[e]->meetings.items[i];
            int side = meeting->contact.ball != ball;
            blame_followers(interval, contact_side(meeting->contact, !side));
            i = meeting->next[side];
        }
    }
}

static void blame_stray(Interval *interval) {
    Departure departure = first_departure(interval);
    const Meeting *seen = first_meeting(interval, true);
    const Meeting *bounce = first_meeting(interval, false);
    uint32_t ball = departure.ball;
    Charge charge = {0};
    if (departure.junction == JUNCTION_SAME) {
        charge_missed(&charge, interval, departure.due);
    } else if (seen && !interval->marks[seen->contact.ball].blamed) {
        charge_overlap(&charge, interval, seen->contact);
    } else if (departure.junction == JUNCTION_KINK) {
        charge_kink(&charge, interval, &departure);
    } else if (departure.junction == JUNCTION_NONE && bounce &&
               !has_right_velocity(interval, ball)) {
        charge.kind = CAROM_FAULT_WRONG_IMPULSE;
        charge_add_contact(&charge, bounce->contact);
        text_add(&charge.what, "After the collision of ");
        stage_name(&charge.what, interval->stage, bounce->contact);
        text_add(&charge.what, ", ");
        charge_describe_stray(&charge, interval, ball);
    } else {
        charge.kind = CAROM_FAULT_DRIFT;
        text_add(&charge.what, "In free flight, ");
        charge_describe_stray(&charge, interval, ball);
    }
    blame_followers(interval, ball);
    for (size_t i = 0; i < charge.objects.count; i++)
        blame_followers(interval, charge.objects.items[i]);
    charge_file(&charge, interval);
}

static bool has_any_impulse(const Interval *interval) {
    for (size_t i = 0; i < interval->group.balls.count; i++)
        if (!has_right_velocity(interval, interval->group.balls.items[i]))
            return true;
    for (size_t i = 0; i < interval->group.meetings.count; i++)
        if (group_meeting(interval, i)->kind == MEETING_BOUNCE)
            return true;
    return false;
}

static void charge_group(Charge *charge, const Interval *interval, Flaw flaw) {
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    const Meeting *first = first_meeting(interval, false);
    Text *what = &charge->what;
    if (!first || (flaw.kind != FLAW_LAW && !has_any_impulse(interval))) {
        charge->kind = CAROM_FAULT_DRIFT;
        text_add(what, "With no collision, ");
        charge_describe_stray(charge, interval, group->balls.items[0]);
        return;
    }
    charge->kind = flaw.kind == FLAW_PLACES ? CAROM_FAULT_WRONG_TIME : CAROM_FAULT_WRONG_IMPULSE;
    for (size_t i = 0; i < group->meetings.count; i++)
        if (group_meeting(interval, i)->kind != MEETING_SLIDE)
            charge_add_contact(charge, group_meeting(interval, i)->contact);
    if (flaw.meeting) {
        text_add(what, "The collision of ");
        stage_name(what, stage, flaw.meeting->contact);
    } else {
        text_printf(what, "The impact of %zu ball%s", group->balls.count,
                    group->balls.count == 1 ? "" : "s");
    }
    if (flaw.kind == FLAW_LAW)
        text_printf(what, " should have the restitution %.6g, and has %.6g.",
                    stage_restitution(stage, flaw.meeting->contact), flaw.amount);
    else if (flaw.kind == FLAW_ENERGY)
        text_printf(what, " changes the energy by %+.3g, which its restitution does not allow.",
                    flaw.amount);
    else if (flaw.kind == FLAW_IMPULSES)
        text_add(what, " leaves velocities that no impulses along its normals give.");
    else
        text_add(what, " leaves positions that fit no impulses at the right time.");
}

static bool is_accounted_for(const Interval *interval) {
    for (size_t i = 0; i < interval->group.balls.count; i++)
        if (interval->marks[interval->group.balls.items[i]].blamed)
            return true;
    return false;
}

void blame_group(Interval *interval, Flaw flaw) {
    if (is_accounted_for(interval))
        return;
    if (flaw.kind == FLAW_STRAY) {
        departure_prepare(interval);
        /* A fault nearby may come first, and this group's may or may not follow from it. */
        while (!is_accounted_for(interval))
            blame_stray(interval);
        return;
    }
    Charge charge = {0};
    if (flaw.kind == FLAW_PASSAGE)
        charge_missed(&charge, interval, flaw.meeting);
    else if (flaw.kind == FLAW_OVERLAP)
        charge_overlap(&charge, interval, flaw.meeting->contact);
    else
        charge_group(&charge, interval, flaw);
    charge_file(&charge, interval);
}
