#include "study/verify/charge.h"

void charge_add_contact(Charge *charge, Contact contact) {
    charge->first = charge->objects.count ? charge->first : contact;
    LIST_PUSH(charge->objects, contact.ball);
    LIST_PUSH(charge->objects, contact.other);
}

static void name_objects(carom_fault *fault, const Charge *charge, const Stage *stage) {
    for (size_t i = 0; i < charge->objects.count; i++) {
        uint32_t object = charge->objects.items[i];
        const char *id = stage_id(stage, object);
        if (object < stage->ball_count)
            fault_name(&fault->balls, &fault->ball_count, id);
        else
            fault_name(&fault->walls, &fault->wall_count, id);
    }
}

/* The extract needs all the balls that the named ones meet, or they would not get to the fault. */
static void extract_first(Interval *interval, const Charge *charge, const carom_fault *fault) {
    Envelope *envelope = &interval->forward;
    SCOPED(group_clear) Group group = {0};
    uint64_t *marks = memory_new(interval->stage->ball_count, sizeof *marks);
    for (uint32_t ball = 0; ball < interval->stage->ball_count; ball++) {
        marks[ball] = envelope->runners[ball].gathering;
        envelope->runners[ball].gathering = 0;
    }
    for (size_t i = 0; i < charge->objects.count; i++)
        if (charge->objects.items[i] < interval->stage->ball_count &&
            envelope_has(envelope, charge->objects.items[i]))
            envelope_gather(&group, envelope, charge->objects.items[i]);
    for (uint32_t ball = 0; ball < interval->stage->ball_count; ball++)
        envelope->runners[ball].gathering = marks[ball];
    free(marks);
    if (group.balls.count > 0)
        interval->inquiry->result.extract =
            extract_world(interval, &group, &charge->objects, fault);
}

void charge_file(Charge *charge, Interval *interval) {
    Inquiry *inquiry = interval->inquiry;
    carom_fault *fault =
        inquiry_accuse(inquiry, charge->kind, &interval->from->stamp, &interval->to->stamp);
    for (size_t i = 0; i < charge->objects.count; i++)
        if (charge->objects.items[i] < interval->stage->ball_count)
            interval->marks[charge->objects.items[i]].blamed = true;
    if (fault) {
        name_objects(fault, charge, interval->stage);
        fault->what = text_take(&charge->what);
    }
    if (fault && charge->kind == CAROM_FAULT_MISSED_COLLISION) {
        Overlap *overlap = overlaps_lookup(&interval->overlaps[1], charge->first);
        if (overlap) {
            overlap->broken = true;
            overlap->fault = (uint32_t)inquiry->faults.count - 1;
        }
    }
    if (fault && inquiry->faults.count == 1)
        extract_first(interval, charge, fault);
    free(charge->objects.items);
    text_clear(&charge->what);
}

void charge_missed(Charge *charge, const Interval *interval, const Meeting *meeting) {
    charge->kind = CAROM_FAULT_MISSED_COLLISION;
    charge_add_contact(charge, meeting->contact);
    stage_name(&charge->what, interval->stage, meeting->contact);
    bool pocket = meeting->kind == MEETING_POCKET;
    text_printf(&charge->what, " should have %s %s t = %s, and %s.", pocket ? "met" : "collided",
                meeting->kind == MEETING_BOUNCE ? "at" : "near",
                inquiry_time(interval->inquiry, interval->course.clock + meeting->at).chars,
                pocket ? "the ball stayed on the table" : "went on undisturbed");
}

/* Whether it has a ball's centre past a wall that has one side. */
static bool is_escape(const Stage *stage, const Overlap *overlap) {
    return overlap->broken && stage_is_piece(stage, overlap->contact) &&
           !contact_is_two_sided(stage->world, overlap->contact) &&
           !stage_shape(stage, overlap->contact)->corner &&
           overlap->depth > stage->radius[overlap->contact.ball];
}

static void charge_escape(Charge *charge, const Interval *interval, Contact contact) {
    charge->kind = CAROM_FAULT_INVALID;
    charge_add_contact(charge, contact);
    text_printf(&charge->what, "'%s' is on the wrong side of wall '%s'.",
                stage_id(interval->stage, contact.ball), stage_id(interval->stage, contact.other));
    interval->to->balls[contact.ball].escaped = true;
}

void charge_overlap(Charge *charge, const Interval *interval, Contact contact) {
    if (is_escape(interval->stage, overlaps_lookup(&interval->overlaps[1], contact))) {
        charge_escape(charge, interval, contact);
        return;
    }
    charge->kind = CAROM_FAULT_OVERLAP;
    charge_add_contact(charge, contact);
    stage_name(&charge->what, interval->stage, contact);
    double depth = overlaps_lookup(&interval->overlaps[1], contact)->depth;
    text_printf(&charge->what, " overlap by %s, and should at most touch.",
                dial_show(&interval->inquiry->length, depth, 3).chars);
}

static void describe_state(Text *text, const Interval *interval, Vec x, Vec v) {
    stage_write(text, interval->stage, x, &interval->inquiry->length);
    if (interval->positions_only)
        return;
    text_add(text, " with the velocity ");
    stage_write(text, interval->stage, v, &interval->inquiry->speed);
}

