/* Which contacts a ball's tube may come to, and how soon. */
#include "study/verify/envelope.h"

/* So few balls need no grid. */
enum { FEW_BALLS = 24 };

/* Past this many prospects held, or pairs looked at, the interval is given up. */
enum { MAX_HELD = 10000, HELD_FOR_EACH_BALL = 24, MAX_WORK = 1000000, WORK_FOR_EACH_BALL = 600 };

static double contact_tolerance(const Envelope *envelope) {
    return envelope->course.lenient ? envelope->stage->allow.position : 0;
}

/* An engine that solves for a collision from a distance L loses about unit * L^2 / reach of the gap
 * to cancellation. It can have done so when either ball was last disturbed. */
double envelope_solver_slack(const Envelope *envelope, Contact pair, const Approach *approach) {
    const Allowance *allow = &envelope->stage->allow;
    if (approach->flat || allow->step > 0 || approach->reach == 0 || !envelope->course.lenient)
        return 0;
    double reach = fabs(approach->reach);
    double since = envelope->start[pair.ball].since;
    if (!approach->shape)
        since = fmax(since, envelope->start[pair.other].since);
    double length =
        vec_length(approach->apart.v) * (envelope->course.clock + envelope->end - since);
    return fmin(4 * allow->unit * length * length / reach, reach / 4);
}

Tube envelope_other(const Envelope *envelope, Contact contact) {
    const Course *course = &envelope->course;
    return stage_is_piece(envelope->stage, contact)
               ? tube_of_wall(envelope->stage, contact, &course->origin, course->backward ? -1 : 1)
               : envelope->runners[contact.other].tube;
}

Approach envelope_approach(const Envelope *envelope, Contact contact) {
    Tube other = envelope_other(envelope, contact);
    Approach approach =
        approach_between(envelope->stage, contact, &envelope->runners[contact.ball].tube, &other,
                         envelope->now, envelope->course.lane);
    approach.apart.ex +=
        contact_tolerance(envelope) + envelope_solver_slack(envelope, contact, &approach);
    return approach;
}

/* Sides that have just bounced are parting, and stay so unless something draws them together. */
static bool has_just_parted(const Envelope *envelope, Contact contact, const Approach *approach) {
    uint32_t bounce = envelope->runners[contact.ball].bounce;
    if (bounce == NO_INDEX ||
        contact_compare(envelope->meetings.items[bounce].contact, contact) != 0 ||
        envelope->meetings.items[bounce].joint)
        return false;
    /* Scaling a velocity may leave the ball slower than a wall that follows it. */
    if (stage_is_wall(envelope->stage, contact))
        return (envelope->stage->speed_kept == 1 ||
                vec_largest(envelope->meetings.items[bounce].before[1].v) == 0) &&
               (approach->flat ? vec_dot(approach->normal, approach->apart.a) >= 0
                               : !approach->hollow && vec_largest(approach->apart.a) == 0);
    return envelope->runners[contact.other].bounce == bounce && vec_largest(approach->apart.a) == 0;
}

/* A ball that has struck one side of a surface can't strike the other until it has been back to it.
 * One that slides on it never does. */
static double earliest_start(const Envelope *envelope, Contact contact, const Approach *approach) {
    const Runner *runner = &envelope->runners[contact.ball];
    const uint32_t lasts[] = {runner->floor, runner->bounce};
    double end = envelope->end + envelope->lag;
    for (size_t i = 0; i < COUNT_OF(lasts) && approach_is_two_sided(approach); i++) {
        if (lasts[i] == NO_INDEX)
            continue;
        const Meeting *last = &envelope->meetings.items[lasts[i]];
        Approach struck = envelope_approach(envelope, last->contact);
        if (!faces_are_opposed(approach, &struck, last->at))
            continue;
        return last->kind == MEETING_SLIDE || has_just_parted(envelope, last->contact, &struck)
                   ? INFINITY
                   : approach_first_chance(&struck, 0, envelope->now, end);
    }
    return envelope->now;
}

