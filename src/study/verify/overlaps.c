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
        LIST_PUSH(*overlaps, (Overlap){contact, depth, .fault = NO_INDEX});
}

static void try_pair(Interval *interval, uint32_t ball, Site other) {
    const Stage *stage = interval->stage;
    const Sample *balls = interval->to->balls;
    double reach = stage->radius[ball] + stage->radius[other.item];
    Vec apart = vec_sub(balls[other.item].x, balls[ball].x);
    if (other.image != 0)
        apart = vec_addmul(apart, 1, shapes_shift(&stage->shapes, other.image));
    if (balls[other.item].present && vec_dot(apart, apart) < reach * reach &&
        !(balls[ball].paddle && balls[other.item].paddle))
        add_overlap(&interval->overlaps[1], stage_pair(stage, ball, other.item, other.image),
                    reach - vec_length(apart));
}

static void find_pairs(Interval *interval, uint32_t ball, const Box *box) {
    const Stage *stage = interval->stage;
    Sites *near = &interval->near;
    if (stage->ball_count <= (stage->world->is_periodic ? 1 : FEW_BALLS)) {
        for (uint32_t other = 0; other < ball; other++)
            try_pair(interval, ball, (Site){other, 0});
        return;
    }
    near->count = 0;
    if (!atlas_place(interval->atlas, ball, box) || !atlas_search(interval->atlas, box, near))
        return;
    for (size_t i = 0; i < near->count; i++)
        if (near->items[i].item < ball)
            try_pair(interval, ball, near->items[i]);
}

static double depth_in_piece(const Interval *interval, Contact contact) {
    const Stage *stage = interval->stage;
    const Shape *shape = stage_shape(stage, contact);
    if (shape->piece->plane != NO_PLANE && !shape->piece->moves) {
        double height = vec_dot(shape->vector, interval->to->balls[contact.ball].x) - shape->scalar;
        return stage->radius[contact.ball] -
               (contact_is_behind(stage->world, contact) ? -height : height);
    }
    if (stage_is_pocket(stage, contact) || !stage_can_meet(stage, contact))
        return 0;
    Approach approach = approach_in(stage, contact, interval->to, NO_LANE);
    Gap gap = approach_gap(&approach, 0);
    return gap.gap < 0 && face_is_faced(stage, &approach, &gap) ? -gap.gap : 0;
}

void overlaps_find(Interval *interval) {
    const Stage *stage = interval->stage;
    double time = interval->to->stamp.time;
    interval->overlaps[1].count = 0;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *sample = &interval->to->balls[ball];
        if (!sample->present)
            continue;
        Box box = box_round(sample->x, stage->radius[ball], stage->dimension);
        find_pairs(interval, ball, &box);
        if (sample->paddle || !shapes_near(&interval->near, &stage->shapes, &box, time, time))
            continue;
        for (size_t i = 0; i < interval->near.count; i++) {
            Contact contact = contact_with_site(stage->world, ball, interval->near.items[i]);
            add_overlap(&interval->overlaps[1], contact, depth_in_piece(interval, contact));
        }
    }
    sort_overlaps(&interval->overlaps[1]);
}

static bool are_opposed(const Interval *interval, Contact first, Contact second) {
    Approach approaches[] = {approach_in(interval->stage, first, interval->from, NO_LANE),
                             approach_in(interval->stage, second, interval->from, NO_LANE)};
    return vec_dot(approach_gap(&approaches[0], 0).normal, approach_gap(&approaches[1], 0).normal) <
           -0.99;
}

bool overlaps_have_crossing(const Interval *interval, Contact contact) {
    const Overlaps *overlaps = &interval->overlaps[0];
    for (const Overlap *other = overlaps->items; other < LIST_END(*overlaps); other++)
        if (other->contact.ball == contact.ball && other->contact.other != contact.other &&
            !other->broken && contact_has_edges(interval->stage->world, other->contact) &&
            contact_has_edges(interval->stage->world, contact) &&
            other->depth > interval->stage->radius[contact.ball] &&
            are_opposed(interval, contact, other->contact))
            return true;
    return false;
}

/* In a knot, this is only the likelier side. */
static bool came_from_front(const Interval *interval, const Meeting *meeting) {
    if (meeting->kind != MEETING_LOOSE)
        return meeting->front;
    Approach approach = meeting_approach(&interval->forward, meeting, meeting->before[0].from);
    Gap first = approach_gap(&approach, approach.apart.from);
    return meeting->late - meeting->early < FEW_STEPS * interval->stage->allow.step &&
           first.gap + approach.radius > 0;
}

/* A stepper's ball may sink past its centre into a face, or right out of a hollow, and so be where
 * no scan finds the overlap. It is there if it came from the front, or was already. */
