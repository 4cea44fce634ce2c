/* Which kind of fault explains a flaw. That there is a fault has been settled; this only names it,
 * so its thresholds can't accuse a correct engine. */
#include "study/verify/charge.h"

/* The earliest among the suspects: what comes later may only follow from it. */
static Departure first_departure(const Interval *interval) {
    Departure first = {.ball = interval->suspects.balls.items[0]};
    double earliest = INFINITY;
    for (size_t i = 0; i < interval->suspects.balls.count; i++) {
        uint32_t ball = interval->suspects.balls.items[i];
        if (!is_stray(interval, ball) || interval->marks[ball].blamed)
            continue;
        if (interval->to->balls[ball].paddle)
            return (Departure){.ball = ball};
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

static const Meeting *find_bounce(const Interval *interval, Contact contact) {
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        if (meeting->kind == MEETING_BOUNCE && contact_compare(meeting->contact, contact) == 0)
            return meeting;
    }
    return NULL;
}

/* Whether an overlap is where a bounce was due that did not come. */
static bool is_unheeded(const Interval *interval, const Meeting *seen) {
    return find_bounce(interval, seen->contact) &&
           !has_right_velocity(interval, seen->contact.ball);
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

static void charge_departure(Charge *charge, Interval *interval, const Departure *departure) {
    const Meeting *seen = first_meeting(interval, true);
    const Meeting *bounce = first_meeting(interval, false);
    bool kink = departure->junction == JUNCTION_KINK;
    bool late = kink && departure->due && is_due_bounce(interval, departure);
    seen = seen && !interval->marks[seen->contact.ball].blamed ? seen : NULL;
    if (interval->to->balls[departure->ball].paddle) {
        charge_paddle(charge, interval, departure->ball);
    } else if (departure->junction == JUNCTION_SAME) {
        charge_missed(charge, interval, departure->due);
    } else if (seen && !late && departure->junction != JUNCTION_OFFSET &&
               is_unheeded(interval, seen)) {
        charge_missed(charge, interval, find_bounce(interval, seen->contact));
    } else if (seen) {
        charge_overlap(charge, interval, seen->contact);
    } else if (kink) {
        charge_kink(charge, interval, departure);
    } else if (departure->junction == JUNCTION_NONE && bounce &&
               !has_right_velocity(interval, departure->ball)) {
        charge->kind = CAROM_FAULT_WRONG_IMPULSE;
        charge_add_contact(charge, bounce->contact);
        text_add(&charge->what, "After the collision of ");
        stage_name(&charge->what, interval->stage, bounce->contact);
        text_add(&charge->what, ", ");
        charge_describe_stray(charge, interval, departure->ball);
    } else {
        charge_drift(charge, interval, departure->ball);
    }
}

static void blame_stray(Interval *interval) {
    Departure departure = first_departure(interval);
    uint32_t ball = departure.ball;
    Charge charge = {0};
    charge_departure(&charge, interval, &departure);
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

static uint32_t furthest_off(const Interval *interval) {
    const Indices *balls = &interval->group.balls;
    uint32_t furthest = balls->items[0];
    double most = 0;
    for (size_t i = 0; i < balls->count; i++) {
        const Runner *runner = &interval->forward.runners[balls->items[i]];
        double distance = vec_distance(tube_at(runner_last_flight(runner), interval->course.span).x,
                                       interval->to->balls[balls->items[i]].x);
        furthest = distance > most ? balls->items[i] : furthest;
        most = fmax(most, distance);
    }
    return furthest;
}

static void charge_group(Charge *charge, const Interval *interval, Flaw flaw) {
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    const Meeting *first = first_meeting(interval, false);
    Text *what = &charge->what;
    if (!interval->forward.overwhelmed &&
        (!first ||
         (flaw.kind != FLAW_LAW && flaw.kind != FLAW_GRIP && !has_any_impulse(interval)))) {
        charge_drift(charge, interval, furthest_off(interval));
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
    if (flaw.kind == FLAW_LAW && flaw.meeting)
        text_printf(what, " should have the restitution %.6g, and has %.6g.",
                    stage_restitution(stage, flaw.meeting->contact), flaw.amount);
    else if (flaw.kind == FLAW_GRIP)
        text_add(what,
                 " leaves velocities or spins that its restitution and friction do not give.");
    else if (flaw.kind == FLAW_ENERGY)
        text_printf(what, " changes the energy by %s, which its restitution does not allow.",
                    dial_show_change(&interval->inquiry->energy, flaw.amount).chars);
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
    else if (flaw.kind == FLAW_SPIN)
        charge_spin(&charge, interval);
    else
        charge_group(&charge, interval, flaw);
    charge_file(&charge, interval);
}
