#include "study/verify/departure.h"

void interval_init(Interval *interval, Inquiry *inquiry, const Stage *stage, bool positions_only) {
    size_t count = stage->ball_count;
    *interval = (Interval){.inquiry = inquiry,
                           .stage = stage,
                           .positions_only = positions_only,
                           .marks = memory_new(count, sizeof(Mark)),
                           .atlas = atlas_new(stage->world, count),
                           .places = memory_new(count, sizeof(uint32_t)),
                           .reversed = memory_new(count, sizeof(Sample))};
    envelope_init(&interval->forward, stage);
    envelope_init(&interval->backward, stage);
}

void interval_clear(Interval *interval) {
    envelope_clear(&interval->forward);
    envelope_clear(&interval->backward);
    group_clear(&interval->group);
    group_clear(&interval->suspects);
    cone_fit_clear(&interval->fit);
    atlas_free(interval->atlas);
    free(interval->overlaps[0].items);
    free(interval->overlaps[1].items);
    free(interval->near.items);
    free(interval->marks);
    free(interval->places);
    free(interval->reversed);
}

Tube interval_arrival(const Interval *interval, uint32_t ball) {
    const Stage *stage = interval->stage;
    const Course *course = &interval->course;
    const Sample *sample = &interval->to->balls[ball];
    Tube tube = tube_of_sample(stage, sample, course->span);
    if (interval->positions_only)
        tube.v = tube_at(&interval->forward.runners[ball].tube, course->span).v;
    double speed = vec_length(tube.v);
    double roundoff = allowance_roundoff(&stage->allow, course->span);
    tube.ex += stage->allow.position + speed * course->blur +
               roundoff * (vec_length(tube.x) + speed * course->span);
    tube.ev += stage->allow.velocity + stage->g * course->blur + roundoff * speed;
    return tube;
}

bool interval_arrives_in(const Interval *interval, uint32_t ball, const Tube *tube) {
    Tube seen = interval_arrival(interval, ball);
    Tube due = tube_at(tube, seen.from);
    return !(vec_distance(seen.x, due.x) > seen.ex + due.ex + due.ev * interval->course.blur) &&
           !(vec_distance(seen.v, due.v) > seen.ev + due.ev);
}

double meeting_push(const Interval *interval, const Meeting *meeting) {
    double step = interval->stage->allow.step;
    bool repeats = meeting->kind == MEETING_LOOSE && step > 0;
    return meeting->speed * (repeats ? fmax(step, meeting->late - meeting->early) : step);
}

double group_velocity_slack(const Interval *interval) {
    const Group *group = &interval->group;
    const Allowance *allow = &interval->stage->allow;
    double speed = 0;
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        speed = fmax(speed, fmax(vec_length(interval->from->balls[ball].v),
                                 vec_length(interval->to->balls[ball].v)));
    }
    return allow->velocity + 2 * allowance_roundoff(allow, interval->course.span) * speed;
}

const Meeting *group_sole_bounce(const Interval *interval) {
    const Meeting *sole = NULL;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        if (meeting->kind == MEETING_SLIDE)
            continue;
        if (sole || (meeting->kind != MEETING_BOUNCE && meeting->kind != MEETING_LONE))
            return NULL;
        sole = meeting;
    }
    return sole;
}

static Excuse find_excuse(const Interval *interval) {
    const Group *group = &interval->group;
    for (size_t i = 0; i < group->balls.count; i++)
        if (!interval->to->balls[group->balls.items[i]].present &&
            !envelope_may_leave(&interval->forward, group->balls.items[i]))
            return EXCUSE_AFTERMATH;
    if (group_is_piled(interval, interval->from) || group_is_piled(interval, interval->to))
        return EXCUSE_RESTING;
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Overlap *overlap =
            overlaps_lookup(&interval->overlaps[0], group_meeting(interval, i)->contact);
        if (overlap && overlap->broken)
            return EXCUSE_AFTERMATH;
    }
    return EXCUSE_NONE;
}