static void find_crossings(Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    Overlaps *overlaps = &interval->overlaps[1];
    for (size_t i = 0; i < envelope->meetings.count; i++) {
        const Meeting *meeting = &envelope->meetings.items[i];
        Contact contact = meeting->contact;
        const Overlap *before = overlaps_lookup(&interval->overlaps[0], contact);
        if (!stage_is_piece(stage, contact) || meeting->kind >= MEETING_SEEN ||
            !interval->to->balls[contact.ball].present || overlaps_lookup(overlaps, contact))
            continue;
        Approach approach = approach_in(stage, contact, interval->to, NO_LANE);
        double depth = -approach_gap(&approach, 0).gap;
        double deepest = (before ? before->depth : 0) + 2 * meeting->speed * envelope->lag;
        bool came = (before ? !before->broken : came_from_front(interval, meeting)) &&
                    depth <= deepest && face_is_between(stage, &approach, NOMINALLY, 0) &&
                    !overlaps_have_crossing(interval, contact);
        if (depth > 0 && (came || !approach_is_two_sided(&approach))) {
            add_overlap(overlaps, contact, depth);
            overlaps->items[overlaps->count - 1].doubtful =
                approach_is_two_sided(&approach) && (before ? before->doubtful : !meeting->front);
            sort_overlaps(overlaps);
        }
    }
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
        if (stage_is_piece(stage, pair) || meeting->kind == MEETING_UNDONE || meeting->cone > 0)
            continue;
        Vec other = vec_addmul(balls[pair.other].x, 1, shapes_shift(&stage->shapes, pair.image));
        double apart = vec_dot(meeting->normal, vec_sub(other, balls[pair.ball].x));
        if (apart < 0 && !overlaps_lookup(overlaps, pair)) {
            add_overlap(overlaps, pair,
                        stage->radius[pair.ball] + stage->radius[pair.other] - apart);
            sort_overlaps(overlaps);
        }
    }
}

/* The fastest that a contact can have closed in the interval. A joint bounce may have been its. */
static double closing_speed(const Envelope *envelope, Contact contact) {
    double speed = 0;
    for (uint32_t i = envelope->runners[contact.ball].meetings; i != NO_INDEX;) {
        const Meeting *meeting = &envelope->meetings.items[i];
        if (contact_compare(meeting->contact, contact) == 0 ||
            (meeting->joint && stage_is_piece(envelope->stage, contact)))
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
    if (approach.shape)
        depth += tube_of_wall(stage, contact, &interval->to->stamp, 1).ex;
    for (int side = 0; side < contact_balls(stage->world, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        depth += interval_arrival(interval, ball).ex + interval->from->balls[ball].ex;
    }
    return depth;
}

/* A ball that goes through a wall overlaps one of its pieces after another. */
static bool was_in_wall(const Interval *interval, Contact contact) {
    const carom_world *world = interval->stage->world;
    const Overlaps *overlaps = &interval->overlaps[0];
    if (!contact_is_wall(world, contact) || contact_piece(world, contact)->plane != NO_PLANE)
        return false;
    for (const Overlap *old = overlaps->items; old < LIST_END(*overlaps); old++)
        if (old->broken && old->contact.ball == contact.ball &&
            contact_is_wall(world, old->contact))
            return true;
    return false;
}

static bool may_be_pocketed(const Envelope *envelope, Contact contact) {
    return envelope_may_leave(envelope, contact.ball) ||
           (!stage_is_piece(envelope->stage, contact) &&
            envelope_may_leave(envelope, contact.other));
}

void overlaps_judge(Interval *interval) {
    const Stage *stage = interval->stage;
    Envelope *envelope = &interval->forward;
    if (interval->course.lane != NO_LANE)
        find_swaps(interval);
    if (!world_has_only_planes(stage->world))
        find_crossings(interval);
    for (size_t i = 0; i < interval->overlaps[1].count; i++) {
        Overlap *overlap = &interval->overlaps[1].items[i];
        Contact contact = overlap->contact;
        const Overlap *before = overlaps_lookup(&interval->overlaps[0], contact);
        overlap->fault = before ? before->fault : NO_INDEX;
        overlap->broken =
            (before && before->broken) || !envelope_has(envelope, contact.ball) ||
            (!stage_is_piece(stage, contact) && !envelope_has(envelope, contact.other)) ||
            was_in_wall(interval, contact);
        if (overlap->broken || overlap->doubtful || envelope->overwhelmed ||
            may_be_pocketed(envelope, contact) ||
            overlap->depth <= deepest_allowed(interval, contact))
            continue;
        overlap->broken = true;
        Approach approach = approach_in(stage, contact, interval->to, interval->course.lane);
        double end = interval->course.span;
        LIST_PUSH(envelope->meetings,
                  (Meeting){contact, MEETING_SEEN, .early = end, .at = end, .late = end,
                            .normal = approach_gap(&approach, 0).normal, .cone = 1});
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
            (stage_is_piece(interval->stage, contact) || balls[contact.other].present))
            LIST_PUSH(interval->overlaps[0], found->items[i]);
    }
    if (interval->overlaps[0].count > 0)
        share_pushes(interval);
}
