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
        if (are_alike(kick, kick_of(departure), departure->before.ev + departure->after.ev))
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
        if (ball == departure->ball || !is_stray(interval, ball))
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

void charge_kink(Charge *charge, const Interval *interval, const Departure *departure) {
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
        text_printf(&charge->what, "'%s' bounces at t = %s, when it touches nothing: ", id,
                    time.chars);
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
