/* The order of events in an envelope. Each is taken at the earliest time that it may happen. */
#include "study/verify/envelope.h"

#include "base/heap.h"

/* Past this many meetings in an interval, the rest are tied into knots, so memory is bounded. */
enum { MAX_MEETINGS = 100000, MEETINGS_FOR_EACH_BALL = 4 };

/* Floors go first, so that a ball on the floor is known to slide before it meets another. */
static bool comes_first(const void *a, const void *b, void *context) {
    (void)context;
    const Prospect *first = a;
    const Prospect *second = b;
    if (first->early != second->early)
        return first->early < second->early;
    return first->is_floor != second->is_floor ? first->is_floor : first->touch < second->touch;
}

static const HeapOrder BY_TIME = {sizeof(Prospect), comes_first, NULL};

void envelope_init(Envelope *envelope, const Stage *stage) {
    *envelope = (Envelope){.stage = stage,
                           .runners = memory_new(stage->ball_count, sizeof(Runner)),
                           .boxes = memory_new(stage->ball_count, sizeof(Box)),
                           .atlas = atlas_new(stage->world, stage->ball_count)};
}

void envelope_clear(Envelope *envelope) {
    atlas_free(envelope->atlas);
    free(envelope->runners);
    free(envelope->boxes);
    free(envelope->balls.items);
    free(envelope->near.items);
    free(envelope->heap.items);
    free(envelope->meetings.items);
    free(envelope->loose.items);
    free(envelope->knots.items);
}

void envelope_push(Envelope *envelope, Prospect prospect) {
    LIST_PUSH(envelope->heap, prospect);
    heap_sift_up(envelope->heap.items, envelope->heap.count, BY_TIME);
}

/* The engine's own rounding, and all of a stepper's error in flight, are put in at the start. */
static Tube first_tube(const Envelope *envelope, const Sample *sample) {
    const Stage *stage = envelope->stage;
    const Allowance *allow = &stage->allow;
    double span = envelope->course.span;
    double roundoff = allowance_roundoff(allow, span);
    double speed = vec_length(sample->v) + stage->g * span;
    double flown = speed * (allow->step > 0 ? span : envelope->course.clock + span);
    Tube tube = tube_of_sample(stage, sample, 0);
    tube.ex += roundoff * (vec_length(sample->x) + flown) + sample->push +
               stage->g * allow->step * span / 2;
    tube.ev += roundoff * speed;
    return tube;
}

void envelope_begin(Envelope *envelope, const Sample *start, const Course *course) {
    const Allowance *allow = &envelope->stage->allow;
    envelope->start = start;
    envelope->course = *course;
    envelope->now = 0;
    envelope->end = course->span + course->blur;
    envelope->lag = allow->step + (course->lenient ? allow->time : 0);
    envelope->pass++;
    envelope->gatherings++;
    envelope->heap.count = envelope->meetings.count = 0;
    envelope->loose.count = envelope->knots.count = envelope->work = 0;
    envelope->overwhelmed = false;
    for (size_t i = 0; i < envelope->balls.count; i++) {
        uint32_t ball = envelope->balls.items[i];
        Runner *runner = &envelope->runners[ball];
        runner->tube = first_tube(envelope, &start[ball]);
        runner->spin = start[ball].spin;
        runner->pass = envelope->pass;
        runner->pocket = NO_INDEX;
        runner->bounce = runner->floor = runner->knot = runner->meetings = NO_INDEX;
        envelope_place(envelope, ball);
    }
    for (size_t i = 0; i < envelope->balls.count; i++)
        envelope_predict(envelope, envelope->balls.items[i], envelope->balls.items[i]);
}

/* The bounce that a ball may still be waiting for, or NULL. */
static Meeting *open_bounce(const Envelope *envelope, uint32_t ball) {
    uint32_t bounce = envelope->runners[ball].bounce;
    Meeting *meeting = bounce == NO_INDEX ? NULL : &envelope->meetings.items[bounce];
    return meeting && envelope->now <= meeting->late ? meeting : NULL;
}

/* Whether a pocket has surely taken the ball by now. */
static bool has_left(const Envelope *envelope, uint32_t ball) {
    if (!envelope_may_leave(envelope, ball))
        return false;
    const Meeting *entry = &envelope->meetings.items[envelope->runners[ball].pocket];
    return entry->sure && envelope->now > entry->late;
}

/* Until a bounce is sure to be over, its balls may still be on their old flights. */
static bool is_current(const Envelope *envelope, const Prospect *prospect) {
    for (int side = 0; side < stage_sides(envelope->stage, prospect->contact); side++) {
        uint32_t ball = contact_side(prospect->contact, side);
        uint32_t age = envelope->runners[ball].version - prospect->versions[side];
        const Meeting *open = open_bounce(envelope, ball);
        if (has_left(envelope, ball) || age > 1 ||
            (age == 1 && (!open || !contact_compare(open->contact, prospect->contact))))
            return false;
    }
    return true;
}

