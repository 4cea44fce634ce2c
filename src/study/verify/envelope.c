/* The order of events in an envelope. Each is taken at the earliest time that it may happen. */
#include "study/verify/envelope.h"

#include "base/heap.h"

/* So few balls need no grid. */
enum { FEW_BALLS = 24 };

/* Past this many meetings in an interval, the rest are tied into knots, so memory is bounded. */
enum { MAX_MEETINGS = 100000, MEETINGS_FOR_EACH_BALL = 4 };

/* Past this many prospects held, or pairs looked at, the interval is given up. */
enum { MAX_HELD = 10000, HELD_FOR_EACH_BALL = 24, MAX_WORK = 1000000, WORK_FOR_EACH_BALL = 600 };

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
                           .grid = grid_new(stage->ball_count, stage->dimension)};
}

void envelope_clear(Envelope *envelope) {
    grid_free(envelope->grid);
    free(envelope->runners);
    free(envelope->boxes);
    free(envelope->balls.items);
    free(envelope->near.items);
    free(envelope->heap.items);
    free(envelope->meetings.items);
    free(envelope->loose.items);
    free(envelope->knots.items);
}

static double contact_tolerance(const Envelope *envelope) {
    return envelope->course.lenient ? envelope->stage->allow.position : 0;
}

/* An engine that solves for a collision from a distance L loses about unit * L^2 / reach of the gap
 * to cancellation. It can have done so when either ball was last disturbed. */
double envelope_solver_slack(const Envelope *envelope, Contact pair, const Approach *approach) {
    const Allowance *allow = &envelope->stage->allow;
    if (approach->flat || allow->step > 0 || approach->reach == 0 || !envelope->course.lenient)
        return 0;
    double since = fmax(envelope->start[pair.ball].since, envelope->start[pair.other].since);
    double length =
        vec_length(approach->apart.v) * (envelope->course.clock + envelope->end - since);
    return fmin(4 * allow->unit * length * length / approach->reach, approach->reach / 4);
}

Approach envelope_approach(const Envelope *envelope, Contact contact) {
    const Stage *stage = envelope->stage;
    const Tube *ball = &envelope->runners[contact.ball].tube;
    const Tube *other =
        stage_is_wall(stage, contact) ? ball : &envelope->runners[contact.other].tube;
    Approach approach =
        approach_between(stage, contact, ball, other, envelope->now, envelope->course.lane);
    approach.apart.ex +=
        contact_tolerance(envelope) + envelope_solver_slack(envelope, contact, &approach);
    return approach;
}

/* Sides that have just bounced are parting, and stay so unless something draws them together. */
static bool has_just_parted(const Envelope *envelope, Contact contact, const Approach *approach) {
    uint32_t bounce = envelope->runners[contact.ball].bounce;
    if (bounce == NO_INDEX ||
        contact_compare(envelope->meetings.items[bounce].contact, contact) != 0)
        return false;
    if (stage_is_wall(envelope->stage, contact))
        return vec_dot(approach->normal, approach->apart.a) >= 0;
    return envelope->runners[contact.other].bounce == bounce && vec_largest(approach->apart.a) == 0;
}

static void predict(Envelope *envelope, Contact contact) {
    const Stage *stage = envelope->stage;
    const Runner *ball = &envelope->runners[contact.ball];
    const Runner *other = stage_is_wall(stage, contact) ? NULL : &envelope->runners[contact.other];
    Approach approach = envelope_approach(envelope, contact);
    if (has_just_parted(envelope, contact, &approach))
        return;
    /* A stepper may add a step's gravity before it looks at the contact. */
    double touch = approach_first_chance(&approach, stage->g * stage->allow.step,
                                         envelope->end + envelope->lag);
    if (touch == INFINITY)
        return;
    Prospect prospect = {fmax(envelope->now, touch - envelope->lag),
                         touch,
                         contact,
                         {ball->version, other ? other->version : 0},
                         !other && vec_dot(approach.normal, stage->gravity) > 0};
    if (other && ball->knot != NO_INDEX && ball->knot == other->knot) {
        LIST_PUSH(envelope->loose, prospect);
        return;
    }
    LIST_PUSH(envelope->heap, prospect);
    heap_sift_up(envelope->heap.items, envelope->heap.count, BY_TIME);
}

/* A parabola stays within |a| s^2 / 8 of its chord. */
static Box sweep_ball(const Envelope *envelope, uint32_t ball) {
    const Stage *stage = envelope->stage;
    Tube first = tube_at(&envelope->runners[ball].tube, envelope->now);
    Tube last = tube_at(&first, envelope->end + envelope->lag);
    double span = last.from - first.from;
    double margin = stage->radius[ball] * (1 + 0.25 * (stage->allow.unit > DBL_EPSILON)) + last.ex +
                    contact_tolerance(envelope) + vec_largest(first.a) * span * span / 8;
    Box box = {0};
    for (int k = 0; k < stage->dimension; k++) {
        box.low[k] = fmin(first.x.at[k], last.x.at[k]) - margin;
        box.high[k] = fmax(first.x.at[k], last.x.at[k]) + margin;
    }
    return box;
}