static Flaw check_tubes(const Interval *interval) {
    const Group *group = &interval->group;
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        if (is_stray(interval, ball) && !envelope_may_leave(&interval->forward, ball))
            return (Flaw){FLAW_STRAY, NULL, 0};
    }
    for (size_t i = 0; interval->stage->spins && i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        if (!interval_spins_as(interval, ball, interval->forward.runners[ball].spin) &&
            !envelope_may_leave(&interval->forward, ball))
            return (Flaw){FLAW_SPIN, NULL, 0};
    }
    for (size_t i = 0; i < group->meetings.count; i++)
        if (group_meeting(interval, i)->kind == MEETING_SEEN)
            return (Flaw){FLAW_OVERLAP, group_meeting(interval, i), 0};
    return NO_FLAW;
}

static bool may_lose_a_ball(const Interval *interval) {
    for (size_t i = 0; i < interval->group.balls.count; i++)
        if (envelope_may_leave(&interval->forward, interval->group.balls.items[i]))
            return true;
    return false;
}

/* With a ball's last state unknown, only the tubes of the rest are left. */
static Flaw check_remainder(Interval *interval) {
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        MeetingKind kind = group_meeting(interval, i)->kind;
        if ((kind == MEETING_LONE || kind == MEETING_LOOSE) && interval->depth < JUDGED_PARTLY)
            interval->depth = JUDGED_PARTLY;
    }
    return check_tubes(interval);
}

static Flaw check_group(Interval *interval) {
    Flaw pocket = check_pockets(interval);
    if (pocket.kind != FLAW_NONE)
        return pocket;
    if (interval->group.meetings.count == 0 || may_lose_a_ball(interval))
        return check_remainder(interval);
    static Flaw (*const checks[])(const Interval *) = {check_passage, check_tubes,  check_law,
                                                       check_grip,    check_energy, check_instant};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        Flaw flaw = checks[i](interval);
        if (flaw.kind != FLAW_NONE)
            return flaw;
    }
    bool sharp = true;
    Flaw flaw = check_impulses(interval, &sharp);
    if ((!sharp || group_has_blurred_spin(interval)) && interval->depth < JUDGED_PARTLY)
        interval->depth = JUDGED_PARTLY;
    return flaw;
}

/* All that is left is the energy of the whole, which a stepper does not keep under gravity. */
static bool check_whole(Interval *interval, bool reporting) {
    const Stage *stage = interval->stage;
    Group *group = &interval->group;
    group->balls.count = group->meetings.count = 0;
    for (size_t i = 0; i < interval->forward.balls.count; i++)
        LIST_PUSH(group->balls, interval->forward.balls.items[i]);
    interval->excuse = find_excuse(interval);
    if (interval->positions_only || !stage_keeps_energy(stage) ||
        (stage->g > 0 && stage->allow.step > 0))
        interval->excuse = EXCUSE_TOO_MUCH;
    interval->depth = interval->excuse ? JUDGED_NOT : JUDGED_PARTLY;
    Flaw flaw = interval->excuse ? NO_FLAW : check_energy(interval);
    if (flaw.kind != FLAW_NONE && reporting)
        blame_group(interval, flaw);
    return flaw.kind == FLAW_NONE;
}

/* Stops at the first flaw, unless it is to report them. */
static bool check_groups(Interval *interval, bool reporting) {
    Envelope *envelope = &interval->forward;
    if (envelope->overwhelmed)
        return check_whole(interval, reporting);
    envelope->gatherings++;
    interval->depth = JUDGED_FULLY;
    interval->excuse = EXCUSE_NONE;
    for (size_t i = 0; i < envelope->balls.count; i++) {
        Group *group = &interval->group;
        group->balls.count = group->meetings.count = 0;
        envelope_gather(group, envelope, envelope->balls.items[i]);
        if (group->balls.count == 0)
            continue;
        group_mark(interval);
        Excuse excuse = find_excuse(interval);
        Flaw flaw = excuse ? NO_FLAW : check_group(interval);
        interval->excuse = excuse ? excuse : interval->excuse;
        interval->depth = excuse ? JUDGED_NOT : interval->depth;
        if (flaw.kind != FLAW_NONE && !reporting)
            return false;
        if (flaw.kind != FLAW_NONE)
            blame_group(interval, flaw);
    }
    return true;
}

