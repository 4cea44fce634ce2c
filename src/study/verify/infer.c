#include "study/verify/infer.h"

#include <string.h>

/* Three samples are trusted over a tube only if they are this much sharper. */
enum { SHARPER = 100 };

void inference_init(Inference *inference, const Stage *stage) {
    *inference = (Inference){.blurred = memory_new(stage->ball_count, sizeof(bool)),
                             .pending = memory_new(stage->ball_count, sizeof(bool))};
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *start = &stage->start.balls[ball];
        inference->energy += stage_energy(stage, ball, start, start->x);
    }
}

void inference_clear(Inference *inference) {
    text_clear(&inference->stamp.formula);
    free(inference->blurred);
    free(inference->pending);
}

/* The velocity at `last` of a free flight from `first`, with its bound. */
static Tube chord(const Stage *stage, uint32_t ball, const Snapshot *first, const Snapshot *last,
                  Vec acceleration) {
    const Sample *a = &first->balls[ball];
    const Sample *b = &last->balls[ball];
    double span = last->stamp.time - first->stamp.time;
    double blur = first->stamp.blur + last->stamp.blur;
    if (!a->present || !(span > 2 * blur))
        return (Tube){.ev = INFINITY};
    Vec mean = vec_scale(1 / span, vec_sub(b->x, a->x));
    double error = a->ex + a->push + b->ex + stage->allow.position + vec_length(mean) * blur +
                   allowance_roundoff(&stage->allow, span) * (vec_length(a->x) + vec_length(b->x));
    return (Tube){.from = last->stamp.time,
                  .v = vec_addmul(mean, span / 2, acceleration),
                  .a = acceleration,
                  .ev = error / (span - blur) + stage->allow.velocity +
                        stage->g * (stage->allow.step / 2 + blur)};
}

/* No ball has more kinetic energy than the whole world can spare. A faulty engine may have gained
 * some, so twice that is taken. */
static double twice_spare_energy(const Interval *interval) {
    const Stage *stage = interval->stage;
    double energy = stage_keeps_energy(stage) ? 0 : INFINITY;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *start = &stage->start.balls[ball];
        const Sample *now = &interval->to->balls[ball];
        energy +=
            stage_energy(stage, ball, start, start->x) +
            (now->present ? stage->mass[ball] * stage->g * vec_distance(now->x, start->x) : 0);
    }
    return 2 * energy;
}

/* A ball that goes to and fro in step with the samples seems to move along the walls that turn it.
 */
static bool may_be_aliased(const Interval *interval, uint32_t ball, const Tube *carried,
                           const Tube *seen) {
    const Stage *stage = interval->stage;
    double range = (vec_length(carried->v) + carried->ev) * interval->course.span;
    const Envelope *envelope = &interval->forward;
    for (uint32_t i = envelope->runners[ball].meetings;
         range > 2 * stage->radius[ball] && i != NO_INDEX;) {
        const Meeting *meeting = &envelope->meetings.items[i];
        Vec drift = vec_sub(seen->v, meeting->before[1].v);
        if (stage_is_wall(stage, meeting->contact) &&
            (meeting->cone > 0 ? vec_length(drift) : fabs(vec_dot(meeting->normal, drift))) <=
                seen->ev)
            return true;
        i = meeting->next[meeting->contact.ball != ball];
    }
    return false;
}

/* The ball's velocity at the end if it flew freely, on its floor if it has one; or else no tube.
 * Where its own tube can't tell, three samples on one parabola do. */
static Tube measure(const Interval *interval, uint32_t ball, const Snapshot *earlier,
                    const Tube *carried) {
    const Stage *stage = interval->stage;
    const Envelope *envelope = &interval->forward;
    const Runner *runner = &envelope->runners[ball];
    bool followed = envelope_has(envelope, ball);
    bool slides =
        followed && runner->floor != NO_INDEX && envelope->meetings.items[runner->floor].early == 0;
    Vec acceleration = slides ? runner->tube.a : stage->gravity;
    Tube last = chord(stage, ball, interval->from, interval->to, acceleration);
    if (slides)
        last.ev += sqrt(2 * stage->g * (interval->to->balls[ball].ex + stage->allow.position)) +
                   2 * stage->g * stage->allow.step;
    if (interval->marks[ball].blamed || !followed || envelope->overwhelmed)
        return (Tube){.ev = INFINITY};
    if (runner->meetings == NO_INDEX || (slides && runner->meetings == runner->floor))
        return last;
    Tube before = earlier ? chord(stage, ball, earlier, interval->from, acceleration)
                          : (Tube){.ev = INFINITY};
    before = tube_at(&before, last.from);
    bool smooth = before.ev < INFINITY && vec_distance(before.v, last.v) <= before.ev + last.ev;
    bool fits = vec_distance(carried->v, last.v) <= carried->ev + last.ev;
    return runner->knot != NO_INDEX && smooth && fits && carried->ev > SHARPER * last.ev &&
                   !may_be_aliased(interval, ball, carried, &last)
               ? last
               : (Tube){.ev = INFINITY};
}

