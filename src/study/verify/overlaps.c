/* The overlaps in a sample: which are too deep, and how far the rest let balls be pushed. */
#include "study/verify/interval.h"

enum { FEW_BALLS = 12 };

Overlap *overlaps_lookup(const Overlaps *overlaps, Contact contact) {
    Overlap key = {.contact = contact};
    return overlaps->count ? bsearch(&key, overlaps->items, overlaps->count, sizeof key, by_contact)
                           : NULL;
}

static void sort_overlaps(Overlaps *overlaps) {
    if (overlaps->count > 1)
        qsort(overlaps->items, overlaps->count, sizeof(Overlap), by_contact);
}

static void add_overlap(Overlaps *overlaps, Contact contact, double depth) {
    if (depth > 0)
        LIST_PUSH(*overlaps, (Overlap){contact, depth, false, NO_INDEX});
}

static void try_pair(Interval *interval, uint32_t ball, uint32_t other) {
    const Sample *balls = interval->to->balls;
    double reach = interval->stage->radius[ball] + interval->stage->radius[other];
    Vec apart = vec_sub(balls[ball].x, balls[other].x);
    if (balls[other].present && vec_dot(apart, apart) < reach * reach)
        add_overlap(&interval->overlaps[1], contact_of(ball, other), reach - vec_length(apart));
}

static void find_pairs(Interval *interval, uint32_t ball) {
    const Stage *stage = interval->stage;
    if (stage->ball_count <= FEW_BALLS) {
        for (uint32_t other = 0; other < ball; other++)
            try_pair(interval, ball, other);
        return;
    }
    Box box = {0};
    for (int k = 0; k < stage->dimension; k++) {
        box.low[k] = interval->to->balls[ball].x.at[k] - stage->radius[ball];
        box.high[k] = interval->to->balls[ball].x.at[k] + stage->radius[ball];
    }
    grid_place(interval->grid, ball, &box);
    grid_search(interval->grid, &box, &interval->near);
    for (size_t i = 0; i < interval->near.count; i++)
        if (interval->near.items[i] < ball)
            try_pair(interval, ball, interval->near.items[i]);
}

void overlaps_find(Interval *interval) {
    const Stage *stage = interval->stage;
    interval->overlaps[1].count = 0;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *sample = &interval->to->balls[ball];
        if (!sample->present)
            continue;
        find_pairs(interval, ball);
        for (uint32_t wall = 0; wall < stage->wall_count; wall++) {
            double height = vec_dot(stage->normals[wall], sample->x) - stage->offsets[wall];
            height = world_is_behind(stage->world, ball, wall) ? -height : height;
            add_overlap(&interval->overlaps[1], (Contact){ball, stage->ball_count + wall, 0},
                        stage->radius[ball] - height);
        }
    }
    sort_overlaps(&interval->overlaps[1]);
}

/* Balls in a lane that have swapped places overlap, however far apart they are. */
static void find_swaps(Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    const Sample *balls = interval->to->balls;
    Overlaps *overlaps = &interval->overlaps[1];
    for (size_t i = 0; i < envelope->meetings.count; i++) {
        const Meeting *meeting = &envelope->meetings.items[i];
        Contact pair = meeting->contact;
        if (stage_is_wall(stage, pair) || meeting->kind == MEETING_UNDONE)
            continue;
        double apart = vec_dot(meeting->normal, vec_sub(balls[pair.other].x, balls[pair.ball].x));
        if (apart < 0 && !overlaps_lookup(overlaps, pair)) {
            add_overlap(overlaps, pair,
                        stage->radius[pair.ball] + stage->radius[pair.other] - apart);
            sort_overlaps(overlaps);
        }
    }
}

/* The fastest that a contact can have closed in the interval. */
static double closing_speed(const Envelope *envelope, Contact contact) {
    double speed = 0;
    for (uint32_t i = envelope->runners[contact.ball].meetings; i != NO_INDEX;) {
        const Meeting *meeting = &envelope->meetings.items[i];
        if (contact_compare(meeting->contact, contact) == 0)
            speed = fmax(speed, meeting->speed);
        i = meeting->next[meeting->contact.ball != contact.ball];
    }
    return speed;
}

