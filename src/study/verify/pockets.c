/* Pockets. A ball that one has taken may vanish from the trace, or stay parked in it. */
#include "study/verify/charge.h"

double pocket_nearest(Contact *nearest, Interval *interval, uint32_t ball, Vec x, double margin) {
    const Stage *stage = interval->stage;
    Box box = box_round(x, margin, stage->dimension);
    double least = INFINITY;
    if (!stage->world->pocket_count || !shapes_near(&interval->near, &stage->shapes, &box, 0, 0))
        return least;
    for (size_t i = 0; i < interval->near.count; i++) {
        Contact contact = contact_with_site(stage->world, ball, interval->near.items[i]);
        if (!stage_is_pocket(stage, contact))
            continue;
        const Shape *pocket = stage_shape(stage, contact);
        Vec center = vec_addmul(pocket->vector, 1, shapes_shift(&stage->shapes, contact.image));
        double gap = vec_distance(x, center) - pocket->scalar;
        if (gap <= margin && gap < least) {
            least = gap;
            *nearest = contact;
        }
    }
    return least;
}

static bool is_still(const Interval *interval, const Sample *sample) {
    return !interval->positions_only && vec_largest(sample->v) == 0;
}

/* An engine may also stop a pocketed ball, and put it anywhere. */
void pockets_suspect(Interval *interval) {
    const Stage *stage = interval->stage;
    const Allowance *allow = &stage->allow;
    for (uint32_t ball = 0; stage->world->pocket_count && ball < stage->ball_count; ball++) {
        const Sample *first = &interval->from->balls[ball];
        Sample *last = &interval->to->balls[ball];
        Contact pocket;
        double speed = fmax(vec_length(first->v), vec_length(last->v));
        double margin = last->ex + allow->position + speed * (allow->step + allow->time) +
                        allowance_roundoff(allow, interval->course.span) * vec_length(last->x);
        last->pocket = first->pocket;
        last->present = last->present && !first->pocket;
        last->sunk =
            !last->paddle && (!last->present || is_still(interval, last) ||
                              pocket_nearest(&pocket, interval, ball, last->x, margin) < INFINITY);
    }
}

static const Meeting *entry_of(const Interval *interval, uint32_t ball) {
    const Envelope *envelope = &interval->forward;
    uint32_t index = envelope_has(envelope, ball) ? envelope->runners[ball].pocket : NO_INDEX;
    return index == NO_INDEX ? NULL : &envelope->meetings.items[index];
}

/* Whether the ball must be gone by the later sample. */
static bool is_overdue(const Interval *interval, const Meeting *entry) {
    const Allowance *allow = &interval->stage->allow;
    const Course *course = &interval->course;
    Approach approach = approach_in(interval->stage, entry->contact, interval->from, NO_LANE);
    Gap gap = approach_gap(&approach, 0);
    return entry->sure || (gap.gap + gap.ex + allow->position < 0 && course->span > allow->time &&
                           course->span + course->blur >= allow->step);
}

/* Whether it is on its flight, and further on than it can have been parked. */
static bool has_flown_on(const Interval *interval, const Meeting *entry) {
    uint32_t ball = entry->contact.ball;
    const Tube *flight = &entry->before[0];
    Tube seen = interval_arrival(interval, ball);
    Tube last = tube_at(flight, entry->late);
    return interval->to->balls[ball].present && entry->sure &&
           !is_still(interval, &interval->to->balls[ball]) &&
           interval_arrives_in(interval, ball, flight) &&
           vec_dot(vec_sub(seen.x, last.x), vec_direction(last.v)) > seen.ex + last.ex;
}

Flaw check_pockets(const Interval *interval) {
    const Indices *balls = &interval->group.balls;
    for (size_t i = 0; interval->stage->world->pocket_count && i < balls->count; i++) {
        uint32_t ball = balls->items[i];
        const Meeting *entry = entry_of(interval, ball);
        if (!entry || interval->from->balls[ball].spurned || !is_overdue(interval, entry))
            continue;
        /* A ball that is off its tube has another fault, which may have come first. */
        if (interval->to->balls[ball].sunk ? has_flown_on(interval, entry)
                                           : !is_stray(interval, ball))
            return (Flaw){FLAW_PASSAGE, entry, 0};
    }
    return NO_FLAW;
}

/* A ball that is still on its flight may have yet to go in, and is followed for another interval.
 */
static uint32_t find_taker(Interval *interval, uint32_t ball) {
    const Sample *last = &interval->to->balls[ball];
    const Meeting *entry = entry_of(interval, ball);
    if (interval->forward.overwhelmed && !last->present)
        return (uint32_t)(interval->stage->ball_count + interval->stage->world->pieces.count - 1);
    if (!entry || !last->sunk || (last->spurned && last->present && !is_still(interval, last)))
        return 0;
    return !last->present || is_overdue(interval, entry) || is_stray(interval, ball)
               ? entry->contact.other
               : 0;
}

static void blame_escape(Interval *interval, uint32_t ball) {
    const Sample *first = &interval->from->balls[ball];
    Sample *last = &interval->to->balls[ball];
    const Stage *stage = interval->stage;
    Vec moved = vec_sub(last->x, first->x);
    if (!first->finite || !last->finite || interval->positions_only || is_still(interval, last) ||
        vec_distance(moved, shapes_laps(&stage->shapes, moved)) <=
            first->ex + last->ex + stage->allow.position)
        return;
    Charge charge = {.kind = CAROM_FAULT_MISSED_COLLISION};
    charge_add_contact(&charge, (Contact){ball, last->pocket, 0});
    text_printf(&charge.what, "'%s' has entered pocket '%s', and is still moving.",
                stage_id(stage, ball), stage_id(stage, last->pocket));
    charge_file(&charge, interval);
    last->pocket = 0;
    last->present = last->spurned = true;
}

void pockets_conclude(Interval *interval) {
    const Stage *stage = interval->stage;
    for (uint32_t ball = 0; stage->world->pocket_count && ball < stage->ball_count; ball++) {
        const Sample *first = &interval->from->balls[ball];
        Sample *last = &interval->to->balls[ball];
        last->spurned = last->sunk && (first->spurned || interval->marks[ball].blamed);
        if (first->pocket)
            blame_escape(interval, ball);
        else if (first->present && !last->paddle)
            last->pocket = find_taker(interval, ball);
        last->present = last->present && !last->pocket;
    }
}
