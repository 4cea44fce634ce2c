/* Knots: balls whose collisions among themselves are not followed one by one.
 *
 * Measure velocities with the norm |v|^2 = sum of m v^2 + I w^2, from a frame u in which the knot's
 * walls do no work. No collision raises |v - u|, so each ball's velocity stays within
 * 2 |v - u| / sqrt(m) of the one that it came with. That numerator is the knot's spread. */
#include "study/verify/envelope.h"

/* A large knot's tubes are widened by more than is needed, so that it is seldom done. */
enum { SMALL_KNOT = 4 };
static const double HEADROOM = 1.25;

static uint32_t knot_of(Envelope *envelope, uint32_t ball, const Meeting *meeting) {
    Runner *runner = &envelope->runners[ball];
    if (runner->knot != NO_INDEX)
        return runner->knot;
    const Stage *stage = envelope->stage;
    runner->entry = runner->tube;
    runner->tube = tube_at(&runner->tube, meeting->early);
    runner->knot = (uint32_t)envelope->knots.count;
    runner->next = runner->bounce = NO_INDEX;
    runner->granted = -1;
    double mass = stage->mass[ball];
    double noise = runner->tube.ev + (envelope->course.lenient ? stage->allow.velocity : 0);
    Knot knot = {.first = ball,
                 .size = 1,
                 .birth = meeting->early,
                 .mass = mass,
                 .velocity =
                     vec_addmul(runner->tube.v, envelope->end - meeting->early, stage->gravity),
                 .noise = mass * noise * noise,
                 .rest = rest_of_world(stage),
                 .granted = -1,
                 .strike = *meeting};
    if (runner->floor != NO_INDEX)
        rest_join(&knot.rest, rest_of_meeting(stage, &envelope->meetings.items[runner->floor]));
    if (stage->world->is_rough) {
        double weight = mass * stage->inertia[ball];
        knot.energy = weight * vec_dot(runner->spin.rim, runner->spin.rim);
        knot.noise += weight * runner->spin.error * runner->spin.error;
    }
    LIST_PUSH(envelope->knots, knot);
    return runner->knot;
}

static void offer_strike(Knot *knot, const Meeting *meeting) {
    const Meeting *strike = &knot->strike;
    if (meeting->sure == strike->sure ? meeting->early < strike->early : meeting->sure)
        knot->strike = *meeting;
}

static uint32_t merge(Envelope *envelope, uint32_t first, uint32_t second) {
    if (first == second)
        return first;
    Knot *knots = envelope->knots.items;
    uint32_t index = knots[first].size >= knots[second].size ? first : second;
    Knot *knot = &knots[index];
    Knot *other = &knots[first + second - index];
    for (uint32_t ball = other->first, next = 0; ball != NO_INDEX; ball = next) {
        Runner *runner = &envelope->runners[ball];
        next = runner->next;
        runner->knot = index;
        runner->next = knot->first;
        knot->first = ball;
    }
    Vec difference = vec_sub(other->velocity, knot->velocity);
    double share = other->mass / (knot->mass + other->mass);
    knot->energy += other->energy + knot->mass * share * vec_dot(difference, difference);
    knot->velocity = vec_addmul(knot->velocity, share, difference);
    knot->mass += other->mass;
    knot->noise += other->noise;
    knot->size += other->size;
    knot->birth = fmin(knot->birth, other->birth);
    knot->granted = fmin(knot->granted, other->granted);
    rest_join(&knot->rest, other->rest);
    offer_strike(knot, &other->strike);
    other->size = 0;
    return index;
}

uint32_t knot_tie(Envelope *envelope, const Meeting *meeting) {
    Contact contact = meeting->contact;
    uint32_t index = knot_of(envelope, contact.ball, meeting);
    if (stage_is_wall(envelope->stage, contact))
        rest_join(&envelope->knots.items[index].rest, rest_of_meeting(envelope->stage, meeting));
    else
        index = merge(envelope, index, knot_of(envelope, contact.other, meeting));
    offer_strike(&envelope->knots.items[index], meeting);
    LIST_PUSH(envelope->loose, (Prospect){.early = meeting->early, .contact = contact});
    return index;
}