static void infer_ball(Inference *inference, Interval *interval, uint32_t ball,
                       const Snapshot *earlier, double energy) {
    const Stage *stage = interval->stage;
    const Runner *runner = &interval->forward.runners[ball];
    Sample *sample = &interval->to->balls[ball];
    if (sample->paddle) {
        sample->v = stage->start.balls[ball].v;
        sample->ev = 0;
        return;
    }
    bool followed = envelope_has(&interval->forward, ball) && !interval->marks[ball].blamed;
    Tube carried =
        followed ? tube_at(&runner->tube, interval->course.span) : (Tube){.ev = INFINITY};
    carried.ev += stage->allow.velocity + stage->g * interval->course.blur;
    Tube measured = measure(interval, ball, earlier, &carried);
    const Tube *best = measured.ev < carried.ev ? &measured : &carried;
    double fastest = fmin(sqrt(2 * energy / stage->mass[ball]), ANY_SPEED) + stage->allow.velocity +
                     stage->g * stage->allow.step;
    if (interval->inquiry->faults.count > 0)
        fastest += vec_length(chord(stage, ball, interval->from, interval->to, VEC_ZERO).v);
    sample->v = best->ev < fastest ? best->v : VEC_ZERO;
    sample->ev = fmin(best->ev, fastest);
    bool struck = !followed || (runner->knot != NO_INDEX &&
                                envelope_knot(&interval->forward, ball)->strike.sure);
    inference->blurred[ball] |= struck;
    inference->pending[ball] = (inference->pending[ball] || struck) && best != &measured;
}

static int64_t count_faults(const Inquiry *inquiry) {
    int64_t count = 0;
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++)
        count += inquiry->result.counts[kind];
    return count;
}

static void blame_energy(const Inference *inference, Interval *interval, double gain) {
    const Stage *stage = interval->stage;
    carom_fault *fault = inquiry_accuse(interval->inquiry, CAROM_FAULT_WRONG_IMPULSE,
                                        &inference->stamp, &interval->to->stamp);
    if (!fault)
        return;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++)
        if (inference->blurred[ball])
            fault_name(&fault->balls, &fault->ball_count, carom_world_id(stage->world, ball));
    Text what = {0};
    text_printf(&what,
                "The flights after these balls' collisions show a change of %s in the energy, "
                "which their restitution does not allow.",
                dial_show_change(&interval->inquiry->energy, gain).chars);
    fault->what = text_take(&what);
}

/* Under gravity a stepper's energy wanders with each step, so that is left out. */
static void check_inferred_energy(Inference *inference, Interval *interval) {
    const Stage *stage = interval->stage;
    double energy = 0;
    double error = 0;
    bool known = true;
    bool struck = false;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *sample = &interval->to->balls[ball];
        double speed = vec_length(sample->v) + sample->ev;
        double height = sample->ex + stage->allow.position;
        energy += stage_energy(stage, ball, sample, stage->start.balls[ball].x);
        error +=
            stage->mass[ball] * (speed * (sample->ev + stage->allow.velocity) + stage->g * height);
        inference->slack +=
            stage->mass[ball] *
            (speed * (stage->allow.velocity +
                      speed * allowance_roundoff(&stage->allow, interval->course.span)) +
             stage->g * height);
        known = known && sample->present && !inference->pending[ball];
        struck = struck || inference->blurred[ball];
    }
    if (!known || !stage_keeps_energy(stage) || stage->world->has_spin ||
        (stage->g > 0 && stage->allow.step > 0))
        return;
    double gain = energy - inference->energy;
    if (struck && count_faults(interval->inquiry) == inference->faults &&
        (world_is_elastic(stage->world) ? fabs(gain) : gain) > inference->slack + error)
        blame_energy(inference, interval, gain);
    stamp_copy(&inference->stamp, &interval->to->stamp);
    inference->energy = energy;
    inference->slack = error;
    inference->faults = count_faults(interval->inquiry);
    memset(inference->blurred, 0, stage->ball_count * sizeof *inference->blurred);
}

void infer_velocities(Inference *inference, Interval *interval, const Snapshot *earlier) {
    double energy = twice_spare_energy(interval);
    for (uint32_t ball = 0; ball < interval->stage->ball_count; ball++)
        if (interval->to->balls[ball].present)
            infer_ball(inference, interval, ball, earlier, energy);
    check_inferred_energy(inference, interval);
}
