#include "study/verify/reference.h"

#include "collide/run.h"

enum { DIGITS = 17, ENCLOSURE_BITS = 96 };

/* An enclosure this narrow serves for a value near zero. */
static const double NEGLIGIBLE = 1e-25;

/* An outcome is another one, and no grown error, if it is at once this many times too far off. */
enum { ABRUPTLY = 10, FRAMES_TO_SHOW = 8 };

void reference_init(Reference *reference, Inquiry *inquiry, const Stage *stage) {
    carom_error error;
    carom_run_options options = carom_run_default_options(stage->world);
    options.digits = DIGITS;
    options.until = "0";
    options.unwrapped = true;
    options.memory = inquiry->options->memory;
    options.on_progress = inquiry_go_on;
    options.context = inquiry;
    *reference = (Reference){inquiry, stage, .run = carom_run_new(stage->world, &options, &error)};
    snapshot_init(&reference->exact, stage->ball_count);
    if (!reference->run)
        inquiry_lose_reference(inquiry, CAROM_LIMIT, error.message);
}

static void finish(Reference *reference) {
    carom_run_free(reference->run);
    reference->run = NULL;
}

void reference_clear(Reference *reference) {
    finish(reference);
    snapshot_clear(&reference->exact);
}

/* The enclosures as they stand nearly always hold a double's worth, and cost far less than digits.
 */
static bool read_value(double *out, carom_run *run, const Question *question) {
    arb_t enclosure;
    arb_init(enclosure);
    enclosures_answer(enclosure, run_engine(run)->state.enclosures, question, ENCLOSURE_BITS);
    Approx value = approx_from_arb(enclosure);
    bool sharp = arb_rel_accuracy_bits(enclosure) >= DBL_MANT_DIG || value.rad < NEGLIGIBLE;
    arb_clear(enclosure);
    *out = value.mid;
    if (sharp)
        return true;
    SCOPED(carom_number_clear) carom_number number = {0};
    bool read = (question->quantity == ASK_POSITION ? carom_run_position : carom_run_velocity)(
        run, question->contact.ball, question->axis, &number);
    *out = number.value;
    return read;
}

static bool read_balls(Reference *reference) {
    Instant now = instant_given(&run_stops(reference->run)->until);
    for (uint32_t ball = 0; ball < reference->stage->ball_count; ball++) {
        Sample *sample = &reference->exact.balls[ball];
        for (int i = 0; i < 2 * reference->stage->dimension; i++) {
            Question question = {i % 2 ? ASK_VELOCITY : ASK_POSITION, &now,
                                 .contact = contact_alone(ball), .axis = i / 2};
            if (!read_value(&(i % 2 ? &sample->v : &sample->x)->at[i / 2], reference->run,
                            &question))
                return false;
        }
        reference->fastest = fmax(reference->fastest, vec_length(sample->v));
    }
    return true;
}

/* A time that is refused is one that rounds to the present, so the run stays where it is. */
static bool advance(Reference *reference, const Stamp *stamp) {
    carom_run *run = reference->run;
    carom_run_set_stop(run, stamp->formula.chars, -1, NULL);
    carom_status status = carom_run_advance(run);
    if (status != CAROM_DONE) {
        inquiry_lose_reference(reference->inquiry, status, carom_run_reason(run));
        return false;
    }
    if (read_balls(reference))
        return true;
    inquiry_lose_reference(reference->inquiry, CAROM_LIMIT,
                           "its digits are past the limit on precision");
    return false;
}

/* How many times what is allowed one ball is off. */
static double excess_of(carom_deviation *deviation, const Reference *reference, Interval *interval,
                        uint32_t ball) {
    const Allowance *allow = &reference->inquiry->allow;
    const Sample *seen = &interval->to->balls[ball];
    const Sample *exact = &reference->exact.balls[ball];
    const Stamp *stamp = &interval->to->stamp;
    double g = reference->stage->g;
    double roundoff = allowance_roundoff(allow, stamp->time);
    double lag = stamp->blur + (reference->collided ? 2 * allow->step : 0);
    if (carom_run_pocket(reference->run, ball) && seen->sunk)
        return 0;
    Contact pocket;
    if (seen->pocket &&
        pocket_nearest(&pocket, interval, ball, exact->x,
                       allow->position + reference->fastest * (lag + allow->step + allow->time)) <
            INFINITY)
        return 0;
    if (!seen->present)
        return INFINITY;
    Vec off = vec_sub(seen->x, exact->x);
    double position = vec_largest(vec_sub(off, shapes_laps(&reference->stage->shapes, off)));
    double excess =
        position / (allow->position + seen->ex + roundoff * vec_length(exact->x) +
                    reference->fastest * lag + g * allow->step * stamp->time / 2 + DBL_MIN);
    deviation->position = fmax(deviation->position, position);
    if (interval->positions_only || (allow->step == 0 && interval->marks[ball].colliding))
        return excess;
    double velocity = vec_largest(vec_sub(seen->v, exact->v));
    deviation->velocity = fmax(deviation->velocity, velocity);
    if (allow->step > 0)
        return excess;
    return fmax(excess, velocity / (allow->velocity + seen->ev + g * stamp->blur +
                                    roundoff * reference->fastest + DBL_MIN));
}

/* Another outcome shows at once, unless it is close to the exact one or only positions are
 * compared. Then the exact run must have had a multiple impact too, as it must for a stepper, to
 * which any collisions within a step are simultaneous. So it must after a weak check, whose wide
 * tubes make separate collisions look like one impact. */
static bool is_other_order(const Reference *reference, const Interval *interval, uint32_t worst,
                           double excess) {
    int64_t chose = interval->marks[worst].chose;
    bool multiple =
        carom_run_collisions(reference->run) > carom_run_get_stats(reference->run)->impacts;
    if (chose == 0 || reference->inquiry->allow.step > 0)
        return chose > 0 && multiple;
    int64_t age = interval->frame - chose;
    if (excess > ABRUPTLY)
        return age <= 1 && (multiple || interval->depth == JUDGED_FULLY);
    return multiple && age <= FRAMES_TO_SHOW;
}

void reference_compare(Reference *reference, Interval *interval) {
    Inquiry *inquiry = reference->inquiry;
    const Stamp *stamp = &interval->to->stamp;
    if (reference->run && !advance(reference, stamp))
        finish(reference);
    if (!reference->run)
        return;
    reference->collided = reference->collided || carom_run_collisions(reference->run) > 0 ||
                          interval->forward.meetings.count > 0;
    carom_deviation deviation = {stamp->time, 0, NAN};
    double largest = 0;
    uint32_t worst = 0;
    for (uint32_t ball = 0; ball < reference->stage->ball_count; ball++) {
        double excess = excess_of(&deviation, reference, interval, ball);
        worst = excess > largest ? ball : worst;
        largest = fmax(largest, excess);
    }
    if (largest > 1 && !inquiry->result.horizon.decimal)
        inquiry->chose = is_other_order(reference, interval, worst, largest);
    if (!inquiry_compare(inquiry, stamp, deviation, largest))
        finish(reference);
}
