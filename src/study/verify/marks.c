/* What a group shows beside its faults: that it is a pile, or had a choice, or ends in a collision.
 */
#include "study/verify/interval.h"

/* A ball rests on something if it moves against it by no more than this many steps' gravity. */
enum { RESTING_STEPS = 3 };

/* A strike with a wider cone is too blurred to be called simultaneous with anything. */
static const double SHARP_CONE = 0.01;

static bool is_at_rest(const Interval *interval, const Meeting *meeting, const Snapshot *snapshot) {
    const Stage *stage = interval->stage;
    const Allowance *allow = &stage->allow;
    Approach approach = approach_in(stage, meeting->contact, snapshot, interval->course.lane);
    Gap gap = approach_gap(&approach, 0);
    double jitter = RESTING_STEPS * stage->g * allow->step;
    double height = gap.ex + allow->position + jitter * allow->step;
    return gap.gap <= height && face_is_faced(stage, &approach, &gap) &&
           fabs(gap.rate) <= gap.ev + allow->velocity + jitter + sqrt(2 * stage->g * height) &&
           fabs(vec_dot(gap.normal, stage->gravity)) > SHARP_CONE * stage->g;
}

bool group_is_piled(const Interval *interval, const Snapshot *snapshot) {
    bool rests[2] = {false, false};
    for (size_t i = 0; interval->stage->g > 0 && i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        bool *kind = &rests[stage_is_wall(interval->stage, meeting->contact)];
        *kind =
            *kind || (meeting->kind != MEETING_BOUNCE && is_at_rest(interval, meeting, snapshot));
    }
    return rests[0] && rests[1];
}

static bool has_choice(const Interval *interval, const Meeting *meeting) {
    if (meeting->kind != MEETING_LOOSE)
        return false;
    const Meeting *strike = &envelope_knot(&interval->forward, meeting->contact.ball)->strike;
    return contact_compare(meeting->contact, strike->contact) != 0 &&
           meeting->early <= strike->late &&
           (interval->stage->allow.step > 0 || (strike->sure && strike->cone < SHARP_CONE));
}

static bool ends_in_collision(const Interval *interval, const Meeting *meeting) {
    const Allowance *allow = &interval->stage->allow;
    if (meeting->kind != MEETING_LONE && meeting->kind != MEETING_LOOSE)
        return false;
    if (meeting->kind == MEETING_LONE && allow->step == 0 &&
        meeting->early >= interval->course.span - interval->course.blur - 2 * allow->time)
        return true;
    Approach approach =
        approach_in(interval->stage, meeting->contact, interval->to, interval->course.lane);
    Gap gap = approach_gap(&approach, 0);
    return fabs(gap.rate) > gap.ev + allow->velocity &&
           gap.gap <=
               gap.ex + allow->position + fabs(gap.rate) * (interval->course.blur + allow->time);
}

void group_mark(Interval *interval) {
    const Group *group = &interval->group;
    int64_t chose = 0;
    bool colliding = false;
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        bool ends = ends_in_collision(interval, meeting);
        colliding = colliding || ends;
        if (has_choice(interval, meeting) || (ends && meeting->kind == MEETING_LOOSE))
            chose = interval->frame;
    }
    for (size_t i = 0; i < group->balls.count; i++)
        chose = FLINT_MAX(chose, interval->marks[group->balls.items[i]].chose);
    for (size_t i = 0; i < group->balls.count; i++) {
        interval->marks[group->balls.items[i]].chose = chose;
        interval->marks[group->balls.items[i]].colliding = colliding;
    }
}

/* A particle on a face could be on either side of it, but for how it got there. */
void marks_note_faces(Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    for (size_t i = 0; stage->world->has_edges && i < envelope->meetings.count; i++) {
        const Meeting *meeting = &envelope->meetings.items[i];
        if (meeting->kind != MEETING_LONE || !contact_has_edges(stage->world, meeting->contact))
            continue;
        Approach approach = meeting_approach(envelope, meeting, meeting->early);
        if (meeting->front &&
            face_first_exit(stage, &approach, meeting->early, envelope->end) == INFINITY)
            interval->to->balls[meeting->contact.ball].facing = meeting->contact.other;
    }
}