/* With no walls the frame falls with the balls. With them, gravity adds to |v - u| at the rate
 * g sqrt(mass), and the velocities that it was measured with were moved to the end by as much. */
static double spread_of(const Envelope *envelope, const Knot *knot) {
    const Rest *rest = &knot->rest;
    Vec drift = vec_sub(knot->velocity, rest->velocity);
    double across =
        rest->walls == 1 ? vec_dot(drift, rest->normal) : (rest->walls ? vec_length(drift) : 0);
    double fall = rest->walls ? 2 * envelope->stage->g * (envelope->end - knot->birth) : 0;
    return 2 * (sqrt(knot->energy + knot->mass * across * across) +
                sqrt(knot->mass) * (fall + rest->error)) +
           sqrt(knot->noise);
}

/* A stepper may also push a ball out of an overlap, by a step's travel. */
static void widen(Envelope *envelope, uint32_t ball, double spread) {
    Runner *runner = &envelope->runners[ball];
    double ev = spread / sqrt(envelope->stage->mass[ball]);
    if (runner->granted >= 0)
        runner->tube = tube_at(&runner->tube, envelope->now);
    runner->tube.ex += (ev - runner->tube.ev) * envelope->stage->allow.step;
    runner->tube.ev = ev;
    runner->granted = spread;
    runner->version++; /* for no prospect of its older tubes to count */
    envelope_renew(envelope, ball);
}

void knot_loosen(Envelope *envelope, uint32_t index) {
    Knot *knot = &envelope->knots.items[index];
    double needed = spread_of(envelope, knot);
    envelope->overwhelmed |= knot->rest.lost;
    if (needed <= knot->granted)
        return;
    double spread = knot->size > SMALL_KNOT ? HEADROOM * needed : needed;
    knot->granted = INFINITY;
    for (uint32_t ball = knot->first; ball != NO_INDEX; ball = envelope->runners[ball].next) {
        if (envelope->runners[ball].granted < needed)
            widen(envelope, ball, spread);
        knot->granted = fmin(knot->granted, envelope->runners[ball].granted);
    }
}

static int by_contact_and_time(const void *a, const void *b) {
    const Prospect *first = a;
    const Prospect *second = b;
    int order = contact_compare(first->contact, second->contact);
    return order ? order : (first->early > second->early) - (first->early < second->early);
}

/* The separation stays within `stray` of where it nominally begins. */
static Meeting loose_meeting(Envelope *envelope, const Prospect *prospect) {
    envelope->now = envelope->end;
    Approach approach = envelope_approach(envelope, prospect->contact);
    const Tube *last = &approach.apart;
    Tube first = tube_at(last, prospect->early);
    double span = last->from - first.from;
    double speed = vec_length(first.v) + vec_length(first.a) * span;
    double stray = last->ex + speed * span;
    double distance = vec_length(first.x);
    Meeting meeting = {.contact = prospect->contact,
                       .kind = MEETING_LOOSE,
                       .early = prospect->early,
                       .at = prospect->early,
                       .late = envelope->end,
                       .normal = approach_gap(&approach, prospect->early).normal,
                       .cone = approach.flat ? 0 : (stray < distance ? stray / distance : 1)};
    if (approach.flat)
        speed = fabs(vec_dot(first.v, meeting.normal)) + vec_length(first.a) * span;
    meeting.speed = speed + last->ev;
    for (int side = 0; side < stage_sides(envelope->stage, meeting.contact); side++)
        meeting.before[side] = envelope->runners[contact_side(meeting.contact, side)].entry;
    if (stage_is_wall(envelope->stage, meeting.contact))
        meeting.before[1] = envelope_other(envelope, meeting.contact);
    return meeting;
}