/* However a knot throws a ball about, it can't get behind a face while it stays between the edges.
 */
static bool is_screened(const Envelope *envelope, Contact contact, const Approach *approach) {
    if (!approach_is_two_sided(approach) || envelope->runners[contact.ball].knot == NO_INDEX)
        return false;
    const Meeting *strike = &envelope_knot(envelope, contact.ball)->strike;
    if (strike->contact.ball != contact.ball || !strike->front)
        return false;
    Approach struck = envelope_approach(envelope, strike->contact);
    return faces_are_opposed(approach, &struck, strike->early) &&
           face_first_exit(envelope->stage, &struck, strike->early, envelope->end) == INFINITY;
}

static double first_chance(const Envelope *envelope, Contact contact, const Approach *approach) {
    const Stage *stage = envelope->stage;
    double end = envelope->end + envelope->lag;
    uint32_t floor = envelope->runners[contact.ball].floor;
    if (stage_is_pocket(stage, contact))
        return approach_first_touch(approach, POSSIBLY, envelope->now, end);
    if (floor != NO_INDEX && !contact_compare(envelope->meetings.items[floor].contact, contact))
        return face_first_exit(stage, approach, envelope->now, end);
    if (has_just_parted(envelope, contact, approach) || is_screened(envelope, contact, approach))
        return INFINITY;
    /* A stepper may add a step's gravity before it looks at the contact. */
    return face_first_chance(stage, approach, stage->g * stage->allow.step, envelope->lag,
                             earliest_start(envelope, contact, approach), end);
}

static void predict(Envelope *envelope, Contact contact) {
    const Stage *stage = envelope->stage;
    const Runner *ball = &envelope->runners[contact.ball];
    const Runner *other = stage_is_wall(stage, contact) ? NULL : &envelope->runners[contact.other];
    Approach approach = envelope_approach(envelope, contact);
    double touch = first_chance(envelope, contact, &approach);
    if (touch == INFINITY)
        return;
    Prospect prospect = {fmax(envelope->now, touch - envelope->lag),
                         touch,
                         contact,
                         {ball->version, other ? other->version : 0},
                         approach.shape && vec_dot(approach.normal, stage->gravity) > 0};
    if (other && ball->knot != NO_INDEX && ball->knot == other->knot)
        LIST_PUSH(envelope->loose, prospect);
    else
        envelope_push(envelope, prospect);
}

/* A parabola stays within |a| s^2 / 8 of its chord. */
static Box sweep_ball(const Envelope *envelope, uint32_t ball) {
    const Stage *stage = envelope->stage;
    Tube first = tube_at(&envelope->runners[ball].tube, envelope->now);
    Tube last = tube_at(&first, envelope->end + envelope->lag);
    double span = last.from - first.from;
    double margin = stage->radius[ball] * (1 + 0.25 * (stage->allow.unit > DBL_EPSILON)) + last.ex +
                    contact_tolerance(envelope) + vec_largest(first.a) * span * span / 8 +
                    allowance_roundoff(&stage->allow, 0) * stage->shapes.size;
    Box box = {0};
    for (int k = 0; k < stage->dimension; k++) {
        box.low[k] = fmin(first.x.at[k], last.x.at[k]) - margin;
        box.high[k] = fmax(first.x.at[k], last.x.at[k]) + margin;
    }
    return box;
}

static bool box_meets_plane(const Stage *stage, const Box *box, Contact contact) {
    const Shape *plane = stage_shape(stage, contact);
    double side = contact_is_behind(stage->world, contact) ? -1 : 1;
    double least = -side * plane->scalar;
    for (int k = 0; k < stage->dimension; k++) {
        double slope = side * plane->vector.at[k];
        least += slope == 0 ? 0 : slope * (slope > 0 ? box->low[k] : box->high[k]);
    }
    return plane->piece->moves || !(least > 0);
}