static bool box_meets_wall(const Envelope *envelope, uint32_t ball, uint32_t wall) {
    const Stage *stage = envelope->stage;
    const Box *box = &envelope->boxes[ball];
    double side = world_is_behind(stage->world, ball, wall) ? -1 : 1;
    double least = -side * stage->offsets[wall];
    for (int k = 0; k < stage->dimension; k++) {
        double slope = side * stage->normals[wall].at[k];
        least += slope == 0 ? 0 : slope * (slope > 0 ? box->low[k] : box->high[k]);
    }
    return !(least > 0);
}

static void place(Envelope *envelope, uint32_t ball) {
    envelope->boxes[ball] = sweep_ball(envelope, ball);
    if (envelope->balls.count > FEW_BALLS)
        grid_place(envelope->grid, ball, &envelope->boxes[ball]);
}

/* Against the walls, and the balls numbered from `least`. */
static void predict_ball(Envelope *envelope, uint32_t ball, uint32_t least) {
    const Stage *stage = envelope->stage;
    const Box *box = &envelope->boxes[ball];
    const Indices *near = &envelope->balls;
    envelope->overwhelmed |= envelope->heap.count + envelope->loose.count >
                                 MAX_HELD + HELD_FOR_EACH_BALL * near->count ||
                             envelope->work > MAX_WORK + WORK_FOR_EACH_BALL * near->count;
    if (envelope->overwhelmed)
        return;
    if (near->count > FEW_BALLS) {
        grid_search(envelope->grid, box, &envelope->near);
        near = &envelope->near;
        envelope->work += near->count;
    }
    for (size_t i = 0; i < near->count; i++) {
        uint32_t other = near->items[i];
        if (other >= least && other != ball && boxes_meet(box, &envelope->boxes[other]) &&
            envelope_has(envelope, other))
            predict(envelope, contact_of(ball, other));
    }
    uint32_t floor = envelope->runners[ball].floor;
    for (uint32_t wall = 0; wall < stage->wall_count; wall++) {
        Contact contact = {ball, stage->ball_count + wall, 0};
        if (box_meets_wall(envelope, ball, wall) &&
            (floor == NO_INDEX || envelope->meetings.items[floor].contact.other != contact.other))
            predict(envelope, contact);
    }
}

void envelope_renew(Envelope *envelope, uint32_t ball) {
    envelope->runners[ball].version++;
    place(envelope, ball);
    predict_ball(envelope, ball, 0);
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
        runner->pass = envelope->pass;
        runner->bounce = runner->floor = runner->knot = runner->meetings = NO_INDEX;
        place(envelope, ball);
    }
    for (size_t i = 0; i < envelope->balls.count; i++)
        predict_ball(envelope, envelope->balls.items[i], envelope->balls.items[i]);
}

/* The bounce that a ball may still be waiting for, or NULL. */
static Meeting *open_bounce(const Envelope *envelope, uint32_t ball) {
    uint32_t bounce = envelope->runners[ball].bounce;
    Meeting *meeting = bounce == NO_INDEX ? NULL : &envelope->meetings.items[bounce];
    return meeting && envelope->now <= meeting->late ? meeting : NULL;
}

/* Until a bounce is sure to be over, its balls may still be on their old flights. */
static bool is_current(const Envelope *envelope, const Prospect *prospect) {
    for (int side = 0; side < stage_sides(envelope->stage, prospect->contact); side++) {
        uint32_t ball = contact_side(prospect->contact, side);
        uint32_t age = envelope->runners[ball].version - prospect->versions[side];
        const Meeting *open = open_bounce(envelope, ball);
        if (age > 1 || (age == 1 && (!open || !contact_compare(open->contact, prospect->contact))))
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
        runner->bounce = NO_INDEX;
    }
    return copy;
}

static void take(Envelope *envelope, const Prospect *prospect) {
    Contact contact = prospect->contact;
    bool free = envelope->meetings.count <
                MAX_MEETINGS + MEETINGS_FOR_EACH_BALL * (size_t)envelope->stage->ball_count;
    for (int side = 0; side < stage_sides(envelope->stage, contact); side++) {
        Meeting *open = open_bounce(envelope, contact_side(contact, side));
        if (open) {
            Meeting undone = undo(envelope, open);
            if (!contact_compare(undone.contact, contact) && meeting_settle(envelope, &undone))
                return;
            knot_tie(envelope, &undone);
        }
        free = free && envelope->runners[contact_side(contact, side)].knot == NO_INDEX;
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
            take(envelope, &prospect);
    }
    knots_conclude(envelope);
    for (uint32_t i = 0; i < envelope->meetings.count; i++)
        if (envelope->meetings.items[i].kind != MEETING_UNDONE)
            envelope_link(envelope, i);
}