/* Whether the knot's only contact can bounce but once, so that what was foreseen of it holds. */
static bool is_lone(const Envelope *envelope, const Meeting *strike) {
    const Stage *stage = envelope->stage;
    Approach approach = meeting_approach(envelope, strike, strike->early);
    for (int side = 0; side < stage_sides(stage, strike->contact); side++) {
        uint32_t floor = envelope->runners[contact_side(strike->contact, side)].floor;
        if (floor != NO_INDEX &&
            (stage_is_rough(stage, strike->contact) ||
             fabs(vec_dot(envelope->meetings.items[floor].normal, strike->normal)) > strike->cone))
            return false;
    }
    Gap gap = approach_gap(&approach, strike->early);
    double remaining = envelope->end - strike->early + 2 * envelope->lag;
    double pull = approach_pull(&approach, &gap, remaining);
    /* Friction may turn all of a spin into speed along a hollow. */
    double rim = vec_length(strike->spins[0].rim) + strike->spins[0].error;
    if (approach.hollow && stage_is_rough(stage, strike->contact))
        pull += stage->inertia[strike->contact.ball] * rim * rim / fabs(approach.reach);
    double rebound =
        stage_restitution(stage, strike->contact) * stage->speed_kept * (-gap.rate - gap.ev);
    return !strike->joint && (pull <= 0 || rebound > pull * remaining);
}

/* Nothing is then known of any one ball. */
static void tie_all(Envelope *envelope) {
    envelope->meetings.count = envelope->loose.count = envelope->knots.count = 0;
    LIST_PUSH(envelope->knots, (Knot){.first = NO_INDEX, .strike.sure = true});
    for (size_t i = 0; i < envelope->balls.count; i++) {
        Runner *runner = &envelope->runners[envelope->balls.items[i]];
        runner->tube.ex = runner->tube.ev = INFINITY;
        runner->entry = runner->tube;
        runner->bounce = runner->floor = runner->pocket = NO_INDEX;
        runner->knot = 0;
        runner->granted = INFINITY;
    }
}

/* The spread bounds a change of spin too. With no friction, a spin can only be scaled down. */
static void loosen_spins(Envelope *envelope) {
    const Stage *stage = envelope->stage;
    for (size_t i = 0; stage->world->has_spin && i < envelope->balls.count; i++) {
        uint32_t ball = envelope->balls.items[i];
        Runner *runner = &envelope->runners[ball];
        Spin *spin = &runner->spin;
        if (runner->knot == NO_INDEX || envelope->start[ball].paddle || stage->radius[ball] == 0)
            continue;
        if (stage->world->is_rough)
            spin->error =
                fmin(runner->granted / sqrt(stage->mass[ball] * stage->inertia[ball]), ANY_SPEED);
        else if (stage->speed_kept < 1)
            spin->error += vec_length(spin->rim);
        if (envelope->overwhelmed && (stage->world->is_rough || stage->speed_kept < 1))
            spin->error = ANY_SPEED;
    }
}

void knots_conclude(Envelope *envelope) {
    if (envelope->overwhelmed)
        tie_all(envelope);
    loosen_spins(envelope);
    Prospect *loose = envelope->loose.items;
    if (envelope->loose.count > 1)
        qsort(loose, envelope->loose.count, sizeof *loose, by_contact_and_time);
    size_t count = 0;
    for (size_t i = 0; i < envelope->loose.count; i++) {
        if (count > 0 && contact_compare(loose[count - 1].contact, loose[i].contact) == 0)
            continue;
        loose[count++] = loose[i];
        envelope->knots.items[envelope->runners[loose[i].contact.ball].knot].contacts++;
    }
    for (size_t i = 0; i < count; i++) {
        const Knot *knot = &envelope->knots.items[envelope->runners[loose[i].contact.ball].knot];
        Meeting meeting = knot->strike;
        meeting.kind = MEETING_LONE;
        if (knot->contacts > 1 || !is_lone(envelope, &meeting))
            meeting = loose_meeting(envelope, &loose[i]);
        LIST_PUSH(envelope->meetings, meeting);
    }
}