/* How far a ball may be pushed out of its overlaps, old and new, but for new ones at `contact`. */
static double push_on(const Interval *interval, uint32_t ball, Contact contact) {
    double push = interval->from->balls[ball].push;
    for (uint32_t i = interval->forward.runners[ball].meetings; i != NO_INDEX;) {
        const Meeting *meeting = &interval->forward.meetings.items[i];
        if (contact_compare(meeting->contact, contact) != 0)
            push += meeting->speed * interval->stage->allow.step;
        i = meeting->next[meeting->contact.ball != ball];
    }
    return push;
}

/* In a stepper an overlap may stay as it was, grow by what its sides are pushed out of others, and
 * on a wall sink by g h^2 in each step. Each side's push includes this overlap's own depth. */
static double stepper_depth(const Interval *interval, Contact contact) {
    const Stage *stage = interval->stage;
    const Overlap *before = overlaps_lookup(&interval->overlaps[0], contact);
    double push = push_on(interval, contact.ball, contact);
    if (stage_is_wall(stage, contact))
        return push + stage->g * stage->allow.step * interval->course.span;
    return push + push_on(interval, contact.other, contact) - (before ? before->depth : 0);
}

/* A contact that is taken late goes as deep as its speed takes it in that time. */
static double deepest_allowed(const Interval *interval, Contact contact) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    Approach approach = envelope_approach(envelope, contact);
    double depth = closing_speed(envelope, contact) * envelope->lag +
                   envelope_solver_slack(envelope, contact, &approach) +
                   (stage->allow.step > 0 ? stepper_depth(interval, contact) : 0);
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        depth += interval_arrival(interval, ball).ex + interval->from->balls[ball].ex;
    }
    return depth;
}

void overlaps_judge(Interval *interval) {
    const Stage *stage = interval->stage;
    Envelope *envelope = &interval->forward;
    if (interval->course.lane != NO_LANE)
        find_swaps(interval);
    for (size_t i = 0; i < interval->overlaps[1].count; i++) {
        Overlap *overlap = &interval->overlaps[1].items[i];
        Contact contact = overlap->contact;
        const Overlap *before = overlaps_lookup(&interval->overlaps[0], contact);
        overlap->fault = before ? before->fault : NO_INDEX;
        overlap->broken =
            (before && before->broken) || !envelope_has(envelope, contact.ball) ||
            (!stage_is_wall(stage, contact) && !envelope_has(envelope, contact.other));
        if (overlap->broken || envelope->overwhelmed ||
            overlap->depth <= deepest_allowed(interval, contact))
            continue;
        overlap->broken = true;
        Approach approach = approach_in(stage, contact, interval->to, interval->course.lane);
        double end = interval->course.span;
        LIST_PUSH(envelope->meetings, (Meeting){contact, MEETING_SEEN, false, end, end, end,
                                                approach_gap(&approach, 0).normal, .cone = 1});
        envelope_link(envelope, (uint32_t)envelope->meetings.count - 1);
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t ball) {
    while (parents[ball] != ball)
        ball = parents[ball] = parents[parents[ball]];
    return ball;
}

/* A stepper may push either side out by the whole depth, and with it all the balls that it overlaps
 * in turn. An engine that goes back to the time of contact moves a ball by up to twice the depth.
 */
static void share_pushes(Interval *interval) {
    const Stage *stage = interval->stage;
    const Overlaps *overlaps = &interval->overlaps[0];
    Sample *balls = interval->to->balls;
    uint32_t *parents = interval->places;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++)
        parents[ball] = ball;
    for (size_t i = 0; i < overlaps->count; i++) {
        Contact contact = overlaps->items[i].contact;
        if (!stage_is_wall(stage, contact))
            parents[root_of(parents, contact.ball)] = root_of(parents, contact.other);
    }
    for (size_t i = 0; i < overlaps->count; i++)
        balls[root_of(parents, overlaps->items[i].contact.ball)].push +=
            overlaps->items[i].depth * (stage->allow.step > 0 ? 1 : 2);
    for (uint32_t ball = 0; ball < stage->ball_count; ball++)
        balls[ball].push = balls[root_of(parents, ball)].push;
}

void overlaps_pass_on(Interval *interval) {
    const Sample *balls = interval->to->balls;
    const Overlaps *found = &interval->overlaps[1];
    interval->overlaps[0].count = 0;
    for (size_t i = 0; i < found->count; i++) {
        Contact contact = found->items[i].contact;
        if (balls[contact.ball].present &&
            (stage_is_wall(interval->stage, contact) || balls[contact.other].present))
            LIST_PUSH(interval->overlaps[0], found->items[i]);
    }
    if (interval->overlaps[0].count > 0)
        share_pushes(interval);
}