static bool needs_atlas(const Envelope *envelope) {
    return envelope->balls.count > FEW_BALLS ||
           (envelope->stage->world->is_periodic && envelope->balls.count > 1);
}

/* A tube that may reach half way round a periodic box can't tell how often the ball has lapped it.
 */
static bool is_too_wide(const Envelope *envelope, const Tube *tube) {
    double width = tube->ex + tube->ev * fabs(envelope->end - tube->from);
    bool wide = !(tube->ev < ANY_SPEED) && envelope->stage->world->is_driven;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        double period = envelope->stage->shapes.period.at[k];
        wide = wide || (period > 0 && !(width + envelope->stage->allow.position < 0.45 * period));
    }
    return wide;
}

void envelope_place(Envelope *envelope, uint32_t ball) {
    envelope->overwhelmed |= is_too_wide(envelope, &envelope->runners[ball].tube);
    if (envelope->overwhelmed)
        return;
    envelope->boxes[ball] = sweep_ball(envelope, ball);
    if (needs_atlas(envelope))
        envelope->overwhelmed = !atlas_place(envelope->atlas, ball, &envelope->boxes[ball]);
}

static void predict_pair(Envelope *envelope, uint32_t ball, Site other) {
    const Sample *start = envelope->start;
    if (other.item != ball && envelope_has(envelope, other.item) &&
        !(start[ball].paddle && start[other.item].paddle))
        predict(envelope, stage_pair(envelope->stage, ball, other.item, other.image));
}

static void predict_pairs(Envelope *envelope, uint32_t ball, uint32_t least) {
    const Box *box = &envelope->boxes[ball];
    Sites *near = &envelope->near;
    if (!needs_atlas(envelope)) {
        for (size_t i = 0; i < envelope->balls.count; i++) {
            uint32_t other = envelope->balls.items[i];
            if (other >= least && boxes_meet(box, &envelope->boxes[other]))
                predict_pair(envelope, ball, (Site){other, 0});
        }
        return;
    }
    near->count = 0;
    envelope->overwhelmed = !atlas_search(envelope->atlas, box, near);
    envelope->work += near->count;
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i].item >= least)
            predict_pair(envelope, ball, near->items[i]);
}

static void predict_walls(Envelope *envelope, uint32_t ball) {
    const Stage *stage = envelope->stage;
    const Course *course = &envelope->course;
    const Box *box = &envelope->boxes[ball];
    Sites *near = &envelope->near;
    double sense = course->backward ? -1 : 1;
    double doubt = course->origin.blur +
                   allowance_roundoff(&stage->allow, course->origin.time) * course->origin.time;
    envelope->overwhelmed |= !shapes_near(
        near, &stage->shapes, box, course->origin.time + sense * (envelope->now - doubt),
        course->origin.time + sense * (envelope->end + envelope->lag + doubt));
    envelope->work += near->count - stage->world->plane_count;
    for (size_t i = 0; i < near->count; i++) {
        Contact contact = contact_with_site(stage->world, ball, near->items[i]);
        if (stage_shape(stage, contact)->piece->plane != NO_PLANE
                ? box_meets_plane(stage, box, contact)
                : stage_can_meet(stage, contact) &&
                      (course->fates || !stage_is_pocket(stage, contact)))
            predict(envelope, contact);
    }
}

void envelope_predict(Envelope *envelope, uint32_t ball, uint32_t least) {
    size_t count = envelope->balls.count;
    envelope->overwhelmed |=
        envelope->heap.count + envelope->loose.count > MAX_HELD + HELD_FOR_EACH_BALL * count ||
        envelope->work > MAX_WORK + WORK_FOR_EACH_BALL * count;
    if (!envelope->overwhelmed)
        predict_pairs(envelope, ball, least);
    if (!envelope->overwhelmed && !envelope->start[ball].paddle)
        predict_walls(envelope, ball);
}

void envelope_renew(Envelope *envelope, uint32_t ball) {
    envelope->runners[ball].version++;
    envelope_place(envelope, ball);
    envelope_predict(envelope, ball, 0);
}