/* Puts the balls of a bounce back on their old flights. */
static Meeting undo(Envelope *envelope, Meeting *bounce) {
    Meeting copy = *bounce;
    bounce->kind = MEETING_UNDONE;
    for (int side = 0; side < stage_sides(envelope->stage, copy.contact); side++) {
        Runner *runner = &envelope->runners[contact_side(copy.contact, side)];
        runner->tube = copy.before[side];
        runner->spin = copy.spins[side];
        runner->bounce = NO_INDEX;
    }
    return copy;
}

/* A pocket changes no tube. A ball that the trace has on the table flies on over it, and one that
 * it hasn't is followed for as long as it may still be there. */
static void take_pocket(Envelope *envelope, const Prospect *prospect) {
    uint32_t ball = prospect->contact.ball;
    Runner *runner = &envelope->runners[ball];
    Meeting *open = open_bounce(envelope, ball);
    bool sunk = envelope->course.fates[ball].sunk;
    if (open && sunk) {
        Meeting undone = undo(envelope, open);
        knot_loosen(envelope, knot_tie(envelope, &undone));
    }
    Meeting entry = meeting_foresee(envelope, prospect);
    entry.kind = MEETING_POCKET;
    entry.sure = entry.sure && !open && runner->knot == NO_INDEX &&
                 entry.late < envelope->course.span - envelope->course.blur;
    if (runner->pocket != NO_INDEX &&
        (sunk || !entry.sure || envelope->meetings.items[runner->pocket].sure))
        return;
    runner->pocket = (uint32_t)envelope->meetings.count;
    LIST_PUSH(envelope->meetings, entry);
}

/* A collision that may come first leaves it in doubt whether the ball gets to its pocket. */
static void doubt_pocket(Envelope *envelope, uint32_t ball) {
    uint32_t pocket = envelope->runners[ball].pocket;
    if (pocket != NO_INDEX && envelope->now <= envelope->meetings.items[pocket].late)
        envelope->meetings.items[pocket].sure = false;
}

/* Takes a bounce again, as one with either of two pieces. The ball's older prospects still count,
 * as its tube keeps its number. */
static bool bounce_jointly(Envelope *envelope, Meeting bounce, const Prospect *prospect) {
    Runner *runner = &envelope->runners[bounce.contact.ball];
    if (runner->version == prospect->versions[0] || !meeting_absorb(&bounce, envelope, prospect))
        return false;
    runner->version--;
    bool bounced = meeting_bounce(envelope, &bounce);
    runner->version += !bounced;
    return bounced;
}

static void take(Envelope *envelope, const Prospect *prospect) {
    Contact contact = prospect->contact;
    bool free = envelope->meetings.count <
                MAX_MEETINGS + MEETINGS_FOR_EACH_BALL * (size_t)envelope->stage->ball_count;
    for (int side = 0; side < stage_sides(envelope->stage, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Meeting *open = open_bounce(envelope, ball);
        doubt_pocket(envelope, ball);
        if (open) {
            Meeting undone = undo(envelope, open);
            if (contact_compare(undone.contact, contact)
                    ? free && bounce_jointly(envelope, undone, prospect)
                    : meeting_settle(envelope, &undone))
                return;
            knot_tie(envelope, &undone);
        }
        const Runner *runner = &envelope->runners[ball];
        bool slides_off =
            runner->floor != NO_INDEX &&
            !contact_compare(envelope->meetings.items[runner->floor].contact, contact);
        free =
            free && runner->knot == NO_INDEX && !slides_off && !envelope_may_leave(envelope, ball);
    }
    Meeting meeting = meeting_foresee(envelope, prospect);
    if (!free || !(meeting_bounce(envelope, &meeting) || meeting_settle(envelope, &meeting)))
        knot_loosen(envelope, knot_tie(envelope, &meeting));
}

void envelope_release(Envelope *envelope, Contact contact) {
    Meeting meeting = meeting_foresee(envelope, &(Prospect){.contact = contact});
    knot_loosen(envelope, knot_tie(envelope, &meeting));
}

void envelope_link(Envelope *envelope, uint32_t index) {
    Meeting *meeting = &envelope->meetings.items[index];
    for (int side = 0; side < stage_sides(envelope->stage, meeting->contact); side++) {
        Runner *runner = &envelope->runners[contact_side(meeting->contact, side)];
        meeting->next[side] = runner->meetings;
        runner->meetings = index;
    }
}

void envelope_follow(Envelope *envelope) {
    while (envelope->heap.count > 0 && !envelope->overwhelmed) {
        Prospect prospect = envelope->heap.items[0];
        heap_remove_first(envelope->heap.items, envelope->heap.count--, BY_TIME);
        envelope->now = prospect.early;
        if (is_current(envelope, &prospect))
            (stage_is_pocket(envelope->stage, prospect.contact) ? take_pocket : take)(envelope,
                                                                                      &prospect);
    }
    knots_conclude(envelope);
    for (uint32_t i = 0; i < envelope->meetings.count; i++)
        if (envelope->meetings.items[i].kind < MEETING_POCKET)
            envelope_link(envelope, i);
}