void charge_describe_stray(Charge *charge, const Interval *interval, uint32_t ball) {
    const Sample *sample = &interval->to->balls[ball];
    Tube due = tube_at(runner_last_flight(&interval->forward.runners[ball]), interval->course.span);
    LIST_PUSH(charge->objects, ball);
    text_printf(&charge->what, "'%s' %s be at ", carom_world_id(interval->stage->world, ball),
                interval->forward.runners[ball].knot == NO_INDEX ? "should"
                                                                 : "would, if untouched,");
    describe_state(&charge->what, interval, due.x, due.v);
    text_add(&charge->what, ", and is at ");
    describe_state(&charge->what, interval, sample->x, sample->v);
    text_add(&charge->what, ".");
}

void charge_drift(Charge *charge, const Interval *interval, uint32_t ball) {
    charge->kind = CAROM_FAULT_DRIFT;
    text_add(&charge->what, "In free flight, ");
    charge_describe_stray(charge, interval, ball);
}

/* A ball that vanishes within its own width of a pocket was taken for pocketed. */
static bool blame_pocketing(Interval *interval, uint32_t ball) {
    enum { PLACES = 32 };
    const Stage *stage = interval->stage;
    const Tube *flight = runner_last_flight(&interval->forward.runners[ball]);
    double stride = (interval->course.span - flight->from) / PLACES;
    Charge charge = {.kind = CAROM_FAULT_FALSE_COLLISION};
    Contact pocket;
    for (int i = 0; i <= PLACES && !interval->to->balls[ball].listed; i++) {
        Tube at = tube_at(flight, flight->from + i * stride);
        double margin = 2 * stage->radius[ball] + vec_length(at.v) * interval->course.span;
        if (pocket_nearest(&pocket, interval, ball, at.x, margin) == INFINITY)
            continue;
        charge_add_contact(&charge, pocket);
        text_printf(&charge.what,
                    "'%s' leaves the table, and its centre has not entered pocket '%s'.",
                    stage_id(stage, ball), stage_id(stage, pocket.other));
        charge_file(&charge, interval);
        return true;
    }
    return false;
}

static void blame_absence(Interval *interval, uint32_t ball) {
    if (blame_pocketing(interval, ball))
        return;
    Charge charge = {.kind = CAROM_FAULT_INVALID};
    LIST_PUSH(charge.objects, ball);
    text_printf(&charge.what, "'%s' %s.", carom_world_id(interval->stage->world, ball),
                interval->to->balls[ball].listed ? "has a coordinate that is NaN or infinite"
                                                 : "is missing from the frame");
    charge_file(&charge, interval);
}

void blame_losses(Interval *interval) {
    const Stage *stage = interval->stage;
    const Sample *before = interval->from->balls;
    Sample *balls = interval->to->balls;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++)
        if (before[ball].present && !balls[ball].present && !balls[ball].pocket)
            blame_absence(interval, ball);
    for (size_t i = 0; i < interval->overlaps[1].count; i++) {
        const Overlap *overlap = &interval->overlaps[1].items[i];
        uint32_t ball = overlap->contact.ball;
        if (!is_escape(stage, overlap))
            continue;
        if (before[ball].present && !balls[ball].escaped) {
            Charge charge = {0};
            charge_escape(&charge, interval, overlap->contact);
            charge_file(&charge, interval);
        }
        balls[ball].present = false;
    }
}

/* Whether the sides were closing, and have since bounced off each other and met nothing else. */
static bool has_bounced(const Interval *interval, Contact contact) {
    const Stage *stage = interval->stage;
    Approach first = approach_in(stage, contact, interval->from, interval->course.lane);
    Gap gap = approach_gap(&first, 0);
    Vec impulses[2] = {VEC_ZERO, VEC_ZERO};
    double momentum = 0;
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Vec kick = vec_sub(interval->to->balls[ball].v, interval->from->balls[ball].v);
        kick = vec_addmul(kick, -interval->course.span, stage->gravity);
        if (stage->g > 0 && fabs(vec_dot(gap.normal, stage->gravity)) < stage->g / 4)
            kick = vec_across(kick, vec_direction(stage->gravity)); /* it may be on a floor */
        impulses[side] = vec_scale(stage->mass[ball], kick);
        momentum += stage->mass[ball] * vec_length(interval->from->balls[ball].v);
    }
    double least = -gap.rate * stage_reduced_mass(stage, contact) / 2;
    Vec rest = stage_is_wall(stage, contact) ? vec_across(impulses[0], gap.normal)
                                             : vec_addmul(impulses[0], 1, impulses[1]);
    return least > 0 && -vec_dot(impulses[0], gap.normal) > least &&
           (vec_length(rest) < least / 4 + (1 - stage->speed_kept) * 2 * momentum ||
            (stage_is_wall(stage, contact) && stage_is_rough(stage, contact)));
}

void blame_late_bounces(Interval *interval) {
    Inquiry *inquiry = interval->inquiry;
    for (size_t i = 0; i < interval->overlaps[0].count && !interval->positions_only; i++) {
        const Overlap *overlap = &interval->overlaps[0].items[i];
        carom_fault *fault =
            overlap->fault == NO_INDEX ? NULL : &inquiry->faults.items[overlap->fault];
        if (!fault || fault->kind != CAROM_FAULT_MISSED_COLLISION ||
            !interval->to->balls[overlap->contact.ball].present ||
            !has_bounced(interval, overlap->contact))
            continue;
        inquiry->result.counts[fault->kind]--;
        fault->kind = CAROM_FAULT_WRONG_TIME;
        inquiry->result.counts[fault->kind]++;
        Text what = {0};
        text_printf(&what, "%s They bounce only after t = %s.", fault->what,
                    inquiry_time(inquiry, interval->course.clock).chars);
        free(fault->what);
        fault->what = text_take(&what);
    }
}
