/* How a collision changes tubes. */
#include "study/verify/envelope.h"
#include "study/verify/grip.h"

/* A bounce whose normal is less certain than this is not followed. */
static const double WIDEST_CONE = 0.5;

/* A ball is taken to slide once it hops by no more than this many steps' gravity. */
enum { SETTLING_STEPS = 3 };

static double half_window(const Meeting *meeting) {
    return fmax(meeting->at - meeting->early, meeting->late - meeting->at);
}

/* Within the window the true separation stays within `across` of the nominal normal's line, and is
 * at least `along` out along it. */
static double cone_of(const Approach *approach, const Meeting *meeting, const Gap *gap) {
    if (approach->flat)
        return 0;
    double window = half_window(meeting);
    double stray = approach_gap(approach, meeting->late).ex +
                   vec_length(approach->apart.a) * window * window / 2;
    double across = stray + vec_length(vec_across(gap->velocity, gap->normal)) * window;
    double along = gap->distance - fabs(gap->rate) * window - stray;
    return along > 0 ? across / hypot(across, along) : 1;
}

/* Whether a ball that may touch a face at a time comes to it from the front. One that starts near
 * the carrier may have struck it from behind. */
static bool comes_from_front(const Envelope *envelope, const Approach *approach, Contact contact,
                             double touch) {
    if (!approach_is_two_sided(approach) ||
        (touch <= 2 * envelope->lag && envelope->start[contact.ball].facing == contact.other))
        return true;
    Gap gap = approach_gap(approach, touch);
    double flown = touch - envelope->runners[contact.ball].tube.from;
    return gap.gap + approach->radius >
               2 * gap.ex + face_lateness(approach, envelope->lag, touch) ||
           (flown > envelope->lag && gap.gap >= gap.ex / 2);
}

/* Sets what follows from the meeting's window. */
static void measure(Meeting *meeting, const Envelope *envelope, const Approach *approach) {
    Gap gap = approach_gap(approach, meeting->at);
    meeting->normal = gap.normal;
    meeting->cone = cone_of(approach, meeting, &gap);
    meeting->speed = fabs(gap.rate) + approach->apart.ev +
                     vec_length(gap.velocity) * 2 * meeting->cone +
                     vec_length(approach->apart.a) * (half_window(meeting) + envelope->lag);
}

Meeting meeting_foresee(const Envelope *envelope, const Prospect *prospect) {
    Contact contact = prospect->contact;
    Approach approach = envelope_approach(envelope, contact);
    double horizon = envelope->end + envelope->lag;
    double last = approach_first_touch(&approach, SURELY, prospect->touch, horizon) + envelope->lag;
    Meeting meeting = {.contact = contact,
                       .front = comes_from_front(envelope, &approach, contact, prospect->touch),
                       .early = envelope->now};
    if (last < INFINITY) {
        Gap gap = approach_gap(&approach, last);
        bool within = stage_is_pocket(envelope->stage, contact) && gap.gap + gap.ex < 0;
        meeting.sure = (within || gap.rate + gap.ev < 0) && meeting.front &&
                       face_first_exit(envelope->stage, &approach, envelope->now, last) == INFINITY;
    }
    /* These may be touched now without a collision, and struck somewhere else later. */
    if (!meeting.sure && (approach.hollow || approach_is_two_sided(&approach)))
        last = INFINITY;
    meeting.late = fmax(meeting.early, fmin(last, envelope->end));
    meeting.at =
        fmin(approach_first_touch(&approach, NOMINALLY, prospect->touch, horizon), meeting.late);
    measure(&meeting, envelope, &approach);
    meeting.before[0] = envelope->runners[contact.ball].tube;
    meeting.before[1] = envelope_other(envelope, contact);
    for (int side = 0; side < contact_balls(envelope->stage->world, contact); side++)
        meeting.spins[side] = envelope->runners[contact_side(contact, side)].spin;
    return meeting;
}

/* The first bounce is then off one piece or the other, within the window that is sure. Whether a
 * second follows is for the new tube to tell. A sum of sines is no less than the sine of the sum.
 */
bool meeting_absorb(Meeting *meeting, const Envelope *envelope, const Prospect *prospect) {
    const Stage *stage = envelope->stage;
    Contact contact = prospect->contact;
    if (!stage_is_piece(stage, contact) || !stage_is_piece(stage, meeting->contact) ||
        !stage_are_alike(stage, contact, meeting->contact) ||
        vec_distance(stage_shape(stage, contact)->velocity,
                     stage_shape(stage, meeting->contact)->velocity) > 0)
        return false;
    Meeting other = *meeting;
    Approach approach = envelope_approach(envelope, contact);
    measure(&other, envelope, &approach);
    double cone = other.cone + vec_distance(other.normal, meeting->normal) + DBL_EPSILON;
    meeting->cone = fmax(meeting->cone, cone);
    meeting->speed = fmax(meeting->speed, other.speed);
    meeting->joint = true;
    return true;
}

static Vec floor_of(const Envelope *envelope, uint32_t ball) {
    uint32_t floor = envelope->runners[ball].floor;
    return floor == NO_INDEX ? VEC_ZERO : envelope->meetings.items[floor].normal;
}

