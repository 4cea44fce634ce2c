/* Laws that hold however a group's collisions went, and so stay sharp where its tubes are wide. */
#include "study/verify/interval.h"

static const Flaw SOUND = {FLAW_NONE, NULL, 0};

/* The deepest that a stepper may clip another ball between two steps, as a share of their reach. */
static const double DEEPEST_CLIP = 0.25;

double meeting_push(const Interval *interval, const Meeting *meeting) {
    double step = interval->stage->allow.step;
    bool repeats = meeting->kind == MEETING_LOOSE && step > 0;
    return meeting->speed * (repeats ? fmax(step, meeting->late - meeting->early) : step);
}

double group_velocity_slack(const Interval *interval) {
    const Group *group = &interval->group;
    const Allowance *allow = &interval->stage->allow;
    double speed = 0;
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        speed = fmax(speed, fmax(vec_length(interval->from->balls[ball].v),
                                 vec_length(interval->to->balls[ball].v)));
    }
    return allow->velocity + 2 * allowance_roundoff(allow, interval->course.span) * speed;
}

/* The two sides on the flights with which they came into a knot, if the sample has them still so.
 */
static bool is_undisturbed(Approach *approach, const Interval *interval, const Meeting *meeting) {
    const Tube *flights[2] = {NULL, NULL};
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

/* A stepper sees no contact whose chord is shorter than a step's travel. */
static bool has_passed_through(const Interval *interval, Contact contact, Approach approach) {
    const Allowance *allow = &interval->stage->allow;
    double end = interval->course.span - interval->course.blur;
    double travel = vec_length(approach.apart.v) * interval->forward.lag;
    double reach = approach.reach;
    double clip = reach - sqrt(fmax(0, reach * reach - travel * travel));
    approach.apart.ex += allow->position + fmin(clip, DEEPEST_CLIP * reach) +
                         envelope_solver_slack(&interval->forward, contact, &approach);
    if (approach.flat || end < approach.apart.from)
        return false;
    Gap first = approach_gap(&approach, approach.apart.from);
    return first.rate < 0 && approach_gap(&approach, end).rate > 0 &&
           approach_first_touch(&approach, SURELY, approach.apart.from, end) < INFINITY;
}

/* A contact that is overlapping and closing at one step has been taken by the next. */
static bool has_been_ignored(const Interval *interval, const Meeting *meeting) {
    const Stage *stage = interval->stage;
    const Allowance *allow = &stage->allow;
    const Course *course = &interval->course;
    if (allow->step == 0 || course->span + course->blur < allow->step || interval->positions_only)
        return false;
    for (int i = 0; i < 2; i++) {
        Approach approach =
            approach_in(stage, meeting->contact, i ? interval->to : interval->from, course->lane);
        Gap gap = approach_gap(&approach, 0);
        if (gap.gap + gap.ex + allow->position >= 0 ||
            gap.rate + gap.ev + allow->velocity + 2 * stage->g * allow->step >= 0)
            return false;
    }
    return true;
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
    return SOUND;
}

/* The normal is taken from the impulse that is seen, so a late contact does not blur the law. */
Flaw check_law(const Interval *interval) {
    const Stage *stage = interval->stage;
    const Meeting *meeting = group_sole_bounce(interval);
    if (!meeting || interval->positions_only || stage->speed_kept == 0)
        return SOUND;
    Contact contact = meeting->contact;
    double span = interval->course.span;
    int lane = interval->course.lane;
    Approach free = approach_between(stage, contact, &meeting->before[0], &meeting->before[1],
                                     meeting->at, lane);
    Tube arrivals[2] = {0};
    double error = free.apart.ev + 2 * group_velocity_slack(interval);
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        const Runner *runner = &interval->forward.runners[contact_side(contact, side)];
        arrivals[side] = interval_arrival(interval, contact_side(contact, side));
        error += arrivals[side].ev;
        if (runner->floor != NO_INDEX && vec_distance(runner->tube.a, meeting->before[side].a) > 0)
            return SOUND;
        error += runner->floor != NO_INDEX ? 2 * meeting->speed * meeting->cone : 0;
    }
    Vec seen = vec_sub(arrivals[1].v, arrivals[0].v);
    if (vec_distance(seen, tube_at(&free.apart, span).v) <= error)
        return SOUND;
    seen = vec_addmul(seen, meeting->at - span, free.apart.a);
    Vec kick = vec_sub(vec_scale(1 / stage->speed_kept, seen), free.apart.v);
    Vec normal = free.flat ? free.normal : vec_direction(kick);
    double window = meeting->late - meeting->early + stage->allow.step;
    error = (error + vec_length(free.apart.a) * window) / stage->speed_kept;
    double closing = -vec_dot(normal, free.apart.v);
    double turn = free.flat ? 0 : 2 * error / vec_length(kick) * vec_length(free.apart.v);
    double restitution = stage_restitution(stage, contact);
    if (fabs(vec_dot(kick, normal) - (1 + restitution) * closing) <= 3 * error + 2 * turn)
        return SOUND;
    return (Flaw){FLAW_LAW, meeting, vec_dot(kick, normal) / closing - 1};
}