/* The tolerances may yet bring a pocket within its reach. */
static bool has_lost_a_ball(const Interval *interval) {
    const Envelope *envelope = &interval->forward;
    for (size_t i = 0; interval->stage->world->pocket_count && i < envelope->balls.count; i++)
        if (!interval->to->balls[envelope->balls.items[i]].present &&
            !envelope_may_leave(envelope, envelope->balls.items[i]))
            return true;
    return false;
}

static bool try_course(Interval *interval, bool lenient) {
    Envelope *envelope = &interval->forward;
    interval->course.lenient = lenient;
    envelope_begin(envelope, interval->from->balls, &interval->course);
    const Overlaps *overlaps = &interval->overlaps[0];
    for (size_t i = 0; i < overlaps->count; i++)
        if (overlaps->items[i].broken)
            envelope_release(envelope, overlaps->items[i].contact);
    envelope_follow(envelope);
    if (interval->stage->world->is_periodic) {
        wrap_follow_tubes(interval);
        overlaps_find(interval);
    }
    if (interval->stage->world->has_spin && !interval->stage->spins)
        spins_carry(interval);
    overlaps_judge(interval);
    return check_groups(interval, false) && (lenient || !has_lost_a_ball(interval));
}

/* Tubes that allow for rounding alone stay narrow through more collisions, and nearly always hold a
 * correct engine. Only where they don't are the tolerances put in. */
bool interval_is_sound(Interval *interval, Snapshot *from, Snapshot *to) {
    const Stage *stage = interval->stage;
    interval->from = from;
    interval->to = to;
    bool in_lane = stage_keeps_lane(stage, from) && stage_keeps_lane(stage, to);
    interval->course = (Course){.span = to->stamp.time - from->stamp.time,
                                .blur = from->stamp.blur + to->stamp.blur,
                                .clock = from->stamp.time,
                                .lane = in_lane ? stage->lane : NO_LANE,
                                .origin = {from->stamp.time, from->stamp.blur},
                                .fates = to->balls,
                                .last = interval->positions_only ? NULL : to->balls};
    Indices *balls = &interval->forward.balls;
    balls->count = 0;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        interval->marks[ball].blamed = false;
        if (from->balls[ball].present)
            LIST_PUSH(*balls, ball);
    }
    pockets_suspect(interval);
    if (!stage->world->is_periodic)
        overlaps_find(interval);
    bool strict = stage->allow.step == 0 && !interval->positions_only;
    return (strict && try_course(interval, false)) || try_course(interval, true);
}

void interval_conclude(Interval *interval, bool sound) {
    const Envelope *envelope = &interval->forward;
    blame_late_bounces(interval);
    if (!sound)
        check_groups(interval, true);
    pockets_conclude(interval);
    blame_losses(interval);
    overlaps_pass_on(interval);
    marks_note_faces(interval);
    for (size_t i = 0; i < interval->overlaps[0].count; i++)
        if (interval->overlaps[0].items[i].doubtful && interval->depth < JUDGED_PARTLY)
            interval->depth = JUDGED_PARTLY;
    for (uint32_t ball = 0; ball < interval->stage->ball_count; ball++) {
        const Sample *before = &interval->from->balls[ball];
        interval->to->balls[ball].since = before->since;
        if (before->pocket)
            continue;
        if (!before->present) {
            interval->depth = JUDGED_NOT;
            interval->excuse = EXCUSE_AFTERMATH;
        } else if (envelope->runners[ball].bounce != NO_INDEX) {
            interval->to->balls[ball].since = interval->course.clock;
        }
    }
    if (interval->course.span > 0)
        inquiry_count(interval->inquiry, interval->depth, interval->excuse, &interval->from->stamp);
}
