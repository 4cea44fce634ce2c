/* Velocities for a trace that has none. They start as the world's, go through the tubes, and are
 * measured afresh from each stretch of free flight. */
#include "study/verify/interval.h"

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
    double energy = 0;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *start = &stage->start.balls[ball];
        const Sample *now = &interval->to->balls[ball];
        energy +=
            stage_energy(stage, ball, start, start->x) +
            (now->present ? stage->mass[ball] * stage->g * vec_distance(now->x, start->x) : 0);
    }
    return 2 * energy;
}

static Tube best_estimate(const Interval *interval, uint32_t ball, const Snapshot *earlier) {
    const Stage *stage = interval->stage;
    const Runner *runner = &interval->forward.runners[ball];
    bool followed = envelope_has(&interval->forward, ball) && !interval->marks[ball].blamed;
    Tube best = followed ? tube_at(&runner->tube, interval->course.span) : (Tube){.ev = INFINITY};
    best.ev += stage->allow.velocity + stage->g * interval->course.blur;
    Tube last = chord(stage, ball, interval->from, interval->to, stage->gravity);
    bool free = followed && runner->meetings == NO_INDEX;
    if (!free && earlier) {
        /* Three samples on one parabola show free flight too. */
        Tube before = chord(stage, ball, earlier, interval->from, stage->gravity);
        before = tube_at(&before, last.from);
        free = before.ev < INFINITY && vec_distance(before.v, last.v) <= before.ev + last.ev &&
               vec_distance(best.v, last.v) <= best.ev + last.ev &&
               (runner->meetings == NO_INDEX || !followed || runner->knot != NO_INDEX) &&
               !interval->marks[ball].blamed && best.ev > 100 * last.ev;
    }
    return free && last.ev < best.ev ? last : best;
}

void infer_velocities(Interval *interval, const Snapshot *earlier) {
    const Stage *stage = interval->stage;
    double energy = twice_spare_energy(interval);
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        Sample *sample = &interval->to->balls[ball];
        if (!sample->present)
            continue;
        Tube estimate = best_estimate(interval, ball, earlier);
        double fastest = sqrt(2 * energy / stage->mass[ball]) + stage->allow.velocity +
                         stage->g * stage->allow.step;
        bool useful = estimate.ev < fastest;
        sample->v = useful ? estimate.v : VEC_ZERO;
        sample->ev = useful ? estimate.ev : fastest;
        if (!useful && interval->inquiry->faults.count > 0)
            sample->ev += vec_length(chord(stage, ball, interval->from, interval->to, VEC_ZERO).v);
    }
}