/* A blow that drives a sliding ball into its floor, or off it, is a simultaneous impact. */
static bool leaves_floors_alone(const Envelope *envelope, const Meeting *meeting) {
    bool rough = stage_is_rough(envelope->stage, meeting->contact);
    double leeway = meeting->cone + allowance_roundoff(&envelope->stage->allow, 0);
    for (int side = 0; side < stage_sides(envelope->stage, meeting->contact); side++) {
        Vec floor = floor_of(envelope, contact_side(meeting->contact, side));
        if (fabs(vec_dot(floor, meeting->normal)) > leeway || (rough && vec_largest(floor) > 0))
            return false;
    }
    return true;
}

/* A bounce, as of its nominal time. */
typedef struct Blow {
    const Meeting *meeting;
    Approach approach;
    double restitution;
    double kept;
    Traction traction;
} Blow;

/* The ball's velocity changes by `share` times the closing speed, along the normal. An error in
 * either velocity goes through the same linear map, and a turn of the normal by a sine `cone` adds
 * share * cone * |relative velocity|. */
static Tube deflected(const Envelope *envelope, const Blow *blow, int side) {
    const Stage *stage = envelope->stage;
    const Allowance *allow = &stage->allow;
    const Meeting *meeting = blow->meeting;
    const Tube *apart = &blow->approach.apart;
    uint32_t ball = contact_side(meeting->contact, side);
    double share =
        (1 + blow->restitution) * stage_reduced_mass(stage, meeting->contact) / stage->mass[ball];
    Tube tube = tube_at(&meeting->before[side], meeting->at);
    Tube old = tube;
    tube.v = vec_addmul(tube.v, (side ? -share : share) * vec_dot(meeting->normal, apart->v),
                        meeting->normal);
    tube.v = vec_addmul(tube.v, (side ? 1 : -1) / stage->mass[ball], blow->traction.impulse);
    tube.v = vec_scale(blow->kept, tube.v);
    double window = half_window(meeting);
    bool in_lane = blow->approach.flat && !stage_is_wall(stage, meeting->contact);
    double own = fmax(fabs(1 - share), !in_lane);
    double fall =
        (share * vec_length(apart->a) + fabs(1 - blow->kept) * stage->g) * (window + allow->step);
    double turn =
        share * meeting->cone * vec_length(apart->v) + blow->traction.error / stage->mass[ball];
    Vec floor = floor_of(envelope, ball);
    if (vec_largest(floor) > 0) {
        double lift = vec_dot(vec_sub(tube.v, old.v), floor);
        turn = 2 * turn + fabs(lift);
        tube.v = vec_addmul(tube.v, -lift, floor);
    }
    tube.ev = blow->kept * (own * old.ev + share * (apart->ev - old.ev) + turn + fall) +
              allowance_roundoff(allow, 0) * (vec_length(old.v) + vec_length(apart->v)) +
              (envelope->course.lenient ? allow->velocity : 0);
    /* A kink that comes s late moves the new flight by s times the kick. At a flat contact, the
     * part of s that is due to the errors in position makes them go through that linear map too. */
    double kick = vec_distance(tube.v, old.v) + tube.ev + old.ev;
    if (blow->approach.flat && blow->kept == 1 && !meeting->joint &&
        !stage_is_rough(stage, meeting->contact))
        tube.ex =
            own * old.ex + share * (apart->ex - old.ex) + kick * envelope->lag + fall * window;
    else
        tube.ex += kick * window;
    tube.ex += meeting->speed * allow->step + allowance_roundoff(allow, 0) * vec_length(tube.x);
    return tube;
}

static void record(Envelope *envelope, const Meeting *meeting, MeetingKind kind) {
    LIST_PUSH(envelope->meetings, *meeting);
    envelope->meetings.items[envelope->meetings.count - 1].kind = kind;
}

/* Turned back, friction that reached its cap has no one past. */
static bool grip(Blow *blow, Spin spins[2], const Envelope *envelope) {
    const Stage *stage = envelope->stage;
    const Meeting *meeting = blow->meeting;
    const Tube *apart = &blow->approach.apart;
    bool backward = envelope->course.backward;
    if (backward && stage_tangential(stage, meeting->contact) == 0)
        return false;
    double fall = vec_length(apart->a) * (half_window(meeting) + stage->allow.step);
    Scrape scrape = {meeting->contact, meeting->normal,      meeting->cone,     apart->v,
                     apart->ev + fall, {spins[0], spins[1]}, blow->restitution, backward};
    blow->traction = scrape_traction(stage, &scrape);
    for (int side = 0; side < stage_sides(stage, meeting->contact); side++) {
        spins[side] = scrape_spin(stage, &scrape, &blow->traction, side);
        spins[side].error += envelope->course.lenient ? stage->allow.velocity : 0;
    }
    return !backward || !blow->traction.capped;
}

