/* Contacts that were passed over where no tube is narrow enough to show it. */
#include "study/verify/interval.h"

/* The deepest that a stepper may clip another ball between two steps, as a share of their reach. */
static const double DEEPEST_CLIP = 0.25;

/* The two sides on the flights with which they came into a knot, if the sample has them still so.
 */
static bool is_undisturbed(Approach *approach, const Interval *interval, const Meeting *meeting) {
    const Tube *flights[2] = {NULL, &meeting->before[1]};
    double from = 0;
    for (int side = 0; side < stage_sides(interval->stage, meeting->contact); side++) {
        uint32_t ball = contact_side(meeting->contact, side);
        flights[side] = &interval->forward.runners[ball].entry;
        from = fmax(from, flights[side]->from);
        if (!interval_arrives_in(interval, ball, flights[side]))
            return false;
    }
    *approach = approach_between(interval->stage, meeting->contact, flights[0], flights[1], from,
                                 interval->course.lane);
    return true;
}

/* Whether a ball has come from the front of a face, and gone deeper over it than a late contact. */
static bool has_passed_face(const Interval *interval, Contact contact, Approach approach) {
    const Envelope *envelope = &interval->forward;
    double from = approach.apart.from;
    double end = interval->course.span - interval->course.blur;
    approach.apart.ex += interval->stage->allow.position +
                         face_lateness(&approach, envelope->lag, end) +
                         envelope_solver_slack(envelope, contact, &approach);
    Gap first = approach_gap(&approach, from);
    double last = approach_first_touch(&approach, SURELY, from, end);
    return first.gap + approach.radius > first.ex && last < INFINITY &&
           face_first_exit(interval->stage, &approach,
                           approach_first_touch(&approach, POSSIBLY, from, end),
                           last) == INFINITY &&
           approach_gap(&approach, last).rate < 0 &&
           approach_gap(&approach, end).gap < -approach.radius;
}

/* A stepper sees no contact whose chord is shorter than a step's travel. */
static bool has_passed_through(const Interval *interval, Contact contact, Approach approach) {
    if (approach_is_two_sided(&approach))
        return has_passed_face(interval, contact, approach);
    const Allowance *allow = &interval->stage->allow;
    double end = interval->course.span - interval->course.blur;
    double travel = vec_length(approach.apart.v) * interval->forward.lag;
    double reach = approach.reach;
    double clip = reach - sqrt(fmax(0, reach * reach - travel * travel));
    approach.apart.ex += allow->position + fmin(clip, DEEPEST_CLIP * reach) +
                         envelope_solver_slack(&interval->forward, contact, &approach);
    if (approach.flat || approach.hollow || end < approach.apart.from)
        return false;
    Gap first = approach_gap(&approach, approach.apart.from);
    return first.rate < 0 && approach_gap(&approach, end).rate > 0 &&
           approach_first_touch(&approach, SURELY, approach.apart.from, end) < INFINITY;
}

/* A ball that has sunk into a face reaches its corner early, and one that has sunk past its centre
 * comes back through the other side. It need not collide with either. */
static bool is_shielded(const Interval *interval, Contact contact) {
    const Stage *stage = interval->stage;
    const Overlaps *overlaps = &interval->overlaps[0];
    if (!stage_is_piece(stage, contact) || !stage_shape(stage, contact)->corner)
        return overlaps_have_crossing(interval, contact);
    for (const Overlap *other = overlaps->items; other < LIST_END(*overlaps); other++)
        if (other->contact.ball == contact.ball && !other->broken &&
            contact_has_edges(stage->world, other->contact))
            return true;
    return false;
}

/* A contact that is overlapping and closing at one step has been taken by the next. */
static bool has_been_ignored(const Interval *interval, const Meeting *meeting) {
    const Stage *stage = interval->stage;
    const Allowance *allow = &stage->allow;
    const Course *course = &interval->course;
    if (allow->step == 0 || course->span + course->blur < allow->step || interval->positions_only)
        return false;
    const Overlap *before = overlaps_lookup(&interval->overlaps[0], meeting->contact);
    if (contact_is_two_sided(stage->world, meeting->contact) && (!before || before->doubtful))
        return false;
    for (int i = 0; i < 2; i++) {
        Approach approach =
            approach_in(stage, meeting->contact, i ? interval->to : interval->from, course->lane);
        Gap gap = approach_gap(&approach, 0);
        if (!face_is_between(stage, &approach, NOMINALLY, 0) ||
            gap.gap + gap.ex + allow->position >= 0 ||
            gap.rate + gap.ev + allow->velocity + 2 * stage->g * allow->step >= 0)
            return false;
    }
    return !is_shielded(interval, meeting->contact);
}

Flaw check_passage(const Interval *interval) {
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        Approach approach;
        if ((meeting->kind != MEETING_LONE && meeting->kind != MEETING_LOOSE) ||
            !is_undisturbed(&approach, interval, meeting))
            continue;
        const Overlap *overlap = overlaps_lookup(&interval->overlaps[1], meeting->contact);
        Gap last = approach_gap(&approach, interval->course.span);
        if (has_passed_through(interval, meeting->contact, approach) ||
            has_been_ignored(interval, meeting) ||
            (overlap && overlap->broken && last.gap + last.ex < 0 && last.rate + last.ev < 0))
            return (Flaw){FLAW_PASSAGE, meeting, 0};
    }
    return NO_FLAW;
}