/* What the errors in one ball's two samples, and those of its collisions, can do to its energy. */
static double energy_slack(const Interval *interval, uint32_t ball, double slack) {
    const Stage *stage = interval->stage;
    const Sample *sample = &interval->from->balls[ball];
    double span = interval->course.span;
    Tube last = interval_arrival(interval, ball);
    double first_ev = sample->ev + slack;
    double last_ev = last.ev + slack;
    double height = sample->ex + sample->push + last.ex + stage->g * stage->allow.step * span / 2;
    return stage->mass[ball] * ((vec_length(sample->v) + first_ev) * first_ev +
                                (vec_length(last.v) + last_ev) * last_ev + stage->g * height);
}

/* A push lifts a ball. So, in effect, does a stepper that adds gravity before a bounce. */
static double meeting_energy_slack(const Interval *interval, const Meeting *meeting, double slack) {
    const Stage *stage = interval->stage;
    double lift = stage->allow.position + meeting->speed * stage->allow.time;
    lift += (stage_is_wall(stage, meeting->contact) ? 3 : 1) * meeting_push(interval, meeting);
    if (meeting->kind == MEETING_SLIDE)
        lift += stage->g * stage->allow.step * (meeting->late - meeting->early);
    double sum = 0;
    for (int side = 0; side < stage_sides(stage, meeting->contact); side++) {
        double speed = meeting->kind == MEETING_BOUNCE ? vec_length(meeting->before[side].v) : 0;
        sum +=
            stage->mass[contact_side(meeting->contact, side)] * (stage->g * lift + speed * slack);
    }
    return sum;
}

/* Whatever the law, an impact begins at a contact that is closing at a speed w, and loses at least
 * (1 - e) mu w^2 / 2. Any that is closing when the knot is struck may be that one. */
static double least_loss(const Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    double least = INFINITY;
    double restitution = 0;
    for (size_t i = 0; i < interval->group.meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        Contact contact = meeting->contact;
        if (meeting->kind != MEETING_LOOSE)
            continue;
        const Runner *ball = &envelope->runners[contact.ball];
        const Runner *other =
            stage_is_wall(stage, contact) ? ball : &envelope->runners[contact.other];
        const Meeting *strike = &envelope->knots.items[ball->knot].strike;
        if (!strike->sure || strike->late >= interval->course.span - interval->course.blur)
            return 0;
        Approach approach = approach_between(stage, contact, &ball->entry, &other->entry,
                                             strike->at, interval->course.lane);
        Gap gap = approach_gap(&approach, strike->at);
        double speed = -gap.rate - gap.ev - stage->g * (strike->late - strike->early);
        restitution = fmax(restitution, stage_restitution(stage, contact));
        if (speed > 0 || contact_compare(contact, strike->contact) == 0)
            least = fmin(least, stage_reduced_mass(stage, contact) * pow(fmax(speed, 0), 2) / 2);
    }
    return least < INFINITY && stage->allow.step == 0 ? (1 - restitution) * least : 0;
}

Flaw check_energy(const Interval *interval) {
    const Stage *stage = interval->stage;
    const Group *group = &interval->group;
    double slack = group_velocity_slack(interval);
    double gain = 0;
    double allowed = 0;
    bool elastic = stage->speed_kept == 1;
    if (interval->positions_only)
        return SOUND;
    for (size_t i = 0; i < group->balls.count; i++) {
        uint32_t ball = group->balls.items[i];
        const Sample *first = &interval->from->balls[ball];
        gain += stage_energy(stage, ball, &interval->to->balls[ball], first->x) -
                stage_energy(stage, ball, first, first->x);
        allowed += energy_slack(interval, ball, slack);
    }
    for (size_t i = 0; i < group->meetings.count; i++) {
        const Meeting *meeting = group_meeting(interval, i);
        allowed += meeting_energy_slack(interval, meeting, slack);
        elastic = elastic && stage_restitution(stage, meeting->contact) == 1;
    }
    bool sound = elastic ? fabs(gain) <= allowed : gain + least_loss(interval) <= allowed;
    return sound ? SOUND : (Flaw){FLAW_ENERGY, group_sole_bounce(interval), gain};
}
