/* Naming a fault that shows as a kink in a ball's path. */
#include "study/verify/charge.h"

/* How nearly two vectors or speeds must agree to be called the same, as a share of their size. */
static const double ALIKE = 0.02;
/* A change in velocity of this share of the speed is a bounce, unless it is spread over the span.
 */
static const double ABRUPT = 0.25;

/* That puts its kink within this share of the span from the middle. */
static const double CENTRAL = 0.1;

static Vec kick_of(const Departure *departure) {
    return vec_sub(departure->after.v, departure->before.v);
}

static bool are_alike(Vec a, Vec b, double error) {
    return vec_distance(a, b) <= ALIKE * vec_length(a) + error;
}

bool is_due_bounce(const Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    const Meeting *due = departure->due;
    if (due->kind == MEETING_LOOSE)
        return false;
    Approach approach = meeting_approach(&interval->forward, due, departure->time);
    Gap gap = approach_gap(&approach, departure->time);
    double share = (1 + stage_restitution(stage, due->contact)) *
                   stage_reduced_mass(stage, due->contact) / stage->mass[departure->ball];
    share = departure->ball == due->contact.ball ? share : -share;
    const Vec normals[] = {gap.normal, due->normal};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        Vec v =
            vec_addmul(departure->before.v, share * vec_dot(normals[i], gap.velocity), normals[i]);
        Vec kick = vec_sub(vec_scale(stage->speed_kept, v), departure->before.v);
        Vec seen = kick_of(departure);
        if (stage_is_rough(stage, due->contact)) {
            kick = vec_scale(vec_dot(kick, normals[i]), normals[i]);
            seen = vec_scale(vec_dot(seen, normals[i]), normals[i]);
        }
        if (are_alike(kick, seen, departure->before.ev + departure->after.ev))
            return true;
    }
    return false;
}

/* Another suspect that was deflected at the same time the opposite way, or NO_INDEX. */
static uint32_t find_partner(const Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    Vec impulse = vec_scale(stage->mass[departure->ball], kick_of(departure));
    for (size_t i = 0; i < interval->suspects.balls.count; i++) {
        uint32_t ball = interval->suspects.balls.items[i];
        if (ball == departure->ball || interval->to->balls[ball].paddle ||
            !is_stray(interval, ball))
            continue;
        Departure other = departure_of(interval, ball);
        if (other.junction == JUNCTION_KINK &&
            fabs(other.time - departure->time) <= other.blur + departure->blur &&
            are_alike(impulse, vec_scale(-stage->mass[ball], kick_of(&other)), 0))
            return ball;
    }
    return NO_INDEX;
}

/* A wrong force, drag included, acts all the while: its kink is in the middle, or at a step. */
static bool is_abrupt(const Interval *interval, const Departure *departure) {
    double span = interval->course.span;
    double before = vec_length(departure->before.v);
    double after = vec_length(departure->after.v);
    double kick = vec_length(kick_of(departure));
    if (fabs(before - after) <= ALIKE * kick && kick > ALIKE * before)
        return true;
    bool central = fabs(departure->time - span / 2) <= CENTRAL * span;
    double force = 2 * interval->stage->g * span;
    return kick > ABRUPT * fmax(before, after) &&
           (!central || vec_dot(departure->before.v, departure->after.v) <= 0) && kick > force;
}

/* Names a wall on whose carrier the kink is, beyond its end; or a pocket beside which it stops. */
static void name_phantom(Charge *charge, Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    const Tube *at = &departure->before;
    double speed = vec_length(at->v);
    Contact contact = {departure->ball, stage->ball_count, 0};
    Contact best = {0};
    double least = INFINITY;
    for (; contact.other < stage->ball_count + stage->world->pieces.count; contact.other++) {
        if (!contact_has_edges(stage->world, contact))
            continue;
        const Shape *shape = stage_shape(stage, contact);
        Tube wall = tube_of_wall(stage, contact, &interval->from->stamp, 1);
        Vec middle = tube_at(&wall, at->from).x;
        for (int k = 0; k < stage->dimension; k++)
            middle.at[k] += (shape->box.low[k] + shape->box.high[k]) / 2;
        wall.x = vec_addmul(wall.x, 1, shapes_laps(&stage->shapes, vec_sub(at->x, middle)));
        Approach approach = approach_between(stage, contact, at, &wall, at->from, NO_LANE);
        Gap gap = approach_gap(&approach, at->from);
        if (gap.rate < 0 && vec_distance(at->x, middle) < least &&
            fabs(gap.gap) <= gap.ex + speed * (departure->blur + interval->forward.lag) +
                                 stage->allow.position) {
            least = vec_distance(at->x, middle);
            best = contact;
        }
    }
    if (least < INFINITY) {
        charge_add_contact(charge, best);
        text_printf(&charge->what, " (it is past the end of wall '%s')",
                    stage_id(stage, best.other));
    } else if (vec_largest(departure->after.v) == 0 &&
               pocket_nearest(&best, interval, departure->ball, at->x,
                              2 * stage->radius[departure->ball] + speed * interval->course.span) <
                   INFINITY) {
        charge_add_contact(charge, best);
        text_printf(&charge->what, " (it stops outside pocket '%s')", stage_id(stage, best.other));
    }
}