bool meeting_rebound(Rebound *rebound, const Envelope *envelope, const Meeting *meeting) {
    const Stage *stage = envelope->stage;
    Contact contact = meeting->contact;
    if (meeting->cone > WIDEST_CONE || !leaves_floors_alone(envelope, meeting))
        return false;
    Blow blow = {meeting, meeting_approach(envelope, meeting, meeting->at),
                 stage_restitution(stage, contact), .kept = stage->speed_kept};
    blow.approach.apart.ex += envelope->course.lenient ? stage->allow.position : 0;
    if (envelope->course.backward) {
        if (blow.restitution == 0 || blow.kept == 0)
            return false;
        blow.restitution = 1 / blow.restitution;
        blow.kept = 1 / blow.kept;
    }
    rebound->spins[0] = meeting->spins[0];
    rebound->spins[1] = meeting->spins[1];
    if (stage_is_rough(stage, contact) && !grip(&blow, rebound->spins, envelope))
        return false;
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        Spin *spin = &rebound->spins[side];
        rebound->tubes[side] = deflected(envelope, &blow, side);
        *spin = (Spin){vec_scale(blow.kept, spin->rim), blow.kept * spin->error};
    }
    return true;
}

bool meeting_bounce(Envelope *envelope, const Meeting *meeting) {
    const Stage *stage = envelope->stage;
    Contact contact = meeting->contact;
    Rebound rebound;
    if (!meeting->sure || !(meeting->late < envelope->course.span - envelope->course.blur) ||
        !meeting_rebound(&rebound, envelope, meeting))
        return false;
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        Runner *runner = &envelope->runners[contact_side(contact, side)];
        runner->tube = rebound.tubes[side];
        runner->spin = rebound.spins[side];
        runner->bounce = (uint32_t)envelope->meetings.count;
    }
    record(envelope, meeting, MEETING_BOUNCE);
    for (int side = 0; side < stage_sides(stage, contact); side++)
        envelope_renew(envelope, contact_side(contact, side));
    return true;
}

/* How far the tolerance can have lifted a ball off its floor. Each bounce may do so again, so an
 * engine that does it at all shows it at the end. */
static double lift_of(const Envelope *envelope, Contact contact, double tolerance, double pull) {
    const Piece *piece = stage_shape(envelope->stage, contact)->piece;
    if (!envelope->course.last || piece->plane == NO_PLANE || piece->moves)
        return tolerance;
    Tube last = tube_of_sample(envelope->stage, &envelope->course.last[contact.ball], 0);
    Approach approach = approach_between(envelope->stage, contact, &last, &(Tube){0}, 0, NO_LANE);
    Gap gap = approach_gap(&approach, 0);
    double speed = fabs(gap.rate) + gap.ev;
    return fmin(tolerance, 2 * (fabs(gap.gap) + gap.ex) + speed * speed / pull);
}

/* However often it bounces, the energy of its motion across the wall does not rise. That bounds its
 * speed across the wall by `hop`, as does all that gravity can add. Along it nothing changes. */
bool meeting_settle(Envelope *envelope, const Meeting *meeting) {
    const Stage *stage = envelope->stage;
    Runner *runner = &envelope->runners[meeting->contact.ball];
    double pull = vec_dot(stage->gravity, meeting->normal);
    if (!contact_is_flat(stage->world, meeting->contact) || !(pull > 0) ||
        runner->floor != NO_INDEX || stage->speed_kept < 1 || meeting->joint ||
        stage_is_rough(stage, meeting->contact))
        return false;
    Approach approach = envelope_approach(envelope, meeting->contact);
    Gap gap = approach_gap(&approach, meeting->early);
    double step = stage->allow.step;
    /* A centre on the carrier may be under it, unless the ball is at rest there. */
    bool on_top = !approach_is_two_sided(&approach) ||
                  gap.gap + approach.radius > gap.ex + fabs(gap.rate) * envelope->lag ||
                  (fabs(gap.gap) <= gap.ex && fabs(gap.rate) <= gap.ev);
    if (!on_top || !face_is_between(stage, &approach, SURELY, meeting->early))
        return false;
    if (fabs(gap.rate) > pull * fmax((envelope->end - meeting->early) / 2, SETTLING_STEPS * step))
        return false;
    double speed = fabs(gap.rate) + gap.ev;
    double remaining = envelope->end - meeting->early + step;
    Tube tube = tube_at(&runner->tube, meeting->early);
    double height = fabs(gap.gap) + tube.ex +
                    lift_of(envelope, meeting->contact, fmax(0, gap.ex - tube.ex), pull);
    double hop =
        fmin(sqrt(speed * speed + 2 * pull * height) + 2 * pull * step, speed + pull * remaining);
    tube.v = vec_addmul(tube.v, gap.rate, gap.normal);
    tube.a = vec_across(tube.a, gap.normal);
    tube.ex += hop * step;
    tube.ev = hypot(tube.ev, hop);
    Meeting slide = *meeting;
    slide.late = envelope->end;
    slide.speed = hop;
    runner->tube = tube;
    runner->bounce = NO_INDEX;
    runner->floor = (uint32_t)envelope->meetings.count;
    record(envelope, &slide, MEETING_SLIDE);
    runner->version++; /* for no prospect of its older tubes to count */
    envelope_renew(envelope, meeting->contact.ball);
    return true;
}