void charge_kink(Charge *charge, Interval *interval, const Departure *departure) {
    const Stage *stage = interval->stage;
    const Meeting *due = departure->due;
    const char *id = carom_world_id(stage->world, departure->ball);
    Phrase time = inquiry_time(interval->inquiry, interval->course.clock + departure->time);
    bool timely = due && departure->time >= due->early - departure->blur &&
                  departure->time <= due->late + departure->blur;
    uint32_t partner = find_partner(interval, departure);
    if (due && (timely || is_due_bounce(interval, departure) || departure->time > due->late)) {
        timely = timely && !has_right_velocity(interval, departure->ball);
        charge->kind = timely ? CAROM_FAULT_WRONG_IMPULSE : CAROM_FAULT_WRONG_TIME;
        charge_add_contact(charge, due->contact);
        stage_name(&charge->what, stage, due->contact);
        if (timely)
            text_printf(&charge->what,
                        " collide at t = %s, and leave with the wrong velocities: ", time.chars);
        else
            text_printf(&charge->what, " should have collided at t = %s, and did at t = %s: ",
                        inquiry_time(interval->inquiry, interval->course.clock + due->at).chars,
                        time.chars);
    } else if (partner != NO_INDEX) {
        charge->kind = CAROM_FAULT_FALSE_COLLISION;
        charge_add_contact(charge, contact_of(departure->ball, partner));
        stage_name(&charge->what, stage, contact_of(departure->ball, partner));
        text_printf(&charge->what,
                    " bounce off each other at t = %s without touching: ", time.chars);
    } else if (is_abrupt(interval, departure)) {
        charge->kind = CAROM_FAULT_FALSE_COLLISION;
        text_printf(&charge->what, "'%s' bounces at t = %s, when it touches nothing", id,
                    time.chars);
        if (interval->inquiry->faults.count < CAROM_MAX_LISTED_FAULTS)
            name_phantom(charge, interval, departure);
        text_add(&charge->what, ": ");
    } else {
        charge_drift(charge, interval, departure->ball);
        return;
    }
    charge_describe_stray(charge, interval, departure->ball);
    Flaw energy =
        charge->kind == CAROM_FAULT_WRONG_IMPULSE && group_has(&interval->group, departure->ball)
            ? check_energy(interval)
            : NO_FLAW;
    if (energy.kind != FLAW_NONE)
        text_printf(&charge->what, " The energy changes by %s.",
                    dial_show_change(&interval->inquiry->energy, energy.amount).chars);
}

void charge_paddle(Charge *charge, const Interval *interval, uint32_t paddle) {
    const Envelope *envelope = &interval->forward;
    for (size_t i = 0; i < envelope->meetings.count && !has_right_velocity(interval, paddle); i++) {
        const Meeting *meeting = &envelope->meetings.items[i];
        if (meeting->contact.other != paddle || meeting->kind >= MEETING_SEEN)
            continue;
        charge->kind = CAROM_FAULT_WRONG_IMPULSE;
        charge_add_contact(charge, meeting->contact);
        text_printf(&charge->what, "'%s' has an infinite mass, and is deflected by '%s': ",
                    stage_id(interval->stage, paddle),
                    stage_id(interval->stage, meeting->contact.ball));
        charge_describe_stray(charge, interval, paddle);
        return;
    }
    charge_drift(charge, interval, paddle);
}

static void write_spin(Text *text, const Stage *stage, uint32_t ball, Spin spin, const Dial *time) {
    Vec rate = vec_scale(1 / (stage->radius[ball] * time->scale), spin.rim);
    if (stage->dimension == 2)
        text_printf(text, "%.9g", rate.at[2] + 0.0);
    else
        text_printf(text, "(%.9g, %.9g, %.9g)", rate.at[0] + 0.0, rate.at[1] + 0.0,
                    rate.at[2] + 0.0);
    text_printf(text, "%s%s", *time->suffix ? " per" : "", time->suffix);
}

void charge_spin(Charge *charge, const Interval *interval) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    const uint32_t *ball = interval->group.balls.items;
    while (envelope_may_leave(envelope, *ball) ||
           interval_spins_as(interval, *ball, envelope->runners[*ball].spin))
        ball++;
    const Runner *runner = &envelope->runners[*ball];
    charge->kind = runner->meetings == NO_INDEX ? CAROM_FAULT_DRIFT : CAROM_FAULT_WRONG_IMPULSE;
    if (runner->meetings == NO_INDEX) {
        text_add(&charge->what, "In free flight");
    } else {
        charge_add_contact(charge, envelope->meetings.items[runner->meetings].contact);
        text_add(&charge->what, "After the collision of ");
        stage_name(&charge->what, stage, charge->first);
    }
    LIST_PUSH(charge->objects, *ball);
    text_printf(&charge->what, ", '%s' should have the spin ", stage_id(stage, *ball));
    write_spin(&charge->what, stage, *ball, runner->spin, &interval->inquiry->time);
    text_add(&charge->what, ", and has ");
    write_spin(&charge->what, stage, *ball, interval->to->balls[*ball].spin,
               &interval->inquiry->time);
    text_add(&charge->what, ".");
}
